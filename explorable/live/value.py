"""The traced value that authors compute with. NumPy hands it every operation that it meets."""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import cache, reduce
from inspect import signature
from numbers import Real
from typing import Any

import numpy as np

from explorable.live import tokens
from explorable.live.conversions import WAYS_OUT, Conversions
from explorable.live.escapes import Frozen, check_replaced, note_replaced
from explorable.live.formatting import parse_spec
from explorable.live.graph import Kind, Node, constant, exact_value, operation, starting_value
from explorable.live.numbers import Array
from explorable.live.strings import LiveString
from explorable.refusal import Refusal

# What NumPy's functions and ufuncs do to traced values; the `rules` package fills it.
RULES: dict[Any, Callable[..., Any]] = {}

# While it is set, nothing is traced: it turns each live node into a plain array instead.
type Pin = Callable[[Node], Array]
_pin: ContextVar[Pin | None] = ContextVar("pin", default=None)

_KINDS: dict[str, Kind] = {"b": "bool", "i": "int", "u": "int", "f": "float", "U": "str"}
_METHODS = {
    *("sum", "mean", "prod", "min", "max", "argmin", "argmax", "var", "std", "all", "any"),
    *("cumsum", "cumprod", "argsort", "clip", "round", "dot", "ravel", "copy", "astype", "take"),
    *("squeeze", "swapaxes", "repeat", "median", "quantile", "trapezoid"),
}


def _operators(ufunc: Any) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return (
        lambda self, other: dispatch(ufunc, (self, other), {}),
        lambda self, other: dispatch(ufunc, (other, self), {}),
    )


def _method(function: Any) -> Callable[..., Any]:
    return lambda *args, **keywords: dispatch(function, args, keywords)


