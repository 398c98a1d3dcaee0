"""scipy.stats: the families of distributions, each in its standard form."""

import math
from typing import Any

import numpy as np

from explorable.library import special
from explorable.library.distributions import INF, NAN, Family
from explorable.library.registry import stands_for
from explorable.library.special import (
    beta_point,
    beta_share,
    exp,
    gamma_shares,
    log,
    log_beta,
    log_gamma,
)


def _times_log(a: float, x: float) -> float:
    return a * log(x) if a else 0.0


def _log_ways(n: float, k: float) -> float:
    return log_gamma(n + 1) - log_gamma(k + 1) - log_gamma(n - k + 1)


def _family(kind: type) -> type:
    name = {"Weibull": "weibull_min", "Gumbel": "gumbel_r"}.get(
        kind.__name__, kind.__name__.lower()
    )
    stands_for(f"scipy.stats.{name}")(kind())
    return kind


@_family
class Norm(Family):
    def ends(self, *shapes: Any) -> tuple[float, float]:
        return -INF, INF

    def draw(self, source: Any, size: Any, *shapes: Any) -> Any:
        return source.standard_normal(size)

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

    def draw(self, source: Any, size: Any, *shapes: Any) -> Any:
        return np.exp(shapes[0] * source.standard_normal(size))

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

    def draw(self, source: Any, size: Any, *shapes: Any) -> Any:
        return source.standard_exponential(size)


@_family
class Gamma(Family):
    shapes = ("a",)
    unit = 1  # a chi-squared is a gamma in other units

    def draw(self, source: Any, size: Any, *shapes: Any) -> Any:
        return source.gamma(np.divide(shapes[0], self.unit), self.unit, size)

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

    def draw(self, source: Any, size: Any, *shapes: Any) -> Any:
        return source.beta(*shapes, size)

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

    def draw(self, source: Any, size: Any, *shapes: Any) -> Any:
        return source.standard_t(*shapes, size)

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

    draw: Any = None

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

    def draw(self, source: Any, size: Any, *shapes: Any) -> Any:
        return source.binomial(*shapes, size)

    def logp(self, k: float, n: float, p: float) -> float:
        ways = _log_ways(n, k)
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

    def draw(self, source: Any, size: Any, *shapes: Any) -> Any:
        return source.poisson(*shapes, size)

    def logp(self, k: float, mu: float) -> float:
        return _times_log(k, mu) - mu - log_gamma(k + 1) if k == round(k) else -INF

    def below(self, z: float, upper: bool, mu: float) -> float:
        return gamma_shares(math.floor(z) + 1, mu)[not upper]

    def moments(self, mu: float) -> Any:
        return mu, mu


@_family
class Laplace(Family):
    def draw(self, source: Any, size: Any, *shapes: Any) -> Any:
        return source.laplace(0, 1, size)

    def ends(self, *shapes: Any) -> tuple[float, float]:
        return -INF, INF

    def logp(self, z: float) -> Any:
        return -abs(z) - math.log(2)

    def below(self, z: float, upper: bool) -> Any:
        tail = math.exp(-abs(z)) / 2
        return tail if (z > 0) == upper else 1 - tail

    def point(self, q: float) -> Any:
        return math.log(2 * q) if q <= 0.5 else -math.log(2 - 2 * q)

    def moments(self) -> Any:
        return 0, 2


@_family
class Cauchy(Family):
    draw: Any = None

    def ends(self, *shapes: Any) -> tuple[float, float]:
        return -INF, INF

    def logp(self, z: float) -> Any:
        return -math.log(math.pi * (1 + z * z))

    def below(self, z: float, upper: bool) -> Any:
        return math.atan2(1, z if upper else -z) / math.pi

    def point(self, q: float) -> Any:
        return math.tan(math.pi * (q - 0.5)) if q > 0.25 else -1 / math.tan(math.pi * q)

    def moments(self) -> Any:
        return NAN, NAN


@_family
class Logistic(Family):
    def ends(self, *shapes: Any) -> tuple[float, float]:
        return -INF, INF

    def logp(self, z: float) -> Any:
        return -abs(z) - 2 * math.log1p(math.exp(-abs(z)))

    def below(self, z: float, upper: bool) -> Any:
        return 1 / (1 + exp(z if upper else -z))

    def point(self, q: float) -> Any:
        return math.log(q / (1 - q))

    def moments(self) -> Any:
        return 0, math.pi**2 / 3


@_family
class Gumbel(Family):
    def ends(self, *shapes: Any) -> tuple[float, float]:
        return -INF, INF

    def logp(self, z: float) -> Any:
        return -z - exp(-z)

    def below(self, z: float, upper: bool) -> Any:
        return -math.expm1(-exp(-z)) if upper else math.exp(-exp(-z))

    def point(self, q: float) -> Any:
        return -math.log(-math.log(q))

    def moments(self) -> Any:
        return 0.5772156649015329, math.pi**2 / 6


