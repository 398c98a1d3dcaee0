"""Calls, by the shortest way that what is known of the function allows."""

import ast
from inspect import signature
from types import FunctionType
from typing import Any

import numpy as np

from explorable.compile.arithmetic import Arithmetic
from explorable.compile.expressions import quoted
from explorable.compile.natives import Native, counterpart
from explorable.compile.scopes import UNKNOWN, Uncompilable


class Calls(Arithmetic):
    def _Call(self, node: ast.Call) -> str:
        function = self.static(node.func)
        if special := self.linker.special(function, node, self):
            return special
        if function is not UNKNOWN:
            return self._known_call(function, node)
        if not isinstance(node.func, ast.Attribute):
            return self._any_call(f"callable({self.expression(node.func)})", node)
        name = self.linker.member(node.func.attr)
        if not node.keywords:
            return f"({self.expression(node.func.value)}).{name}({self.items(node.args)})"
        first, later = self.held(node.func.value)
        return f"invoke({first},({later}).{name},{self._arguments(node)})"

    def _known_call(self, function: Any, node: ast.Call) -> str:
        stand_in = counterpart(function) or function
        _check_arguments(stand_in, node)
        spread = any(isinstance(arg, ast.Starred) for arg in node.args)
        if (
            (function is max or function is min)
            and len(node.args) == 2
            and not (spread or node.keywords)
        ):
            return f"{'larger' if function is max else 'smaller'}({self.items(node.args)})"
        if function is range:
            return f"new Range({self.items(node.args)})"
        callee = self.linker.constant(function)
        if function is np.int64 or function is np.float64:
            return f"cast({callee},{self.items(node.args)})"
        if not spread and (placed := _in_place(stand_in, node)):
            given = (self.expression(arg) if arg else "undefined" for arg in placed)
            return f"{callee}({','.join(given)})"
        plain = isinstance(stand_in, Native | FunctionType | type)
        return self._any_call(callee if plain else f"callable({callee})", node)

    def _any_call(self, callee: str, node: ast.Call) -> str:
        if node.keywords:
            return f"callWith({callee},{self._arguments(node)})"
        return f"{callee}({self.items(node.args)})"

    def _arguments(self, node: ast.Call) -> str:
        keywords = (
            f"[{quoted(k.arg)},{self.expression(k.value)}]"
            if k.arg
            else f"...pairsOf({self.expression(k.value)})"
            for k in node.keywords
        )
        return f"[{self.items(node.args)}],[{','.join(keywords)}]"


def _in_place(function: Any, node: ast.Call) -> list[ast.expr | None] | None:
    """Return a call's arguments with each keyword in its position, if that keeps their order."""
    if type(function) is not FunctionType:
        return None
    parameters = signature(function, follow_wrapped=False).parameters
    if any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in parameters.values()):
        return None
    names, placed = list(parameters), list[ast.expr | None](node.args)
    for keyword in node.keywords:
        if keyword.arg not in names[len(placed) :]:
            return None
        placed += [*[None] * (names.index(keyword.arg) - len(placed)), keyword.value]
    return placed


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
        except TypeError, ValueError:
            fits = False
    if not fits:
        raise Uncompilable(f"this form of {ast.unparse(node.func)}() is not compiled")
