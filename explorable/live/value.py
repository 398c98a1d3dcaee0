"""The traced value, which stands in for a number, a word or an array and records what is done.

It accepts only what it knows to be right. Anything else raises Untraceable, and is then left to
real Python.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, reduce
from inspect import signature
from numbers import Real
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from explorable.live import tokens
from explorable.live.graph import Control, Kind, Node, constant, operation, starting_value
from explorable.live.numbers import Array
from explorable.live.primitives import having
from explorable.live.traits import Trait
from explorable.refusal import Untraceable

# What functions, ufuncs and operators do to traced values; the `rules` package fills it.
RULES: dict[Any, Callable[..., Any]] = {}

PYTHON_SCALARS = (bool, int, float, str)
_NEVER_WHOLE = having(Trait.IRRATIONAL) | {"divide"}
_KINDS: dict[str, Kind] = {"b": "bool", "i": "int", "u": "int", "f": "float", "U": "str"}
METHODS = {
    *("sum", "mean", "prod", "min", "max", "argmin", "argmax", "var", "std", "all", "any"),
    *("cumsum", "cumprod", "argsort", "clip", "round", "dot", "ravel", "copy", "astype", "take"),
    *("squeeze", "swapaxes", "repeat", "trapezoid"),
}
# In NumPy the result of one of these may share its memory with the first argument.
_VIEWS = {
    *(operator.getitem, np.transpose, np.reshape, np.ravel, np.squeeze, np.swapaxes, np.moveaxis),
    *(np.expand_dims, np.flip, np.atleast_1d, np.atleast_2d, np.asarray),
}


def _method(function: Any) -> Callable[..., Any]:
    return lambda *args, **keywords: dispatch(function, args, keywords)


def _operators(function: Any) -> tuple[Any, Any, Any]:
    """Return an operator's method, its reflection, and its form that updates in place."""
    return (
        lambda self, other: RULES[function](self, other),
        lambda self, other: RULES[function](other, self),
        lambda self, other: self.updated(RULES[function](self, other)),
    )


def _conversion(convert: Callable[[Any], Any], why: str) -> Callable[..., Any]:
    return lambda self: convert(self.unless_live(why))


class StandIn:
    """A live value that is no number, word or array."""

    controls: frozenset[Control]


