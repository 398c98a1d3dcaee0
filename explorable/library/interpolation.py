"""scipy.interpolate, in one dimension."""

import math
from typing import Any

import numpy as np

from explorable.library.registry import stands_for


@stands_for("scipy.interpolate.CubicSpline")
class CubicSpline:
    def __init__(self, x: Any, y: Any, bc_type: str = "not-a-knot") -> None:
        """Find the slope at each point, from a tridiagonal system."""
        assert np.ndim(y) == 1
        assert len(x) > 3 or (bc_type != "not-a-knot" and len(x) > 1)
        self.x, self.y = np.array(x, float), np.array(y, float)
        gaps = np.diff(self.x)
        if np.any(gaps <= 0):
            raise ValueError
        chords = np.diff(self.y) / gaps
        start, end = _end_row(gaps, chords, bc_type), _end_row(gaps[::-1], chords[::-1], bc_type)
        below, above = [0, *gaps[1:], end[1]], [start[1], *gaps[:-1], 0]
        middle = [start[0], *(2 * (gaps[:-1] + gaps[1:])), end[0]]
        slopes = [start[2], *(3 * (gaps[1:] * chords[:-1] + gaps[:-1] * chords[1:])), end[2], 0]
        for k in range(1, len(middle)):
            share = below[k] / middle[k - 1]
            middle[k] -= share * above[k - 1]
            slopes[k] -= share * slopes[k - 1]
        for k in range(len(middle) - 1, -1, -1):
            slopes[k] = (slopes[k] - above[k] * slopes[k + 1]) / middle[k]
        self.join(np.array(slopes[:-1]), gaps, chords)

    def join(self, slopes: Any, gaps: Any, chords: Any) -> None:
        left, right = slopes[:-1], slopes[1:]
        bend = (left + right - 2 * chords) / gaps
        self.c = np.array([bend / gaps, (chords - left) / gaps - bend, left, self.y[:-1]])

    def __call__(self, x: Any, nu: int = 0) -> Any:
        piece = np.clip(np.searchsorted(self.x, x, "right") - 1, 0, len(self.x) - 2)
        offset, value = x - self.x[piece], np.zeros(np.shape(x))
        for power in range(3, nu - 1, -1):
            value = value * offset + math.perm(power, nu) * self.c[3 - power][piece]
        return np.asarray(value)


def _end_row(gaps: Any, chords: Any, kind: str) -> Any:
    """Return the weights of an end's slope and its neighbour's, and what they add up to."""
    if kind != "not-a-knot":
        return {"natural": (2, 1, 3 * chords[0]), "clamped": (1, 0, 0)}[kind]
    both = gaps[0] + gaps[1]
    return (
        gaps[1],
        both,
        ((gaps[0] + 2 * both) * gaps[1] * chords[0] + gaps[0] ** 2 * chords[1]) / both,
    )


@stands_for("scipy.interpolate.PchipInterpolator")
class Pchip(CubicSpline):
    def __init__(self, x: Any, y: Any) -> None:
        """Each slope is a harmonic mean of the chords beside it, or zero where they turn."""
        assert np.ndim(y) == 1
        assert len(x) > 2
        self.x, self.y = np.array(x, float), np.array(y, float)
        gaps = np.diff(self.x)
        if np.any(gaps <= 0):
            raise ValueError
        chords = np.diff(self.y) / gaps
        p, q = 2 * gaps[1:] + gaps[:-1], gaps[1:] + 2 * gaps[:-1]
        inner = np.where(
            chords[1:] * chords[:-1] > 0, (p + q) / (p / chords[:-1] + q / chords[1:]), 0
        )
        ends = _end_slope(gaps, chords), _end_slope(gaps[::-1], chords[::-1])
        self.join(np.hstack([ends[0], inner, ends[1]]), gaps, chords)


def _end_slope(gaps: Any, chords: Any) -> Any:
    slope = ((2 * gaps[0] + gaps[1]) * chords[0] - gaps[0] * chords[1]) / (gaps[0] + gaps[1])
    if slope * chords[0] <= 0:
        return 0.0
    return (
        3 * chords[0] if chords[0] * chords[1] <= 0 and abs(slope) > 3 * abs(chords[0]) else slope
    )


@stands_for("scipy.interpolate.interp1d")
def interp1d(
    x: Any, y: Any, kind: str = "linear", *, bounds_error: Any = None, fill_value: Any = math.nan
) -> Any:
    assert np.ndim(y) == 1
    assert kind in ("linear", "nearest", "cubic")
    order = np.argsort(x, kind="stable")
    x, y, endless = np.asarray(x)[order], np.asarray(y, float)[order], isinstance(fill_value, str)
    spline: Any = CubicSpline(x, y) if kind == "cubic" else None
    below, above = fill_value if isinstance(fill_value, tuple) else (fill_value, fill_value)

    def curve(at: Any) -> Any:
        at = np.asarray(at)
        if kind == "linear":
            k = np.clip(np.searchsorted(x, at), 1, len(x) - 1) - 1
            found = (y[k + 1] - y[k]) / (x[k + 1] - x[k]) * (at - x[k]) + y[k]
        else:
            found = spline(at) if spline else y[np.searchsorted(x[1:] / 2 + x[:-1] / 2, at)]
        if endless:
            return np.asarray(found)
        if bounds_error is not False and np.any((at < x[0]) | (at > x[-1])):
            raise ValueError
        return np.where(at < x[0], below, np.where(at > x[-1], above, found))

    return curve
