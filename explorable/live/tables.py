"""A node's value at every state of its controls, as the page carries it."""

import base64
import gzip
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from explorable.cache import digest
from explorable.live import encoding
from explorable.live.graph import Control, Node
from explorable.live.numbers import Array
from explorable.live.states import count_states, in_order

# A table with no more characters than this stands in the page. A larger one is cut into files of
# about the second size, which are fetched as the reader comes to them.
INLINE, CHUNK = 40_000, 100_000
FOLDER = "assets/tables"


class Scripted(NamedTuple):
    """Where a compiled source's results come from."""

    controls: Sequence[Control]
    file: str
    function: int
    position: int


class Table:
    def __init__(self, node: Node, exact: bool, fineness: int = 0) -> None:
        self.node = node
        self.controls: Sequence[Control] = in_order(node.controls)
        self.count = count_states(self.controls)
        self.exact = exact
        self.frames = node.op == "call" and node.params[0].rung == "frames"
        self.files: dict[str, str] = {}  # by their paths in the site
        self.size = 0  # in bytes, once it is finished
        self._fineness = fineness * (node.kind != "str")  # to which a figure's numbers are rounded
        self._rows: list[str] = []
        self._waiting = 0  # characters in the rows that are in no file yet
        self._chunks: list[tuple[int, str]] = []  # the count of rows in each file, and its name

    def row(self, value: Array | None) -> str:
        if value is None:
            return "null"
        if self.node.kind == "str":
            entries: Any = value.ravel().tolist()
        elif self._fineness:
            entries = encoding.in_steps(self.node.rounded(value), self._fineness)
        else:
            entries = encoding.numbers(
                value if self.exact else self.node.rounded(value), self.exact
            )
        whole = value.ndim or self._fineness
        return encoding.dumps([value.shape, entries] if whole else entries[0])

    def extend(self, rows: Iterable[str]) -> None:
        for row in rows:
            self._rows.append(row)
            self._waiting += len(row) + 1
            if self._waiting > CHUNK:
                self._write_chunk()

    def finish(self) -> dict[str, Any]:
        """Return what the script needs in order to find a row."""
        lookup = self._lookup()
        self.size = sum(map(len, self.files.values())) or len(lookup["rows"]) + 2 * len(
            lookup.get("order", ())
        )
        return lookup

    def _lookup(self) -> dict[str, Any]:
        if not self._chunks and not self.frames:
            distinct = {row: k for k, row in enumerate(dict.fromkeys(self._rows))}
            order = [distinct[row] for row in self._rows]
            if len(distinct) == 1:
                return {"rows": f"[{self._rows[0]}]", "order": []}
            if 2 * len(distinct) < len(order) and sum(map(len, distinct)) + 3 * len(order) < INLINE:
                return {"rows": f"[{','.join(distinct)}]", "order": order}
            if self._waiting < INLINE:
                return {"rows": f"[{','.join(self._rows)}]"}
        if self._rows:
            self._write_chunk()
        counts, names = zip(*self._chunks, strict=True)
        return {"counts": counts, "names": names}

    def _write_chunk(self) -> None:
        """A script can be loaded from disk, where fetch cannot; packed, the site stays small."""
        rows = f"[{','.join(self._rows)}]".encode(errors="replace")
        name = digest(rows)[:10]
        packed = base64.b64encode(gzip.compress(rows, 6, mtime=0)).decode()
        self.files[f"{FOLDER}/{name}.js"] = f'document.currentScript.packed="{packed}"'
        self._chunks.append((len(self._rows), name))
        self._rows, self._waiting = [], 0
