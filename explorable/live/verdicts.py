"""Whether a live condition holds at every state, or at as many as can be visited."""

from typing import NamedTuple

from explorable.live.arithmetic import TESTS
from explorable.live.calls import sources_behind
from explorable.live.graph import Node, behind, is_live
from explorable.live.limits import MAX_STATES, SPARE_SECONDS
from explorable.live.numbers import is_exact
from explorable.live.program import Program
from explorable.live.states import State, count_states, sample_states

BUDGET = 2_000_000  # operations on fractions
FEWEST_STATES = 200


class Verdict(NamedTuple):
    checked: int
    false_at: State | None = None
    exact: bool = False


def verdict(condition: Node, exact: bool) -> Verdict:
    """`exact` says that no float is behind the condition at the start."""
    tests = (node for node in behind([condition], is_live) if node.op in TESTS)
    compared = [arg for node in tests for arg in node.args if arg.controls]
    program = Program.faithful([condition, *compared], [condition])
    seconds = sum(source.seconds for source in sources_behind([condition]))
    size = min(BUDGET // program.entries, MAX_STATES, int(SPARE_SECONDS / max(seconds, 1e-9)))
    states = sample_states(program.controls, max(size, FEWEST_STATES))
    for state, (holds, *values) in zip(states, program.run(states), strict=True):
        if holds is None or not holds.all():
            return Verdict(0, state)
        exact = exact and all(value is None or is_exact(value) for value in values)
    return Verdict(min(len(states), count_states(program.controls)), exact=exact)
