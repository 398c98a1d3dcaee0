"""Tells templates/scripts/readouts/ which parts of a panel are data, and how to read their values.

The script reads a live mark from its slots, and a long fixed one from what is drawn. Only a short
series or a small table is written out again, since a tenth of a unit would blur its values.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

from matplotlib.figure import Figure

from explorable.figures.house import all_axes
from explorable.figures.readouts.axes import is_readable, plot_of
from explorable.figures.readouts.series import fixed_bars, series_of
from explorable.figures.readouts.shading import quantity_of
from explorable.figures.readouts.writing import Spec
from explorable.figures.renderer import Renderer


@contextmanager
def described(figure: Figure, renderer: Renderer) -> Iterator[None]:
    """While a figure is drawn, put each series in a group; then add what the groups mean."""
    plots: list[tuple[Any, list[Spec]]] = []
    grouped: dict[Any, Any] = {}
    for axes in filter(is_readable, all_axes(figure)):
        series = list(fixed_bars(axes, renderer))
        # In the order of drawing, so that the last of two is the one on top.
        for artist in sorted(axes._children, key=lambda artist: artist.get_zorder()):
            if artist.get_visible() and (spec := series_of(artist, renderer)):
                series.append(spec | quantity_of(artist, renderer) | {"group": len(grouped)})
                own = vars(artist).get("draw")
                artist.draw = _in_group(artist.draw, len(grouped), renderer)
                grouped[artist] = own
        if series:
            plots.append((axes, series))
    try:
        yield
    finally:
        for artist, own in grouped.items():
            del artist.draw
            vars(artist).update({"draw": own} if own else {})
    if plots:
        specs = [plot_of(axes, renderer) | {"series": series} for axes, series in plots]
        text = escape(json.dumps(specs, separators=(",", ":"), ensure_ascii=False), quote=False)
        renderer.add(f"<g data-plots='{text.replace("'", '&#39;')}'/>")


def _in_group(draw: Callable[[Any], None], number: int, renderer: Renderer) -> Callable[..., None]:
    def draw_in_group(given: Any) -> None:
        first = len(renderer.elements)
        draw(given)
        if renderer.elements[first:]:
            renderer.wrap(first, f'data-series="{number}"')

    return draw_in_group
