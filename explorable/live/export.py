"""The graph behind all that a page shows, as JSON for the script."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from explorable.live import encoding
from explorable.live.cutting import HEAVY
from explorable.live.graph import (
    MAX_EXACT_SIZE,
    Control,
    Node,
    behind,
    controls_behind,
    exact_value,
    has_controls,
)
from explorable.live.primitives import having
from explorable.live.program import needing_fractions
from explorable.live.tables import Scripted, Table
from explorable.live.traits import Trait
from explorable.refusal import Place

# A near argument is given by its distance, so that the steps of a loop read alike and compress.
NEAR = 64


class Outputs:
    """Gives each live node that the page shows a slot, by which the script knows it."""

    def __init__(self) -> None:
        self._slots: dict[Node, int] = {}
        self._asked: list[Node] = []
        self.fineness: dict[Node, int] = {}
        self.scripted: Mapping[Any, Scripted] = {}  # by source

    def slot(self, node: Node, fineness: int = 10) -> int:
        """A table may round the node to so many parts of a unit; with 0, it may not."""
        known = self.fineness.get(node, fineness)
        self.fineness[node] = min(known, fineness) and max(known, fineness)
        self._asked.append(node)
        return self._slots.setdefault(node, len(self._slots))

    def __len__(self) -> int:
        """Count the slots asked for, as a bookmark for the methods below."""
        return len(self._asked)

    def controls_since(self, bookmark: int) -> list[Control]:
        return controls_behind(self._asked[bookmark:])

    def nodes_since(self, bookmark: int) -> list[Node]:
        return self._asked[bookmark:]

    def forget_since(self, bookmark: int) -> None:
        if bookmark < len(self):
            del self._asked[bookmark:]
            self._slots = {node: slot for slot, node in enumerate(dict.fromkeys(self._asked))}

    @property
    def nodes(self) -> list[Node]:
        return list(self._slots)

    @property
    def controls(self) -> list[Control]:
        return controls_behind(self._slots)

    def in_fractions(self) -> set[Node]:
        texts = [node for node in self._slots if node.kind == "str"]
        return needing_fractions(behind(self._slots, has_controls), texts)

    def steps(self, tables: Mapping[Node, Table]) -> list[Node]:
        """Return the live nodes that the script works out, rather than looks up."""
        return behind(self._slots, lambda node: has_controls(node) and node not in tables)

    def heavy_constants(self, tables: Mapping[Node, Table]) -> Iterator[tuple[Place | None, int]]:
        """Yield the origin and the size of each large fixed array that the page must carry."""
        for arg in dict.fromkeys(arg for node in self.steps(tables) for arg in node.args):
            if not arg.controls and (size := encoding.compacted(arg.value).size) > HEAVY:
                place = next((node.place for node in behind([arg]) if node.place), None)
                yield place, size

    def as_json(self, tables: Mapping[Node, Table]) -> str:
        if not self.controls:
            return ""
        plans = [live := self.steps(tables)]
        # The steps to a constant such as exp(grid) may be shorter than its digits, and unlike
        # their last bits they are the same on every machine.
        if irrational := _irrational_constants(live):
            wanted = {*live, *irrational}
            plans.append(behind(self._slots, wanted.__contains__))
        lookups = {node: table.finish() for node, table in tables.items()}
        graphs = (self._json(plan, tables, lookups) for plan in plans)
        return min(graphs, key=len).replace("<", "\\u003c")

    def _json(
        self, nodes: list[Node], tables: Mapping[Node, Table], lookups: dict[Node, dict[str, Any]]
    ) -> str:
        """Return the graph with these nodes as steps, and all behind them folded to constants."""
        exact = needing_fractions(nodes, [node for node in self._slots if node.kind == "str"])
        rows = _Rows(self.controls, self.scripted)
        for node, table in tables.items():
            rows.add_table(table, lookups[node])
        for node in nodes:
            rows.add(node, node in exact)
        outputs = [rows.position(node, exact=False) for node in self._slots]
        controls = [_control(control) for control in rows.controls]
        return encoding.dumps({"controls": controls, "nodes": rows.rows, "outputs": outputs})


def _irrational_constants(live: list[Node]) -> set[Node]:
    fixed = [arg for node in live for arg in node.args if not arg.controls]
    found: set[Node] = set()
    for node in behind(fixed, lambda node: node.kind == "float" and node.largest <= MAX_EXACT_SIZE):
        if node.op in (*having(Trait.IRRATIONAL), "power") or not found.isdisjoint(node.args):
            found.add(node)
    return found


class _Rows:
    """Lists each distinct step once, as [operation, exact, arguments, *parameters]."""

    def __init__(self, controls: list[Control], scripted: Mapping[Any, Scripted]) -> None:
        self._scripted = scripted
        self.rows: list[list[Any]] = []
        self.controls = controls
        self._distinct: dict[str, int] = {}
        self._positions: dict[Node, int] = {}
        self._constants: dict[tuple[Node, bool], tuple[int, tuple[int, ...]]] = {}
        # Arithmetic on a grid is done on one row or column of it, for as long as it can be.
        self._compact: dict[Node, tuple[int, tuple[int, ...], bool]] = {}

    def add(self, node: Node, exact: bool) -> None:
        if node.op == "call":
            controls, file, function, position = self._scripted[node.params[0]]
            # A control that nothing on the page follows stays at its start.
            given = [
                self.controls.index(c) if c in self.controls else _control(c) for c in controls
            ]
            run = self._row("compiled", False, [], given, file, function)
            whole = exact and node.kind in ("bool", "int")
            self._positions[node] = self._row("result", whole, [run], position, node.params[1])
            return
        if node.op in having(Trait.ELEMENTWISE) and not node.varying and node.kind != "str":
            rows, shapes = zip(*(self._smallest(arg, exact) for arg in node.args), strict=True)
            row, shape = self._row(node.op, exact, list(rows)), np.broadcast_shapes(*shapes)
            if shape == node.value.shape:
                self._positions[node] = row
            else:
                self._compact[node] = row, shape, exact
            return
        args = [self.position(arg, exact) for arg in node.args]
        params = [self.controls.index(node.params[0])] if node.op == "control" else node.params
        self._positions[node] = self._row(node.op, exact, args, *params)

    def add_table(self, table: Table, lookup: dict[str, Any]) -> None:
        if "rows" in lookup:
            lookup = lookup | {"rows": json.loads(lookup["rows"])}
        controls = [self.controls.index(control) for control in table.controls]
        words = table.node.kind == "str"
        row = self._row("table", table.exact and not words, [], controls, words, lookup)
        self._positions[table.node] = row

    def position(self, node: Node, exact: bool) -> int:
        """Return a node's row: its step if it was added, else its value as a constant."""
        row, shape = self._smallest(node, exact)
        if shape == node.value.shape:
            return row
        exact = self._compact[node][2] if node in self._compact else exact
        return self._row("spread", exact, [row], node.value.shape)

    def _smallest(self, node: Node, exact: bool) -> tuple[int, tuple[int, ...]]:
        """Return a row that gives a node when it is broadcast, and that row's shape."""
        if node in self._compact:
            return self._compact[node][:2]
        if node in self._positions:
            return self._positions[node], node.value.shape
        if node.kind == "str":
            words = exact_value(node).ravel().tolist()
            return self._row("words", False, [], node.value.shape, words), node.value.shape
        if (node, exact) not in self._constants:
            array = encoding.compacted(exact_value(node) if exact else node.value)
            row = self._row("constant", exact, [], array.shape, encoding.numbers(array, exact))
            self._constants[node, exact] = row, array.shape
        return self._constants[node, exact]

    def _row(self, op: str, exact: bool, args: list[int], *params: Any) -> int:
        here = len(self.rows)
        position = self._distinct.setdefault(encoding.dumps([op, exact, args, params]), here)
        if position == here:
            near = [arg - here if here - arg <= NEAR else arg for arg in args]
            self.rows.append([op, int(exact), near, *params])
        return position


def _control(control: Control) -> dict[str, Any]:
    values = [encoding.number(value, exact=True) for value in control.values]
    return {
        **({"values": values} if values else {}),
        **({"truth": 1} if control.widget == "toggle" else {}),
        "name": control.name,
        "low": encoding.number(control.low, exact=True),
        "step": encoding.number(control.step, exact=True),
        "count": control.count,
        "start": control.start,
        "shape": control.shape,
        "options": control.options,
    }
