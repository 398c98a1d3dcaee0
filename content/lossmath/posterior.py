"""Fit a model, and ask its posterior for estimates."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Distribution, Floats, Function, Value, as_floats, elementwise
from .decision import Penalty, expected_penalty, minimise_penalty
from .joint import Joint, Model
from .losses import Absolute, Entropy, Linex, Loss
from .marginal import Marginal
from .nested import Plane, conditionals, expect_of_pair, marginals, planes, varying
from .sample import read_sample
from .tierney_kadane import ApproximateBelief, TierneyKadane, require_close

Method = Literal["quadrature", "tk", "tk-plain"]

_NO_METHOD = "no method here can give it for more than two parameters"


def fit(
    data: ArrayLike,
    model: Model,
    priors: Mapping[str, Distribution],
    upper: ArrayLike | None = None,
) -> Posterior:
    """The posterior of the model's parameters, given independent observations.

    `model` maps the parameters, by name, to a SciPy-like distribution. With `upper`, each
    observation is only known to lie in [data, upper].
    """
    with np.errstate(all="ignore"):
        joint = Joint(read_sample(data, upper), model, priors)
        try:
            return Posterior(joint)
        except ValueError as error:
            if (value := joint.impossible_observation()) is None:
                raise
            advice = "; if it was rounded down to 0, give it an upper limit" if value == 0 else ""
            raise ValueError(
                f"the observation {value:g} is impossible under the model: its density is zero, "
                f"infinite or undefined wherever the parameters were tried{advice}"
            ) from error


class Posterior:
    """The result of `fit`. Whatever does not exist raises a ValueError that says why."""

    def __init__(self, joint: Joint) -> None:
        self.names = tuple(joint.names)
        self._has_quadrature = len(self.names) <= 2
        self._joint = joint
        if self._has_quadrature:
            self._quadrature_joint, self._guides = marginals(joint)
        else:
            self._guides = conditionals(joint)

    def estimate(
        self,
        loss: Loss | Penalty | Mapping[str, Loss | Penalty],
        method: Method = "quadrature",
    ) -> dict[str, float]:
        """The Bayes estimate of every parameter, or of those that a mapping of losses names.

        A plain function `penalty(d, theta)` may stand in for a loss.
        """
        losses = loss if isinstance(loss, Mapping) else dict.fromkeys(self.names, loss)
        if any(isinstance(each, Absolute) for each in losses.values()):
            self._require_quadrature("a median")
        if any(callable(each) and not isinstance(each, type | Loss) for each in losses.values()):
            self._require_quadrature("a penalty without an estimator")
        self._check_method(method)
        return {name: self._estimate(name, each, method) for name, each in losses.items()}

    def expect(self, function: Callable[..., Value], method: Method = "quadrature") -> float:
        """The posterior mean of a function that takes some or all of the parameters by name."""
        self._check_method(method)
        indices = [self._index(name) for name in self._arguments(function)]
        on_arrays = elementwise(function)

        def of_rows(theta: Floats) -> Value:
            return on_arrays(**{self.names[index]: theta[index] for index in indices})

        with _explaining("the mean of this function"):
            # The approximation cannot see the tails, so quadrature first checks that it exists.
            exact = _finite(self._integrate(of_rows, indices))
            if method == "quadrature":
                return exact
            with self._approximating() as approximation:
                approximation.require_smooth(of_rows)
                value = _finite(approximation.expect(of_rows, plain=method == "tk-plain"))
                if self._has_quadrature:
                    require_close(value, exact, of_rows(self._typical))
                return value

    def expected_loss(self, loss: Loss | Penalty, d: ArrayLike, name: str | None = None) -> Value:
        """The posterior mean of the penalty, for each estimate in `d` of one parameter."""
        marginal = self._marginal(name, "an expected loss")
        estimates = as_floats(d)
        with _explaining("the expected loss"):
            _check_loss(loss, marginal)
            if not np.isfinite(estimates).all():
                raise ValueError("d must be finite")
            if isinstance(loss, Loss) and loss.needs_positive_parameter and (estimates <= 0).any():
                raise ValueError(f"{loss} needs a positive d")
            penalty = loss.penalty if isinstance(loss, Loss) else elementwise(loss)
            risks = [expected_penalty(marginal, penalty, each) for each in estimates.flat]
        return np.reshape(risks, estimates.shape)[()]

    def density(self, theta: ArrayLike, name: str | None = None) -> Value:
        """The marginal posterior density of one parameter at each value in `theta`."""
        values = as_floats(theta)
        with np.errstate(all="ignore"):
            marginal = self._marginal(name, "a density")
            return marginal.density(values.ravel()).reshape(values.shape)[()]

    def joint_density(self, **theta: ArrayLike) -> Value:
        """The posterior density at values of all the parameters, which broadcast together."""
        self._require_quadrature("a density")
        if set(theta) != set(self.names):
            raise ValueError(f"give a value for each of {', '.join(self.names)}")
        grid = np.array(np.broadcast_arrays(*(as_floats(theta[name]) for name in self.names)))
        with np.errstate(all="ignore"):
            log = self._joint.log_density(grid.reshape(len(grid), -1))
            return np.exp(log - self._guides[0].log_total).reshape(grid.shape[1:])[()]

    def interval(self, level: float = 0.95) -> dict[str, tuple[float, float]]:
        """Each parameter's equal-tailed credible interval."""
        if not 0 < level < 1:
            raise ValueError(f"the level must lie between 0 and 1, not {level}")
        self._require_quadrature("an interval")
        with np.errstate(all="ignore"):
            return {
                name: (marginal.quantile((1 - level) / 2), marginal.quantile((1 + level) / 2))
                for name, marginal in zip(self.names, self._guides, strict=True)
            }

    @cached_property
    def _centre(self) -> Floats:
        return np.array([guide.median() for guide in self._guides])

    @cached_property
    def _typical(self) -> Floats:
        """Points that are spread as each parameter is, in a column each."""
        levels = (np.arange(9) + 0.5) / 9
        quantiles = [[guide.quantile(p) for p in levels] for guide in self._guides]
        return np.reshape(np.meshgrid(*quantiles), (len(quantiles), -1))

    @cached_property
    def _planes(self) -> list[Plane]:
        """Beyond two parameters, the most that quadrature can check."""
        return [] if self._has_quadrature else planes(self._joint, self._centre)

    def _views(self, index: int) -> list[Marginal]:
        """One parameter's marginal; or else its posterior on a line, and on each plane."""
        crossing = [plane for plane in self._planes if index in plane.indices]
        return [self._guides[index], *(each.both[each.indices.index(index)] for each in crossing)]

    @cached_property
    def _approximation(self) -> TierneyKadane:
        for index, name in enumerate(self.names):
            if any(view.has_rival_modes() for view in self._views(index)):
                raise ValueError(
                    f"the Tierney–Kadane approximation needs a single mode, but {name} has "
                    "several, or a second on the boundary"
                )
        return TierneyKadane(self._joint, self._guides)

    @contextmanager
    def _approximating(self) -> Iterator[TierneyKadane]:
        """Add the way out, if there is one, to the approximation's refusals."""
        try:
            yield self._approximation
        except ValueError as error:
            advice = "use quadrature" if self._has_quadrature else _NO_METHOD
            raise ValueError(f"{error}; {advice}") from error

    def _estimate(self, name: str, loss: Loss | Penalty, method: Method) -> float:
        index = self._index(name)
        guide = self._guides[index]
        with _explaining(f"{name} under {loss if isinstance(loss, Loss) else 'this penalty'}"):
            _check_loss(loss, guide)
            if not isinstance(loss, Loss):
                if method != "quadrature":
                    raise ValueError("a penalty without an estimator needs quadrature")
                return minimise_penalty(guide, elementwise(loss))
            # The approximation cannot see the tails, so quadrature first checks that it exists.
            exact, *_ = [_finite(loss.estimator(view)) for view in self._views(index)]
            if method == "quadrature":
                return exact
            with self._approximating() as approximation:
                belief = ApproximateBelief(approximation, index, method == "tk-plain")
                value = _finite(loss.estimator(belief))
                if self._has_quadrature:
                    require_close(value, exact, self._typical[index])
                return value

    def _integrate(self, function: Function, indices: list[int]) -> float:
        """E function. Beyond two parameters it only checks lines and planes through the centre."""
        if self._has_quadrature and len(indices) == 2:
            return expect_of_pair(self._quadrature_joint, self._guides, function)
        for plane in self._planes:
            if set(plane.indices) <= set(indices):
                on_plane = varying(function, self._centre, plane.indices)
                expect_of_pair(plane.joint, plane.both, on_plane)
        means = [
            view.expect(varying(function, self._centre, [index]))
            for index in indices or [0]
            for view in (self._views(index) if len(indices) == 1 else [self._guides[index]])
        ]
        return means[0]

    def _arguments(self, function: Callable[..., Value]) -> list[str]:
        """The parameters that a function asks for."""
        arguments = inspect.signature(function).parameters.values()
        if any(argument.kind is argument.VAR_KEYWORD for argument in arguments):
            return list(self.names)
        return [a.name for a in arguments if a.name in self.names or a.default is a.empty]

    def _index(self, name: str) -> int:
        if name not in self.names:
            raise ValueError(f"{name!r} is not one of the parameters: {', '.join(self.names)}")
        return self.names.index(name)

    def _marginal(self, name: str | None, subject: str) -> Marginal:
        self._require_quadrature(subject)
        if name is None and len(self.names) > 1:
            raise ValueError(f"name one of the parameters: {', '.join(self.names)}")
        return self._guides[0 if name is None else self._index(name)]

    def _require_quadrature(self, subject: str) -> None:
        if not self._has_quadrature:
            raise ValueError(f"{subject} needs quadrature; {_NO_METHOD}")

    def _check_method(self, method: Method) -> None:
        if method not in get_args(Method):
            raise ValueError(f"the method must be one of {get_args(Method)}, not {method!r}")
        if method == "quadrature" and not self._has_quadrature:
            raise ValueError('quadrature handles one or two parameters; use method="tk" for more')


