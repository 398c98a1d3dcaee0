"""scipy.special: the gamma, beta, error, logistic and Bessel families."""

import math
from typing import Any

import numpy as np

from explorable.library.registry import STAND_INS, new_cache, stands_for

TINY, EPSILON = 1e-300, 2.0**-53
_STIRLING = (1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360, 1 / 156)
_BERNOULLI = (1 / 12, -1 / 120, 1 / 252, -1 / 240, 1 / 132, -691 / 32760, 1 / 12)
_LAST_BETA = new_cache()


def entrywise(function: Any) -> Any:
    """Return a function of floats as one of arrays, which gives NaN for NaN."""

    def checked(*args: Any) -> Any:
        for arg in args:
            if arg != arg:
                return math.nan
        return function(*args)

    return lambda *args: np.vectorize(checked, otypes=[float])(*args)[()]


def _series(terms: Any, x: float) -> float:
    total = 0.0
    for k in range(len(terms) - 1, -1, -1):
        total = total * x + terms[k]
    return total


def log(x: float) -> float:
    return math.log(x) if x > 0 else -math.inf if x == 0 else math.nan


def exp(x: float) -> float:
    return math.exp(x) if x < 709.78 else math.inf if x == x else x


def _sin_pi(x: float) -> float:
    whole = round(x)
    return math.sin(math.pi * (x - whole)) * (1 - whole % 2 * 2)


@stands_for("math.lgamma")
def log_gamma(x: float) -> float:
    """Stirling's series, once the argument has been raised past 12."""
    if x == 1 or x == 2 or not math.isfinite(x):
        return 0.0 if math.isfinite(x) else abs(x)
    if x <= 0:
        return math.log(math.pi) - log(abs(_sin_pi(x))) - log_gamma(1 - x)
    raised = 1.0
    while x < 12:
        raised, x = raised * x, x + 1
    return (
        (x - 0.5) * math.log(x)
        - x
        + 0.9189385332046728
        + _series(_STIRLING, 1 / (x * x)) / x
        - math.log(raised)
    )


@stands_for("math.gamma")
def gamma_of(x: float) -> float:
    if x > 171.7 or x == 0:
        return math.inf
    if x == round(x):
        return float(math.factorial(round(x) - 1)) if x > 0 else math.nan
    return exp(log_gamma(x)) if x > 0 else math.pi / (_sin_pi(x) * gamma_of(1 - x))


def digamma_of(x: float) -> float:
    if x <= 0:
        return (
            -math.inf
            if x == 0
            else math.nan
            if x == round(x)
            else digamma_of(1 - x) - math.pi / math.tan(math.pi * x)
        )
    lowered = 0.0
    while x < 12:
        lowered, x = lowered + 1 / x, x + 1
    return math.log(x) - 0.5 / x - _series(_BERNOULLI, 1 / (x * x)) / (x * x) - lowered


def log_beta(a: float, b: float) -> float:
    """A density asks for the same one at each of its points."""
    if not _LAST_BETA or _LAST_BETA[0] != a or _LAST_BETA[1] != b:
        _LAST_BETA[:] = [a, b, log_gamma(a) + log_gamma(b) - log_gamma(a + b)]
    return float(_LAST_BETA[2])


def _continued(start: float, term: Any) -> float:
    """Lentz's method for start + a1 / (b1 + a2 / (b2 + ...)), where term(k) gives both."""
    value, d = start or TINY, 0.0
    c = value
    for k in range(1, 100_000):
        a, b = term(k)
        d, c = 1 / (b + a * d or TINY), b + a / c or TINY
        value *= c * d
        if abs(c * d - 1) < 4 * EPSILON:
            break
    return value


def gamma_shares(a: float, x: float) -> tuple[float, float]:
    """Return the regularised incomplete gamma function, and its complement."""
    if a <= 0 or x <= 0 or x == math.inf:
        return (math.nan, math.nan) if a <= 0 or x < 0 else (float(x > 0), float(x == 0))
    front = math.exp(a * math.log(x) - x - log_gamma(a))
    if x >= a + 1:
        upper = front / _continued(x + 1 - a, lambda k: (k * (a - k), x + 2 * k + 1 - a))
        return 1 - upper, upper
    total = term = 1 / a
    while term > total * EPSILON:
        a += 1
        term *= x / a
        total += term
    return front * total, 1 - front * total


def beta_share(a: float, b: float, x: float) -> float:
    """Return the regularised incomplete beta function."""
    if min(a, b) <= 0 or not 0 < x < 1:
        return float(x) if min(a, b) > 0 and x in (0, 1) else math.nan
    if x > (a + 1) / (a + b + 2):
        return 1 - beta_share(b, a, 1 - x)

    def term(k: int) -> tuple[float, float]:
        m = k // 2
        top = -(a + m) * (a + b + m) if k % 2 else m * (b - m)
        return top * x / ((a + k - 1) * (a + k)), 1

    return math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta(a, b)) / a / _continued(1, term)


