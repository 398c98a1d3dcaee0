"""The build has no JavaScript engine, so it rehearses compiled steps in Python.

The author's code runs with the library's functions in place of NumPy's and SciPy's. Each value and
operation on the way must be one that the runtime has, and the results must be those of the samples.
"""

import builtins
import operator
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from inspect import ismodule
from types import BuiltinFunctionType, FunctionType
from typing import Any

import numpy as np
from matplotlib.colors import Colormap

from explorable.compile.linking import is_ours
from explorable.compile.natives import Native, counterpart, members
from explorable.figures.intercepting import is_noted
from explorable.figures.sketch import Sketch
from explorable.library import printing
from explorable.library.registry import TOLERANCES
from explorable.live.formatting import script_knows
from explorable.refusal import authors_modules
from explorable.run.compiled.drawing import is_made_ahead
from explorable.run.steps.visit import current

_NUMPYS = (np.bool_, np.int64, np.float64, np.complex128)
_KINDS: dict[Any, str] = {
    list: "list",
    tuple: "list",
    str: "str",
    dict: "dict",
    set: "set",
    slice: "slice",
}
_KINDS |= {Counter: "dict", defaultdict: "dict", np.str_: "str"}
_KINDS |= dict.fromkeys((np.ndarray, *_NUMPYS, int, float, complex, bool), "array")
_VIEWS: set[Any] = {type({}.items()), type({}.keys()), type({}.values())}
_PLAIN: set[Any] = {*_KINDS, type(None), range, slice, Sketch, *_VIEWS}
_NUMBERS = {int, float}  # on which there is little to check, and loops spend their time
_LASTING = {BuiltinFunctionType, type, np.ufunc, type(np.sum)}
_OPERATORS = vars(operator)
_ORDERLESS = {len, sorted, min, max, sum, set, bool, isinstance}
# The functions that can give an array of strings.
_OF_WORDS = {"array", "asarray", "full", "where", "select", "reshape", "ravel", "flatten", "copy"}
_OF_WORDS |= {"choice", "permutation", "repeat", "tile", "take", "roll", "flip", "sort", "unique"}
_TEXTS = {str, repr, format, print}
_PERCENT = re.compile(r"%(%|-?[+ ]?0?\d*(\.\d+)?[efgEGsr]|-?[+ ]?0?\d*[di])")
_FIELD = re.compile(r"\{\{|\}\}|\{\w*(?::([^{}]*))?\}")


class Refused(BaseException):
    """The author's code cannot catch this."""


class Audit:
    def __init__(self) -> None:
        self.tolerance = 0.0  # that the library functions met so far ask for
        self.counting_lines = set[int]()  # those that make integers of NumPy's truth values
        self._known = lru_cache(self._watched)

    @contextmanager
    def hooks(self) -> Iterator[None]:
        ours = {"callee": self._callee, "attribute": self._attribute, "operate": self._operate}
        ours |= {"item": _item, "field": _field, "over": _over, "inverted": _inverted}
        usual = {name: vars(builtins).get(f"__{name}__") for name in ours}
        vars(builtins).update({f"__{name}__": hook for name, hook in ours.items()})
        try:
            yield
        finally:
            vars(builtins).update({f"__{name}__": hook for name, hook in usual.items()})

    def _callee(self, function: Any) -> Any:
        if type(function) is FunctionType and function.__module__ in authors_modules:
            return function
        return self._known(function) if type(function) in _LASTING else self._watched(function)

    def _watched(self, function: Any) -> Any:
        if type(function) is Sketch or function is super or function is np.errstate:
            return function
        if isinstance(function, Colormap) or is_made_ahead(function) or is_noted(function):
            return function
        stand_in, owner = counterpart(function), getattr(function, "__self__", None)
        if isinstance(stand_in, Native) or (not stand_in and type(owner) in _KINDS):
            return _native(function, stand_in)
        if not stand_in and not _is_known(function):
            raise Refused(
                f"{getattr(function, '__name__', type(function).__name__)}() is not compiled"
            )
        self.tolerance = max(self.tolerance, TOLERANCES.get(stand_in, 0))
        if not stand_in and not is_ours(getattr(function, "__module__", "")):
            return function

        name = getattr(function, "__name__", type(function).__name__)

        def call(*args: Any, **keywords: Any) -> Any:
            _check_order(function, args)
            try:
                found = _result(name, (stand_in or function)(*args, **keywords))
            except TypeError, AssertionError, AttributeError, KeyError:
                raise Refused(f"this form of {name}() is not compiled") from None
            if function is sum and type(found) is np.int64:
                self.counting_lines.add(sys._getframe(1).f_lineno)
            return found

        return call

    def _operate(self, name: str, left: Any, right: Any) -> Any:
        plain = type(left) in _NUMBERS and type(right) in _NUMBERS and left != 0 != right
        if plain and (type(right) is int or "pow" not in name):
            return _OPERATORS[name](left, right)
        if np.bool_ in (type(left), type(right)):
            self.counting_lines.add(sys._getframe(1).f_lineno)
        return _operate(name, left, right)

    def _attribute(self, owner: Any, name: str, site: Any) -> Any:
        if type(owner) is Sketch or ismodule(owner):
            return getattr(owner, name)
        stand_in = None if (kind := _KINDS.get(type(owner))) else counterpart(owner)
        if isinstance(stand_in, Native):
            return getattr(owner, name)
        owner = stand_in or owner
        found = members(name).get(kind or "") or (
            kind == "set" and name in ("update", "copy") and members(name)["dict"]
        )
        if type(owner) in (Counter, defaultdict) and name in ("update", "copy"):
            found = False
        if not (found if kind else _is_known(owner) and hasattr(owner, name)):
            raise Refused(f"{type(owner).__name__}.{name} is not compiled")
        if (
            found
            and found[1]
            and isinstance(found[0], FunctionType)
            and kind == "array"
            and name not in ("tolist", "item")
        ):
            return _bound(found[0], owner)
        return found[0](owner) if found and name == "flat" else getattr(owner, name)


