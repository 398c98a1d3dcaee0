"""Axis limits: still if one range serves every state, and else a view that the script rescales."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator

from explorable.figures.house import all_axes
from explorable.figures.marks.channels import limits_of
from explorable.figures.marks.contours import Bands, Contours
from explorable.figures.marks.mark import Mark, include, mark_of, marks_on
from explorable.figures.views import View, can_rescale
from explorable.live.numbers import Array
from explorable.live.program import surveyed
from explorable.live.value import Traced, is_live, lift, plain
from explorable.refusal import Untraceable

MAX_WIDENING = 5


def extent(arrays: Iterable[Any], log: bool) -> tuple[float, float]:
    """Return the least and the greatest value that an axis could show, or (inf, -inf)."""
    values = np.concatenate([np.empty(0), *(np.ravel(a) for a in arrays if a is not None)])
    values = values[np.isfinite(values) & ((values > 0) | (not log))]
    return values.min(initial=np.inf), values.max(initial=-np.inf)


def one_range_serves(widths: Array, whole: float, widening: float = MAX_WIDENING) -> bool:
    """Whether a range that holds every state is not too wide for the start, nor for most states."""
    usual = _usual(widths)
    return bool(whole <= widening * (usual and min(usual, np.median(widths))))


def _usual(widths: Array) -> float:
    """The start's width comes first. Its data may be a single point."""
    return float(widths[0] or np.median(widths)) if len(widths) else 0


@dataclass
class _Shared:
    """An axis, with those that share its limits."""

    axes: list[Any]
    index: int
    marks: list[Mark]
    ends: list[Any]  # that the author asked for; None where they are free
    data: list[Traced] = field(default_factory=list)
    spans: Any = None  # of the data at some states, the start first
    sure: bool = True  # those are all the states

    @property
    def axis(self) -> Any:
        return (self.axes[0].xaxis, self.axes[0].yaxis)[self.index]

    @property
    def log(self) -> bool:
        return bool(self.axis.get_scale() == "log")

    def along(self, values: Any) -> Array:
        with np.errstate(all="ignore"):
            return np.log10(values) if self.log else np.asarray(values, float)

    @property
    def fixed(self) -> tuple[float, float]:
        boxes = [axes.dataLim for axes in self.axes]
        least = [box.minpos[self.index] for box in boxes] * self.log
        return extent([*(box.get_points()[:, self.index] for box in boxes), *least], self.log)


def settle(figure: Figure) -> list[View]:
    """Set the limits of a figure's axes for the start, and return the views of those that move."""
    groups = list(_groups(figure))
    nodes = list(dict.fromkeys(v.node for g in groups for v in (*g.data, *filter(is_live, g.ends))))
    rows, complete = surveyed(nodes) if nodes else ([], True)
    found = [dict(zip(nodes, row, strict=True)) for row in rows]
    views: list[View] = []
    for group in groups:
        own = [v.node for v in group.data]
        states = [row for row in found if any(row[node] is not None for node in own)] or found[:1]
        spans = [extent([group.fixed, *(row[node] for node in own)], group.log) for row in states]
        group.spans = np.array([span for span in spans if span[0] <= span[1]]).reshape(-1, 2)
        group.sure = complete
        views += _settle(group, found)
    views += _colour_bars(figure)
    for axes in all_axes(figure):
        if axes.name == "3d":
            _settle_in_space(axes)
        elif axes.name == "rectilinear" and axes.get_aspect() != "auto":
            views += _tie(axes)
    for number, view in enumerate(views):
        view.number = number
    return views


def _groups(figure: Figure) -> Iterator[_Shared]:
    seen = set()
    for axes in (axes for axes in all_axes(figure) if axes.name in ("rectilinear", "polar")):
        for index, axis in enumerate((axes.xaxis, axes.yaxis)):
            siblings = axis._get_shared_axes()
            if (axes, index) in seen or (axes.name == "polar" and not index):
                continue
            seen |= {(each, index) for each in siblings}
            marks = [m for each in siblings for m in marks_on(each) if m.reach(index) is not None]
            ends = _asked(axis)
            data = [mark.reach(index) for mark in marks] if any(e is None for e in ends) else []
            if data or is_live(ends):
                yield _Shared(siblings, index, marks, ends, data)  # type: ignore[arg-type]


def _asked(axis: Any) -> list[Any]:
    """Return the limits that the author set, unless matplotlib has since put them aside."""
    ends = list(vars(axis).get("asked", (None, None)))
    if axis._get_autoscale_on():
        return [None, None]
    now = axis.get_view_interval()
    starts = [end if end is None else axis.convert_units(plain(end)) for end in ends]
    kept = [end if is_live(end) else start for end, start in zip(ends, starts, strict=True)]
    for order in (1, -1):  # the axis may have been inverted since
        pairs = zip(starts[::order], now, strict=True)
        if starts[0] == starts[1] or all(s is None or np.isclose(s, n, 1e-9, 0) for s, n in pairs):
            return kept[::order]
    if is_live(ends):
        raise Untraceable("its live limits are changed again")
    return [None, None]


