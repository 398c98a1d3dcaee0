"""Importing the author's modules: always from source, under their names in the project."""

import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from explorable.refusal import Refusal, authors_modules
from explorable.run.steps import bytecode
from explorable.run.steps.visit import Visit
from explorable.run.watching import Watcher, is_library


class AuthorsFinder:
    """Imports past the bytecode cache, which misses an edit of the same size within a second."""

    def __init__(self, content: Path, watcher: Watcher) -> None:
        self._content = content
        self._watcher = watcher
        self._compiled: dict[Path, CodeType] = {}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        self._watcher.note_search(name, sys.path if path is None else path)
        spec = PathFinder.find_spec(name, path, target)
        if (
            spec
            and spec.origin
            and type(spec.loader) is SourceFileLoader
            and not is_library(spec.origin)
            and name.partition(".")[0] != "explorable"
        ):
            origin = Path(spec.origin)
            authors_modules.add(name)
            spec.loader.get_code = lambda fullname: self._code(origin)  # type: ignore[method-assign]
        return spec

    def _code(self, path: Path) -> CodeType:
        if path not in self._compiled:
            name = self._name(path)
            self._compiled[path] = bytecode.compiled(bytecode.parse(self.read(path), name), name)
        code = self._compiled[path]
        return bytecode.twin(code) if Visit.current and Visit.current.hooked else code

    def read(self, path: Path) -> str:
        try:
            return path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            place = self._name(path), 0
            raise Refusal("the file is not UTF-8 text; save it as UTF-8", place) from None

    def _name(self, path: Path) -> str:
        inside = path.is_relative_to(self._content)
        return f"content/{path.relative_to(self._content).as_posix()}" if inside else str(path)
