"""Fourier transforms, convolutions, filters and splines."""

import math
from typing import Any

import numpy as np

from explorable.library.arrays import folded_in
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


@stands_for("numpy.hanning")
def hanning(M: int) -> Any:
    return 0.5 - 0.5 * np.cos(2 * math.pi * np.arange(M) / (M - 1)) if M > 1 else np.ones(M)


@stands_for("numpy.hamming")
def hamming(M: int) -> Any:
    return 0.08 + 0.92 * hanning(M)


@stands_for("numpy.convolve")
def convolve(a: Any, v: Any, mode: str = "full") -> Any:
    long, short = (np.asarray(a), v) if len(a) >= len(v) else (np.asarray(v), a)
    whole = np.zeros(len(a) + len(v) - 1, (long[:1] * short[0]).dtype)
    for k, weight in enumerate(short):
        whole[k : k + len(long)] += weight * long
    cut = {"full": 0, "same": (len(short) - 1) // 2, "valid": len(short) - 1}[mode]
    return whole[cut : cut + len(long)] if mode == "same" else whole[cut : len(whole) - cut]


@stands_for("numpy.correlate")
def correlate(a: Any, v: Any, mode: str = "valid") -> Any:
    assert len(a) >= len(v)
    return convolve(a, np.conj(v)[::-1], mode)


@stands_for("scipy.signal.lfilter")
def lfilter(b: Any, a: Any, x: Any) -> Any:
    assert np.ndim(x) == 1
    first = np.atleast_1d(a)[0]
    feedback, y = (
        list(np.atleast_1d(a) / first),
        list(convolve(x, np.atleast_1d(b) / first)[: len(x)]),
    )
    for n in range(len(y)):
        for k in range(1, min(len(feedback), n + 1)):
            y[n] -= feedback[k] * y[n - k]
    return np.array(y)


@stands_for("scipy.ndimage.gaussian_filter1d")
def gaussian_filter1d(
    input: Any, sigma: float, axis: int = -1, *, mode: str = "reflect", truncate: float = 4.0
) -> Any:
    x = np.moveaxis(input, axis, 0)
    assert x.dtype == float
    count, radius = len(x), int(truncate * sigma + 0.5)
    weights = np.exp(-0.5 / sigma**2 * np.arange(-radius, radius + 1) ** 2)
    places = np.arange(-radius, count + radius)
    edges = {
        "reflect": "symmetric",
        "mirror": "reflect",
        "nearest": "edge",
        "wrap": "wrap",
        "constant": "constant",
    }
    padded, total = x[folded_in(places, count, edges[mode])], 0 * x
    if mode == "constant":
        padded[(places < 0) | (places >= count)] = 0
    for k, weight in enumerate(weights / np.sum(weights)):
        total = weight * padded[k : k + count] + total
    return np.moveaxis(total, 0, axis)


@stands_for("scipy.ndimage.gaussian_filter")
def gaussian_filter(input: Any, sigma: Any, *, mode: str = "reflect", truncate: float = 4.0) -> Any:
    blurred = np.array(input)
    for axis, width in enumerate(np.full(blurred.ndim, sigma)):
        if width > 1e-15:
            blurred = gaussian_filter1d(blurred, width, axis, mode=mode, truncate=truncate)
    return blurred


@stands_for("scipy.interpolate.CubicSpline")
class CubicSpline:
    def __init__(self, x: Any, y: Any, bc_type: str = "not-a-knot") -> None:
        """Find the slope at each point, from a tridiagonal system."""
        assert np.ndim(y) == 1
        assert len(x) > 3 or (bc_type != "not-a-knot" and len(x) > 1)
        self.x, self.y = np.array(x, float), np.array(y, float)
        gaps = np.diff(self.x)
        if np.any(gaps <= 0):
            raise ValueError
        chords = np.diff(self.y) / gaps
        start, end = _end_row(gaps, chords, bc_type), _end_row(gaps[::-1], chords[::-1], bc_type)
        below, above = [0, *gaps[1:], end[1]], [start[1], *gaps[:-1], 0]
        middle = [start[0], *(2 * (gaps[:-1] + gaps[1:])), end[0]]
        slopes = [start[2], *(3 * (gaps[1:] * chords[:-1] + gaps[:-1] * chords[1:])), end[2], 0]
        for k in range(1, len(middle)):
            share = below[k] / middle[k - 1]
            middle[k] -= share * above[k - 1]
            slopes[k] -= share * slopes[k - 1]
        for k in range(len(middle) - 1, -1, -1):
            slopes[k] = (slopes[k] - above[k] * slopes[k + 1]) / middle[k]
        left, right = np.array(slopes[:-2]), np.array(slopes[1:-1])
        bend = (left + right - 2 * chords) / gaps
        self.c = np.array([bend / gaps, (chords - left) / gaps - bend, left, self.y[:-1]])

    def __call__(self, x: Any, nu: int = 0) -> Any:
        piece = np.clip(np.searchsorted(self.x, x, "right") - 1, 0, len(self.x) - 2)
        offset, value = x - self.x[piece], np.zeros(np.shape(x))
        for power in range(3, nu - 1, -1):
            value = value * offset + math.perm(power, nu) * self.c[3 - power][piece]
        return np.asarray(value)


def _end_row(gaps: Any, chords: Any, kind: str) -> Any:
    """Return the weights of an end's slope and its neighbour's, and what they add up to."""
    if kind != "not-a-knot":
        return {"natural": (2, 1, 3 * chords[0]), "clamped": (1, 0, 0)}[kind]
    both = gaps[0] + gaps[1]
    return (
        gaps[1],
        both,
        ((gaps[0] + 2 * both) * gaps[1] * chords[0] + gaps[0] ** 2 * chords[1]) / both,
    )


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
