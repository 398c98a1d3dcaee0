"""What the twin of the author's code calls. `steps/rewriting.py` puts the calls in.

While a step is traced, they bring live values to their rules. At any other time they do what
Python would, except in a lenient step.
"""

import builtins
import operator
import sys
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from functools import partial
from types import BuiltinMethodType, MethodType
from typing import Any

import numpy as np

from explorable.figures import calls
from explorable.figures.intercepting import is_noted
from explorable.figures.sketch import Sheet, Sketch, as_given
from explorable.live import strings
from explorable.live.controls import FunctionChoice, select
from explorable.live.graph import Tally
from explorable.live.rules.python import either
from explorable.live.value import (
    METHODS,
    PYTHON_SCALARS,
    RULES,
    Traced,
    dispatch,
    is_live,
    nodes_in,
    plain,
    traced_in,
)
from explorable.refusal import Untraceable, authors_modules
from explorable.run.ladder.pure import MOST_CALLS
from explorable.run.steps.printing import STDOUT
from explorable.run.steps.step import Step
from explorable.run.steps.visit import Visit, current

_SEE_THEIR_CALLER = {super, locals, globals, vars, eval, exec, dir, sys._getframe}
# These only hand their arguments on, or apply Python's operators to them.
_TRANSPARENT = {sum, zip, enumerate, reversed, map, filter, iter, next, list, tuple, dict, slice}
_TRANSPARENT |= {abs, pow, divmod, getattr, setattr, range}
_TRANSPARENT_MODULES = {"itertools", "functools", "_functools", "operator", "_operator", "copy"}
_TRANSPARENT_MODULES |= {"collections", "dataclasses", "types"}
_ASK_THE_TYPE = {isinstance, type, callable, hasattr, np.isscalar, np.iterable}
_OVER_ITERATORS = {max, min, str.join}
_NUMPYS_OWN = {*METHODS, "T", "size", "shape", "ndim", "reshape", "flatten"}


def _tracing() -> bool:
    return bool(Visit.current and Visit.current.traced)


def _lenient() -> bool:
    return bool(Visit.current and Visit.current.step.lenient)


def _callee(function: Any) -> Any:
    if type(function) is Sketch or not Visit.current or (Sheet.current and is_noted(function)):
        return function
    if calls.is_drawing(function):
        return partial(_draw, function)
    if not _tracing() or (isinstance(function, Hashable) and function in _SEE_THEIR_CALLER):
        return function
    return function if _module(function).startswith("explorable.") else partial(call, function)


def _module(function: Any) -> str:
    inner = getattr(function, "__func__", function)
    return str(
        getattr(inner, "__globals__", {}).get("__name__") or getattr(inner, "__module__", "")
    )


def _draw(function: Any, /, *args: Any, **keywords: Any) -> Any:
    visit = current()
    if visit.real_axes:
        visit.calls.append(as_given((args, keywords)))
    return calls.call(function, args, keywords) if visit.traced else function(*args, **keywords)


def call(function: Any, /, *args: Any, **keywords: Any) -> Any:
    """Make a call while tracing."""
    if isinstance(function, FunctionChoice):
        results = [_callee(option)(*args, **keywords) for option in function.options]
        return select(function.control, results)
    owner = function.__self__ if isinstance(function, BuiltinMethodType | MethodType) else None
    if type(owner) is str and function.__name__ in ("join", "format"):
        function, args = getattr(str, function.__name__), (owner, *args)
    known = function if isinstance(function, Hashable) and not isinstance(owner, Traced) else None
    if known is print:
        return _print(*args, **keywords)
    if known is len:
        return RULES[len](*args)
    if known in _OVER_ITERATORS:
        args = tuple(list(arg) if isinstance(arg, Iterator) else arg for arg in args)
    elif known in _TRANSPARENT or isinstance(owner, list | dict):
        return function(*args, **keywords)
    authors = _module(function) in authors_modules
    try:
        if authors or isinstance(owner, np.ufunc) or _module(function) in _TRANSPARENT_MODULES:
            return function(*args, **keywords)
        if not any(nodes_in([args, keywords])):
            return function(*args, **keywords)
        if known in _ASK_THE_TYPE and not any(value.loose for value in traced_in(args)):
            return function(*plain(args))
        if type(owner) is np.ndarray and function.__name__ in METHODS:
            return dispatch(getattr(np, function.__name__), (owner, *args), keywords)
        return dispatch(function, args, keywords)
    except Untraceable as refusal:
        if not is_live([args, keywords]) or current().count("calls") >= MOST_CALLS:
            raise
        why = str(refusal)
    return current().tabulate(function, (args, keywords), why)


def _print(
    *values: Any, sep: Any = " ", end: Any = "\n", file: Any = None, flush: Any = False
) -> None:
    if (file or sys.stdout) is not STDOUT and file is not sys.stderr:
        print(*values, sep=sep, end=end, file=file)
    elif current().step.in_block and file is not sys.stderr:
        text = strings.join(" " if sep is None else sep, [call(str, value) for value in values])
        current().printed += [text, "\n" if end is None else end]


