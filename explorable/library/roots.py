"""scipy.optimize: roots and minima in one variable."""

import math
from typing import Any

import numpy as np

from explorable.library.registry import stands_for

_GOLDEN = (3 - math.sqrt(5)) / 2


def with_arguments(function: Any, args: Any) -> Any:
    extra = args if isinstance(args, tuple) else (args,)
    return lambda x: function(x, *extra)


@stands_for("scipy.optimize.brentq")
def brentq(
    f: Any,
    a: float,
    b: float,
    args: Any = (),
    xtol: float = 2e-12,
    rtol: float = 2.0**-50,
    maxiter: int = 100,
) -> float:
    """Brent's method: `x` is the best point, `last` the one before, and `far` brackets the root."""
    function = with_arguments(f, args)
    last, x = float(a), float(b)
    at_last, at_x = function(last), function(x)
    if at_last == 0 or at_x == 0:
        return last if at_last == 0 else x
    if not (at_last < 0 < at_x or at_x < 0 < at_last):
        raise ValueError
    far = at_far = step = earlier = 0.0
    for _ in range(maxiter):
        if (at_last < 0) != (at_x < 0) and at_x:
            far, at_far, step, earlier = last, at_last, x - last, x - last
        if abs(at_far) < abs(at_x):
            last, x, far, at_last, at_x, at_far = x, far, x, at_x, at_far, at_x
        least, half = (xtol + rtol * abs(x)) / 2, (far - x) / 2
        if at_x == 0 or abs(half) < least:
            return x
        trial = math.inf
        if abs(earlier) > least and abs(at_x) < abs(at_last):
            near, wide = (at_last - at_x) / (last - x), (at_far - at_x) / (far - x)
            curved = (
                (at_far * wide - at_last * near) / (wide * near * (at_far - at_last))
                if last != far
                else 1 / near
            )
            trial = -at_x * curved
        good = 2 * abs(trial) < min(abs(earlier), 3 * abs(half) - least)
        earlier, step = (step, trial) if good else (half, half)
        last, at_last = x, at_x
        x += step if abs(step) > least else math.copysign(least, half)
        at_x = function(x)
    raise RuntimeError


@stands_for("scipy.optimize.bisect")
def bisect(f: Any, a: float, b: float, args: Any = (), xtol: float = 2e-12) -> float:
    function, width = with_arguments(f, args), b - a
    first, last = function(a), function(b)
    if not first * last <= 0:
        raise ValueError
    if not first or not last:
        return float(b if first else a)
    while True:
        width /= 2
        middle = a + width
        value = function(middle)
        a = middle if value * first >= 0 else a
        if not value or abs(width) < xtol + 2.0**-50 * abs(middle):
            return middle


@stands_for("scipy.optimize.newton")
def newton(
    func: Any,
    x0: float,
    fprime: Any = None,
    args: Any = (),
    tol: float = 1.48e-8,
    maxiter: int = 50,
) -> Any:
    """Without a derivative, the secant method."""
    assert not np.ndim(x0)
    function, x = with_arguments(func, args), x0 * 1.0
    other = x * 1.0001 + (1e-4 if x >= 0 else -1e-4)
    value, at_other = function(x), 0 if fprime else function(other)
    if not fprime and abs(at_other) >= abs(value):
        x, other, value, at_other = other, x, at_other, value
    for _ in range(maxiter):
        slope = fprime(x, *args) if fprime else (value - at_other) / (x - other)
        if not value or not slope:
            break
        x, other, at_other = x - value / slope, x, value
        if abs(x - other) <= tol:
            return x
        value = function(x)
    if value:
        raise RuntimeError
    return x


@stands_for("scipy.optimize.root_scalar")
class Root:
    def __init__(self, f: Any, args: Any = (), method: str = "brentq", bracket: Any = None) -> None:
        search: Any = {"brentq": brentq, "bisect": bisect}[method]
        self.root, self.converged = search(f, bracket[0], bracket[1], args), True


class Minimum:
    def __init__(self, x: Any, fun: float, success: bool) -> None:
        self.x, self.fun, self.success = x, fun, success


def _narrowed(function: Any, low: float, high: float, start: float, least: float) -> Minimum:
    """Brent's parabolas and golden sections: `x` is the best point, then come `w` and `v`."""
    x = w = v = start
    at_x = at_w = at_v = function(x)
    step = earlier = 0.0
    for _ in range(499):
        middle, near = (low + high) / 2, 1.4832396974191326e-8 * abs(x) + least / 3
        if abs(x - middle) <= 2 * near - (high - low) / 2:
            return Minimum(x, at_x, at_x == at_x)
        r, q = (x - w) * (at_x - at_v), (x - v) * (at_x - at_w)
        p, q = (x - v) * q - (x - w) * r, 2 * (q - r)
        p, q = -p if q > 0 else p, abs(q)
        if (
            abs(earlier) > near
            and abs(p) < abs(q * earlier / 2)
            and q * (low - x) < p < q * (high - x)
        ):
            earlier, step = step, p / q
            if min(x + step - low, high - x - step) < 2 * near:
                step = near if middle >= x else -near
        else:
            earlier = (low if x >= middle else high) - x
            step = _GOLDEN * earlier
        u = x + (1 if step >= 0 else -1) * max(abs(step), near)
        at_u = function(u)
        if at_u <= at_x:
            low, high = (x, high) if u >= x else (low, x)
            v, w, x, at_v, at_w, at_x = w, x, u, at_w, at_x, at_u
            continue
        low, high = (u, high) if u < x else (low, u)
        if at_u <= at_w or w == x:
            v, w, at_v, at_w = w, u, at_w, at_u
        elif at_u <= at_v or v in (x, w):
            v, at_v = u, at_u
    return Minimum(x, at_x, False)


@stands_for("scipy.optimize.minimize_scalar", tolerance=1e-6)
def minimize_scalar(
    fun: Any, bracket: Any = (0, 1), bounds: Any = None, args: Any = (), method: Any = None
) -> Any:
    """Without bounds, it first walks downhill in growing steps until the function rises."""
    assert method is None or method.lower() == ("brent" if bounds is None else "bounded")
    function = with_arguments(fun, args)
    if bounds is not None:
        low, high = bounds
        if not low <= high:
            raise ValueError
        return _narrowed(function, low, high, low + _GOLDEN * (high - low), 1e-5)
    a, b = bracket[:2] if function(bracket[0]) >= function(bracket[1]) else bracket[1::-1]
    c = bracket[2] if len(bracket) > 2 else b + 1.618034 * (b - a)
    while function(c) < function(b):
        a, b, c = b, c, c + 1.618034 * (c - b)
    return _narrowed(function, min(a, c), max(a, c), b * 1.0, 3e-11)
