"""The kinds of array that the library passes around, and functions of them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Indices = NDArray[np.intp]
type Mask = NDArray[np.bool_]

# A number, an array, or any stand-in that NumPy dispatches to, such as a traced value.
type Value = Any
type Function = Callable[[Value], Value]

# SciPy's distributions have no common base class, and users may bring their own.
type Distribution = Any


def as_floats(values: Value) -> Floats:
    """An array of floats, with NaN for any that are masked."""
    if isinstance(values, np.ma.MaskedArray):
        values = np.where(values.mask, np.nan, values.data)
    return np.asarray(values, dtype=float)


def elementwise(function: Callable[..., Value]) -> Callable[..., Value]:
    """Let a function that was written for single numbers take arrays too."""

    def at_one_point(*args: float, **kwargs: float) -> Value:
        try:
            return function(*args, **kwargs)
        except ArithmeticError, ValueError:  # how the math module says inf and NaN
            return np.nan

    def on_arrays(*args: Value, **kwargs: Value) -> Value:
        try:
            return as_floats(function(*args, **kwargs))
        except TypeError, ValueError:
            return np.vectorize(at_one_point, otypes=[float])(*args, **kwargs)

    return on_arrays
