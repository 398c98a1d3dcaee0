"""Small additions to the author's code, for what a function cannot see of its own call.

`w = slider(...)` tells the control its name. A claim's condition reports its source text and the
values that it compares. A NumPy call finds live values where NumPy does not look for them.
An f-string that holds a live value becomes a string that refuses to be tested, and an update
in place that would be lost is refused.
"""

import ast
import re
from typing import Any

from explorable.live.controls import control_of
from explorable.live.escapes import Frozen, forgive
from explorable.live.strings import guarded
from explorable.live.value import RULES, dispatch
from explorable.run.worker.claims import seen
from explorable.run.worker.in_place import checked_update, unread_updates

_COMPARING = {"numpy.isclose", "numpy.allclose", "numpy.array_equal", "math.isclose"}


def named(name: str, value: Any) -> Any:
    if (control := control_of(value)) and not control.name:
        control.name = name
    return value


def numpy_call(function: Any, /, *args: Any, **keywords: Any) -> Any:
    """NumPy hands over np.sum(w), but not np.sum([w, b]) nor np.linspace(0, 1, n)."""
    try:
        return function(*args, **keywords)
    except Frozen as refusal:
        if function not in RULES:
            raise
        forgive(refusal)
    return dispatch(function, args, keywords)


HOOKS = {
    "__named__": named,
    "__seen__": seen,
    "__numpy__": numpy_call,
    "__text__": guarded,
    "__update__": checked_update,
}


class Instrumenter:
    """Rewrites a page's code piece by piece, and remembers the imports in each."""

    def __init__(self) -> None:
        self._imported = {"np": "numpy"}
        self._lines: list[str] = []

    def __call__(self, tree: ast.AST, lines: list[str]) -> None:
        self._lines = lines
        nodes = list(ast.walk(tree))
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                self._imported |= {a.asname or a.name: module + a.name for a in node.names}
        for node in nodes:
            if isinstance(node, ast.Assign | ast.AnnAssign):
                self._name_control(node)
            elif isinstance(node, ast.Call) and self._is_ours(node, "claim"):
                self._report_condition(node)
            elif isinstance(node, ast.For | ast.FunctionDef):
                for update in list(unread_updates(node)):
                    target = ast.Name(ast.unparse(update.target), ast.Load())
                    update.value = _hook("__update__", update.value, target)
        for node in nodes:
            if isinstance(node, ast.Call) and self._path(node.func).startswith("numpy."):
                node.args.insert(0, node.func)
                node.func = ast.copy_location(ast.Name("__numpy__", ast.Load()), node.func)
        if any(isinstance(node, ast.JoinedStr) for node in nodes):
            _GuardStrings().visit(tree)

    def _path(self, node: ast.expr) -> str:
        """Return the dotted name of a function, with the import that it came by spelled out."""
        if isinstance(node, ast.Attribute):
            return f"{self._path(node.value)}.{node.attr}"
        return self._imported.get(node.id, node.id) if isinstance(node, ast.Name) else ""

    def _is_ours(self, node: ast.AST | None, *names: str) -> bool:
        path = self._path(node.func) if isinstance(node, ast.Call) else ""
        return path.removeprefix("explorable.") in names

    def _name_control(self, node: ast.Assign | ast.AnnAssign) -> None:
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        if (
            node.value
            and isinstance(target, ast.Name)
            and self._is_ours(node.value, "slider", "choice")
        ):
            node.value = _hook("__named__", node.value, target.id)

    def _report_condition(self, call: ast.Call) -> None:
        call.args[2:3] = map(self._reported_whole, call.args[2:3])
        for keyword in call.keywords:
            if keyword.arg == "condition":
                keyword.value = self._reported_whole(keyword.value)

    def _reported_whole(self, condition: ast.expr) -> ast.expr:
        self._report_operands(condition)
        return _hook("__seen__", condition, self._source(condition))

    def _report_operands(self, node: ast.AST) -> None:
        if isinstance(node, ast.Compare):
            node.left, *node.comparators = map(self._reported, (node.left, *node.comparators))
        elif isinstance(node, ast.Call) and self._path(node.func) in _COMPARING:
            node.args[:2] = map(self._reported, node.args[:2])
        elif not isinstance(node, ast.Lambda | ast.GeneratorExp | ast.ListComp):
            for child in ast.iter_child_nodes(node):
                self._report_operands(child)

    def _reported(self, operand: ast.expr) -> ast.expr:
        literal = not any(isinstance(node, ast.Name) for node in ast.walk(operand))
        return operand if literal else _hook("__seen__", operand, self._source(operand))

    def _source(self, node: ast.expr) -> str:
        """Return an expression as the author typed it, on one line."""
        typed = [line.encode() for line in self._lines[node.lineno - 1 : node.end_lineno]]
        typed[-1] = typed[-1][: node.end_col_offset]
        typed[0] = typed[0][node.col_offset :]
        text = b"".join(typed).decode()
        return (
            ast.unparse(ast.parse(f"({text})")) if "#" in text else re.sub(r"\s*\n\s*", " ", text)
        )


class _GuardStrings(ast.NodeTransformer):
    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        return _hook("__text__", node)


def _hook(name: str, expression: ast.expr, before: str | ast.expr | None = None) -> ast.expr:
    if isinstance(expression, ast.Starred):
        return expression
    function = ast.copy_location(ast.Name(name, ast.Load()), expression)
    first = ast.Constant(before) if isinstance(before, str) else before
    args = [ast.copy_location(first, expression), expression] if first else [expression]
    return ast.copy_location(ast.Call(function, args, []), expression)
