"""Stand-ins for axes, pyplot and artists that only note the calls, at a hundredth of the cost."""

import opcode
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, ClassVar, NamedTuple, NoReturn

import numpy as np
from matplotlib import rcParams

from explorable.library import sketching
from explorable.library.registry import METHODS
from explorable.refusal import is_authors

MATPLOTLIB = -1  # the base of pyplot's functions and the artists' classes; the panels lie below it


class Unsketchable(BaseException):
    """The code wants an answer from matplotlib, so it needs real axes."""


class Item(NamedTuple):
    key: Any


@dataclass(frozen=True)
class Result:
    """What a stroke gave, or something that can be reached from there."""

    base_: int
    route_: str = ""
    steps: tuple[Any, ...] = field(default=(), compare=False)


class Stroke(NamedTuple):
    target: Result
    args: tuple[Any, ...]
    keywords: dict[str, Any]

    @property
    def name(self) -> str:
        return self.target.route_.rpartition(".")[2]


class Sheet:
    """The strokes of one figure's function, or of one block."""

    current: ClassVar[Sheet | None] = None

    def __init__(self) -> None:
        self.strokes: list[Stroke] = []
        self.style: dict[str, Any] = {}

    def panel(self, number: int) -> Sketch:
        return Sketch(self, Result(MATPLOTLIB - 1 - number))

    def root(self, function: Callable[..., Any]) -> Sketch:
        return Sketch(self, Result(MATPLOTLIB, function.__name__, (function,)))

    def note(self, stroke: Stroke) -> Sketch:
        if not self.strokes:
            self.style = dict(dict.items(rcParams))
        if self is not Sheet.current or not dict.__eq__(rcParams, self.style):
            raise Unsketchable
        self.strokes.append(stroke)
        return Sketch(self, Result(len(self.strokes) - 1))


@contextmanager
def drawing_on(sheet: Sheet | None) -> Iterator[None]:
    outer, Sheet.current = Sheet.current, sheet
    try:
        yield
    finally:
        Sheet.current = outer


def is_authors_frame(frame: FrameType) -> bool:
    """The tracer's hook for attributes, in run/ladder/hooks.py, acts for the author."""
    code = frame.f_code
    hook = code.co_name == "_attribute" and frame.f_globals["__name__"].startswith("explorable.")
    return hook or is_authors(code.co_filename)


def _refuse(*_: Any) -> NoReturn:
    raise Unsketchable


class Sketch:
    __slots__ = ("_result", "_sheet")
    _result: Result
    _sheet: Sheet

    def __init__(self, sheet: Sheet, result: Result) -> None:
        object.__setattr__(self, "_sheet", sheet)
        object.__setattr__(self, "_result", result)

    def _further(self, step: Any, text: str) -> Sketch:
        at = self._result
        return Sketch(self._sheet, Result(at.base_, at.route_ + text, (*at.steps, step)))

    def __getattr__(self, name: str) -> Sketch:
        if not is_authors_frame(sys._getframe(1)) or name.startswith(("has", "save", "_")):
            raise Unsketchable
        return self._further(name, f".{name}")

    def __getitem__(self, key: Any) -> Sketch:
        key = as_given(key)
        if not all(
            type(part) in (int, str) for part in (key if type(key) in (list, tuple) else [key])
        ):
            raise Unsketchable
        if type(key) is int and key < 0 and "." in self._result.route_:  # a list that may grow
            raise Unsketchable
        return self._further(Item(key), f"[{key}]")

    def __iter__(self) -> Iterator[Sketch]:
        """Only `a, b = ...` says how many items there are."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        if operation != opcode.opmap["UNPACK_SEQUENCE"]:
            raise Unsketchable
        return iter([self[k] for k in range(count)])

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        stroke = Stroke(self._result, tuple(map(as_given, args)), as_given(keywords))
        made, answer = self._sheet.note(stroke), METHODS.get(("sketch", stroke.name))
        return answer(made, stroke.target.route_, stroke.args, stroke.keywords) if answer else made

    __setattr__ = __setitem__ = __len__ = __bool__ = __float__ = __index__ = __neg__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _refuse
    __rtruediv__ = __pow__ = __le__ = __ge__ = __abs__ = __round__ = __contains__ = _refuse
    __eq__ = __lt__ = __gt__ = __str__ = __repr__ = __format__ = __hash__ = _refuse


def is_sketched(value: Any) -> bool:
    return type(value) in (Sketch, sketching.Grid, sketching.Binned)


def as_given(value: Any) -> Any:
    """Return arguments as they are now, safe from what the code does to them later."""
    kind = type(value)
    if kind is Sketch:
        return value._result
    if kind is sketching.Grid:
        return as_given(value.flat)
    if kind in (list, tuple):
        return kind(item if type(item) is float else as_given(item) for item in value)
    if kind is dict:
        return {key: as_given(item) for key, item in value.items()}
    if isinstance(value, np.number | np.bool_ | np.str_) or (kind is np.ndarray and not value.ndim):
        return value.item() if value.dtype.kind in "biufU" else value
    return copy(value) if hasattr(kind, "__array__") and hasattr(value, "ndim") else value
