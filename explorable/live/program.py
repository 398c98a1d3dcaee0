"""Replaying the graph at other states, many at once, to the results that the script will give."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from explorable.live.calls import sources_behind
from explorable.live.graph import Node, behind, controls_behind, exact_value, has_controls
from explorable.live.limits import check_fit
from explorable.live.numbers import Array, rational_entries, to_floats
from explorable.live.primitives import PRIMITIVES, having
from explorable.live.states import State, count_states, sample_states
from explorable.live.traits import Trait

# A node's values at several states: along a new first axis, or in a list if their shapes vary.
# None in a list stands for a state at which Python would have raised.
type Batch = Array | list[Any]

ENTRIES_AT_ONCE = 2_000_000
SURVEY_ENTRIES, SURVEY_STATES, SURVEY_CALLS = 10_000_000, (9, 64), 17
_ELEMENTWISE, _ALONG_AXIS = having(Trait.ELEMENTWISE), having(Trait.ALONG_AXIS)
_FAILURES = (IndexError, ValueError, OverflowError)


def needing_fractions(nodes: Sequence[Node], shown: Sequence[Node]) -> set[Node]:
    """Return which nodes must be exact so that the shown nodes, and every jump, come out right."""
    able = {node for node in nodes if not node.in_floats}
    return set(behind([*shown, *(node for node in nodes if node.jumps)], able.__contains__))


class Program:
    """Evaluates some nodes; those in `exact`, which must include all behind them, in fractions."""

    def __init__(
        self,
        outputs: Sequence[Node],
        exact: set[Node],
        wanted: Callable[[Node], bool] = has_controls,
    ) -> None:
        self.controls = controls_behind(outputs)
        self.nodes = behind(outputs, wanted)
        self.entries = 1 + sum(node.value.size for node in self.nodes)
        self._outputs = outputs
        self._exact = exact
        self._shown: Sequence[Node] = ()

    @classmethod
    def faithful(cls, outputs: Sequence[Node], shown: Sequence[Node]) -> Program:
        """Return a program that gives what the reader's browser will."""
        program = cls(outputs, needing_fractions(behind(outputs, has_controls), shown))
        program._shown = shown
        return program

    def at(self, state: State) -> list[Any]:
        return next(self.run([state]))

    def run(self, states: Sequence[State], noise: float = 0) -> Iterator[list[Any]]:
        """Yield the outputs at each state. `noise` mimics rounding errors of that relative size."""
        size = 1 + ENTRIES_AT_ONCE // self.entries
        rng = np.random.default_rng(0) if noise else None
        for first in range(0, len(states), size):
            some = states[first : first + size]
            values: dict[Node, Batch] = {}
            with np.errstate(all="ignore"):
                for node in self.nodes:
                    values[node] = self._evaluate(node, values, some)
                    if rng and node.kind == "float" and node.op != "control":
                        values[node] = _shaken(values[node], rng, noise)
            for k in range(len(some)):
                yield [_one(values[n], k) if n in values else self._fixed(n) for n in self._outputs]

    def _fixed(self, node: Node) -> Array:
        return exact_value(node) if node in self._shown else node.value

    def _evaluate(self, node: Node, values: dict[Node, Batch], states: Sequence[State]) -> Batch:
        exact = node in self._exact
        if node.op == "control":
            control = node.params[0]
            steps = [state.get(control, control.start) for state in states]
            distinct = {step: control.at(step) for step in set(steps)}
            batch = np.stack([distinct[step] for step in steps])
            return batch if exact else to_floats(batch)
        if node.op == "call":
            source, index = node.params
            with np.errstate():  # or the author's settings would stay in force after a replay
                found = source.results(states)
            return _batch([_called(one[index] if one else None, node, exact) for one in found])
        args = [_argument(arg, values, exact) for arg in node.args]
        stacked = [arg for arg in args if not isinstance(arg, list)]
        if len(stacked) == len(args) and (node.op in _ELEMENTWISE or node.op in _ALONG_AXIS):
            try:
                return _settled(_all_at_once(node, stacked, exact, len(states)), node)
            except _FAILURES:
                pass  # at some state, which the slow way will single out
        each = ([_one(arg, k) for arg in args] for k in range(len(states)))
        return _batch([_attempt(node, exact, given) for given in each])


def _batch(results: list[Any]) -> Batch:
    alike = len({None if one is None else one.shape for one in results}) == 1
    return np.stack(results) if alike and results[0] is not None else results


def _called(array: Array | None, node: Node, exact: bool) -> Array | None:
    """What real Python gave stays in floats, unless it is whole numbers."""
    if array is None:
        return None
    if node.kind == "str" or (exact and node.kind != "float"):
        return array.astype(object)
    return to_floats(array).astype(float)


def _attempt(node: Node, exact: bool, args: list[Any]) -> Array | None:
    needed = args[:1] if node.op == "select" else args
    if any(arg is None for arg in needed):
        return None
    try:
        return PRIMITIVES[node.op].compute(exact, *args, *node.params)
    except _FAILURES:
        return None


def _shaken(batch: Batch, rng: np.random.Generator, noise: float) -> Batch:
    if isinstance(batch, list):
        return [one if one is None else np.asarray(_shaken(one, rng, noise)) for one in batch]
    # Large whole numbers are left alone, or an integer that overflows would pass for an error.
    sure = (abs(batch) > 2**31) & (batch % 1 == 0)
    return np.where(sure, batch, batch * (1 + noise * rng.uniform(-1, 1, batch.shape)))


def _argument(node: Node, values: dict[Node, Batch], exact: bool) -> Batch:
    if node not in values:
        return (exact_value(node) if exact else node.value)[None]
    batch = values[node]
    if exact:
        return batch
    if isinstance(batch, list):
        return [one if one is None else node.rounded(one) for one in batch]
    return node.rounded(batch)


def _one(batch: Batch, state: int) -> Any:
    """Return one state's value. A batch of one stands for every state."""
    index = state if len(batch) > 1 else 0
    return batch[index] if isinstance(batch, list) else batch[index, ...]


def _all_at_once(node: Node, args: list[Array], exact: bool, count: int) -> Array:
    if node.op in _ELEMENTWISE:
        ndim = node.value.ndim + 1
        aligned = (arg[(slice(None), *[None] * (ndim - arg.ndim))] for arg in args)
        return PRIMITIVES[node.op].compute(exact, *aligned)
    *params, axis = node.params
    whole = (a if len(a) == count else np.broadcast_to(a, (count, *a.shape[1:])) for a in args)
    return PRIMITIVES[node.op].compute(exact, *whole, *params, axis + 1)


def _settled(batch: Array, node: Node) -> Array:
    """Once every fraction has grown into a float, go on at the speed of floats."""
    if batch.dtype == object and node.kind != "str" and not rational_entries(batch).any():
        return batch.astype(float)
    return batch


def surveyed(outputs: Sequence[Node]) -> tuple[list[list[Any]], bool]:
    """Return the outputs, in floats, at the start and a spread of states; and if those are all."""
    program = Program(outputs, exact=set())
    size = int(np.clip(SURVEY_ENTRIES // program.entries, *SURVEY_STATES))
    for source in sources_behind(outputs):
        check_fit(source)
        size = min(size, SURVEY_CALLS)
    rows = program.run([{}, *sample_states(program.controls, size)])
    return list(rows), count_states(program.controls) <= size


def survey(outputs: Sequence[Node]) -> list[list[Array]]:
    """Return the values that each output has in a survey."""
    columns = zip(outputs, zip(*surveyed(outputs)[0], strict=True), strict=True)
    return [[node.value, *(v for v in values if v is not None)] for node, values in columns]
