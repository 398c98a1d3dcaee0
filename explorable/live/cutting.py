"""Choosing which nodes a page carries as tables, so that it carries the fewest bytes.

A browser cannot run a `call` node, so some node between each and the outputs must be looked up.
The cheapest such set is a minimum cut. The same cut can leave out a large fixed array.
"""

import math
from collections import deque
from collections.abc import Collection, Sequence

from explorable.live.encoding import compacted
from explorable.live.graph import Node, behind, has_controls
from explorable.live.limits import MAX_STATES
from explorable.live.states import count_states

HEAVY = 20_000  # numbers in a fixed array, which take about 400 kB
# No table is made merely to save bytes if it takes more than this many numbers to work out.
MOST_WORK = 5_000_000
_BYTES = {"bool": 2, "int": 3, "float": 18}
_SHADE_BYTES, _COORDINATE_BYTES, _TABLE_BYTES = 1, 2, 40

type Vertex = tuple[Node | None, bool]  # the way into a node, or the way out of it
_START: Vertex = (None, True)
_END: Vertex = (None, False)


def cut(outputs: Sequence[Node], withheld: Collection[Node] = ()) -> list[Node] | None:
    """Return the nodes to tabulate, or None if no tables can keep the withheld nodes out."""
    nodes, shown = behind(outputs, has_controls), set(outputs)
    fixed = dict.fromkeys(arg for node in nodes for arg in node.args if not arg.controls)
    room: dict[Vertex, dict[Vertex, float]] = {_START: {}, _END: {}}

    def connect(tail: Vertex, head: Vertex, capacity: float = math.inf) -> None:
        room.setdefault(tail, {})[head] = capacity
        room.setdefault(head, {}).setdefault(tail, 0)

    for node in fixed:
        if node in withheld or compacted(node.value).size > HEAVY:
            connect(_START, (node, True), math.inf if node in withheld else _row_bytes(node, False))
    forced, allowed = set(withheld), dict[Node, int]()
    for node in nodes:
        inputs = [(arg, True) for arg in node.args if (arg, True) in room]
        looked_up = node.op == "call" and not node.params[0].script
        if looked_up or not forced.isdisjoint(node.args):
            forced.add(node)
            # A call has passed a limit of its own, which what follows from it alone can share.
            inherited = (allowed.get(arg, 0) for arg in node.args)
            allowed[node] = count_states(node.controls) if looked_up else max(inherited)
        for tail in [_START] if looked_up else inputs:
            connect(tail, (node, False))
        if (node, False) in room:
            size = _table_bytes(node, node in shown, allowed.get(node))
            connect((node, False), (node, True), math.inf if node in withheld else size)
            if node in shown:
                connect((node, True), _END)
    reached = _saturate(room)
    if reached is None:
        return None
    return [node for node in nodes if (node, False) in reached and (node, True) not in reached]


def _row_bytes(node: Node, shown: bool) -> int:
    if node.kind == "str":
        return sum(len(word) + 3 for word in node.value.flat)
    each = _SHADE_BYTES if node.op == "shade" else _COORDINATE_BYTES if shown else _BYTES[node.kind]
    return max(node.value.size, 1) * each


def _table_bytes(node: Node, shown: bool, allowed: int | None) -> float:
    """`allowed` is None for a table that would only save bytes."""
    states = count_states(node.controls)
    needless = allowed is None and (node.called or states * node.largest > MOST_WORK)
    if needless or states > max(MAX_STATES, allowed or 0):
        return math.inf
    return _TABLE_BYTES + states * _row_bytes(node, shown)


def _saturate(room: dict[Vertex, dict[Vertex, float]]) -> Collection[Vertex] | None:
    """Send the greatest flow, and return what can still be reached; None if it is endless."""
    while True:
        came_from, queue = {_START: _START}, deque([_START])
        while queue and _END not in came_from:
            tail = queue.popleft()
            for head, capacity in room[tail].items():
                if capacity > 0 and head not in came_from:
                    came_from[head] = tail
                    queue.append(head)
        if _END not in came_from:
            return came_from
        path, head = [], _END
        while head != _START:
            path.append((came_from[head], head))
            head = came_from[head]
        flow = min(room[tail][head] for tail, head in path)
        if flow == math.inf:
            return None
        for tail, head in path:
            room[tail][head] -= flow
            room[head][tail] += flow
