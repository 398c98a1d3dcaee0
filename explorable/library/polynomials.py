"""Polynomials: NumPy's older functions, with the highest power first, and `numpy.polynomial`."""

import math
from typing import Any

import numpy as np

from explorable.library.registry import stands_for


@stands_for("numpy.vander")
def vander(x: Any, N: Any = None, increasing: bool = False) -> Any:
    powers = np.arange(len(x) if N is None else N)
    return np.asarray(x)[:, None] ** (powers if increasing else powers[::-1])


@stands_for("numpy.polyfit")
def polyfit(x: Any, y: Any, deg: int, *, w: Any = 1, cov: Any = False) -> Any:
    matrix, heights = (vander(np.asarray(x, float), deg + 1).T * w).T, (np.transpose(y) * w).T
    scale = np.linalg.norm(matrix, axis=0)
    matrix = matrix / scale
    found, squares, _, _ = np.linalg.lstsq(matrix, heights, len(x) * 2.0**-52)
    found = (found.T / scale).T
    if not cov:
        return found
    assert np.ndim(y) == 1
    variance = 1 if cov == "unscaled" else squares[0] / (len(x) - deg - 1)
    return found, np.linalg.inv(matrix.T @ matrix) / np.outer(scale, scale) * variance


@stands_for("numpy.polyval")
def polyval(p: Any, x: Any) -> Any:
    value = np.zeros_like(x)
    for coefficient in p:
        value = value * x + coefficient
    return value


def _like(coefficients: Any, *given: Any) -> Any:
    """A result is a poly1d if an argument was."""
    return Poly1d(coefficients) if any(isinstance(p, Poly1d) for p in given) else coefficients


def _array(p: Any) -> Any:
    return p.coeffs if isinstance(p, Poly1d) else np.atleast_1d(p)


def trimmed(p: Any) -> Any:
    """Return some coefficients without their leading zeros."""
    p, start = _array(p), 0
    while start < len(p) - 1 and p[start] == 0:
        start += 1
    return p[start:] if len(p) else np.zeros(1, p.dtype)


@stands_for("numpy.polyder")
def polyder(p: Any, m: int = 1) -> Any:
    found = _array(p)
    for _ in range(m):
        found = found[:-1] * np.arange(len(found) - 1, 0, -1)
    return _like(found, p)


@stands_for("numpy.polyint")
def polyint(p: Any, m: int = 1, k: Any = 0) -> Any:
    found = _array(p)
    for constant in np.full(m, k):
        found = np.append(found / np.arange(len(found), 0, -1), constant)
    return _like(found, p)


@stands_for("numpy.polyadd")
def polyadd(a1: Any, a2: Any) -> Any:
    a, b = _array(a1), _array(a2)
    a = np.append(np.zeros(max(len(b) - len(a), 0), a.dtype), a)
    return _like(a + np.append(np.zeros(len(a) - len(b), b.dtype), b), a1, a2)


@stands_for("numpy.polysub")
def polysub(a1: Any, a2: Any) -> Any:
    return _like(polyadd(_array(a1), -_array(a2)), a1, a2)


@stands_for("numpy.polymul")
def polymul(a1: Any, a2: Any) -> Any:
    return _like(np.convolve(trimmed(a1), trimmed(a2)), a1, a2)


@stands_for("numpy.polydiv")
def polydiv(u: Any, v: Any) -> Any:
    divisor = _array(v) * 1.0
    rest, quotient = _array(u) + 0 * divisor[0], []
    for k in range(len(rest) - len(divisor) + 1):
        quotient.append(rest[k] / divisor[0])
        rest[k : k + len(divisor)] -= quotient[-1] * divisor
    while len(rest) > 1 and abs(rest[0]) <= 1e-8:
        rest = rest[1:]
    return _like(np.array(quotient or [0.0]), u, v), _like(rest, u, v)


@stands_for("numpy.poly")
def poly(seq_of_zeros: Any) -> Any:
    assert np.ndim(seq_of_zeros) == 1
    found: Any = [1.0]
    for root in seq_of_zeros:
        found = np.convolve(found, [1, -root])
    paired = np.all(np.sort(seq_of_zeros) == np.sort(np.conj(seq_of_zeros)))
    return (np.real(found) if paired else found) if len(seq_of_zeros) else 1.0


