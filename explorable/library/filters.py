"""scipy.signal: designing filters, and running them."""

import math
from typing import Any

import numpy as np

from explorable.library.polynomials import poly, polyval
from explorable.library.registry import stands_for
from explorable.library.systems import zpk2tf
from explorable.library.waves import get_window


def _padded(b: Any, a: Any) -> Any:
    b, a = np.atleast_1d(b), np.atleast_1d(a)
    count = max(len(a), len(b))
    return [np.append(part, np.zeros(count - len(part))) / a[0] for part in (b, a)]


@stands_for("scipy.signal.lfilter")
def lfilter(b: Any, a: Any, x: Any, *, zi: Any = None) -> Any:
    """The transposed direct form."""
    assert np.ndim(x) == 1
    forward, back = (list(part) for part in _padded(b, a))
    held, y = [0.0] * len(back) if zi is None else [*zi, 0.0], []
    for value in x:
        out = held[0] + forward[0] * value
        for k in range(1, len(back)):
            held[k - 1] = held[k] + value * forward[k] - out * back[k]
        y.append(out)
    return np.array(y) if zi is None else (np.array(y), np.array(held[:-1]))


@stands_for("scipy.signal.lfilter_zi")
def lfilter_zi(b: Any, a: Any) -> Any:
    b, a = _padded(b, a)
    return np.cumsum((b - a * (np.sum(b) / np.sum(a)))[::-1])[::-1][1:]


def _both_ways(sections: Any, x: Any, edge: int) -> Any:
    """Filter forwards and backwards from a steady state, with each end mirrored in its point."""
    x = np.asarray(x)
    if len(x) <= edge:
        raise ValueError
    y = np.concatenate([2 * x[0] - x[edge:0:-1], x, 2 * x[-1] - x[-2 : -edge - 2 : -1]])
    for _ in range(2):
        level = y[0]
        for b, a in sections:
            y = lfilter(b, a, y, zi=lfilter_zi(b, a) * level)[0]
            level = level * np.sum(b) / np.sum(a)
        y = y[::-1]
    return y[edge : len(y) - edge]


@stands_for("scipy.signal.filtfilt")
def filtfilt(b: Any, a: Any, x: Any, *, padlen: Any = None) -> Any:
    return _both_ways([(b, a)], x, 3 * max(np.size(a), np.size(b)) if padlen is None else padlen)


@stands_for("scipy.signal.sosfilt")
def sosfilt(sos: Any, x: Any) -> Any:
    for row in sos:
        x = lfilter(row[:3], row[3:], x)
    return x


@stands_for("scipy.signal.sosfiltfilt")
def sosfiltfilt(sos: Any, x: Any) -> Any:
    taps = 2 * len(sos) + 1 - min(np.sum(sos[:, 2] == 0), np.sum(sos[:, 5] == 0))
    return _both_ways([(row[:3], row[3:]) for row in sos], x, 3 * taps)


@stands_for("scipy.signal.freqz")
def freqz(b: Any, a: Any = 1, worN: Any = 512, whole: bool = False, *, fs: float = math.tau) -> Any:
    if isinstance(worN, int):
        worN = np.linspace(0, fs if whole else fs / 2, worN, endpoint=False)
    w = np.atleast_1d(worN)
    delay = np.exp(w * (-1j * math.tau / fs))
    return w, polyval(np.atleast_1d(b)[::-1], delay) / polyval(np.atleast_1d(a)[::-1], delay)


@stands_for("scipy.signal.freqz_sos", "scipy.signal.sosfreqz")
def freqz_sos(sos: Any, worN: Any = 512, whole: bool = False, fs: float = math.tau) -> Any:
    parts = [freqz(row[:3], row[3:], worN, whole, fs=fs) for row in sos]
    return parts[0][0], math.prod([gain for _, gain in parts])


