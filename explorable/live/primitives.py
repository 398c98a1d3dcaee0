"""The primitives that work on whole arrays. The script's primitives.js has the same table.

Each takes whether to keep fractions, then its arrays, then its fixed parameters.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from explorable.live import arithmetic
from explorable.live.formatting import as_python, format_array, with_true_minus
from explorable.live.numbers import Array, objects, to_floats
from explorable.live.plotting import PLOTTING

MAX_LIVE_LENGTH = 1_000_000


def _elementwise(name: str, exact: bool, *arrays: Array) -> Array:
    return (arithmetic.exactly if exact else arithmetic.in_floats)(name, *arrays)


def _counts(exact: bool, counts: Any) -> Array:
    return np.asarray(counts, int).astype(object if exact else float)


def _indices(array: Array) -> Array:
    return _checked(False, to_floats(array)).astype(int)


def _where(exact: bool, test: Array, yes: Array, no: Array) -> Array:
    return np.where(test != 0, yes, no)


def _scan(exact: bool, array: Array, name: str, axis: int) -> Array:
    ufunc = arithmetic.exact_ufunc(name, 2) if array.dtype == object else getattr(np, name)
    return ufunc.accumulate(array, axis)


def _fold(exact: bool, array: Array, name: str, axis: int) -> Array:
    if not array.shape[axis]:
        if name not in ("add", "multiply"):
            raise ValueError(f"an empty array has no {name}")
        shape = np.delete(array.shape, axis).tolist()
        return np.full(shape, int(name == "multiply"), object if exact else float)
    if not exact:
        return np.asarray(getattr(np, name).reduce(array, axis))
    # Left to right, as the script adds, so that a rounding error prints the same on both sides.
    return _take(exact, _scan(exact, array, name, axis), np.array(-1), axis)


def _take(exact: bool, array: Array, indices: Array, axis: int) -> Array:
    return np.asarray(array.take(_indices(indices), axis), array.dtype)


def _span(exact: bool, length: Array, *bounds: Array) -> Array:
    """Return the indices that a slice picks; NaN stands for a bound left out."""
    picked = slice(*(None if bound != bound else int(bound) for bound in bounds))
    indices = range(*picked.indices(max(int(length), 0)))
    if len(indices) > MAX_LIVE_LENGTH:
        raise ValueError(
            f"a live length of {len(indices):,} is over the limit, {MAX_LIVE_LENGTH:,}"
        )
    return _counts(exact, np.arange(indices.start, indices.stop, indices.step))


def _argsort(exact: bool, array: Array, axis: int) -> Array:
    return _counts(exact, to_floats(array).argsort(axis, kind="stable"))


def _sort(exact: bool, array: Array, axis: int) -> Array:
    return np.take_along_axis(array, _indices(_argsort(False, array, axis)), axis)


def _least_squares(exact: bool, matrix: Array, targets: Array) -> Array:
    """Solve by Gram-Schmidt without normalising, which is stable in floats and needs no root."""
    multiply, subtract, divide = (
        partial(_elementwise, name, exact) for name in ("multiply", "subtract", "divide")
    )
    count = matrix.shape[1]
    columns, rows = np.concatenate([matrix, targets], axis=1), []
    for _ in range(count):
        first = columns[:, :1]
        dots = _fold(exact, multiply(first, columns), "add", 0)
        rows.append(divide(dots[1:], dots[:1]))
        columns = subtract(columns[:, 1:], multiply(first, rows[-1]))
    solution = targets[:0]
    for row in reversed(rows):
        known = _fold(exact, multiply(row[: len(solution), None], solution), "add", 0)
        solution = np.concatenate([subtract(row[len(solution) :], known)[None], solution])
    return solution


def _checked(exact: bool, array: Array) -> Array:
    floats = array.dtype != object or any(isinstance(x, float) for x in array.flat)
    if floats and not np.isfinite(to_floats(array)).all():
        raise ValueError("the result is not a finite number")
    return array


PRIMITIVES: dict[str, Callable[..., Array]] = {
    **{name: partial(_elementwise, name) for name in arithmetic.NAMES},
    **PLOTTING,
    "where": _where,
    "select": lambda exact, index, *options: options[int(index)],
    "reshape": lambda exact, array, shape: array.reshape(shape),
    "expand": lambda exact, array, axis: np.expand_dims(array, axis),
    "transpose": lambda exact, array, axes: array.transpose(axes),
    "concatenate": lambda exact, *rest: np.concatenate(rest[:-1], rest[-1]),
    "take": _take,
    "span": _span,
    "length": lambda exact, array, axis: _counts(exact, array.shape[axis]),
    "nonzero": lambda exact, array: _counts(exact, np.flatnonzero(array != 0)),
    "search": lambda exact, edges, x: _counts(
        exact, to_floats(edges).searchsorted(to_floats(x), "right")
    ),
    "fold": _fold,
    "scan": _scan,
    "sort": _sort,
    "argsort": _argsort,
    "least_squares": _least_squares,
    "checked": _checked,
    "format": lambda exact, array, *look: objects(format_array(array, *look)),
    "string": lambda exact, array, *look: objects(as_python(array.item(), *look)),
    "true_minus": lambda exact, array: objects(with_true_minus(array.item())),
    "join": lambda exact, a, b: objects(a + b),
    "same": lambda exact, a, b: _counts(exact, a == b),
}
