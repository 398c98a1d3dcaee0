"""Differences, areas and straight lines between samples."""

from typing import Any

import numpy as np

from explorable.library.arrays import on_axis
from explorable.library.registry import stands_for


@stands_for("numpy.diff")
def diff(a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None) -> Any:
    a = np.asarray(a)
    if prepend is not None or append is not None:
        edge = a[on_axis(axis, slice(1))].shape
        parts = [part for part in (prepend, a, append) if part is not None]
        a = np.concatenate([part if np.ndim(part) else np.full(edge, part) for part in parts], axis)
    for _ in range(n):
        later, earlier = a[on_axis(axis, slice(1, None))], a[on_axis(axis, slice(-1))]
        a = later != earlier if a.dtype == bool else later - earlier
    return a


@stands_for("numpy.gradient")
def gradient(f: Any, *spacings: Any, axis: Any = None) -> Any:
    axes = list(range(np.ndim(f))) if axis is None else [axis]
    steps = spacings if len(spacings) > 1 else [spacings[0] if spacings else 1] * len(axes)
    found = []
    for one, spacing in zip(axes, steps, strict=True):
        along = np.moveaxis(f, one, -1)
        widths = diff(spacing) if np.ndim(spacing) else np.full(along.shape[-1] - 1, spacing)
        slopes = diff(along) / widths
        inner = (slopes[..., :-1] * widths[1:] + slopes[..., 1:] * widths[:-1]) / (
            widths[1:] + widths[:-1]
        )
        found.append(
            np.moveaxis(np.concatenate([slopes[..., :1], inner, slopes[..., -1:]], -1), -1, one)
        )
    return found[0] if len(found) == 1 else tuple(found)


def _strips(y: Any, x: Any, dx: Any, axis: int) -> Any:
    y = np.moveaxis(y, axis, -1)
    if x is not None:
        dx = diff(x if np.ndim(x) == 1 else np.moveaxis(x, axis, -1))
    return dx * (y[..., 1:] + y[..., :-1]) / 2


@stands_for("numpy.trapezoid", "scipy.integrate.trapezoid")
def trapezoid(y: Any, x: Any = None, dx: Any = 1.0, axis: int = -1) -> Any:
    return np.sum(_strips(y, x, dx, axis), -1)


@stands_for("scipy.integrate.cumulative_trapezoid")
def cumulative_trapezoid(
    y: Any, x: Any = None, dx: Any = 1.0, axis: int = -1, initial: Any = None
) -> Any:
    areas = np.cumsum(_strips(y, x, dx, axis), -1)
    return np.moveaxis(
        areas if initial is None else np.concatenate([0 * areas[..., :1], areas], -1), -1, axis
    )


@stands_for("numpy.interp")
def interp(x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None) -> Any:
    x, xp, fp = np.asarray(x), np.asarray(xp), np.asarray(fp) * 1.0
    after = np.searchsorted(xp, x, "right")
    low, high = np.maximum(after - 1, 0), np.minimum(after, len(xp) - 1)
    slope = (fp[high] - fp[low]) / np.where(low < high, xp[high] - xp[low], 1)
    value = np.where(
        np.isnan(x) | ((low < high) & (x > xp[low])), slope * (x - xp[low]) + fp[low], fp[low]
    )
    value = value if left is None else np.where(x < xp[0], left, value)
    return (value if right is None else np.where(x > xp[-1], right, value))[()]


@stands_for("scipy.integrate.simpson")
def simpson(y: Any, x: Any = None, *, dx: float = 1.0, axis: int = -1) -> Any:
    """A last strip that has no partner takes the parabola through the last three points."""
    y = np.moveaxis(y, axis, -1)
    assert np.ndim(x) == 1 if x is not None else True
    count = y.shape[-1] - 1
    gaps = np.full(count, dx) if x is None else diff(x)
    if count < 2:
        return np.sum(_strips(y, x, dx, -1), -1)
    end = count - count % 2
    p, q, weights = gaps[:end:2], gaps[1:end:2], np.zeros(count + 1)
    weights[:end:2] += (p + q) / 6 * (2 - q / p)
    weights[1:end:2] += (p + q) ** 3 / (6 * p * q)
    weights[2 : end + 1 : 2] += (p + q) / 6 * (2 - p / q)
    if count % 2:
        p, q = gaps[-2:]
        weights[-3:] += [
            -(q**3) / (6 * p * (p + q)),
            q * (q + 3 * p) / (6 * p),
            q * (2 * q + 3 * p) / (6 * (p + q)),
        ]
    return y @ weights
