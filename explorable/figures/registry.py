"""The figures that a chapter declares."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from explorable.refusal import Place, Refusal, authors_place


class Declared(NamedTuple):
    tag: str
    function: Callable[..., Any]
    frames: bool
    place: Place | None


declared: list[Declared] = []


def figure[Function: Callable[..., Any]](
    tag: str, *, frames: bool = False
) -> Callable[[Function], Function]:
    """Declare a function as the figure `tag`. It gets one Axes per parameter."""
    if not isinstance(tag, str) or not re.fullmatch(r"FIG-\d{3,}", tag):
        raise Refusal('a figure needs a tag of FIG- and three digits, as in @figure("FIG-001")')
    place = authors_place()

    def declare(function: Function) -> Function:
        declared.append(Declared(tag, function, frames, place))
        return function

    return declare
