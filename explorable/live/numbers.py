"""A number is a fraction for as long as it can be, and a float from then on."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Rational = int | Fraction
type Number = Rational | float
# Floats as float64; fractions, words and mixtures as objects.
type Array = NDArray[Any]

MAX_BITS = 4096
SHORT_DIGITS = 12
SMALL_DENOMINATOR = 10_000


def is_short(x: float) -> bool:
    return math.isfinite(x) and float(f"{x:.{SHORT_DIGITS}g}") == x


def meant(x: Number) -> Number:
    """Return the short decimal or small fraction that a float stands for, else the float."""
    if not isinstance(x, float) or not math.isfinite(x):
        return x
    if x.is_integer() and abs(x) < 2**53:
        return int(x)
    if is_short(x):
        return Fraction(repr(x))
    # Past a million, chance alone would put a small fraction on many a float.
    rest, previous, denominator = x % 1 if abs(x) < 1e6 else 0, 0, 1
    while rest * SMALL_DENOMINATOR > 1 and denominator <= SMALL_DENOMINATOR:
        term, rest = divmod(1 / rest, 1)
        previous, denominator = denominator, int(term) * denominator + previous
        if denominator <= SMALL_DENOMINATOR and round(x * denominator) / denominator == x:
            return Fraction(round(x * denominator), denominator)
    return x


def bits(x: Rational) -> int:
    return max(x.numerator.bit_length(), x.denominator.bit_length())


def bounded(x: Rational) -> Number:
    return x if bits(x) <= MAX_BITS else to_float(x)


def to_float(x: Number) -> float:
    try:
        return float(x)
    except OverflowError:
        return math.inf if x > 0 else -math.inf


def objects(items: Any) -> Array:
    return np.asarray(items, dtype=object)


def to_floats(array: Array) -> Array:
    try:
        return array.astype(float) if array.dtype == object else array
    except OverflowError:
        return np.array([to_float(x) for x in array.flat]).reshape(array.shape)


def rational_entries(array: Array) -> Array:
    if array.dtype != object:
        return np.zeros(array.shape, bool)
    return np.array([type(x) is not float for x in array.flat], bool).reshape(array.shape)


def to_meant(array: Array) -> Array:
    numbers = [meant(x) for x in array.ravel().tolist()]
    inexact = bool(numbers) and all(isinstance(x, float) for x in numbers)
    return np.array(numbers, float if inexact else object).reshape(array.shape)


def is_exact(array: Array) -> bool:
    """Whether nothing in the array was rounded. Infinity and NaN never were."""
    return not any(isinstance(x, float) and math.isfinite(x) for x in array.ravel().tolist())
