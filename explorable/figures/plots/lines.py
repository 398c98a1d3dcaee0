"""Lines, points, bars, fills and text."""

import re
from collections.abc import Iterator
from typing import Any, NoReturn

import numpy as np
from matplotlib import rcParams
from matplotlib.text import Text

from explorable.figures.marks import geometry
from explorable.figures.marks.channels import Channels, colour, inexact, shade
from explorable.figures.marks.flat import Line, Lines, Paths, Points, Ray
from explorable.figures.marks.labels import LIVE_INK, Annotation, Label
from explorable.figures.plots.call import Call, asked_limits, fixed, placeholder, plots
from explorable.live import strings
from explorable.live.rules.shaping import span
from explorable.live.value import RULES, as_data, is_live, loose_kind, plain
from explorable.refusal import Untraceable


def line_mark(call: Call, line: Any, x: Any, y: Any, ruled: bool = False) -> None:
    styles = {"style": call.channels(), "marker_style": call.marker_channels()}
    call.add(Line([line], x, y, ruled, **styles))  # type: ignore[arg-type]


@plots("plot", "step", "loglog", "semilogx", "semilogy", "polar")
def plot(call: Call, *args: Any, **style: Any) -> Any:
    if call.name == "polar":
        call.function()  # which makes the axes
    lines = []
    for data, fmt in _series(args):
        made = call(*data, *fmt, **style)
        lines += made
        y = np.atleast_1d(call.numbers(1, data[-1]))
        x = np.atleast_1d(call.numbers(0, data[0]) if data[1:] else span(y.shape[0]))
        if x.ndim == y.ndim == 1:
            line_mark(call, made[0], *np.broadcast_arrays(x, y))
            continue
        x, y = np.broadcast_arrays(*(v if v.ndim > 1 else v[:, None] for v in (x, y)))
        if 1 in y.node.varying:
            coloured = {"c", "color"} & style.keys() or re.search("[bgrcmykwC]", "".join(fmt))
            _add_columns(call, made, x.T, y.T, bool(coloured))
            continue
        for line, *column in zip(made, x.T, y.T, strict=True):
            line_mark(call, line, *column)
    return lines


def _add_columns(call: Call, lines: list[Any], x: Any, y: Any, coloured: bool) -> None:
    """Draw a live number of lines as one mark, with the colours that each would get."""
    first, style = lines[0], call.channels()
    if first.get_marker() != "None" or not first.get_label().startswith("_"):
        raise Untraceable("it plots a live number of columns with markers or labels")
    if not coloured:
        cycle = rcParams["axes.prop_cycle"].by_key()["color"]
        style["stroke"] = colour(np.roll(cycle, -cycle.index(first.get_color())), opaque=True)
        call.axes._get_lines._prop_cycle = _Spent()
    call.add(Lines(lines, x, y, style=style))


class _Spent:
    """A cycle of colours whose position depends on the state."""

    def __getattr__(self, name: str) -> NoReturn:
        raise Untraceable("a colour depends on a live number of columns")


@plots("scatter")
def scatter(call: Call, x: Any, y: Any, s: Any = None, c: Any = None, **style: Any) -> Any:
    points, shading = scattered(call, (x, y), s, c, style)
    x, y = geometry.vectors(*call.point(x, y))
    call.add(Points([points], x, y, style=call.channels(), shading=shading))
    return points


def scattered(call: Call, data: Any, s: Any, c: Any, style: dict[str, Any]) -> tuple[Any, Any]:
    """Make a call to scatter, and return its artist and its shading."""
    ends = asked_limits(style)
    sizes = {"s": s} if s is not None else {}
    numbers = c is not None and loose_kind(plain(c)) in ("bool", "int", "float")
    if not numbers or np.size(placeholder(c)) != np.size(placeholder(data[0])):
        return call(*data, **sizes, c=c, **style), None
    points = call(*data, **sizes, c=np.nan_to_num(placeholder(c)), **style)
    return points, shade(points, np.ravel(as_data(c)), *ends)


@plots("axvline", "axhline")
def rule(call: Call, *args: Any, **style: Any) -> Any:
    axis = int(call.name == "axhline")
    names = ("y", "xmin", "xmax") if axis else ("x", "ymin", "ymax")
    at, *ends = data = _taken(args, style, dict(zip(names, (0, 0, 1), strict=True)))
    line = call(*data, **style)
    at, ends = geometry.segments(call.numbers(axis, at), *ends)
    line_mark(call, line, *oriented(axis, at[0], ends[0]), ruled=True)
    return line


@plots("axline")
def axline(call: Call, xy1: Any, xy2: Any = None, *, slope: Any = None, **style: Any) -> Any:
    if "transform" in style:
        raise Untraceable("a live axline has a transform")
    line = call((0, 0), (1, 1), **style)
    other = (xy1[0] + 1, xy1[1] + slope) if xy2 is None else xy2
    x, y = (as_data([xy1[k], other[k]]) for k in (0, 1))
    bounds = (x[:1], y[:1]) if xy2 is None else (x, y)
    call.add(Ray([line], x, y, style=call.channels(), bounds=bounds))
    return line


