"""The state of files at one moment, in a form that is quick to take and to compare."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from explorable.cache import digest
from explorable.litter import is_litter

# What authors type, as opposed to the data that their code may write as well as read.
_SOURCES = (".md", ".qmd", ".ipynb", ".py", ".toml", ".bib")
_THEME = f"{os.sep}templates{os.sep}"
_RECORDS = (".dist-info", ".egg-info", ".pth")

type Stamp = tuple[int, ...] | None  # None for what is missing
FOLDER: Stamp = ()


class State(NamedTuple):
    stamp: Stamp = None
    text: str = ""  # the digest of a source that is not empty


type Snapshot = dict[str, State]


def stamp(path: str | Path) -> Stamp:
    try:
        found = os.stat(path)  # noqa: PTH116, since making a Path takes longer than this
    except OSError, ValueError:
        return None
    if stat.S_ISDIR(found.st_mode):
        return FOLDER
    return found.st_size, found.st_mtime_ns, found.st_ctime_ns, found.st_ino


def snapshot(paths: Iterable[str]) -> Snapshot:
    stamps = ((path, stamp(path)) for path in paths)
    return {path: State(s, _text(path, s) if s and is_source(path) else "") for path, s in stamps}


def differing(first: Snapshot, second: Snapshot) -> set[str]:
    return {
        path
        for path in first.keys() | second.keys()
        if first.get(path, State()) != second.get(path, State())
    }


def is_source(path: str) -> bool:
    return path.endswith(_SOURCES) or (_THEME in path and path.endswith((".html", ".css", ".js")))


@lru_cache(maxsize=10_000)
def _text(path: str, version: Stamp) -> str:
    with suppress(OSError):
        if version and version[0]:
            return digest(Path(path).read_bytes())
    return ""


def walk(folders: Iterable[Path]) -> Iterator[str]:
    for folder in folders:
        for parent, inner, names in os.walk(folder.resolve()):
            inner[:] = [name for name in inner if not is_litter(name)]
            yield parent
            yield from (f"{parent}{os.sep}{name}" for name in names if not is_litter(name))


def installed() -> dict[str, int]:
    """Return what lies on Python's path, with a time for the record of each installed package."""
    found = {}
    for folder in sys.path:
        with suppress(OSError), os.scandir(folder or ".") as entries:
            for entry in entries:
                if not is_litter(entry.name):
                    found[entry.path] = entry.name.endswith(_RECORDS) and entry.stat().st_mtime_ns
    return found
