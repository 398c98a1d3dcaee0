"""What the reader moves: the controls, as plain values and as traced ones."""

import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from explorable.live.graph import Control, Kind, Node, control_node
from explorable.live.numbers import Number, meant
from explorable.live.rules.base import common_kind
from explorable.live.value import StandIn, Traced, apply, lift, looseness
from explorable.refusal import Refusal, Untraceable

MAX_STEPS = 10**9
MAX_LOG_STEPS = 10_000  # the page lists their values
LOG_SLACK = 0.0022  # in decades, so that three digits name a step: 0.0316 for 10 ** -1.5


def new_slider(
    value: Any,
    min: float,
    max: float,
    step: float,
    label: str,
    play: bool,
    log: bool = False,
    labels: Sequence[str] = (),
) -> Control:
    starts = np.array(value, dtype=float)
    if log and not (min > 0 and max > 0):
        raise Refusal(
            "a logarithmic slider runs between numbers above 0, with its step in decades, "
            "as in slider(0.01, 0.0001, 1, step=0.5, log=True)"
        )
    ends = map(math.log10 if log else float, (min, max))
    low, high, stride = map(meant, (*ends, float(step)))
    most = MAX_LOG_STEPS if log else MAX_STEPS
    if high - low > most * stride > 0:
        raise Refusal(f"this slider may have at most {most:,} steps; give it a larger step")
    if not (0 < stride <= (high - low) * (1 + 1e-9) and starts.size):
        raise Refusal(
            "a slider takes its start, then its min, a larger max and a step that fits between "
            'them, as in slider(5, 0, 10, step=1, label="size")'
        )
    if isinstance(label, list | tuple) or isinstance(labels, str):
        raise Refusal('a slider has one label; its entries have theirs in labels=["a", "b"]')
    if len(labels) not in (0, starts.size):
        raise Refusal(f"this slider has {len(labels)} labels; give it {starts.size}, one an entry")
    count = math.floor((high - low) / stride + 1e-9) + 1
    control = Control(str(label), low, stride, count, (), starts.shape, play=play)
    control.labels = tuple(map(str, labels))
    if log:
        control.values = tuple(_tidy(min * 10 ** float(k * stride)) for k in range(count))
    control.start = tuple(step_of(control, start) for start in starts.ravel().tolist())
    return control


def _tidy(power: float) -> Number:
    """Return 0.001 for 0.0010000000000000002, and other digits that every machine agrees on."""
    short, long = float(f"{power:.9g}"), float(f"{power:.15g}")
    return meant(short if math.isclose(power, short, rel_tol=1e-13) else long)


def new_choice(options: Any, label: str) -> Control:
    if not isinstance(options, Mapping) or not options:
        raise Refusal('a choice needs its options by name, as in {"small": 1, "large": 10}')
    names = tuple(map(str, options))
    return Control(str(label), 0, 1, len(options), (0,), options=names, widget="choice")


def new_toggle(value: Any, label: str) -> Control:
    if not isinstance(value, bool | np.bool):
        raise Refusal('a toggle starts at True or False, as in toggle(False, label="damping")')
    return Control(str(label), 0, 1, 2, (int(value),), widget="toggle")


def new_button(label: Any, count: Any) -> Control:
    if not (isinstance(label, str) and isinstance(count, Integral) and 1 < int(count) <= MAX_STEPS):
        raise Refusal(
            "a button takes its label, and a whole count of values from 2 to "
            f'{MAX_STEPS:,}, as in button("Again", count=5)'
        )
    return Control(label, 0, 1, int(count), (0,), widget="button")


def step_of(control: Control, value: Number) -> int:
    """Return the step of a slider on which a value lies."""
    along = (math.log10(value) if value > 0 else -math.inf) if control.values else value
    position = float((along - control.low) / control.step)
    nearest = int(np.clip(np.rint(np.nan_to_num(position)), 0, control.count - 1))
    if not abs(position - nearest) < (LOG_SLACK / control.step if control.values else 1e-6):
        numbers = [*map(control.value, (0, control.count - 1, nearest)), control.step, value]
        digits = 6 if control.values else 12
        low, high, near, step, given = (f"{float(x):.{digits}g}" for x in numbers)
        raise Refusal(
            f"{given} is not on the {control.widget}'s steps, which run from {low} to {high} by "
            f"{step}{' decades' * bool(control.values)}; the nearest is {near}"
        )
    return nearest


def kind_of_slider(control: Control) -> Kind:
    """Toggles and buttons are sliders too, in all but their looks."""
    if control.widget == "toggle":
        return "bool"
    numbers = control.values or (control.low, control.step)
    return "int" if all(isinstance(number, int) for number in numbers) else "float"


def plain_slider(control: Control, steps: Sequence[int]) -> Any:
    number = {"bool": bool, "int": int}.get(kind_of_slider(control), float)
    values = [number(control.value(k)) for k in steps]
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
