"""Quadrature over a posterior's parameters: directly for one, one inside the other for two."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from .arrays import Floats, Function, Indices, Value
from .irregular import require_no_pole
from .joint import Joint
from .marginal import (
    Marginal,
    log_typical_size,
    require_falling_tails,
    require_finite,
    signed_log,
    weigh,
)
from .quadrature import integrate
from .sample import condense
from .survey import Integrand, survey

# Rungs in the coordinate u. Those from 8 to 24 watch exponential tails before rounding takes over.
_OUTER_STEPS: Value = np.array([0, 1, 2, 4, 8, 12, 16, 20, 24, 64, 128, 256, 340])
_INNER_STEPS: Value = np.array([0, 1, 2, 4, 8, 16, 64, 256])
# A single row is cheap, so it can afford to look harder for other modes.
LINE_STEPS = np.concatenate([np.arange(0, 25, 0.5), 25 * 1.25 ** np.arange(13)])

_WORTH_CONDENSING = 500


def marginals(joint: Joint) -> tuple[Joint, list[Marginal]]:
    """The marginals of one or two parameters, and the joint density that they came from."""
    if len(joint.axes) == 1:
        return joint, [_conditional(joint, 0, np.zeros(1))]
    if joint.sample.count.size > _WORTH_CONDENSING and not joint.discrete:
        condensed = Joint(condense(joint.sample), joint.model, joint.priors)
        result = _both_marginals(condensed)
        if _agree(joint, condensed, result):
            return condensed, result
    return joint, _both_marginals(joint)


def conditionals(joint: Joint) -> list[Marginal]:
    """Stand-ins for marginals that cost too much: each parameter with the others held central."""
    pairs = zip(joint.axes, joint.priors.values(), strict=True)
    centre = np.array([axis.coordinate(prior.median()) for axis, prior in pairs])
    for index in 3 * list(range(centre.size)):
        with suppress(ValueError):  # moving another parameter may yet make the data possible
            median = _conditional(joint, index, centre).median()
            centre[index] = joint.axes[index].coordinate(np.array(median))
    return [_conditional(joint, index, centre) for index in range(centre.size)]


@dataclass(frozen=True)
class Plane:
    """The posterior of the two parameters at `indices`, with the others held fixed."""

    indices: tuple[int, int]
    joint: Joint
    both: list[Marginal]


def planes(joint: Joint, centre: Floats) -> list[Plane]:
    """Every pair of parameters that can be integrated, with the others held at `centre`."""
    found = []
    for pair in combinations(range(centre.size), 2):
        priors = {joint.names[index]: joint.priors[joint.names[index]] for index in pair}
        held = {name: x for name, x in zip(joint.names, centre, strict=True) if name not in priors}
        with suppress(ValueError):  # too irregular for quadrature, which proves nothing
            part = Joint(joint.sample, partial(joint.model, **held), priors)
            found.append(Plane(pair, *marginals(part)))
    return found


def varying(function: Function, point: Floats, indices: Sequence[int]) -> Function:
    """A function of all the parameters as one of those at `indices`, with the rest at `point`."""

    def restricted(rows: Floats) -> Value:
        points = np.repeat(point[:, None], rows.shape[-1], axis=1)
        points[list(indices)] = rows
        return function(points)

    return restricted


def _conditional(joint: Joint, index: int, through: Floats) -> Marginal:
    """One parameter's posterior with the others held at the coordinates `through`."""
    log_density = varying(joint.log_coordinate_density, through, [index])
    return Marginal(joint.axes[index], log_density, _fine_ladder(joint, index), parts=8)


def _fine_ladder(joint: Joint, index: int) -> Floats:
    """Close rungs, and more among the data: a location's modes, or its whole support, lie there."""
    axis, data = joint.axes[index], joint.sample.lower
    extremes = np.array([data.min(), data.max()])
    hints = axis.coordinate(
        np.append(np.quantile(data, np.linspace(0, 1, 9)[1:-1]), extremes.mean())
    )
    hints = np.append(hints, axis.coordinate(extremes) + np.array([[-1e-9], [1e-9]]))
    hints = hints[(hints > axis.start + 3) & (hints < axis.stop - 3)]
    return np.union1d(axis.ladder(LINE_STEPS), hints)


