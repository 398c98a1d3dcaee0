"""One call to matplotlib with live arguments, made with the starting values in their place."""

import sys
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.colors import Normalize, is_color_like

from explorable.figures.marks.channels import MARKER_SIZE, Channels, colour, limits_of
from explorable.figures.marks.mark import Mark
from explorable.live.value import as_data, is_live, lift, nodes_in, plain
from explorable.refusal import Untraceable

PLOTS: dict[tuple[str, bool], Callable[..., Any]] = {}  # by name, and whether the axes are 3-D

_FACES = ("facecolor", "facecolors", "fc")
_EDGES = ("edgecolor", "edgecolors", "ec")
_COLOURS = ("color", "colors", "c")
_WIDTHS = ("linewidth", "linewidths", "lw")
_MARKERS = {
    "fill": ("markerfacecolor", "mfc"),
    "stroke": ("markeredgecolor", "mec"),
    "stroke-width": ("markeredgewidth", "mew"),
    "scale": ("markersize", "ms"),
}
_AMOUNTS = {"alpha", "s", *_WIDTHS, *_MARKERS["stroke-width"], *_MARKERS["scale"]}
_PAINTS = {*_FACES, *_EDGES, *_COLOURS, *_MARKERS["fill"], *_MARKERS["stroke"]}
_FAINTEST = 0.004  # at zero, matplotlib would leave out a paint that may be needed later


def plots[F: Callable[..., Any]](*names: str, in_space: bool = False) -> Callable[[F], F]:
    def register(function: F) -> F:
        PLOTS.update({(name, in_space): function for name in names})
        return function

    return register


class Call:
    def __init__(self, function: Any, name: str) -> None:
        self.function, self.name = function, name
        self._style: dict[str, Any] = {}

    @property
    def axes(self) -> Any:
        return getattr(self.function, "__self__", None) or sys.modules["matplotlib.pyplot"].gca()

    def __call__(self, *data: Any, **style: Any) -> Any:
        """Make the call, and leave no trace of its starting values in the limits."""
        axes = self.axes
        limits, empty = axes.dataLim.frozen(), axes.ignore_existing_data_limits
        made = self.make(*data, **style)
        axes.dataLim, axes.ignore_existing_data_limits = limits, empty
        return made

    def make(self, *data: Any, **style: Any) -> Any:
        """Any live keyword must be one of style."""
        self._style, started = style, {}
        for key, value in style.items():
            if key in ("label", "labels") and not any(
                node.kind != "str" for node in nodes_in(value)
            ):
                started[key] = value
            elif is_live(value) and key not in _AMOUNTS | _PAINTS:
                raise Untraceable(f"{key}= of {self.name}() is live")
            else:
                started[key] = _styled(key, value)
        with warnings.catch_warnings(action="ignore"):
            return self.function(*map(placeholder, data), **started)

    def add(self, mark: Mark) -> None:
        mark.make_room()

    def numbers(self, axis: int, values: Any) -> Any:
        """Return coordinates as traced numbers; fixed ones may be dates or categories."""
        convert = (self.axes.xaxis, self.axes.yaxis)[axis].convert_units
        return as_data(values if is_live(values) else convert(plain(values)))

    def point(self, x: Any, y: Any) -> tuple[Any, Any]:
        return self.numbers(0, x), self.numbers(1, y)

    def channels(self) -> Channels:
        """Return the live style of the last call's outlines."""
        found = self._paints(_FACES, _EDGES) | self._amount("stroke-width", _WIDTHS)
        if is_live(sizes := self._style.get("s")):
            found["scale"] = np.ravel(np.sqrt(as_data(sizes)) / MARKER_SIZE)
        return found

    def marker_channels(self) -> Channels:
        found = self._paints(_MARKERS["fill"], _MARKERS["stroke"])
        found |= self._amount("stroke-width", _MARKERS["stroke-width"])
        sizes = self._amount("scale", _MARKERS["scale"])
        return found | {name: size / MARKER_SIZE for name, size in sizes.items()}

    def _given(self, *keys: str) -> Any:
        return next((v for key in keys if (v := self._style.get(key)) is not None), None)

    def _paints(self, faces: tuple[str, ...], edges: tuple[str, ...]) -> Channels:
        opaque = self._given("alpha") is not None
        found = self._amount("fill-opacity", ["alpha"]) | self._amount("stroke-opacity", ["alpha"])
        for name, keys in (("fill", faces), ("stroke", edges)):
            if is_live(value := self._given(*keys, *_COLOURS)):
                found[name] = colour(value, opaque)
        return found

    def _amount(self, name: str, keys: Any) -> Channels:
        return {name: as_data(value)} if is_live(value := self._given(*keys)) else {}

    def repeat_colours(self) -> Channels:
        """Return fixed lists of colours as channels, for a live number of patches to share."""
        found = {}
        for name, keys in (("fill", (*_FACES, *_COLOURS)), ("stroke", _EDGES)):
            value = self._given(*keys)
            if np.iterable(value) and not is_live(value) and not is_color_like(plain(value)):
                found[name] = colour(plain(value), self._given("alpha") is not None)
        return found


def placeholder(values: Any) -> Any:
    """Return data for matplotlib to style: not empty, and not all undefined, whatever the start."""
    if not is_live(values):
        return plain(values)
    if isinstance(values, list | tuple):
        return type(values)(map(placeholder, values))
    node = lift(values).node
    if node.kind == "str":
        raise Untraceable("its categories are live")
    start = node.value if node.value.size else np.ones([n or 1 for n in node.value.shape])
    known = np.isfinite(start)
    return np.where(known, start, np.nan if known.any() else 1.0)[()]


def _styled(key: str, value: Any) -> Any:
    if not is_live(value):
        return plain(value)
    if lift(value).node.kind == "str":
        names = [name if name != "none" else "C0" for name in np.ravel(plain(value))] or ["C0"]
        return names if lift(value).ndim else names[0]
    start = np.nan_to_num(placeholder(value))
    if key in _PAINTS:
        return np.clip(start, [0, 0, 0, _FAINTEST][: start.shape[-1]], 1)
    return np.clip(start, _FAINTEST, 1 if key == "alpha" else None)


def asked_limits(style: dict[str, Any]) -> list[Any]:
    """Take a colour scale's live ends out of a call's keywords, and return both of its ends."""
    norm = style.get("norm")
    ends = list(limits_of(norm)) if isinstance(norm, Normalize) else [None, None]
    for position, key in enumerate(("vmin", "vmax")):
        if style.get(key) is not None:
            ends[position], style[key] = style[key], plain(style[key])
    return ends


def fixed(name: str, **arguments: Any) -> Any:
    """Return arguments that no mark can follow."""
    for key, value in arguments.items():
        if is_live(value):
            raise Untraceable(f"{key} of {name}() is live")
    return plain(arguments)
