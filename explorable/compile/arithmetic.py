"""Arithmetic and comparisons, which are tried in doubles first."""

import ast
import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from explorable.compile.expressions import TESTS, Expressions, number
from explorable.compile.natives import Native, counterpart
from explorable.compile.scopes import own_nodes

_HELPERS = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide"}
_HELPERS |= {ast.FloorDiv: "floorDivide", ast.Mod: "modulo", ast.MatMult: "matrixProduct"}
_RULES = {ast.Pow: "POWER", ast.BitAnd: "AND", ast.BitOr: "OR", ast.BitXor: "XOR"}
_RULES |= {ast.LShift: "LEFT", ast.RShift: "RIGHT"}
_FUSED = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
_NO_NUMBERS = (ast.List, ast.Tuple, ast.ListComp, ast.JoinedStr)
_ORDERS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


class _Setup(list[str]):
    """What must be worked out before a run of arithmetic."""

    def __init__(self, node: ast.expr) -> None:
        # A call may change a variable that stands to its left.
        self.has_calls = any(isinstance(n, ast.Call | ast.NamedExpr) for n in ast.walk(node))
        self.checks = ""  # that no product on the way was too large


class _Fused(NamedTuple):
    quick: str  # in doubles
    slow: str
    bound: float  # on its size, if all its leaves are integers of 32 bits; infinite for a float
    leaves: tuple[str, ...]
    grows: bool = False  # whether it may be a product of integers that no double holds


def _joined(op: ast.operator, a: _Fused, b: _Fused, slow: str) -> _Fused:
    if isinstance(op, ast.Div) or math.inf in (a.bound, b.bound):
        bound = math.inf
    elif isinstance(op, ast.Pow):
        bound = a.bound**b.bound if b.bound <= 2 else 2**53
    else:
        bound = a.bound * b.bound if isinstance(op, ast.Mult) else a.bound + b.bound
    grows = bound < math.inf and isinstance(op, ast.Mult | ast.Pow)
    quick = f"({a.quick}{_FUSED[type(op)]}{b.quick})"
    return _Fused(quick, slow, min(bound, 2**53) if grows else bound, (*a.leaves, *b.leaves), grows)


