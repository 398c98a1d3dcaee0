"""The record of a primitive: how it is worked out, and what else must be known about it."""

from collections.abc import Callable
from enum import Flag, auto
from typing import NamedTuple

from explorable.live.numbers import Array


class Trait(Flag):
    NONE = 0
    ELEMENTWISE = auto()
    ALONG_AXIS = auto()  # which is its last parameter, so it works on many states at once
    IRRATIONAL = auto()  # it has no form in fractions
    TEST = auto()
    JUMPS = auto()  # a rounding error on the way in changes the answer by a whole step
    PARTIAL = auto()  # where Python would raise it gives no number, which no `except` can catch
    RESIZES = auto()  # the shape of its result may depend on the state
    MOVES = auto()  # it only rearranges entries
    # For data that must stay private:
    SUMS_UP = auto()
    GATHERS = auto()  # it sums up if a loop over the rows repeats it
    REVEALS = auto()  # from its result the reader could work out its arguments


class Primitive(NamedTuple):
    compute: Callable[..., Array]  # from whether to keep fractions, its arrays and its parameters
    traits: Trait = Trait.NONE
