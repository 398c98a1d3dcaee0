"""Making the calls of a sketch on real axes."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.transforms import Transform

from explorable.figures.calls import call
from explorable.figures.sketch import MATPLOTLIB, Item, Result, Stroke
from explorable.live.value import Traced, loose_kind, nodes_in
from explorable.refusal import Untraceable
lazy from explorable.figures.limits import is_still


def play(strokes: Sequence[Stroke], panels: Sequence[Any], shown: Mapping[int, Traced]) -> None:
    """`shown` says when each optional stroke is made. An error is given the names of its calls."""
    made: dict[int, Any] = {MATPLOTLIB - 1 - k: panel for k, panel in enumerate(panels)}
    frozen: set[int] = set()  # the strokes whose numbers are only those of the start
    copies: dict[int, Any] = {}

    def resolved(value: Any) -> Any:
        if type(value) is Result:
            found = _reached(made.get(value.base_), value.steps)
            if _is_numeric(found) and (value.base_ in frozen or _reads_numbers(value)):
                raise Untraceable("it draws with numbers that matplotlib gave it")
            return found
        if type(value) is dict:
            return {key: resolved(item) for key, item in value.items()}
        if isinstance(value, Normalize):  # which remembers the values that it meets
            return copies.setdefault(id(value), _copied(value))
        return type(value)(map(resolved, value)) if type(value) in (list, tuple) else value

    for number, stroke in enumerate(strokes):
        try:
            function = _reached(made.get(stroke.target.base_), stroke.target.steps)
            if stroke.name == "remove" and isinstance(owner := function.__self__, Axes):
                vars(owner)["former_figure"] = owner.figure
            made[number] = call(function, resolved(stroke.args), resolved(stroke.keywords))
        except (Exception, Untraceable) as error:
            given = (arg.base_ for arg in stroke.args if type(arg) is Result and arg.base_ >= 0)
            vars(error)["calls"] = {stroke.name, *(strokes[k].name for k in given)}
            raise
        if not _gives_fixed_numbers(stroke.name, function):
            frozen.add(number)
        for artist in _artists(made[number]) if number in shown else ():
            vars(artist)["shown"] = shown[number]


def _reached(value: Any, steps: Sequence[Any]) -> Any:
    for step in steps:
        if type(step) is Item:
            value = (value if hasattr(value, "__getitem__") else list(value))[step.key]
        elif (
            step == "figure" and value.figure is None
        ):  # the code took it before it removed the axes
            value = value.former_figure
        else:
            value = getattr(value, step) if isinstance(step, str) else step
    return value


def _copied(norm: Normalize) -> Normalize:
    return deepcopy(norm, {id(limits): limits for limits in [vars(norm).get("live_limits")]})


def _is_numeric(value: Any) -> bool:
    is_other = isinstance(value, Transform) or any(nodes_in(value)) or any(_artists(value))
    return not is_other and loose_kind(value) in ("int", "float")


def _reads_numbers(result: Result) -> bool:
    return any(isinstance(step, str) for step in result.steps)


def _gives_fixed_numbers(name: str, function: Any) -> bool:
    owner = getattr(function, "__self__", None)
    if found := re.fullmatch(r"(?:get_)?([xy])lim", name):
        return is_still(owner or sys.modules["matplotlib.pyplot"].gca(), "xy".index(found[1]))
    mark = vars(owner).get("mark") if isinstance(owner, Artist) else None
    return (
        "color" in name and name.startswith("get") and not (mark and (mark.style or mark.shading))
    )


def _artists(made: Any) -> Iterator[Artist]:
    if isinstance(made, Artist):
        yield made
    elif isinstance(made, list | tuple):
        for part in (*made, getattr(made, "errorbar", None)):
            yield from _artists(part)
