"""One execution of one step: what the author's code can see of the build, and leave with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, ClassVar

from explorable.live.graph import Control
from explorable.live.states import State
from explorable.run.steps.step import Step


@dataclass(eq=False)
class Visit:
    current: ClassVar[Visit | None] = None

    step: Step
    state: State
    first: bool = False  # this is the run whose faults and effects count
    traced: bool = False
    real_axes: bool = False
    tabulate: Any = None  # while tracing, makes a table of one call
    choices: dict[Control, list[Any]] = field(default_factory=dict)
    hooked: bool = False
    watched: bool = True
    comes_later: Any = None  # in the first run, picks the names that are defined further down
    copies: dict[str, str] | None = None  # the files that stand in for real ones, if any may

    shown: dict[Any, Any] = field(default_factory=dict)
    printed: list[Any] = field(default_factory=list)  # for the page
    characters: int = 0
    errors: list[BaseException] = field(default_factory=list)  # those of its figures, then its own
    stopped: bool = False  # it did not run to its end
    given: list[tuple[Control, Any]] = field(default_factory=list)  # each control's value
    declared: list[Any] = field(default_factory=list)  # figures
    operands: list[tuple[str, Any]] = field(default_factory=list)  # of the claim being made
    calls: list[Any] = field(default_factory=list)  # made to matplotlib's real objects
    reads: set[str] = field(default_factory=set)  # besides those that its code shows
    writes: set[str] = field(default_factory=set)
    seeded: dict[str, Any] = field(default_factory=dict)  # generators, as they were until then
    trying: int = 0  # how many `try` blocks it is inside
    counts: dict[Any, int] = field(default_factory=dict)

    def count(self, what: Any) -> int:
        """Return how often this has been asked before."""
        self.counts[what] = self.counts.get(what, -1) + 1
        return self.counts[what]

    @contextmanager
    def going_on(self) -> Iterator[None]:
        outer, Visit.current = Visit.current, self
        try:
            yield
        finally:
            Visit.current = outer


def current() -> Visit:
    assert Visit.current
    return Visit.current
