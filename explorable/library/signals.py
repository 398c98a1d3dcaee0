"""Fourier transforms, and phases."""

import math
from typing import Any

import numpy as np

from explorable.library.kernels import by_halves
from explorable.library.registry import stands_for


def _transform(x: Any, sign: int) -> Any:
    """Transform along the last axis: by halves, or for any other length by Bluestein's chirp."""
    count = x.shape[-1]
    if not count & (count - 1):
        return by_halves(x, sign)
    steps, padded = np.arange(count), 2 ** math.ceil(math.log2(2 * count - 1))
    chirp = np.exp(steps * steps % (2 * count) * (sign * 1j * math.pi / count))
    kernel = np.concatenate([chirp, np.zeros(padded - 2 * count + 1), chirp[:0:-1]])
    product = by_halves(_fitted(x * chirp, padded, -1), -1) * by_halves(np.conj(kernel), -1)
    return by_halves(product, 1)[..., :count] * chirp / padded


def _fitted(a: Any, n: Any, axis: int) -> Any:
    x = np.moveaxis(a, axis, -1)
    if n is None or n <= x.shape[-1]:
        return x if n is None else x[..., :n]
    return np.concatenate([x, np.zeros((*x.shape[:-1], n - x.shape[-1]))], -1)


@stands_for("numpy.fft.fft", "scipy.fft.fft")
def fft(a: Any, n: Any = None, axis: int = -1) -> Any:
    return np.moveaxis(_transform(_fitted(a, n, axis), -1), -1, axis)


@stands_for("numpy.fft.ifft", "scipy.fft.ifft")
def ifft(a: Any, n: Any = None, axis: int = -1) -> Any:
    found = _transform(_fitted(a, n, axis), 1)
    return np.moveaxis(found / found.shape[-1], -1, axis)


@stands_for("numpy.fft.rfft", "scipy.fft.rfft")
def rfft(a: Any, n: Any = None, axis: int = -1) -> Any:
    found = _transform(_fitted(a, n, axis), -1)
    return np.moveaxis(found[..., : found.shape[-1] // 2 + 1].copy(), -1, axis)


@stands_for("numpy.fft.irfft", "scipy.fft.irfft")
def irfft(a: Any, n: Any = None, axis: int = -1) -> Any:
    """Each term that has a mirror image counts twice, and the images are left out."""
    count = 2 * (np.shape(a)[axis] - 1) if n is None else n
    weights = np.full(count // 2 + 1, 1 / count)
    weights[1 : (count + 1) // 2] = 2 / count
    half = _fitted(a, len(weights), axis) * weights
    return np.moveaxis(np.real(_transform(_fitted(half, count, -1), 1)), -1, axis)


@stands_for("numpy.fft.fft2", "scipy.fft.fft2")
def fft2(a: Any) -> Any:
    return fft(fft(a), axis=-2)


@stands_for("numpy.fft.ifft2", "scipy.fft.ifft2")
def ifft2(a: Any) -> Any:
    return ifft(ifft(a), axis=-2)


@stands_for("numpy.fft.fftfreq", "scipy.fft.fftfreq")
def fftfreq(n: int, d: float = 1.0) -> Any:
    return ((np.arange(n) + n // 2) % n - n // 2) * (1 / (n * d))


@stands_for("numpy.fft.rfftfreq", "scipy.fft.rfftfreq")
def rfftfreq(n: int, d: float = 1.0) -> Any:
    return np.arange(n // 2 + 1) * (1 / (n * d))


def _rolled(x: Any, sign: int) -> Any:
    for axis, count in enumerate(np.shape(x)):
        x = np.roll(x, sign * (count // 2), axis)
    return x


@stands_for("numpy.fft.fftshift")
def fftshift(x: Any) -> Any:
    return _rolled(x, 1)


@stands_for("numpy.fft.ifftshift")
def ifftshift(x: Any) -> Any:
    return _rolled(x, -1)


@stands_for("numpy.unwrap")
def unwrap(p: Any, discont: Any = None, axis: int = -1, *, period: float = 2 * math.pi) -> Any:
    assert isinstance(period, float) or np.asarray(p).dtype == float
    along, half = np.moveaxis(p, axis, -1) * 1.0, period / 2
    jumps = np.diff(along)
    least = (jumps + half) % period - half
    least[(least == -half) & (jumps > 0)] = half
    small = np.abs(jumps) < (half if discont is None else discont)
    along[..., 1:] += np.cumsum(np.where(small, 0, least - jumps), -1)
    return np.moveaxis(along, -1, axis)
