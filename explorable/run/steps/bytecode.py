"""Compiling the author's code: as it stands, and on demand as a twin with hooks for the tracer."""

import __future__

import ast
import linecache
import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from explorable.run.steps.names import nested
from explorable.run.steps.rewriting import AddAuditHooks, AddHooks, report_claims


class _Unit(NamedTuple):
    tree: Any
    code: CodeType
    flags: int


observers: list[Callable[[CodeType], None]] = []  # are told of all code before it runs
# Both by the identity of a code object, which its unit keeps alive.
_units: dict[int, _Unit] = {}
_twins: dict[tuple[int, bool], CodeType] = {}


def parse(source: str, name: str, first_line: int = 1) -> ast.Module:
    """Return the tree of a file, or of a block that starts at `first_line`."""
    known = linecache.getlines(name) if first_line > 1 and name in linecache.cache else []
    padding = ["\n"] * (first_line - 1)
    lines = [*known, *padding][: first_line - 1] + [f"{line}\n" for line in source.split("\n")]
    linecache.cache[name] = (len(source), None, lines, name)
    tree = ast.parse("".join(padding) + source, name)
    if "claim" in source:
        report_claims(tree, lines)
    return tree


def compiled(
    tree: ast.Module | ast.Expression, name: str, like: CodeType | None = None
) -> CodeType:
    """`like` is earlier code of the same file, whose `__future__` imports still hold."""
    flags = like.co_flags & __future__.annotations.compiler_flag if like else 0
    unit = _Unit(tree, _compile(tree, name, flags), flags)
    _units.update(dict.fromkeys(map(id, nested(unit.code)), unit))
    return unit.code


def expression(source: str) -> CodeType:
    """Compile what stands between {{ and }}."""
    return compiled(ast.parse(f"({source}\n)" if source else "", "<value>", "eval"), "<value>")


def _compile(tree: Any, name: str, flags: int) -> CodeType:
    mode = "eval" if isinstance(tree, ast.Expression) else "exec"
    code: CodeType = compile(tree, name, mode, flags, dont_inherit=True)
    for observer in observers:
        observer(code)
    return code


def tree_of(code: CodeType) -> Any:
    return _units[id(code)].tree


def trees_of(codes: Iterable[CodeType]) -> list[Any]:
    """Return the statements and modules that some code came from, each once."""
    return list(dict.fromkeys(tree_of(code) for code in codes if id(code) in _units))


def twin(code: CodeType, audited: bool = False) -> CodeType:
    if (id(code), audited) not in _twins and (unit := _units.get(id(code))):
        tree = (AddAuditHooks if audited else AddHooks)().visit(
            pickle.loads(pickle.dumps(unit.tree))
        )
        hooked = _compile(
            ast.fix_missing_locations(tree) if audited else tree, code.co_filename, unit.flags
        )
        plain, others = _by_place(unit.code), _by_place(hooked)
        for place, codes in plain.items():
            matched = others[place] if len(others[place]) == len(codes) else codes
            _twins.update(zip(((id(each), audited) for each in codes), matched, strict=True))
    return _twins.get((id(code), audited), code)


def _by_place(code: CodeType) -> dict[Any, list[CodeType]]:
    found = defaultdict(list)
    for part in nested(code):
        line = part is not code and part.co_firstlineno
        found[part.co_qualname, line, part.co_freevars].append(part)
    return found


@contextmanager
def twinned(functions: Iterable[FunctionType], audited: bool = False) -> Iterator[None]:
    """Have some functions run as their twins, whoever calls them."""
    originals = {function: function.__code__ for function in functions}
    for function, code in originals.items():
        function.__code__ = twin(code, audited)
    try:
        yield
    finally:
        for function, code in originals.items():
            function.__code__ = code
