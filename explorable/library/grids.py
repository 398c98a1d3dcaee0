"""NumPy: grids, and the objects that make keys and arrays from what is put in their brackets."""

import math
from typing import Any

import numpy as np

from explorable.library.registry import stands_for


@stands_for("numpy.meshgrid")
def meshgrid(*xi: Any, indexing: str = "xy", sparse: bool = False) -> Any:
    axes = list(range(len(xi)))
    if indexing == "xy" and len(xi) > 1:
        axes[:2] = [1, 0]
    lines = [
        np.reshape(x, [-1 if k == axis else 1 for k in range(len(xi))])
        for x, axis in zip(xi, axes, strict=True)
    ]
    return tuple(line.copy() for line in lines) if sparse else np.broadcast_arrays(*lines)


@stands_for("numpy.ix_")
def ix_(*args: Any) -> Any:
    lines = [np.flatnonzero(x) if np.asarray(x).dtype == bool else x for x in args]
    return meshgrid(*lines, indexing="ij", sparse=True)


@stands_for("numpy.indices")
def indices(dimensions: Any, dtype: Any = int) -> Any:
    return np.array(meshgrid(*[np.arange(n) for n in dimensions], indexing="ij"), dtype)


@stands_for("numpy.fromfunction")
def fromfunction(function: Any, shape: Any, *, dtype: Any = float) -> Any:
    return function(*indices(shape, dtype))


class Brackets:
    def __init__(self, rule: Any) -> None:
        self.rule = rule

    def __getitem__(self, key: Any) -> Any:
        return self.rule(key)


def _line(key: Any) -> Any:
    """An imaginary step is a number of points."""
    start, step = key.start or 0, 1 if key.step is None else key.step
    if isinstance(step, complex):
        count = int(abs(step))
        return np.arange(count) * ((key.stop - start) / max(count - 1, 1)) + start
    return np.arange(max(math.ceil((key.stop - start) / step), 0)) * step + start + 0 * key.stop


def _open_grid(key: Any) -> Any:
    if not isinstance(key, tuple):
        return _line(key)
    return tuple(
        np.astype(line, np.concatenate([_line(part) for part in key]).dtype)
        for line in ix_(*[_line(part) for part in key])
    )


def _full_grid(key: Any) -> Any:
    return np.array(np.broadcast_arrays(*_open_grid(key))) if isinstance(key, tuple) else _line(key)


def _parts(key: Any) -> Any:
    parts = key if isinstance(key, tuple) else [key]
    assert not isinstance(parts[0], str)
    return [_line(part) if isinstance(part, slice) else part for part in parts]


stands_for("numpy.s_")(Brackets(lambda key: key))
stands_for("numpy.r_")(Brackets(lambda key: np.hstack(_parts(key))))
stands_for("numpy.c_")(Brackets(lambda key: np.column_stack(_parts(key))))
stands_for("numpy.ogrid")(Brackets(_open_grid))
stands_for("numpy.mgrid")(Brackets(_full_grid))
