"""Numbers as the script reads them from JSON."""

import json
import math
from fractions import Fraction
from typing import Any

import numpy as np

from explorable.live.numbers import Array, Number, is_short, to_float


def dumps(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _are_same(first: Array, second: Array) -> bool:
    """The two zeros are not."""
    signs = first.dtype != float or (np.signbit(first) == np.signbit(second)).all()
    return bool(signs and (first == second).all())


def even_run(flat: Array) -> tuple[float, float, float] | None:
    """Return the first, the step and the last of a long run such as np.linspace gives."""
    if flat.size <= 8:
        return None
    first, last = float(flat[0]), float(flat[-1])
    step = (last - first) / (flat.size - 1)
    even = math.isfinite(step) and _are_same(flat[:-1], np.arange(flat.size - 1) * step + first)
    return (first, step, last) if even else None


def compacted(array: Array) -> Array:
    """Return a large array cut to length 1 along each axis that only repeats, as a grid's do."""
    for axis in range(array.ndim) if array.size > 200 else ():
        if _are_same(array, first := array.take([0], axis)):
            array = first
    return array


def numbers(array: Array, exact: bool) -> Any:
    """Return the entries, or for an even run such as np.linspace its first, its step and last."""
    flat = array.ravel()
    if not exact or all(isinstance(x, int) and abs(x) < 1e12 for x in flat):
        if run := even_run(flat):
            return dict(zip(("first", "step", "last"), run, strict=True))
        if not exact and flat.size > 200 and abs(flat).max() < 2**20 and not (flat % 1).any():
            return in_steps(flat, 1)
    return [number(x, exact) for x in flat.tolist()]


def number(x: Number, exact: bool) -> Any:
    """The script reads a short JSON number as a fraction, so the exceptions are strings."""
    if isinstance(x, float):
        if not math.isfinite(x):
            return json.dumps(x)
        if exact and (is_short(x) or x.is_integer()):
            return repr(x)
        return int(x) if x and x.is_integer() and abs(x) < 2**53 else x
    near = to_float(x)
    if is_short(near) and abs(near) < 1e15 and Fraction(repr(near)) == x:
        return int(x) if x.denominator == 1 else near
    return f"{x.numerator}/{x.denominator}"


def in_steps(array: Array, fineness: int) -> Any:
    """Return numbers in parts of a unit, each as a step from the last, which packs well."""
    drawn = np.isfinite(flat := array.ravel())
    parts = np.floor(flat[drawn] * fineness + 0.5001)
    if abs(parts).max(initial=0) > 1e14:
        return numbers(array, False)
    entries = steps = np.diff(parts.astype(int), prepend=0)
    if not drawn.all():
        entries = np.full(flat.size, None)
        entries[drawn] = steps
    return {"steps": entries.tolist(), "parts": fineness}