@stands_for("math.erf")
def erf_of(x: float) -> float:
    if not abs(x) < 2:
        return math.copysign(1 - erfc_of(abs(x)), x)
    total, twice = 1.0, 2 * x * x
    for k in range(2 * int(12 + 12 * abs(x)) + 1, 1, -2):
        total = 1 + total * twice / k
    return total * x * math.exp(-x * x) * 1.1283791670955126


@stands_for("math.erfc")
def erfc_of(x: float) -> float:
    """Laplace's continued fraction, for the tail."""
    if x < 2:
        return 1 - erf_of(x)
    rest = x
    for k in range(int(8 + 220 / (x * x)) if x == x else 0, 0, -1):
        rest = x + k / 2 / rest
    return math.exp(-x * x) / rest * 0.5641895835477563


def ndtr_of(x: float) -> float:
    return erfc_of(-x / math.sqrt(2)) / 2


def solved(gap: Any, slope: Any, x: float, low: float, high: float) -> float:
    """Find where a rising function is zero: by Newton's steps, or by halving where they stray."""
    for _ in range(2000):
        if (value := gap(x)) == 0:
            break
        low, high = (x, high) if value < 0 else (low, x)
        moved = x - value / (slope(x) or TINY)
        if not low < moved < high:
            moved = 2 * x + 1 if high == math.inf else (low + high) / 2 if low else high / 16
        x, last = moved, x
        if abs(x - last) <= 1e-14 * abs(x):
            break
    return x


def gamma_point(a: float, below: float, above: float) -> float:
    """Return the x with given shares of the gamma function on its two sides."""
    if a <= 0 or min(below, above) <= 0:
        return math.nan if a <= 0 or min(below, above) < 0 else math.inf if below else 0.0
    side, share = (0, below) if below < above else (1, above)

    def gap(x: float) -> float:
        return (log(gamma_shares(a, x)[side]) - math.log(share)) * (1 - 2 * side)

    def slope(x: float) -> float:
        return exp((a - 1) * log(x) - x - log_gamma(a) - log(gamma_shares(a, x)[side]))

    return solved(gap, slope, a, 0, math.inf)


def beta_point(a: float, b: float, share: float) -> float:
    if min(a, b) <= 0 or not 0 < share < 1:
        return float(share) if min(a, b) > 0 and share in (0, 1) else math.nan

    def slope(x: float) -> float:
        return exp((a - 1) * log(x) + (b - 1) * log(1 - x) - log_beta(a, b))

    return solved(lambda x: beta_share(a, b, x) - share, slope, a / (a + b), 0, 1)


def erfcinv_of(y: float) -> float:
    return math.sqrt(gamma_point(0.5, 1 - y, y)) if y <= 1 else -erfcinv_of(2 - y)


def erfinv_of(y: float) -> float:
    return math.copysign(math.sqrt(gamma_point(0.5, abs(y), 1 - abs(y))), y)


def ndtri_of(p: float) -> float:
    """Hastings's approximation, and then Halley's steps."""
    if p > 0.5:
        return -ndtri_of(1 - p)
    if p < 1e-300 or p > 0.49:
        return 0.0 - math.sqrt(2) * erfcinv_of(2 * p)
    t = math.sqrt(-2 * math.log(p))
    x = (2.30753 + 0.27061 * t) / (1 + t * (0.99229 + 0.04481 * t)) - t
    for _ in range(3 if p > 1e-9 else 6):
        gap = (ndtr_of(x) - p) * math.exp(x * x / 2) * 2.5066282746310002
        x -= gap / (1 + x * gap / 2)
    return x


def _integral(function: Any, end: float) -> float:
    """The tanh-sinh rule from 0, for a smooth function."""
    total = 0.0
    for k in range(-420, 421):
        inner = math.pi / 2 * math.sinh(k / 128)
        total += (
            function(end / (1 + math.exp(-2 * inner))) * math.cosh(k / 128) / math.cosh(inner) ** 2
        )
    return total * end * math.pi / 512


def _reach(x: float, v: float) -> float:
    """Return a t past which exp(v t - x sinh t) is of no account."""
    return math.asinh((50 + 20 * abs(v)) / x) + 1


def _bessel_series(v: float, x: float, sign: int) -> float:
    term = total = (
        (x / 2) ** v / gamma_of(v + 1) if v < 170 else exp(v * log(x / 2) - log_gamma(v + 1))
    )
    k = 0
    while abs(term) > abs(total) * EPSILON:
        k += 1
        term *= sign * x * x / (4 * k * (k + v))
        total += term
    return float(total)


