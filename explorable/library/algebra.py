"""Products and linear systems."""

import math
from typing import Any

import numpy as np

from explorable.library.registry import stands_for
from explorable.library.spectra import svd


@stands_for("numpy.dot", method=True)
def dot(a: Any, b: Any) -> Any:
    assert np.ndim(b) <= 2
    return np.matmul(a, b) if np.ndim(a) and np.ndim(b) else np.multiply(a, b)


@stands_for("numpy.outer")
def outer(a: Any, b: Any) -> Any:
    return np.ravel(a)[:, None] * np.ravel(b)


@stands_for("numpy.cross")
def cross(a: Any, b: Any) -> Any:
    a, b, next_, last = np.asarray(a), np.asarray(b), [1, 2, 0], [2, 0, 1]
    return a[..., next_] * b[..., last] - a[..., last] * b[..., next_]


@stands_for("numpy.kron")
def kron(a: Any, b: Any) -> Any:
    (p, q), (r, s) = np.shape(a), np.shape(b)
    return (np.reshape(a, (p, 1, q, 1)) * np.reshape(b, (r, 1, s))).reshape(p * r, q * s)


@stands_for("numpy.trace", method=True)
def trace(a: Any) -> Any:
    return np.sum(np.diag(a))


@stands_for("numpy.einsum")
def einsum(subscripts: str, *operands: Any) -> Any:
    """Give each letter an axis, multiply, and sum over those that the result lacks."""
    assert "." not in subscripts
    sides = subscripts.replace(" ", "").split("->")
    used = list(sides[0].replace(",", ""))
    kept = list(sides[1]) if len(sides) > 1 else sorted(x for x in used if used.count(x) == 1)
    letters = kept + sorted({x for x in used if x not in kept})
    product: Any = 1
    for word, operand in zip(sides[0].split(","), operands, strict=True):
        lengths = zip(word, np.shape(operand), strict=True)
        key = [
            np.arange(n).reshape([-1 if x == letter else 1 for x in letters])
            for letter, n in lengths
        ]
        product = product * np.asarray(operand)[tuple(key)]
    return np.sum(product, tuple(range(len(kept), len(letters))))


@stands_for("numpy.linalg.norm", "scipy.linalg.norm")
def norm(x: Any, ord: Any = None, axis: Any = None, keepdims: Any = False) -> Any:
    sizes = np.abs(x) * 1.0
    if ord is None or ord == "fro":
        return np.sqrt(np.sum(sizes * sizes, axis, keepdims=keepdims))
    if axis is None and sizes.ndim == 2:
        assert ord in (1, 2, math.inf)
        return np.max(svd(x, compute_uv=False) if ord == 2 else np.sum(sizes, int(ord != 1)))
    if abs(ord) == math.inf:
        return (np.max if ord > 0 else np.min)(sizes, axis, keepdims=keepdims)
    return (
        np.sum(sizes**ord, axis, keepdims=keepdims) ** (1 / ord)
        if ord
        else np.sum(sizes != 0, axis) * 1.0
    )


def _eliminated(a: Any, b: Any) -> tuple[Any, Any]:
    """Return the rows of a beside b, made triangular with pivoting, and a's determinant."""
    count = len(a)
    assert np.shape(a) == (count, count)
    rows, determinant = np.column_stack([a, b]) * 1.0, 1.0
    for k in range(count):
        if (pivot := k + int(np.argmax(np.abs(rows[k:, k])))) != k:
            rows[[k, pivot]], determinant = rows[[pivot, k]], -determinant
        determinant = determinant * rows[k, k]
        if rows[k, k] != 0:
            rows[k + 1 :, k:] -= rows[k + 1 :, k : k + 1] / rows[k, k] * rows[k, k:]
    return rows, determinant


@stands_for("numpy.linalg.det", "scipy.linalg.det")
def det(a: Any) -> Any:
    return _eliminated(a, np.zeros(len(a)))[1]


