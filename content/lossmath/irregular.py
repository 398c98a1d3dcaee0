"""Search a function for kinks, which spoil the approximation, and poles, which spoil any mean."""

import numpy as np

from .arrays import Floats, Function
from .axis import Axis
from .quadrature import NODES, roughness

_PANELS = 17  # odd, so that the centre is not on the edge between two
_APPROACH = np.array([1e-8, 1e-9, 1e-10, 1e-11])  # relative distances from a suspected pole


def has_kink(function: Function, point: Floats, reach: Floats) -> bool:
    """Whether a function of several parameters kinks or jumps within ± any column of `reach`."""
    rows = np.arange(point.size)
    middle, half, allowed = np.zeros(point.size), 1.0, None
    for _ in range(2):  # a bend that is only sharp looks smooth once magnified
        centres = middle[:, None] + half * np.linspace(-1, 1, _PANELS)
        half /= _PANELS - 1
        x = centres[:, :, None] + half * NODES
        points = (point[:, None, None, None] + reach[:, :, None, None] * x).reshape(point.size, -1)
        values = np.broadcast_to(function(points), x.size).astype(float).reshape(x.shape)
        if allowed is None:
            finite = np.ma.masked_invalid(values)
            rounding = 1e-14 * np.max(np.abs(point) / np.linalg.norm(reach, axis=1))
            allowed = (1e-7 + rounding) * finite.ptp() + 1e-13 * np.abs(finite).max()
        rough = roughness(values.reshape(-1, NODES.size)).reshape(centres.shape)
        # Beside the edge of its domain, even a smooth function such as log θ is rough.
        is_clear = np.isfinite(rough[:, :-2] + rough[:, 1:-1] + rough[:, 2:])
        rough = np.where(is_clear, rough[:, 1:-1], 0)
        if not rough.max() > allowed:
            return False
        middle, half = centres[rows, 1 + rough.argmax(axis=1)], 1.2 * half
    return True


def require_no_pole(axis: Axis, grid: Floats, function: Function, log_density: Function) -> None:
    """Refuse a function of θ that grows like 1/distance, however little mass there is nearby.

    `grid` holds increasing coordinates, and `log_density` takes coordinates.
    """

    def log_size(theta: Floats) -> Floats:
        values = np.broadcast_to(function(theta.ravel()), theta.size).astype(float)
        logs: Floats = np.where(np.isnan(values), -np.inf, np.log(np.abs(values)))
        return logs.reshape(theta.shape)

    size = log_size(axis.value(grid))
    summits = np.flatnonzero((size[1:-1] >= size[:-2]) & (size[1:-1] > size[2:] + 1e-9))
    if not summits.size:
        return
    u, half = grid[summits + 1], np.fmax(np.diff(grid)[summits], np.diff(grid)[summits + 1])
    for _ in range(14):  # each pass narrows the bracket 16-fold
        trials = np.clip(u[:, None] + np.outer(half, np.linspace(-1, 1, 33)), grid[0], grid[-1])
        u, half = trials[np.arange(u.size), log_size(axis.value(trials)).argmax(axis=1)], half / 16

    for theta in axis.value(u[np.argsort(np.abs(u))]):
        unit = max(abs(theta), np.exp(axis.log_stretch(theta)))
        near = theta + unit * np.outer([-1, 1], _APPROACH)
        size = log_size(near)
        if _grows_like_a_pole(size) and axis.low < near.min() and near.max() < axis.high:
            # A zero of the density can cancel the pole; its mere slope cancels across the sides.
            density = log_density(axis.coordinate(near.ravel())).reshape(near.shape).mean(axis=0)
            if _grows_like_a_pole(size + density):
                where = 0 if abs(theta) < 1e-12 * unit else theta
                raise ValueError(
                    f"the expectation does not exist: the function has a pole at {where:.6g}, "
                    "inside the posterior's support"
                )


def _grows_like_a_pole(log_size: Floats) -> bool:
    """Whether, on either side, each tenfold approach brings tenfold growth or more."""
    return bool((np.diff(log_size) > 0.99 * np.log(10)).all(axis=1).any())
