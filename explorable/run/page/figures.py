"""A figure is drawn where its function is defined, unless it needs a name that comes later."""

import builtins
import linecache
import re
import sys
from collections.abc import Callable
from functools import cache
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from explorable.document.book import TAG_NAME
from explorable.figures.drawing import count_panels, paint, sketch
from explorable.refusal import Place, Refusal, Untraceable, authors_place
from explorable.run.ladder.pictures import ASKED_FOR
from explorable.run.page.wording import split_spec, wording
from explorable.run.steps import bytecode
from explorable.run.steps.ambient import is_variable
from explorable.run.steps.names import function_names
from explorable.run.steps.step import Step, Surprise
from explorable.run.steps.visit import Visit, current


class Declared(NamedTuple):
    tag: str
    function: Callable[..., Any]
    frames: bool
    place: Place

    @property
    def variable(self) -> str:
        """The name under which the function waits, if it must."""
        return f"figure {self.tag}"

    @property
    def description(self) -> list[str]:
        """The docstring's fixed parts, with the source of a value between each two."""
        return re.split(r"\{\{(.+?)\}\}(?!\})", " ".join((self.function.__doc__ or "").split()))


def figure[Function: Callable[..., Any]](
    tag: str, *, frames: bool = False
) -> Callable[[Function], Function]:
    """Declare a function as the figure `tag`. It gets one Axes per parameter."""
    if not isinstance(tag, str) or not re.fullmatch(rf"FIG-(?:\d{{3,}}|{TAG_NAME})", tag):
        raise Refusal(
            'a figure needs a tag of FIG- and three digits, as in @figure("FIG-001"), '
            'or of FIG- and a name, as in @figure("FIG-ramp")'
        )
    place = authors_place()

    def declare(function: Function) -> Function:
        if visit := Visit.current:
            _declare(visit, Declared(tag, function, frames, place or visit.step.place))
        return function

    return declare


def _declare(visit: Visit, declared: Declared) -> None:
    notes, code = visit.step.notes, getattr(declared.function, "__code__", None)
    if visit.first:
        visit.declared.append(declared)
        notes[declared.tag] = code and visit.comes_later(undefined_names(code))
    if not notes.get(declared.tag):
        draw(declared)
        # A name may also be needed by way of a method, which only running the code shows.
        error = visit.errors[-1] if visit.first and visit.errors else None
        if isinstance(error, NameError) and visit.comes_later({error.name}):
            notes[declared.tag] = {error.name}
            visit.errors.pop()
    if notes.get(declared.tag):
        _namespace()[declared.variable] = declared
    elif visit.step.loops:  # the loop's variables will have moved on by the next step
        _describe(visit, declared)


def draw(declared: Declared) -> None:
    """An error costs only this figure."""
    visit = current()
    if declared.frames and visit.traced:
        raise Untraceable(ASKED_FOR)
    if declared.frames and visit.first:
        visit.step.real_axes = visit.real_axes = True
    try:
        count = count_panels(declared.function)
        drawing = (paint if visit.real_axes else sketch)(declared.function, count)
        visit.shown[declared.tag] = drawing
    except Surprise:
        raise
    except BaseException as error:
        visit.errors.append(error)


def _describe(visit: Visit, declared: Declared) -> None:
    for position, source in list(enumerate(declared.description))[1::2]:
        text, spec = split_spec(source)
        code, key = _expression(text), (declared.tag, position)
        if visit.first:
            visit.step.notes[key] = not undefined_names(code)
        if visit.step.notes.get(key):
            visit.reads |= function_names(code).reads
            value = eval(bytecode.twin(code) if visit.hooked else code, _namespace())
            visit.shown[key] = wording(value, spec)


_expression = cache(bytecode.expression)


def _namespace() -> dict[str, Any]:
    return vars(sys.modules["__main__"])


def code_behind(drawing: Step | None, steps: list[Step], place: Place) -> str:
    """Return the statements in a figure's file that give it its names, with their comments."""
    if not drawing:
        return ""
    needed, lines, kept = set(drawing.reads), linecache.getlines(place[0]), set[int]()
    for step in reversed([step for step in steps if step.index < drawing.index]):
        # A page with no controls has no record of its names, so there every statement counts.
        if not drawing.reads or any(map(is_variable, step.writes & needed)):
            needed = (needed - step.definite) | step.reads
            file, first = step.place
            if file == place[0] and not first <= place[1] <= step.last_line:
                while first > 1 and lines[first - 2].startswith("#"):
                    first -= 1
                kept.update(range(first - 1, step.last_line))
    text = "".join(line for k, line in enumerate(lines) if k in kept or line.isspace())
    return re.sub(r"\n{4,}", "\n\n\n", text).strip()


def undefined_names(code: CodeType) -> set[str]:
    """Return the names that some code lacks, or that the page's functions which it calls do."""
    namespace, seen, pending = _namespace(), set[str](), [code]
    while pending:
        names = function_names(pending.pop())
        new = names.reads - names.writes - seen
        seen |= new
        found = (namespace.get(name) for name in new)
        pending += [
            f.__code__ for f in found if type(f) is FunctionType and f.__globals__ is namespace
        ]
    return seen - namespace.keys() - vars(builtins).keys()
