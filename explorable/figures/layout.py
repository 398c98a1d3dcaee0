"""Margins, set from what a panel holds, without the cost of matplotlib's layout engines."""

import re
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import ScalarFormatter

from explorable.document.results import FONT_SIZE
from explorable.figures.boxes import Box
from explorable.figures.lettering import DESCENT, lettering_of
from explorable.figures.renderer import Renderer
from explorable.live import tokens

EDGE = 2  # the least gap between anything and the panel's edge
LINE = 1.25 * FONT_SIZE

# A word, in which neither math nor a live value is broken.
_WORD = re.compile(rf"(?:\$[^$]*\$|{tokens.WHOLE}|[^ ])+")


def titles(axes: Axes) -> list[Text]:
    fixed = (child for child in axes.get_children() if child not in axes.texts)
    return [child for child in fixed if isinstance(child, Text) and child.get_text()]


def is_adjustable(figure: Figure) -> bool:
    """Whether the margins are ours to set: a constrained layout sets its own."""
    engine = figure.get_layout_engine()
    return engine is None or engine.adjust_compatible


def usual_margins(figure: Figure, renderer: Renderer) -> Any:
    """Return the left, top, right and bottom margins that suit most panels like this one."""
    first = figure.axes[0]
    left, bottom = (
        (ticks + LINE * bool(label) if first.axison and axis.get_visible() else 0) + 6
        for axis, ticks, label in (
            (first.yaxis, 30, first.get_ylabel()),
            (first.xaxis, 18, first.get_xlabel()),
        )
    )
    right = 14 + (20 + LINE) * any(getattr(axes, "is_twin", False) for axes in figure.axes)
    room = renderer.width - left - EDGE
    _slant_crowded_names(first, room - right)
    headings = [title for axes in figure.axes for title in titles(axes)]
    for text in [*headings, first.xaxis.label]:
        _wrap(text, room)
    lines = max((title.get_text().count("\n") + 1 for title in headings), default=0)
    top = 9 + _above_axes(figure, renderer) + lines * LINE + LINE * bool(figure.get_suptitle())
    return np.array([left, top, right, bottom + LINE * bool(figure.get_supxlabel())], float)


def set_margins(figure: Figure, margins: Any, renderer: Renderer) -> None:
    # Labels too long to make room for stick out instead, and the panel grows around them.
    left, top, right, bottom = np.minimum(margins / ([renderer.width, renderer.height] * 2), 0.45)
    figure.subplots_adjust(left=left, right=1 - right, top=1 - top, bottom=bottom)
    above = _above_axes(figure, renderer)
    for axes in figure.axes:
        for title in titles(axes):
            if raised := above + _hanging(title):
                title.set_y(1 + raised / (axes.get_position().height * renderer.height))


def overflow(renderer: Renderer) -> Any:
    """Return how far the drawing comes past the left, top, right and bottom edges."""
    points = np.concatenate([[[EDGE, EDGE]], *renderer.corners])
    past = [*-points.min(axis=0), *points.max(axis=0) - (renderer.width, renderer.height)]
    return np.ceil(np.where(np.array(past) > 0, np.array(past) + EDGE, 0))


def _above_axes(figure: Figure, renderer: Renderer) -> float:
    """Return the height of what stands between the axes and their title."""
    heights = [0.0]
    for axes in figure.axes:
        if getattr(axes, "legend_above", False) and (legend := axes.get_legend()):
            heights.append(legend.get_window_extent(renderer).height - 2)
        for part in (axes, *axes.child_axes):
            if part.xaxis.get_label_position() == "top":
                heights.append(LINE * (1 + bool(part.get_xlabel())))
        view = vars(axes.yaxis).get("view")
        sizes = np.abs([axes.get_ylim(), *(view.limits if view and view.follows else ())]).max(1)
        usual = (sizes == 0) | (sizes == np.inf) | ((sizes >= 1e-4) & (sizes < 1e7))
        if axes.get_yscale() == "linear" and not usual.all():
            heights.append(LINE - 4)  # the axis's power of ten
    return max(heights)


def _slant_crowded_names(axes: Axes, room: float) -> None:
    """Turn the names along the x axis if they would run into each other."""
    axis: Any = axes.xaxis
    if isinstance(axis.get_major_formatter(), ScalarFormatter) or axis.get_scale() != "linear":
        return
    label, places = axis.majorTicks[0].label1, np.array(axis.get_majorticklocs(), float)
    lines = [str(name).split("\n") for name in axis.get_major_formatter().format_ticks(places)]
    widths = np.array([max(_width(line, label) for line in name) for name in lines])
    gaps = abs(np.diff(places) / np.diff(axis.get_view_interval())) * room
    if not label.get_rotation() and np.any((widths[1:] + widths[:-1]) / 2 + 2 > gaps):
        axes.tick_params("x", labelrotation=35, labelrotation_mode="xtick")


def _box(line: str) -> Box:
    has_math = line.replace(r"\$", "").count("$") in range(2, len(line), 2)
    return lettering_of(line, has_math).box


def _width(line: str, text: Text) -> float:
    return _box(line).width * text.get_fontproperties().get_size_in_points()


def _hanging(text: Text) -> float:
    """Return how much lower than letters a text's math reaches."""
    depth = -_box(text.get_text().rpartition("\n")[2]).bottom - DESCENT
    return depth * text.get_fontproperties().get_size_in_points()


def _wrap(text: Text, room: float) -> None:
    def fits(line: str) -> bool:
        return _width(line, text) <= room

    if "\n" in text.get_text() or fits(text.get_text()):
        return
    lines: list[str] = []
    for word in _WORD.findall(text.get_text()):
        if lines and fits(f"{lines[-1]} {word}"):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    text.set_text("\n".join(lines))
