"""The Bayes estimate under a penalty that has no formula for it."""

from collections.abc import Callable

import numpy as np
lazy from scipy.optimize import minimize_scalar  # slow to import, and seldom needed

from .arrays import Value
from .marginal import Marginal

Penalty = Callable[[Value, Value], Value]


def expected_penalty(marginal: Marginal, penalty: Penalty, d: float) -> float:
    """The posterior mean of the penalty for the estimate d."""
    return marginal.expect(lambda theta: penalty(d, theta), kink=d)


def minimise_penalty(marginal: Marginal, penalty: Penalty) -> float:
    """The estimate, within the parameter's support, with the least expected penalty."""
    axis = marginal.axis
    quantiles = [marginal.quantile(p) for p in (0.01, 0.16, 0.33, 0.5, 0.67, 0.84, 0.99)]
    trials = np.clip(axis.coordinate(np.array(quantiles)), axis.start, axis.stop)
    centre, spread = trials[3], (trials[5] - trials[1]) / 2

    def risk(z: float) -> float:
        d = axis.value(np.array(centre + spread * z))
        return expected_penalty(marginal, penalty, float(d))

    steps = list((trials - centre) / spread)
    risks = [risk(z) for z in steps]
    while (best := int(np.argmin(risks))) in (0, len(steps) - 1):
        further = 2 * steps[best]
        if not (axis.start < centre + spread * further < axis.stop and 0 < abs(further) < 1e6):
            raise ValueError("the expected penalty has no minimum inside the parameter's support")
        at = best + 1 if best else 0
        steps.insert(at, further)
        risks.insert(at, risk(further))
    z = float(minimize_scalar(risk, bounds=(steps[best - 1], steps[best + 1])).x)

    # Comparing values finds a minimum to half their digits; a Newton step finds the rest.
    h = 2e-3
    values = np.array([risk(z + k * h) for k in range(-2, 3)])
    slope, bend = values @ [1, -8, 0, 8, -1] / 12, values @ [0, 1, -2, 1, 0]
    if not bend > 1e-13 * abs(values[2]):
        raise ValueError("the expected penalty is flat: it has no single minimum")
    return float(axis.value(np.array(centre + spread * (z - h * np.clip(slope / bend, -1, 1)))))
