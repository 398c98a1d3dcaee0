"""Eigenvalues of symmetric matrices, by the steps that LAPACK takes up to 25 rows.

That gives its signs to the vectors. For a larger matrix the build compiles a step only if they are
LAPACK's at the sampled states.
"""

import math
from typing import Any

import numpy as np

from explorable.library.registry import stands_for


def _tridiagonal(a: Any) -> Any:
    """Return a diagonal, its neighbour and the rows that lead back, by Householder's method."""
    assert np.ndim(a) == 2
    assert not np.iscomplexobj(a)
    matrix, rows, beside = np.tril(a) + np.tril(a, -1).T * 1.0, np.eye(len(a)), []
    for k in range(1, len(a)):
        normal = matrix[k:, k - 1].copy()
        beside.append(normal[0])
        if np.any(normal[1:]):
            beside[-1] = -math.copysign(math.sqrt(normal @ normal), normal[0])
            normal[0] -= beside[-1]
            normal /= math.sqrt(normal @ normal / 2)
            push = matrix[k:, k:] @ normal
            change = normal[:, None] * (push - normal @ push / 2 * normal)
            matrix[k:, k:] -= change + change.T
            rows[k:] -= normal[:, None] * (normal @ rows[k:])
    return list(np.diag(matrix)), beside, list(rows)


def _turn(rows: Any, p: int, q: int, cos: float, sin: float) -> None:
    if rows:
        rows[p], rows[q] = cos * rows[p] + sin * rows[q], cos * rows[q] - sin * rows[p]


def _finish_pair(d: Any, e: Any, rows: Any, k: int) -> None:
    a, b, c = d[k], e[k], d[k + 1]
    width = math.hypot(a - c, 2 * b)
    d[k] = (a + c + (width if a + c >= 0 else -width)) / 2
    d[k + 1], e[k] = a / d[k] * c - b / d[k] * b, 0.0
    lean = a - c + (width if a >= c else -width)
    x, y = (-2 * b / lean, 1) if abs(lean) > abs(2 * b) else (1, -lean / (2 * b))
    x, y = (-y, x) if (a + c >= 0) == (a >= c) else (x, y)
    _turn(rows, k, k + 1, x / math.hypot(x, y), y / math.hypot(x, y))


def _sweep(d: Any, e: Any, rows: Any, near: int, far: int) -> None:
    """One implicit QL step, or QR if `far` comes first, with Wilkinson's shift."""
    way = 1 if far > near else -1
    side = min(way, 0)  # from a place to the entry of e that is on its far side
    g = (d[near + way] - d[near]) / (2 * e[near + side])
    g = d[far] - d[near] + e[near + side] / (g + math.copysign(math.hypot(g, 1), g))
    sin, cos, moved = 1.0, 1.0, 0.0
    for k in range(far - way, near - way, -way):
        f, b = sin * e[k + side], cos * e[k + side]
        size = math.copysign(math.sqrt(f * f + g * g), g or 1)
        cos, sin = (g / size, f / size) if size else (1.0, 0.0)
        if k + way != far:
            e[k + way + side] = size
        g = d[k + way] - moved
        size = (d[k] - g) * sin + 2 * cos * b
        moved = sin * size
        d[k + way], g = g + moved, cos * size - b
        _turn(rows, k + way, k, cos, sin)
    d[near], e[near + side] = d[near] - moved, g


def _reach(d: Any, e: Any, start: int, end: int) -> int:
    """Return how far a block goes before an entry beside the diagonal is of no account."""
    way = 1 if end > start else -1
    while start != end:
        k = start if way > 0 else start - 1
        if e[k] * e[k] <= 2.0**-106 * abs(d[k] * d[k + 1]) + 1e-300:
            break
        start += way
    return start


def _diagonalised(d: Any, e: Any, rows: Any) -> Any:
    start = 0
    while start < len(d):
        last = _reach(d, e, start, len(d) - 1)
        near, end = (last, start) if abs(d[last]) < abs(d[start]) else (start, last)
        while near != end:
            far = _reach(d, e, near, end)
            if far == near:
                near += 1 if end > near else -1
            elif abs(far - near) == 1:
                _finish_pair(d, e, rows, min(near, far))
            else:
                _sweep(d, e, rows, near, far)
        start = last + 1
    order = np.argsort(d)
    return np.array(d)[order], np.transpose([rows[k] for k in order]) if rows else None


@stands_for("numpy.linalg.eigh")
def eigh(a: Any) -> Any:
    return _diagonalised(*_tridiagonal(a))


@stands_for("numpy.linalg.eigvalsh", "scipy.linalg.eigvalsh")
def eigvalsh(a: Any) -> Any:
    diagonal, beside, _ = _tridiagonal(a)
    return _diagonalised(diagonal, beside, None)[0]


@stands_for("scipy.linalg.eigh")
def weighted_eigh(a: Any, b: Any = None, *, eigvals_only: bool = False) -> Any:
    """Without `b`, SciPy's vectors come from another method, with other signs."""
    assert b is not None or eigvals_only
    inverse = np.eye(len(a)) if b is None else np.linalg.inv(np.linalg.cholesky(b))
    values, vectors = eigh(inverse @ (np.tril(a) + np.tril(a, -1).T) @ inverse.T)
    return values if eigvals_only else (values, inverse.T @ vectors)
