"""The variants of a sketched figure: sets of states at which it makes much the same calls.

Each is drawn once, with live arguments. One variant serves every count of a loop, by hiding the
strokes that a state lacks.
"""

import re
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

import numpy as np

from explorable.figures.drawing import Drawing
from explorable.figures.sketch import MATPLOTLIB, Stroke
from explorable.library.sketching import fit, matched, take_apart
from explorable.live.graph import Control
from explorable.live.states import State

MOST_PROBES, PROBE_SECONDS = 2_000, 4
ROUGH, FINE = 7, 256  # positions of a control to try, before and after it has changed the calls

_CYCLED = re.compile(
    r"plot|step|scatter|bar|barh|hist|stairs|fill.*|errorbar|semilog.|loglog|pie|stackplot"
)
_HIDDEN = re.compile(
    r"plot|step|scatter|barh?|fill.*|errorbar|ax[hv](line|span)|axline|[hv]lines|text|annotate|arrow"
    r"|quiver|add_(patch|artist|line)|[A-Z]\w+"
)
_NEW_AXES = {"subplot", "subplots", "figure", "axes", "sca", "twinx", "twiny"}

type Parts = list[tuple[str, list[int], list[Any]]]


class Variants:
    def __init__(self, pinned: Collection[str], start: Drawing) -> None:
        self.pinned = sorted(pinned)
        self.period = len(start.style["axes.prop_cycle"])
        self.models: list[list[Any]] = []
        self.drawings: list[Drawing] = []  # the one that each model was made from
        self.states: list[State] = []  # at which drawings were met
        self._met: list[tuple[Drawing, Parts]] = []

    def parts(self, drawing: Drawing) -> Parts:
        return [take_apart(stroke, self.pinned) for stroke in drawing.strokes]

    def match(self, drawing: Drawing) -> Any:
        return matched(self.parts(drawing), self.models, self.period)

    def meet(self, drawing: Drawing, state: State) -> bool:
        """Return whether a drawing is of a new variant."""
        self.states.append(state)
        self._met.append((drawing, parts := self.parts(drawing)))
        return self._add(drawing, parts)

    def _add(self, drawing: Drawing, parts: Parts) -> bool:
        if new := all(fit(parts, model, self.period) is None for model in self.models):
            self.models.append(_model(drawing.strokes, parts))
            self.drawings.append(drawing)
        return new

    def shapes(self) -> int:
        return len({tuple(part[0] for part in parts) for _, parts in self._met})

    def regroup(self) -> list[list[Any]]:
        """Let the longest drawings be the models. Return the arguments that each was met with."""
        self.models, self.drawings = [], []
        for drawing, parts in sorted(self._met, key=lambda met: -len(met[1])):
            self._add(drawing, parts)
        rows: list[list[Any]] = [[] for _ in self.models]
        for _, parts in self._met:
            number, row = matched(parts, self.models, self.period)
            rows[number].append(row)
        for model, found in zip(self.models, rows, strict=True):
            for stroke, *versions in zip(model, *found, strict=True):
                stroke[2] = stroke[2] and None in versions
        return rows

    def explore(
        self,
        controls: Sequence[Control],
        origins: list[State],
        draw: Callable[[State], Drawing | None],
        seconds: float,
        branches: bool,
    ) -> None:
        """Move each control in turn from some states, and from each that shows a new variant."""
        budget = min(MOST_PROBES, int(PROBE_SECONDS / max(seconds, 1e-4)))
        end = time.process_time() + 2 * PROBE_SECONDS  # other states may be far slower
        tried: set[Any] = set()

        def signature(state: State) -> Any:
            key = tuple(state.get(control, control.start) for control in controls)
            if key not in shapes and len(shapes) < budget and time.process_time() < end:
                drawing, shapes[key] = draw(state), None
                if drawing:
                    origins.extend([state] * self.meet(drawing, state))
                    shapes[key] = tuple(part[0] for part in self._met[-1][1])
            return shapes.get(key)

        shapes: dict[Any, Any] = {}
        for state in _combinations([c for c in controls if c.options or c.count == 2]):
            signature(state)
        for origin in origins if branches or self.shapes() > 1 else ():
            for control in controls:
                others = tuple(origin.get(c, c.start) for c in controls if c is not control)
                if (control, others) not in tried:
                    tried.add((control, others))
                    if len({signature(origin | s) for s in _along(control, ROUGH)} - {None}) > 1:
                        for state in _along(control, FINE):
                            signature(origin | state)


def _along(control: Control, count: int) -> Iterator[State]:
    """Yield positions of a control, from the last, where a loop is likely to be longest."""
    for step in np.unique(np.linspace(0, control.count - 1, count).round())[::-1]:
        yield {control: (int(step),) * len(control.start)}


def _combinations(controls: Sequence[Control]) -> Iterator[State]:
    each = [list(_along(control, FINE)) for control in controls]
    together = prod(map(len, each)) <= FINE
    for picks in product(*each) if together else ([s] for states in each for s in states):
        yield {control: steps for state in picks for control, steps in state.items()}


def _model(strokes: Sequence[Stroke], parts: Parts) -> list[Any]:
    """Return each stroke's signature and bases, if it can be hidden, and its cycle of colours."""
    ordered = any(s.name == "set_prop_cycle" or ("legend" in s.name and s.args) for s in strokes)
    model: list[Any] = []
    axes = 0
    for number, (stroke, (signature, bases, _)) in enumerate(zip(strokes, parts, strict=True)):
        axes += stroke.name in _NEW_AXES
        words = [arg for arg in stroke.args if isinstance(arg, str)]
        coloured = stroke.keywords.keys() & {"c", "color"} or re.search(
            "[bgrcmykwC]", "".join(words)
        )
        cycled = _CYCLED.fullmatch(stroke.name) and not coloured
        hides = (
            _HIDDEN.fullmatch(stroke.name)
            and stroke.keywords.get("label") is None
            and (number or stroke.target.base_ != MATPLOTLIB)  # else it makes the figure too
            and not (
                cycled and any(np.ndim(arg) > 1 for arg in stroke.args if hasattr(arg, "ndim"))
            )
            and not ordered
        )
        base, owner = stroke.target.base_, stroke.target.route_.rpartition(".")[0]
        known = base < MATPLOTLIB or (base >= 0 and strokes[base].name == "subplots")
        own = f"{base}{owner.replace(' ', '')}" if known and "." not in owner else "*"
        cycle = f"{own} {axes} {base} {stroke.name}" if cycled else ""
        model.append([signature, bases, bool(hides), cycle])
    for _, bases, optional, _ in reversed(model):
        for base in (base for base in bases if base >= 0 and not optional):
            model[base][2] = False
    return model
