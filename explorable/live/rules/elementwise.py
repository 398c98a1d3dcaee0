"""Ufuncs and the other functions that work entry by entry."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from explorable.live.primitives import having
from explorable.live.rules.base import as_kind, as_numpy, common_kind, numeric_kind, rule
from explorable.live.traits import Trait
from explorable.live.value import RULES, Traced, apply, lift
from explorable.refusal import Untraceable


def _arithmetic(op: str, *args: Any) -> Traced:
    values = [lift(arg) for arg in args]
    kind = numeric_kind(*values)
    if op in ("less", "less_equal", "isnan"):
        kind = "bool"
    elif op in ("multiply", "minimum", "maximum", "absolute"):
        kind = common_kind(values)
    elif op == "rint" or op == "divide" or op in having(Trait.IRRATIONAL):
        kind = "float"
    return apply(op, *values, kind=kind)


for _name in (
    *("subtract", "multiply", "divide", "floor_divide", "remainder", "absolute", "floor", "rint"),
    *("minimum", "maximum", "less", "less_equal", "isnan", *having(Trait.IRRATIONAL)),
):
    RULES[getattr(np, _name)] = partial(_arithmetic, _name)


@rule(np.add)
def add(a: Any, b: Any) -> Traced:
    a, b = lift(a), lift(b)
    kind = common_kind([a, b])
    return apply({"str": "join", "bool": "maximum"}.get(kind, "add"), a, b, kind=kind)


@rule(np.power)
def power(a: Any, b: Any) -> Traced:
    a, b = lift(a), lift(b)
    whole = numeric_kind(a, b) == "int" and _never_negative(b)
    return apply("power", a, b, kind="int" if whole else "float")


def _never_negative(a: Traced) -> bool:
    if a.node.op == "control":
        return bool(a.node.params[0].low >= 0)
    return not a.node.controls and bool(np.all(a.node.value >= 0))


@rule(np.equal)
def equal(a: Any, b: Any) -> Traced:
    a, b = lift(a), lift(b)
    words = "str" in (a.node.kind, b.node.kind)
    return apply("same" if words else "equal", a, b, kind="bool")


@rule(np.where)
def where(condition: Any, x: Any = None, y: Any = None) -> Any:
    if x is None and y is None:
        return np.nonzero(condition)
    x, y = lift(x), lift(y)
    return apply("where", condition, x, y, kind=common_kind([x, y]))


def truth(a: Any) -> Any:
    a = as_numpy(a)
    return a if a.node.kind == "bool" else a != 0


@rule(np.logical_not)
def logical_not(a: Any) -> Traced:
    return apply("subtract", 1, truth(a), kind="bool")


def _bitwise(on_truths: Any, on_integers: Callable[..., Any]) -> Callable[..., Any]:
    def implementation(*args: Any) -> Any:
        values = [as_numpy(arg) for arg in args]
        if numeric_kind(*values) == "float":
            raise Untraceable("it uses the bits of a float")
        if common_kind(values) == "bool":
            return on_truths(*values)
        return on_integers(*(as_kind(value, "int") for value in values))

    return implementation


@rule(np.clip)
def clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    for bound, limit in (
        (a_min, np.maximum),
        (min, np.maximum),
        (a_max, np.minimum),
        (max, np.minimum),
    ):
        a = a if bound is None else limit(lift(a), bound)
    return a


@rule(np.round, np.around)
def round_(a: Any, decimals: Any = 0) -> Any:
    a, scale = lift(a), 10 ** lift(decimals)
    return as_kind(np.rint(a * scale) / scale, numeric_kind(a))


@rule(np.isclose)
def isclose(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False) -> Any:
    a, b = as_numpy(a), as_numpy(b)
    close = ((abs(a - b) <= atol + rtol * abs(b)) & np.isfinite(b)) | (a == b)
    return close | (np.isnan(a) & np.isnan(b)) if equal_nan else close


@rule(np.astype)
def astype(x: Any, dtype: Any) -> Any:
    x = lift(x)
    if np.dtype(dtype) not in (np.bool_, np.int64, np.float64) or x.node.kind == "str":
        raise Untraceable(f"{np.dtype(dtype)} values are not traced")
    match np.dtype(dtype).kind:
        case "b":
            return truth(x)
        case "i":
            return as_kind(np.trunc(x) if x.node.kind == "float" else x, "int")
    return Traced(as_kind(x, "float").node)


@rule(np.select)
def select(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    for condition, chosen in reversed(list(zip(condlist, choicelist, strict=True))):
        default = where(condition, chosen, default)
    return default


def _logaddexp(a: Any, b: Any) -> Any:
    return where(a == b, a + np.log(2), np.maximum(a, b) + np.log1p(np.exp(-abs(a - b))))


def _derived(formula: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args: formula(*map(as_numpy, args))


_FORMULAS: dict[Any, Callable[..., Any]] = {
    np.negative: lambda a: a * -1,
    np.positive: lambda a: a,
    np.copy: lambda a: a,
    np.fabs: lambda a: as_kind(abs(a), "float"),
    np.float_power: lambda a, b: as_kind(a**b, "float"),
    np.square: lambda a: a * a,
    np.reciprocal: lambda a: 1 / a if a.node.kind == "float" else astype(1 / a, int),
    np.exp2: lambda a: 2.0**a,
    np.logaddexp: _logaddexp,
    np.ceil: lambda a: -np.floor(-a),
    np.trunc: lambda a: where(a < 0, np.ceil(a), np.floor(a)),
    np.sign: lambda a: where(a < 0, -1, where(a > 0, 1, a)),
    np.copysign: lambda a, b: where(b < 0, -abs(a), abs(a)),
    np.heaviside: lambda a, b: where(a == 0, b, np.maximum(np.sign(a), 0)),
    np.fmod: lambda a, b: np.sign(a) * (abs(a) % abs(b)),
    np.fmin: lambda a, b: where(np.isnan(b) | (a <= b), a, b),
    np.fmax: lambda a, b: where(np.isnan(b) | (a >= b), a, b),
    np.divmod: lambda a, b: (a // b, a % b),
    np.sinc: lambda a: where(a == 0, 1, np.sin(np.pi * a) / (np.pi * a)),
    np.deg2rad: lambda a: a * (np.pi / 180),
    np.radians: np.deg2rad,
    np.rad2deg: lambda a: a * (180 / np.pi),
    np.degrees: np.rad2deg,
    np.greater: lambda a, b: b < a,
    np.greater_equal: lambda a, b: b <= a,
    np.not_equal: lambda a, b: ~(a == b),
    np.isinf: lambda a: abs(a) == np.inf,
    np.isfinite: lambda a: ~np.isnan(a * 0),
    np.logical_and: lambda a, b: np.minimum(truth(a), truth(b)),
    np.logical_or: lambda a, b: np.maximum(truth(a), truth(b)),
    np.logical_xor: lambda a, b: truth(a) != truth(b),
    np.bitwise_and: _bitwise(np.logical_and, partial(apply, "bitwise_and")),
    np.bitwise_or: _bitwise(np.logical_or, lambda a, b: a + b - (a & b)),
    np.bitwise_xor: _bitwise(np.logical_xor, lambda a, b: a + b - 2 * (a & b)),
    np.invert: _bitwise(np.logical_not, lambda a: -1 - a),
    np.left_shift: lambda a, b: as_kind(a * 2**b, "int"),
    np.right_shift: lambda a, b: as_kind(a // 2**b, "int"),
}
RULES.update({function: _derived(formula) for function, formula in _FORMULAS.items()})
