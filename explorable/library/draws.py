"""NumPy's random numbers, draw for draw."""

import math
from typing import Any

import numpy as np

from explorable.library import variates
from explorable.library.bits import Pcg, Twister, masked, twister_key, words_of
from explorable.library.registry import STAND_INS, new_cache, stands_for

UNSEEDED = [0]  # how many generators have been made without a seed


def _filled(draw: Any, size: Any, a: Any = 0, b: Any = 0) -> Any:
    """Draw for each entry of a shape, which the parameters give if `size` does not."""
    if np.ndim(a) or np.ndim(b):
        shape = np.shape(np.add(a, b)) if size is None else size
        first, second = np.full(shape, a).ravel(), np.full(shape, b).ravel()
        return np.reshape([draw(first[k], second[k]) for k in range(len(first))], shape)
    if size is None:
        return draw(a, b)
    if np.ndim(size):
        return np.reshape(_filled(draw, math.prod(size), a, b), size)
    return np.array([draw(a, b) for _ in range(size)])


def _unless(wrong: Any) -> None:
    if wrong is not False and np.any(wrong):
        raise ValueError


def _negative(x: Any) -> Any:
    return np.asarray(x) < 0 if np.ndim(x) else x < 0


def _with_axis(size: Any, count: int) -> Any:
    return [count] if size is None else [*np.ravel(size), count]


def multivariate_normal(source: Any, mean: Any, cov: Any, size: Any) -> Any:
    return mean + source.standard_normal(_with_axis(size, len(mean))) @ _factor(np.asarray(cov))


def _factor(cov: Any) -> Any:
    """Return the singular vectors times the roots of their values, with LAPACK's signs.

    Those are known here for a 2 by 2 matrix, and for a multiple of the identity.
    """
    if np.all(cov == cov[0, 0] * np.eye(len(cov))):
        return np.sqrt(cov)
    assert len(cov) == 2
    (a, b), (_, c) = cov
    if not b:
        return np.sqrt(cov) if a > c else np.sqrt(cov)[::-1]
    turn, mid, half = math.atan2(2 * b, a - c) / 2, (a + c) / 2, math.hypot((a - c) / 2, b)
    x, y = math.cos(turn), math.sin(turn)
    lead = a * c - 2 * b * b - a * a if b > 0 else -1  # where it is zero, rounding decides
    assert abs(lead) > 1e-14 * a * c or b < 0
    return (
        np.sign(lead) * np.array([[x, y], [y, -x]]) * np.sqrt(np.abs([[mid + half], [mid - half]]))
    )


