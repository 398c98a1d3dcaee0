"""Double braces in math are LaTeX's own, unless they hold the names of the page's Python."""

import ast
import builtins
import symtable
import warnings
from collections.abc import Iterable
from contextlib import suppress

from explorable.sources.folder import Problems


def meant_values(braced: Iterable[tuple[int, str]], codes: Iterable[str | bytes]) -> Problems:
    """Return a fault for each text in double braces, given by line, that `codes` could evaluate."""
    problems = []
    with warnings.catch_warnings(action="ignore"):  # running the code reports them
        defined = {name for code in codes for name in _defined(code)}
        for line, source in braced:
            used = _used(source.rpartition(":")[0]) or _used(source)
            if used & defined and used <= defined | vars(builtins).keys():
                remedy = rf"write \val{{{source}}} for the value, or {{{source}}} for the letters"
                problems.append((line, f"in math {{{{ {source} }}}} is no value; {remedy}"))
    return problems


def _defined(code: str | bytes) -> set[str]:
    with suppress(SyntaxError, ValueError):
        symbols = symtable.symtable(code, "", "exec").get_symbols()  # type: ignore[arg-type]
        return {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    return set()


def _used(expression: str) -> set[str]:
    with suppress(SyntaxError, ValueError):
        nodes = ast.walk(ast.parse(expression, mode="eval"))
        return {node.id for node in nodes if isinstance(node, ast.Name)}
    return set()