def _moved(poles: Any, edges: Any, kind: str) -> Any:
    """Return the zeros, poles and gain of a low pass, once it has been moved to a band."""
    count, centre, width = len(poles), np.sqrt(edges[0] * edges[-1]), edges[-1] - edges[0]
    assert len(edges) == (1 if kind in ("low", "high") else 2)
    if kind == "low":
        return np.zeros(0), poles * edges[0], edges[0] ** count
    if kind == "high":
        return np.zeros(count), edges[0] / poles, 1.0
    poles = poles * width / 2 if kind == "band" else width / 2 / poles
    root = np.sqrt(poles * poles - centre * centre)
    poles = np.append(poles + root, poles - root)
    if kind == "band":
        return np.zeros(count), poles, width**count
    return np.repeat([1j * centre, -1j * centre], count), poles, 1.0


def _pair_nearest(points: list[Any], distance: Any) -> Any:
    """Take the nearest point out, with its conjugate or the next nearest real one."""
    first = min(points, key=distance)
    points.remove(first)
    if first.imag:
        return [first, np.conj(first)]
    second = min([point for point in points if not point.imag], key=distance)
    points.remove(second)
    return [first, second]


def _sections(zeros: Any, poles: Any, gain: float) -> Any:
    """The poles nearest to the unit circle come last, each pair with the nearest zeros."""
    zeros, poles = (
        [z if z.imag > 1e-13 else z.real for z in part if z.imag > -1e-13] + [0.0] * (len(part) % 2)
        for part in (zeros, poles)
    )
    rows = []
    while poles:
        pair = _pair_nearest(poles, lambda z: abs(1 - abs(z)))
        near = _pair_nearest(zeros, lambda z, pole=pair[0]: abs(z - pole))
        rows.append(np.real(np.append(poly(near), poly(pair))))
    found = np.array(rows[::-1])
    found[0, :3] *= gain
    return found


@stands_for("scipy.signal.butter")
def butter(
    N: int, Wn: Any, btype: str = "low", analog: bool = False, output: str = "ba", fs: Any = None
) -> Any:
    kinds = {"lp": "low", "hp": "high", "bp": "band", "bs": "stop", "bandstop": "stop"}
    kind = kinds.get(btype, btype).replace("pass", "")
    assert kind in kinds.values()
    edges = np.atleast_1d(Wn) / (1.0 if fs is None else fs / 2)
    if np.min(edges) <= 0 or (np.max(edges) >= 1 and not analog) or np.any(np.diff(edges) <= 0):
        raise ValueError
    poles = -np.exp(1j * math.pi * np.arange(1 - N, N, 2) / (2 * N))
    zeros, poles, gain = _moved(poles, edges if analog else 4 * np.tan(math.pi * edges / 2), kind)
    if not analog:  # the bilinear transform
        gain = gain * np.real(np.prod(4 - zeros) / np.prod(4 - poles))
        zeros = np.append((4 + zeros) / (4 - zeros), -np.ones(len(poles) - len(zeros)))
        poles = (4 + poles) / (4 - poles)
    if output == "ba":
        return tuple(np.real(part) for part in zpk2tf(zeros, poles, gain))
    assert output == "sos"
    assert not analog
    return _sections(zeros, poles, gain)


@stands_for("scipy.signal.firwin")
def firwin(
    numtaps: int, cutoff: Any, *, window: Any = "hamming", pass_zero: Any = True, fs: Any = 2
) -> Any:
    edges = list(np.atleast_1d(cutoff) / (fs / 2))
    if np.any(np.diff([0, *edges, 1]) <= 0):
        raise ValueError
    edges = [0.0, *edges] if pass_zero in (True, "lowpass", "bandstop") else edges
    if len(edges) % 2 and not numtaps % 2:
        raise ValueError
    edges += [1.0] * (len(edges) % 2)
    lags = np.arange(numtaps) - (numtaps - 1) / 2
    taps = sum((k % 2 * 2 - 1) * edge * np.sinc(edge * lags) for k, edge in enumerate(edges))
    taps = taps * get_window(window, numtaps, False)
    middle = 0 if not edges[0] else 1 if edges[1] == 1 else (edges[0] + edges[1]) / 2
    return taps / np.sum(taps * np.cos(math.pi * lags * middle))