def _check_loss(loss: Loss | Penalty, marginal: Marginal) -> None:
    if isinstance(loss, type) or not (isinstance(loss, Loss) or callable(loss)):
        raise TypeError(f"expected a loss such as Squared(), or a penalty function, not {loss!r}")
    if not isinstance(loss, Loss):
        return
    if loss.needs_positive_parameter and marginal.axis.low < 0:
        raise ValueError("this loss needs a positive parameter, but this one can be negative")
    for value in vars(loss).values():
        is_number = np.ndim(value) == 0 and np.asarray(value).dtype.kind in "iuf"
        if isinstance(loss, Linex | Entropy) and not is_number:
            raise ValueError("the loss's constant must be a single number; ask for each in turn")
        if is_number and not np.isfinite(value):
            raise ValueError("the loss's constant must be finite")


def _finite(value: Value) -> float:
    if not np.isfinite(value):
        raise ValueError("the result is undefined, or beyond the range of floats")
    return float(value)


@contextmanager
def _explaining(subject: str) -> Iterator[None]:
    """Name the subject in any refusal. Probing the tails overflows on purpose, so be quiet."""
    try:
        with np.errstate(all="ignore"):
            yield
    except ValueError as error:
        raise ValueError(f"cannot find {subject}: {error}") from error