class Traced:
    """It is live if a control is behind it."""

    def __init__(self, node: Node, python: bool = False, loose: Node | bool = False) -> None:
        self.node = node
        self.python = python  # one of Python's own scalars, whose operators are not NumPy's
        # Whether its type varies with the state, as that of max(0, w) does. If it is known where
        # the value is an integer, this is the node that says so.
        self.loose = loose
        self.sharers: WeakValueDictionary[int, Traced] | None = None  # the views of its memory

    __add__, __radd__, __iadd__ = _operators(operator.add)
    __sub__, __rsub__, __isub__ = _operators(operator.sub)
    __mul__, __rmul__, __imul__ = _operators(operator.mul)
    __truediv__, __rtruediv__, __itruediv__ = _operators(operator.truediv)
    __floordiv__, __rfloordiv__, __ifloordiv__ = _operators(operator.floordiv)
    __mod__, __rmod__, __imod__ = _operators(operator.mod)
    __pow__, __rpow__, __ipow__ = _operators(operator.pow)
    __matmul__, __rmatmul__, __imatmul__ = _operators(operator.matmul)
    __and__, __rand__, __iand__ = _operators(operator.and_)
    __or__, __ror__, __ior__ = _operators(operator.or_)
    __xor__, __rxor__, __ixor__ = _operators(operator.xor)
    __lshift__, __rlshift__, __ilshift__ = _operators(operator.lshift)
    __rshift__, __rrshift__, __irshift__ = _operators(operator.rshift)
    __divmod__, __rdivmod__ = _operators(divmod)[:2]
    __lt__, __gt__ = _operators(operator.lt)[:2]
    __le__, __ge__ = _operators(operator.le)[:2]
    __eq__, __ne__ = _method(operator.eq), _method(operator.ne)
    __neg__, __pos__ = _method(operator.neg), _method(operator.pos)
    __abs__, __invert__, __round__ = _method(abs), _method(operator.invert), _method(round)
    __getitem__ = _method(operator.getitem)
    T = property(_method(np.transpose))
    size = property(_method(np.size))
    shape = property(_method(np.shape))

    __bool__ = _conversion(bool, "it branches on a live value")
    __float__ = _conversion(float, "it needs a live value as a plain number")
    __int__ = _conversion(int, "it needs a live value as a plain number")
    __index__ = _conversion(operator.index, "it counts or indexes with a live value")
    __hash__ = _conversion(hash, "it uses a live value as a key")
    __str__ = _conversion(str, "it needs a live value as plain text")
    __repr__ = _conversion(repr, "it needs a live value as plain text")

    def __format__(self, spec: str) -> str:
        return format(self.unless_live("it needs a live value as plain text"), spec)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Array:
        return np.array(self.unless_live("it puts a live value in a plain array"), dtype)

    def unless_live(self, why: str) -> Any:
        if self.node.controls:
            raise Untraceable(why)
        return plain(self)

    @property
    def ndim(self) -> int:
        return self.node.value.ndim

    def as_plain(self, array: Array) -> Any:
        """Return this value at some state, with the type that plain Python would give it."""
        if self.node.kind == "int" and self.python:
            return int(array.item())
        array = (array if self.node.kind == "int" else self.node.rounded(array)).astype(
            self.node.kind
        )
        return array.item() if self.python else array[()]

    def updated(self, result: Traced) -> Traced:
        """Finish `self += ...`: a scalar gives a new value, and an array changes for every name."""
        if not self.ndim:
            return result
        if self.sharers is not None and len(self.sharers) > 1:
            raise Untraceable("it updates an array that shares its memory with another")
        self.node = (
            result if result.node.kind == self.node.kind else result.astype(self.node.kind)
        ).node
        return self

    def flatten(self) -> Any:
        return Traced(self.ravel().node)

    def reshape(self, *shape: Any) -> Any:
        return dispatch(np.reshape, (self, shape[0] if len(shape) == 1 else shape), {})

    def transpose(self, *axes: Any) -> Any:
        return dispatch(np.transpose, (self, axes[0] if len(axes) == 1 else axes or None), {})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name.endswith("_"):
            raise AttributeError(name)
        if name in METHODS:
            return _method(getattr(np, name)).__get__(self)
        return getattr(self.unless_live(f".{name} is not traced"), name)

    def __array_ufunc__(self, ufunc: Any, method: str, *args: Any, **keywords: Any) -> Any:
        if method == "outer":
            left, right = args
            args = (lift(left)[(..., *[None] * lift(right).ndim)], right)
        elif ufunc.__name__ == "clip":  # what an array's own clip() calls
            ufunc = np.clip
        elif method != "__call__":
            ufunc = getattr(ufunc, method)
        (target, *_) = keywords.get("out", [None])
        if target is not args[0] or not isinstance(target, np.ndarray):
            return dispatch(ufunc, args, keywords)
        # `array += live` can only rebind the name. Spoil the array, so that the build's check of
        # itself notices if anything else still reads it.
        del keywords["out"]
        result = dispatch(ufunc, args, keywords)
        target[...] = np.nan if target.dtype == float else ~target
        return result.astype(target.dtype)

    def __array_function__(self, function: Any, types: Any, args: Any, keywords: Any) -> Any:
        return dispatch(function, args, keywords)

    def __len__(self) -> int:
        if self.node.kind == "str" and not self.ndim:
            return len(self.unless_live("it looks into a live string"))
        if not self.ndim:
            raise TypeError("a single number has no length")
        if 0 in self.node.varying:
            raise Untraceable("it loops over an array whose length is live")
        return len(self.node.value)

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))

    def __contains__(self, item: Any) -> bool:
        return plain(item) in self.unless_live("it branches on a live value")

    def __setitem__(self, key: Any, value: Any) -> None:
        raise Untraceable("it assigns into a live array")

    def __copy__(self) -> Traced:
        return Traced(self.node, self.python, self.loose)

    def __deepcopy__(self, memo: Any) -> Traced:
        return self.__copy__()


def apply(op: str, *args: Any, params: tuple[Any, ...] = (), kind: Kind | None = None) -> Traced:
    """Record a primitive; its result is of its first argument's kind unless told otherwise."""
    values = [lift(arg) for arg in args]
    nodes = tuple(value.node for value in values)
    kind = kind or nodes[0].kind
    loose = kind == "float" and op not in _NEVER_WHOLE and _all_whole(values)
    node = operation(op, nodes, params, kind)
    node.wraps = op in ("multiply", "power") and (kind == "int" or bool(loose))
    return Traced(node, loose=loose)


def _all_whole(values: list[Traced]) -> Node | bool:
    """Return how loose the result of arithmetic on some values is."""
    floats = [value.loose for value in values if value.node.kind == "float"]
    if not floats or not all(floats):
        return False
    if any(loose is True for loose in floats):
        return True
    return reduce(lambda a, b: operation("minimum", (a, b), (), "bool"), floats)  # type: ignore[arg-type]


def looseness(options: Sequence[Traced], pick: Callable[..., Traced]) -> Node | bool:
    """Return how loose a pick among some values is. `pick` makes the same one among others."""
    if all(option.node.kind != "float" for option in options):
        return False
    if any(option.loose is True for option in options):
        return True
    if all(option.node.kind == "float" and not option.loose for option in options):
        return False
    wholes = (
        o.loose if isinstance(o.loose, Node) else lift(o.node.kind != "float").node for o in options
    )
    return pick(*map(Traced, wholes)).node


