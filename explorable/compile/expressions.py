"""Python's expressions as JavaScript."""

import ast
import json
import math
from collections.abc import Callable, Sequence
from functools import partial
from inspect import ismodule, signature
from typing import Any, NamedTuple, Protocol

from explorable.compile.natives import Native, counterpart
from explorable.compile.scopes import UNKNOWN, Scope, Uncompilable, assigned, identifier
from explorable.live.formatting import script_knows

_HELPERS = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide"}
_HELPERS |= {ast.FloorDiv: "floorDivide", ast.Mod: "modulo", ast.MatMult: "matrixProduct"}
_RULES = {ast.Pow: "POWER", ast.BitAnd: "AND", ast.BitOr: "OR", ast.BitXor: "XOR"}
_RULES |= {ast.LShift: "LEFT", ast.RShift: "RIGHT"}
_FUSED = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_ORDERS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_TESTS = {ast.Eq: "equal", ast.NotEq: "unequal", ast.Lt: "less", ast.LtE: "atMost"}
_TESTS |= {ast.Gt: "greater", ast.GtE: "atLeast", ast.In: "contains", ast.NotIn: "!contains"}


class _Setup(list[str]):
    """What must be worked out before a run of arithmetic."""

    def __init__(self, node: ast.expr) -> None:
        # A call may change a variable that stands to its left.
        self.has_calls = any(isinstance(n, ast.Call | ast.NamedExpr) for n in ast.walk(node))


class _Fused(NamedTuple):
    quick: str  # in doubles
    slow: str
    bound: float  # on its size, if all its leaves are integers of 32 bits
    leaves: tuple[str, ...]


def _joined(op: ast.operator, a: _Fused, b: _Fused, slow: str) -> _Fused:
    quick = (
        f"({a.quick}**2)" if isinstance(op, ast.Pow) else f"({a.quick}{_FUSED[type(op)]}{b.quick})"
    )
    bounds = {ast.Mult: a.bound * b.bound, ast.Pow: a.bound**2, ast.Div: math.inf}
    return _Fused(quick, slow, bounds.get(type(op), a.bound + b.bound), (*a.leaves, *b.leaves))


