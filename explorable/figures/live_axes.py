"""The calls that take live data."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from explorable.figures import geometry
from explorable.figures.labels import Annotation, Label
from explorable.figures.marks import Line, Paths, Points
from explorable.figures.recording import RecordingAxes, placeholder, refuse_live_style
from explorable.live.rules.shaping import span
from explorable.live.value import as_data, is_live, plain
from explorable.refusal import Untraceable


class LiveAxes(RecordingAxes):
    """Each method lets matplotlib style the mark as usual, then records its live coordinates."""

    def plot(self, *args: Any, **style: Any) -> Any:
        if not is_live(args):
            return self._call("plot", args, style)
        lines = []
        for data, fmt in _series(args):
            made = self._call("plot", data, style, *fmt)
            lines += made
            if is_live(data):
                y = np.atleast_1d(self._numbers(1, data[-1]))
                x = np.atleast_1d(self._numbers(0, data[0]) if data[1:] else span(y.shape[0]))
                x, y = np.broadcast_arrays(*(v if v.ndim > 1 else v[:, None] for v in (x, y)))
                for line, *column in zip(made, x.T, y.T, strict=True):
                    self._add(Line(self, [line], *column))
        return lines

    def scatter(self, x: Any, y: Any, *args: Any, **style: Any) -> Any:
        points = self._call("scatter", (x, y), style, *args)
        if is_live([x, y]):
            self._add(Points(self, [points], *geometry.vectors(*self._point(x, y))))
        return points

    def axvline(self, x: Any = 0, ymin: Any = 0, ymax: Any = 1, **style: Any) -> Any:
        return self._rule("axvline", 0, (x, ymin, ymax), style)

    def axhline(self, y: Any = 0, xmin: Any = 0, xmax: Any = 1, **style: Any) -> Any:
        return self._rule("axhline", 1, (y, xmin, xmax), style)

    def vlines(self, x: Any, ymin: Any, ymax: Any, *args: Any, **style: Any) -> Any:
        return self._segments("vlines", 0, (x, ymin, ymax), style, args)

    def hlines(self, y: Any, xmin: Any, xmax: Any, *args: Any, **style: Any) -> Any:
        return self._segments("hlines", 1, (y, xmin, xmax), style, args)

    def axvspan(self, xmin: Any, xmax: Any, ymin: Any = 0, ymax: Any = 1, **style: Any) -> Any:
        return self._span("axvspan", 0, (xmin, xmax, ymin, ymax), style)

    def axhspan(self, ymin: Any, ymax: Any, xmin: Any = 0, xmax: Any = 1, **style: Any) -> Any:
        return self._span("axhspan", 1, (ymin, ymax, xmin, xmax), style)

    def fill(self, *args: Any, **style: Any) -> Any:
        if not is_live(args):
            return self._call("fill", args, style)
        patches = []
        for data, fmt in _series(args):
            patches += self._call("fill", data, style, *fmt)
            y = self._numbers(1, data[-1])
            x, y = geometry.vectors(self._numbers(0, data[0]) if data[1:] else span(y.size), y)
            self._add(Paths(self, patches[-1:], x[None], y[None]))
        return patches

    def fill_between(
        self,
        x: Any,
        y1: Any,
        y2: Any = 0,
        where: Any = None,
        interpolate: bool = False,
        step: Any = None,
        **style: Any,
    ) -> Any:
        shape = {"where": where, "interpolate": interpolate, "step": step}
        return self._band("fill_between", 0, (x, y1, y2), shape, style)

    def fill_betweenx(
        self,
        y: Any,
        x1: Any,
        x2: Any = 0,
        where: Any = None,
        step: Any = None,
        interpolate: bool = False,
        **style: Any,
    ) -> Any:
        shape = {"where": where, "interpolate": interpolate, "step": step}
        return self._band("fill_betweenx", 1, (y, x1, x2), shape, style)

    def bar(self, x: Any, height: Any, width: Any = 0.8, bottom: Any = None, **style: Any) -> Any:
        """barh comes through here too, as it does in matplotlib."""
        data = (x, height, width, bottom)
        bars = self._call("bar", data, style)
        if not is_live(data):
            return bars
        upright = style.get("orientation", "vertical") == "vertical"
        ticked = style.get("tick_label") is not None and is_live(x if upright else bottom)
        if "xerr" in style or "yerr" in style or ticked:
            raise Untraceable("its live bars have error bars or tick labels")
        left, bottom = self._point(*(0 if value is None else value for value in (x, bottom)))
        width, height = as_data(width), as_data(height)
        if style.get("align", "center") == "center":
            left, bottom = (left - width / 2, bottom) if upright else (left, bottom - height / 2)
        outlines = geometry.boxes(left, left + width, bottom, bottom + height)
        self._add(Paths(self, bars.patches, *outlines))
        bars.datavalues = height if upright else width
        return bars

    def bar_label(self, container: Any, *args: Any, **keywords: Any) -> Any:
        if any(mark.artists is container.patches for mark in self.marks):
            raise Untraceable("it calls bar_label() on live bars")
        return super().bar_label(container, *args, **keywords)

    def text(self, x: Any, y: Any, s: Any, *args: Any, **style: Any) -> Any:
        refuse_live_style("text", args, style)
        label = super().text(placeholder(x), placeholder(y), s, *plain(args), **plain(style))
        if is_live([x, y]):
            self._add(Label(self, [label], *self._point(x, y)))
        return label

    def annotate(self, text: Any, xy: Any, xytext: Any = None, *args: Any, **style: Any) -> Any:
        points: list[Any] = [point if point is None else tuple(point) for point in (xy, xytext)]
        refuse_live_style("annotate", args, style)
        starts = [point and tuple(map(placeholder, point)) for point in points]
        note = super().annotate(text, starts[0], starts[1], *plain(args), **plain(style))
        if is_live(points):
            text_at = self._point(*(points[1] or points[0]))
            self._add(Annotation(self, [note], *self._point(*points[0]), text_at=text_at))
        return note

    def _rule(self, name: str, axis: int, data: tuple[Any, ...], style: dict[str, Any]) -> Any:
        line = self._call(name, data, style)
        if is_live(data):
            at, ends = geometry.segments(self._numbers(axis, data[0]), *data[1:])
            self._add(Line(self, [line], *_oriented(axis, at[0], ends[0]), ruled=True))
        return line

    def _segments(
        self, name: str, axis: int, data: tuple[Any, ...], style: dict[str, Any], args: Any
    ) -> Any:
        lines = self._call(name, data, style, *args)
        if is_live(data):
            outlines = geometry.segments(
                *map(self._numbers, (axis, 1 - axis, 1 - axis), data, strict=True)
            )
            self._add(Paths(self, [lines], *_oriented(axis, *outlines), shape="line"))
        return lines

    def _span(self, name: str, axis: int, data: tuple[Any, ...], style: dict[str, Any]) -> Any:
        patch = self._call(name, data, style)
        if is_live(data):
            sides = _oriented(axis, [self._numbers(axis, end) for end in data[:2]], data[2:])
            self._add(Paths(self, [patch], *geometry.boxes(*sides[0], *sides[1])))
        return patch

    def _band(
        self, name: str, axis: int, data: tuple[Any, ...], shape: dict[str, Any], style: Any
    ) -> Any:
        if not is_live([data, shape]):
            return self._call(name, data, style | shape)
        fill = self._call(name, data, style)
        edges = geometry.band(
            *map(self._numbers, (axis, 1 - axis, 1 - axis), data, strict=True), **shape
        )
        self._add(Paths(self, [fill], *_oriented(axis, *edges), shape="band"))
        return fill


LIVE_CALLS = {*vars(LiveAxes), "step", "barh", "loglog", "semilogx", "semilogy"}


def _oriented(axis: int, along: Any, across: Any) -> tuple[Any, Any]:
    return (across, along) if axis else (along, across)


def _series(args: tuple[Any, ...]) -> Iterator[tuple[tuple[Any, ...], tuple[Any, ...]]]:
    """Split plot's arguments into its series: the data of each, and its format if it has one."""
    while args:
        count = 1 if len(args) == 1 or isinstance(args[1], str) else 2
        end = count + (len(args) > count and isinstance(args[count], str))
        yield args[:count], args[count:end]
        args = args[end:]
