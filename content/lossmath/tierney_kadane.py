"""The Tierney–Kadane approximation: an expectation as a ratio of two Laplace approximations."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Function, Value
from .irregular import has_kink
from .joint import Joint
from .marginal import Marginal
from .nested import LINE_STEPS, varying
from .peak import climb, derivatives, laplacian_slope


class TierneyKadane:
    """Approximate expectations of functions of an array with a row for each parameter."""

    def __init__(self, joint: Joint, guides: list[Marginal]) -> None:
        self._joint = joint
        start = np.array([guide.median() for guide in guides])
        spread = [guide.quantile(0.7) - guide.quantile(0.3) for guide in guides]
        self.mode = climb(joint.log_density, start, np.diag(spread))

    def expect(self, function: Function, plain: bool) -> float:
        """The plain form if it is asked for or the function is positive, else the other."""
        if not (plain or self._is_positive(function)):
            return self._moment_generating_form(function)
        if not np.all(function(self.mode.point[:, None]) > 0):
            raise ValueError(
                "the plain approximation needs a function that is positive at the mode"
            )
        return float(np.exp(self._log_ratio(lambda theta: np.log(function(theta)))))

    def require_smooth(self, function: Function) -> None:
        """Refuse a function that its derivatives at the mode do not describe."""
        low, high = np.array([[axis.low, axis.high] for axis in self._joint.axes]).T[:, :, None]

        def in_support(theta: Floats) -> Floats:
            return np.asarray(
                np.where(((theta > low) & (theta < high)).all(axis=0), function(theta), np.nan)
            )

        if has_kink(in_support, self.mode.point, 3.5 * self.mode.basis):
            raise ValueError(
                "the Tierney–Kadane approximation needs a smooth function, but this one has a "
                "kink or a jump"
            )

    def exponential_mean(self, function: Function, t: float) -> float:
        centre, gradient, _ = derivatives(function, self.mode.point, self.mode.basis)
        variance = float(gradient @ gradient)
        if abs(t) * np.sqrt(variance) < 1e-4:  # the ratio's rounding would swamp so small a tilt
            return self._moment_generating_form(function) + t * variance / 2
        return centre + self._log_ratio(lambda theta: t * (function(theta) - centre)) / t

    def _log_ratio(self, log_function: Function) -> float:
        def log_product(theta: Floats) -> Value:
            return self._joint.log_density(theta) + log_function(theta)

        return climb(log_product, self.mode.point, self.mode.basis).log_area - self.mode.log_area

    def _moment_generating_form(self, function: Function) -> float:
        """The derivative at t = 0 of the approximate log E exp(t f), worked out on paper."""
        value, gradient, hessian = derivatives(function, self.mode.point, self.mode.basis)
        slope = np.linalg.norm(gradient)
        direction = gradient / slope if slope else gradient
        skew = slope * laplacian_slope(self._joint.log_density, self.mode, direction)
        return float(value + (np.trace(hessian) + skew) / 2)

    def _is_positive(self, function: Function) -> bool:
        """Judged on the line through the mode along each parameter."""
        spreads = np.linalg.norm(self.mode.basis, axis=1)
        for index, axis in enumerate(self._joint.axes):
            near = self.mode.point[index] + spreads[index] * np.linspace(-4, 4, 201)
            near = near[(near > axis.low) & (near < axis.high)]
            line = np.append(near, axis.value(axis.ladder(LINE_STEPS)))
            values = np.broadcast_to(varying(function, self.mode.point, [index])(line), line.shape)
            # A square such as (θ − 2)² only touches zero, but that splits the product's peak.
            nearby = values[: near.size]
            if (values < 0).any() or nearby.min() <= 0.01 * min(nearby[0], nearby[-1]):
                return False
        return True


def require_close(approximate: float, exact: float, typical: Floats) -> None:
    """Refuse an error that is gross beside the spread of a quantity's typical values."""
    low, middle, high = np.nanquantile(typical, [0.16, 0.5, 0.84])
    # The second term allows for a mean that the far tails carry away from the typical values.
    allowed = (high - low) / 2 + abs(exact - middle) / 2 + 1e-6 * abs(exact)
    if abs(approximate - exact) > allowed:
        raise ValueError(
            "the Tierney–Kadane approximation is far from the integral: the posterior or the "
            "function is too unlike its shape at the mode"
        )


@dataclass(frozen=True)
class ApproximateBelief:
    """One parameter's belief under the approximation."""

    approximation: TierneyKadane
    index: int
    plain: bool

    def expect(self, function: Function) -> float:
        return self.approximation.expect(lambda theta: function(theta[self.index]), self.plain)

    def exponential_mean(self, function: Function, t: Value) -> float:
        return self.approximation.exponential_mean(lambda theta: function(theta[self.index]), t)

    def median(self) -> float:
        raise ValueError("the Tierney–Kadane approximation gives no median")
