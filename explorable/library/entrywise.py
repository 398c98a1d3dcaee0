"""NumPy: functions of single entries that the runtime does not have itself."""

import math
from typing import Any

import numpy as np

from explorable.library.registry import member_of, stands_for


@stands_for("numpy.negative")
def negative(x: Any) -> Any:
    return np.multiply(x, -1)


@stands_for("numpy.square")
def square(x: Any) -> Any:
    return np.multiply(x, x)


@stands_for("numpy.exp2", "math.exp2")
def exp2(x: Any) -> Any:
    return np.power(2.0, x)


@stands_for("numpy.fabs")
def fabs(x: Any) -> Any:
    return np.abs(x) * 1.0


@stands_for("numpy.conjugate")
@member_of("array", "conj", "conjugate")
def conjugate(x: Any) -> Any:
    return np.real(x) - 1j * np.imag(x) if iscomplexobj(x) else np.multiply(x, 1)


@stands_for("numpy.iscomplexobj")
def iscomplexobj(x: Any) -> Any:
    return np.asarray(x).dtype == complex


@stands_for("numpy.isfinite")
def isfinite(x: Any) -> Any:
    return np.abs(x) < math.inf


@stands_for("numpy.clip", method=True)
def clip(a: Any, a_min: Any = None, a_max: Any = None, min: Any = None, max: Any = None) -> Any:
    low, high = min if a_min is None else a_min, max if a_max is None else a_max
    a = a if low is None else np.maximum(a, low)
    return a if high is None else np.minimum(a, high)


@stands_for("numpy.round", "numpy.around", method=True)
def round_(a: Any, decimals: int = 0) -> Any:
    scale = 10.0 ** abs(decimals)
    if decimals < 0:
        return np.astype(np.asarray(np.rint(np.divide(a, scale)) * scale), np.asarray(a).dtype)[()]
    return a if np.asarray(a).dtype == int else np.rint(np.multiply(a, scale)) / scale


@stands_for("numpy.logical_not")
def logical_not(x: Any) -> Any:
    return np.asarray(x) == 0


@stands_for("numpy.logical_and")
def logical_and(x1: Any, x2: Any) -> Any:
    return (np.asarray(x1) != 0) & (np.asarray(x2) != 0)


@stands_for("numpy.logical_or")
def logical_or(x1: Any, x2: Any) -> Any:
    return (np.asarray(x1) != 0) | (np.asarray(x2) != 0)


@stands_for("numpy.logical_xor")
def logical_xor(x1: Any, x2: Any) -> Any:
    return logical_not(x1) != logical_not(x2)


@stands_for("numpy.isclose")
def isclose(a: Any, b: Any, rtol: float = 1e-5, atol: float = 1e-8) -> Any:
    near = np.abs(np.subtract(a, b)) <= atol + rtol * np.abs(b)
    return (near & isfinite(b)) | (np.asarray(a) == b)


@stands_for("numpy.select")
def select(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    for condition, chosen in reversed(list(zip(condlist, choicelist, strict=True))):
        default = np.where(condition, chosen, default)
    return default


@stands_for("numpy.heaviside")
def heaviside(x1: Any, x2: Any) -> Any:
    return np.where(logical_not(x1), x2, np.maximum(np.sign(x1), 0.0))[()]


@stands_for("numpy.sinc")
def sinc(x: Any) -> Any:
    turn = math.pi * np.where(logical_not(x), 1e-20, x)
    return np.sin(turn) / turn


@stands_for("numpy.logaddexp")
def logaddexp(x1: Any, x2: Any) -> Any:
    gap = np.where(np.asarray(x1) == x2, 0, np.abs(np.subtract(x1, x2)))
    return np.maximum(x1, x2) + np.log1p(np.exp(-gap))


@stands_for("numpy.copysign")
def copysign(x1: Any, x2: Any) -> Any:
    return np.abs(x1) * np.where((np.asarray(x2) < 0) | (np.divide(1, x2) < 0), -1.0, 1.0)


@stands_for("numpy.fmod")
def fmod(x1: Any, x2: Any) -> Any:
    return np.sign(x1) * np.remainder(np.abs(x1), np.abs(x2))


@stands_for("numpy.fmax")
def fmax(x1: Any, x2: Any) -> Any:
    return np.where(np.isnan(x2) | (np.asarray(x1) >= x2), x1, x2)[()]


@stands_for("numpy.fmin")
def fmin(x1: Any, x2: Any) -> Any:
    return np.where(np.isnan(x2) | (np.asarray(x1) <= x2), x1, x2)[()]


@stands_for("numpy.nan_to_num")
def nan_to_num(x: Any, nan: float = 0.0) -> Any:
    largest = 1.7976931348623157e308
    return clip(np.where(np.isnan(x), nan, x), -largest, largest)


@stands_for("numpy.real_if_close")
def real_if_close(a: Any) -> Any:
    return np.asarray(np.real(a) if np.all(np.abs(np.imag(a)) < 100 * 2.0**-52) else a)


@stands_for("numpy.isreal")
def isreal(x: Any) -> Any:
    return np.imag(x) == 0
