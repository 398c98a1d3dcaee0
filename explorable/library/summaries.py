"""NumPy: sums, order, counts and other statistics."""

import math
from typing import Any

import numpy as np

from explorable.library.arrays import take_along_axis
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


@stands_for("numpy.average")
def average(a: Any, axis: Any = None, weights: Any = None) -> Any:
    weights = 1 if weights is None else weights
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


@stands_for("numpy.partition")
def partition(a: Any, kth: Any, axis: Any = -1) -> Any:
    """The order on each side is free, and NumPy's depends on the processor."""
    return sort(a, axis)


@stands_for("numpy.argpartition", method=True)
def argpartition(a: Any, kth: Any, axis: Any = -1) -> Any:
    return np.argsort(a, axis, kind="stable")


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
    return (counts / np.diff(edges) / sum_(counts) if density else counts), edges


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
    extras += [np.diff(np.append(starts, len(order)))] * return_counts
    return (values, *extras) if extras else values


@stands_for("numpy.isin")
def isin(element: Any, test_elements: Any) -> Any:
    return any_(np.asarray(element)[..., None] == np.ravel(test_elements), -1)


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


@stands_for("numpy.histogram2d")
def histogram2d(
    x: Any, y: Any, bins: Any = 10, range: Any = (None, None), density: bool = False
) -> Any:
    both = bins if not np.isscalar(bins) and len(bins) == 2 else (bins, bins)
    x, y = np.asarray(x), np.asarray(y)
    across, up = histogram(x, both[0], range[0])[1], histogram(y, both[1], range[1])[1]
    inside = (x >= across[0]) & (x <= across[-1]) & (y >= up[0]) & (y <= up[-1])
    rows = np.searchsorted(across[1:-1], x[inside], "right")
    cells = rows * (len(up) - 1) + np.searchsorted(up[1:-1], y[inside], "right")
    areas = np.outer(np.diff(across), np.diff(up))
    counts = bincount(cells, None, areas.size).reshape(areas.shape) * 1.0
    return counts / areas / sum_(counts) if density else counts, across, up
