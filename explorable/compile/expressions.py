"""Python's expressions as JavaScript."""

import ast
import json
from collections.abc import Sequence, Set
from inspect import ismodule
from typing import Any, Protocol

from explorable.compile.natives import Native, counterpart
from explorable.compile.scopes import UNKNOWN, Scope, Uncompilable, assigned, identifier
from explorable.live.formatting import script_knows

TESTS = {ast.Eq: "equal", ast.NotEq: "unequal", ast.Lt: "less", ast.LtE: "atMost"}
TESTS |= {ast.Gt: "greater", ast.GtE: "atLeast", ast.In: "contains", ast.NotIn: "!contains"}


class Linking(Protocol):
    """What compiled code asks of the script that it goes into."""

    variables: dict[str, bool]  # the page's, and whether a function sees each
    counting_lines: Set[int]  # those where the truth values in arithmetic are NumPy's

    def constant(self, value: Any) -> str: ...
    def member(self, name: str) -> str: ...
    def variable(self, name: str, captured: bool) -> str: ...
    def fixed(self, name: str) -> Any: ...
    def special(self, function: Any, node: ast.Call, writer: Expressions) -> str | None: ...


def quoted(text: str) -> str:
    return json.dumps(text).replace("<", "\\u003c")


def number(value: float) -> str:
    if isinstance(value, int):
        digits = f"{abs(value)}" if abs(value) < 2**53 else f"{abs(value):#x}n"
        return f"(-{digits})" if value < 0 else digits
    text = json.dumps(float(value)).removesuffix(".0")
    return f"({text})" if text.startswith("-") else text