def _field(value: Any, conversion: int, spec: Any) -> Any:
    convert: Any = {ord("s"): str, ord("r"): repr, ord("a"): ascii}.get(conversion)
    if not _tracing():
        return format(convert(value) if convert else value, spec)
    return call(format, call(convert, value) if convert else value, spec)


def _joined(*parts: Any) -> Any:
    return strings.joined(parts) if _tracing() else "".join(parts)


def _operate(name: str, left: Any, right: Any) -> Any:
    if type(left) is str and name.endswith("mod") and _tracing() and any(nodes_in(right)):
        return strings.percent(left, right) if is_live(right) else left % plain(right)
    operate = getattr(operator, name)
    try:
        return operate(left, right)
    except ZeroDivisionError:
        if not _lenient() or current().trying or not {type(left), type(right)} <= {*PYTHON_SCALARS}:
            raise
        with np.errstate(all="ignore"):
            return float(operate(np.float64(left), right))


def _item(whole: Any, key: Any) -> Any:
    if type(whole) is np.ndarray and _tracing() and is_live(key):
        return dispatch(operator.getitem, (whole, key), {})
    return whole[key]


def _attribute(owner: Any, name: str, site: tuple[str, int, int]) -> Any:
    if isinstance(owner, Traced) and name == "value":
        return plain(owner)
    if name == "name" and _tracing() and (chosen := _choice_behind(owner)):
        return select(chosen, chosen.options)
    try:
        return getattr(owner, name)
    except AttributeError:
        if not _lenient() or current().trying:
            raise
        if name == "name" and (option := option_name(owner, site[0])):
            return option
        if type(owner) not in (*PYTHON_SCALARS, np.ndarray) and not isinstance(owner, np.generic):
            raise
        if name == "value":
            return _starting_value(owner, site)
        if name not in _NUMPYS_OWN:
            raise
    return getattr(np.asarray(owner)[()], name)


def _choice_behind(value: Any) -> Any:
    if isinstance(value, Traced) and value.node.op == "select":
        return value.node.args[0].params[0]
    return value.control if isinstance(value, FunctionChoice) else None


def option_name(value: Any, variable: str = "") -> str:
    """Return the name of the option that a choice has given."""
    visit = current()
    picks = [(c, visit.state.get(c, c.start)[0]) for c in visit.choices]
    found = [(c, k) for c, k in picks if c.name == variable] or [
        (c, k) for c, k in picks if visit.choices[c][k] is value
    ]
    return str(found[-1][0].options[found[-1][1]]) if found else ""


def _starting_value(value: Any, site: Any) -> Any:
    """Return what stood before this `.value` in the first run."""
    visit = current()
    starts, turn = visit.step.notes.setdefault(site, []), visit.count(site)
    if visit.first:
        starts[turn:] = [copy(value)]
    return copy(starts[min(turn, len(starts) - 1)]) if starts else value.value


class _Fork:
    """A conditional expression. If its test is live it goes both ways, and the page picks one."""

    def __init__(self, test: Any) -> None:
        self.test, self._partial = test, Tally.partial
        both = _is_live_number(test) and not current().trying
        self.yes = both or bool(test)
        self.no = both or not self.yes

    def joined(self, yes: Any, no: Any) -> Any:
        if not (self.yes and self.no):
            return yes if self.yes else no
        scalars = all(isinstance(x, (Traced, *PYTHON_SCALARS, np.generic)) for x in (yes, no))
        # The way that Python skips must not be able to fail.
        if scalars and Tally.partial == self._partial:
            with suppress(Untraceable):
                return either(RULES[bool](self.test), yes, no)
        raise Untraceable("it branches on a live value")


def _fork(test: Any) -> _Fork:
    return _Fork(test)


def _negated(value: Any) -> Any:
    return either(RULES[bool](value), False, True) if _is_live_number(value) else not value


def _is_live_number(value: Any) -> bool:
    is_number = type(value) is Traced and not value.ndim and value.node.kind != "str"
    return is_number and _tracing() and is_live(value)


def _subject(value: Any) -> Any:
    if _tracing() and is_live(value):
        raise Untraceable("it matches a live value")
    return plain(value) if _tracing() else value


@contextmanager
def _trying() -> Iterator[None]:
    visit, partial_before = Visit.current or Visit(Step(("", 0), 0, None), {}), Tally.partial
    visit.trying += 1
    try:
        yield
    finally:
        visit.trying -= 1
        if visit.traced and Tally.partial != partial_before:
            raise Untraceable("it catches errors that depend on a live value")


def _caught() -> None:
    if isinstance(error := sys.exception(), Untraceable):
        raise error


def install() -> None:
    hooks: list[Callable[..., Any]] = [_callee, _field, _joined, _operate, _item, _attribute]
    hooks += [_fork, _negated, _subject, _trying, _caught]
    vars(builtins).update({f"_{hook.__name__}__": hook for hook in hooks})
