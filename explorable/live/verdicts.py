"""Whether a live condition holds at every state, or else whether a search finds one that fails."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from explorable.live.calls import sources_behind
from explorable.live.graph import Node, behind, has_controls
from explorable.live.limits import SPARE_SECONDS
from explorable.live.numbers import Array, is_exact
from explorable.live.primitives import having
from explorable.live.program import Program
from explorable.live.ratios import TooLong
from explorable.live.states import State, count_states, sample_states, state_of
from explorable.live.sweeping import Sweep, Unswept
from explorable.live.traits import Trait

# All states are visited if that takes no more than the first number of operations, or if there are
# about a million at most, and it takes no more than the second.
QUICK, PATIENT, MILLION = 200_000_000, 2_000_000_000, 2**20
SEARCH, AT_ONCE = 10_000_000, 4_500_000  # operations
DESCENTS, ROUNDS, PLACES = 8, 4, 65
SLOW_BUDGET, LIGHT_STATES = 2_000_000, 200  # where each fraction is worked out by itself


class Verdict(NamedTuple):
    checked: int  # distinct states
    false_at: State | None = None
    exact: bool = False


class _False(Exception):
    def __init__(self, state: State) -> None:
        self.state = state


def verdict(condition: Node, exact: bool) -> Verdict:
    """`exact` says that no float is behind the condition at the start."""
    try:
        try:
            return _Swept(condition, exact).verdict()
        except Unswept, TooLong:
            return _state_by_state(condition)
    except _False as failure:
        return Verdict(0, failure.state)


def _state_by_state(condition: Node) -> Verdict:
    program = Program([condition], set())
    seconds = sum(source.seconds for source in sources_behind([condition]))
    # A power of four, so that the ledger's count seldom depends on how busy the machine is.
    in_time = 4 ** int(np.log2(1 + SPARE_SECONDS / max(seconds, 1e-4)) / 2)
    affordable = min(SLOW_BUDGET // program.entries, in_time)
    states = sample_states(program.controls, max(affordable, LIGHT_STATES))
    return Verdict(len(states), exact=_visit(condition, states))


def _visit(condition: Node, states: Sequence[State]) -> bool:
    """Check some states one by one, and return whether no float was compared."""
    tests = (node for node in behind([condition], has_controls) if node.op in having(Trait.TEST))
    compared = [arg for node in tests for arg in node.args if arg.controls]
    program, exact = Program.faithful([condition, *compared], [condition]), True
    for state, (holds, *values) in zip(states, program.run(states), strict=True):
        if holds is None or not holds.all():
            raise _False(state)
        exact = exact and all(value is None or is_exact(value) for value in values)
    return exact


class _Swept:
    def __init__(self, condition: Node, exact: bool) -> None:
        self._condition = condition
        self._sweep = sweep = Sweep(condition, exact)
        self._entries = sum(node.value.size for node in sweep.nodes)
        self._size = int(
            np.clip(AT_ONCE // max(node.value.size for node in sweep.nodes), 16, 8_192)
        )
        self._sides = _sides(condition)
        self._left = max(SLOW_BUDGET // self._entries, LIGHT_STATES)  # states, for the slow way
        self._exact, self._skipped = True, 0

    def verdict(self) -> Verdict:
        counts, count = self._sweep.counts, count_states(self._sweep.controls)
        if count * self._entries > (PATIENT if count <= MILLION else QUICK):
            return Verdict(self._search())
        for first in range(0, count, self._size):
            numbers = np.arange(first, min(first + self._size, count))
            self._check(np.array(np.unravel_index(numbers, counts)), [])
        return Verdict(count - self._skipped, exact=self._exact and self._sweep.exact)

    def _check(self, steps: Array, sides: Sequence[Node]) -> list[Array]:
        (holds, *found), odd = self._sweep.run(steps, [self._condition, *sides])
        # The slow way has the last word on a failure, and on a state where a divisor is zero.
        doubtful = np.flatnonzero(odd | (holds == 0).reshape(-1, holds.shape[-1]).any(axis=0))
        columns = doubtful[: max(self._left, 1)]
        self._skipped += len(doubtful) - len(columns)
        self._left -= len(columns)
        for first in range(0, len(columns), 256):
            states = [
                state_of(self._sweep.controls, steps[:, k].tolist())
                for k in columns[first : first + 256]
            ]
            self._exact &= _visit(self._condition, states)
        return found

    def _search(self) -> int:
        """Try the corners and seeded states; then go from the nearest misses to nearer ones."""
        rng, counts = np.random.default_rng(0), np.array(self._sweep.counts)[:, None]
        size = int(np.clip(SEARCH // self._entries, LIGHT_STATES, 100_000))
        corners = sample_states(self._sweep.controls, 256)
        listed = np.array(
            [[step for steps in state.values() for step in steps] for state in corners]
        )
        tried = [steps := np.hstack([listed.T, rng.integers(counts, size=(len(counts), size))])]
        best = steps[:, np.argsort(self._margins(steps), kind="stable")[:DESCENTS]]
        for entry in [*range(len(counts))] * ROUNDS if self._sides else ():
            for reach in (counts[entry, 0], PLACES // 2):
                moves = np.repeat(best[:, :, None], PLACES, axis=2)
                offsets = np.linspace(-reach, reach, PLACES).round().astype(int)
                moves[entry] = np.clip(moves[entry] + offsets, 0, counts[entry] - 1)
                tried.append(moves.reshape(len(counts), -1))
                picks = self._margins(tried[-1]).reshape(-1, PLACES).argmin(axis=1)
                best = moves[:, np.arange(len(picks)), picks]
        return len(set(map(bytes, np.hstack(tried).T.copy()))) - self._skipped

    def _margins(self, steps: Array) -> Array:
        """Return by how much the condition holds at each state."""
        margins = []
        for part in np.split(steps, range(self._size, steps.shape[1], self._size), axis=1):
            sides = self._check(part, self._sides)
            gaps = [np.full(part.shape[1], np.inf)]
            for low, high in zip(sides[::2], sides[1::2], strict=True):
                gaps.append((gap := high - low).reshape(-1, gap.shape[-1]).min(axis=0))
            margins.append(np.fmin.reduce(gaps))
        return np.concatenate(margins)


def _sides(condition: Node) -> list[Node]:
    """Return the lesser and the greater side of each inequality that must hold."""
    sides, pending = list[Node](), [condition]
    while pending:
        node = pending.pop()
        if node.op in ("less", "less_equal") and node.controls and not node.varying:
            sides += node.args
        elif node.op == "minimum":  # of truth values, which is "and"
            pending += node.args
    return sides
