"""scipy.stats: twelve distributions, frozen or not."""

import math
from typing import Any

import numpy as np

from explorable.library import special
from explorable.library.registry import stands_for
from explorable.library.special import (
    beta_point,
    beta_share,
    entrywise,
    exp,
    gamma_shares,
    log,
    log_beta,
    log_gamma,
)

INF, NAN = math.inf, math.nan


def _times_log(a: float, x: float) -> float:
    return a * log(x) if a else 0.0


class Family:
    """A subclass gives the standard form for one value: `logp`, `below`, `point` and `moments`."""

    shapes: tuple[str, ...] = ()
    names: tuple[str, ...] = ("loc", "scale")

    def ends(self, *shapes: Any) -> tuple[float, float]:
        return 0, INF

    def allows(self, *shapes: Any) -> bool:
        return all(shape > 0 for shape in shapes)

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        given = dict(zip(self.shapes + self.names, args, strict=False)) | keywords
        assert len(given) == len(args) + len(keywords)
        assert all(name in self.shapes + self.names for name in given)
        return Frozen(
            self, [given[name] for name in self.shapes], given.get("loc", 0), given.get("scale", 1)
        )


class Frozen:
    def __init__(self, family: Any, shapes: list[Any], loc: Any, scale: Any) -> None:
        self.family, self.parameters = family, [loc, scale, *shapes]

    def each(self, function: Any, x: Any = 0) -> Any:
        def checked(x: float, loc: float, scale: float, *shapes: float) -> float:
            sound = scale > 0 and self.family.allows(*shapes)
            return function(x, loc, scale, shapes) if sound else NAN

        loc, scale, *shapes = self.parameters
        if any(np.ndim(parameter) for parameter in self.parameters) or np.any(
            np.isnan(self.parameters)
        ):
            return entrywise(checked)(x, *self.parameters)
        if not (scale > 0 and self.family.allows(*shapes)):
            return np.multiply(x, NAN)
        return np.vectorize(lambda x: function(x, loc, scale, shapes) if x == x else NAN, [float])(
            x
        )[()]

    def logpdf(self, x: Any) -> Any:
        def one(x: float, loc: float, scale: float, shapes: Any) -> float:
            z, (low, high) = (x - loc) / scale, self.family.ends(*shapes)
            inside = low <= z <= high and abs(z) < INF
            return self.family.logp(z, *shapes) - math.log(scale) if inside else -INF

        return self.each(one, x)

    def pdf(self, x: Any) -> Any:
        return np.exp(self.logpdf(x))

    logpmf, pmf = logpdf, pdf

    def share(self, x: Any, upper: bool) -> Any:
        def one(x: float, loc: float, scale: float, shapes: Any) -> float:
            z, (low, high) = (x - loc) / scale, self.family.ends(*shapes)
            inside = low <= z < high and z > -INF
            return self.family.below(z, upper, *shapes) if inside else float((z >= high) != upper)

        return self.each(one, x)

    def cdf(self, x: Any) -> Any:
        return self.share(x, False)

    def sf(self, x: Any) -> Any:
        return self.share(x, True)

    def ppf(self, q: Any) -> Any:
        def one(q: float, loc: float, scale: float, shapes: Any) -> float:
            if not 0 < q < 1:
                low, high = self.family.ends(*shapes)
                return loc + scale * (
                    high if q == 1 else low - (len(self.family.names) == 1) if q == 0 else NAN
                )
            return float(loc + scale * self.family.point(q, *shapes))

        return self.each(one, q)

    def isf(self, q: Any) -> Any:
        return self.ppf(np.subtract(1, q))

    def mean(self) -> Any:
        return self.each(
            lambda _, loc, scale, shapes: loc + scale * self.family.moments(*shapes)[0]
        )

    def var(self) -> Any:
        return self.each(
            lambda _, loc, scale, shapes: scale * scale * self.family.moments(*shapes)[1]
        )

    def std(self) -> Any:
        return np.sqrt(self.var())

    def median(self) -> Any:
        return self.ppf(0.5)

    def stats(self) -> Any:
        return self.mean(), self.var()

    def interval(self, confidence: Any) -> Any:
        return self.ppf(np.subtract(1, confidence) / 2), self.ppf(np.add(1, confidence) / 2)