class Traced(Conversions):
    """An immutable array that remembers how it was made. It is live if a control is behind it."""

    def __init__(self, node: Node) -> None:
        self.node = node

    __add__, __radd__ = _operators(np.add)
    __sub__, __rsub__ = _operators(np.subtract)
    __mul__, __rmul__ = _operators(np.multiply)
    __truediv__, __rtruediv__ = _operators(np.divide)
    __floordiv__, __rfloordiv__ = _operators(np.floor_divide)
    __mod__, __rmod__ = _operators(np.remainder)
    __divmod__, __rdivmod__ = _operators(np.divmod)
    __pow__, __rpow__ = _operators(np.power)
    __matmul__, __rmatmul__ = _operators(np.matmul)
    __and__, __rand__ = _operators(np.bitwise_and)
    __or__, __ror__ = _operators(np.bitwise_or)
    __xor__, __rxor__ = _operators(np.bitwise_xor)
    __lshift__, __rlshift__ = _operators(np.left_shift)
    __rshift__, __rrshift__ = _operators(np.right_shift)
    __lt__, __gt__ = _operators(np.less)
    __le__, __ge__ = _operators(np.less_equal)
    __eq__, __ne__ = _method(np.equal), _method(np.not_equal)
    __hash__ = Conversions.__hash__
    __neg__, __pos__ = _method(np.negative), _method(np.positive)
    __abs__, __invert__ = _method(np.absolute), _method(np.invert)
    __getitem__, flatten = _method(operator.getitem), _method(np.ravel)
    T = property(_method(np.transpose))
    size = property(_method(np.size))
    shape = property(_method(np.shape))

    @property
    def ndim(self) -> int:
        return self.node.value.ndim

    @property
    def value(self) -> Any:
        """The value at the starting state, as plain NumPy. It does not follow the reader."""
        return self.as_plain(starting_value(self.node))

    def as_plain(self, array: Array) -> Any:
        """Return this value at some state, typed as plain Python and NumPy would have it."""
        array = self.node.rounded(array)
        countable = self.node.kind != "int" or bool(np.all(abs(array) < 2**63))
        array = array.astype(self.node.kind if countable else float)
        return array if array.ndim else array.item()

    def reshape(self, *shape: Any) -> Any:
        return dispatch(np.reshape, (self, shape[0] if len(shape) == 1 else shape), {})

    def transpose(self, *axes: Any) -> Any:
        return dispatch(np.transpose, (self, axes[0] if len(axes) == 1 else axes or None), {})

    def __round__(self, digits: int | None = None) -> Any:
        return self.round().astype(int) if digits is None else self.round(digits)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name in _METHODS:
            return _method(getattr(np, name)).__get__(self)
        if self.node.kind == "str" and hasattr(str, name):
            return getattr(self._plain(f".{name}() cannot follow a live word; use @tabulate"), name)
        if not hasattr(np.ndarray, name):
            raise AttributeError(f"a traced value has no attribute '{name}'")
        hint = "np.sort(x)" if name == "sort" else WAYS_OUT
        return getattr(self._plain(f".{name} does not work on a live value; use {hint}"), name)

    def __array_ufunc__(self, ufunc: Any, method: str, *args: Any, **keywords: Any) -> Any:
        if method == "outer":
            left, right = args
            args = (lift(left)[(..., *[None] * lift(right).ndim)], right)
        elif ufunc.__name__ == "clip":  # what an array's own clip() calls
            ufunc = np.clip
        elif method != "__call__":
            ufunc = getattr(ufunc, method)
        (target, *_) = keywords.get("out", [None])
        if target is not args[0] or _pin.get() or not isinstance(target, np.ndarray):
            return dispatch(ufunc, args, keywords)
        del keywords["out"]
        result = dispatch(ufunc, args, keywords)
        note_replaced(target)
        return result

    def __array_function__(self, function: Any, types: Any, args: Any, keywords: Any) -> Any:
        return dispatch(function, args, keywords)

    def __len__(self) -> int:
        if not self.ndim:
            raise TypeError("a single number has no length")
        if 0 not in self.node.varying:
            return len(self.node.value)
        message = "this array's length is live, so Python cannot count or loop over it; use .size"
        return len(self._plain(f"{message}, NumPy's functions on the whole array, or @tabulate"))

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))

    def __contains__(self, item: Any) -> bool:
        return bool(np.any(self == item))

    def __setitem__(self, key: Any, value: Any) -> None:
        raise Refusal("traced values are immutable; make a new one with np.where or exact([...])")

    def __format__(self, spec: str) -> str:
        if self.node.controls and not _pin.get():
            return LiveString(tokens.token(text_node(self, spec)))
        fixed = plain(self) if self.node.controls else self
        try:
            return str(exact_value(text_node(fixed, spec)).item())
        except Refusal:  # text that the script never redoes may use all of Python's formats
            return format(plain(self), spec)

    def __repr__(self) -> str:
        return format(self)

    def __deepcopy__(self, memo: Any) -> Traced:
        return self

    def _plain(self, refusal: str) -> Any:
        if self.node.controls and not _pin.get():
            raise Frozen(refusal)
        return plain(self)


def apply(op: str, *args: Any, params: tuple[Any, ...] = (), kind: Kind | None = None) -> Traced:
    """Record a primitive; its result is of its first argument's kind unless told otherwise."""
    nodes = tuple(lift(arg).node for arg in args)
    return Traced(operation(op, nodes, params, kind or nodes[0].kind))


def lift(value: Any) -> Traced:
    """Return a number, word, array or list as a traced value. Arrays are copied."""
    if isinstance(value, Traced):
        return value
    if isinstance(value, str) and tokens.has_token(value):
        parts = [lift(p) if isinstance(p, str) else Traced(p) for p in tokens.split(value)]
        return reduce(lambda left, right: apply("join", left, right), parts)
    if isinstance(value, np.ndarray) and value.dtype.kind in "OU":
        value = value.tolist()
    if isinstance(value, list | tuple) and any(nodes_in(value)):
        stacked: Traced = RULES[np.stack](value)
        return stacked
    array, kind = as_array(value)
    if kind is None:
        raise Refusal(
            f"a {type(value).__name__} cannot be traced, only real numbers, words and arrays of "
            f"them; use {WAYS_OUT}"
        )
    storage = {"bool": int, "str": object}.get(kind, array.dtype)
    return Traced(constant(array.astype(storage, copy=False), kind))


