"""Python's own operators, built-in functions and math module, where they are not NumPy's."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from typing import Any

import numpy as np

from explorable.live.rules.base import as_kind, checked, length, rule
from explorable.live.rules.elementwise import astype, round_, truth, where
from explorable.live.value import PYTHON_SCALARS, RULES, Traced, lift, looseness
from explorable.refusal import Untraceable, is_authors_class

_ARITHMETIC = {
    operator.add: np.add,
    operator.sub: np.subtract,
    operator.mul: np.multiply,
    operator.truediv: np.divide,
    operator.floordiv: np.floor_divide,
    operator.mod: np.remainder,
    operator.pow: np.power,
    operator.lshift: np.left_shift,
    operator.rshift: np.right_shift,
    operator.neg: np.negative,
    operator.pos: np.positive,
    operator.invert: np.invert,
    abs: np.absolute,
}
# These take truth values as they are.
_LOGICAL = {
    operator.and_: np.bitwise_and,
    operator.or_: np.bitwise_or,
    operator.xor: np.bitwise_xor,
    operator.lt: np.less,
    operator.le: np.less_equal,
    operator.eq: np.equal,
    operator.ne: np.not_equal,
    operator.matmul: np.matmul,
}


def _operate(function: Any, *operands: Any) -> Any:
    if any(x is None or is_authors_class(type(x)) for x in operands):
        return NotImplemented
    if any(isinstance(x, list | tuple) for x in operands) and not any(
        isinstance(x, Traced) and (x.ndim or (function in _LOGICAL and not x.python))
        for x in operands
    ):
        raise Untraceable("it combines a list with a live number")
    values = [lift(_widened(x, operands)) for x in operands]
    python = all(value.python for value in values)
    if function in _ARITHMETIC and all(value.node.kind == "bool" for value in values) and python:
        values = [as_kind(value, "int") for value in values]
    result = RULES[(_ARITHMETIC.get(function) or _LOGICAL[function])](*values)
    result.node.wraps &= not python
    loose = result.loose
    if function is operator.pow and result.node.kind == "float":
        if all(value.node.kind != "float" for value in values):  # 2 ** n, for any n
            loose = (values[1] >= 0).node
        elif loose and (values[1].node.controls or np.any(values[1].node.value < 0)):
            loose = True
    return Traced(result.node, python, not result.ndim and loose)


def _widened(operand: Any, operands: tuple[Any, ...]) -> Any:
    """Narrow integers lose their width beside a float, so there they can be traced."""
    narrow = type(operand) is np.ndarray and operand.dtype.kind in "iu"
    if narrow and any(isinstance(x, Traced) and x.node.kind == "float" for x in operands):
        return operand.astype(float)
    return operand


RULES.update({function: partial(_operate, function) for function in _ARITHMETIC | _LOGICAL})
RULES[divmod] = lambda a, b: (a // b, a % b)


def _number(value: Any) -> Traced:
    number = lift(value)
    if number.ndim or number.node.kind == "str":
        raise Untraceable("it needs a single number")
    return number


def _as_python(value: Traced) -> Traced:
    return Traced(value.node, python=True)


def _whole(rounding: Any) -> Callable[[Any], Traced]:
    return lambda x: _as_python(as_kind(checked(rounding(_number(x))), "int"))


RULES.update({int: _whole(np.trunc), math.trunc: _whole(np.trunc)})
RULES.update({math.floor: _whole(np.floor), math.ceil: _whole(np.ceil)})
RULES[float] = lambda x: _as_python(astype(_number(x), float))
RULES[bool] = lambda x: _as_python(truth(_number(x)))


@rule(round)
def _round(number: Any, ndigits: Any = None) -> Traced:
    if ndigits is None:
        return _whole(np.rint)(number)
    number = _number(number)
    return Traced(round_(number, ndigits).node, number.python, number.loose)


@rule(len)
def _len(items: Any) -> Any:
    if isinstance(items, Traced) and items.ndim and 0 in items.node.varying:
        return _as_python(length(items, 0))
    return len(items)


def either(test: Any, yes: Any, no: Any) -> Traced:
    """Return one of two scalars, which keeps its own type."""
    yes, no = lift(yes), lift(no)
    if all(word.node.kind == "str" and word.python for word in (yes, no)):
        return _as_python(where(test, yes, no))
    yes, no = _number(yes), _number(no)
    if (yes.node.kind == "bool") != (no.node.kind == "bool"):
        raise Untraceable("it picks between a truth value and a number")
    if yes.node.kind == "bool" and yes.python != no.python:
        raise Untraceable("it picks between two kinds of truth value")
    loose = looseness([yes, no], partial(where, test))
    return Traced(where(test, yes, no).node, yes.python and no.python, loose)


def _extreme(better: Any) -> Callable[..., Any]:
    def implementation(first: Any, /, *rest: Any) -> Any:
        items = [first, *rest] if rest else list(first)
        if not all(isinstance(x, (Traced, *PYTHON_SCALARS, Fraction, np.generic)) for x in items):
            raise Untraceable("it compares more than numbers")
        return reduce(lambda best, item: either(better(item, best), item, best), items)

    return implementation


RULES.update({max: _extreme(operator.gt), min: _extreme(operator.lt)})


def _strict(ufunc: Any) -> Callable[..., Traced]:
    """The math module raises where NumPy gives infinity or NaN."""

    def of(*args: Any) -> Traced:
        return _as_python(astype(checked(ufunc(*map(_number, args))), float))

    return (lambda x: of(x)) if ufunc.nin == 1 else (lambda x, y: of(x, y))


for _name in (
    *("sqrt", "cbrt", "exp", "expm1", "exp2", "log", "log2", "log10", "log1p", "hypot", "fabs"),
    *("sin", "cos", "tan", "asin", "acos", "atan", "atan2", "radians", "degrees", "pow"),
    *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh"),
):
    RULES[getattr(math, _name)] = _strict(getattr(np, _name))