def bessel_j(v: float, x: float) -> float:
    """A power series while little cancels in it, and then Schläfli's integral."""
    if v == round(v) and (v < 0 or x < 0):
        return bessel_j(abs(v), abs(x)) * (1 - round(v) % 2 * 2 * ((v < 0) != (x < 0)))
    if x < 0 or x * x < 12 * (abs(v) + 2):
        return _bessel_series(v, x, -1) if x >= 0 else math.nan
    if v == round(v):  # over a whole period, equal steps are exact
        count = math.ceil(x + v + 40)
        return (
            sum(
                math.cos(
                    math.pi * (k + 0.5) / count * v - x * math.sin(math.pi * (k + 0.5) / count)
                )
                for k in range(count)
            )
            / count
        )
    tail = _integral(lambda t: math.exp(-x * math.sinh(t) - v * t), _reach(x, v))
    return (_around(math.cos, v, x) - _sin_pi(v) * tail) / math.pi


def _around(wave: Any, v: float, x: float) -> float:
    """Integrate over half a turn, in pieces that each hold few swings."""
    parts = math.ceil((x + abs(v)) / 60)

    def piece(start: float) -> float:
        return _integral(lambda t: wave(x * math.sin(start + t) - v * (start + t)), math.pi / parts)

    return sum(piece(k * math.pi / parts) for k in range(parts))


def bessel_y(v: float, x: float) -> float:
    if x <= 0:
        return -math.inf if x == 0 else math.nan
    turn = math.cos(math.pi * v)
    tail = _integral(
        lambda t: exp(v * t - x * math.sinh(t)) + turn * exp(-v * t - x * math.sinh(t)),
        _reach(x, v),
    )
    return (_around(math.sin, v, x) - tail) / math.pi


def bessel_i(v: float, x: float) -> float:
    if v == round(v):
        return _bessel_series(abs(v), abs(x), 1) * (1 - round(v) % 2 * 2 * (x < 0))
    return _bessel_series(v, x, 1) if x >= 0 else math.nan


def bessel_k(v: float, x: float) -> float:
    if x <= 0:
        return math.inf if x == 0 else math.nan
    return (
        _integral(
            lambda t: exp(v * t - x * math.cosh(t)) + exp(-v * t - x * math.cosh(t)), _reach(x, v)
        )
        / 2
    )


def _of_order(function: Any, v: int) -> Any:
    return lambda x: function(v, x)


_OF_FLOATS: dict[str, Any] = {
    "gamma": gamma_of,
    "gammaln": log_gamma,
    "digamma": digamma_of,
    "betaln": log_beta,
    "beta": lambda a, b: (
        gamma_of(a) * gamma_of(b) / gamma_of(a + b) if min(a, b) <= 0 else exp(log_beta(a, b))
    ),
    "gammainc": lambda a, x: gamma_shares(a, x)[0],
    "gammaincc": lambda a, x: gamma_shares(a, x)[1],
    "gammaincinv": lambda a, y: gamma_point(a, y, 1 - y),
    "gammainccinv": lambda a, y: gamma_point(a, 1 - y, y),
    "betainc": beta_share,
    "betaincinv": beta_point,
    "erf": erf_of,
    "erfc": erfc_of,
    "erfinv": lambda y: erfinv_of(y) if abs(y) <= 1 else math.nan,
    "erfcinv": lambda y: erfcinv_of(y) if 0 <= y <= 2 else math.nan,
    "ndtr": ndtr_of,
    "ndtri": lambda p: ndtri_of(p) if 0 <= p <= 1 else math.nan,
    "expit": lambda x: 1 / (1 + exp(-x)),
    "logit": lambda p: log(p) - log(1 - p),
    "xlogy": lambda x, y: x * log(y) if x else 0.0,
    "factorial": lambda n: gamma_of(n + 1) if n >= 0 else 0.0,
    "comb": lambda n, k: float(math.comb(round(n), round(k))) if 0 <= k <= n else 0.0,
    "jv": bessel_j,
    "yv": bessel_y,
    "yn": bessel_y,
    "iv": bessel_i,
    "kv": bessel_k,
    "kn": bessel_k,
}
_OF_FLOATS |= {
    f"{name}{v}": _of_order(_OF_FLOATS[f"{name}v"], v) for name in "jyik" for v in (0, 1)
}
STAND_INS |= {f"scipy.special.{name}": entrywise(function) for name, function in _OF_FLOATS.items()}


@stands_for("scipy.special.logsumexp")
def logsumexp(a: Any, axis: Any = None) -> Any:
    most = np.max(a, axis, keepdims=True)
    return np.log(np.sum(np.exp(a - most), axis)) + np.max(a, axis)


@stands_for("scipy.special.softmax")
def softmax(x: Any, axis: Any = None) -> Any:
    weights = np.exp(x - np.max(x, axis, keepdims=True))
    return weights / np.sum(weights, axis, keepdims=True)