def as_array(value: Any) -> tuple[Array, Kind | None]:
    """Return a copy of a plain value as an array, with its kind if it is one that can be traced."""
    array = np.array(np.ma.filled(value * 1.0, np.nan) if np.ma.isMaskedArray(value) else value)
    if array.dtype == np.uint64:  # it would turn to floats beside any other integer
        array = array.astype(object)
    if array.dtype == object and all(isinstance(x, int | Fraction | float) for x in array.flat):
        return array, "int" if all(isinstance(x, int) for x in array.flat) else "float"
    return array, _KINDS.get(array.dtype.kind)


def fresh(value: Any) -> Any:
    """Copy the arrays and lists in a call's arguments, for a function that is called many times."""
    if type(value) in (list, tuple):
        return type(value)(map(fresh, value))
    if type(value) is dict:
        return {key: fresh(item) for key, item in value.items()}
    return value.copy() if isinstance(value, np.ndarray) else value


def text_node(value: Any, spec: str, bracket: bool = False) -> Node:
    traced = lift(value)
    if tokens.has_token(spec):
        raise Refusal("a format cannot be live; round the value instead, as in np.round(x, n)")
    if spec and traced.node.kind == "str":
        raise Refusal(f"the format '{spec}' is for numbers, and this value is text; remove it")
    truths = traced.node.kind == "bool" and not spec
    return apply("format", traced, params=(parse_spec(spec), truths, bracket), kind="str").node


def nodes_in(value: Any) -> Iterator[Node]:
    """Yield the nodes in a value, looking inside lists, dictionaries and f-strings."""
    if isinstance(value, Traced):
        yield value.node
    elif isinstance(value, str) and tokens.has_token(value):
        yield from (part for part in tokens.split(value) if isinstance(part, Node))
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            if not isinstance(item, Real):
                yield from nodes_in(item)
    elif isinstance(value, slice):
        yield from nodes_in([value.start, value.stop, value.step])


def is_live(value: Any) -> bool:
    return any(node.controls for node in nodes_in(value))


def plain(value: Any, pin: Pin | None = None) -> Any:
    """Return a value with plain NumPy in place of all that is traced in it."""
    if isinstance(value, Traced):
        pin = (pin or _pin.get()) if value.node.controls else None
        return value.as_plain((pin or starting_value)(value.node))
    if not any(nodes_in(value)):
        return value
    if isinstance(value, str):
        parts = tokens.split(value)
        return "".join(p if isinstance(p, str) else plain(Traced(p), pin) for p in parts)
    if isinstance(value, slice):
        return slice(*plain([value.start, value.stop, value.step], pin))
    if isinstance(value, dict):
        return {key: plain(item, pin) for key, item in value.items()}
    items = [plain(item, pin) for item in value]
    return items if isinstance(value, list) else getattr(type(value), "_make", tuple)(items)


@contextmanager
def pinned(pin: Pin) -> Iterator[None]:
    previous = _pin.set(pin)
    try:
        yield
    finally:
        _pin.reset(previous)


def is_pinned() -> bool:
    return _pin.get() is not None


def dispatch(function: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    check_replaced()
    rule = RULES.get(function)
    unknown = rule and _unknown_arguments(rule, len(args), *keywords)
    if rule and not unknown and not _pin.get():
        return rule(*args, **keywords)
    if is_live([args, keywords]) and not _pin.get():
        raise Frozen(
            f"{unknown or ''}{function.__name__}() cannot follow a live value; write it with the "
            f"supported operations, or use {WAYS_OUT}"
        )
    if function is np.power and np.any(np.less(plain(args[1]), 0)):
        function = np.float_power  # NumPy refuses 10 ** -n on integers, and tracing does not
    return function(*plain(args), **plain(keywords))


@cache
def _unknown_arguments(rule: Callable[..., Any], count: int, *keywords: str) -> str:
    parameters = signature(rule)
    for keyword in keywords:
        if keyword not in parameters.parameters:
            return f"the keyword {keyword}= of "
    try:
        parameters.bind(*range(count), **dict.fromkeys(keywords))
    except TypeError:
        return "this form of "
    return ""
