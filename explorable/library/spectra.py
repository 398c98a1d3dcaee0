"""Singular values, and the eigenvalues of any square matrix.

The sign of a vector is free, and so is the order of `eig`. Both are LAPACK's for 2 by 2 matrices;
for larger ones the build compiles a step only if they are LAPACK's at the sampled states.
"""

import math
from typing import Any

import numpy as np

from explorable.library.registry import stands_for

EPSILON = 2.0**-52


def _turn(a: Any, b: Any, both: Any) -> Any:
    """Return Jacobi's rotation, which takes `both` off the corners of [[a, both], [both, b]]."""
    gap = (b - a) / (2 * both)
    tangent = math.copysign(1, gap) / (abs(gap) + math.hypot(gap, 1))
    return np.array([[1, tangent], [-tangent, 1]]) / math.hypot(tangent, 1)


def _pairs(count: int) -> list[list[int]]:
    return [[p, q] for p in range(count) for q in range(p + 1, count)]


@stands_for("numpy.linalg.svd")
def svd(a: Any, full_matrices: bool = True, compute_uv: bool = True) -> Any:
    """Turn pairs of columns until all are at right angles."""
    assert not np.iscomplexobj(a)
    rows, count = np.shape(a)
    if rows < count:
        found = svd(np.transpose(a), full_matrices, compute_uv)
        return (found[2].T, found[1], found[0].T) if compute_uv else found
    columns, right = np.array(np.transpose(a), float), np.eye(count)
    for _ in range(60):
        turned = False
        for pair in _pairs(count):
            two = columns[pair]
            (p, both), (_, q) = two @ two.T
            if abs(both) > EPSILON * math.sqrt(p * q):
                turn, turned = _turn(p, q, both).T, True
                columns[pair], right[pair] = turn @ two, turn @ right[pair]
        if not turned:
            break
    sizes = np.sqrt(np.sum(columns * columns, 1))
    order = np.argsort(-sizes)
    if not compute_uv:
        return sizes[order]
    signs = np.where(right[order, :1] > 0, -1, 1)
    rank = np.sum(sizes > EPSILON * np.max(sizes))
    left = list((columns[order] * signs)[:rank] / sizes[order][:rank, None])
    while len(left) < (rows if full_matrices else count):
        rest = np.eye(rows) - (np.transpose(left) @ left if left else 0)
        best = rest[np.argmax(np.diag(rest))]
        left.append(best / math.sqrt(best @ best))
    return np.transpose(left), sizes[order], right[order] * signs


def _of_two(a: Any, b: Any, c: Any, d: Any) -> Any:
    """Return the eigenvalues of [[a, b], [c, d]], the one nearer to `a` first."""
    half = (a - d) / 2
    root = np.sqrt(complex(half * half + b * c))
    step = half + (root if np.real(np.conj(half) * root) >= 0 else -root)
    return [d + step, d - b * c / step if step else d + step]


@stands_for("numpy.linalg.eigvals")
def eigvals(a: Any) -> Any:
    """Shifted QR steps, by plane rotations, until the last row stands alone."""
    matrix, found = np.array(a, complex), []
    assert matrix.shape == (len(matrix), len(matrix))
    if len(matrix) == 2:
        (p, q), (r, s) = matrix
        return np.array([p, s] if not r else [s, p] if not q else _of_two(p, q, r, s))
    size, tries = np.max(np.abs(matrix)), 0
    while (count := len(matrix)) > 0:
        if count == 1 or np.max(np.abs(matrix[-1, :-1])) <= EPSILON * size:
            found.append(matrix[-1, -1])
            matrix, tries = matrix[:-1, :-1], 0
            continue
        tries += 1
        if tries > 300:
            raise np.linalg.LinAlgError
        shift = _of_two(*matrix[-2:, -2:].ravel())[1] + size * (0.3 + 0.4j) * (tries % 12 == 0)
        matrix, turns = matrix - shift * np.eye(count), []
        for pair in _pairs(count):
            x, y = matrix[pair, pair[0]]
            if y:
                turns.append(
                    (
                        pair,
                        np.array([[np.conj(x), np.conj(y)], [-y, x]]) / math.hypot(abs(x), abs(y)),
                    )
                )
                matrix[pair] = turns[-1][1] @ matrix[pair]
        for pair, turn in turns:
            matrix[:, pair] = matrix[:, pair] @ np.conj(turn).T
        matrix = matrix + shift * np.eye(count)
    if not np.iscomplexobj(a):
        found = [z if abs(z.imag) > 1e-11 * size else complex(z.real) for z in found]
    return np.array(sorted(found, key=lambda z: (-round(abs(z) / (size or 1), 9), -z.imag)))


@stands_for("numpy.linalg.eig")
def eig(a: Any) -> Any:
    """Each vector comes from inverse iteration, at a shift just off its value."""
    values, count = eigvals(a), len(a)
    size, columns = np.max(np.abs(a)) or 1, []
    for position, value in enumerate(values):
        shifted, vector = (
            a - (value + 1e-13 * size) * np.eye(count),
            np.eye(count)[position] + 1e-3 * np.sin(np.arange(1, count + 1)),
        )
        for _ in range(3):
            vector = np.linalg.solve(shifted, vector)
            vector = vector / vector[np.argmax(np.abs(vector))]
        columns.append(vector / np.linalg.norm(vector))
    if count == 2 and not values[0].imag:
        first, second = columns
        (_, q), (r, s) = a
        first = (
            first
            if np.real(first @ ([values[0] - s, r] if q and r else [0, 1] if r else [1, 0])) > 0
            else -first
        )
        turned = np.real(first[0] * second[1] - first[1] * second[0]) * (-1 if r and not q else 1)
        columns = [first, second if turned > 0 else -second]
    return values, np.transpose(columns)