def lift(value: Any) -> Traced:
    """Return a number, word, array or list as a traced value. Arrays are copied."""
    if isinstance(value, Traced):
        return value
    if isinstance(value, str) and tokens.has_token(value):
        parts = [lift(p) if isinstance(p, str) else Traced(p) for p in tokens.split(value)]
        return reduce(lambda left, right: apply("join", left, right), parts)
    if isinstance(value, list | tuple) and any(nodes_in(value)):
        stacked: Traced = RULES[np.stack](value)
        return stacked
    if not (kind := kind_of(value)):
        what = getattr(value, "dtype", "") if type(value) is np.ndarray else type(value).__name__
        raise Untraceable(f"{what} values are not traced")
    return Traced(constant(stored(value, kind), kind), python=type(value) in PYTHON_SCALARS)


def kind_of(value: Any) -> Kind | None:
    """Return a plain value's kind, if it computes just as the graph does."""
    if type(value) in (list, tuple, range, int, Fraction):
        return loose_kind(value)
    if type(value) not in (*PYTHON_SCALARS, np.ndarray) and not isinstance(value, np.generic):
        return None
    dtype = np.asarray(value).dtype
    return _KINDS[dtype.kind] if dtype.kind in "bU" or dtype in (np.int64, np.float64) else None


def loose_kind(value: Any) -> Kind | None:
    """Return the kind of anything that NumPy reads as real numbers or words, of any width."""
    try:
        array = np.asarray(value)
    except ValueError, TypeError:
        return None
    if array.dtype == object and all(isinstance(x, int | Fraction | float) for x in array.flat):
        return "int" if all(isinstance(x, int) for x in array.flat) else "float"
    return _KINDS.get(array.dtype.kind)


def stored(value: Any, kind: Kind) -> Array:
    """Return a copy of a plain value as the graph keeps it."""
    array = np.array(np.ma.filled(value * 1.0, np.nan) if np.ma.isMaskedArray(value) else value)
    if kind == "str" or array.dtype == np.uint64:  # the latter would turn to floats
        return array.astype(object)
    return array.astype(int) if kind == "bool" else array


def as_data(value: Any) -> Traced:
    """Lift what will only be shown or drawn, whatever its width or its class."""
    if any(nodes_in(value)) or not (kind := loose_kind(value)):
        return lift(value)
    return Traced(constant(stored(value, kind), kind))


def traced_in(value: Any) -> Iterator[Traced]:
    """Yield the traced values in a value, looking inside lists, dictionaries and labels."""
    if isinstance(value, Traced):
        yield value
    elif isinstance(value, str) and tokens.has_token(value):
        yield from (Traced(part) for part in tokens.split(value) if isinstance(part, Node))
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            if type(item) is not float and not isinstance(item, Real):
                yield from traced_in(item)
    elif isinstance(value, slice):
        yield from traced_in([value.start, value.stop, value.step])


def nodes_in(value: Any) -> Iterator[Node]:
    return (traced.node for traced in traced_in(value))


def is_live(value: Any) -> bool:
    return any(traced.node.controls for traced in traced_in(value))


def replaced(value: Any, change: Callable[[Traced], Any]) -> Any:
    """Return a value with each traced value in it changed. What holds none is left as it is."""
    if isinstance(value, Traced):
        return change(value)
    if isinstance(value, str) or not any(nodes_in(value)):
        return value
    if isinstance(value, slice):
        return slice(*replaced([value.start, value.stop, value.step], change))
    if isinstance(value, dict):
        return {key: replaced(item, change) for key, item in value.items()}
    items = [replaced(item, change) for item in value]
    return items if isinstance(value, list) else getattr(type(value), "_make", tuple)(items)


def plain(value: Any) -> Any:
    """Return a value as it is at the start, with plain Python in place of all that is traced."""
    return replaced(value, lambda traced: traced.as_plain(starting_value(traced.node)))


def dispatch(function: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    rule = RULES.get(function)
    if not rule or not _takes(rule, len(args), *keywords):
        if is_live([args, keywords]):
            raise Untraceable(f"{'this form of ' * bool(rule)}{function.__name__}() is not traced")
        return function(*plain(args), **plain(keywords))
    result = rule(*args, **keywords)
    if isinstance(result, Traced) and result.python and _is_numpys(function):
        result = Traced(result.node, loose=result.loose)
    if function in _VIEWS and isinstance(whole := args[0], Traced) and result.ndim:
        if whole.sharers is None:
            whole.sharers = WeakValueDictionary({id(whole): whole})
        result.sharers = whole.sharers
        result.sharers[id(result)] = result
    elif isinstance(result, Traced) and result.ndim and any(result is arg for arg in args):
        return Traced(result.node, loose=result.loose)  # a new array, though an equal one
    return result


def _is_numpys(function: Any) -> bool:
    return str(getattr(function, "__module__", "")).startswith("numpy")


@cache
def _takes(rule: Callable[..., Any], count: int, *keywords: str) -> bool:
    try:
        signature(rule).bind(*range(count), **dict.fromkeys(keywords))
    except TypeError:
        return False
    return True
