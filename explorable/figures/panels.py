"""From a matplotlib figure to a panel of SVG."""

import json
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from explorable.document.results import Panel
from explorable.figures import layout
from explorable.figures.backend import FigureCanvas
from explorable.figures.house import all_axes, drop_house_grid
from explorable.figures.readouts import described
from explorable.figures.renderer import Renderer, is_dense, mark_text
from explorable.figures.style import INK
from explorable.figures.ticks import draw_axis
from explorable.live.export import Outputs
lazy from explorable.figures.following import Following
lazy from explorable.figures.marks.images import mark_if_lighter


def panel_of(figure: Figure, prefix: str, outputs: Outputs, live: bool = False) -> Panel:
    """Draw a figure, once more if a label sticks out. Its ids start with `prefix`."""
    FigureCanvas(figure)  # pyplot takes a figure's canvas away when it closes it
    figure.set_dpi(72)
    images = [
        image for axes in all_axes(figure) for image in axes.images if "mark" not in vars(image)
    ]
    for image in images:
        mark_if_lighter(image)
    following = Following(figure) if live or images else None
    renderer = Renderer(figure.bbox.size, prefix, outputs.slot)
    bookmark = len(outputs)
    if _is_single(figure) and layout.is_adjustable(figure):
        figure.set_layout_engine("none")
        margins = layout.usual_margins(figure, renderer)
        for _ in range(3):
            outputs.forget_since(bookmark)
            layout.set_margins(figure, margins, renderer)
            renderer = _draw(figure, following, prefix, outputs)
            if not (past := layout.overflow(renderer)).any():
                break
            margins += past
    else:
        if figure.get_layout_engine() is None:
            figure.tight_layout(pad=0.4)
        renderer = _draw(figure, following, prefix, outputs)
    left, top, right, bottom = layout.overflow(renderer)
    box = (0 - left, 0 - top, renderer.width + left + right, renderer.height + top + bottom)
    handles = following.handles() if following else []
    hook = json.dumps(handles, separators=(",", ":"))
    return Panel(
        view_box=" ".join(f"{round(number, 1):g}" for number in box),
        markup=renderer.markup(),
        hooks={"data-handles": hook} if handles else {},
    )


def _is_single(figure: Figure) -> bool:
    """Whether the figure is one plot, perhaps with twins and colour bars."""
    specs = [axes.get_subplotspec() for axes in figure.axes]
    grids = {spec.get_topmost_subplotspec().get_geometry()[:2] for spec in specs if spec}
    return grids == {(1, 1)} and figure.axes[0].name == "rectilinear"


def _draw(figure: Figure, following: Following | None, prefix: str, outputs: Outputs) -> Renderer:
    renderer = Renderer(figure.bbox.size, prefix, outputs.slot)
    for axes in all_axes(figure):
        for artist in filter(is_dense, [*axes.collections, *axes.lines, *axes.patches]):
            artist.draw = lambda _, artist=artist: renderer.rasterize([artist])
        pictures = [a for a in [*axes.images, *axes.collections] if _is_picture(a)]
        if any(picture.get_zorder() < axes.yaxis.get_zorder() for picture in pictures):
            drop_house_grid(axes)  # it would lie over them
        if (pictures and axes.name != "3d") or _is_tinted(axes.patch) or _is_tinted(figure.patch):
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
    if following:
        following.take_over(renderer)
    with described(figure, renderer):
        figure.draw(renderer)
    if following:
        following.finish(renderer)
    return renderer


def _is_tinted(ground: Any) -> bool:
    red, green, blue, alpha = ground.get_facecolor()
    return bool(alpha >= 0.5 and min(red, green, blue) < 0.99)


def _is_picture(artist: Any) -> bool:
    """Whether an artist covers the paper with colours that stand for values."""
    faint = artist.get_alpha() is not None and np.max(artist.get_alpha()) < 0.5
    return artist.get_array() is not None and getattr(artist, "filled", True) and not faint
