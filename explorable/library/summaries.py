"""NumPy: sums, order, counts and other statistics."""

import math
from typing import Any

import numpy as np

from explorable.library.arrays import on_axis, take_along_axis
from explorable.library.kernels import sorted_reals
from explorable.library.registry import member_of, stands_for


def _reduced(fold: Any, a: Any, axis: Any, keepdims: bool) -> Any:
    a = np.asarray(a)
    if axis is None:
        result = fold(a, None)
        return np.reshape(result, (1,) * a.ndim) if keepdims else result
    for one in (
        sorted([k % a.ndim for k in axis], reverse=True) if isinstance(axis, tuple) else [axis]
    ):
        a = np.expand_dims(fold(a, one), one) if keepdims else fold(a, one)
    return a


@stands_for("numpy.sum", method=True)
def sum_(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return _reduced(np.add.reduce, a, axis, keepdims)


@stands_for("numpy.prod", method=True)
def prod(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return _reduced(np.multiply.reduce, a, axis, keepdims)


@stands_for("numpy.min", "numpy.amin", method=True)
def min_(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return _reduced(np.minimum.reduce, a, axis, keepdims)


@stands_for("numpy.max", "numpy.amax", method=True)
def max_(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return _reduced(np.maximum.reduce, a, axis, keepdims)


@stands_for("numpy.ptp")
def ptp(a: Any, axis: Any = None) -> Any:
    return max_(a, axis) - min_(a, axis)


@stands_for("numpy.count_nonzero")
def count_nonzero(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return sum_(np.asarray(a) != 0, axis, keepdims=keepdims)


@stands_for("numpy.any", method=True)
def any_(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return count_nonzero(a, axis, keepdims=keepdims) > 0


@stands_for("numpy.all", method=True)
def all_(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return count_nonzero(np.asarray(a) == 0, axis, keepdims=keepdims) == 0


@stands_for("numpy.allclose")
def allclose(a: Any, b: Any, rtol: float = 1e-5, atol: float = 1e-8) -> Any:
    return all_(np.isclose(a, b, rtol, atol))


@stands_for("numpy.array_equal")
def array_equal(a1: Any, a2: Any) -> Any:
    return np.shape(a1) == np.shape(a2) and all_(np.asarray(a1) == a2)


def _count(a: Any, axis: Any) -> Any:
    if isinstance(axis, tuple):
        return math.prod([np.shape(a)[k] for k in axis])
    return np.size(a) if axis is None else np.shape(a)[axis]


@stands_for("numpy.mean", method=True)
def mean(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    a = np.asarray(a)
    return sum_(a, axis, keepdims=keepdims) / _count(a, axis)


@stands_for("numpy.nansum")
def nansum(a: Any, axis: Any = None) -> Any:
    return sum_(np.where(np.isnan(a), 0, a), axis)


@stands_for("numpy.nanmean")
def nanmean(a: Any, axis: Any = None) -> Any:
    return nansum(a, axis) / sum_(~np.isnan(a), axis)


@stands_for("numpy.nanmax")
def nanmax(a: Any, axis: Any = None) -> Any:
    return np.where(all_(np.isnan(a), axis), math.nan, max_(np.fmax(a, -math.inf), axis))[()]


@stands_for("numpy.nanmin")
def nanmin(a: Any, axis: Any = None) -> Any:
    return -nanmax(np.negative(a), axis)


@stands_for("numpy.average")
def average(a: Any, axis: Any = None, weights: Any = 1) -> Any:
    if np.ndim(weights) == 1 and np.ndim(a) > 1:
        a, axis = np.moveaxis(a, axis, -1), -1
    return sum_(np.multiply(a, weights), axis) / sum_(np.ones_like(a) * weights, axis)


@stands_for("numpy.var", method=True)
def var(a: Any, axis: Any = None, *, ddof: Any = 0, keepdims: bool = False) -> Any:
    squares = np.abs(a - mean(a, axis, keepdims=axis is not None)) ** 2
    return sum_(squares, axis, keepdims=keepdims) / max(_count(a, axis) - ddof, 0)


@stands_for("numpy.std", method=True)
def std(a: Any, axis: Any = None, *, ddof: Any = 0, keepdims: bool = False) -> Any:
    return np.sqrt(var(a, axis, ddof=ddof, keepdims=keepdims))


@stands_for("numpy.cumsum", method=True)
def cumsum(a: Any, axis: Any = None) -> Any:
    return np.add.accumulate(np.ravel(a) if axis is None else a, axis or 0)


@stands_for("numpy.cumprod", method=True)
def cumprod(a: Any, axis: Any = None) -> Any:
    return np.multiply.accumulate(np.ravel(a) if axis is None else a, axis or 0)


def _position(extreme: Any, a: Any, axis: Any) -> Any:
    a = np.ravel(a) if axis is None else np.moveaxis(a, axis, -1)
    found, count = np.isnan(a) | (a == extreme(a, -1, keepdims=True)), a.shape[-1]
    return min_(np.where(found, np.arange(count), count), -1)


@stands_for("numpy.argmin", method=True)
def argmin(a: Any, axis: Any = None) -> Any:
    return _position(min_, a, axis)


@stands_for("numpy.argmax", method=True)
def argmax(a: Any, axis: Any = None) -> Any:
    return _position(max_, a, axis)


@stands_for("numpy.sort")
def sort(a: Any, axis: Any = -1, kind: Any = None) -> Any:
    a, axis = (np.ravel(a), 0) if axis is None else (np.asarray(a), axis)
    if a.dtype == float or a.dtype == int:
        return sorted_reals(a, axis)
    return take_along_axis(a, np.argsort(a, axis), axis)


@member_of("array", "sort")
def sort_in_place(a: Any, axis: int = -1) -> None:
    a[...] = sort(a, axis)


@stands_for("numpy.quantile")
def quantile(a: Any, q: Any, axis: Any = None) -> Any:
    ordered = np.moveaxis(sort(a, axis), axis or 0, 0)
    position = np.multiply(q, len(ordered) - 1.0)
    below = np.floor(position)
    low, high = ordered[np.asarray(below, int)], ordered[np.asarray(np.ceil(position), int)]
    part = np.reshape(position - below, np.shape(q) + (1,) * (ordered.ndim - 1))
    between = np.where(low == high, low, low + (high - low) * part)
    return np.where(np.isnan(ordered[-1]), math.nan, between)[()]


@stands_for("numpy.percentile")
def percentile(a: Any, q: Any, axis: Any = None) -> Any:
    return quantile(a, np.divide(q, 100), axis)


@stands_for("numpy.median")
def median(a: Any, axis: Any = None) -> Any:
    return quantile(a, 0.5, axis)


@stands_for("numpy.digitize")
def digitize(x: Any, bins: Any, right: bool = False) -> Any:
    assert bins[0] <= bins[-1]
    return np.searchsorted(bins, x, "left" if right else "right")


@stands_for("numpy.bincount")
def bincount(x: Any, weights: Any = None, minlength: int = 0) -> Any:
    if len(x) and min_(x) < 0:
        raise ValueError
    counts = [0 if weights is None else 0.0] * max(max_(x) + 1 if len(x) else 0, minlength)
    for k in range(len(x)):
        counts[x[k]] += 1 if weights is None else weights[k]
    return np.array(counts, int if weights is None else float)


@stands_for("numpy.histogram")
def histogram(
    a: Any, bins: Any = 10, range: Any = None, density: bool = False, weights: Any = None
) -> Any:
    a, edges = np.ravel(a), np.asarray(bins)
    if not np.ndim(bins):
        low, high = range if range is not None else (min_(a), max_(a)) if len(a) else (0, 1)
        edges = np.linspace(low - 0.5 * (low == high), high + 0.5 * (low == high), bins + 1)
    inside = (a >= edges[0]) & (a <= edges[-1])
    places = np.minimum(np.searchsorted(edges, a[inside], "right") - 1, len(edges) - 2)
    counts = bincount(
        places, None if weights is None else np.ravel(weights)[inside], len(edges) - 1
    )
    return (counts / diff(edges) / sum_(counts) if density else counts), edges


@stands_for("numpy.unique")
def unique(
    ar: Any, return_index: bool = False, return_inverse: bool = False, return_counts: bool = False
) -> Any:
    order = np.argsort(np.ravel(ar), kind="stable")
    ordered = np.ravel(ar)[order]
    starts = np.flatnonzero(
        np.append(np.ones(min(len(order), 1), bool), ordered[1:] != ordered[:-1])
    )
    values = ordered[starts]
    extras = [order[starts]] * return_index
    extras += [np.searchsorted(values, ar)] if return_inverse else []
    extras += [diff(np.append(starts, len(order)))] * return_counts
    return (values, *extras) if extras else values


@stands_for("numpy.isin")
def isin(element: Any, test_elements: Any) -> Any:
    return any_(np.asarray(element)[..., None] == np.ravel(test_elements), -1)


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
    return sum_(_strips(y, x, dx, axis), -1)


@stands_for("scipy.integrate.cumulative_trapezoid")
def cumulative_trapezoid(
    y: Any, x: Any = None, dx: Any = 1.0, axis: int = -1, initial: Any = None
) -> Any:
    areas = cumsum(_strips(y, x, dx, axis), -1)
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


@stands_for("numpy.cov")
def cov(m: Any, y: Any = None, rowvar: bool = True, bias: bool = False, ddof: Any = None) -> Any:
    parts = [np.atleast_2d(part) for part in (m, y) if part is not None]
    rows = np.vstack([part if rowvar or len(part) == 1 else part.T for part in parts])
    centred = rows - mean(rows, 1, keepdims=True)
    return np.squeeze(
        centred @ centred.T / (rows.shape[1] - (int(not bias) if ddof is None else ddof))
    )


@stands_for("numpy.corrcoef")
def corrcoef(x: Any, y: Any = None, rowvar: bool = True) -> Any:
    covariance = cov(x, y, rowvar)
    spread = np.sqrt(np.diag(covariance))
    return np.clip(covariance / spread[:, None] / spread, -1, 1)
