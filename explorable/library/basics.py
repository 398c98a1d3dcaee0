"""Python's built-in functions, its containers' methods, and the small modules."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from explorable.library.kernels import nearest, rounded_to, sorted_by
from explorable.library.registry import STAND_INS, member_of, stands_for

MISSING = ("missing",)


@stands_for("builtins.round")
def round_(number: Any, ndigits: Any = None) -> Any:
    if ndigits is None:
        return nearest(number)
    if ndigits >= 0:
        return rounded_to(number, ndigits) if isinstance(number, float) else number
    rounded = nearest(number / 10**-ndigits) * 10**-ndigits
    return float(rounded) if isinstance(number, float) else rounded


@stands_for("builtins.sum", "math.fsum")
def sum_(iterable: Any, start: Any = 0) -> Any:
    """Floats are added with Neumaier's compensation, as CPython adds them."""
    lost = 0.0
    for item in iterable:
        total = start + item
        if isinstance(total, float) and math.isfinite(total):
            lost += (start - total) + item if abs(start) >= abs(item) else (item - total) + start
        start = total
    return start + lost if lost else start


def _extreme(args: Any, key: Any, default: Any, most: bool) -> Any:
    best, record = MISSING, None
    for item in args if len(args) > 1 else args[0]:
        score = item if key is None else key(item)
        if best is MISSING or (score > record if most else score < record):
            best, record = item, score
    if best is MISSING and default is MISSING:
        raise ValueError
    return default if best is MISSING else best


@stands_for("builtins.max")
def max_(*args: Any, key: Any = None, default: Any = MISSING) -> Any:
    return _extreme(args, key, default, True)


@stands_for("builtins.min")
def min_(*args: Any, key: Any = None, default: Any = MISSING) -> Any:
    return _extreme(args, key, default, False)


@stands_for("builtins.sorted")
def sorted_(iterable: Any, key: Any = None, reverse: bool = False) -> list[Any]:
    items = list(iterable)
    return sorted_by(items, items if key is None else [key(item) for item in items], bool(reverse))


@stands_for("builtins.any")
def any_(iterable: Any) -> bool:
    for item in iterable:  # noqa: SIM110
        if item:
            return True
    return False


@stands_for("builtins.all")
def all_(iterable: Any) -> bool:
    return not any_(not item for item in iterable)


@stands_for("builtins.enumerate")
def enumerate_(iterable: Any, start: int = 0) -> Iterator[Any]:
    start = int(start)
    for item in iterable:
        yield start, item
        start += 1


@stands_for("builtins.zip")
def zip_(*iterables: Any, strict: bool = False) -> Iterator[Any]:
    cursors = [iter(iterable) for iterable in iterables]
    while cursors:
        row: list[Any] = []
        for cursor in cursors:
            item = next(cursor, MISSING)
            if item is MISSING:
                if strict and (row or any_(next(c, MISSING) is not MISSING for c in cursors)):
                    raise ValueError
                return
            row.append(item)
        yield tuple(row)


@stands_for("builtins.map")
def map_(function: Any, *iterables: Any) -> Iterator[Any]:
    return (function(*row) for row in zip_(*iterables))


@stands_for("builtins.filter")
def filter_(function: Any, iterable: Any) -> Iterator[Any]:
    return (item for item in iterable if (item if function is None else function(item)))


@stands_for("builtins.reversed")
def reversed_(sequence: Any) -> Iterator[Any]:
    return iter(list(sequence)[::-1])


@stands_for("builtins.divmod", "numpy.divmod")
def divmod_(a: Any, b: Any) -> Any:
    return a // b, a % b