def _unfrozen(method: Any, count: int) -> Any:
    return lambda self, *args, **keywords: method(self(*args[count:], **keywords), *args[:count])


for _name in ("pdf", "logpdf", "pmf", "logpmf", "cdf", "sf", "ppf", "isf", "interval"):
    setattr(Family, _name, _unfrozen(getattr(Frozen, _name), 1))
for _name in ("mean", "var", "std", "median", "stats"):
    setattr(Family, _name, _unfrozen(getattr(Frozen, _name), 0))


def _family(kind: type) -> type:
    stands_for(f"scipy.stats.{kind.__name__.lower().replace('weibull', 'weibull_min')}")(kind())
    return kind


@_family
class Norm(Family):
    def ends(self, *shapes: Any) -> tuple[float, float]:
        return -INF, INF

    def logp(self, z: float) -> float:
        return -z * z / 2 - 0.9189385332046728

    def below(self, z: float, upper: bool) -> float:
        return special.ndtr_of(-z if upper else z)

    def point(self, q: float) -> float:
        return special.ndtri_of(q)

    def moments(self) -> Any:
        return 0, 1


@_family
class Lognorm(Family):
    shapes = ("s",)

    def logp(self, z: float, s: float) -> float:
        return -((math.log(z) / s) ** 2) / 2 - math.log(s * z) - 0.9189385332046728 if z else -INF

    def below(self, z: float, upper: bool, s: float) -> float:
        return special.ndtr_of(log(z) / (-s if upper else s))

    def point(self, q: float, s: float) -> float:
        return exp(s * special.ndtri_of(q))

    def moments(self, s: float) -> Any:
        return exp(s * s / 2), exp(s * s) * math.expm1(s * s)


@_family
class Uniform(Family):
    def ends(self, *shapes: Any) -> tuple[float, float]:
        return 0, 1

    def logp(self, z: float) -> float:
        return 0.0

    def below(self, z: float, upper: bool) -> float:
        return 1 - z if upper else z

    def point(self, q: float) -> float:
        return q

    def moments(self) -> Any:
        return 0.5, 1 / 12


@_family
class Weibull(Family):
    shapes: tuple[str, ...] = ("c",)

    def logp(self, z: float, c: float = 1) -> float:
        return float(math.log(c) + _times_log(c - 1, z) - z**c)

    def below(self, z: float, upper: bool, c: float = 1) -> float:
        return math.exp(-(z**c)) if upper else -math.expm1(-(z**c))

    def point(self, q: float, c: float = 1) -> float:
        return float((-math.log1p(-q)) ** (1 / c))

    def moments(self, c: float = 1) -> Any:
        return special.gamma_of(1 + 1 / c), special.gamma_of(1 + 2 / c) - special.gamma_of(
            1 + 1 / c
        ) ** 2


@_family
class Expon(Weibull):
    shapes = ()


@_family
class Gamma(Family):
    shapes = ("a",)
    unit = 1  # a chi-squared is a gamma in other units

    def logp(self, z: float, a: float) -> float:
        z, a = z / self.unit, a / self.unit
        return _times_log(a - 1, z) - z - log_gamma(a) - math.log(self.unit)

    def below(self, z: float, upper: bool, a: float) -> float:
        return gamma_shares(a / self.unit, z / self.unit)[upper]

    def point(self, q: float, a: float) -> float:
        return self.unit * special.gamma_point(a / self.unit, q, 1 - q)

    def moments(self, a: float) -> Any:
        return a, a * self.unit


@_family
class Chi2(Gamma):
    shapes = ("df",)
    unit = 2


@_family
class Beta(Family):
    shapes = ("a", "b")

    def ends(self, *shapes: Any) -> tuple[float, float]:
        return 0, 1

    def logp(self, z: float, a: float, b: float) -> float:
        return _times_log(a - 1, z) + _times_log(b - 1, 1 - z) - log_beta(a, b)

    def below(self, z: float, upper: bool, a: float, b: float) -> float:
        return beta_share(b, a, 1 - z) if upper else beta_share(a, b, z)

    def point(self, q: float, a: float, b: float) -> float:
        return beta_point(a, b, q)

    def moments(self, a: float, b: float) -> Any:
        return a / (a + b), a * b / ((a + b) ** 2 * (a + b + 1))


