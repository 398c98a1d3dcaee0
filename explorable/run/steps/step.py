"""One statement, value or figure of a page, and what has been learnt about it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, NamedTuple

from explorable.live.graph import Control
from explorable.live.states import State, describe
from explorable.refusal import Place, place_of
lazy from explorable.run.steps.effort import Effort


@dataclass(eq=False)
class Step:
    place: Place
    last_line: int
    code: CodeType | None
    finish: Callable[[Any], None] = lambda value: None  # is given the value of the code
    in_block: bool = False
    format: tuple[str, bool] = ("", False)  # of a value: its spec, and whether it needs brackets
    defines: bool = False  # it is a `def` or a `class`, and nothing calls it here
    loops: bool = False  # it may define a figure more than once
    imports: bool = False
    removed: bool = False  # it has code that must be in no published file
    index: int = -1

    # Found by the first run, at the starting state.
    made: list[Control] = field(default_factory=list)
    exact: bool = False  # it asks for fractions
    reads_data: bool = False  # from a file, the network or another program
    broken: bool = False  # it raised, which is a fault
    loads: bool = False  # it imported one of the author's modules
    settings: Any = None  # before it, and after
    settings_after: Any = None
    unseeded: int = 0  # how many generators had been made without a seed
    seeds: bool = False  # it makes one more
    notes: dict[Any, Any] = field(default_factory=dict)  # decisions that later runs must repeat

    # These only ever grow more cautious, whenever a run shows that they must.
    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)  # by assignment, or by a change in place
    definite: set[str] = field(default_factory=set)  # those that owe nothing to an earlier value
    shows: set[Any] = field(default_factory=set)
    branches: bool = False
    stores: bool = False
    draws: bool = False  # on the figures of its block
    foreseen: bool = False  # its text has been searched for what else it could do
    lenient: bool = False  # it divides by zero, or asks a number for `.value`
    real_axes: bool = False  # a sketch will not do for its figures
    untraced: str = ""  # why it is left to real Python, whatever the tracer says

    seconds: float = 0.0  # that a run of it takes
    effort: Effort | None = None  # if it follows widgets alone

    @property
    def pace(self) -> float:
        """The seconds that a state takes on average, as far as is known."""
        return max(self.seconds, self.effort.pace if self.effort else 0)

    @property
    def where(self) -> str:
        return f"{self.place[0].removeprefix('content/')}:{self.place[1]}"

    def facts(self) -> tuple[int, ...]:
        sizes = map(len, (self.reads, self.writes, self.definite, self.shows))
        return (*sizes, self.lenient, self.real_axes)


class Failure(NamedTuple):
    """Stands for each result of a step that raised, and for all that follows from them."""

    place: Place
    message: str
    endless: bool  # it was given up on, and may only have been slow

    @classmethod
    def of(cls, error: BaseException, state: State, fallback: Place) -> Failure:
        message = f"when {describe(state)}, this raises {type(error).__name__}: {error}"
        return cls(place_of(error) or fallback, message, type(error) is Endless)


class Endless(BaseException):
    """A step has run so long at some state that it may never end there."""


class Thinned(BaseException):
    """Some controls have fewer steps now, so the page must be planned anew."""


class Surprise(BaseException):
    """A state has shown something that no earlier one did, so the page must be planned anew."""

    def __init__(self, state: State, step: Step | None = None, afresh: bool = True) -> None:
        self.state = state
        self.step = step  # the one that did what it had not done before, if any did
        self.afresh = afresh  # whether the samples must be taken again
