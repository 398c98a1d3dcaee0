"""Arithmetic and comparisons, which are tried in doubles first."""

import ast
import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from explorable.compile.expressions import TESTS, Expressions, number
from explorable.compile.natives import Native, counterpart

_HELPERS = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide"}
_HELPERS |= {ast.FloorDiv: "floorDivide", ast.Mod: "modulo", ast.MatMult: "matrixProduct"}
_RULES = {ast.Pow: "POWER", ast.BitAnd: "AND", ast.BitOr: "OR", ast.BitXor: "XOR"}
_RULES |= {ast.LShift: "LEFT", ast.RShift: "RIGHT"}
_FUSED = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_ORDERS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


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


class Arithmetic(Expressions):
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
            return native or _fusable(operand)

        bits = is_new(node.left) + 2 * is_new(node.right)
        return f",{bits}" if bits else ""

    def _BinOp(self, node: ast.BinOp) -> str:
        return self.arithmetic(node, partial(self.operation, node.op))

    def arithmetic(self, node: ast.BinOp, last: Callable[[str, str, str], str]) -> str:
        """Try a run of arithmetic in doubles; `last` writes its last operation the slow way.

        A result that is not whole is Python's too, and so is one from small enough integers.
        """
        if not _fusable(node):
            return last(self.expression(node.left), self.expression(node.right), "")
        setup = _Setup(node)
        left, right = self._fused(node.left, setup), self._fused(node.right, setup)
        whole, found = _joined(node.op, left, right, ""), self.scope.temporary()
        sure = f"{found}-Math.floor({found})>0?{found}"
        if whole.bound < 2**53:
            sure += f":{'&&'.join(f'isSmall({leaf})' for leaf in whole.leaves) or 'true'}?{found}+0"
        slow = last(left.slow, right.slow, self._spare(node))
        return f"({''.join(setup)}{found}={whole.quick},{sure}:{slow})"

    def _ordering(self, node: ast.Compare) -> str:
        """Compare in doubles, and the slow way if either side is no plain number."""
        setup = _Setup(node)
        left, right = self._fused(node.left, setup), self._fused(node.comparators[0], setup)
        gap, op = self.scope.temporary(), type(node.ops[0])
        slow = f"truth({TESTS[op]}({left.slow},{right.slow}))"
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
        slow = self.operation(node.op, left.slow, right.slow, self._spare(node))
        return _joined(node.op, left, right, slow)


def _fusable(node: Any) -> bool:
    if isinstance(node, ast.UnaryOp):
        return isinstance(node.op, ast.USub)
    if not isinstance(node, ast.BinOp):
        return False
    squared = isinstance(node.op, ast.Pow) and getattr(node.right, "value", None) == 2
    return squared or type(node.op) in _FUSED
