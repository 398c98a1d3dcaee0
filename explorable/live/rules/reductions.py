"""Sums, extremes, order statistics and their kin."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from explorable.live.rules.base import as_kind, axis_of, length, numeric_kind, rule
from explorable.live.rules.elementwise import isclose, truth, where
from explorable.live.rules.indexing import along, diff, take
from explorable.live.rules.shaping import expand, moveaxis, one_axis, span, transpose
from explorable.live.value import RULES, Traced, apply, lift


def _axes(a: Traced, axis: Any) -> list[int]:
    if axis is None:
        return list(range(a.ndim))
    return sorted(axis_of(a, one) for one in (axis if isinstance(axis, tuple) else [axis]))


def _count(a: Traced, axis: Any) -> Any:
    return math.prod(length(a, one) for one in _axes(a, axis))


def _fold(name: str) -> Callable[..., Any]:
    def implementation(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
        a = lift(a)
        kind = numeric_kind(a)
        kind = kind if name in ("add", "multiply") else a.node.kind
        for one in reversed(_axes(a, axis)):
            a = apply("fold", a, params=(name, one), kind=kind)
            a = expand(a, one) if keepdims else a
        return as_kind(a, kind)

    return implementation


def _scan(name: str, default_axis: int | None) -> Callable[..., Any]:
    def implementation(a: Any, axis: Any = default_axis) -> Traced:
        a, axis = one_axis(a, axis)
        return apply("scan", a, params=(name, axis), kind=numeric_kind(a))

    return implementation


total, least, most = _fold("add"), _fold("minimum"), _fold("maximum")
RULES.update({np.sum: total, np.min: least, np.amin: least, np.max: most, np.amax: most})
RULES.update({np.prod: _fold("multiply"), np.cumsum: _scan("add", None)})
RULES[np.cumprod] = _scan("multiply", None)
RULES.update({getattr(np, name).accumulate: _scan(name, 0) for name in ("minimum", "maximum")})


@rule(np.count_nonzero)
def count_nonzero(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return total(truth(a), axis, keepdims=keepdims)


@rule(np.any)
def any_(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return count_nonzero(a, axis, keepdims=keepdims) > 0


@rule(np.all)
def all_(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return ~any_(~truth(a), axis, keepdims=keepdims)


@rule(np.array_equal)
def array_equal(a1: Any, a2: Any) -> Any:
    a, b = lift(a1), lift(a2)
    if a.ndim != b.ndim:
        return False
    # Lengths may be live, so the entries are compared where both arrays have them.
    same_shape = True
    for axis in range(a.ndim):
        m, n = length(a, axis), length(b, axis)
        same_shape = same_shape & (m == n)
        a, b = along(a, axis, slice(n)), along(b, axis, slice(m))
    return all_(a == b) & same_shape


RULES[np.allclose] = lambda a, b, rtol=1e-5, atol=1e-8: all_(isclose(a, b, rtol, atol))
RULES[np.ptp] = lambda a, axis=None: most(a, axis) - least(a, axis)


@rule(np.mean)
def mean(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    a = lift(a)
    return total(a, axis, keepdims=keepdims) / _count(a, axis)


@rule(np.average)
def average(a: Any, axis: Any = None, weights: Any = None) -> Any:
    a, weights = lift(a), lift(1 if weights is None else weights)
    if weights.ndim == 1 and a.ndim > 1:
        a, axis = moveaxis(a, axis, -1), -1
    return total(a * weights, axis) / total(np.ones_like(a) * weights, axis)


@rule(np.var)
def var(a: Any, axis: Any = None, *, ddof: Any = 0, keepdims: bool = False) -> Any:
    a = lift(a)
    squares = np.square(a - mean(a, axis, keepdims=True))
    return total(squares, axis, keepdims=keepdims) / np.maximum(_count(a, axis) - ddof, 0)


@rule(np.std)
def std(a: Any, axis: Any = None, *, ddof: Any = 0, keepdims: bool = False) -> Any:
    return np.sqrt(var(a, axis, ddof=ddof, keepdims=keepdims))


def _position_of(extreme: Callable[..., Any]) -> Callable[..., Any]:
    def implementation(a: Any, axis: Any = None) -> Any:
        a, axis = one_axis(a, axis)
        a = moveaxis(a, axis, -1)
        count = length(a, a.ndim - 1)
        found = np.isnan(a) | (a == extreme(a, -1, keepdims=True))
        return least(where(found, span(count), count), -1)

    return implementation


RULES.update({np.argmin: _position_of(least), np.argmax: _position_of(most)})


@rule(np.sort)
def sort(a: Any, axis: Any = -1, kind: Any = None) -> Traced:
    a, axis = one_axis(a, axis)
    return apply("sort", a, params=(axis,), kind=numeric_kind(a))


@rule(np.argsort)
def argsort(a: Any, axis: Any = -1, kind: Any = None) -> Traced:
    a, axis = one_axis(a, axis)
    numeric_kind(a)
    return apply("argsort", a, params=(axis,), kind="int")


@rule(np.quantile)
def quantile(a: Any, q: Any, axis: Any = None) -> Any:
    a, axis = one_axis(a, axis)
    ordered = moveaxis(sort(a, axis), axis, -1)
    last = length(a, axis) - 1
    # A NaN after the last entry gives an empty array something to look up.
    padded = np.concatenate([ordered, total(ordered, -1, keepdims=True) * np.nan], -1)
    position = lift(q) * np.maximum(last, 0)
    below = np.floor(position)
    low, high = (take(padded, as_kind(k, "int"), -1) for k in (below, np.ceil(position)))
    part = position - below
    result = where(low == high, low, low * (1 - part) + high * part)
    undefined = np.isnan(most(ordered, -1))[(..., *[None] * position.ndim)]
    rest = ordered.ndim - 1
    result = transpose(where(undefined, np.nan, result), [*range(rest, result.ndim), *range(rest)])
    return as_kind(result, "float")


RULES[np.median] = lambda a, axis=None: quantile(a, 0.5, axis)
RULES[np.percentile] = lambda a, q, axis=None: quantile(a, lift(q) / 100, axis)


@rule(np.trapezoid)
def trapezoid(y: Any, x: Any = None, dx: Any = 1, axis: Any = -1) -> Any:
    y = moveaxis(lift(y), axis, -1)
    if x is not None:
        x = lift(x)
        dx = diff(x if x.ndim == 1 else moveaxis(x, axis, -1))
    return total(dx * (along(y, -1, slice(1, None)) + along(y, -1, slice(-1))) / 2, -1)
