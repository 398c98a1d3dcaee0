"""Real Python inside the graph: nodes whose values only running the author's code can give."""

from collections.abc import Sequence
from typing import Literal

from explorable.live.graph import Control, Node, behind
from explorable.live.numbers import Array
from explorable.live.states import State
from explorable.refusal import Place

type Results = Sequence[Array | None] | None  # None where the code raised, or has no such result


class Source:
    """Some code, and the `call` nodes that stand for its results."""

    def __init__(
        self, controls: frozenset[Control], place: Place, why: str, rung: Literal["table", "frames"]
    ) -> None:
        self.controls = controls
        self.place = place
        self.why = why  # it is not traced
        self.rung = rung
        self.script: str | None = None  # if it is compiled, what gives its results there
        # For some results, which entry of a slider each of their own was in every run, if any.
        self.copies: dict[int, list[tuple[Control, int] | None]] = {}
        self.seconds = 0.0  # that one state takes, as far as is known

    def results(self, states: Sequence[State]) -> list[Results]:
        """Run the code at each state."""
        raise NotImplementedError


def sources_behind(nodes: Sequence[Node]) -> list[Source]:
    calls = (node for node in behind(nodes, lambda node: node.called) if node.op == "call")
    return list(dict.fromkeys(node.params[0] for node in calls))
