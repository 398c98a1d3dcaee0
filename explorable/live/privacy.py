"""Which nodes hold rows of an author's data that the page does not show."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from explorable.live.graph import Node, behind, has_controls
from explorable.live.primitives import having
from explorable.live.traits import Trait


def unshown_rows(outputs: Sequence[Node], holds_rows: Callable[[Node], bool]) -> set[Node]:
    """Return the nodes that no table or constant may carry.

    `holds_rows` says which constants and calls come from the data.
    """
    live = behind(outputs, has_controls)
    fixed = dict.fromkeys(arg for node in live for arg in node.args if not arg.controls)
    rows = set(filter(holds_rows, [*fixed, *(node for node in live if node.op == "call")]))
    for node in live:
        if any(arg in rows and not _summarises(node, arg) for arg in node.args):
            rows.add(node)
    shown = set(outputs)
    for node in reversed(live):
        if node in shown and node.op in having(Trait.REVEALS):
            shown |= {arg for arg in node.args if not _summarises(node, arg)}
    # An array that is used twice is two constants.
    on_view = {node.value.tobytes() for node in shown & rows if node.value.size > 1}
    return {node for node in rows - shown if node.value.tobytes() not in on_view}


def _summarises(node: Node, arg: Node) -> bool:
    if node.op == "take":
        return arg is node.args[0] and (bool(node.varying) or node.value.size < arg.value.size)
    if not node.value.ndim and node.op in having(Trait.GATHERS):  # as a loop over the rows does
        return all(other.controls for other in node.args[-2:])
    return node.op in having(Trait.SUMS_UP)


def is_plain_to_see(node: Node, numbers: Collection[float]) -> bool:
    """Whether an array is an even grid, or all its entries are among some that are on view."""
    if node.kind == "str" or node.controls:
        return False
    distinct = np.unique(node.value)
    steps = np.diff(node.value.ravel())
    even = len(steps) > 1 and np.allclose(steps, steps[0], rtol=1e-9, atol=0)
    return bool(even or all(number in numbers for number in distinct.tolist()))