@_family
class Rayleigh(Family):
    def draw(self, source: Any, size: Any, *shapes: Any) -> Any:
        return np.sqrt(source.chisquare(2, size))

    def logp(self, z: float) -> Any:
        return log(z) - z * z / 2

    def below(self, z: float, upper: bool) -> Any:
        return math.exp(-z * z / 2) if upper else -math.expm1(-z * z / 2)

    def point(self, q: float) -> Any:
        return math.sqrt(-2 * math.log1p(-q))

    def moments(self) -> Any:
        return math.sqrt(math.pi / 2), 2 - math.pi / 2


@_family
class Pareto(Family):
    shapes = ("b",)

    def ends(self, *shapes: Any) -> tuple[float, float]:
        return 1, INF

    def logp(self, z: float, b: float) -> Any:
        return math.log(b) - (b + 1) * math.log(z)

    def below(self, z: float, upper: bool, b: float) -> Any:
        return z**-b if upper else 1 - z**-b

    def point(self, q: float, b: float) -> Any:
        return (1 - q) ** (-1 / b)

    def moments(self, b: float) -> Any:
        return b / (b - 1) if b > 1 else INF, b / (b - 2) / (b - 1) ** 2 if b > 2 else INF


@_family
class Bernoulli(Counts):
    shapes = ("p",)

    def draw(self, source: Any, size: Any, *shapes: Any) -> Any:
        return source.binomial(1, *shapes, size)

    def ends(self, *shapes: Any) -> tuple[float, float]:
        return 0, 1

    def allows(self, *shapes: Any) -> bool:
        return bool(0 <= shapes[0] <= 1)

    def logp(self, z: float, p: float) -> Any:
        return log(p if z == 1 else 0 if z else 1 - p)

    def below(self, z: float, upper: bool, p: float) -> Any:
        return p if upper else 1 - p

    def moments(self, p: float) -> Any:
        return p, p * (1 - p)


@_family
class Geom(Counts):
    shapes = ("p",)

    def draw(self, source: Any, size: Any, *shapes: Any) -> Any:
        return source.geometric(*shapes, size)

    def ends(self, *shapes: Any) -> tuple[float, float]:
        return 1, INF

    def allows(self, *shapes: Any) -> bool:
        return bool(0 < shapes[0] <= 1)

    def logp(self, z: float, p: float) -> Any:
        return _times_log(z - 1, 1 - p) + math.log(p) if z == round(z) else -INF

    def below(self, z: float, upper: bool, p: float) -> Any:
        rest = (1 - p) ** math.floor(z)
        return rest if upper else 1 - rest

    def moments(self, p: float) -> Any:
        return 1 / p, (1 - p) / p**2


@_family
class Nbinom(Counts):
    shapes = ("n", "p")

    draw: Any = None

    def allows(self, *shapes: Any) -> bool:
        return bool(shapes[0] > 0 and 0 < shapes[1] <= 1)

    def logp(self, z: float, n: float, p: float) -> Any:
        ways = log_gamma(n + z) - log_gamma(z + 1) - log_gamma(n)
        return ways + n * math.log(p) + _times_log(z, 1 - p) if z == round(z) else -INF

    def below(self, z: float, upper: bool, n: float, p: float) -> Any:
        k = math.floor(z) + 1
        return beta_share(k, n, 1 - p) if upper else beta_share(n, k, p)

    def moments(self, n: float, p: float) -> Any:
        return n * (1 - p) / p, n * (1 - p) / p**2


@_family
class Hypergeom(Counts):
    shapes = ("M", "n", "N")

    draw: Any = None

    def ends(self, *shapes: Any) -> tuple[float, float]:
        return max(shapes[1] + shapes[2] - shapes[0], 0), min(shapes[1:])

    def allows(self, *shapes: Any) -> bool:
        return bool(all(0 <= x == round(x) <= shapes[0] for x in shapes) and shapes[0] > 0)

    def logp(self, z: float, M: float, n: float, N: float) -> Any:
        ways = _log_ways(n, z) + _log_ways(M - n, N - z) - _log_ways(M, N)
        return ways if z == round(z) else -INF

    def below(self, z: float, upper: bool, M: float, n: float, N: float) -> Any:
        low, high = self.ends(M, n, N)
        low, high = (math.floor(z) + 1, high) if upper else (low, math.floor(z))
        return sum([exp(self.logp(k, M, n, N)) for k in range(int(low), int(high) + 1)], 0.0)

    def moments(self, M: float, n: float, N: float) -> Any:
        return N * n / M, N * n * (M - n) * (M - N) / (M * M * (M - 1))