class Arithmetic(Expressions):
    # An engine boxes a variable at each turn of a loop if it may hold anything but a double. So in
    # a loop each of these has a double beside it, and holds UNBOXED while that is its value.
    doubles: Mapping[str, str] = {}

    def _Name(self, node: ast.Name) -> str:
        name, double = self.name(node.id), self.doubles.get(node.id)
        return f"({name}===UNBOXED?{double}:{name})" if double else name

    def assign(self, target: Any, value: str) -> str:
        code = super().assign(target, value)
        double = isinstance(target, ast.Name) and self.doubles.get(target.id)
        return f"{double}=raw({code})" if double else code

    def into_pair(self, name: str, double: str, node: Any, last: Any = None) -> str:
        """Return statements that put a value in a variable and in the double beside it."""
        if not self._is_run(node):
            value = self.arithmetic(node, last) if last else self.expression(node)
            return f"{double}=raw({name}={value});"
        tried, found, otherwise = self._attempt(node, last or partial(self.operation, node.op))
        return f"if({tried}){double}={found},{name}=UNBOXED;else {double}=raw({name}={otherwise});"

    def worth_unboxing(self, loop: ast.For | ast.While) -> list[str]:
        """Return the variables that a loop does arithmetic on, and that no other code can see."""
        nodes, names = list(own_nodes([loop])), set()
        if any(isinstance(n, ast.NamedExpr | ast.Try | ast.Match | ast.FunctionDef) for n in nodes):
            return []
        for node in nodes:
            if isinstance(node, ast.AugAssign) and type(self.static(node.value)) is not int:
                names.add(getattr(node.target, "id", ""))
            elif isinstance(node, ast.Assign):
                sides = (getattr(side, "elts", [side]) for side in (node.targets[0], node.value))
                pairs = zip(*sides, strict=False)
                names |= {getattr(a, "id", "") for a, b in pairs if self._is_run(b)}
        if self.scope.outer is None:
            return sorted(name for name in names - {""} if not self.linker.variables.get(name))
        return sorted((names & self.scope.local) - self.scope.captured)

    def test(self, node: ast.expr) -> str:
        if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in _ORDERS:
            return self._ordering(node)
        return super().test(node)

    def operation(self, op: ast.operator, left: str, right: str, spare: str = "") -> str:
        if isinstance(op, ast.Div | ast.FloorDiv | ast.Mod) and not self.scope.in_library:
            right = f"divisor({right})" if not right.isdigit() or right == "0" else right
        helper = _HELPERS.get(type(op))
        return (
            f"{helper}({left},{right}{spare})"
            if helper
            else f"operate({_RULES[type(op)]},{left},{right}{spare})"
        )

    def _spare(self, node: ast.BinOp) -> str:
        """Return a last argument, with a bit for each operand that is new if it is an array."""

        def is_new(operand: ast.expr) -> bool:
            function = self.static(operand.func) if isinstance(operand, ast.Call) else None
            native = isinstance(function, np.ufunc) and isinstance(counterpart(function), Native)
            return native or self._fusable(operand)

        bits = is_new(node.left) + 2 * is_new(node.right)
        return f",{bits}" if bits else ""

    def _BinOp(self, node: ast.BinOp) -> str:
        return self.arithmetic(node, partial(self.operation, node.op))

    def arithmetic(self, node: ast.BinOp, last: Callable[[str, str, str], str]) -> str:
        """Try a run of arithmetic in doubles; `last` writes its last operation the slow way.

        A result that is not whole is Python's too, and so is one from small enough integers.
        """
        if not self._fusable(node):
            return last(self.expression(node.left), self.expression(node.right), "")
        tried, found, otherwise = self._attempt(node, last)
        return f"({tried}?{found}:{otherwise})"

    def _attempt(
        self, node: ast.BinOp, last: Callable[[str, str, str], str]
    ) -> tuple[str, str, str]:
        """Return a test of the result in doubles, that result, and code for when the test fails."""
        setup = _Setup(node)
        left, right = self._fused(node.left, setup), self._fused(node.right, setup)
        whole, found = _joined(node.op, left, right, ""), self.scope.temporary()
        otherwise = last(left.slow, right.slow, self._spare(node))
        if whole.bound < 2**53:
            small = "&&".join(f"isSmall({leaf})" for leaf in whole.leaves) or "true"
            otherwise = f"{small}?{found}+0:{otherwise}"
        tried = f"{''.join(setup)}{found}={whole.quick},{found}-Math.floor({found})>0{setup.checks}"
        return tried, found, otherwise

    def _ordering(self, node: ast.Compare) -> str:
        """Compare in doubles, and the slow way if either side is no plain number."""
        setup = _Setup(node)
        left, right = self._fused(node.left, setup), self._fused(node.comparators[0], setup)
        gap, op = self.scope.temporary(), type(node.ops[0])
        slow = f"truth({TESTS[op]}({left.slow},{right.slow}))"
        tried = f"{''.join(setup)}{gap}={left.quick}-{right.quick},{gap}-{gap}===0{setup.checks}"
        return f"({tried}?{gap}{_ORDERS[op]}0:{slow})"

    def _fused(self, node: Any, setup: _Setup) -> _Fused:
        value = self.static(node)
        if type(value) in (int, float) and math.isfinite(value) and abs(value) < 2**53:
            bound = abs(value) if type(value) is int else math.inf
            return _Fused(number(value), self.linker.constant(value), bound, ())
        if isinstance(node, ast.Name) and node.id in self.doubles:
            return _Fused(self.doubles[node.id], self._Name(node), 2**31, (self._Name(node),))
        if not self._fusable(node):
            first, later = self.held(node, at_once=setup.has_calls)
            setup += [f"{first},"] * (first != later)
            return _Fused(f"raw({later})", later, 2**31, (later,))
        if isinstance(node, ast.UnaryOp):
            inner = self._fused(node.operand, setup)
            return inner._replace(quick=f"(-{inner.quick})", slow=f"negative({inner.slow})")
        left, right = self._fused(node.left, setup), self._fused(node.right, setup)
        slow = self.operation(node.op, left.slow, right.slow, self._spare(node))
        whole = _joined(node.op, left, right, slow)
        if not whole.grows:
            return whole
        product = self.scope.temporary()
        setup.checks += f"&&isExact({product})"
        return whole._replace(quick=f"({product}={whole.quick})")

    def _fusable(self, node: Any) -> bool:
        if isinstance(node, ast.UnaryOp):
            return isinstance(node.op, ast.USub)
        if not isinstance(node, ast.BinOp) or type(node.op) not in _FUSED:
            return False
        if isinstance(node.op, ast.Pow):  # NaN**0 is 1, and NumPy's ints have no negative powers
            power = self.static(node.right)
            return (type(power) is float and power != 0) or (type(power) is int and 0 < power < 99)
        return not isinstance(node.left, _NO_NUMBERS) and not isinstance(node.right, _NO_NUMBERS)

    def _is_run(self, node: Any) -> bool:
        return isinstance(node, ast.BinOp) and self._fusable(node)
