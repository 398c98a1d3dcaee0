"""scipy.stats: what every distribution can do, frozen or not."""

import math
from typing import Any

import numpy as np

from explorable.library.draws import generator_for
from explorable.library.special import (
    entrywise,
)

INF, NAN = math.inf, math.nan


class Family:
    """A subclass gives the standard form for one value: `logp`, `below`, `point` and `moments`."""

    shapes: tuple[str, ...] = ()
    names: tuple[str, ...] = ("loc", "scale")

    def ends(self, *shapes: Any) -> tuple[float, float]:
        return 0, INF

    def allows(self, *shapes: Any) -> bool:
        return all(shape > 0 for shape in shapes)

    def draw(self: Any, source: Any, size: Any, *shapes: Any) -> Any:
        return entrywise(self.point)(source.random(size), *shapes)

    def rvs(self, *args: Any, size: Any = None, random_state: Any = None, **keywords: Any) -> Any:
        count = len(self.shapes + self.names)
        return self(*args[:count], **keywords).rvs([*args[count:], size][0], random_state)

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

    def rvs(self, size: Any = None, random_state: Any = None) -> Any:
        loc, scale, *shapes = self.parameters
        if not np.all(scale > 0):
            assert np.any(scale < 0)
            raise ValueError
        size = (
            np.shape(sum(np.zeros(np.shape(x)) for x in self.parameters)) or None
            if size is None
            else size
        )
        return self.family.draw(generator_for(random_state), size, *shapes) * scale + loc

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
