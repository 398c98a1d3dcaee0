"""What a name in the source stands for in the script."""

import ast
import builtins
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

UNKNOWN: Any = object()
_NEW_SCOPES = (
    ast.FunctionDef,
    ast.Lambda,
    ast.ListComp,
    ast.SetComp,
    ast.DictComp,
    ast.GeneratorExp,
)


class Uncompilable(Exception):
    """The code is outside the part of Python that is compiled. It says how."""


def identifier(name: str) -> str:
    return "".join(c if c.isascii() else f"${ord(c):x}$" for c in name)


@dataclass
class Scope:
    """The variables of one function, comprehension or step."""

    outer: Scope | None = None
    local: set[str] = field(default_factory=set)
    page_names: set[str] = field(default_factory=set)  # those that it declares global
    known: Mapping[str, Any] = field(default_factory=dict)  # names whose values are fixed
    in_page: bool = False  # whether its other names are the page's variables
    in_library: bool = False
    temporaries: int = 0
    captured: set[str] = field(default_factory=set)  # the names that the scopes inside it use

    def inner(self, local: set[str], page_names: set[str] | None = None) -> Scope:
        return Scope(self, local, page_names or set(), {}, self.in_page, self.in_library)

    def chain(self) -> Iterator[Scope]:
        yield self
        if self.outer:
            yield from self.outer.chain()

    def is_local(self, name: str) -> bool:
        for scope in self.chain():
            if name in scope.page_names or name in scope.known:
                return False
            if name in scope.local:
                return True
        return False

    def value(self, name: str, of_page: Callable[[str], Any]) -> Any:
        """Return the one value that a name can have, or UNKNOWN."""
        if self.is_local(name):
            return UNKNOWN
        for scope in self.chain():
            if name in scope.known:
                return scope.known[name]
        return of_page(name) if self.in_page else vars(builtins).get(name, UNKNOWN)

    def temporary(self) -> str:
        self.temporaries += 1
        return f"t{self.temporaries}"

    def declarations(self, parameters: set[str] | None = None) -> str:
        names = [f"_{identifier(name)}" for name in sorted(self.local - (parameters or set()))]
        names += [f"t{k + 1}" for k in range(self.temporaries)]
        return f"let {','.join(names)};" if names else ""


def own_nodes(roots: list[Any]) -> Iterator[ast.AST]:
    """Yield the nodes of one scope. Those that open another are not gone into."""
    for node in roots:
        yield node
        if not isinstance(node, _NEW_SCOPES):
            yield from own_nodes(list(ast.iter_child_nodes(node)))


def assigned(body: list[Any]) -> set[str]:
    names = set()
    for node in own_nodes(body):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.FunctionDef | ast.ExceptHandler | ast.MatchAs) and node.name:
            names.add(node.name)
    return names


def declared(body: list[Any], kind: type[ast.Global | ast.Nonlocal]) -> set[str]:
    return {name for node in own_nodes(body) if isinstance(node, kind) for name in node.names}


def captured(body: list[Any]) -> set[str]:
    inner = (node for node in own_nodes(body) if isinstance(node, _NEW_SCOPES))
    return {part.id for node in inner for part in ast.walk(node) if isinstance(part, ast.Name)}
