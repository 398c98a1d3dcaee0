"""The publish step: brings the output folder up to date, and touches only its own files.

Files are written aside and moved in, and the new go in before the old go out. So wherever the
process ends, the folder holds every page of the last site or of the new one, each of them whole.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NoReturn
from unicodedata import normalize
lazy import shutil

from explorable.faults import BuildFailed, Fault

MANIFEST = ".explorable"
_HEADING = "# explorable wrote the files below, and may replace or delete them.\n"
_STAGING = ".explorable-staging-"
_SOURCES = ("content", "templates", ".cache")


def check_folder(project: Path, out: Path) -> None:
    """Refuse a resolved output folder that holds the sources, lies among them, or is no folder."""
    for name in _SOURCES:
        source = (project / name).resolve()
        if source.is_relative_to(out) or out.is_relative_to(source) or project.is_relative_to(out):
            _refuse(
                out, f"the output folder overlaps the book's {name}/; choose a folder of its own"
            )
    for path in (out, *out.parents):
        if path.is_symlink():  # resolving leaves no other kind
            _refuse(path, "this link leads back to itself; remove it, or point it at a folder")
    if out.exists() and not out.is_dir():
        _refuse(out, "the output folder is a file; choose a folder")


def publish(files: Mapping[str, bytes | Path], out: Path) -> int:
    """Return how many files were written or deleted."""
    try:
        recorded = _manifest(out)
        respelt = _respelt(out, recorded, files)
        ours = {respelt.get(name, name) for name in recorded}
        changed = [name for name, content in files.items() if not _holds(out / name, content)]
        stale = ours - set(files)
        _check_folders(out, files, ours)
        _check_files(out, changed, ours)
        if changed or recorded != set(files):
            staging = out / f"{_STAGING}{os.getpid()}"
            try:
                staged = _stage({name: files[name] for name in changed}, staging)
                # While files move, the manifest names the old and the new, so a next build repairs.
                _record(recorded | set(files), recorded, staging)
                for old, new in sorted(respelt.items()):
                    (out / old).rename(out / new)
                _exchange(out, staged, stale)
                _record(set(files), recorded | set(files), staging)
            except BaseException:
                shutil.rmtree(staging, ignore_errors=True)
                raise
            with suppress(OSError):  # it is empty, and shutil is slow to load
                staging.rmdir()
        for left_over in (path for path in out.iterdir() if path.name.startswith(_STAGING)):
            shutil.rmtree(left_over, ignore_errors=True)
    except OSError as error:
        _refuse(out, f"the site could not be written: {error.strerror}; mend that and build again")
    return len(changed) + len(stale)


def _stage(files: Mapping[str, bytes | Path], staging: Path) -> dict[str, Path]:
    staging.mkdir(parents=True, exist_ok=True)
    staged = {name: staging / str(number) for number, name in enumerate(files)}
    for name, content in files.items():
        if isinstance(content, Path):
            shutil.copyfile(content, staged[name])
        else:
            staged[name].write_bytes(content)
    return staged


def _exchange(out: Path, staged: Mapping[str, Path], stale: set[str]) -> None:
    """Move the new files in and the old out, each before the pages that may link it change."""

    def move_in(names: Iterable[str]) -> None:
        for name in sorted(names, key=lambda n: (_is_page(n), os.path.lexists(out / n), n)):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            staged[name].replace(out / name)

    # A name that turns from a file's into a folder's, or back, must be given up first.
    vacated = _with_folders(stale)
    waiting = {name for name in staged if name in vacated or not stale.isdisjoint(_folders(name))}
    move_in(staged.keys() - waiting)
    for name in sorted(stale, key=lambda n: (not _is_page(n), n)):
        _delete(out, name)
    move_in(waiting)


def _is_page(name: str) -> bool:
    return name.endswith(".html")


def _manifest(out: Path) -> set[str]:
    try:
        text = (out / MANIFEST).read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return set()
    lines = text.removeprefix(_HEADING).split("\n")
    # A damaged one must lead nowhere outside the folder.
    return {line for line in lines if "\0" not in line and {"", ".."}.isdisjoint(line.split("/"))}


def _record(names: set[str], recorded: set[str], staging: Path) -> None:
    if names != recorded:
        text = _HEADING + "".join(f"{name}\n" for name in sorted(names))
        (staging / MANIFEST).write_bytes(text.encode())
        (staging / MANIFEST).replace(staging.parent / MANIFEST)


def _respelt(out: Path, old: Iterable[str], new: Iterable[str]) -> dict[str, str]:
    """Pair each old file or folder with a new name that this file system takes for the same."""

    def folded(name: str) -> str:
        return normalize("NFD", name).casefold()

    wanted = _with_folders(new)
    spellings, pairs = {folded(name): name for name in wanted}, {}
    for name in _with_folders(old) - wanted:
        if twin := spellings.get(folded(name)):
            with suppress(OSError):
                if os.path.samestat((out / name).lstat(), (out / twin).lstat()):
                    pairs[name] = twin
    return pairs


def _check_folders(out: Path, files: Iterable[str], ours: set[str]) -> None:
    """Refuse to write through a link, or where someone else's file has a folder's name."""
    for folder in sorted({folder for name in files for folder in _folders(name)}):
        path = out / folder
        if path.is_symlink() or (path.is_file() and folder not in ours):
            _refuse(path, "the build needs a plain folder here; move this away")


def _check_files(out: Path, changed: Iterable[str], ours: set[str]) -> None:
    """Refuse to replace someone else's file, or a folder that deleting ours would not remove."""
    for name in sorted(changed):
        path = out / name
        if path.is_dir(follow_symlinks=False):
            found = {entry.relative_to(out).as_posix() for entry in path.rglob("*")}
            if not {name, *found} <= _with_folders(n for n in ours if n.startswith(f"{name}/")):
                _refuse(path, "the build needs a file where this folder is; move it away")
        elif name not in ours and os.path.lexists(path):
            _refuse(
                path,
                "the build would overwrite this file, which it did not write; "
                "move it away, or choose another output folder",
            )


def _folders(name: str) -> Iterator[str]:
    while name := name.rpartition("/")[0]:
        yield name


def _with_folders(names: Iterable[str]) -> set[str]:
    return {part for name in names for part in (name, *_folders(name))}


def _holds(path: Path, content: bytes | Path) -> bool:
    try:
        if isinstance(content, bytes):
            return path.stat().st_size == len(content) and path.read_bytes() == content
        with path.open("rb") as copy, content.open("rb") as original:
            while (chunk := original.read(1 << 20)) == copy.read(1 << 20):
                if not chunk:
                    return True
    except OSError:
        pass
    return False


def _delete(out: Path, name: str) -> None:
    """Remove a file, but not through a link, and the folders that it leaves empty."""
    path = out / name
    if path.is_relative_to(out) and path.parent.resolve() == path.parent:
        if os.path.lexists(path) and not path.is_dir(follow_symlinks=False):
            path.unlink()
        for folder in _folders(name):
            with suppress(OSError):
                (out / folder).rmdir()


def _refuse(path: Path, message: str) -> NoReturn:
    shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    raise BuildFailed([Fault(shown.as_posix(), 0, message)])
