"""What the reader moves: sliders and choices, as plain values and as traced ones."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from explorable.live.graph import Control, Kind, Node, control_node
from explorable.live.numbers import Number, meant
from explorable.live.rules.base import common_kind
from explorable.live.value import StandIn, Traced, apply, lift, looseness
from explorable.refusal import Refusal, Untraceable

MAX_STEPS = 10**9


def new_slider(value: Any, min: float, max: float, step: float, label: str, play: bool) -> Control:
    starts = np.array(value, dtype=float)
    low, high, stride = (meant(float(number)) for number in (min, max, step))
    if high - low > MAX_STEPS * stride > 0:
        raise Refusal(f"a slider may have at most {MAX_STEPS:,} steps; give it a larger step")
    if not (0 < stride <= high - low and starts.size):
        raise Refusal(
            "a slider takes its start, then its min, a larger max and a step that fits between "
            'them, as in slider(5, 0, 10, step=1, label="size")'
        )
    count = math.floor((high - low) / stride + 1e-9) + 1
    control = Control(str(label), low, stride, count, (), starts.shape, play=play)
    control.start = tuple(step_of(control, start) for start in starts.ravel().tolist())
    return control


def new_choice(options: Any, label: str) -> Control:
    if not isinstance(options, Mapping) or not options:
        raise Refusal('a choice needs its options by name, as in {"small": 1, "large": 10}')
    return Control(str(label), 0, 1, len(options), (0,), options=tuple(map(str, options)))


def step_of(control: Control, value: Number) -> int:
    """Return the step of a slider on which a value lies."""
    position = float((value - control.low) / control.step)
    nearest = int(np.clip(np.rint(np.nan_to_num(position)), 0, control.count - 1))
    if not abs(position - nearest) < 1e-6:
        numbers = [control.low + k * control.step for k in (0, control.count - 1, nearest)]
        low, high, near, step, given = (f"{float(x):.12g}" for x in (*numbers, control.step, value))
        raise Refusal(
            f"{given} is not on the slider's steps, which run from {low} to {high} by {step}; "
            f"the nearest is {near}"
        )
    return nearest


def kind_of_slider(control: Control) -> Kind:
    return "int" if isinstance(control.low, int) and isinstance(control.step, int) else "float"


def plain_slider(control: Control, steps: Sequence[int]) -> Any:
    number = int if kind_of_slider(control) == "int" else float
    values = [number(control.low + k * control.step) for k in steps]
    return np.reshape(values, control.shape) if control.shape else values[0]


def traced_slider(control: Control) -> Traced:
    return Traced(control_node(control, kind_of_slider(control)), python=not control.shape)


def position(control: Control) -> Node:
    """Return the live index of a choice's option."""
    return control_node(control, "int")


class FunctionChoice(StandIn):
    """A live choice among functions. Calling it runs them all, and picks one result."""

    def __init__(self, control: Control, options: Sequence[Callable[..., Any]]) -> None:
        self.control = control
        self.controls = frozenset([control])
        self.options = options

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return select(self.control, [option(*args, **keywords) for option in self.options])

    def __eq__(self, other: object) -> bool:
        raise Untraceable("it compares a live choice of functions")


def traced_choice(control: Control, options: Sequence[Any]) -> Any:
    if all(map(callable, options)):
        return FunctionChoice(control, options)
    return select(control, options)


def select(control: Control, options: Sequence[Any]) -> Any:
    """Return the one of some results that a choice picks."""
    if all(type(option) is tuple for option in options):
        return tuple(select(control, parts) for parts in zip(*options, strict=True))
    if any(isinstance(option, list | tuple | range) for option in options):
        raise Untraceable("it chooses among lists")
    values = [lift(option) for option in options]
    if len({(value.ndim, value.node.kind == "bool") for value in values}) > 1:
        raise Untraceable("it chooses among values of different kinds")

    def pick(*values: Traced) -> Traced:
        return apply("select", Traced(position(control)), *values, kind=common_kind(values))

    return Traced(pick(*values).node, all(v.python for v in values), looseness(values, pick))
