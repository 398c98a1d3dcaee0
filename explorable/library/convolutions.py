"""Convolutions, and the filters of scipy.ndimage."""

from typing import Any

import numpy as np

from explorable.library.arrays import folded_in, pad
from explorable.library.registry import stands_for

_EDGES = {"reflect": "symmetric", "mirror": "reflect", "nearest": "edge", "wrap": "wrap"}
_EDGES |= {"constant": "constant"}


def _slid(padded: Any, weights: Any) -> Any:
    """Return the weighted sum at each place where the weights lie wholly inside an array."""
    shape = [n - m + 1 for n, m in zip(padded.shape, weights.shape, strict=True)]
    total, flat = 0, weights.ravel()
    for k in range(len(flat)):
        corner = np.unravel_index(k, weights.shape)
        part = padded[tuple([slice(corner[j], corner[j] + shape[j]) for j in range(len(shape))])]
        total = flat[k] * part + total
    return total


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


@stands_for("scipy.signal.convolve2d")
def convolve2d(in1: Any, in2: Any, mode: str = "full", boundary: str = "fill") -> Any:
    if mode == "valid" and np.size(in1) < np.size(in2):
        in1, in2 = in2, in1
    widths = [
        {"full": (n - 1, n - 1), "same": (n // 2, (n - 1) // 2), "valid": (0, 0)}[mode]
        for n in np.shape(in2)
    ]
    edges = {"fill": "constant", "wrap": "wrap", "symm": "symmetric"}[boundary]
    return _slid(pad(in1, widths, edges), np.flip(in2))


@stands_for("scipy.signal.convolve")
def convolve_arrays(in1: Any, in2: Any, mode: str = "full") -> Any:
    return convolve2d(in1, in2, mode)


@stands_for("scipy.signal.fftconvolve")
def fftconvolve(in1: Any, in2: Any, mode: str = "full") -> Any:
    return convolve2d(in1, in2, mode) * 1.0


@stands_for("scipy.signal.correlate")
def correlate_arrays(in1: Any, in2: Any, mode: str = "full") -> Any:
    return convolve2d(in1, np.conj(np.flip(in2)), mode)


@stands_for("scipy.ndimage.convolve")
def convolve_image(input: Any, weights: Any, *, mode: str = "reflect") -> Any:
    widths = [((n - 1) // 2, n // 2) for n in np.shape(weights)]
    found = _slid(pad(input, widths, _EDGES[mode]), np.flip(weights))
    assert found.dtype == np.asarray(input).dtype
    return found


def _smoothed(image: Any, weights: Any, axis: int, mode: str) -> Any:
    x = np.moveaxis(image, axis, 0)
    assert x.dtype == float
    count = len(x)
    places = np.arange(count + len(weights) - 1) - len(weights) // 2
    padded, total = x[folded_in(places, count, _EDGES[mode])], 0.0
    if mode == "constant":
        padded[(places < 0) | (places >= count)] = 0
    rows, width = padded.ravel(), x.size // count
    for k, weight in enumerate(weights / np.sum(weights)):
        total = weight * rows[k * width : (k + count) * width] + total
    return np.moveaxis(np.reshape(total, x.shape), 0, axis)


@stands_for("scipy.ndimage.gaussian_filter1d")
def gaussian_filter1d(
    input: Any, sigma: float, axis: int = -1, *, mode: str = "reflect", truncate: float = 4.0
) -> Any:
    radius = int(truncate * sigma + 0.5)
    weights = np.exp(-0.5 / sigma**2 * np.arange(-radius, radius + 1) ** 2)
    return _smoothed(input, weights, axis, mode)


@stands_for("scipy.ndimage.gaussian_filter")
def gaussian_filter(input: Any, sigma: Any, *, mode: str = "reflect", truncate: float = 4.0) -> Any:
    blurred = np.array(input)
    for axis, width in enumerate(np.full(blurred.ndim, sigma)):
        if width > 1e-15:
            blurred = gaussian_filter1d(blurred, width, axis, mode=mode, truncate=truncate)
    return blurred


@stands_for("scipy.ndimage.uniform_filter1d")
def uniform_filter1d(input: Any, size: int, axis: int = -1, *, mode: str = "reflect") -> Any:
    return _smoothed(input, np.ones(size), axis, mode)


@stands_for("scipy.ndimage.uniform_filter")
def uniform_filter(input: Any, size: Any = 3, *, mode: str = "reflect") -> Any:
    for axis, width in enumerate(np.full(np.ndim(input), size)):
        input = uniform_filter1d(input, max(width, 1), axis, mode=mode)
    return input