class Linking(Protocol):
    """What compiled code asks of the script that it goes into."""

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
        if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in _ORDERS:
            return self._ordering(node)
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
            return (
                f"setItem({value},{self.expression(target.value)},{self.expression(target.slice)})"
            )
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

    def operation(self, op: ast.operator, left: str, right: str) -> str:
        if isinstance(op, ast.Div | ast.FloorDiv | ast.Mod) and not self.scope.in_library:
            right = f"divisor({right})" if not right.isdigit() or right == "0" else right
        helper = _HELPERS.get(type(op))
        return (
            f"{helper}({left},{right})" if helper else f"operate({_RULES[type(op)]},{left},{right})"
        )

    def _Name(self, node: ast.Name) -> str:
        return self.name(node.id)

    def _BinOp(self, node: ast.BinOp) -> str:
        return self.arithmetic(node, partial(self.operation, node.op))

    def arithmetic(self, node: ast.BinOp, last: Callable[[str, str], str]) -> str:
        """Try a run of arithmetic in doubles; `last` writes its last operation the slow way.

        A result that is not whole is Python's too, and so is one from small enough integers.
        """
        if not _fusable(node):
            return last(self.expression(node.left), self.expression(node.right))
        setup = _Setup(node)
        left, right = self._fused(node.left, setup), self._fused(node.right, setup)
        whole, found = _joined(node.op, left, right, ""), self.scope.temporary()
        sure = f"{found}-Math.floor({found})>0?{found}"
        if whole.bound < 2**53:
            sure += f":{'&&'.join(f'isSmall({leaf})' for leaf in whole.leaves) or 'true'}?{found}+0"
        return f"({''.join(setup)}{found}={whole.quick},{sure}:{last(left.slow, right.slow)})"

    def _ordering(self, node: ast.Compare) -> str:
        """Compare in doubles, and the slow way if either side is no plain number."""
        setup = _Setup(node)
        left, right = self._fused(node.left, setup), self._fused(node.comparators[0], setup)
        gap, op = self.scope.temporary(), type(node.ops[0])
        slow = f"truth({_TESTS[op]}({left.slow},{right.slow}))"
        quick = f"{gap}={left.quick}-{right.quick},{gap}-{gap}===0?{gap}{_ORDERS[op]}0"
        return f"({''.join(setup)}{quick}:{slow})"

    def _fused(self, node: Any, setup: _Setup) -> _Fused:
        value = self.static(node)
        if type(value) in (int, float) and math.isfinite(value) and abs(value) < 2**53:
            bound = abs(value) if type(value) is int else math.inf
            return _Fused(number(value), self.linker.constant(value), bound, ())
        if not _fusable(node):
            first, later = self.held(node, at_once=setup.has_calls)
            setup += [f"{first},"] * (first != later)
            return _Fused(f"raw({later})", later, 2**31, (later,))
        if isinstance(node, ast.UnaryOp):
            inner = self._fused(node.operand, setup)
            return inner._replace(quick=f"(-{inner.quick})", slow=f"negative({inner.slow})")
        left, right = self._fused(node.left, setup), self._fused(node.right, setup)
        return _joined(node.op, left, right, self.operation(node.op, left.slow, right.slow))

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
                tests.append(f"{_TESTS[type(op)]}({left},{right})")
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
        return f"item({self.expression(node.value)},{self.expression(node.slice)})"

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

    def _Call(self, node: ast.Call) -> str:
        function = self.static(node.func)
        if special := self.linker.special(function, node, self):
            return special
        if function is not UNKNOWN:
            _check_arguments(counterpart(function) or function, node)
            callee = self.linker.constant(function)
            callee = (
                callee
                if type(function).__name__.endswith(("function", "ufunc"))
                else f"callable({callee})"
            )
        elif isinstance(node.func, ast.Attribute) and not node.keywords:
            owner, name = self.expression(node.func.value), self.linker.member(node.func.attr)
            return f"({owner}).{name}({self.items(node.args)})"
        else:
            callee = f"callable({self.expression(node.func)})"
        if not node.keywords:
            return f"{callee}({self.items(node.args)})"
        keywords = (
            f"[{quoted(k.arg)},{self.expression(k.value)}]"
            if k.arg
            else f"...pairsOf({self.expression(k.value)})"
            for k in node.keywords
        )
        return f"callWith({callee},[{self.items(node.args)}],[{','.join(keywords)}])"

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
            code = f"for(const x of iterate({items})){{spend(1);{store};{tests}{code}}}"
        body = f"{inner.scope.declarations()}{start}{code}{'return made' * bool(start)}"
        return f"({keyword}(items){{{body}}})({self.expression(node.generators[0].iter)})"


def _fusable(node: Any) -> bool:
    if isinstance(node, ast.UnaryOp):
        return isinstance(node.op, ast.USub)
    if not isinstance(node, ast.BinOp):
        return False
    squared = isinstance(node.op, ast.Pow) and getattr(node.right, "value", None) == 2
    return squared or type(node.op) in _FUSED


def _check_arguments(function: Any, node: ast.Call) -> None:
    """Refuse a keyword that the library's version of a function does not take."""
    keywords = {keyword.arg for keyword in node.keywords if keyword.arg}
    if isinstance(function, Native):
        known = "define" in function.script or function.script == "dictType"
        fits = (known and "file" not in keywords) or keywords <= {
            *(function.parameters or "").split()
        }
    else:
        try:
            signature(function).bind_partial(**dict.fromkeys(keywords))
            fits = True
        except TypeError:
            fits = False
    if not fits:
        raise Uncompilable(f"this form of {ast.unparse(node.func)}() is not compiled")
