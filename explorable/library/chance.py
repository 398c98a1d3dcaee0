"""The module `random`, draw for draw."""

import math
from typing import Any

from explorable.library.bits import Twister, stirred, twister_key, words_of
from explorable.library.draws import share
from explorable.library.kernels import word_product, word_xor
from explorable.library.registry import new_cache, stands_for
from explorable.library.standard import bisect_right


def _key_from(words: list[int]) -> list[int]:
    """Matsumoto and Nishimura's seeding by an array."""
    key, at, rounds = twister_key(19650218), 1, max(624, len(words))
    for k in range(rounds + 623):
        added = words[k % len(words)] + k % len(words) if k < rounds else -at
        mixed = word_product(stirred(key[at - 1]), 1664525 if k < rounds else 1566083941)
        key[at], at = (word_xor(key[at], mixed) + added) % 4294967296, at + 1
        if at == 624:
            key[0], at = key[623], 1
    return [2147483648, *key[1:]]


@stands_for("random.Random")
class Random:
    def __init__(self, x: int) -> None:
        self.seed(x)

    def seed(self, a: int) -> None:
        assert isinstance(a, int)
        self.bits, self.spare = Twister(_key_from(words_of(abs(a)))), math.nan

    def random(self) -> float:
        return self.bits.double()

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.bits.double()

    def below(self, count: int) -> int:
        assert count < 2147483648
        unit = 4294967296
        while unit > 4294967295 // count:
            unit //= 2
        while (found := self.bits.word() // unit) >= count:
            pass
        return found

    def randrange(self, start: int, stop: Any = None, step: int = 1) -> int:
        start, stop = (0, start) if stop is None else (start, stop)
        if not (count := len(range(start, stop, step))):
            raise ValueError
        return int(start) + int(step) * self.below(count)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def choice(self, seq: Any) -> Any:
        return seq[self.below(len(seq)) if len(seq) else 0]

    def choices(self, population: Any, weights: Any = None, *, k: int = 1) -> Any:
        if weights is None:
            return [population[math.floor(self.random() * len(population))] for _ in range(k)]
        steps, total = [], 0
        for weight in weights:
            total += weight
            steps.append(total)
        if len(steps) != len(population) or not total > 0:
            raise ValueError
        steps.pop()
        return [population[bisect_right(steps, self.random() * total)] for _ in range(k)]

    def shuffle(self, x: Any) -> None:
        for k in range(len(x) - 1, 0, -1):
            other = self.below(k + 1)
            x[k], x[other] = x[other], x[k]

    def sample(self, population: Any, k: int) -> Any:
        """From a shrinking pool if that is small, and otherwise by drawing again after a repeat."""
        found: list[Any] = []
        pool, seen = list(population), set()
        if not 0 <= k <= len(pool):
            raise ValueError
        small = len(pool) <= 21 + (4 ** math.ceil(math.log(3 * k, 4)) if k > 5 else 0)
        while len(found) < k:
            left = len(pool) - len(found) * small
            if (pick := self.below(left)) not in seen:
                found.append(pool[pick])
                pool[pick] = pool[left - 1]
                seen.add(-1 if small else pick)
        return found

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        z, self.spare = self.spare, math.nan
        if math.isnan(z):
            turn, radius = self.random() * math.tau, math.sqrt(-2 * math.log(1 - self.random()))
            z, self.spare = math.cos(turn) * radius, math.sin(turn) * radius
        return mu + z * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Kinderman and Monahan's ratio of uniforms."""
        while True:
            u, v = self.random(), 1 - self.random()
            z = 1.7155277699214135 * (u - 0.5) / v
            if z * z / 4 <= -math.log(v):
                return mu + z * sigma

    def expovariate(self, lambd: float = 1.0) -> float:
        return -math.log(1 - self.random()) / lambd


_SHARED = new_cache()


@stands_for("random.seed")
def seed(a: int) -> None:
    _SHARED[:] = [Random(a)]


@stands_for("random.random")
def random() -> Any:
    return _SHARED[0].bits.double()


share("random", Random, _SHARED, but=("seed", "random", "below"))
