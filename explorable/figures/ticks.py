"""Drawing a plain axis with one tick, moved along it.

matplotlib builds five artists for every tick, which is a third of what a figure costs. Until an
author asks for them they would all be copies of the first, so the first can stand in for all.
"""

from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator, NullLocator

from explorable.figures.renderer import Renderer
from explorable.figures.runs import Run, width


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
    for place, label in zip(places, labels, strict=True):
        if low - slack <= place <= high + slack:
            draw_tick(axis, renderer, place, label)
    # The label stands clear of the axes and of the ticks' labels.
    drawn = [renderer.to_svg.transform(corners) for corners in renderer.corners[first_corner:]]
    left, bottom = np.concatenate([axis.axes.bbox.get_points(), *drawn]).min(axis=0) - axis.labelpad
    if axis.axis_name == "x":
        axis.label.set_y(bottom)
    else:
        axis.label.set_x(left)
    axis.label.draw(renderer)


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
