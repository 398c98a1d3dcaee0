"""What the runtime has its own version of. These stand for it when the build rehearses a step."""

from typing import Any

import numpy as np

_PCG_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645


def arity(function: Any) -> int:
    return int(function.__code__.co_argcount)


def counting(count: int) -> Any:
    return np.arange(count)


def sorted_by(items: list[Any], keys: list[Any], reverse: bool) -> list[Any]:
    return [items[k] for k in sorted(range(len(items)), key=keys.__getitem__, reverse=reverse)]


def rounded_to(x: float, places: int) -> float:
    return round(x, places)


def nearest(x: float) -> int:
    return round(x)


def sorted_reals(a: Any, axis: Any) -> Any:
    return np.sort(a, axis)


def by_halves(a: Any, sign: int) -> Any:
    """Return the unscaled Fourier transform along the last axis, whose length is a power of two."""
    return np.fft.fft(a) if sign < 0 else np.fft.ifft(a, norm="forward")


def word_product(a: int, b: int) -> int:
    return a * b % 2**32


def pcg_stream(words: list[int]) -> Any:
    """Return the state, the increment and the last draw that eight words of a seed give."""
    start, step = (
        (low << 64 | high << 96 | third | fourth << 32)
        for low, high, third, fourth in (words[:4], words[4:])
    )
    increment = (2 * step + 1) % 2**128
    return [((increment + start) * _PCG_MULTIPLIER + increment) % 2**128, increment, 0]


def pcg_draw(stream: Any) -> float:
    """Draw 64 bits, and return the upper 53 as a fraction."""
    stream[0] = state = (stream[0] * _PCG_MULTIPLIER + stream[1]) % 2**128
    folded, turn = ((state >> 64) ^ state) % 2**64, state >> 122
    stream[2] = ((folded >> turn) | (folded << (64 - turn))) % 2**64
    return float((stream[2] >> 11) / 2**53)


def pcg_bits(stream: Any, start: int, count: int) -> int:
    """Return some bits of the last draw: either half, or a run that starts in the lower one."""
    return int((stream[2] >> start) % 2**count)


def twister_stream(key: list[int]) -> Any:
    stream: Any = np.random.MT19937(0)
    stream.state = {"bit_generator": "MT19937", "state": {"key": np.array(key), "pos": 624}}
    return stream


def twister_word(stream: Any) -> int:
    return int(stream.random_raw())


def twister_double(stream: Any) -> float:
    return ((twister_word(stream) >> 5) * 2**26 + (twister_word(stream) >> 6)) / 2**53


def word_xor(a: int, b: int) -> int:
    return a ^ b
