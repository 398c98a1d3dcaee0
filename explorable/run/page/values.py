"""Where live values come from. Outside a build, each gives its plain starting value."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any

import numpy as np

from explorable.live.controls import (
    new_button,
    new_choice,
    new_slider,
    new_toggle,
    plain_slider,
    traced_choice,
    traced_slider,
)
from explorable.live.graph import Control
from explorable.live.value import Traced, is_live, lift, plain
from explorable.refusal import Refusal, Untraceable
from explorable.run.ladder.pure import TABLE_ASKED_FOR
from explorable.run.steps.names import name_assigned
from explorable.run.steps.visit import Visit


class Unwatched(BaseException):
    """A page that showed no sign of having controls has made one."""


def slider(
    value: Any,
    min: float,
    max: float,
    *,
    step: float,
    label: str = "",
    play: bool = False,
    log: bool = False,
    labels: Sequence[str] = (),
) -> Any:
    """Return a number that the reader moves, or an array of them if `value` is a list.

    With `log`, the step is in decades. `labels` names the entries of a list.
    """
    return _value(*_control(new_slider(*_fixed([value, min, max, step, label, play, log, labels]))))


def toggle(value: bool = False, *, label: str = "") -> Any:
    """Return a truth value that the reader switches."""
    return _value(*_control(new_toggle(*_fixed([value, label]))))


def button(label: str, *, count: int = 10) -> Any:
    """Return an integer from 0 that each press raises, modulo `count`."""
    return _value(*_control(new_button(*_fixed([label, count]))))


def _value(control: Control, visit: Visit | None) -> Any:
    if visit and visit.traced:
        return traced_slider(control)
    steps = visit.state.get(control, control.start) if visit else control.start
    return _given(control, plain_slider(control, steps))


def choice(options: Mapping[Any, Any], *, label: str = "") -> Any:
    """Return the option that the reader picks, the first at the start."""
    control, visit = _control(new_choice(options, label))
    values = list(options.values())
    if visit and visit.traced:
        return traced_choice(control, values)
    if visit:
        visit.choices[control] = values
    return _given(control, values[visit.state.get(control, control.start)[0] if visit else 0])


def exact(values: Any) -> Any:
    """Return a number, or a list as an array, whose rational arithmetic is done in fractions."""
    if visit := _watched():
        visit.step.exact = True
        if visit.traced:
            traced = lift(values)
            return Traced(traced.node, traced.python, traced.loose)
    return np.array(values) if np.ndim(values) else values


def tabulate[Function: Callable[..., Any]](function: Function) -> Function:
    """Have a function run once per state of the controls behind its arguments."""

    @wraps(function)
    def tabulated(*args: Any, **keywords: Any) -> Any:
        if not Visit.current or not Visit.current.traced:
            return function(*args, **keywords)
        if is_live([args, keywords]):
            return Visit.current.tabulate(function, (args, keywords), TABLE_ASKED_FOR)
        return function(*plain(args), **plain(keywords))

    return tabulated  # type: ignore[return-value]


def _fixed(arguments: list[Any]) -> Any:
    if is_live(arguments):
        raise Untraceable("a control is made from a live value")
    return plain(arguments)


def _watched() -> Visit | None:
    if Visit.current and not Visit.current.watched:
        raise Unwatched
    return Visit.current


def _control(new: Control) -> tuple[Control, Visit | None]:
    """Return the control that the first run made at this point."""
    if not (visit := _watched()):
        return new, None
    made, turn = visit.step.made, visit.count("controls")
    if visit.first:
        new.name = name_assigned(sys._getframe(2))
        made[turn:] = [new]
    elif turn >= len(made) or _range(made[turn]) != _range(new):
        raise Refusal(
            "whether this control exists, or its range, depends on another control; give it a "
            "fixed range, and scale or clip its value"
        )
    return made[turn], visit


def _range(control: Control) -> tuple[Any, ...]:
    return control.low, control.step, control.count, control.shape, control.options, control.widget


def _given(control: Control, value: Any) -> Any:
    if Visit.current:
        Visit.current.given.append((control, value))
    return value
