"""scipy.optimize: roots, minima and fits."""

import math
from typing import Any

import numpy as np

from explorable.library.kernels import arity
from explorable.library.registry import stands_for


def _with(function: Any, args: Any) -> Any:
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
    function = _with(f, args)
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


def _jacobian(function: Any, x: Any) -> Any:
    """By central differences."""
    steps = np.diag(6e-6 * np.where(np.abs(x) > 1e-3, np.abs(x), 1e-3))
    return np.transpose(
        [(function(x + step) - function(x - step)) / (2 * np.sum(step)) for step in steps]
    )


def _least_squares(residuals: Any, x: Any) -> Any:
    """Levenberg and Marquardt's method, which starts from Gauss and Newton's."""
    errors, damping = residuals(x), 1e-9
    for _ in range(400):
        slopes = _jacobian(residuals, x)
        curvature, pull = slopes.T @ slopes, slopes.T @ errors
        while True:
            step = np.linalg.solve(
                curvature + damping * np.diag(np.diag(curvature) + 1e-200), -pull
            )
            tried = residuals(x + step)
            if np.all(np.abs(step) <= 1e-11 * np.abs(x) + 1e-15) or damping > 1e15:
                return x
            if tried @ tried < errors @ errors:
                break
            damping *= 10
        x, errors, damping = x + step, tried, max(damping / 10, 1e-12)
    return x


@stands_for("scipy.optimize.fsolve", tolerance=1e-6)
def fsolve(func: Any, x0: Any, args: Any = ()) -> Any:
    function = _with(func, args)
    return _least_squares(lambda x: np.ravel(function(x)) * 1.0, np.ravel(x0) * 1.0)


@stands_for("scipy.optimize.curve_fit", tolerance=1e-4)
def curve_fit(
    f: Any,
    xdata: Any,
    ydata: Any,
    p0: Any = None,
    sigma: Any = None,
    absolute_sigma: bool = False,
    *,
    maxfev: int = 0,
) -> Any:
    x, start = np.asarray(xdata, float), np.ones(arity(f) - 1) if p0 is None else np.ravel(p0) * 1.0
    assert sigma is None or np.ndim(sigma) < 2

    def residuals(parameters: Any) -> Any:
        return (f(x, *parameters) - np.asarray(ydata)) / (1 if sigma is None else np.asarray(sigma))

    best = _least_squares(residuals, start)
    slopes, errors = _jacobian(residuals, best), residuals(best)
    variance = 1 if absolute_sigma else errors @ errors / (len(errors) - len(best))
    return best, np.linalg.inv(slopes.T @ slopes) * variance


class Minimum:
    def __init__(self, x: Any, fun: float, success: bool) -> None:
        self.x, self.fun, self.success = x, fun, success


@stands_for("scipy.optimize.minimize", tolerance=1e-4)
def minimize(fun: Any, x0: Any, args: Any = (), method: str = "BFGS") -> Any:
    function = _with(fun, args)
    search = {"bfgs": _quasi_newton, "nelder-mead": _simplex}[method.lower()]
    return search(lambda x: np.ravel(function(x))[0] * 1.0, np.ravel(x0) * 1.0)


def _quasi_newton(function: Any, x: Any) -> Minimum:
    """BFGS, with steps that are halved until they go down enough."""
    value, slope, inverse = function(x), _jacobian(function, x), np.eye(len(x))
    for turn in range(200 * len(x)):
        if not np.max(np.abs(slope)) > 1e-8:
            break
        step = -inverse @ slope / (1 if turn else max(1, math.sqrt(slope @ slope)))
        while not (tried := function(x + step)) <= value + 1e-4 * (slope @ step) and np.any(
            x + step != x
        ):
            step = step / 2
        if not tried < value:
            break
        x, value, change = x + step, tried, _jacobian(function, x + step) - slope
        slope = slope + change
        if (bend := change @ step) > 0:
            shear = np.eye(len(x)) - np.outer(step, change) / bend
            inverse = shear @ inverse @ shear.T + np.outer(step, step) / bend
        else:
            inverse = 2 * inverse
    return Minimum(x, value, bool(np.max(np.abs(slope)) < 1e-4))


def _simplex(function: Any, x: Any) -> Minimum:
    """Nelder and Mead's method, from the simplex that SciPy starts with."""
    points = np.vstack([x, x + np.diag(np.where(x != 0, 0.05 * x, 0.00025))])
    values, calls = np.array([function(point) for point in points]), len(points)
    while True:
        order = np.argsort(values, kind="stable")
        points, values = points[order], values[order]
        near = max(np.max(np.abs(points - points[0])), np.max(values - values[0])) <= 1e-4
        if near or calls >= 200 * len(x):
            return Minimum(points[0], values[0], calls < 200 * len(x))
        centre = np.mean(points[:-1], 0)
        best = 2 * centre - points[-1]
        value, calls = function(best), calls + 1
        if not values[0] <= value < values[-2]:
            reach = 2 if value < values[0] else 0.5 if value < values[-1] else -0.5
            other = (1 + reach) * centre - reach * points[-1]
            tried, calls = function(other), calls + 1
            if tried < value if reach == 2 else tried <= value if reach > 0 else tried < values[-1]:
                best, value = other, tried
            elif reach != 2:
                points = points[0] + (points - points[0]) / 2
                values, calls = np.array([function(point) for point in points]), calls + len(x)
                continue
        points[-1], values[-1] = best, value