def _bound(function: Any, owner: Any) -> Callable[..., Any]:
    def method(*args: Any, **keywords: Any) -> Any:
        return function(owner, *args, **keywords)

    method.__module__, method.__name__ = function.__module__, function.__name__
    return method


def _is_known(value: Any) -> bool:
    module = str(getattr(value, "__module__", ""))
    ours = is_ours(module) or module.startswith("explorable.run.page")
    return ours or module in authors_modules


def _native(function: Any, native: Native | None) -> Callable[..., Any]:
    passed = set()  # the types of plain numbers with which a call has passed the checks

    def call(*args: Any, **keywords: Any) -> Any:
        kinds = (*map(type, args), *keywords)
        if kinds in passed:
            found = function(*args)
            return found if type(found) in _NUMBERS else _result(function.__name__, found)
        found = _natively(function, native, args, keywords)
        if _NUMBERS.issuperset(kinds):
            passed.add(kinds)
        return found

    return call


def _natively(function: Any, native: Native | None, args: Any, keywords: Any) -> Any:
    _check_order(function, args)
    owner = getattr(function, "__self__", None)
    if native and native.parameters and len(args) > len(native.parameters.split()):
        raise Refused(f"this form of {function.__name__}() is not compiled")
    if isinstance(function, np.ufunc) and (len(args) > function.nin or keywords):
        raise Refused(f"this form of {function.__name__}() is not compiled")
    if function in _TEXTS:
        _check_texts(args, inside=function is repr)
        if function is format:
            _field(args[0], -1, "".join(args[1:]))
    elif type(owner) is str and function.__name__ == "format":
        specs = [found[1] or "" for found in _FIELD.finditer(owner)]
        if "{" in _FIELD.sub("", owner) or not all(
            script_knows(spec.removesuffix("s")) for spec in specs
        ):
            raise Refused("this form of format() is not compiled")
        _check_texts([*args, *keywords.values()])
    elif type(owner) is str and (
        keywords or len(args) > {"strip": 0, "replace": 2}.get(function.__name__, 1)
    ):
        raise Refused(f"this form of {function.__name__}() is not compiled")
    elif function is np.argsort:  # the runtime's sort is stable
        keywords = {**keywords, "kind": "stable"}
    elif function is isinstance and isinstance(args[0], np.bool_ | np.int64):
        raise Refused("the types of NumPy's scalars are not compiled")
    found = _result(function.__name__, function(*args, **keywords))
    if _is_words(found) and not all(
        map(_only_words, args[1:] if function in (np.where, np.full) else args[:1])
    ):
        raise Refused("numbers in an array of strings are not compiled")
    return found


def _is_words(value: Any) -> bool:
    return type(value) is np.ndarray and value.dtype.kind == "U"


def _only_words(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_only_words, value))
    return isinstance(value, str) or _is_words(value)


def _result(name: str, value: Any) -> Any:
    if _is_words(value) and name not in _OF_WORDS:
        raise Refused(f"{name}() of strings is not compiled")
    return _checked(value)


