"""What a computation learnt from the file system, and whether that still holds."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from explorable.cache import digest
from explorable.run.jobs import Dependency

# Hidden files, caches, and what editors leave beside a file that is open.
_LITTER = re.compile(r"^[.#~]|^__pycache__$|^4913$|(~|\.sw[a-px]|\.tmp|___jb_\w+___)$")


def is_litter(name: str) -> bool:
    return bool(_LITTER.search(name))


def content_files(content: Path) -> list[str]:
    found = []
    for parent, folders, names in os.walk(content):
        folders[:] = [name for name in folders if not is_litter(name)]
        found += [f"{parent}{os.sep}{name}" for name in folders + names if not is_litter(name)]
    return sorted(found)


def content_names(content: Path) -> str:
    """Return a digest of what exists, on which any import or `exists()` may have turned."""
    return digest(ascii(content_files(content)).encode())


def answer(question: str, path: str) -> str:
    """Answer "exists", "names" or "bytes" about a path."""
    target = Path(path)
    try:
        if question == "names":
            names = [entry.name for entry in target.iterdir() if entry.name != "__pycache__"]
            return digest(ascii(sorted(names)).encode())
        if question == "bytes" and target.is_file():
            with target.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        return "folder" if target.is_dir() else str(target.stat().st_size)
    except OSError, ValueError:
        return "missing"


def unchanged(dependencies: Iterable[Dependency]) -> bool:
    return all(answer(question, path) == known for question, path, known in dependencies)
