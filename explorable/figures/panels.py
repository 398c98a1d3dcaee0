"""From a matplotlib figure to a panel of SVG."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.collections import Collection, QuadMesh, TriMesh
from matplotlib.figure import Figure

from explorable.document.results import Panel
from explorable.figures import layout
from explorable.figures.house import drop_house_grid
from explorable.figures.marks import Mark, is_shown
from explorable.figures.renderer import MAGNIFICATION, Renderer, mark_text
from explorable.figures.style import INK
from explorable.figures.ticks import draw_axis
from explorable.live.export import Outputs
from explorable.refusal import Refusal

# Past this many markers or polygons, an image is lighter and quicker than the shapes.
MAX_SHAPES = 3_000


def panel_of(figure: Figure, prefix: str, outputs: Outputs) -> Panel:
    """Draw a figure, once more if a label sticks out. Its ids start with `prefix`."""
    figure.set_dpi(72)
    marks: list[Mark] = [mark for axes in _all_axes(figure) for mark in getattr(axes, "marks", [])]
    renderer = Renderer(figure.bbox.size, prefix, outputs.slot)
    bookmark = len(outputs)
    if _is_single(figure) and layout.is_adjustable(figure):
        figure.set_layout_engine("none")
        margins = layout.usual_margins(figure, renderer)
        for _ in range(3):
            outputs.forget_since(bookmark)
            layout.set_margins(figure, margins, renderer)
            renderer = _draw(figure, marks, prefix, outputs)
            if not (past := layout.overflow(renderer)).any():
                break
            margins += past
    else:
        if figure.get_layout_engine() is None:
            figure.tight_layout(pad=0.4)
        renderer = _draw(figure, marks, prefix, outputs)
    left, top, right, bottom = layout.overflow(renderer)
    box = (0 - left, 0 - top, renderer.width + left + right, renderer.height + top + bottom)
    handles = {json.dumps(handle["drags"]): handle for mark in marks for handle in mark.handles}
    hook = json.dumps([*handles.values()], separators=(",", ":"))
    return Panel(
        view_box=" ".join(f"{round(number, 1):g}" for number in box),
        markup=renderer.markup(),
        hooks={"data-handles": hook} if handles else {},
    )


def _all_axes(figure: Figure) -> list[Any]:
    return [axes for outer in figure.axes for axes in (outer, *outer.child_axes)]


def _is_single(figure: Figure) -> bool:
    """Whether the figure is one plot, perhaps with twins and colour bars."""
    specs = [axes.get_subplotspec() for axes in figure.axes]
    grids = {spec.get_topmost_subplotspec().get_geometry()[:2] for spec in specs if spec}
    return grids == {(1, 1)} and figure.axes[0].name == "rectilinear"


def _draw(figure: Figure, marks: Sequence[Mark], prefix: str, outputs: Outputs) -> Renderer:
    renderer = Renderer(figure.bbox.size, prefix, outputs.slot)
    for mark in marks:
        _take_over(mark, renderer)
    live = {artist for mark in marks for artist in mark.artists}
    rasterized = False
    for axes in _all_axes(figure):
        for artist in [*axes.collections, *axes.lines, *axes.patches]:
            if artist in live:
                artist.set_rasterized(False)
            elif artist.get_rasterized() or _is_dense(artist):
                artist.set_rasterized(True)
                rasterized = True
        pictures = [a for a in [*axes.images, *axes.collections] if _is_picture(a)]
        if any(picture.get_zorder() < axes.yaxis.get_zorder() for picture in pictures):
            drop_house_grid(axes)  # it would lie over them
        if pictures or _is_tinted(axes.patch) or _is_tinted(figure.patch):
            # On a ground that keeps its colour in both schemes, so must what is drawn on it.
            renderer.follow_greys = False
            for text in axes.texts:
                if text.get_color() == INK:
                    text.set_color("black")
        for axis in (axes.xaxis, axes.yaxis) if axes.name == "rectilinear" else ():
            vars(axis)["draw"] = lambda _, axis=axis: draw_axis(axis, renderer)
        legend = axes.get_legend()
        for text in [*axes.texts, *layout.titles(axes), *(legend.get_texts() if legend else [])]:
            mark_text(text)
    mixed: Any = MixedModeRenderer
    inches, dpi = figure.get_size_inches(), 72 * MAGNIFICATION
    figure.draw(mixed(figure, *inches, dpi, renderer) if rasterized else renderer)
    return renderer


def _take_over(mark: Mark, renderer: Renderer) -> None:
    """Have the mark drawn in place of its artists, at their depth in the picture."""

    def draw(_: Any) -> None:
        try:
            mark.draw(renderer)
        except Refusal as refusal:
            refusal.place = refusal.place or mark.place
            raise

    mark.handles.clear()
    for position, artist in enumerate(filter(is_shown, mark.artists)):
        artist.draw = (lambda _: None) if position else draw


def _is_tinted(ground: Any) -> bool:
    red, green, blue, alpha = ground.get_facecolor()
    return bool(alpha >= 0.5 and min(red, green, blue) < 0.99)


def _is_picture(artist: Any) -> bool:
    """Whether an artist covers the paper with colours that stand for values."""
    faint = artist.get_alpha() is not None and np.max(artist.get_alpha()) < 0.5
    return artist.get_array() is not None and getattr(artist, "filled", True) and not faint


def _is_dense(artist: Any) -> bool:
    if isinstance(artist, QuadMesh | TriMesh):
        return True
    if isinstance(artist, Collection):
        return max(len(artist.get_paths()), len(np.asarray(artist.get_offsets()))) > MAX_SHAPES
    marked = getattr(artist, "get_marker", lambda: "None")() != "None"
    return marked and len(artist.get_xydata()) > MAX_SHAPES
