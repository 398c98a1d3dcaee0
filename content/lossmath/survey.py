"""Find where functions have their mass, and what their tails do, from few evaluations.

Many functions, called rows, are handled together, because one call to a SciPy distribution
costs as much as hundreds of points in it.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Indices, Mask

# (row, u) ↦ (log of a bound on the function's size, the function as a fraction of that bound).
# Logs keep any magnitude in range. NaN means "cannot be evaluated", and −inf means zero.
Integrand = Callable[[Indices, Floats], tuple[Floats, Floats]]

NEGLIGIBLE = 25.0  # a drop in the log beyond which mass stops mattering
DEEPEST = 1e11  # a drop in the log beyond which rounding hides a tail's slope
_STEEP = 25.0  # the largest change in the log between neighbours that matter
_SLOWEST_FALL = 1e-4  # a tail that falls by less than this per unit counts as level
_OVERFLOW = 100.0  # a drop to zero this far out is overflow, not the end of a support


@dataclass(frozen=True)
class Survey:
    """Evaluations of an integrand, sorted by row and then by u."""

    row: Indices
    u: Floats
    log: Floats
    fraction: Floats

    @property
    def height(self) -> Floats:
        return np.where(np.isnan(self.log), -np.inf, self.log)

    @property
    def starts(self) -> Indices:
        return np.flatnonzero(np.diff(self.row, prepend=-1))

    @property
    def peak(self) -> Floats:
        return np.maximum.reduceat(self.height, self.starts)


@dataclass(frozen=True)
class Tail:
    """What lies beyond each row's last usable point on one side, relative to the row's peak."""

    end: Indices
    area: Floats
    error: Floats  # infinite if the tail does not fall
    is_wall: Mask  # the function is exactly zero from here on


def survey(integrand: Integrand, ladder: Floats, rows: int, parts: int) -> Survey:
    """Start each row on the ladder, and cut the steep gaps that matter into `parts`."""
    row, u = np.repeat(np.arange(rows), ladder.size), np.tile(ladder, rows)
    points = Survey(row, u, *integrand(row, u))
    while (gaps := _gaps_to_cut(points)).size:
        left, right = points.u[gaps, None], points.u[gaps + 1, None]
        u = (left + (right - left) * np.arange(1, parts) / parts).ravel()
        row, at = np.repeat(points.row[gaps], parts - 1), np.repeat(gaps + 1, parts - 1)
        log, fraction = integrand(row, u)
        points = Survey(
            np.insert(points.row, at, row),
            np.insert(points.u, at, u),
            np.insert(points.log, at, log),
            np.insert(points.fraction, at, fraction),
        )
    return points


def can_cut(left: Floats, right: Floats) -> Mask:
    """Whether an interval is still well wider than the spacing of floats."""
    return np.asarray(np.abs(right - left) > 1e-13 * np.maximum(1, np.abs(left)))


def tail(points: Survey, side: int) -> Tail:
    """Continue each row beyond its last usable point, on side ±1, along its last slope."""
    last, before, earlier, beyond = _last_usable(points, side)
    u, log, fraction = points.u, points.log, points.fraction
    fall = (log[before] - log[last]) / np.abs(u[before] - u[last])
    earlier_fall = (log[earlier] - log[before]) / np.abs(u[earlier] - u[before])
    size = np.exp(log[last] - points.peak) / fall
    # The continuation is exact for a power law; otherwise its drift measures the error.
    drift = np.abs(earlier_fall / fall - 1) + np.abs(fraction[last] - fraction[before]) / fall
    error = np.where(fall > _SLOWEST_FALL, size * np.fmin(drift, 1e3), np.inf)
    is_wall = (log[beyond] == -np.inf) & ~can_cut(u[last], u[beyond]) & (abs(u[last]) < _OVERFLOW)
    is_empty = is_wall | (log[last] < points.peak - 10 * DEEPEST)
    area = size * fraction[last]
    return Tail(last, np.where(is_empty, 0, area), np.where(is_empty, 0, error), is_wall)


def rises_beyond_floats(points: Survey, side: int) -> bool:
    """Whether a single row's tail, though still falling where floats end, is bound to turn up.

    Integrating out one parameter can leave powers of log θ in another's tail. So fit
    rate · u + power · log u + constant twice, and believe a positive rate if the fits agree.
    """
    usable = np.isfinite(points.log) & (side * points.u > 20)
    u, log = (side * points.u[usable])[::side], points.log[usable][::side]
    if not u.size or u[-1] < 200:
        return False
    chosen = np.unique(np.searchsorted(u, u[-1] * np.array([0.09, 0.18, 0.37, 1])))
    if chosen.size < 4:
        return False
    terms = np.column_stack([u[chosen], np.log(u[chosen]), np.ones(4)])
    near, far = (np.linalg.solve(terms[i : i + 3], log[chosen[i : i + 3]])[0] for i in (0, 1))
    return bool(far > _SLOWEST_FALL + abs(far - near))


def _last_usable(points: Survey, side: int) -> list[Indices]:
    """Each row's outermost finite point, the two inside it, and the one outside it."""
    starts, index = points.starts, np.arange(points.u.size)
    stops = np.append(starts[1:], index.size) - 1
    outwards = np.where(np.isfinite(points.log), side * index, -index.size)
    last = side * np.maximum.reduceat(outwards, starts)
    return [np.clip(last + side * step, starts, stops) for step in (0, -1, -2, 1)]


def _gaps_to_cut(points: Survey) -> Indices:
    height, peak = points.height, points.peak[points.row]
    same_row = points.row[:-1] == points.row[1:]
    rise = np.where(same_row, np.diff(height), np.nan)
    # A lesser summit may be the flank of another mode that lies between two points.
    from_left, to_right = np.append(np.nan, rise), np.append(rise, np.nan)
    could_rival = height + np.fmax(from_left, -to_right) > peak - NEGLIGIBLE
    summit = (from_left > 0) & (to_right < 0) & could_rival
    matters = summit | (height > peak - NEGLIGIBLE)
    steep = np.abs(rise) > _STEEP + 1e-12 * np.abs(peak[1:])
    # The edge of what can be evaluated is ragged, so find it exactly only beside the peak.
    at_ragged_edge = np.isnan(np.diff(points.log)) & (np.diff(points.u) < 2)
    beside_peak = np.maximum(height[:-1], height[1:]) == peak[1:]
    wanted = (matters[:-1] | matters[1:]) & (~at_ragged_edge | beside_peak)
    return np.flatnonzero(wanted & steep & can_cut(points.u[:-1], points.u[1:]))
