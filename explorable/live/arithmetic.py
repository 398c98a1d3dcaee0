"""The primitives that work number by number. The script's arithmetic.js has the same table."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from explorable.live.numbers import (
    MAX_BITS,
    Array,
    Number,
    Rational,
    bits,
    bounded,
    objects,
    rational_entries,
    to_float,
    to_floats,
)
from explorable.live.traits import Trait


def _power(base: Rational, exponent: Rational) -> Rational | None:
    if exponent.denominator != 1 or (bits(base) - 1) * abs(int(exponent)) > MAX_BITS:
        return None
    return Fraction(base) ** int(exponent) if base or exponent >= 0 else None


class Rule(NamedTuple):
    in_fractions: Callable[..., Rational | None] | None  # gives None if the answer is no fraction
    traits: Trait = Trait.NONE
    in_floats: Callable[..., Any] | None = None  # if not NumPy's function of the same name


def _and(a: Any, b: Any) -> Any:
    return np.int64(a) & np.int64(b)


_COMBINES, _COMPARES = Trait.GATHERS | Trait.REVEALS, Trait.TEST | Trait.JUMPS
_CURVES = "cbrt hypot expm1 log1p sin cos tan arcsin arccos arctan arctan2 sinh cosh tanh"
RULES = {
    "add": Rule(operator.add, _COMBINES),
    "subtract": Rule(operator.sub, Trait.REVEALS),
    "multiply": Rule(operator.mul, _COMBINES),
    "divide": Rule(lambda a, b: Fraction(a, b) if b else None, Trait.PARTIAL | Trait.REVEALS),
    "floor_divide": Rule(lambda a, b: a // b if b else None, Trait.PARTIAL | Trait.JUMPS),
    "remainder": Rule(lambda a, b: a % b if b else None, Trait.PARTIAL | Trait.JUMPS),
    "power": Rule(_power, Trait.PARTIAL),
    "absolute": Rule(abs),
    "floor": Rule(math.floor, Trait.JUMPS),
    "rint": Rule(round, Trait.JUMPS | Trait.REVEALS),
    "minimum": Rule(min, _COMBINES),
    "maximum": Rule(max, _COMBINES),
    "less": Rule(operator.lt, _COMPARES),
    "less_equal": Rule(operator.le, _COMPARES),
    "equal": Rule(operator.eq, _COMPARES),
    "isnan": Rule(lambda a: False, Trait.TEST),
    "bitwise_and": Rule(lambda a, b: int(a) & int(b), in_floats=_and),
    **dict.fromkeys(
        ("sqrt", "exp", "log", "log2", "log10"), Rule(None, Trait.IRRATIONAL | Trait.REVEALS)
    ),
    **dict.fromkeys(
        (*_CURVES.split(), "arcsinh", "arccosh", "arctanh"), Rule(None, Trait.IRRATIONAL)
    ),
}
_IN_FLOATS = {name: rule.in_floats or getattr(np, name) for name, rule in RULES.items()}


def in_floats(name: str, *arrays: Array) -> Array:
    return np.asarray(_IN_FLOATS[name](*arrays), float)


def exactly(name: str, *arrays: Array) -> Array:
    rule = RULES[name]
    rational: Any = bool(rule.in_fractions)
    for array in arrays:
        rational = rational & rational_entries(array)
    if rule.in_fractions and np.all(rational):
        return objects(exact_ufunc(name, len(arrays))(*arrays))
    result = in_floats(name, *map(to_floats, arrays))
    result = result.astype(int).astype(object) if Trait.TEST in rule.traits else result
    if np.any(rational):
        # Floats are worked out all at once, and only the fractions among them one by one.
        result = result.astype(object)
        picked = (np.broadcast_to(array, result.shape)[rational] for array in arrays)
        result[rational] = exact_ufunc(name, len(arrays))(*picked)
    return result


@cache
def exact_ufunc(name: str, arity: int) -> np.ufunc:
    """Return a primitive as a ufunc over fractions, which falls back on floats entry by entry."""
    rule: Any = RULES[name].in_fractions
    fallback, is_test = _IN_FLOATS[name], Trait.TEST in RULES[name].traits
    convert = int if is_test else float

    def entry(*numbers: Number) -> Number:
        if float not in map(type, numbers) and (result := rule(*numbers)) is not None:
            return int(result) if is_test else bounded(result)
        return convert(fallback(*map(to_float, numbers)))

    return np.frompyfunc(entry, arity, 1)
