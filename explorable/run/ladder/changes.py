"""What the text of some code says that it could change in place, whether or not it was seen to."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from explorable.refusal import is_authors_class

type Scopes = tuple[Any, ...]  # the functions around a node, the innermost last
type Variable = tuple[Any, str]  # with its function, or None

_CHANGING = {"append", "extend", "insert", "pop", "popitem", "remove", "clear", "sort", "reverse"}
_CHANGING |= {"update", "setdefault", "add", "discard", "fill", "put", "resize", "partition"}
_CHANGING |= {"appendleft", "popleft", "rotate", "difference_update", "intersection_update"}
_CHANGE_THE_FIRST = {"shuffle", "fill_diagonal", "put", "putmask", "place", "copyto", "at", "next"}
_CHANGE_THE_FIRST |= {"heappush", "heappop", "heapify", "insort", "setattr"}
# A call's result is its argument, or an item of it, or a new collection of its items.
_VIEWS = {"asarray", "reshape", "ravel", "view", "transpose", "squeeze", "swapaxes", "flip"}
_PICKS = {"get", "pop", "setdefault", "min", "max", "next", "getattr"}
_COLLECTS = {"list", "tuple", "dict", "sorted", "reversed", "copy", "values", "iter", "filter"}
_PAIRS = {"zip", "enumerate", "items"}
_DRAW = re.compile(r"(random|(?:np|numpy)\.random)\.(?!default_rng)[a-z]\w*")
_DEEPEST = 3


class Changes:
    """Follows each change back through assignments and calls, to the page's names."""

    def __init__(self, trees: Iterable[ast.AST]) -> None:
        self._locals: dict[Any, set[str]] = {}
        nodes = [found for tree in trees for found in self._walk(tree, ())]
        self._functions: dict[str, list[Any]] = defaultdict(list)
        # What a variable was given, and how far inside that it lies.
        self._given: dict[Variable, list[tuple[ast.AST, Scopes, int]]] = defaultdict(list)
        self._reached: set[tuple[Variable, int]] = set()
        for node, _ in nodes:
            if isinstance(node, ast.FunctionDef):
                self._functions[node.name].append(node)
        for node, scopes in nodes:
            self._note_bindings(node, scopes)
        for node, scopes in nodes:
            for target in _changed_by(node):
                self._reach(target, scopes, 0)
        self.prints = any(isinstance(node, ast.Name) and node.id == "print" for node, _ in nodes)
        calls = (ast.unparse(node.func) for node, _ in nodes if isinstance(node, ast.Call))
        self.draws = {found[1] for found in map(_DRAW.fullmatch, calls) if found}

    def may_change(self, name: str, value: Any) -> bool:
        if isinstance(value, np.random.Generator | np.random.RandomState):
            return True
        depths = (depth for variable, depth in self._reached if variable == (None, name))
        return any(_is_mutable(value, depth) for depth in depths)

    def _walk(self, node: ast.AST, scopes: Scopes) -> Iterator[tuple[Any, Scopes]]:
        yield node, scopes
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            scopes, inside = (*scopes, node), list(ast.walk(node))
            outer = {n for d in inside if isinstance(d, ast.Global | ast.Nonlocal) for n in d.names}
            own = {n.id for n in inside if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
            self._locals[node] = own - outer | {n.arg for n in inside if isinstance(n, ast.arg)}
        for child in ast.iter_child_nodes(node):
            yield from self._walk(child, scopes)

    def _variable(self, name: str, scopes: Scopes) -> Variable:
        return next((scope for scope in scopes[::-1] if name in self._locals[scope]), None), name

    def _note_bindings(self, node: Any, scopes: Scopes) -> None:
        def bind(target: Any, value: ast.AST, depth: int) -> None:
            if isinstance(target, ast.Name):
                self._given[self._variable(target.id, scopes)].append((value, scopes, depth))
            parts = getattr(target, "elts", ())
            if not depth and len(parts) == len(getattr(value, "elts", ())):
                for part, own in zip(parts, getattr(value, "elts", ()), strict=True):
                    bind(part, own, 0)
            else:
                for part in parts:
                    bind(part, value, depth + 1)

        match node:
            case ast.Assign():
                for target in node.targets:
                    bind(target, node.value, 0)
            case ast.AnnAssign() | ast.NamedExpr() if node.value:
                bind(node.target, node.value, 0)
            case ast.For() | ast.comprehension():
                bind(node.target, node.iter, 1)
            case ast.Return() if node.value:
                self._given[scopes[-1], "return"].append((node.value, scopes, 0))
            case ast.Call():
                for function in self._functions.get(_callee(node), ()):
                    names = [arg.arg for arg in (*function.args.posonlyargs, *function.args.args)]
                    values = _operands(node) if names[:1] == ["self"] else node.args
                    keywords = ((keyword.arg, keyword.value) for keyword in node.keywords)
                    for name, value in (*zip(names, values, strict=False), *keywords):
                        self._given[function, name or ""].append((value, scopes, 0))

    def _follow(self, variable: Variable, depth: int) -> None:
        if depth <= _DEEPEST and (variable, depth) not in self._reached:
            self._reached.add((variable, depth))
            for value, scopes, further in self._given[variable]:
                self._reach(value, scopes, depth + further)

    def _reach(self, node: Any, scopes: Scopes, depth: int) -> None:
        """Note that what lies `depth` levels inside the value of an expression may change."""
        parts, shift = list[Any](), 0
        match node:
            case _ if depth < 0:
                pass
            case ast.Name():
                self._follow(self._variable(node.id, scopes), depth)
            case ast.Subscript():
                sliced = any(isinstance(part, ast.Slice) for part in ast.walk(node.slice))
                parts, shift = [node.value], not sliced
            case ast.Attribute():
                parts, shift = [node.value], node.attr not in ("T", "flat", "real", "imag")
            case ast.IfExp():
                parts = [node.body, node.orelse]
            case ast.BoolOp():
                parts = node.values
            case ast.List() | ast.Tuple() | ast.Dict():
                parts, shift = getattr(node, "elts", None) or getattr(node, "values", []), -1
            case ast.ListComp() | ast.GeneratorExp():
                parts, shift = [node.elt], -1
            case ast.Call():
                name = _callee(node)
                for function in self._functions.get(name, ()):
                    self._follow((function, "return"), depth)
                shares = (name in _COLLECTS and depth > 0) or (name in _PAIRS and depth > 1)
                if shares or name in _VIEWS | _PICKS:
                    parts, shift = _operands(node), (name in _PICKS) - (name in _PAIRS)
        for part in parts:
            self._reach(part, scopes, depth + shift)


def _callee(call: ast.Call) -> str:
    return str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))


