"""Observations, checked and grouped into distinct intervals with a count each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, as_floats

_GAUSS_NODES = 8
_NOT_FLAGS = "upper takes times, not event flags: write upper=np.where(failed, times, np.inf)"


@dataclass(frozen=True)
class Sample:
    """`count` observations lie in each [lower, upper]; equal limits mean an exact one."""

    lower: Floats
    upper: Floats
    count: Floats


def read_sample(data: ArrayLike, upper: ArrayLike | None) -> Sample:
    """Group the data, leaving out masked ones and refusing any that cannot be observations."""
    if upper is not None and _is_boolean(upper):
        raise ValueError(f"upper is boolean, but {_NOT_FLAGS}")
    low = np.atleast_1d(as_floats(data))
    high = low if upper is None else as_floats(upper)
    if low.ndim != 1:
        raise ValueError(f"the data must be one-dimensional, not of shape {low.shape}")
    if high.shape not in ((), low.shape):
        raise ValueError(f"upper has shape {high.shape}, but the data have shape {low.shape}")
    kept = ~np.broadcast_to(data.mask if isinstance(data, np.ma.MaskedArray) else False, low.shape)
    low, high = low[kept], np.broadcast_to(high, low.shape)[kept]
    if low.size == 0:
        raise ValueError("the data are empty, or all masked")
    if np.isnan(low).any() or np.isnan(high).any():
        raise ValueError("the data or their upper limits contain NaN, or a limit alone is masked")
    if (high < low).any():
        advice = f"; {_NOT_FLAGS}" if np.isin(high, (0, 1, 2)).all() else ""
        raise ValueError(f"an upper limit lies below its observation{advice}")
    if (np.isinf(low) & (low == high)).any():
        raise ValueError("an observation is infinite; for a running unit, make upper infinite")
    pairs, count = np.unique(np.stack([low, high]), axis=1, return_counts=True)
    return Sample(pairs[0], pairs[1], count.astype(float))


def _is_boolean(values: ArrayLike) -> bool:
    array = np.asarray(values)
    if array.dtype == object:
        return any(isinstance(value, bool | np.bool_) for value in array.flat)
    return bool(array.dtype == bool)


def condense(sample: Sample) -> Sample:
    """A few hundred weighted points on which smooth functions sum as they do on the sample."""
    exact = sample.lower == sample.upper
    running = np.isinf(sample.upper) & np.isfinite(sample.lower)
    other = ~(exact | running)
    failures, failure_count = _condense_sorted(sample.lower[exact], sample.count[exact])
    survivals, survival_count = _condense_sorted(sample.lower[running], sample.count[running])
    return Sample(
        np.concatenate([failures, survivals, sample.lower[other]]),
        np.concatenate([failures, np.full_like(survivals, np.inf), sample.upper[other]]),
        np.concatenate([failure_count, survival_count, sample.count[other]]),
    )


def _condense_sorted(points: Floats, count: Floats) -> tuple[Floats, Floats]:
    # Blocks shrink towards both extremes, where log densities bend most and supports end.
    sizes = (2 ** np.arange(3, np.log2(max(points.size, 1)) - 1, 0.75)).astype(int)
    cuts = np.unique(np.concatenate([sizes, [points.size // 2], points.size - sizes]))
    rules = map(_gauss_rule, np.split(points, cuts), np.split(count, cuts), strict=True)
    nodes, weights = zip(*rules, strict=True)
    return np.concatenate(nodes), np.concatenate(weights)


def _gauss_rule(points: Floats, count: Floats) -> tuple[Floats, Floats]:
    """The Gauss rule of weighted points, from the eigenvectors of their Jacobi matrix."""
    if points.size <= 2 * _GAUSS_NODES:
        return points, count
    middle, half = (points[-1] + points[0]) / 2, (points[-1] - points[0]) / 2
    x = (points - middle) / half
    polynomials = np.polynomial.chebyshev.chebvander(x, _GAUSS_NODES - 1)
    basis = np.linalg.qr(np.sqrt(count)[:, None] * polynomials).Q
    nodes, vectors = np.linalg.eigh(basis.T @ (x[:, None] * basis))
    return middle + half * nodes, count.sum() * vectors[0] ** 2
