"""Drawing a plain axis with one tick, moved along it.

matplotlib builds five artists for every tick, which is a third of what a figure costs. Until an
author asks for them they would all be copies of the first, so the first can stand in for all.
"""

import re
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator, NullLocator

from explorable.figures.renderer import Renderer
from explorable.figures.runs import Run, width

_PLAIN_LABEL = re.compile(r"[-−+.,:/%\w][-−+.,:/%\w ]*")


def draw_axis(axis: Any, renderer: Renderer) -> None:
    if not axis.get_visible():
        return
    places = axis.get_majorticklocs()
    formatter = axis.get_major_formatter()
    labels = formatter.format_ticks(places)
    if axis.axes.name != "rectilinear" or formatter.get_offset() or not _is_plain(axis):
        type(axis).draw(axis, renderer)
        return
    first_corner = len(renderer.corners)
    low, high = sorted(axis.get_view_interval())
    slack = (high - low) * 1e-10
    ticks = zip(places, labels, strict=True)
    _draw_ticks(axis, renderer, [tick for tick in ticks if low - slack <= tick[0] <= high + slack])
    # The label stands clear of the axes and of the ticks' labels.
    drawn = [renderer.to_svg.transform(corners) for corners in renderer.corners[first_corner:]]
    left, bottom = np.concatenate([axis.axes.bbox.get_points(), *drawn]).min(axis=0) - axis.labelpad
    if axis.axis_name == "x":
        axis.label.set_y(bottom)
    else:
        axis.label.set_x(left)
    axis.label.draw(renderer)


def _draw_ticks(axis: Any, renderer: Renderer, ticks: list[tuple[float, Any]]) -> None:
    """Where the labels are plain, all but the first tick are copied from what that one drew."""
    tick, first = axis.majorTicks[0], len(renderer.elements)
    text = tick.label1
    unusual = text.get_rotation() or text.get_bbox_patch() or text.get_clip_box()
    unusual = unusual or tick.label2.get_visible() or text.get_path_effects()
    plain = (isinstance(label, str) and _PLAIN_LABEL.fullmatch(label) for _, label in ticks)
    copies = not unusual and all(plain)
    for place, label in ticks[:1] if copies else ticks:
        draw_tick(axis, renderer, place, label)
    if not copies or not ticks:
        return
    drawn, along = renderer.elements[first:], np.eye(2)[int(axis.axis_name == "y")]
    to_svg = tick.tick1line.get_transform() + renderer.to_svg
    points = to_svg.transform([place * along for place, _ in ticks])
    for shift, (_, label) in zip(points[1:] - points[0], ticks[1:], strict=True):
        for element in drawn:
            if element.outline:
                renderer.repeat(element, shift)
            else:
                renderer.reword(element, shift, text, label)


def draw_tick(axis: Any, renderer: Renderer, place: float, label: str, major: bool = True) -> None:
    tick = (axis.majorTicks if major else axis.minorTicks)[0]
    tick.update_position(place)
    tick.label1.set_text(label)
    tick.label2.set_text(label)
    tick.draw(renderer)


def widest_label(axis: Any, ranges: Any) -> float:
    """Return the width of the widest label that an axis has over any of some ranges."""
    locator, widest = axis.get_major_locator(), ""
    if isinstance(locator, MaxNLocator):
        for low, high in (sorted(ends) for ends in ranges if np.isfinite(ends).all()):
            places = locator.tick_values(low, high)
            digits = len(f"{places[1] - places[0]:.9f}".rstrip("0").partition(".")[2])
            labels = (f"{place:.{digits}f}" for place in places if low <= place <= high)
            widest = max([widest, *(label for label in labels if len(label) < 9)], key=len)
    return width([Run(widest.replace("-", "−"))]) * float(axis.majorTicks[0].label1.get_size())


def _is_plain(axis: Any) -> bool:
    axes, side = axis.axes, axis.get_label_position()
    return (
        axis.get_scale() == "linear"
        and len(axis.majorTicks) == 1
        and isinstance(axis.get_minor_locator(), NullLocator)
        and side in ("left", "bottom")
        and axes.spines[side].get_position() == ("outward", 0)
        and axis.label.get_transform() is not axes.transAxes
    )
