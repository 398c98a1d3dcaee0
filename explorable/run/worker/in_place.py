"""Finding `p -= step` where only a change in place could have any effect.

On a live array it makes a new value. In `for p in parameters: p -= step` nothing reads that
value, and the arrays that the author meant to change would stay as they were.
"""

import ast
from collections.abc import Iterator
from typing import Any

from explorable.live.value import Traced
from explorable.refusal import Refusal


def unread_updates(scope: ast.For | ast.FunctionDef) -> Iterator[ast.AugAssign]:
    """Yield the updates of a loop's variable, or a function's parameter, that are never read."""
    bound = ast.walk(scope.target if isinstance(scope, ast.For) else scope.args)
    names = {getattr(node, "id", None) or getattr(node, "arg", None) for node in bound}
    nodes = [node for statement in scope.body for node in ast.walk(statement)]
    reads = [n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]
    loops = [node for node in nodes if isinstance(node, ast.For | ast.While)]
    for node in nodes:
        name = getattr(node.target, "id", "") if isinstance(node, ast.AugAssign) else ""
        if isinstance(node, ast.AugAssign) and name in names:
            # An inner loop comes round to its earlier lines again.
            around = (n.lineno for n in loops if n.lineno <= node.lineno <= (n.end_lineno or 0))
            start = min(((line, 0) for line in around), default=_end(node))
            if not any(read.id == name and _end(read) > start for read in reads):
                yield node


def _end(node: ast.expr | ast.stmt) -> tuple[int, int]:
    return node.end_lineno or 0, node.end_col_offset or 0


def checked_update(target: Any, value: Any) -> Any:
    if isinstance(target, Traced) and target.ndim:
        raise Refusal(
            "a traced array cannot be changed in place, so this update would be lost; keep or "
            "return the new value, as in parameters = [p - step for p in parameters]"
        )
    return value