@plots("vlines", "hlines")
def segments(call: Call, *args: Any, **style: Any) -> Any:
    axis = int(call.name == "hlines")
    names = ("y", "xmin", "xmax") if axis else ("x", "ymin", "ymax")
    *data, colours, dashes = _taken(args, style, dict.fromkeys([*names, "colors", "linestyles"]))
    extra = {"colors": colours, "linestyles": dashes}
    lines = call(*data, **{key: v for key, v in extra.items() if v is not None}, **style)
    outlines = geometry.segments(*map(call.numbers, (axis, 1 - axis, 1 - axis), data, strict=True))
    call.add(Paths([lines], *oriented(axis, *outlines), "line", style=call.channels()))
    return lines


@plots("axvspan", "axhspan")
def stripe(call: Call, *args: Any, **style: Any) -> Any:
    axis = int(call.name == "axhspan")
    names = ("ymin", "ymax", "xmin", "xmax") if axis else ("xmin", "xmax", "ymin", "ymax")
    data = _taken(args, style, dict(zip(names, (None, None, 0, 1), strict=True)))
    patch = call(*data, **style)
    sides = oriented(axis, [call.numbers(axis, end) for end in data[:2]], data[2:])
    call.add(Paths([patch], *geometry.boxes(*sides[0], *sides[1]), style=call.channels()))
    return patch


@plots("fill")
def fill(call: Call, *args: Any, **style: Any) -> Any:
    patches = []
    for data, fmt in _series(args):
        patches += call(*data, *fmt, **style)
        y = call.numbers(1, data[-1])
        x, y = geometry.vectors(call.numbers(0, data[0]) if data[1:] else span(y.size), y)
        call.add(Paths(patches[-1:], x[None], y[None], style=call.channels()))
    return patches


@plots("fill_between", "fill_betweenx")
def band(call: Call, *args: Any, **style: Any) -> Any:
    axis = int(call.name == "fill_betweenx")
    names = ("y", "x1", "x2") if axis else ("x", "y1", "y2")
    *data, where = _taken(
        args, style, dict(zip((*names, "where"), (None, None, 0, None), strict=True))
    )
    shape = fixed(
        call.name, interpolate=style.pop("interpolate", False), step=style.pop("step", None)
    )
    made = call(*data, **style)
    along, first, second = map(call.numbers, (axis, 1 - axis, 1 - axis), data, strict=True)
    edges = geometry.band(along, first, second, where, **shape)
    call.add(Paths([made], *oriented(axis, *edges), "band", style=call.channels()))
    return made


@plots("bar", "barh")
def bar(call: Call, *args: Any, **style: Any) -> Any:
    axis = int(call.name == "barh")
    names = ("y", "width", "height", "left") if axis else ("x", "height", "width", "bottom")
    data = _taken(args, style, dict(zip(names, (None, None, 0.8, 0), strict=True)))
    errors = [style.pop(key, None) for key in ("xerr", "yerr")]
    started = {k: _error_placeholder(e) for k, e in zip(("xerr", "yerr"), errors, strict=True)}
    if style.get("tick_label") is not None and is_live(data[0]):
        raise Untraceable("its live bars have tick labels")
    bars = call(*data, **started, **style)
    at, base = call.numbers(axis, data[0]), call.numbers(1 - axis, data[3])
    length, breadth = as_data(data[1]), as_data(data[2])
    first = at - breadth / 2 if style.get("align", "center") == "center" else at
    add_bars(call, bars.patches, axis, (first, first + breadth), (base, base + length))
    tips = oriented(axis, *geometry.vectors(first + breadth / 2, base + length))
    error = as_data(0 if errors[1 - axis] is None else errors[1 - axis])
    below, above = (error[0], error[1]) if error.ndim == 2 else (error, error)
    far = base + length + np.where(inexact(length) < 0, -below, above)
    bars.live_tips = (
        oriented(axis, *geometry.vectors(first + breadth / 2, far)),
        geometry.vectors(base + length, length),
    )
    if bars.errorbar:
        add_error_bars(call, bars.errorbar, tips, errors)
    return bars


def add_bars(call: Call, patches: Any, axis: int, along: Any, across: Any) -> None:
    (left, right), (bottom, top) = oriented(axis, along, across)
    outline = geometry.bent if call.axes.name == "polar" else geometry.boxes
    x, y = outline(left, right, bottom, top)
    shared = call.repeat_colours() if y.node.varying else {}
    call.add(Paths(patches, x, y, style=shared | call.channels()))


