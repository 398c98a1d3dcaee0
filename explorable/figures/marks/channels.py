"""The style of a mark where it varies, with the state or from one shape to the next.

A colour is a word of CSS, or a number whose four bytes are red, green, blue and alpha.
"""

from typing import Any, NamedTuple

import numpy as np
from matplotlib import colors

from explorable.figures.renderer import Renderer
from explorable.figures.style import css_colour
from explorable.live.graph import MAX_EXACT_SIZE, behind
from explorable.live.value import Traced, apply, as_data, lift
from explorable.refusal import Untraceable

type Channels = dict[str, Any]  # traced, by the names of CSS, and "scale" and "rotate"

MARKER_SIZE = 6  # that a scale of 1 stands for
_BYTES = np.array([2**24, 2**16, 2**8, 1])
_MOVES = {"constant", "take", "where", "select", "concatenate", "reshape", "expand", "transpose"}


def inexact(values: Any) -> Traced:
    """Return numbers whose comparisons are made in floats, since they only shape a drawing."""
    found = apply("multiply", as_data(values), 1, kind="float")
    found.node.largest = max(found.node.largest, MAX_EXACT_SIZE + 1)
    return found


def extent(values: Any) -> Traced:
    """Return the least and the greatest of the finite entries."""
    return apply("extent", as_data(values), kind="float")


def packed(rgba: Any, opaque: bool = False) -> Traced:
    """Pack colours whose parts, from 0 to 1, lie along the last axis."""
    parts: Any = np.rint(255 * np.clip(inexact(rgba), 0, 1))
    count = 3 if opaque else parts.node.value.shape[-1]
    found: Traced = sum(parts[..., k] * _BYTES[k] for k in range(count)) + lift(255 * (count < 4))
    return found


def colour(value: Any, opaque: bool) -> Traced:
    """Return a live argument such as `color=` as a channel."""
    value = lift(value)
    if value.node.kind != "str":
        if value.node.value.shape[-1:] not in ((3,), (4,)):
            raise Untraceable("a live colour is neither a name nor RGB")
        return packed(value, opaque)
    words = behind([value.node], lambda node: node.kind == "str")
    if not {node.op for node in words} <= _MOVES:
        raise Untraceable("the name of a colour is made from a live value")
    css: Any = lift("none")
    for name in sorted({word for node in words if not node.args for word in node.value.flat}):
        if name != "none":
            css = np.where(value == name, css_colour(colors.to_rgb(name), True), css)
    return lift(css)


class Shading(NamedTuple):
    """Values that an artist's norm and colour map turn into colours."""

    artist: Any
    values: Traced

    def colours(self) -> Traced:
        cmap = self.artist.get_cmap()
        table = [*cmap(np.arange(cmap.N)), cmap.get_under(), cmap.get_over(), cmap.get_bad()]
        indices = apply("shade", self._shares(), params=(cmap.N,), kind="int")
        found: Traced = lift(np.rint(255 * np.array(table)) @ _BYTES)[indices]
        return found

    def _shares(self) -> Any:
        norm, values = self.artist.norm, self.values
        kind, (low, high) = type(norm), limits_of(norm)
        if kind is colors.BoundaryNorm:
            edges = norm.boundaries
            middles = np.array([edges[0] - 1, *(edges[:-1] + edges[1:]) / 2, edges[-1] + 1])
            shares = (np.asarray(norm(middles)) + 0.5) / self.artist.get_cmap().N
            return lift(shares)[apply("search", edges, values, kind="int")] + 0 * values
        if kind is colors.LogNorm:
            values, low, high = np.log(values) + 0 / values, np.log(low), np.log(high)
        elif kind not in (colors.Normalize, colors.PowerNorm, colors.TwoSlopeNorm):
            raise Untraceable(f"its live colours go through a {kind.__name__}")
        if kind is colors.TwoSlopeNorm:
            gap = inexact(values - norm.vcenter)
            return 0.5 + gap / 2 / np.where(gap < 0, norm.vcenter - low, high - norm.vcenter)
        span = inexact(high - low)
        shares = (values - low) / np.where(span == 0, np.inf, span)
        shares = np.clip(shares, 0, 1) if norm.clip else shares
        return np.sign(shares) * abs(shares) ** norm.gamma if kind is colors.PowerNorm else shares


def limits_of(norm: Any) -> Any:
    """Return the values at the two ends of a colour scale, which may be live."""
    return vars(norm).get("live_limits") or (norm.vmin, norm.vmax)


def set_limits(norm: Any, low: Any, high: Any) -> None:
    given = zip((low, high), limits_of(norm), strict=True)
    norm.live_limits = tuple(old if new is None else new for new, old in given)


def shade(artist: Any, values: Any, low: Any, high: Any) -> Shading:
    """An end of the scale that is None follows the values."""
    values = as_data(values)
    positive = type(artist.norm) is colors.LogNorm
    own = extent(values + 0 * np.log(values) if positive else values)
    set_limits(artist.norm, own[0] if low is None else low, own[1] if high is None else high)
    return Shading(artist, values)


def varying_style(collection: Any, shading: Shading | None, renderer: Renderer) -> Channels:
    """Return what differs among the shapes of a collection."""
    collection.update_scalarmappable()
    found: Channels = {}
    shaded = np.ravel(shading.colours()) if shading else None
    follows = str(collection._edgecolors) == "face"
    for name, own, mapped in (
        ("fill", collection._facecolors, collection._face_is_mapped),
        ("stroke", collection._edgecolors, collection._edge_is_mapped),
    ):
        if name == "stroke" and follows:
            own, mapped = collection._facecolors, collection._face_is_mapped
        own = np.reshape(own, (-1, 4))
        if mapped and shaded is not None:
            found[name] = shaded
        elif mapped and type(collection.norm) is not colors.NoNorm:
            found[name] = lift(packed(own, opaque=True).node.value)
        elif len(own) > 1 and np.ptp(own, axis=0).any():
            found[name] = lift([css_colour(each, renderer.follow_greys) for each in own])
        if len(own) > 1 and np.ptp(own[:, 3]) and (not mapped or np.ndim(collection.get_alpha())):
            found[f"{name}-opacity"] = lift(own[:, 3].round(3))
    if np.ptp(widths := np.array(collection._linewidths, float)):
        found["stroke-width"] = lift(widths.round(2))
    sizes = getattr(collection, "_sizes3d", getattr(collection, "_sizes", ()))
    if len(sizes) > 1 and np.ptp(sizes):
        found["scale"] = lift(np.round(np.sqrt(np.ma.filled(sizes, 0.0)) / MARKER_SIZE, 3))
    return found
