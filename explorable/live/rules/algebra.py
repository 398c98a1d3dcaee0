"""Products, linear systems, polynomials and interpolation."""

from typing import Any

import numpy as np

from explorable.live.rules.base import checked, length, rule
from explorable.live.rules.elementwise import where
from explorable.live.rules.reductions import any_, most, total
from explorable.live.rules.shaping import expand, ravel, span
from explorable.live.value import Traced, apply, is_live, lift
from explorable.refusal import Untraceable


@rule(np.matmul)
def matmul(a: Any, b: Any) -> Any:
    a, b = lift(a), lift(b)
    left, right = a.node.value.shape, b.node.value.shape
    if not left or not right or left[-1] != right[-min(b.ndim, 2)]:
        raise ValueError(f"the shapes {left} and {right} do not fit a matrix product")
    terms = a * b if b.ndim == 1 else expand(a, -1) * (b if a.ndim == 1 else expand(b, -3))
    return (any_ if terms.node.kind == "bool" else total)(terms, -min(b.ndim, 2))


@rule(np.dot)
def dot(a: Any, b: Any) -> Any:
    a, b = lift(a), lift(b)
    if b.ndim > 2:
        raise Untraceable("np.dot is traced in up to two dimensions")
    return matmul(a, b) if a.ndim and b.ndim else a * b


@rule(np.outer)
def outer(a: Any, b: Any) -> Any:
    return expand(ravel(a), 1) * ravel(b)


@rule(np.linalg.norm)
def norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    x = lift(x)
    if ord is None or (isinstance(ord, str) and ord == "fro"):
        return np.sqrt(total(x * x, axis, keepdims=keepdims))
    if isinstance(ord, str) or isinstance(axis, tuple) or (axis is None and x.ndim > 1):
        raise Untraceable("only the default norm of a matrix is traced")
    if not is_live(ord) and abs(ord) == np.inf:
        return np.sign(ord) * most(np.sign(ord) * abs(x), axis, keepdims=keepdims)
    if not is_live(ord) and ord == 0:
        return total(x != 0, axis, keepdims=keepdims)
    return total(abs(x) ** ord, axis, keepdims=keepdims) ** (1 / lift(ord))


def _least_squares(matrix: Traced, targets: Traced) -> Any:
    if targets.ndim == 1:
        return _least_squares(matrix, expand(targets, 1))[:, 0]
    return apply("least_squares", matrix, targets, kind="float")


@rule(np.linalg.solve)
def solve(a: Any, b: Any) -> Any:
    a, b = lift(a), lift(b)
    if a.node.value.shape != b.node.value.shape[:1] * 2 or b.ndim > 2:
        raise Untraceable("solve is traced for one matrix")
    return checked(_least_squares(a, b))


@rule(np.linalg.inv)
def inv(a: Any) -> Any:
    a = lift(a)
    return solve(a, np.eye(len(a)))


@rule(np.linalg.det)
def det(a: Any) -> Any:
    a = lift(a)
    size = len(a)
    if a.shape != (size, size) or not 0 < size <= 5:
        raise Untraceable("det is traced for one matrix, of up to 5 by 5")
    if size == 1:
        return a[0, 0]
    minors = (a[1:, np.arange(size) != column] for column in range(size))
    return sum((-1) ** column * a[0, column] * det(minor) for column, minor in enumerate(minors))


@rule(np.gradient)
def gradient(f: Any, spacing: Any = 1, /) -> Any:
    f, spacing = lift(f), lift(spacing)
    if f.ndim != 1:
        raise Untraceable("np.gradient is traced in one dimension")
    widths = np.diff(spacing) if spacing.ndim else spacing * np.ones_like(f[1:])
    slopes = np.diff(f) / widths
    inner = (slopes[:-1] * widths[1:] + slopes[1:] * widths[:-1]) / (widths[1:] + widths[:-1])
    return np.concatenate([slopes[:1], inner, slopes[-1:]])


def _powers(x: Any, count: Any) -> Any:
    return expand(x, -1) ** span(count, slice(None, None, -1))


@rule(np.polyfit)
def polyfit(x: Any, y: Any, deg: Any, *, w: Any = 1) -> Any:
    x, y, w = lift(x), lift(y), lift(w)
    fitted = _least_squares((_powers(x, deg + 1).T * w).T, (y.T * w).T)
    # With too few points NumPy has an answer of its own. The build's check looks for such states.
    return checked(where(lift(deg) < length(x, 0), fitted, np.nan))


@rule(np.polyval)
def polyval(p: Any, x: Any) -> Any:
    p = lift(p)
    if p.node.varying:
        return total(p * _powers(x, length(p, 0)), -1)
    value = np.zeros_like(lift(x))
    for coefficient in p:
        value = value * x + coefficient
    return value


@rule(np.interp)
def interp(x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None) -> Any:
    x, xp, fp = lift(x), lift(xp), lift(fp)
    after = apply("search", xp, x, kind="int")
    low, high = np.maximum(after - 1, 0), np.minimum(after, length(xp, 0) - 1)
    between = fp[low] + (fp[high] - fp[low]) * (x - xp[low]) / (xp[high] - xp[low])
    value = where(np.isnan(x) | ((low < high) & (x > xp[low])), between, fp[low])
    value = value if left is None else where(x < xp[0], left, value)
    return value if right is None else where(x > xp[-1], right, value)