@plots("bar_label")
def bar_label(call: Call, bars: Any, labels: Any = None, *, fmt: Any = "%g", **style: Any) -> Any:
    tips, (ends, lengths) = bars.live_tips
    if ends.node.varying or callable(fmt) or style.get("label_type", "edge") != "edge":
        raise Untraceable("this form of bar_label() is on live bars")
    labels = [written(fmt, end) for end in ends] if labels is None else labels
    notes = call.make(bars, labels=labels, **style)
    upright = bars.orientation == "vertical"
    for note, x, y, length in zip(notes, *tips, lengths, strict=True):
        # The label stands past the bar's end, on whichever side that is.
        note.update_positions(call.axes.figure.canvas.get_renderer())
        half = Text.get_window_extent(note).size[int(upright)] / 2 + style.get("padding", 0)
        note.set(ha="center", va="center")
        past = np.where(length < 0, -half, half)
        Annotation([note], x, y, text_at=(0, past) if upright else (past, 0))
    return notes


@plots("errorbar")
def errorbar(
    call: Call, x: Any, y: Any, yerr: Any = None, xerr: Any = None, *rest: Any, **style: Any
) -> Any:
    if any(key.endswith(("lims", "errorevery")) for key in style):
        raise Untraceable("its live error bars are limits, or are thinned")
    made = call(x, y, _error_placeholder(yerr), _error_placeholder(xerr), *rest, **style)
    points = geometry.vectors(*call.point(x, y))
    if made.lines[0]:
        line_mark(call, made.lines[0], *points)
    shared = {k: v for k, v in call.channels().items() if k != "stroke" or "ecolor" not in style}
    add_error_bars(call, made, points, (xerr, yerr), shared)
    return made


def _error_placeholder(error: Any) -> Any:
    return abs(np.asarray(placeholder(error))) if is_live(error) else plain(error)


def add_error_bars(call: Call, made: Any, points: Any, errors: Any, style: Any = None) -> None:
    caps, stems = map(iter, made.lines[1:])
    for axis, error in ((k, as_data(e)) for k, e in enumerate(errors) if e is not None):
        below, above = (error[0], error[1]) if error.ndim == 2 else (error, error)
        at, ends = points[1 - axis], (points[axis] - below, points[axis] + above)
        outlines = oriented(1 - axis, *geometry.segments(at, *ends))
        call.add(Paths([next(stems)], *outlines, "line", style=style or {}))
        for end, cap in zip(ends, caps, strict=False):
            call.add(Line([cap], *oriented(1 - axis, at, end), marker_style=style or {}))


@plots("text")
def text(call: Call, x: Any, y: Any, s: Any, *args: Any, **style: Any) -> Any:
    words = (
        strings.as_labels(strings.field(s)) if is_live(s) and not isinstance(s, str) else plain(s)
    )
    ink = _ink(style)
    label = call.function(
        placeholder(x), placeholder(y), words, *plain(args), **fixed("text", **style)
    )
    if ink or is_live([x, y]):
        Label([label], *call.point(x, y), style=ink)
    return label


@plots("annotate")
def annotate(call: Call, text: Any, xy: Any, xytext: Any = None, *args: Any, **style: Any) -> Any:
    points: list[Any] = [point if point is None else (point[0], point[1]) for point in (xy, xytext)]
    ink = {} if style.get("arrowprops") else _ink(style)
    fixed("annotate", args=args)
    note = call.function(
        text, *map(placeholder, points), *plain(args), **fixed("annotate", **style)
    )
    if ink or is_live(points):
        at = call.point(*(points[1] or points[0]))
        Annotation([note], *call.point(*points[0]), text_at=at, style=ink)
    return note


def _ink(style: dict[str, Any]) -> Channels:
    """Take a text's live colour out of its keywords."""
    if not is_live(given := style.get("color")) or style.get("path_effects"):
        return {}
    style["color"] = LIVE_INK
    return {"fill": colour(given, opaque=style.get("alpha") is not None)}


def written(form: Any, value: Any) -> Any:
    """Return a label from a format in either of Python's two styles."""
    if not is_live(value):
        return form.format(plain(value)) if "{" in form else form % plain(value)
    text = RULES[str.format](form, value) if "{" in form else strings.percent(form, value)
    return strings.as_labels(text)


def oriented(axis: int, along: Any, across: Any) -> tuple[Any, Any]:
    return (across, along) if axis else (along, across)


def _taken(args: tuple[Any, ...], style: dict[str, Any], defaults: dict[str, Any]) -> list[Any]:
    """Return a call's leading arguments, however they were given."""
    if len(args) > len(defaults):
        raise Untraceable("a live mark is given its style by position")
    named = [style.pop(name, None) for name in defaults]
    given = [*args, *named[len(args) :]]
    return [
        own if own is not None else usual
        for own, usual in zip(given, defaults.values(), strict=True)
    ]


def _series(args: tuple[Any, ...]) -> Iterator[tuple[tuple[Any, ...], tuple[Any, ...]]]:
    """Split plot's arguments into its series: the data of each, and its format if it has one."""
    while args:
        count = 1 if len(args) == 1 or isinstance(args[1], str) else 2
        end = count + (len(args) > count and isinstance(args[count], str))
        yield args[:count], args[count:end]
        args = args[end:]
