"""scipy.optimize: systems of equations, minima and fits."""

import math
from typing import Any

import numpy as np

from explorable.library.kernels import arity
from explorable.library.registry import stands_for
from explorable.library.roots import Minimum, with_arguments

_ANYWHERE: Any = (-math.inf, math.inf)


def _free(x: Any, slope: Any, bounds: Any) -> Any:
    """Return which variables no bound holds back."""
    return ~(((x <= bounds[0]) & (slope > 0)) | ((x >= bounds[1]) & (slope < 0)))


def _jacobian(function: Any, x: Any, bounds: Any = _ANYWHERE) -> Any:
    """By central differences, which stop at the bounds."""
    columns = []
    for step in np.diag(6e-6 * np.where(np.abs(x) > 1e-3, np.abs(x), 1e-3)):
        above, below = np.minimum(x + step, bounds[1]), np.maximum(x - step, bounds[0])
        columns.append((function(above) - function(below)) / (np.sum(above - below) or 1))
    return np.transpose(columns)


def _least_squares(residuals: Any, x: Any, bounds: Any = _ANYWHERE, reach: float = 100) -> Any:
    """Levenberg and Marquardt's method. As in SciPy, a first step is at most `reach` times x."""
    reach *= math.sqrt(x @ x) or 1
    errors, damping = residuals(x), 1e-9
    for _ in range(400):
        slopes = _jacobian(residuals, x, bounds)
        slopes = slopes * _free(x, slopes.T @ errors, bounds)
        curvature, pull = slopes.T @ slopes, slopes.T @ errors
        while True:
            step = np.linalg.solve(
                curvature + damping * np.diag(np.diag(curvature) + 1e-200), -pull
            )
            step = np.clip(x + step, bounds[0], bounds[1]) - x
            tried = residuals(x + step)
            if np.all(np.abs(step) <= 1e-11 * np.abs(x) + 1e-15) or damping > 1e15:
                return x
            if tried @ tried < errors @ errors and step @ step <= reach * reach:
                break
            damping *= 10
        reach = max(reach, 2 * math.sqrt(step @ step))
        x, errors, damping = x + step, tried, max(damping / 10, 1e-12)
    return x


@stands_for("scipy.optimize.fsolve", tolerance=1e-6)
def fsolve(func: Any, x0: Any, args: Any = ()) -> Any:
    function = with_arguments(func, args)
    return _least_squares(lambda x: np.ravel(function(x)) * 1.0, np.ravel(x0) * 1.0)


@stands_for("scipy.optimize.least_squares", tolerance=1e-4)
class Fit:
    def __init__(self, fun: Any, x0: Any, *, bounds: Any = _ANYWHERE, args: Any = ()) -> None:
        function = with_arguments(fun, args)
        self.x = _least_squares(
            lambda x: np.ravel(function(x)) * 1.0, np.ravel(x0) * 1.0, bounds, 1
        )
        self.fun = np.ravel(function(self.x))
        self.cost = self.fun @ self.fun / 2


@stands_for("scipy.optimize.curve_fit", tolerance=1e-4)
def curve_fit(
    f: Any,
    xdata: Any,
    ydata: Any,
    p0: Any = None,
    sigma: Any = None,
    absolute_sigma: bool = False,
    *,
    bounds: Any = _ANYWHERE,
    maxfev: int = 0,
) -> Any:
    x, start = np.asarray(xdata, float), np.ones(arity(f) - 1) if p0 is None else np.ravel(p0) * 1.0
    assert sigma is None or np.ndim(sigma) < 2

    def residuals(parameters: Any) -> Any:
        return (f(x, *parameters) - np.asarray(ydata)) / (1 if sigma is None else np.asarray(sigma))

    assert p0 is not None or bounds is _ANYWHERE
    best = _least_squares(residuals, start, bounds, 100 if bounds is _ANYWHERE else 1)
    slopes, errors = _jacobian(residuals, best), residuals(best)
    variance = 1 if absolute_sigma else errors @ errors / (len(errors) - len(best))
    return best, np.linalg.inv(slopes.T @ slopes) * variance


@stands_for("scipy.optimize.minimize", tolerance=1e-4)
def minimize(fun: Any, x0: Any, args: Any = (), method: str = "BFGS", *, bounds: Any = None) -> Any:
    given, x, limits = with_arguments(fun, args), np.ravel(x0) * 1.0, _ANYWHERE

    def function(x: Any) -> Any:
        return np.ravel(given(x))[0] * 1.0

    if method.lower() == "nelder-mead" and bounds is None:
        return _simplex(function, x)
    assert method.lower() in ("bfgs", "l-bfgs-b")
    if bounds is not None:
        limits = np.transpose(
            [[_ANYWHERE[k] if pair[k] is None else pair[k] for k in range(2)] for pair in bounds]
        )
    return _quasi_newton(function, np.clip(x, limits[0], limits[1]), limits)


def _quasi_newton(function: Any, x: Any, bounds: Any) -> Minimum:
    """BFGS over the free variables, with steps that are halved until they go down enough."""
    value, slope, inverse = function(x), _jacobian(function, x, bounds), np.eye(len(x))
    free = _free(x, slope, bounds)
    for turn in range(200 * len(x)):
        if not np.max(np.abs(slope * free)) > 1e-8:
            break
        aim = -inverse @ (slope * free) / (1 if turn else max(1, math.sqrt(slope @ slope)))
        while True:
            reached = np.clip(x + aim, bounds[0], bounds[1])
            step, tried, aim = reached - x, function(reached), aim / 2
            if tried <= value + 1e-4 * min(slope @ step, 0) or not np.any(np.abs(step) > 0):
                break
        if not tried < value:
            break
        x, value, change = reached, tried, _jacobian(function, reached, bounds) - slope
        slope, change, was_free = slope + change, change * free, free
        free = _free(x, slope, bounds)
        if np.any(free != was_free):
            inverse = np.eye(len(x))
        elif (bend := change @ step) > 0:
            shear = np.eye(len(x)) - np.outer(step, change) / bend
            inverse = shear @ inverse @ shear.T + np.outer(step, step) / bend
        else:
            inverse = 2 * inverse
    return Minimum(x, value, bool(np.max(np.abs(slope * free)) < 1e-4))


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