@stands_for("builtins.pow")
def pow_(base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return base**exp
    assert exp >= 0
    result = 1 % mod
    while exp:
        result = result * base % mod if exp % 2 else result
        base, exp = base * base % mod, exp // 2
    return result


@member_of("list", "extend")
def extend(items: Any, more: Any) -> None:
    items += more


@member_of("list", "insert")
def insert(items: Any, index: int, item: Any) -> None:
    items[index:index] = [item]


@member_of("list", "index")
def index(items: Any, wanted: Any) -> int:
    for position, item in enumerate(items):
        if item == wanted:
            return position
    raise ValueError


@member_of("list", "count")
def count(items: Any, wanted: Any) -> int:
    return len([item for item in items if item == wanted])


@member_of("list", "remove")
def remove(items: Any, item: Any) -> None:
    del items[index(items, item)]


@member_of("list", "reverse")
def reverse(items: Any) -> None:
    items[:] = items[::-1]


@member_of("list", "sort")
def sort(items: Any, key: Any = None, reverse: bool = False) -> None:
    items[:] = sorted_(items, key, reverse)


@member_of("list", "copy")
def copy_list(items: Any) -> Any:
    return items[:]


@member_of("dict", "copy")
def copy_dict(items: Any) -> Any:
    return items | items


@member_of("dict", "get")
def get(items: Any, key: Any, default: Any = None) -> Any:
    return items[key] if key in items else default  # noqa: SIM401


@member_of("dict", "setdefault")
def setdefault(items: Any, key: Any, default: Any = None) -> Any:
    items[key] = get(items, key, default)
    return items[key]


@member_of("dict", "pop")
def pop(items: Any, key: Any, default: Any = MISSING) -> Any:
    if key not in items and default is not MISSING:
        return default
    value = items[key]
    del items[key]
    return value


@member_of("dict", "update")
def update(items: Any, other: Any = (), **more: Any) -> None:
    items |= set(other) if isinstance(items, set) else dict(other, **more)


@member_of("dict", "keys")
def keys(items: Any) -> Any:
    return list(items)


@member_of("dict", "values")
def values(items: Any) -> Any:
    return [value for _, value in items.items()]


@stands_for("functools.cache")
def cache(function: Any) -> Any:
    known: dict[Any, Any] = {}

    def cached(*args: Any) -> Any:
        if args not in known:
            known[args] = function(*args)
        return known[args]

    return cached


@stands_for("functools.lru_cache")
def lru_cache(maxsize: Any = None) -> Any:
    return cache(maxsize) if callable(maxsize) else cache


@stands_for("functools.reduce")
def reduce(function: Any, iterable: Any, initial: Any = MISSING) -> Any:
    for item in iterable:
        initial = item if initial is MISSING else function(initial, item)
    return initial


@stands_for("functools.partial")
def partial(function: Any, *args: Any, **keywords: Any) -> Any:
    return lambda *more, **others: function(*args, *more, **(keywords | others))


@stands_for("itertools.count")
def count_from(start: Any = 0, step: Any = 1) -> Iterator[Any]:
    while True:
        yield start
        start = start + step


@stands_for("itertools.accumulate")
def accumulate(iterable: Any, func: Any = None) -> Iterator[Any]:
    total: Any = MISSING
    for item in iterable:
        total = item if total is MISSING else func(total, item) if func else total + item
        yield total


@stands_for("itertools.product")
def product(*iterables: Any, repeat: int = 1) -> Iterator[Any]:
    rows: list[Any] = [()]
    for items in [list(iterable) for iterable in iterables] * repeat:
        rows = [(*row, item) for row in rows for item in items]
    return iter(rows)


@stands_for("itertools.combinations")
def combinations(iterable: Any, r: int) -> Iterator[Any]:
    items = list(iterable)
    if not r:
        yield ()
    for k in range(len(items) if r else 0):
        for rest in combinations(items[k + 1 :], r - 1):
            yield (items[k], *rest)


@stands_for("math.prod")
def prod(iterable: Any, start: Any = 1) -> Any:
    return reduce(lambda a, b: a * b, iterable, start)


@stands_for("math.perm", "math.factorial")
def perm(n: int, k: Any = None) -> Any:
    if n < 0:
        raise ValueError
    return prod(range(n, -1 if k is not None and k > n else 0 if k is None else n - k, -1))


@stands_for("math.comb")
def comb(n: int, k: int) -> Any:
    return perm(n, k) // perm(k)


@stands_for("math.gcd")
def gcd(a: int, b: int) -> int:
    a, b = int(a), int(b)
    while b:
        a, b = b, a % b
    return abs(a)


@stands_for("math.isqrt")
def isqrt(n: int) -> int:
    root = n = int(n)
    while root * root > n:
        root = (root + n // root) // 2
    return root


@stands_for("math.isinf", "numpy.isinf")
def isinf(x: Any) -> Any:
    return np.abs(x) == math.inf


@stands_for("math.isclose")
def isclose(a: float, b: float, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    near = abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol)
    return a == b or (near and math.isfinite(a - b))


@stands_for("math.radians", "numpy.radians", "numpy.deg2rad")
def radians(x: Any) -> Any:
    return np.multiply(x, math.pi / 180)


@stands_for("math.degrees", "numpy.degrees", "numpy.rad2deg")
def degrees(x: Any) -> Any:
    return np.multiply(x, 180 / math.pi)


@stands_for("cmath.phase", "numpy.angle")
def angle(z: Any, deg: bool = False) -> Any:
    return np.arctan2(np.imag(z), np.real(z)) * (180 / math.pi if deg else 1)


@stands_for("cmath.polar")
def polar(z: Any) -> Any:
    return float(abs(z)), angle(z)


@stands_for("cmath.rect")
def rect(r: float, phi: float) -> complex:
    return complex(r * math.cos(phi), r * math.sin(phi))


def _on_complex(function: Any) -> Any:
    return lambda z: function(complex(z))


STAND_INS |= {
    f"cmath.{name}": _on_complex(getattr(np, name)) for name in ("sqrt", "exp", "log", "sin", "cos")
}
