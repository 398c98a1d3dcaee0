"""Compiling the author's files: always from source, under their names in the project."""

import ast
import builtins
import linecache
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from explorable.refusal import Refusal
from explorable.run.worker.instrumenting import HOOKS, Instrumenter
from explorable.run.worker.watching import Watcher, is_library


class AuthorsFinder:
    """Imports past the bytecode cache, which misses an edit of the same size within a second."""

    def __init__(self, project: Path, watcher: Watcher) -> None:
        self._project = project
        self._watcher = watcher
        self._instrument = Instrumenter()
        vars(builtins).update(HOOKS)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        self._watcher.note_search(sys.path if path is None else ())
        spec = PathFinder.find_spec(name, path, target)
        if (
            spec
            and spec.origin
            and type(spec.loader) is SourceFileLoader
            and not is_library(spec.origin)
        ):
            origin = Path(spec.origin)
            spec.loader.get_code = lambda fullname: self.compile_file(origin)  # type: ignore[method-assign]
        return spec

    def compile_file(self, path: Path) -> CodeType:
        inside = path.is_relative_to(self._project / "content")
        name = path.relative_to(self._project).as_posix() if inside else str(path)
        try:
            source = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise Refusal("the file is not UTF-8 text; save it as UTF-8", (name, 0)) from None
        return compile(self.parse(source, name), name, "exec", dont_inherit=True)

    def compile_value(self, expression: str) -> CodeType:
        """Compile what stands between {{ and }}."""
        source = f"({expression}\n)" if expression else ""
        tree = ast.parse(source, "<value>", "eval")
        self._instrument(tree, source.splitlines(keepends=True))
        return compile(tree, "<value>", "eval")

    def parse(self, source: str, name: str, first_line: int = 1) -> ast.Module:
        """Return the instrumented tree of a file, or of a block that starts at `first_line`."""
        known = linecache.getlines(name) if first_line > 1 and name in linecache.cache else []
        padding = ["\n"] * (first_line - 1)
        lines = [*known, *padding][: first_line - 1] + [f"{line}\n" for line in source.split("\n")]
        linecache.cache[name] = (len(source), None, lines, name)
        tree = ast.parse("".join(padding) + source, name)
        strings = (n.value for n in ast.walk(tree) if isinstance(n, ast.Constant))
        self._watcher.note_mentions(string for string in strings if isinstance(string, str))
        self._instrument(tree, lines)
        return tree