def _settle(group: _Shared, found: list[dict[Any, Any]]) -> list[View]:
    fixed, live = group.fixed, is_live(group.ends)
    movable = all(can_rescale(axes, group.index) for axes in group.axes)
    if live and not movable:
        raise Untraceable("its limits are live, on an axis whose ticks or spines cannot follow")
    pinned = [plain(end) for end in group.ends if end is not None]
    spans = np.array([extent([span, pinned], group.log) for span in group.spans]).reshape(-1, 2)
    widths = np.diff(group.along(spans)).ravel()
    whole = np.diff(group.along(extent([spans], group.log)))[0] if len(spans) else 0
    usual = _usual(widths)
    tight = any(mark.tight for mark in group.marks)  # a picture should fill its axes
    serves = one_range_serves(widths, whole, 1 if tight else MAX_WIDENING)
    dragged = any(mark.is_dragged(group.index) for mark in group.marks)
    follows = live or (movable and not serves and not dragged)
    reach = group.spans[:1] if follows else group.spans
    if dragged and movable and not serves and not follows and usual:
        reach = _widened(group, usual)
    limits = [_limits_at(group, row) for row in found]  # before the start joins the fixed data
    _scale_to(group, reach)
    if not movable or (group.sure and serves and not live):
        return []
    own = (axes._axis_map["xy"[group.index]] for axes in group.axes)
    return [View(axis, group.ends, group.data, fixed, follows, limits, tight=tight) for axis in own]


def _limits_at(group: _Shared, row: dict[Any, Any]) -> list[float]:
    span = extent([group.fixed, *(row[values.node] for values in group.data)], group.log)
    asked = [row[end.node] if is_live(end) else end for end in group.ends]
    return [float(own if end is None else end) for end, own in zip(asked, span, strict=True)]


def _widened(group: _Shared, width: float) -> Array:
    """Return the starting range widened towards all that is reached, sharing the room if short."""
    (low, high), (lowest, highest) = group.along([group.spans[0], extent([group.spans], group.log)])
    room = (MAX_WIDENING - 1) * width
    below, above = low - lowest, highest - high
    below, above = min(below, max(room / 2, room - above)), min(above, max(room / 2, room - below))
    ends = np.array([low - below, high + above])
    return 10**ends if group.log else ends


def _scale_to(group: _Shared, reach: Any) -> None:
    """Have matplotlib scale the free ends, as if the data reached so far."""
    axes, axis = group.axes[0], group.axis
    if not np.size(reach) or all(end is not None for end in group.ends):
        return
    before, free = axis.get_view_interval().copy(), axis._get_autoscale_on()
    axis._set_autoscale_on(True)
    include(axes, group.index, reach)
    axes.autoscale_view(scalex=not group.index, scaley=bool(group.index))
    limits = axis.get_view_interval().copy()
    locator = axis.get_major_locator()
    if type(locator) is FixedLocator and all(
        m.locators[group.index] is not locator for m in group.marks
    ):
        limits = np.array(extent([limits, locator()], group.log))[
            :: -1 if axis.get_inverted() else 1
        ]
    if not free:
        limits = [
            new if end is None else old
            for end, new, old in zip(group.ends, limits, before, strict=True)
        ]
    axis._set_lim(*limits, auto=None)


def _tie(axes: Any) -> list[View]:
    """Where the aspect is fixed, one axis cannot be rescaled without the other."""
    pair = axes.xaxis, axes.yaxis
    views = [vars(axis).get("view") for axis in pair]
    if not any(views) or not all(can_rescale(axes, index) for index in (0, 1)):
        return []
    zooms = any(view and view.follows for view in views)
    added = [
        View(axis, list(axis.get_view_interval()), [], (0, 0), zooms, [])
        for axis, view in zip(pair, views, strict=True)
        if not view
    ]
    pair[0].view.tied, pair[1].view.tied = pair[1].view, pair[0].view
    return added


def _colour_bars(figure: Figure) -> Iterator[View]:
    for bar in filter(None, (vars(axes).get("_colorbar") for axes in all_axes(figure))):
        mark, places = mark_of(bar.mappable), None
        ends = list(limits_of(bar.norm))
        if isinstance(mark, Contours):
            if is_live(mark.levels):
                Bands.on(bar, mark)
                places = (
                    mark.levels if type(bar.long_axis.get_major_locator()) is FixedLocator else None
                )
            elif is_live(ends):
                raise Untraceable("the colours of its fixed levels are live")
            ends = [mark.levels[0], mark.levels[-1]]
        if is_live(ends):
            index = int(bar.orientation == "vertical")
            if places is None and not can_rescale(bar.ax, index):
                raise Untraceable("the ticks of its colour bar cannot follow")
            rows, _ = surveyed([lift(end).node for end in ends])
            limits = [list(map(float, row)) for row in rows if all(end is not None for end in row)]
            yield View(bar.long_axis, ends, [], (0, 0), True, limits, places=places, bare=True)


def _settle_in_space(axes: Any) -> None:
    """3-D axes clip nothing, and stay still over all that is reached."""
    for mark in marks_on(axes):
        nodes = [values.node for values in (mark.x, mark.y, mark.z)]  # type: ignore[attr-defined]
        if any(node.controls for node in nodes):
            columns = zip(*surveyed(nodes)[0], strict=True)
            spans = np.array([extent(column, False) for column in columns])
            if np.isfinite(spans).all():
                axes.auto_scale_xyz(*spans, had_data=True)


def is_still(axes: Any, index: int) -> bool:
    """Whether an axis's limits so far are the same at every state."""
    return not any(
        group.index == index and axes in group.axes for group in _groups(axes.get_figure(root=True))
    ) and not any("shown" in vars(artist) for artist in axes._children)