def _operands(call: ast.Call) -> list[Any]:
    return [call.func.value, *call.args] if isinstance(call.func, ast.Attribute) else call.args


def _changed_by(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Subscript | ast.Attribute) and type(node.ctx) is not ast.Load:
        yield node.value
    elif isinstance(node, ast.AugAssign):
        yield node.target
    elif isinstance(node, ast.Call):
        yield from (keyword.value for keyword in node.keywords if keyword.arg == "out")
        if isinstance(node.func, ast.Attribute) and node.func.attr in _CHANGING:
            yield node.func.value
        if _callee(node) in _CHANGE_THE_FIRST:
            yield from node.args[:1]


def _is_mutable(value: Any, depth: int) -> bool:
    if isinstance(value, np.ndarray):
        return depth < value.ndim
    if not depth:
        return isinstance(value, list | dict | set | Iterator) or hasattr(value, "__dict__")
    return any(_is_mutable(part, depth - 1) for part in parts_of(value))


def parts_of(value: Any) -> list[Any]:
    """Return the first items or attributes of a value. A module's do not count."""
    own = getattr(value, "__dict__", {}) if is_authors_class(type(value)) else {}
    parts = (
        value
        if isinstance(value, list | tuple)
        else (value if type(value) is dict else own).values()
    )
    return list(islice(parts, 100))
