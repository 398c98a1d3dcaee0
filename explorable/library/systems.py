"""scipy.signal: linear systems in continuous time, with one input."""

import math
from typing import Any

import numpy as np

from explorable.library.algebra import expm
from explorable.library.polynomials import poly, polyval, roots, trimmed
from explorable.library.registry import stands_for


class System:
    def step(self, X0: Any = None, T: Any = None, N: Any = None) -> Any:
        return step(self, X0, T, N)

    def impulse(self, X0: Any = None, T: Any = None, N: Any = None) -> Any:
        return impulse(self, X0, T, N)

    def output(self, U: Any, T: Any, X0: Any = None) -> Any:
        return lsim(self, U, T, X0)

    def bode(self, w: Any = None, n: int = 100) -> Any:
        return bode(self, w, n)

    def freqresp(self, w: Any = None, n: int = 10000) -> Any:
        return freqresp(self, w, n)


@stands_for("scipy.signal.TransferFunction")
class TransferFunction(System):
    def __init__(self, num: Any, den: Any) -> None:
        assert np.ndim(num) < 2
        den = trimmed(den)
        num = np.atleast_1d(num) / den[0]
        while len(num) > 1 and abs(num[0]) <= 1e-14:
            num = num[1:]
        self.num, self.den = num, den / den[0]

    @property
    def zeros(self) -> Any:
        return roots(self.num)

    @property
    def poles(self) -> Any:
        return roots(self.den)

    def matrices(self) -> Any:
        """Return the controller's canonical form."""
        count = len(self.den) - 1
        if len(self.num) > count + 1:
            raise ValueError
        num = np.append(np.zeros(count + 1 - len(self.num)), self.num)
        if not count:
            return np.zeros((1, 1)), np.zeros((1, 1)), np.zeros((1, 1)), num[None]
        a = np.vstack([-self.den[1:], np.eye(count - 1, count)])
        return a, np.eye(count, 1), (num[1:] - num[0] * self.den[1:])[None], num[None, :1]


@stands_for("scipy.signal.StateSpace")
class StateSpace(System):
    def __init__(self, A: Any, B: Any, C: Any, D: Any) -> None:
        self.A, self.B, self.C, self.D = (np.atleast_2d(part) for part in (A, B, C, D))

    def matrices(self) -> Any:
        assert self.B.shape == (len(self.A), 1)
        return self.A, self.B, self.C, self.D


@stands_for("scipy.signal.lti")
def lti(*system: Any) -> Any:
    assert len(system) != 3
    return TransferFunction(*system) if len(system) == 2 else StateSpace(*system)


def _system(system: Any) -> Any:
    if isinstance(system, System):
        return system
    return lti(*(zpk2tf(*system) if len(system) == 3 else system))


@stands_for("scipy.signal.zpk2tf")
def zpk2tf(z: Any, p: Any, k: Any) -> Any:
    return k * np.atleast_1d(poly(z)), np.atleast_1d(poly(p))


@stands_for("scipy.signal.tf2zpk")
def tf2zpk(b: Any, a: Any) -> Any:
    system = TransferFunction(b, a)
    return system.zeros, system.poles, system.num[0]


@stands_for("scipy.signal.lsim")
def lsim(system: Any, U: Any, T: Any, X0: Any = None, interp: bool = True) -> Any:
    """Exact steps, for an input that is level or straight between two times."""
    (a, b, c, d), times = _system(system).matrices(), np.asarray(T)
    count, gap = len(a), times[1] - times[0]
    if times[0] < 0 or not np.allclose(np.diff(times), gap):
        raise ValueError
    inputs = np.zeros(len(times)) if U is None or not np.any(U) else np.reshape(U, len(times))
    whole = np.zeros((count + 2, count + 2))
    whole[:count, :count], whole[:count, count], whole[count, -1] = a * gap, b[:, 0] * gap, 1
    whole = expm(whole)[:count]
    carried = whole[:, :count].copy()
    pushes = np.outer(inputs[:-1], whole[:, count])
    if interp:
        pushes += np.outer(np.diff(inputs), whole[:, -1])
    states = [np.zeros(count) if X0 is None else expm(a * times[0]) @ np.ravel(X0)]
    for push in pushes:
        states.append(carried @ states[-1] + push)
    return times, np.squeeze(states @ c.T + np.outer(inputs, d)), np.squeeze(states)


def _times(system: Any, T: Any, N: Any) -> Any:
    """By default, seven time constants of the slowest pole."""
    if T is not None:
        return np.asarray(T)
    slowest = np.min(np.abs(np.real(np.linalg.eigvals(system.matrices()[0]))))
    return np.linspace(0, 7 / (slowest or 1), N or 100)


@stands_for("scipy.signal.step")
def step(system: Any, X0: Any = None, T: Any = None, N: Any = None) -> Any:
    times = _times(_system(system), T, N)
    return lsim(system, np.ones(len(times)), times, X0, False)[:2]


@stands_for("scipy.signal.impulse")
def impulse(system: Any, X0: Any = None, T: Any = None, N: Any = None) -> Any:
    assert X0 is None
    return lsim(system, None, _times(_system(system), T, N), _system(system).matrices()[1])[:2]


def _frequencies(b: Any, a: Any, count: int) -> Any:
    """Return some that span the poles and zeros, as `findfreqs` does."""
    poles, zeros = roots(a) if len(a) > 1 else np.array([-1000.0]), roots(b)
    points = np.append(
        poles[np.imag(poles) >= 0], zeros[(np.abs(zeros) < 1e5) & (np.imag(zeros) >= 0)]
    )
    across, up = np.abs(np.real(points) + (np.abs(points) < 1e-10)), np.imag(points)
    high = round(math.log10(np.max(3 * across + 1.5 * up)) + 0.5)
    return np.logspace(round(math.log10(0.1 * np.min(across + 2 * up)) - 0.5), high, count)


@stands_for("scipy.signal.freqs")
def freqs(b: Any, a: Any, worN: Any = 200) -> Any:
    b, a = np.atleast_1d(b), np.atleast_1d(a)
    w = _frequencies(b, a, worN) if isinstance(worN, int) else np.atleast_1d(worN)
    return w, polyval(b, 1j * w) / polyval(a, 1j * w)


@stands_for("scipy.signal.freqresp")
def freqresp(system: Any, w: Any = None, n: int = 10000) -> Any:
    return freqs(_system(system).num, _system(system).den, n if w is None else w)


@stands_for("scipy.signal.bode")
def bode(system: Any, w: Any = None, n: int = 100) -> Any:
    w, gain = freqresp(system, w, n)
    return w, 20 * np.log10(np.abs(gain)), np.degrees(np.unwrap(np.angle(gain)))
