"""Changes to the author's code, for what a function or a value cannot see of its own use."""

import ast
import re
from typing import Any, ClassVar, cast

_COMPARING = {"isclose", "allclose", "array_equal"}
# Where Python's own operator would not let a live value, or a zero, be dealt with.
_OPERATORS = {ast.Div: "truediv", ast.FloorDiv: "floordiv", ast.Mod: "mod", ast.Pow: "pow"}


def _hook(name: str, at: Any, *args: Any) -> ast.expr:
    given = [arg if isinstance(arg, ast.expr) else ast.Constant(arg) for arg in args]
    call = ast.copy_location(ast.Call(ast.Name(f"__{name}__", ast.Load()), given, []), at)
    for part in (call.func, *given):
        if not hasattr(part, "lineno"):
            ast.copy_location(part, at)
    return call


def _called(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


def report_claims(tree: ast.AST, lines: list[str]) -> None:
    """Have each claim's condition report its source text, and the values that it compares."""

    def seen(node: ast.expr) -> ast.expr:
        return (
            node
            if isinstance(node, ast.Starred)
            else _hook("seen", node, _typed(node, lines), node)
        )

    def operand(node: ast.expr) -> ast.expr:
        return seen(node) if any(isinstance(part, ast.Name) for part in ast.walk(node)) else node

    def report_operands(node: ast.AST) -> None:
        if isinstance(node, ast.Compare):
            node.left, *node.comparators = map(operand, (node.left, *node.comparators))
        elif isinstance(node, ast.Call) and _called(node) in _COMPARING:
            node.args[:2] = map(operand, node.args[:2])
        elif not isinstance(node, ast.Lambda | ast.GeneratorExp | ast.ListComp):
            for child in ast.iter_child_nodes(node):
                report_operands(child)

    def whole(condition: ast.expr) -> ast.expr:
        report_operands(condition)
        return seen(condition)

    for call in list(ast.walk(tree)):
        if isinstance(call, ast.Call) and _called(call) == "claim":
            call.args[2:3] = map(whole, call.args[2:3])
            for keyword in call.keywords:
                if keyword.arg == "condition":
                    keyword.value = whole(keyword.value)


def _typed(node: ast.expr, lines: list[str]) -> str:
    """Return an expression as the author typed it, on one line."""
    typed = [line.encode() for line in lines[node.lineno - 1 : node.end_lineno]]
    typed[-1] = typed[-1][: node.end_col_offset]
    typed[0] = typed[0][node.col_offset :]
    text = b"".join(typed).decode()
    return ast.unparse(ast.parse(f"({text})")) if "#" in text else re.sub(r"\s*\n\s*", " ", text)


def _only_reads(node: ast.AST) -> bool:
    """Whether an expression can be evaluated where Python would skip it."""
    acting = ast.Lambda | ast.comprehension | ast.NamedExpr | ast.Await | ast.Yield | ast.YieldFrom
    return not any(
        isinstance(part, acting) or (isinstance(part, ast.Call) and _called(part) != "__seen__")
        for part in ast.walk(node)
    )


def _can_fork(test: ast.expr, *arms: ast.expr) -> bool:
    binds = any(isinstance(part, ast.NamedExpr) for part in ast.walk(test))
    return not binds and all(map(_only_reads, arms))


def _forked(test: ast.expr, yes: ast.expr | None, no: ast.expr | None) -> ast.expr:
    """Return `yes if test else no` in a form that can take both ways. None stands for the test."""
    tree: Any = ast.parse(
        "[__way__.joined(__way__.test if __way__.yes else 0, __way__.test if __way__.no else 0)"
        " for __way__ in [__fork__()]][0]",
        mode="eval",
    ).body
    for part in ast.walk(tree):
        ast.copy_location(part, test)
    tree.value.generators[0].iter.elts[0].args = [test]
    for way, arm in zip(tree.value.elt.args, (yes, no), strict=True):
        way.body = arm or way.body
    return cast(ast.expr, tree)


class AddHooks(ast.NodeTransformer):
    """Gives the twin that runs while a step is traced. `ladder/hooks.py` has the other side."""

    operators: ClassVar[dict[Any, str]] = _OPERATORS
    forks = True

    def generic_visit(self, node: ast.AST) -> ast.AST:
        fields = [f for f in ("annotation", "returns", "pattern") if getattr(node, f, None)]
        kept = {name: getattr(node, name) for name in fields}
        vars(node).update(dict.fromkeys(fields))
        super().generic_visit(node)
        vars(node).update(kept)
        return node

    def visit_TemplateStr(self, node: ast.TemplateStr) -> ast.expr:
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        """A fork is a comprehension, which could not see the names of a class's body."""
        outside, self.forks = self.forks, False
        self.generic_visit(node)
        self.forks = outside
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        forks = self.forks and _can_fork(node.test, node.body, node.orelse)
        self.generic_visit(node)
        return _forked(node.test, node.body, node.orelse) if forks else node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        forks = self.forks and _can_fork(*node.values)
        self.generic_visit(node)
        if not forks:
            return node
        *tests, rest = node.values
        for test in reversed(tests):
            rest = _forked(test, *((rest, None) if isinstance(node.op, ast.And) else (None, rest)))
        return rest

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        return _hook("negated", node, node.operand) if isinstance(node.op, ast.Not) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if _called(node) != "__seen__":
            node.func = _hook("callee", node.func, node.func)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load) or node.attr.startswith("_"):
            return node
        site = (getattr(node.value, "id", ""), node.lineno, node.end_col_offset)
        return _hook("attribute", node, node.value, node.attr, site)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        return (
            _hook("item", node, node.value, node.slice) if isinstance(node.ctx, ast.Load) else node
        )

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        name = self.operators.get(type(node.op))
        return _hook("operate", node, name, node.left, node.right) if name else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        if not (name := self.operators.get(type(node.op))) or not isinstance(node.target, ast.Name):
            return node
        old = ast.Name(node.target.id, ast.Load())
        result = _hook("operate", node, f"i{name}", old, node.value)
        return ast.copy_location(ast.Assign([node.target], result), node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        return _hook("joined", node, *map(self.visit, node.values))

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.expr:
        self.generic_visit(node)
        return _hook("field", node, node.value, node.conversion, node.format_spec or "")

    def visit_Match(self, node: ast.Match) -> ast.stmt:
        self.generic_visit(node)
        node.subject = _hook("subject", node.subject, node.subject)
        return node

    def visit_Try(self, node: ast.Try) -> ast.stmt:
        self.generic_visit(node)
        for handler in node.handlers:
            handler.body.insert(0, ast.copy_location(ast.Expr(_hook("caught", handler)), handler))
        node.body = _trying(node) if node.handlers else node.body
        return node

    def visit_With(self, node: ast.With) -> ast.stmt:
        catches = any(_called(item.context_expr) == "suppress" for item in node.items)
        self.generic_visit(node)
        node.body = _trying(node) if catches else node.body
        return node


class AddAuditHooks(AddHooks):
    """Gives the twin that `compiled/auditing.py` watches, which shows it more."""

    operators: ClassVar[dict[Any, str]] = _OPERATORS | {
        ast.Add: "add",
        ast.Sub: "sub",
        ast.Mult: "mul",
    }
    forks = False

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        return _hook("inverted", node, node.operand) if isinstance(node.op, ast.Invert) else node

    def visit_For(self, node: ast.For | ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.iter = _hook("over", node.iter, node.iter)
        return node

    visit_comprehension = visit_For

    def visit_Starred(self, node: ast.Starred) -> ast.expr:
        self.generic_visit(node)
        node.value = (
            _hook("over", node, node.value) if isinstance(node.ctx, ast.Load) else node.value
        )
        return node


def _trying(node: ast.Try | ast.With) -> list[ast.stmt]:
    return [ast.copy_location(ast.With([ast.withitem(_hook("trying", node))], node.body), node)]