def _check_order(function: Any, args: Any) -> None:
    if (
        set in map(type, args)
        and function not in _ORDERLESS
        and type(getattr(function, "__self__", None)) is not set
    ):
        raise Refused("the order of a set is not compiled")


def _checked(value: Any) -> Any:
    kind = type(value)
    if kind is np.ndarray or kind is np.int64:
        if value.dtype.type not in (*_NUMPYS, np.str_):
            raise Refused(f"{value.dtype} values are not compiled")
        if value.dtype.kind == "i" and value.size and abs(value.astype(float)).max() >= 2**53:
            raise Refused("NumPy's integers past 2**53 are not compiled")
    elif not (
        kind in _PLAIN
        or isinstance(value, Iterator | Exception)
        or callable(value)
        or _is_known(value)
    ):
        raise Refused(f"{kind.__name__} values are not compiled")
    return value


def _check_texts(values: Iterable[Any], inside: bool = False) -> None:
    for value in values:
        _check_text(value, inside)


def _check_text(value: Any, inside: bool = False) -> None:
    """Inside a list, NumPy's scalars show their type, which the runtime does not keep."""
    if type(value) in (list, tuple, dict):
        _check_texts(value.items() if type(value) is dict else value, inside=True)
    elif isinstance(value, np.generic | np.ndarray):
        if inside or (value.ndim and not _is_printable(value)):
            raise Refused("the text of an array is not compiled")
    elif type(value) not in (bool, int, float, complex, str, type(None)):
        kind: Any = type(value)
        method = kind.__repr__ if inside or kind.__str__ is object.__str__ else kind.__str__
        if not getattr(getattr(method, "__code__", None), "co_filename", "").startswith(
            "content/"
        ) and not is_ours(getattr(method, "__module__", "")):
            raise Refused(f"the text of a {type(value).__name__} is not compiled")


def _is_printable(array: Any) -> bool:
    """A page has one set of options for the text of its arrays: the first that it is seen with."""
    options = np.get_printoptions()
    printing.OPTIONS[:] = printing.OPTIONS or [options["precision"], options["suppress"]]
    same = [options["precision"], options["suppress"]] == printing.OPTIONS
    simple = array.dtype.kind in "bif" and array.size <= 1000
    return same and simple and printing.array_text(array) == str(array)


def check_result(value: Any) -> None:
    _check_text(value, inside=True)


def _field(value: Any, conversion: int, spec: str) -> str:
    _check_text(value, inside=conversion == ord("r"))
    if not script_knows(spec.removesuffix("s")) or (
        spec and isinstance(value, complex) and not re.fullmatch(r"\.\d+[efg]", spec)
    ):
        raise Refused(f"the format '{spec}' is not compiled")
    return format({-1: lambda x: x, ord("s"): str}.get(conversion, repr)(value), spec)


def _operate(name: str, left: Any, right: Any) -> Any:
    kinds = {type(left), type(right)}
    if type(left) is str and name.endswith("mod"):
        _check_texts(right if type(right) is tuple else [right], inside="%r" in left)
        if "%" in _PERCENT.sub("", left):
            raise Refused("this form of % is not compiled")
    elif kinds & {Counter, defaultdict, *_VIEWS} or _is_words(left) or _is_words(right):
        raise Refused("arithmetic on a dict's parts or on an array of strings is not compiled")
    elif np.bool_ in kinds and kinds <= {bool, np.bool_} and name.endswith(("add", "mul")):
        raise Refused("a sum of NumPy's truth values is not compiled")
    elif current().trying and name.endswith(("div", "mod")) and kinds & {*_NUMPYS}:
        raise Refused("catching a division of NumPy's scalars is not compiled")
    elif kinds & {list, tuple} and kinds & {*_NUMPYS} and not name.endswith("mul"):
        raise Refused("arithmetic on a list and one of NumPy's scalars is not compiled")
    try:
        found = getattr(operator, name)(left, right)
    except ZeroDivisionError:
        if current().trying:
            raise
        return float(getattr(operator, name)(np.float64(left), right))
    if type(found) is complex and not kinds & {complex, np.complex128}:
        raise Refused("a complex power of a real number is not compiled")
    return _checked(found)


def _item(whole: Any, key: Any) -> Any:
    if type(whole) not in _PLAIN and (stand_in := counterpart(whole)):
        whole = stand_in
    found = whole[key]
    return found if type(found) in _NUMBERS else _checked(found)


def _over(items: Any) -> Any:
    _check_order(None, [items])
    return items


def _inverted(value: Any) -> Any:
    if type(value) is bool:
        raise Refused("~ on one of Python's truth values is not compiled")
    return ~value
