"""Replaying the graph at other states, many at once, to the results that the script will give."""

from collections.abc import Iterator, Sequence

import numpy as np

from explorable.live.arithmetic import NAMES
from explorable.live.graph import Node, behind, controls_behind, exact_value, is_live
from explorable.live.numbers import Array, rational_entries, to_floats
from explorable.live.primitives import PRIMITIVES
from explorable.live.states import State, describe, sample_states
from explorable.refusal import Refusal

# A node's values at several states: along a new first axis, or in a list if their shapes vary.
type Batch = Array | list[Array]

ENTRIES_AT_ONCE = 2_000_000
SURVEY_ENTRIES, SURVEY_STATES = 10_000_000, (9, 64)
_ELEMENTWISE = NAMES | {"where"}
# Their last parameter is an axis, so they work on a batch with that moved along by one.
_ALONG_AXIS = {"expand", "concatenate", "fold", "scan", "sort", "argsort"}


def needing_fractions(nodes: Sequence[Node], shown: Sequence[Node]) -> set[Node]:
    """Return which nodes must be exact so that the shown nodes, and every jump, come out right."""
    return set(behind([*shown, *(node for node in nodes if node.jumps)], set(nodes).__contains__))


class Program:
    """Evaluates some nodes; those in `exact`, which must include all behind them, in fractions."""

    def __init__(self, outputs: Sequence[Node], exact: set[Node]) -> None:
        self.controls = controls_behind(outputs)
        self._outputs = outputs
        self._nodes = behind(outputs, is_live)
        self._exact = exact
        self.entries = 1 + sum(node.value.size for node in self._nodes)

    @classmethod
    def faithful(cls, outputs: Sequence[Node], shown: Sequence[Node]) -> Program:
        """Return a program that gives what the reader's browser will."""
        return cls(outputs, needing_fractions(behind(outputs, is_live), shown))

    def at(self, state: State) -> list[Array]:
        return next(self.run([state]))

    def run(self, states: Sequence[State]) -> Iterator[list[Array]]:
        """Yield the outputs at each state."""
        size = 1 + ENTRIES_AT_ONCE // self.entries
        for first in range(0, len(states), size):
            some = states[first : first + size]
            values: dict[Node, Batch] = {}
            with np.errstate(all="ignore"):
                for node in self._nodes:
                    values[node] = self._evaluate(node, values, some)
            for k in range(len(some)):
                yield [_one(values[n], k) if n.controls else n.value for n in self._outputs]

    def _evaluate(self, node: Node, values: dict[Node, Batch], states: Sequence[State]) -> Batch:
        exact = node in self._exact
        if node.op == "control":
            control = node.params[0]
            steps = [state.get(control, control.start) for state in states]
            distinct = {step: control.at(step) for step in set(steps)}
            batch = np.stack([distinct[step] for step in steps])
            return batch if exact else to_floats(batch)
        args = [_argument(arg, values, exact) for arg in node.args]
        stacked = [arg for arg in args if not isinstance(arg, list)]
        if len(stacked) == len(args) and (node.op in _ELEMENTWISE or node.op in _ALONG_AXIS):
            return _settled(_all_at_once(node, stacked, exact, len(states)), node)
        results = []
        for k, state in enumerate(states):
            try:
                results.append(
                    PRIMITIVES[node.op](exact, *(_one(a, k) for a in args), *node.params)
                )
            except (IndexError, ValueError) as error:
                raise Refusal(
                    f"this fails when {describe(state)}: {str(error).strip()}; "
                    "narrow the controls, or keep indices and lengths in range with np.clip",
                    node.place,
                ) from None
        return results if node.varying else np.stack(results)


def _argument(node: Node, values: dict[Node, Batch], exact: bool) -> Batch:
    if not node.controls:
        return (exact_value(node) if exact else node.value)[None]
    batch = values[node]
    if exact:
        return batch
    return [node.rounded(one) for one in batch] if isinstance(batch, list) else node.rounded(batch)


def _one(batch: Batch, state: int) -> Array:
    """Return one state's value. A batch of one stands for every state."""
    index = state if len(batch) > 1 else 0
    return batch[index] if isinstance(batch, list) else batch[index, ...]


def _all_at_once(node: Node, args: list[Array], exact: bool, count: int) -> Array:
    if node.op in _ELEMENTWISE:
        ndim = node.value.ndim + 1
        aligned = (arg[(slice(None), *[None] * (ndim - arg.ndim))] for arg in args)
        return PRIMITIVES[node.op](exact, *aligned)
    *params, axis = node.params
    whole = (a if len(a) == count else np.broadcast_to(a, (count, *a.shape[1:])) for a in args)
    return PRIMITIVES[node.op](exact, *whole, *params, axis + 1)


def _settled(batch: Array, node: Node) -> Array:
    """Once every fraction has grown into a float, go on at the speed of floats."""
    if batch.dtype == object and node.kind != "str" and not rational_entries(batch).any():
        return batch.astype(float)
    return batch


def survey(outputs: Sequence[Node]) -> list[list[Array]]:
    """Return each output, in floats, at a spread of the states that the reader can reach."""
    program = Program(outputs, exact=set())
    size = int(np.clip(SURVEY_ENTRIES // program.entries, *SURVEY_STATES))
    runs = program.run(sample_states(program.controls, size))
    return [list(values) for values in zip(*runs, strict=True)]
