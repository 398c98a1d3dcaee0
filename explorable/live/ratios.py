"""Arrays of fractions as integer numerators and denominators, for exactness at NumPy's speed."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from explorable.live.numbers import Array, to_floats

MOST_BITS = 256


class TooLong(Exception):
    """The fractions have grown past what is quick."""


class Ratio(NamedTuple):
    top: Array
    bottom: Any  # positive; one int for all entries wherever that will do
    bound: int  # on the size of both

    @property
    def uniform(self) -> bool:
        return isinstance(self.bottom, int)

    def floats(self) -> Array:
        return to_floats(np.asarray(self.top / self.bottom))


def ratio(array: Array) -> Ratio:
    """Return an array of ints and Fractions, over their common denominator."""
    bottom = math.lcm(*(x.denominator for x in array.flat))
    tops = [x.numerator * (bottom // x.denominator) for x in array.flat]
    bound = max([bottom, *map(abs, tops)])
    return Ratio(np.array(tops, _width(bound)).reshape(array.shape), bottom, bound)


def whole(array: Array) -> Ratio:
    top = array.astype(np.int64) if array.dtype != object else array
    return Ratio(top, 1, 1 if array.dtype == bool else int(abs(top).max(initial=1)))


def _width(bound: int) -> Any:
    if bound.bit_length() > MOST_BITS:
        raise TooLong
    return np.int64 if bound < 2**62 else object


def _product(a: Any, b: Any, bound: int) -> Any:
    if isinstance(b, int) and (b == 1 or isinstance(a, int)):
        return a if b == 1 and _width(bound) is not object else _widened(a, bound) * b
    return _widened(a, bound) * _widened(b, bound)


def _widened(a: Any, bound: int) -> Any:
    return a if isinstance(a, int) else a.astype(_width(bound), copy=False)


def _tightened(a: Ratio) -> Ratio:
    """Bounds grow faster than the numbers do, so now and then the numbers are looked at."""
    if a.bound < 2**30:
        return a
    top, bottom = a.top, a.bottom
    if not a.uniform:
        shared = np.gcd(top, bottom)
        top, bottom = top // shared, bottom // shared
    bound = int(max(abs(top).max(initial=1), np.max(bottom)))
    return Ratio(_widened(top, bound), _widened(bottom, bound), bound)


def alike(parts: Sequence[Ratio], room: int = 1) -> list[Ratio]:
    """Put fractions over one denominator, with room to add so many of them."""
    parts = list(map(_tightened, parts))
    if all(part.uniform for part in parts):
        bottom = math.lcm(*(part.bottom for part in parts))
        bound = room * max(part.bound * (bottom // part.bottom) for part in parts)
        return [Ratio(_product(p.top, bottom // p.bottom, bound), bottom, bound) for p in parts]
    first, second = parts
    bound = room * first.bound * second.bound
    bottom = _product(first.bottom, second.bottom, bound)
    tops = _product(first.top, second.bottom, bound), _product(second.top, first.bottom, bound)
    return [Ratio(top, bottom, bound) for top in tops]


def paired(combine: Callable[[Array, Array], Array], a: Ratio, b: Ratio) -> Ratio:
    a, b = alike([a, b], room=2)
    return Ratio(combine(a.top, b.top), a.bottom, a.bound)


def compared(test: Callable[[Array, Array], Array], a: Ratio, b: Ratio) -> Ratio:
    a, b = alike([a, b])
    return whole(test(a.top, b.top).astype(bool))


def multiplied(a: Ratio, b: Ratio) -> Ratio:
    a, b = _tightened(a), _tightened(b)
    bound = a.bound * b.bound
    return Ratio(_product(a.top, b.top, bound), _product(a.bottom, b.bottom, bound), bound)


def inverted(a: Ratio) -> Ratio:
    """A zero gives a zero, which the caller must look out for."""
    bottom = np.maximum(abs(a.top), 1)
    top = np.sign(a.top) * a.bottom
    return Ratio(top, int(bottom.item()) if bottom.size == 1 else bottom, a.bound)


def floored(a: Ratio) -> Ratio:
    return Ratio(a.top // a.bottom, 1, a.bound)


def rounded(a: Ratio) -> Ratio:
    """Halves go to the even side."""
    top, bottom = (_widened(part, 4 * a.bound) for part in (a.top, a.bottom))
    up, rest = (2 * top + bottom) // (2 * bottom), (2 * top + bottom) % (2 * bottom)
    return Ratio(up - ((rest == 0) & (up % 2 == 1)).astype(np.int64), 1, a.bound + 1)


def rearranged(move: Callable[..., Array], parts: Sequence[Ratio]) -> Ratio:
    """Apply a function that only moves entries about."""
    if all(part.uniform for part in parts):
        parts = alike(parts)
        return Ratio(move(*(part.top for part in parts)), parts[0].bottom, parts[0].bound)
    bound = max(part.bound for part in parts)
    pairs = [
        np.broadcast_arrays(_widened(p.top, bound), np.asarray(p.bottom, _width(bound)))
        for p in parts
    ]
    tops, bottoms = zip(*pairs, strict=True)
    return Ratio(move(*tops), move(*bottoms), bound)
