"""Prior times likelihood, evaluated at many points at once."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress

import numpy as np

from .arrays import Distribution, Floats, Value
from .axis import Axis
from .likelihood import log_likelihood
from .sample import Sample

Model = Callable[..., Distribution]

_TERMS_PER_CALL = 2**17  # bounds the memory that a large sample takes


class Joint:
    """The unnormalised posterior. Points are the columns of an array with a row per parameter."""

    def __init__(self, sample: Sample, model: Model, priors: Mapping[str, Distribution]) -> None:
        if not priors:
            raise ValueError("there must be a prior for at least one parameter")
        try:
            inspect.signature(model).bind(**priors)
        except TypeError as error:
            raise ValueError(f"the priors must name the model's parameters: {error}") from None
        self.sample, self.model, self.priors = sample, model, dict(priors)
        self.names = list(priors)
        self.axes = [Axis(name, prior) for name, prior in priors.items()]
        self.discrete, self._takes_arrays = self._inspect_model()

    def values(self, u: Floats) -> Floats:
        """The parameters at the coordinates u."""
        return np.array([axis.value(row) for axis, row in zip(self.axes, u, strict=True)])

    def log_density(self, theta: Floats) -> Floats:
        """The log density of the parameters as stated; NaN where it cannot be evaluated."""
        priors = zip(self.priors.values(), theta, strict=True)
        log_prior = np.sum([prior.logpdf(row) for prior, row in priors], axis=0)
        total = log_prior + self.log_likelihood(theta)
        return np.asarray(
            np.where(log_prior == -np.inf, -np.inf, np.where(total == np.inf, np.nan, total))
        )

    def log_coordinate_density(self, u: Floats) -> Floats:
        """The log density of the coordinates."""
        theta = self.values(u)
        stretches = [axis.log_stretch(row) for axis, row in zip(self.axes, theta, strict=True)]
        return np.asarray(self.log_density(theta) + np.sum(stretches, axis=0))

    def log_likelihood(self, theta: Floats) -> Floats:
        if not self._takes_arrays:
            return np.array([self._at_one_point(point) for point in theta.T])
        size = max(1, _TERMS_PER_CALL // self.sample.count.size)
        batches = [theta[:, i : i + size, None] for i in range(0, theta.shape[1], size)]
        sums = [log_likelihood(self._build(batch), self.sample, self.discrete) for batch in batches]
        # A model that ignores its parameters gives one sum for a whole batch.
        pairs = zip(sums, batches, strict=True)
        return np.concatenate([np.broadcast_to(total, batch.shape[1]) for total, batch in pairs])

    def impossible_observation(self) -> float | None:
        """An exact observation whose density is zero or infinite wherever the parameters are."""
        suspects = self.sample.lower[self.sample.lower == self.sample.upper]
        # Irregular points, since a special one, such as a Weibull shape of 1, may allow anything.
        u = np.random.default_rng(0).normal(size=(len(self.axes), 60)) * np.geomspace(1, 30, 60)
        for point in self.values(u).T:
            with suppress(ArithmeticError, ValueError):
                distribution = self._build(point)
                log_density = distribution.logpmf if self.discrete else distribution.logpdf
                suspects = suspects[~np.isfinite(log_density(suspects))]
        return float(suspects[0]) if suspects.size else None

    def _build(self, theta: Value) -> Distribution:
        return self.model(**dict(zip(self.names, theta, strict=True)))

    def _at_one_point(self, point: Floats) -> float:
        try:
            return float(log_likelihood(self._build(point), self.sample, self.discrete))
        except ArithmeticError, ValueError:  # how the math module says inf and NaN
            return np.nan

    def _inspect_model(self) -> tuple[bool, bool]:
        """Whether the model is discrete, and whether it accepts arrays of parameters."""
        middle = self.values(np.zeros((len(self.axes), 2)))
        try:
            distribution, takes_arrays = self._build(middle[:, :, None]), True
        except TypeError, ValueError:
            distribution, takes_arrays = self._build(middle[:, 0]), False
        # SciPy's newer classes have both methods; the discrete ones have infinite density.
        discrete = hasattr(distribution, "logpmf") and (
            not hasattr(distribution, "logpdf")
            or bool(np.any(distribution.logpdf(distribution.median()) == np.inf))
        )
        if not (discrete or hasattr(distribution, "logpdf")):
            raise ValueError("the model must return a distribution, with logpdf or logpmf")
        try:
            at_one = (distribution.logpmf if discrete else distribution.logpdf)(np.ones(1))
        except TypeError as error:
            raise ValueError(
                "the model must return a distribution with its parameters, such as stats.gamma(k)"
            ) from error
        if np.shape(at_one)[-1:] != (1,):
            raise ValueError("the model must give one distribution for all the observations")
        return discrete, takes_arrays