class Draws:
    """What both kinds of generator do alike, each with its own bits."""

    bits: Any

    def random(self, size: Any = None) -> Any:
        return (
            self.bits.double() if size is None else _filled(lambda _, __: self.bits.double(), size)
        )

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        return _filled(lambda a, b: a + (b - a) * self.bits.double(), size, low, high)

    def standard_normal(self, size: Any = None) -> Any:
        return _filled(lambda _, __: self.bits.normal(), size)

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        _unless(_negative(scale))
        return _filled(lambda a, b: a + b * self.bits.normal(), size, loc, scale)

    def lognormal(self, mean: Any = 0.0, sigma: Any = 1.0, size: Any = None) -> Any:
        return np.exp(self.normal(mean, sigma, size))

    def exponential(self, scale: Any = 1.0, size: Any = None) -> Any:
        _unless(_negative(scale))
        return _filled(lambda a, _: a * self.bits.exponential(), size, scale)

    def standard_exponential(self, size: Any = None) -> Any:
        return self.exponential(1.0, size)

    def laplace(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        def draw(a: float, b: float) -> float:
            u = self.bits.double()
            return a + b * (math.log(2 * u) if u < 0.5 else -math.log(2 - 2 * u))

        _unless(_negative(scale))
        return _filled(draw, size, loc, scale)

    def geometric(self, p: Any, size: Any = None) -> Any:
        _unless(np.minimum(p, np.subtract(1, p) + 1e-300) <= 0)
        return _filled(lambda chance, _: variates.geometric(self.bits, chance), size, p)

    def dirichlet(self, alpha: Any, size: Any = None) -> Any:
        assert np.max(alpha) >= 0.1
        draws = self.gamma(alpha, 1.0, _with_axis(size, len(alpha)))
        return draws / np.sum(draws, -1, keepdims=True)

    def multinomial(self, n: int, pvals: Any, size: Any = None) -> Any:
        _unless(np.min(pvals) < 0 or np.sum(pvals[:-1]) > 1 + 1e-12)
        counts = np.zeros(_with_axis(size, len(pvals)), int)
        for row in counts.reshape(-1, len(pvals)):
            left, rest = n, 1.0
            for k in range(len(pvals) - 1):
                if left and (pvals[k] or self.bits.legacy):
                    row[k] = variates.binomial(self.bits, left, pvals[k] / rest)
                left, rest = left - row[k], rest - pvals[k]
            row[-1] = left
        return counts

    def multivariate_normal(
        self, mean: Any, cov: Any, size: Any = None, *, method: str = "svd"
    ) -> Any:
        assert method in ("svd", "cholesky")
        if method == "svd":
            return multivariate_normal(self, mean, cov, size)
        return mean + self.standard_normal(_with_axis(size, len(mean))) @ np.linalg.cholesky(cov).T

    def weibull(self, a: Any, size: Any = None) -> Any:
        return _filled(lambda shape, _: self.bits.exponential() ** (1 / shape), size, a)

    def gamma(self, shape: Any, scale: Any = 1.0, size: Any = None) -> Any:
        _unless(np.minimum(shape, scale) < 0)
        return _filled(lambda a, b: b * variates.gamma(self.bits, a), size, shape, scale)

    def chisquare(self, df: Any, size: Any = None) -> Any:
        return self.gamma(np.divide(df, 2), 2.0, size)

    def standard_t(self, df: Any, size: Any = None) -> Any:
        def draw(half: float, _: Any) -> float:
            return float(
                math.sqrt(half) * self.bits.normal() / math.sqrt(variates.gamma(self.bits, half))
            )

        return _filled(draw, size, np.divide(df, 2))

    def beta(self, a: Any, b: Any, size: Any = None) -> Any:
        _unless(np.minimum(a, b) <= 0)
        return _filled(lambda p, q: variates.beta(self.bits, p, q), size, a, b)

    def poisson(self, lam: Any = 1.0, size: Any = None) -> Any:
        _unless(_negative(lam))
        return _filled(lambda mean, _: variates.poisson(self.bits, mean), size, lam)

    def binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        _unless(np.minimum(np.minimum(n, p), np.subtract(1, p)) < 0)
        skips = not self.bits.legacy  # where there is nothing to chance
        return _filled(
            lambda a, b: 0 if skips and not a * b else variates.binomial(self.bits, a, b),
            size,
            n,
            p,
        )

    def between(self, low: Any, high: Any, size: Any) -> Any:
        low = np.asarray(low, int) if np.ndim(low) else int(low)
        count = (np.asarray(high, int) if np.ndim(high) else int(high)) - low
        _unless(count <= 0)
        return _filled(lambda a, n: a + self.bits.below(n), size, low, count)

    def shuffle(self, x: Any) -> None:
        order = self.permutation(len(x))
        x[:] = [x[k] for k in order] if isinstance(x, list) else x[order]

    def permutation(self, x: Any) -> Any:
        order = list(range(len(x) if np.ndim(x) else x))
        for k in range(len(order) - 1, 0, -1):
            other = masked(self.bits, k + 1)
            order[k], order[other] = order[other], order[k]
        return np.asarray(x)[order] if np.ndim(x) else np.array(order, int)

    def choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        count = len(a) if np.ndim(a) else int(a)
        if p is not None:
            assert replace
            _unless(abs(np.sum(p) - 1) > 1.5e-8 or np.min(p) < 0)
            steps = np.cumsum(p)
            picked = np.searchsorted(steps / steps[-1], self.random(size), "right")
        elif replace:
            picked = _filled(lambda n, _: self.bits.below(n), size, count)
        else:
            _unless(int(np.prod(size)) > count)
            picked = np.reshape(self.distinct(count, int(np.prod(size))), size)
        return np.asarray(a)[picked] if np.ndim(a) else picked

    def distinct(self, count: int, wanted: int) -> Any:
        return self.permutation(count)[:wanted]


class Generator(Draws):
    def __init__(self, entropy: list[int]) -> None:
        self.bits = Pcg(entropy)

    def integers(self, low: Any, high: Any = None, size: Any = None, endpoint: bool = False) -> Any:
        low, high = (0, low) if high is None else (low, high)
        return np.int64(self.between(low, np.add(high, 1) if endpoint else high, size))

    def distinct(self, count: int, wanted: int) -> Any:
        """Floyd's algorithm, then a shuffle; or for a large share, the tail of a shuffle."""
        large = count > 10_000 and wanted > count // 50
        found, seen = list(range(count if large else 0)), set([])  # noqa: C405
        for top in range(count if large else count - wanted, count):
            pick = self.bits.below(top + 1)
            found.append(top if pick in seen else pick)
            seen.add(found[-1])
        for k in range(len(found) - 1, max(len(found) - wanted, 1) - 1, -1):
            other = self.bits.below(k + 1)
            found[k], found[other] = found[other], found[k]
        return np.array(found[len(found) - wanted :], int)


@stands_for("numpy.random.default_rng")
def default_rng(seed: Any = None) -> Any:
    if seed is None:  # as the build seeds it
        UNSEEDED[0] += 1
        return Generator([0, 0, 0, 0, UNSEEDED[0] - 1])
    if isinstance(seed, Generator):
        return seed
    return Generator(
        [word for part in (seed if np.ndim(seed) else [seed]) for word in words_of(int(part))]
    )


@stands_for("numpy.random.RandomState")
class RandomState(Draws):
    def __init__(self, seed: int) -> None:
        self.bits = Twister(twister_key(seed))

    def seed(self, seed: int) -> None:
        self.bits = Twister(twister_key(seed))

    def rand(self, *shape: int) -> Any:
        return self.random(shape or None)

    def randn(self, *shape: int) -> Any:
        return self.standard_normal(shape or None)

    def random_sample(self, size: Any = None) -> Any:
        return self.random(size)

    def randint(self, low: Any, high: Any = None, size: Any = None) -> Any:
        low, high = (0, low) if high is None else (low, high)
        return self.between(low, high, size)


_SHARED = new_cache()


@stands_for("numpy.random.seed")
def seed(seed: int) -> None:
    _SHARED[:] = [RandomState(seed)]


def generator_for(random_state: Any) -> Any:
    """Return what SciPy draws from."""
    if random_state is None:
        return _SHARED[0]
    return random_state if isinstance(random_state, Draws) else RandomState(random_state)


def share(module: str, kind: type, shared: list[Any], but: tuple[str, ...]) -> None:
    """Have the methods of a module's shared generator stand for its functions."""

    def on_shared(method: Any) -> Any:
        return lambda *args, **keywords: method(shared[0], *args, **keywords)

    for name in dir(kind):
        if not name.startswith("_") and name not in but:
            STAND_INS[f"{module}.{name}"] = on_shared(getattr(kind, name))


share("numpy.random", RandomState, _SHARED, but=("seed", "distinct", "between"))