@stands_for("numpy.linalg.solve", "scipy.linalg.solve")
def solve(a: Any, b: Any) -> Any:
    rows, count = _eliminated(a, b)[0], len(a)
    found = rows[:, count:]
    for k in range(count - 1, -1, -1):
        if rows[k, k] == 0:
            raise np.linalg.LinAlgError
        found[k] /= rows[k, k]
        found[:k] -= rows[:k, k : k + 1] * found[k]
    return np.reshape(found.copy(), np.shape(b))


@stands_for("numpy.linalg.inv", "scipy.linalg.inv")
def inv(a: Any) -> Any:
    return solve(a, np.eye(len(a)))


@stands_for("numpy.linalg.cholesky")
def cholesky(a: Any) -> Any:
    lower = np.tril(a) * 1.0
    for k in range(len(lower)):
        if not lower[k, k] > 0:
            raise np.linalg.LinAlgError
        lower[k:, k] /= math.sqrt(lower[k, k])
        lower[k + 1 :, k + 1 :] -= outer(lower[k + 1 :, k], lower[k + 1 :, k])
    return np.tril(lower)


@stands_for("numpy.linalg.matrix_power")
def matrix_power(a: Any, n: int) -> Any:
    if n <= 0:
        return matrix_power(inv(a), -n) if n else np.eye(len(a), dtype=np.asarray(a).dtype)
    half = matrix_power(a, n // 2)
    return half @ half @ a if n % 2 else half @ half


def _inverse_parts(a: Any, rcond: Any) -> tuple[Any, Any, Any]:
    u, sizes, vt = svd(a, full_matrices=False)
    kept = sizes > rcond * sizes[0]
    return (vt.T * np.where(kept, 1 / np.where(kept, sizes, 1), 0)) @ u.T, np.sum(kept), sizes


@stands_for("numpy.linalg.pinv")
def pinv(a: Any, rcond: float = 1e-15) -> Any:
    return _inverse_parts(a, rcond)[0]


@stands_for("numpy.linalg.matrix_rank")
def matrix_rank(A: Any) -> Any:
    return _inverse_parts(A, 2.0**-52 * max(np.shape(A)))[1]


@stands_for("numpy.linalg.lstsq")
def lstsq(a: Any, b: Any, rcond: Any = None) -> Any:
    rows, columns = np.shape(a)
    inverse, rank, sizes = _inverse_parts(
        a, 2.0**-52 * max(rows, columns) if rcond is None else rcond
    )
    found = inverse @ b
    squares = np.atleast_1d(np.sum((a @ found - b) ** 2, 0))
    return found, squares if rank == columns < rows else squares[:0], rank, sizes


@stands_for("scipy.linalg.expm")
def expm(A: Any) -> Any:
    """Halve the matrix until Taylor's series is quick, and square the result as often."""
    halvings = max(0, math.ceil(math.log2(norm(A, 1) + 1e-300)) + 1)
    total = term = np.eye(len(A))
    for k in range(1, 18):
        term = term @ A / (2.0**halvings * k)
        total = total + term
    for _ in range(halvings):
        total = total @ total
    return total


@stands_for("numpy.linalg.cond")
def cond(x: Any) -> Any:
    sizes = svd(x, compute_uv=False)
    return sizes[0] / sizes[-1]


@stands_for("numpy.linalg.qr")
def qr(a: Any) -> Any:
    """Householder's reflections, with LAPACK's signs."""
    assert not np.iscomplexobj(a)
    upper, turned, count = np.array(a, float), np.eye(len(a)), min(np.shape(a))
    for k in range(count):
        if np.any(upper[k + 1 :, k]):
            normal = upper[k:, k].copy()
            normal[0] += math.copysign(norm(normal), normal[0])
            for rows in (upper[k:], turned[k:]):
                rows -= outer(normal, normal @ rows * (2 / (normal @ normal)))
    return turned[:count].T, np.triu(upper[:count])


@stands_for("scipy.spatial.distance.cdist")
def cdist(XA: Any, XB: Any, metric: str = "euclidean") -> Any:
    gaps = np.asarray(XA)[:, None] - np.asarray(XB)
    if metric == "sqeuclidean":
        return np.sum(gaps * gaps * 1.0, -1)
    return norm(gaps, {"euclidean": None, "cityblock": 1, "chebyshev": math.inf}[metric], -1)