@stands_for("numpy.roots")
def roots(p: Any) -> Any:
    p = _array(p)
    used = np.flatnonzero(p)
    if not len(used):
        return np.zeros(0)
    inner, found = p[used[0] : used[-1] + 1], np.zeros(len(p) - 1 - used[-1])
    if len(inner) > 1:
        companion = np.vstack([-inner[1:] / inner[0], np.eye(len(inner) - 1)[:-1]])
        found = np.concatenate([np.linalg.eigvals(companion), found])
    return found if np.any(np.imag(found)) else np.real(found)


@stands_for("numpy.poly1d")
class Poly1d:
    def __init__(self, c_or_r: Any, r: bool = False) -> None:
        self.coeffs = self.coef = self.c = trimmed(poly(c_or_r) if r else c_or_r)
        self.coefficients, self.order = self.c, len(self.c) - 1

    @property
    def roots(self) -> Any:
        return roots(self.c)

    r = roots

    def __call__(self, val: Any) -> Any:
        return polyval(self.c, val)

    def __len__(self) -> int:
        return self.order

    def __iter__(self) -> Any:
        return iter(self.c)

    def __getitem__(self, power: int) -> Any:
        return self.c[self.order - power] if 0 <= power <= self.order else 0 * self.c[0]

    def __neg__(self) -> Any:
        return Poly1d(-self.c)

    def __add__(self, other: Any) -> Any:
        return polyadd(self, other)

    def __sub__(self, other: Any) -> Any:
        return polysub(self, other)

    def __rsub__(self, other: Any) -> Any:
        return polysub(other, self)

    def __mul__(self, other: Any) -> Any:
        return polymul(self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, power: int) -> Any:
        return math.prod([self] * power, start=Poly1d([1]))

    def deriv(self, m: int = 1) -> Any:
        return polyder(self, m)

    def integ(self, m: int = 1, k: Any = 0) -> Any:
        return polyint(self, m, k)


@stands_for("numpy.polynomial.polynomial.polyval")
def rising_value(x: Any, c: Any) -> Any:
    assert np.ndim(c) == 1
    return polyval(np.asarray(c)[::-1] * 1.0, x)


@stands_for("numpy.polynomial.polynomial.polyfit")
def rising_fit(x: Any, y: Any, deg: int) -> Any:
    return polyfit(x, y, deg)[::-1]


@stands_for("numpy.polynomial.Polynomial")
class Polynomial:
    """Its variable is x mapped from `domain` to the interval from -1 to 1."""

    def __init__(self, coef: Any, domain: Any = (-1, 1)) -> None:
        self.coef, self.domain = np.atleast_1d(coef) * 1.0, np.array(domain, float)
        low, high = self.domain
        self.stretch, self.shift = 2 / (high - low), -(high + low) / (high - low)

    @classmethod
    def fit(cls, x: Any, y: Any, deg: int) -> Any:
        found = cls([0], [np.min(x), np.max(x)])
        found.coef = rising_fit(found.shift + found.stretch * np.asarray(x), y, deg)
        return found

    def __call__(self, arg: Any) -> Any:
        return rising_value(self.shift + self.stretch * np.asarray(arg), self.coef)

    def __iter__(self) -> Any:
        return iter(self.coef)

    def joined(self, rule: Any, other: Any) -> Any:
        if isinstance(other, Polynomial):
            assert np.array_equal(self.domain, other.domain)
            other = other.coef
        found = rule(self.coef[::-1], np.atleast_1d(other)[::-1])
        return Polynomial(trimmed(found)[::-1], self.domain)

    def __add__(self, other: Any) -> Any:
        return self.joined(polyadd, other)

    def __sub__(self, other: Any) -> Any:
        return self.joined(polysub, other)

    def __mul__(self, other: Any) -> Any:
        return self.joined(polymul, other)

    __radd__, __rmul__ = __add__, __mul__

    def degree(self) -> int:
        return len(self.coef) - 1

    def convert(self) -> Any:
        found: Any = Polynomial([0])
        for coefficient in self.coef[::-1]:
            found = found * [self.shift, self.stretch] + coefficient
        return found

    def deriv(self, m: int = 1) -> Any:
        found = polyder(self.coef[::-1], m)[::-1] * self.stretch**m
        return Polynomial(found if len(found) else [0], self.domain)

    def integ(self) -> Any:
        return Polynomial(polyint(self.coef[::-1])[::-1] / self.stretch, self.domain)

    def roots(self) -> Any:
        return (np.sort(roots(self.coef[::-1])) - self.shift) / self.stretch
