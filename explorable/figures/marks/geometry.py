"""The outlines of marks, in their own coordinates, as traced arithmetic."""

from typing import Any

import numpy as np

from explorable.live.value import as_data


def vectors(*values: Any) -> Any:
    """Return the values as flat arrays of one length."""
    return np.broadcast_arrays(*(np.ravel(as_data(value)) for value in values))


def interleaved(first: Any, second: Any) -> Any:
    return np.stack([first, second], -1).ravel()


def steps(where: str | None, x: Any, *ys: Any) -> list[Any]:
    """Return a staircase through the points, which steps 'pre', 'post' or 'mid' each."""
    if where is None:
        return [x, *ys]
    twice = [interleaved(values, values) for values in (x, *ys)]
    if where == "pre":
        return [twice[0][:-1], *(y[1:] for y in twice[1:])]
    if where == "post":
        return [twice[0][1:], *(y[:-1] for y in twice[1:])]
    middles = (x[:-1] + x[1:]) / 2
    return [np.concatenate([x[:1], interleaved(middles, middles), x[-1:]]), *twice[1:]]


def segments(at: Any, low: Any, high: Any) -> tuple[Any, Any]:
    at, low, high = vectors(at, low, high)
    return np.stack([at, at], -1), np.stack([low, high], -1)


def boxes(left: Any, right: Any, bottom: Any, top: Any) -> tuple[Any, Any]:
    left, right, bottom, top = vectors(left, right, bottom, top)
    # One undefined side must take the whole box with it.
    undefined = 0 * (left + right + bottom + top)[:, None]
    x = np.stack([left, right, right, left], -1)
    return x, np.stack([bottom, bottom, top, top], -1) + undefined


def band(
    t: Any, first: Any, second: Any, where: Any, interpolate: bool, step: str | None
) -> tuple[Any, Any]:
    """Return the two edges of a fill between curves; one is NaN where there is no fill."""
    t, first, second, filled = vectors(t, first, second, True if where is None else where)
    if interpolate and where is not None:
        # Between each two points put one more: where the curves cross, if the fill ends there.
        gap, filled = first - second, filled != 0
        ends = filled[:-1] != filled[1:]
        share = np.where(ends & (gap[:-1] != gap[1:]), np.clip(gap[:-1] / -np.diff(gap), 0, 1), 0)
        t, first, second = (
            np.append(interleaved(v[:-1], v[:-1] + share * np.diff(v)), v[-1:])
            for v in (t, first, second)
        )
        filled = np.append(interleaved(filled[:-1], filled[:-1] | filled[1:]), filled[-1:])
    if where is not None:
        first = np.where(filled, first, np.nan)
    if step:
        t, first, second = steps(step, t + 0 * first, first, second)
    return np.stack([t, t]), np.stack([first, second])


def bent(left: Any, right: Any, bottom: Any, top: Any) -> tuple[Any, Any]:
    """Return boxes with enough corners to follow the circles of polar axes."""
    left, right, bottom, top = (side[:, None] for side in vectors(left, right, bottom, top))
    there = np.linspace(0, 1, 17)
    x = left + (right - left) * np.concatenate([there, there[::-1]])
    return x, np.where(np.arange(34) < 17, bottom, top) + 0 * x


def arc(first: Any = 0, last: Any = 360, count: int = 73) -> tuple[Any, Any]:
    """Return points on the unit circle, between two angles in degrees."""
    angles = np.radians(first + (last - first) * np.linspace(0, 1, count))
    return np.cos(angles), np.sin(angles)


def turned(x: Any, y: Any, degrees: Any, to: Any) -> tuple[Any, Any]:
    """Turn points about the origin, and move that to a place."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return to[0] + x * cos - y * sin, to[1] + x * sin + y * cos


def wedge(centre: Any, radius: Any, first: Any, last: Any, width: Any) -> tuple[Any, Any]:
    cos, sin = arc(first, last)
    if width is None:
        # A whole disc has no edge that runs to its centre.
        whole = (last - first > 360 - 1e-9) * radius
        inner = np.ravel(whole * cos[0]), np.ravel(whole * sin[0])
    else:
        inner = (radius - width) * cos[::-1], (radius - width) * sin[::-1]
    x, y = (
        np.concatenate([radius * rim, back]) for rim, back in zip((cos, sin), inner, strict=True)
    )
    return centre[0] + x, centre[1] + y


def cells(corners: Any) -> Any:
    """Return the four corners of each cell of a grid."""
    sides = corners[:-1, :-1], corners[:-1, 1:], corners[1:, 1:], corners[1:, :-1]
    return np.stack([np.ravel(side) for side in sides], -1)
