"""The table of all primitives, and those on whole arrays. The script's primitives.js has it too."""

from functools import cache, partial
from typing import Any

import numpy as np

from explorable.live import arithmetic
from explorable.live.formatting import as_python, format_array, with_true_minus
from explorable.live.numbers import Array, objects, to_floats
from explorable.live.plotting import PLOTTING
from explorable.live.traits import Primitive, Trait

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


def _search(exact: bool, edges: Array, values: Array) -> Array:
    return _counts(exact, to_floats(edges).searchsorted(to_floats(values), "right"))


_MOVES, _ORDERS = Trait.MOVES | Trait.REVEALS, Trait.ALONG_AXIS | Trait.REVEALS
_PICKS = Trait.PARTIAL | Trait.RESIZES | Trait.REVEALS
PRIMITIVES = {
    **{
        name: Primitive(partial(_elementwise, name), rule.traits | Trait.ELEMENTWISE)
        for name, rule in arithmetic.RULES.items()
    },
    **PLOTTING,
    "where": Primitive(_where, Trait.ELEMENTWISE | Trait.GATHERS | Trait.REVEALS),
    "select": Primitive(lambda _, k, *options: options[int(k)], Trait.RESIZES | Trait.REVEALS),
    "reshape": Primitive(lambda _, array, shape: array.reshape(shape), _MOVES),
    "expand": Primitive(lambda _, array, axis: np.expand_dims(array, axis), _MOVES | _ORDERS),
    "transpose": Primitive(lambda _, array, axes: array.transpose(axes), _MOVES),
    "concatenate": Primitive(lambda _, *a: np.concatenate(a[:-1], a[-1]), _MOVES | _ORDERS),
    "take": Primitive(_take, _PICKS),
    "span": Primitive(_span, Trait.RESIZES),
    "length": Primitive(lambda exact, a, axis: _counts(exact, a.shape[axis]), Trait.SUMS_UP),
    "nonzero": Primitive(lambda exact, a: _counts(exact, np.flatnonzero(a != 0)), Trait.RESIZES),
    "search": Primitive(_search, Trait.SUMS_UP),
    "fold": Primitive(_fold, Trait.ALONG_AXIS | Trait.PARTIAL | Trait.SUMS_UP),
    "scan": Primitive(_scan, _ORDERS),
    "sort": Primitive(_sort, _ORDERS),
    "argsort": Primitive(_argsort, Trait.ALONG_AXIS),
    "least_squares": Primitive(_least_squares, Trait.SUMS_UP),
    "checked": Primitive(_checked, _PICKS),
    "format": Primitive(lambda _, a, *look: objects(format_array(a, *look)), Trait.REVEALS),
    "string": Primitive(lambda _, a, *look: objects(as_python(a.item(), *look)), Trait.REVEALS),
    "true_minus": Primitive(lambda _, a: objects(with_true_minus(a.item())), Trait.REVEALS),
    "join": Primitive(lambda _, a, b: objects(a + b), Trait.REVEALS),
    "same": Primitive(lambda exact, a, b: _counts(exact, a == b)),
}


@cache
def having(trait: Trait) -> frozenset[str]:
    """Return the names of the primitives with a trait."""
    return frozenset(name for name, primitive in PRIMITIVES.items() if trait in primitive.traits)