class Expressions:
    def __init__(self, linker: Linking, scope: Scope) -> None:
        self.linker, self.scope = linker, scope

    def expression(self, node: Any) -> str:
        if (value := self.static(node)) is not UNKNOWN:
            return self.linker.constant(value)
        if not (method := getattr(self, f"_{type(node).__name__}", None)):
            raise Uncompilable(f"{ast.unparse(node)[:40]} is not compiled")
        return str(method(node))

    def test(self, node: ast.expr) -> str:
        """Return an expression that gives a JavaScript boolean."""
        if isinstance(node, ast.BoolOp):
            between = "&&" if isinstance(node.op, ast.And) else "||"
            return f"({between.join(map(self.test, node.values))})"
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return f"!{self.test(node.operand)}"
        return f"truth({self.expression(node)})"

    def static(self, node: Any) -> Any:
        """Return the value of a literal, or of a name or a dotted name that cannot change."""
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Name):
            return self.scope.value(node.id, self.linker.fixed)
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            operand = self.static(node.operand)
            return -operand if type(operand) in (int, float) else UNKNOWN
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
            base, power = self.static(node.left), self.static(node.right)
            if type(base) is type(power) is int and 0 < base <= 10 and abs(power) < 100:
                return base**power
        if isinstance(node, ast.Attribute):
            owner = self.static(node.value)
            if ismodule(owner) or isinstance(counterpart(owner), Native):
                if not hasattr(owner, node.attr):
                    raise Uncompilable(f"{ast.unparse(node)} does not exist")
                return getattr(owner, node.attr)
        return UNKNOWN

    def name(self, name: str) -> str:
        if self.scope.is_local(name):
            return f"_{identifier(name)}"
        if not self.scope.in_page:
            raise Uncompilable(f"{name} is a global name of a module")
        return self.linker.variable(name, captured=self.scope.outer is not None)

    def held(self, node: ast.expr, at_once: bool = False) -> tuple[str, str]:
        """Return code for a value's first use, and for its later ones."""
        code = self.expression(node)
        if not at_once and (code.isdigit() or code.replace("$", "_").isidentifier()):
            return code, code
        temporary = self.scope.temporary()
        return f"({temporary}={code})", temporary

    def items(self, nodes: Sequence[ast.expr]) -> str:
        return ",".join(
            f"...iterate({self.expression(node.value)})"
            if isinstance(node, ast.Starred)
            else self.expression(node)
            for node in nodes
        )

    def assign(self, target: Any, value: str) -> str:
        if isinstance(target, ast.Name):
            return f"{self.name(target.id)}={value}"
        if isinstance(target, ast.Subscript):
            store = "setCell" if _is_cell(target) else "setItem"
            return f"{store}({value},{self._whole_and_key(target)})"
        if isinstance(target, ast.Attribute):
            return f"{self.expression(target.value)}.${identifier(target.attr)}={value}"
        stars = [k for k, part in enumerate(target.elts) if isinstance(part, ast.Starred)]
        whole = self.scope.temporary()
        parts = (part.value if isinstance(part, ast.Starred) else part for part in target.elts)
        stores = [self.assign(part, f"{whole}[{k}]") for k, part in enumerate(parts)]
        return ",".join(
            [
                f"{whole}=unpack({value},{len(target.elts)}{''.join(f',{k}' for k in stars)})",
                *stores,
            ]
        )

    def over(self, node: ast.expr, items: str) -> str:
        """Return the head of a loop, which gives each item as x."""
        if isinstance(node, ast.Call) and self.static(node.func) is range:
            return f"for(let {{start:x,step,length}}={items};length-->0;x+=step)"
        return f"for(const x of iterate({items}))"

    def _Name(self, node: ast.Name) -> str:
        return self.name(node.id)

    def _UnaryOp(self, node: ast.UnaryOp) -> str:
        if isinstance(node.op, ast.Not):
            return self.test(node)
        operand = self.expression(node.operand)
        helpers = {ast.USub: "negative({})", ast.Invert: "invert({})", ast.UAdd: "multiply({},1)"}
        return helpers[type(node.op)].format(operand)

    def _BoolOp(self, node: ast.BoolOp) -> str:
        code = self.expression(node.values[-1])
        for first, later in map(self.held, node.values[-2::-1]):
            yes, no = (code, later) if isinstance(node.op, ast.And) else (later, code)
            code = f"(truth({first})?{yes}:{no})"
        return code

    def _Compare(self, node: ast.Compare) -> str:
        left, tests = self.expression(node.left), []
        for position, (op, other) in enumerate(zip(node.ops, node.comparators, strict=True), 1):
            right, later = (
                self.held(other) if position < len(node.ops) else (self.expression(other), "")
            )
            if isinstance(op, ast.Is | ast.IsNot):
                tests.append(f"({left}{'===' if isinstance(op, ast.Is) else '!=='}{right})")
            else:
                tests.append(f"{TESTS[type(op)]}({left},{right})")
            left = later
        return tests[0] if len(tests) == 1 else f"({'&&'.join(f'truth({t})' for t in tests)})"

    def _IfExp(self, node: ast.IfExp) -> str:
        return (
            f"({self.test(node.test)}?{self.expression(node.body)}:{self.expression(node.orelse)})"
        )

    def _NamedExpr(self, node: ast.NamedExpr) -> str:
        return f"({self.assign(node.target, self.expression(node.value))})"

    def _List(self, node: ast.List) -> str:
        return f"[{self.items(node.elts)}]"

    def _Tuple(self, node: ast.Tuple) -> str:
        return f"tuple([{self.items(node.elts)}])"

    def _Set(self, node: ast.Set) -> str:
        return f"setOf([{self.items(node.elts)}])"

    def _Dict(self, node: ast.Dict) -> str:
        pairs = (
            f"[{self.expression(key)},{self.expression(value)}]"
            if key
            else f"...pairsOf({self.expression(value)})"
            for key, value in zip(node.keys, node.values, strict=True)
        )
        return f"new Dict([{','.join(pairs)}])"

    def _Slice(self, node: ast.Slice) -> str:
        bounds = (self.expression(b) if b else "null" for b in (node.lower, node.upper, node.step))
        return f"new Slice({','.join(bounds)})"

    def _Subscript(self, node: ast.Subscript) -> str:
        return f"{'cell' if _is_cell(node) else 'item'}({self._whole_and_key(node)})"

    def _whole_and_key(self, node: Any) -> str:
        return self.items([node.value, *(node.slice.elts if _is_cell(node) else [node.slice])])

    def _Attribute(self, node: ast.Attribute) -> str:
        first, later = self.held(node.value)
        return f"attribute({first},({later}).{self.linker.member(node.attr)})"

    def _JoinedStr(self, node: ast.JoinedStr) -> str:
        return f"({'+'.join(['""', *map(self.expression, node.values)])})"

    def _FormattedValue(self, node: ast.FormattedValue) -> str:
        value = self.expression(node.value)
        value = {-1: "{}", ord("s"): "text({})"}.get(node.conversion, "repr({})").format(value)
        if not isinstance(spec := node.format_spec, ast.JoinedStr):
            return f"text({value})"
        sample = "".join(
            str(part.value) if isinstance(part, ast.Constant) else "1" for part in spec.values
        )
        if not script_knows(sample.removesuffix("s")):
            raise Uncompilable(f"the format '{sample}' is not compiled")
        return f"formatted({value},{self.expression(spec)})"

    def _Yield(self, node: ast.Yield) -> str:
        return f"(yield {self.expression(node.value) if node.value else 'null'})"

    def _YieldFrom(self, node: ast.YieldFrom) -> str:
        return f"(yield* iterate({self.expression(node.value)}))"

    def _GeneratorExp(self, node: ast.GeneratorExp) -> str:
        return f"new Cursor({self._comprehension(node, 'function*', 'yield {};', '')})"

    def _ListComp(self, node: ast.ListComp | ast.SetComp | ast.DictComp) -> str:
        return self._comprehension(node, "function", "made.push({});", "const made=[];")

    def _SetComp(self, node: ast.SetComp) -> str:
        return f"setOf({self._ListComp(node)})"

    def _DictComp(self, node: ast.DictComp) -> str:
        return f"new Dict({self._ListComp(node)})"

    def _comprehension(self, node: Any, keyword: str, action: str, start: str) -> str:
        inner = type(self)(
            self.linker, self.scope.inner(assigned([g.target for g in node.generators]))
        )
        element = node.elt if hasattr(node, "elt") else ast.List([node.key, node.value])
        if isinstance(element, ast.Starred) or any(
            isinstance(n, ast.NamedExpr) for n in ast.walk(node)
        ):
            raise Uncompilable("this form of comprehension is not compiled")
        code = action.format(inner.expression(element))
        for position, loop in reversed(list(enumerate(node.generators))):
            tests = "".join(f"if({inner.test(test)})" for test in loop.ifs)
            items = inner.expression(loop.iter) if position else "items"
            store = inner.assign(loop.target, "x")
            code = f"{inner.over(loop.iter, items)}{{spend(1);{store};{tests}{code}}}"
        body = f"{inner.scope.declarations()}{start}{code}{'return made' * bool(start)}"
        return f"({keyword}(items){{{body}}})({self.expression(node.generators[0].iter)})"


def _is_cell(node: ast.Subscript) -> bool:
    """Whether a key may be a row and a column, which need no tuple."""
    parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else []
    return len(parts) == 2 and not any(isinstance(part, ast.Slice | ast.Starred) for part in parts)
