"""scipy.special: orthogonal polynomials, by their recurrences."""

from typing import Any

import numpy as np

from explorable.library.registry import stands_for


def _recurrence(n: Any, x: Any, following: Any) -> Any:
    assert not np.ndim(n)
    assert 0 <= n == int(n)
    x = np.multiply(x, 1.0)
    before, value = 0, 0 * x + 1
    for k in range(int(n)):
        before, value = value, following(k, x, value, before)
    return value


@stands_for("scipy.special.eval_hermite")
def eval_hermite(n: Any, x: Any) -> Any:
    return _recurrence(n, x, lambda k, x, p, q: 2 * x * p - 2 * k * q)


@stands_for("scipy.special.eval_legendre")
def eval_legendre(n: Any, x: Any) -> Any:
    return _recurrence(n, x, lambda k, x, p, q: ((2 * k + 1) * x * p - k * q) / (k + 1))


@stands_for("scipy.special.eval_chebyt")
def eval_chebyt(n: Any, x: Any) -> Any:
    return _recurrence(n, x, lambda k, x, p, q: (2 if k else 1) * x * p - q)


@stands_for("scipy.special.eval_genlaguerre")
def eval_genlaguerre(n: Any, alpha: Any, x: Any) -> Any:
    return _recurrence(
        n, x, lambda k, x, p, q: ((2 * k + 1 + alpha - x) * p - (k + alpha) * q) / (k + 1)
    )


@stands_for("scipy.special.hermite")
def hermite(n: int) -> Any:
    return lambda x: eval_hermite(n, x)


@stands_for("scipy.special.legendre")
def legendre(n: int) -> Any:
    return lambda x: eval_legendre(n, x)


@stands_for("scipy.special.genlaguerre")
def genlaguerre(n: int, alpha: float) -> Any:
    return lambda x: eval_genlaguerre(n, alpha, x)
