"""A widget as one of the page's controls, written as the Python that an author would write."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import ipywidgets
from ipywidgets.widgets import widget_float, widget_int, widget_selection

from explorable.live.controls import new_slider
from explorable.live.graph import Control
from explorable.run.page.values import choice, slider, toggle
from explorable.run.steps.step import Step

# A start between two steps makes the steps finer, by up to this factor, or else moves to one.
MOST_REFINEMENT = 10
CONTINUOUS_STEPS = 100
_WHOLE = (widget_int._BoundedInt, widget_int._BoundedIntRange)
_RANGES = (widget_int._BoundedIntRange, widget_float._BoundedFloatRange)
_NUMBERS = (*_WHOLE, *_RANGES, widget_float._BoundedFloat, widget_float._BoundedLogFloat)


def options_of(widget: Any) -> dict[str, Any]:
    """Return what a selection offers, by its labels."""
    options: dict[str, Any] = {}
    if isinstance(widget, widget_selection._Selection):
        options |= {"–": None} if widget.index is None else {}
        for label, value in zip(widget._options_labels, widget._options_values, strict=True):
            options[label if label not in options else f"{label} ({len(options) + 1})"] = value
    return options


def can_follow(widget: Any) -> bool:
    if isinstance(widget, _NUMBERS):
        return not widget.disabled and Grid.of(widget).count > 1
    if isinstance(widget, widget_selection._Selection):
        return not widget.disabled and len(options_of(widget)) > 1
    return isinstance(widget, ipywidgets.Checkbox | ipywidgets.ToggleButton) and not widget.disabled


def ingredients(widget: Any) -> dict[str, Any]:
    """Return what a dial's statement needs, by the endings of their variables."""
    if options := options_of(widget):
        return {"_control": choice, "_options": options}
    if isinstance(widget, _NUMBERS):
        return {"_control": slider, "_number": int if isinstance(widget, _WHOLE) else float}
    return {"_control": toggle}


@dataclass
class Grid:
    """A slider's positions, in the units of its track."""

    low: Fraction
    step: Fraction
    count: int
    starts: list[Fraction]

    @classmethod
    def of(cls, widget: Any) -> Grid:
        low, high = _decimal(widget.min), _decimal(widget.max)
        step = abs(_decimal(widget.step or 0)) or (high - low) / CONTINUOUS_STEPS or Fraction(1)
        starts = list(widget.value) if isinstance(widget, _RANGES) else [widget.value]
        if isinstance(widget, widget_float._BoundedLogFloat):
            starts = [math.log(widget.value, widget.base)]
        step = min(step, high - low) or step
        return cls(low, step, math.floor((high - low) / step + 1e-9) + 1, [*map(_decimal, starts)])

    def position(self, value: Fraction) -> int:
        return min(round((value - self.low) / self.step), self.count - 1)

    def refined(self) -> Grid:
        """Return a grid that also holds the start, if a slightly finer one does."""
        factor = math.lcm(*(((s - self.low) / self.step).denominator for s in self.starts))
        if factor > MOST_REFINEMENT:
            return self
        step = self.step / factor
        last = max((self.count - 1) * factor, int((max(self.starts) - self.low) / step))
        return Grid(self.low, step, last + 1, self.starts)

    def thinned(self, most: int) -> Grid:
        """Return at most so many of the positions, with the start, as far apart as they can be."""
        start, last = self.position(self.starts[0]), self.count - 1

        def every(stride: int) -> Grid:
            offset = start % stride
            count = (last - offset) // stride + 1
            return Grid(self.low + offset * self.step, self.step * stride, count, self.starts)

        least = max(1, last // most)
        strides = {*range(least, min(3 * least + 1, least + 2000)), start, last - start} - {0}
        fitting = [grid for grid in map(every, sorted(strides)) if 2 <= grid.count <= most]
        # Two positions cannot lie evenly round a start in the middle.
        fitting = fitting or [replace(every(max(start, last - start)), count=2)]
        # Reaching both ends of the track counts for more than a few positions.
        return max(fitting, key=lambda g: g.count * ((g.count - 1) * g.step) ** 3)


def _decimal(number: float) -> Fraction:
    return Fraction(number) if isinstance(number, int) else Fraction(f"{number:.12g}")


@dataclass(eq=False)
class Dial:
    widget: Any
    name: str  # of the parameter that it was first given to
    variable: str
    stem: str  # of the variables that hold its ingredients
    play: bool = False
    most: int | None = None  # positions, once it has been thinned
    step: Step = field(init=False)

    @property
    def control(self) -> Control:
        return self.step.made[0]

    @property
    def is_slider(self) -> bool:
        return isinstance(self.widget, _NUMBERS)

    @property
    def grid(self) -> Grid:
        own = Grid.of(self.widget)
        if self.most is None:
            return own.refined()
        return own if own.count <= self.most else own.thinned(self.most)

    def source(self) -> str:
        """Return the statement that gives the variable its value."""
        make, number = f"{self.stem}_control", f"{self.stem}_number"
        if options_of(self.widget):
            return f"{self.variable} = {make}({self.stem}_options)"
        if not self.is_slider:
            return f"{self.variable} = {make}({self.widget.value})"
        *arguments, step, log = self._arguments()
        value = f"{make}({', '.join(map(repr, arguments))}, step={step!r}, log={log})"
        if isinstance(self.widget, _RANGES):
            ends = f"{self.variable}_ends"
            return f"{self.variable} = {number}(({ends} := {value}).min()), {number}({ends}.max())"
        return f"{self.variable} = {number}({value})"

    def _arguments(self) -> tuple[Any, float, float, float, bool]:
        grid = self.grid
        if isinstance(self.widget, _WHOLE) and grid.step.denominator > 1:
            grid = Grid.of(self.widget)
        positions = [max(grid.position(start), 0) for start in grid.starts]
        *starts, low, high = (
            float(grid.low + k * grid.step) for k in (*positions, 0, grid.count - 1)
        )
        if base := getattr(self.widget, "base", None):
            return base ** starts[0], base**low, base**high, grid.step * math.log10(base), True
        return starts if len(starts) > 1 else starts[0], low, high, float(grid.step), False

    def dress(self) -> None:
        """Give the control its widget's label, range and start."""
        control, label = self.control, self.widget.description
        control.label = "" if label == self.name else label
        control.play = self.play or isinstance(self.widget, ipywidgets.Play)
        if self.is_slider:
            start, low, high, step, log = self._arguments()
            new = new_slider(start, low, high, step, "", False, log)
            for name in ("low", "step", "count", "start", "values"):
                setattr(control, name, getattr(new, name))
        else:
            control.start = (int(self.widget.index or 0 if control.options else self.widget.value),)
