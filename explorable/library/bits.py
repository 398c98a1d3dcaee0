"""Random bits: PCG64 for `default_rng`, and MT19937 for np.random and the module `random`."""

import math
from typing import Any

from explorable.library import variates
from explorable.library.kernels import (
    pcg_bits,
    pcg_draw,
    pcg_stream,
    twister_double,
    twister_stream,
    twister_word,
    word_product,
    word_xor,
)

_WORD = 2**32


def _seed_words(entropy: list[int], count: int) -> list[int]:
    """Stir some words into a pool of four and draw others from it, as SeedSequence does."""
    constant = 0x43B0D7E5

    def hashed(word: int, multiplier: int = 0x931E8875) -> int:
        nonlocal constant
        word ^= constant
        constant = word_product(constant, multiplier)
        word = word_product(word, constant)
        return word ^ (word >> 16)

    def mixed(a: int, b: int) -> int:
        word = (word_product(0xCA01F9DD, a) - word_product(0x4973F715, b)) % _WORD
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


def words_of(number: int) -> list[int]:
    if number < 0:
        raise ValueError
    return [number % _WORD, *words_of(number // _WORD)] if number >= _WORD else [number]


class Pcg:
    legacy = False

    def __init__(self, entropy: list[int]) -> None:
        self.stream, self.spare = pcg_stream(_seed_words(entropy, 8)), -1

    def word(self) -> int:
        """The upper half of a draw is kept for the next call."""
        word, self.spare = self.spare, -1
        if word < 0:
            pcg_draw(self.stream)
            word, self.spare = pcg_bits(self.stream, 0, 32), pcg_bits(self.stream, 32, 32)
        return word

    def double(self) -> float:
        return pcg_draw(self.stream)

    def below(self, count: int) -> int:
        """Lemire's method."""
        assert 0 < count < _WORD
        while count > 1:
            word = self.word()
            rest = word_product(word, count)
            if rest >= count or rest >= (_WORD - count) % count:
                return word * count // _WORD
        return 0

    def normal(self) -> float:
        return variates.ziggurat_normal(self.stream)

    def exponential(self) -> float:
        return variates.ziggurat_exponential(self.stream)


def twister_key(seed: int) -> list[int]:
    if not 0 <= seed < _WORD:
        raise ValueError
    key = [int(seed)]
    for k in range(1, 624):
        last = key[k - 1]
        key.append((word_product(1812433253, stirred(last)) + k) % _WORD)
    return key


def stirred(word: int) -> int:
    return word_xor(word, word // 1073741824)


class Twister:
    legacy = True

    def __init__(self, key: list[int]) -> None:
        self.stream, self.spare = twister_stream(key), math.nan

    def word(self) -> int:
        return twister_word(self.stream)

    def double(self) -> float:
        return twister_double(self.stream)

    def below(self, count: int) -> int:
        return masked(self, count)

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


def masked(bits: Any, count: int) -> int:
    assert 0 < count <= _WORD
    span = 1
    while span < count:
        span *= 2
    while count > 1:
        if (found := bits.word() % span) < count:
            return int(found)
    return 0
