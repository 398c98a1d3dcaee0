"""scipy.signal: waveforms, windows, power spectra and peaks."""

import math
from typing import Any

import numpy as np

from explorable.library.registry import STAND_INS, stands_for
from explorable.library.special import bessel_i


@stands_for("scipy.signal.square")
def square(t: Any, duty: Any = 0.5) -> Any:
    found = np.where(np.remainder(t, math.tau) < duty * math.tau, 1.0, -1.0)
    return np.where((duty < 0) | (duty > 1), math.nan, found)


@stands_for("scipy.signal.sawtooth")
def sawtooth(t: Any, width: Any = 1) -> Any:
    turn = np.remainder(t, math.tau) / math.pi
    found = np.where(
        turn < 2 * width, np.divide(turn, width) - 1, np.divide(width + 1 - turn, 1 - width)
    )
    return np.where((width < 0) | (width > 1), math.nan, found)


@stands_for("scipy.signal.chirp")
def chirp(t: Any, f0: float, t1: float, f1: float, method: str = "linear", phi: float = 0) -> Any:
    assert method == "linear"
    return np.cos(math.tau * (f0 * t + 0.5 * ((f1 - f0) / t1) * t * t) + math.radians(phi))


def _window(height: Any) -> Any:
    """`height` takes places from -1 to 1."""

    def window(M: int, sym: bool = True) -> Any:
        return height(np.linspace(-1, 1, M, sym)) if M > 1 else np.ones(M)

    return window


hann = _window(lambda x: 0.5 + 0.5 * np.cos(math.pi * x))
hamming = _window(lambda x: 0.54 + 0.46 * np.cos(math.pi * x))
blackman = _window(lambda x: 0.42 + 0.5 * np.cos(math.pi * x) + 0.08 * np.cos(math.tau * x))
bartlett = _window(lambda x: 1 - np.abs(x))
_WINDOWS = {"hann": hann, "hamming": hamming, "blackman": blackman, "bartlett": bartlett}
STAND_INS |= {f"numpy.{name.replace('hann', 'hanning')}": each for name, each in _WINDOWS.items()}
_WINDOWS["boxcar"] = _window(lambda x: 1 + 0 * x)
STAND_INS |= {f"scipy.signal.windows.{name}": each for name, each in _WINDOWS.items()}


@stands_for("numpy.kaiser", "scipy.signal.windows.kaiser")
def kaiser(M: int, beta: float, sym: bool = True) -> Any:
    height = np.vectorize(lambda x: bessel_i(0, beta * math.sqrt(1 - x * x)) / bessel_i(0, beta))
    return _window(height)(M, sym)


@stands_for("scipy.signal.get_window")
def get_window(window: Any, Nx: int, fftbins: bool = True) -> Any:
    if isinstance(window, str):
        return _WINDOWS[window](Nx, not fftbins)
    assert window[0] == "kaiser"
    return kaiser(Nx, window[1], not fftbins)


@stands_for("scipy.signal.hilbert")
def hilbert(x: Any) -> Any:
    count = np.shape(x)[-1]
    steps = np.arange(count)
    return np.fft.ifft(np.fft.fft(x) * (1 + np.sign(steps * (count - 2 * steps))))


@stands_for("scipy.signal.welch")
def welch(
    x: Any,
    fs: float = 1.0,
    window: Any = "hann",
    nperseg: int = 256,
    noverlap: Any = None,
    *,
    scaling: str = "density",
) -> Any:
    assert np.ndim(x) == 1
    assert not np.iscomplexobj(x)
    count = min(nperseg, len(x))
    weights, hop = get_window(window, count), count - (count // 2 if noverlap is None else noverlap)
    pieces = np.array([x[k : k + count] for k in range(0, len(x) - count + 1, hop)])
    spectra = np.fft.rfft((pieces - np.mean(pieces, 1, keepdims=True)) * weights)
    scale = {"density": fs * np.sum(weights * weights), "spectrum": np.sum(weights) ** 2}[scaling]
    power = np.mean(np.abs(spectra) ** 2, 0) / scale
    power[1 : (count + 1) // 2] *= 2
    return np.fft.rfftfreq(count, 1 / fs), power


@stands_for("scipy.signal.periodogram")
def periodogram(
    x: Any, fs: float = 1.0, window: Any = "boxcar", *, scaling: str = "density"
) -> Any:
    return welch(x, fs, window, len(x), scaling=scaling)


def _base(x: Any, peak: int, way: int) -> int:
    """Return the lowest place on one side of a peak, before any higher ground."""
    lowest = at = peak
    while 0 <= at < len(x) and x[at] <= x[peak]:
        lowest, at = at if x[at] < x[lowest] else lowest, at + way
    return lowest


@stands_for("scipy.signal.find_peaks")
def find_peaks(x: Any, height: Any = None, *, distance: Any = None, prominence: Any = None) -> Any:
    assert not np.ndim(height)
    assert not np.ndim(prominence)
    x, found, rise = np.asarray(x, float), [], -1
    for k in range(1, len(x)):
        if rise > 0 and x[k] < x[k - 1] and (height is None or x[rise] >= height):
            found.append((rise + k - 1) // 2)
        rise = k if x[k] > x[k - 1] else rise if x[k] == x[k - 1] else -1
    peaks, notes = np.array(found, int), {}
    if distance is not None:
        kept = np.ones(len(peaks), bool)
        for k in np.argsort(x[peaks], kind="stable")[::-1]:
            if kept[k]:
                kept &= (np.abs(peaks - peaks[k]) >= distance) | (peaks == peaks[k])
        peaks = peaks[kept]
    if prominence is not None:
        left, right = (np.array([_base(x, k, way) for k in peaks], int) for way in (-1, 1))
        sizes = x[peaks] - np.maximum(x[left], x[right])
        kept = sizes >= prominence
        peaks = peaks[kept]
        notes = {"prominences": sizes[kept], "left_bases": left[kept], "right_bases": right[kept]}
    return peaks, notes if height is None else {"peak_heights": x[peaks]} | notes
