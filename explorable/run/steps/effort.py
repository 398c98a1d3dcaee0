"""What a step that follows widgets has cost so far, and the slow results that it keeps.

A replay's cache is dropped at each new plan. These results outlast that, since they are found by
all that the step reads, and not by the positions of controls.
"""

import math
import signal
import sys
import time
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from explorable.figures.sketch import Sheet
from explorable.run.steps import ambient
from explorable.run.steps.ambient import GENERATORS, PYPLOT, is_variable
from explorable.run.steps.step import Endless
from explorable.run.steps.visit import Visit

WORTH_KEEPING, SLOW = 0.05, 0.25  # seconds for one state
# One run may have this share of the time that is left, so that no number of them uses it up.
SHARE, LEAST_SECONDS = 1 / 3, 0.1
RESERVE = 0.2  # of the page's time, for what comes after its states


class Overdue(Endless):
    """A state takes more time than the page can give it."""


class Kept(NamedTuple):
    visit: Visit
    sheet: Sheet
    generators: dict[str, Any]

    def repeat(self, visit: Visit, sheet: Sheet) -> None:
        old = self.visit
        visit.shown, visit.printed, visit.calls = dict(old.shown), [*old.printed], [*old.calls]
        visit.errors, visit.stopped = [*old.errors], old.stopped
        sheet.strokes, sheet.style = [*self.sheet.strokes], self.sheet.style
        ambient.restore(self.generators)


@dataclass
class Effort:
    keeps: bool = False  # its slow results
    cutoff: float = math.inf  # on the clock of time.monotonic
    runs: int = 0
    used: float = 0.0  # of the processor, in all runs
    waited: float = 0.0
    kept: dict[Hashable, Kept] = field(default_factory=dict)

    @property
    def pace(self) -> float:
        """The processor time of an average run, which may be far more than the start takes."""
        return self.used / max(self.runs, 1)

    @property
    def is_slow(self) -> bool:
        return self.waited > SLOW * self.runs

    def end_by(self, deadline: float) -> None:
        self.cutoff = deadline - RESERVE * (deadline - time.monotonic())

    @contextmanager
    def spending(self, visit: Visit, sheet: Sheet, key: Hashable | None) -> Iterator[None]:
        """Time a plain run, and keep it if it was slow."""
        used, started = time.process_time(), time.monotonic()
        yield
        waited = time.monotonic() - started
        self.runs += 1
        self.used += time.process_time() - used
        self.waited += waited
        settled = all(isinstance(error, Overdue) for error in visit.errors)
        if key is not None and settled and waited > WORTH_KEEPING:
            copy, drawn = Sheet(), visit.step.writes & GENERATORS.keys()
            copy.strokes, copy.style = [*sheet.strokes], sheet.style
            self.kept[key] = Kept(visit, copy, {name: GENERATORS[name].get() for name in drawn})


@contextmanager
def limited(visit: Visit) -> Iterator[None]:
    """Give up on a widget's state, but never the start, before it takes the page's time."""

    def give_up(*_: Any) -> None:
        raise Overdue("the page has no time for this state")

    effort = visit.step.effort
    moved = effort and any(steps != control.start for control, steps in visit.state.items())
    if sys.platform == "win32" or not (effort and moved) or math.isinf(effort.cutoff):
        yield
        return
    signal.signal(signal.SIGALRM, give_up)
    seconds = max(SHARE * (effort.cutoff - time.monotonic()), LEAST_SECONDS)
    signal.setitimer(signal.ITIMER_REAL, seconds, LEAST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def key_of(visit: Visit, inputs: Iterable[Any]) -> Hashable | None:
    """Return what decides a visit's results, or None if it does more than show and draw lots."""
    step = visit.step
    if visit.real_axes or not step.writes <= {PYPLOT, *(step.reads & GENERATORS.keys())}:
        return None
    key: list[Any] = [step.facts()]
    for _, name, value, stamp in inputs:
        if stamp.sealed or not (is_variable(name) or name in GENERATORS):
            return None
        codes = tuple(function.__code__ for function in stamp.functions)
        key.append((type(value), value if stamp.digest is None else stamp.digest, codes))
    return tuple(key)
