"""Finding the entries of an array that are unchanged sliders, and so can be dragged."""

import numpy as np

from explorable.live.graph import Control, Node, behind
from explorable.live.numbers import Array
from explorable.live.primitives import PRIMITIVES, having
from explorable.live.traits import Trait

type Entry = tuple[Control, int]

# The primitives that only move entries about; some have an argument that steers them.
_STEERED = {"take": 1, "where": 0}


def _only_moves(node: Node) -> bool:
    steady = node.op in _STEERED and not node.args[_STEERED[node.op]].controls
    return bool(node.controls) and (
        steady or node.op in having(Trait.MOVES) or node.op in ("control", "call")
    )


def origins(root: Node, shifted: bool = False) -> list[Entry | None]:
    """For each entry of an array, return the entry of a slider that it is a copy of, if any.

    With `shifted`, a sum counts as a copy of its first term.
    """
    entries: list[Entry | None] = [None]
    numbered: dict[Node, Array] = {}
    # Number the sliders' entries, and send the numbers through the same moves as the values.
    for node in behind([root], lambda node: _only_moves(node) or (shifted and node.op == "add")):
        if node.op == "add":
            numbered[node] = numbered.get(node.args[0], 0) + np.zeros(node.value.shape)
        elif node.op == "call":
            if copies := node.params[0].copies.get(node.params[1]):
                numbered[node] = len(entries) + np.arange(len(copies)).reshape(node.value.shape)
                entries += copies
        elif node.op != "control":
            args = [
                arg.value
                if position == _STEERED.get(node.op)
                else numbered.get(arg, np.zeros(arg.value.shape))
                for position, arg in enumerate(node.args)
            ]
            numbered[node] = PRIMITIVES[node.op].compute(False, *args, *node.params)
        elif node.params[0].widget == "slider":
            size = node.value.size
            numbered[node] = len(entries) + np.arange(size).reshape(node.value.shape)
            entries += [(node.params[0], index) for index in range(size)]
    return [entries[int(k)] for k in numbered.get(root, np.zeros(root.value.size)).flat]
