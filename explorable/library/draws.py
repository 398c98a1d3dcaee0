"""NumPy's random numbers, draw for draw: PCG64 for `default_rng`, MT19937 for np.random."""

import math
from typing import Any

import numpy as np

from explorable.library import variates
from explorable.library.registry import STAND_INS, stands_for

UNSEEDED = [0]  # how many generators have been made without a seed
_WORD, _LONG, _DOUBLE_LONG = 2**32, 2**64, 2**128
_LONG_MASK, _DOUBLE_MASK = _LONG - 1, _DOUBLE_LONG - 1
_PCG_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645


def _times(a: int, b: int) -> int:
    """Multiply two words, in parts small enough for a double."""
    return (a * (b % 65536) + a * (b // 65536) % 65536 * 65536) % _WORD


def _seed_words(entropy: list[int], count: int) -> list[int]:
    """Stir some words into a pool of four and draw others from it, as SeedSequence does."""
    constant = 0x43B0D7E5

    def hashed(word: int, multiplier: int = 0x931E8875) -> int:
        nonlocal constant
        word ^= constant
        constant = _times(constant, multiplier)
        word = _times(word, constant)
        return word ^ (word >> 16)

    def mixed(a: int, b: int) -> int:
        word = (_times(0xCA01F9DD, a) - _times(0x4973F715, b)) % _WORD
        return word ^ (word >> 16)

    pool = [hashed(word) for word in [*entropy, 0, 0, 0][:4]]
    for source in range(4):
        for target in range(4):
            if source != target:
                pool[target] = mixed(pool[target], hashed(pool[source]))
    for word in entropy[4:]:
        pool = [mixed(old, hashed(word)) for old in pool]
    constant = 0x8B51F9DD
    return [hashed(pool[k % 4], 0x58F38DED) for k in range(count)]


def _words(number: int) -> list[int]:
    if number < 0:
        raise ValueError
    return [number % _WORD, *_words(number // _WORD)] if number >= _WORD else [number]


class Pcg:
    legacy = False

    def __init__(self, entropy: list[int]) -> None:
        words = _seed_words(entropy, 8)
        longs = [words[k] + words[k + 1] * _WORD for k in range(0, 8, 2)]
        self.increment = (2 * (longs[2] * _LONG + longs[3]) + 1) % _DOUBLE_LONG
        start = self.increment + longs[0] * _LONG + longs[1]
        self.state = (start * _PCG_MULTIPLIER + self.increment) % _DOUBLE_LONG
        self.high, self.spare = 0, -1

    def low(self) -> int:
        """Draw 64 bits, and return the lower half. The upper half is left in `high`."""
        self.state = state = (self.state * _PCG_MULTIPLIER + self.increment) & _DOUBLE_MASK
        folded, turn = ((state >> 64) ^ state) & _LONG_MASK, state >> 122
        turned = (folded >> turn) | (folded << (64 - turn))
        self.high = (turned >> 32) & (_WORD - 1)
        return turned & (_WORD - 1)

    def word(self) -> int:
        if self.spare < 0:
            word = self.low()
            self.spare = self.high
        else:
            word, self.spare = self.spare, -1
        return word

    def double(self) -> float:
        low = self.low()
        return (self.high * 2097152 + low // 2048) / 9007199254740992

    def below(self, count: int) -> int:
        """Lemire's method."""
        assert 0 < count < _WORD
        while count > 1:
            product = self.word() * count
            if product % _WORD >= (_WORD - count) % count:
                return product // _WORD
        return 0

    def normal(self) -> float:
        return variates.ziggurat_normal(self)

    def exponential(self) -> float:
        return variates.ziggurat_exponential(self)


class Twister:
    legacy = True

    def __init__(self, seed: int) -> None:
        if not 0 <= seed < _WORD:
            raise ValueError
        self.key, self.position, self.spare = [int(seed)], 624, math.nan
        for k in range(1, 624):
            last = self.key[-1]
            self.key.append((_times(1812433253, last ^ (last >> 30)) + k) % _WORD)

    def word(self) -> int:
        key = self.key
        if self.position == 624:
            for k in range(624):
                joined = key[k] // 2147483648 * 2147483648 + key[(k + 1) % 624] % 2147483648
                key[k] = key[(k + 397) % 624] ^ (joined // 2) ^ (joined % 2 * 0x9908B0DF)
            self.position = 0
        word = key[self.position]
        self.position += 1
        word ^= word // 2048
        word ^= (word % 33554432 * 128) & 0x9D2C5680
        word ^= (word % 131072 * 32768) & 0xEFC60000
        return word ^ (word // 262144)

    def double(self) -> float:
        return (self.word() // 32 * 67108864 + self.word() // 64) / 9007199254740992

    def below(self, count: int) -> int:
        return _masked(self, count)

    def normal(self) -> float:
        """Marsaglia's polar method, which gives two at a time."""
        found, self.spare = self.spare, math.nan
        while math.isnan(found):
            x, y = 2 * self.double() - 1, 2 * self.double() - 1
            if 0 < (square := x * x + y * y) < 1:
                scale = math.sqrt(-2 * math.log(square) / square)
                found, self.spare = scale * y, scale * x
        return found

    def exponential(self) -> float:
        return -math.log(1 - self.double())


def _masked(bits: Any, count: int) -> int:
    assert 0 < count <= _WORD
    span = 1
    while span < count:
        span *= 2
    while count > 1:
        if (found := bits.word() % span) < count:
            return int(found)
    return 0


def _filled(draw: Any, size: Any, *parameters: Any) -> Any:
    """Draw for each entry of a shape, which the parameters give if `size` does not."""
    shapes = [np.shape(parameter) for parameter in parameters]
    if size is None and not any(shapes):
        return draw(*parameters)
    shape = np.shape(sum(np.zeros(each) for each in shapes)) if size is None else size
    count = int(np.prod(shape))
    if any(shapes):
        rows = zip(*[np.full(shape, parameter).ravel() for parameter in parameters], strict=True)
        return np.reshape([draw(*row) for row in rows], shape)
    return np.reshape([draw(*parameters) for _ in range(count)], shape)


def _unless(wrong: Any) -> None:
    if np.any(wrong):
        raise ValueError


class Draws:
    """What both kinds of generator do alike, each with its own bits."""

    bits: Any

    def random(self, size: Any = None) -> Any:
        return _filled(self.bits.double, size)

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        return _filled(lambda a, b: a + (b - a) * self.bits.double(), size, low, high)

    def standard_normal(self, size: Any = None) -> Any:
        return _filled(self.bits.normal, size)

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        _unless(np.asarray(scale) < 0)
        return _filled(lambda a, b: a + b * self.bits.normal(), size, loc, scale)

    def lognormal(self, mean: Any = 0.0, sigma: Any = 1.0, size: Any = None) -> Any:
        return np.exp(self.normal(mean, sigma, size))

    def exponential(self, scale: Any = 1.0, size: Any = None) -> Any:
        _unless(np.asarray(scale) < 0)
        return _filled(lambda a: a * self.bits.exponential(), size, scale)

    def weibull(self, a: Any, size: Any = None) -> Any:
        return _filled(lambda shape: self.bits.exponential() ** (1 / shape), size, a)

    def gamma(self, shape: Any, scale: Any = 1.0, size: Any = None) -> Any:
        _unless(np.minimum(shape, scale) < 0)
        return _filled(lambda a, b: b * variates.gamma(self.bits, a), size, shape, scale)

    def chisquare(self, df: Any, size: Any = None) -> Any:
        return self.gamma(np.divide(df, 2), 2.0, size)

    def standard_t(self, df: Any, size: Any = None) -> Any:
        def draw(half: float) -> float:
            return float(
                math.sqrt(half) * self.bits.normal() / math.sqrt(variates.gamma(self.bits, half))
            )

        return _filled(draw, size, np.divide(df, 2))

    def beta(self, a: Any, b: Any, size: Any = None) -> Any:
        _unless(np.minimum(a, b) <= 0)
        return _filled(lambda p, q: variates.beta(self.bits, p, q), size, a, b)

    def poisson(self, lam: Any = 1.0, size: Any = None) -> Any:
        _unless(np.asarray(lam) < 0)
        return _filled(lambda mean: variates.poisson(self.bits, mean), size, lam)

    def binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        _unless(np.minimum(np.minimum(n, p), np.subtract(1, p)) < 0)
        skips = not self.bits.legacy  # where there is nothing to chance
        return _filled(
            lambda a, b: 0 if skips and not a * b else variates.binomial(self.bits, a, b),
            size,
            n,
            p,
        )

    def shuffle(self, x: Any) -> None:
        order = self.permutation(len(x))
        x[:] = [x[k] for k in order] if isinstance(x, list) else x[order]

    def permutation(self, x: Any) -> Any:
        order = list(range(len(x) if np.ndim(x) else x))
        for k in range(len(order) - 1, 0, -1):
            other = _masked(self.bits, k + 1)
            order[k], order[other] = order[other], order[k]
        return np.asarray(x)[order] if np.ndim(x) else np.array(order, int)

    def choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        count = len(a) if np.ndim(a) else a
        if p is not None:
            assert replace
            _unless(abs(np.sum(p) - 1) > 1.5e-8 or np.min(p) < 0)
            steps = np.cumsum(p)
            picked = np.searchsorted(steps / steps[-1], self.random(size), "right")
        elif replace:
            picked = _filled(self.bits.below, size, count)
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
        _unless(np.add(high, int(endpoint)) <= low)
        return _filled(
            lambda a, b: int(a) + self.bits.below(int(b) - int(a) + endpoint), size, low, high
        )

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
        [word for part in (seed if np.ndim(seed) else [seed]) for word in _words(int(part))]
    )


@stands_for("numpy.random.RandomState")
class RandomState(Draws):
    def __init__(self, seed: int) -> None:
        self.bits = Twister(seed)

    def seed(self, seed: int) -> None:
        self.bits = Twister(seed)

    def rand(self, *shape: int) -> Any:
        return self.random(shape or None)

    def randn(self, *shape: int) -> Any:
        return self.standard_normal(shape or None)

    def random_sample(self, size: Any = None) -> Any:
        return self.random(size)

    def randint(self, low: Any, high: Any = None, size: Any = None) -> Any:
        low, high = (0, low) if high is None else (low, high)
        _unless(np.asarray(high) <= low)
        return _filled(lambda a, b: int(a) + self.bits.below(int(b) - int(a)), size, low, high)


_SHARED: list[Any] = [None]


@stands_for("numpy.random.seed")
def seed(seed: int) -> None:
    _SHARED[0] = RandomState(seed)


def _shared(method: Any) -> Any:
    return lambda *args, **keywords: method(_SHARED[0], *args, **keywords)


STAND_INS |= {
    f"numpy.random.{name}": _shared(getattr(RandomState, name))
    for name in dir(RandomState)
    if not name.startswith("_") and name not in ("seed", "distinct")
}
