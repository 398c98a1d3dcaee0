"""Plain runs at a few states: the truth that every rung is held to."""

import random
from copy import copy
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from explorable.live.graph import Control
from explorable.live.states import State, count_states, every_state
from explorable.live.value import Traced
from explorable.refusal import Refusal, is_authors_class
from explorable.run.steps.ambient import SHOWN, is_variable
from explorable.run.steps.replay import Replay
from explorable.run.steps.runs import Run
from explorable.run.steps.step import Endless, Failure, Step, Surprise
from explorable.run.steps.visit import Visit

SEEDED, FEWEST, SLOW_SECONDS = 2, 4, 1.0
_DEEPEST = 6


class Outcome(NamedTuple):
    """What one step gave at one state."""

    values: dict[str, Any]
    shown: dict[Any, Any]
    calls: list[Any]
    failure: Failure | None = None
    reached: bool = True  # it did not fail merely because an earlier step had


class Sample(NamedTuple):
    state: State
    outcomes: dict[Step, Outcome]


def spread(controls: list[Control], slow: bool) -> list[State]:
    """Return the start, corners that set neighbouring controls apart, and seeded states."""
    entries = [control for control in controls for _ in control.start]
    rng = random.Random(0)
    patterns = [[0] * len(entries), [k % 2 for k in range(len(entries))]]
    rows = [
        [(c.count - 1) * (end ^ flip) for c, end in zip(entries, pattern, strict=True)]
        for pattern in patterns
        for flip in (0, 1)
    ]
    rows[2:2] = [[rng.randrange(c.count) for c in entries] for _ in range(SEEDED)]
    states: list[State] = []
    for row in map(iter, rows):
        states.append({c: tuple(next(row) for _ in c.start) for c in controls})
    if count_states(controls) <= len(states) + 1:
        states = list(every_state(controls))
    start = {control: control.start for control in controls}
    distinct = {tuple(state.values()): state for state in [start, *states]}
    return list(distinct.values())[: FEWEST if slow else None]


class Samples:
    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        steps = replay.page.steps
        self.controls = [control for step in steps for control in step.made]
        slow = sum(step.seconds for step in replay.live_steps) > SLOW_SECONDS
        self.states = spread(self.controls, slow)
        self._taken: list[Sample] = []

    def add(self, state: State) -> bool:
        whole = {control: state.get(control, control.start) for control in self.controls}
        new = whole not in self.states
        self.states += [whole] * new
        return new

    def forget(self) -> None:
        self._taken = []

    def taken(self) -> list[Sample]:
        """Return a sample for each state, the start first."""
        for state in self.states[len(self._taken) :]:
            self._taken.append(self._take(state, start=not self._taken))
        return self._taken

    def _take(self, state: State, start: bool) -> Sample:
        replay, outcomes = self._replay, {}
        live = replay.live_steps
        plan = replay.plan_all(state)
        with replay.running(state) as run:
            for step in replay.follow(run, plan):
                visit = run.visit(step)
                if start and visit.errors and not step.broken:
                    self._reconsider(visit)
                replay.remember(run, step, plan[step].made)
                if step in live:
                    outcomes[step] = outcome_of(run, visit)
        return Sample(state, outcomes)

    def _reconsider(self, visit: Visit) -> None:
        """A step has failed where the first run did not, so it lacks something that that had."""
        step, replay = visit.step, self._replay
        if not step.real_axes:
            replay.page.need_real_axes(step)
        elif not (names := replay.page.names_before(step)) <= step.reads:
            step.reads |= names
        elif not replay.shares_nothing:
            replay.share_nothing()
        else:
            failure = f"{type(visit.errors[0]).__name__}: {visit.errors[0]}"
            raise Refusal(
                f"this works only the first time that it runs ({failure}), but it must run again "
                "for each state of the controls; do the part that cannot be repeated above them",
                step.place,
            )
        replay.page.failures.clear()
        raise Surprise(visit.state, step)


def outcome_of(run: Run, visit: Visit) -> Outcome:
    step, held = visit.step, run.held
    if isinstance(shown := held[SHOWN].value, Failure):
        return Outcome(
            {}, {}, [], shown, reached=any(not isinstance(e, Endless) for e in visit.errors)
        )
    values = {
        name: snapshot(held[name].value, visit.traced or (step.index, name) in run.page.spoiled)
        for name in step.writes
        if is_variable(name) and name in held
    }
    return Outcome(values, shown, visit.calls)


def snapshot(value: Any, copying: bool = True, depth: int = 0) -> Any:
    """Return a value as nested tuples and lists, which later changes do not reach."""
    kind = type(value)
    if kind is Traced or (kind is np.ndarray and copying):
        return copy(value)
    if kind in (float, int, bool, str) or depth > _DEEPEST:
        return value
    if isinstance(value, dict):
        parts: Any = value.items()
    elif isinstance(value, list | tuple):
        parts = value
    elif kind is set:
        return frozenset(value)
    elif kind is FunctionType:
        return None
    elif is_authors_class(kind) and hasattr(value, "__dict__"):
        parts = [kind.__name__, *vars(value).items()]
    else:
        return value
    inside = [snapshot(part, copying, depth + 1) for part in parts]
    return tuple(inside) if kind is tuple else inside
