"""A stand-in for an Axes that only notes the calls made to it, at a hundredth of the cost."""

import sys
from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple, NoReturn

from explorable.figures.calls import call
from explorable.refusal import is_authors


class Unsketchable(BaseException):
    """The code wants an answer from matplotlib, so it needs real axes."""


class Result(NamedTuple):
    """What an earlier stroke gave. The panels themselves come first."""

    number: int


class Stroke(NamedTuple):
    on: Result
    name: str  # of an attribute; empty for a call
    args: tuple[Any, ...] = ()
    keywords: dict[str, Any] = {}  # noqa: RUF012


def _refuse(*_: Any) -> NoReturn:
    raise Unsketchable


class Sketch:
    __slots__ = ("_result", "_strokes")
    _result: Result
    _strokes: list[Stroke]

    def __init__(self, strokes: list[Stroke], stroke: Stroke) -> None:
        object.__setattr__(self, "_strokes", strokes)
        object.__setattr__(self, "_result", Result(len(strokes)))
        strokes.append(stroke)

    def __getattr__(self, name: str) -> Sketch:
        caller = sys._getframe(1)
        ours = is_authors(caller.f_code.co_filename) or caller.f_code.co_name == "_attribute"
        if not ours or (
            name.startswith(("get", "has", "save", "_")) and not name.endswith("transform")
        ):
            raise Unsketchable
        return Sketch(self._strokes, Stroke(self._result, name))

    def __call__(self, /, *args: Any, **keywords: Any) -> Sketch:
        return Sketch(self._strokes, Stroke(self._result, "", as_given(args), as_given(keywords)))

    def __getitem__(self, key: Any) -> Sketch:
        if not isinstance(key, str | list):  # a name of a spine, that is
            raise Unsketchable
        return Sketch(self._strokes, Stroke(self._result, "__getitem__"))(key)

    __setattr__ = __setitem__ = __iter__ = __len__ = __bool__ = __float__ = __index__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _refuse
    __eq__ = __lt__ = __gt__ = __str__ = __repr__ = __format__ = __hash__ = _refuse


def blank_panels(count: int) -> tuple[list[Stroke], list[Sketch]]:
    strokes: list[Stroke] = []
    return strokes, [Sketch(strokes, Stroke(Result(k), "")) for k in range(count)]


def as_given(value: Any) -> Any:
    """Return arguments as they are now, safe from what the code does to them later."""
    if type(value) is Sketch:
        return value._result
    if type(value) in (list, tuple):
        return type(value)(item if type(item) is float else as_given(item) for item in value)
    if type(value) is dict:
        return {key: as_given(item) for key, item in value.items()}
    return copy(value) if hasattr(type(value), "__array__") and hasattr(value, "ndim") else value


def play(strokes: Sequence[Stroke], panels: Sequence[Any]) -> None:
    """Make the calls of a sketch on real axes."""
    results = list(panels)

    def resolved(value: Any) -> Any:
        if type(value) is Result:
            return results[value.number]
        if type(value) is dict:
            return {key: resolved(item) for key, item in value.items()}
        return type(value)(map(resolved, value)) if type(value) in (list, tuple) else value

    for on, name, args, keywords in strokes[len(panels) :]:
        target = results[on.number]
        results.append(
            getattr(target, name) if name else call(target, resolved(args), resolved(keywords))
        )