def expect_of_pair(joint: Joint, both: list[Marginal], function: Function) -> float:
    """The expectation of a function of an array with a row for each of two parameters."""
    # Off centre, where symmetry will not put a lone singular point, which may be integrable.
    point: Value = np.array([marginal.quantile(0.4) for marginal in both])
    through = np.array([axis.coordinate(x) for axis, x in zip(joint.axes, point, strict=True)])
    for index, marginal in enumerate(both):
        log_density = varying(joint.log_coordinate_density, through, [index])
        on_line = varying(function, point, [index])
        require_no_pole(marginal.axis, marginal.grid, on_line, log_density)

    bulk = _quantile_grid(both, [0.01, 0.2, 0.5, 0.8, 0.99])
    weights = np.full(bulk.shape[1], 1 / bulk.shape[1])
    log_typical = log_typical_size(signed_log(function(bulk), weights)[0], weights)

    def integrand(u: Floats) -> tuple[Floats, Floats]:
        log_value, sign = signed_log(function(joint.values(u)), u[0])
        return weigh(joint.log_coordinate_density(u), log_value, sign, log_typical)

    def outer(index: int) -> tuple[Integrand, Floats]:
        ladder = joint.axes[index].ladder(_OUTER_STEPS)
        return lambda _, u: _integrate_other(joint, index, u, integrand), ladder

    # Only an outer integral is sure to see its tails diverge, so each parameter takes a turn.
    require_falling_tails(survey(*outer(1), rows=1, parts=4))
    log, fraction = require_finite(integrate(*outer(0)))
    return float(fraction * np.exp(log - both[0].log_total))


def _both_marginals(joint: Joint) -> list[Marginal]:
    first, second = (_marginal_of_pair(joint, index) for index in (0, 1))
    if abs(first.log_total - second.log_total) > 2e-6 + 1e-14 * abs(first.log_total):
        raise ValueError(
            "the posterior is too irregular to integrate: the two orders of integration disagree"
        )
    return [first, second]


def _marginal_of_pair(joint: Joint, index: int) -> Marginal:
    def integrand(u: Floats) -> tuple[Floats, Floats]:
        return joint.log_coordinate_density(u), np.ones(u.shape[1])

    axis = joint.axes[index]
    return Marginal(
        axis,
        lambda u: _integrate_other(joint, index, u, integrand)[0],
        axis.ladder(_OUTER_STEPS),
        parts=4,
    )


def _integrate_other(
    joint: Joint, index: int, fixed: Floats, integrand: Callable[[Floats], tuple[Floats, Floats]]
) -> tuple[Floats, Floats]:
    """Integrate over one parameter, for each `fixed` coordinate of the parameter at `index`."""

    def over(ladder: Floats, at: Floats) -> tuple[Floats, Floats]:
        def along_row(row: Indices, u: Floats) -> tuple[Floats, Floats]:
            return integrand(np.array([at[row], u] if index == 0 else [u, at[row]]))

        integral = integrate(along_row, ladder, rows=at.size)
        return integral.log, integral.fraction

    log, fraction = over(joint.axes[1 - index].ladder(_INNER_STEPS), fixed)
    # A row that seems to be zero may have a narrow support between two rungs.
    if (empty := log == -np.inf).any():
        log[empty], fraction[empty] = over(_fine_ladder(joint, 1 - index), fixed[empty])
    return log, fraction


def _agree(joint: Joint, condensed: Joint, both: list[Marginal]) -> bool:
    """Whether the condensed sample has the full sample's likelihood across the posterior."""
    points = _quantile_grid(both, [1e-6, 0.1, 0.5, 0.9, 1 - 1e-6])
    full, short = joint.log_likelihood(points), condensed.log_likelihood(points)
    possible = np.isfinite(full) | np.isfinite(short)
    return bool(possible.any() and np.ptp((full - short)[possible]) < 1e-6)


def _quantile_grid(both: list[Marginal], probabilities: list[float]) -> Floats:
    quantiles = [[marginal.quantile(p) for p in probabilities] for marginal in both]
    return np.reshape(np.meshgrid(*quantiles), (2, -1))