@_family
class T(Family):
    shapes = ("df",)

    def ends(self, *shapes: Any) -> tuple[float, float]:
        return -INF, INF

    def logp(self, z: float, df: float) -> float:
        return -(df + 1) / 2 * math.log1p(z * z / df) - math.log(df) / 2 - log_beta(df / 2, 0.5)

    def below(self, z: float, upper: bool, df: float) -> float:
        near = z * z < 1
        tail = (
            1 - beta_share(0.5, df / 2, z * z / (df + z * z))
            if near
            else beta_share(df / 2, 0.5, df / (df + z * z))
        ) / 2
        return tail if (z > 0) == upper else 1 - tail

    def point(self, q: float, df: float) -> float:
        if 0.25 < q < 0.75:
            x = beta_point(0.5, df / 2, abs(2 * q - 1))
            return math.copysign(math.sqrt(df * x / (1 - x)), q - 0.5)
        x = beta_point(df / 2, 0.5, 2 * min(q, 1 - q))
        return math.copysign(math.sqrt(df * (1 - x) / x), q - 0.5)

    def moments(self, df: float) -> Any:
        return 0 if df > 1 else INF, df / (df - 2) if df > 2 else INF if df > 1 else NAN


@_family
class F(Family):
    shapes = ("dfn", "dfd")

    def logp(self, z: float, m: float, n: float) -> float:
        return (
            m / 2 * math.log(m / n)
            + _times_log(m / 2 - 1, z)
            - (m + n) / 2 * math.log1p(m * z / n)
            - log_beta(m / 2, n / 2)
        )

    def below(self, z: float, upper: bool, m: float, n: float) -> float:
        return (
            beta_share(n / 2, m / 2, n / (m * z + n))
            if upper
            else beta_share(m / 2, n / 2, m * z / (m * z + n))
        )

    def point(self, q: float, m: float, n: float) -> float:
        if q > 0.5:
            return n / m * (1 / beta_point(n / 2, m / 2, 1 - q) - 1)
        x = beta_point(m / 2, n / 2, q)
        return n * x / (m * (1 - x))

    def moments(self, m: float, n: float) -> Any:
        return n / (n - 2) if n > 2 else INF, 2 * n * n * (m + n - 2) / (
            m * (n - 2) ** 2 * (n - 4)
        ) if n > 4 else INF


class Counts(Family):
    names = ("loc",)

    def point(self: Any, q: float, *shapes: Any) -> float:
        """Return the least count with a share of at least q at or below it."""
        low, high = -1, 1
        while high < self.ends(*shapes)[1] and self.below(high, False, *shapes) < q:
            low, high = high, 2 * high
        high = min(high, round(self.ends(*shapes)[1]) if high > self.ends(*shapes)[1] else high)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (
                (middle, high)
                if self.below(middle, False, *shapes) < q * (1 - 1e-13)
                else (low, middle)
            )
        return high


@_family
class Binom(Counts):
    shapes = ("n", "p")

    def ends(self, *shapes: Any) -> tuple[float, float]:
        return 0, shapes[0]

    def allows(self, *shapes: Any) -> bool:
        return bool(0 <= shapes[0] == round(shapes[0]) and 0 <= shapes[1] <= 1)

    def logp(self, k: float, n: float, p: float) -> float:
        ways = log_gamma(n + 1) - log_gamma(k + 1) - log_gamma(n - k + 1)
        return ways + _times_log(k, p) + _times_log(n - k, 1 - p) if k == round(k) else -INF

    def below(self, z: float, upper: bool, n: float, p: float) -> float:
        k = math.floor(z)
        return beta_share(k + 1, n - k, p) if upper else beta_share(n - k, k + 1, 1 - p)

    def moments(self, n: float, p: float) -> Any:
        return n * p, n * p * (1 - p)


@_family
class Poisson(Counts):
    shapes = ("mu",)

    def allows(self, *shapes: Any) -> bool:
        return bool(shapes[0] >= 0)

    def logp(self, k: float, mu: float) -> float:
        return _times_log(k, mu) - mu - log_gamma(k + 1) if k == round(k) else -INF

    def below(self, z: float, upper: bool, mu: float) -> float:
        return gamma_shares(math.floor(z) + 1, mu)[not upper]

    def moments(self, mu: float) -> Any:
        return mu, mu
