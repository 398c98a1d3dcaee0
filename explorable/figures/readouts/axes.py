"""Where a pair of axes lies in the SVG, and what a value on each is called."""

import sys
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from matplotlib import dates, rcParams, ticker
from matplotlib.category import StrCategoryConverter

from explorable.figures.readouts.writing import Spec, name_of, numbers
from explorable.figures.renderer import Renderer

_SCALES = {"rectilinear": {"linear", "log"}, "polar": {"linear"}}
_EPOCH, _DAY = datetime(1970, 1, 1), timedelta(days=1)


def is_readable(axes: Any) -> bool:
    """Axes that are turned off hold a diagram or a picture, whose coordinates mean nothing."""
    known = {axes.get_xscale(), axes.get_yscale()} <= _SCALES.get(axes.name, set())
    return known and axes.axison and axes.get_visible() and not hasattr(axes, "_colorbar")


def plot_of(axes: Any, renderer: Renderer) -> Spec:
    to_svg, polar = axes.transData + renderer.to_svg, axes.name == "polar"
    across = _axis(axes.xaxis, "θ" if polar else "x", renderer)
    down = _axis(axes.yaxis, "r" if polar else "y", renderer)
    if polar:
        radii = [axes.get_rorigin(), axes.get_ylim()[1]]
        centre, rim = to_svg.transform([(0, radius) for radius in radii])
        down |= {"limits": numbers(radii, 12), "ends": numbers([0, np.hypot(*(rim - centre))])}
        turn = [axes.get_theta_offset(), axes.get_theta_direction()]
        return {"axes": [across, down], "polar": numbers([*centre, *turn])}
    limits = np.array([axes.get_xlim(), axes.get_ylim()])
    for axis, own, ends in zip((across, down), limits, to_svg.transform(limits.T).T, strict=True):
        axis |= {"limits": numbers(own, 8), "ends": numbers(ends, 7)}
    return {"axes": [across, down]}


def _axis(axis: Any, default: str, renderer: Renderer) -> Spec:
    """An axis gets no name if its values are not for the reader."""
    spec: Spec = {"log": 1} if axis.get_scale() == "log" else {}
    if view := vars(axis).get("view"):
        spec["view"] = view.number
    alike = [axis, *axis._get_shared_axis()]
    locator, calendar = axis.get_major_locator(), _calendar(axis)
    bare = isinstance(locator, ticker.NullLocator) or not len(getattr(locator, "locs", [0]))
    if bare or calendar is None or not any(each.get_visible() for each in alike):
        return spec
    label = next(filter(None, (each.get_label_text() for each in alike)), "")
    spec |= {"name": name_of(label, renderer) or [default], **calendar}
    fixed = type(locator).__name__ in ("FixedLocator", "StrCategoryLocator")
    if fixed and not isinstance(formatter := axis.get_major_formatter(), ticker.ScalarFormatter):
        places = axis.get_majorticklocs()
        names = (name_of(str(text), renderer) for text in formatter.format_ticks(places))
        spec["ticks"] = list(zip(numbers(places, 9), names, strict=True))
        spec |= {"categories": 1} if isinstance(axis.get_converter(), StrCategoryConverter) else {}
    return spec


def _calendar(axis: Any) -> Spec | None:
    """Return the days or months since 1970 at 0 and in each unit; None for spans of time."""
    if "Timedelta" in type(axis.get_major_formatter()).__name__:
        return None
    shared = axis._get_shared_axes() if axis.axis_name == "x" else ()
    if period := next(filter(None, (getattr(each, "freq", None) for each in shared)), None):
        return _periods(period)
    converter = type(axis.get_converter()).__name__
    if "Date" not in converter and not isinstance(axis.get_major_locator(), dates.DateLocator):
        return {}
    zoned = {"zoned": 1} if axis.get_units() else {}
    epoch = datetime.fromisoformat(rcParams["date.epoch"])
    return {"days": [(epoch - _EPOCH) / _DAY, 1], **zoned}


def _periods(period: Any) -> Spec:
    """pandas counts the periods of a regular time series along its axis."""
    if getattr(period, "name", period) == "B":
        return {"days": [0, 1], "weekdays": 1}
    first, second = (sys.modules["pandas"].Period(ordinal=k, freq=period) for k in (0, 1))
    start, length = first.start_time, (second.start_time - first.start_time) / _DAY
    if length > 7:
        return {"months": [12 * (start.year - 1970) + start.month - 1, round(length / 30.4)]}
    return {"days": [(start - _EPOCH) / _DAY + 6 * (length == 7), length]}  # a week by its last day
