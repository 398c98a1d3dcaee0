"""The publish step: brings the output folder up to date, and touches only its own files."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from explorable.faults import BuildFailed, Fault

MANIFEST = ".explorable"
_HEADING = "# explorable wrote the files below, and may replace or delete them.\n"
_STAGING = ".explorable-staging-"
_SOURCES = ("content", "templates", ".cache")


def check_folder(project: Path, out: Path) -> None:
    """Refuse an output folder that holds the sources, or lies among them."""
    for name in _SOURCES:
        source = (project / name).resolve()
        if source.is_relative_to(out) or out.is_relative_to(source) or project.is_relative_to(out):
            _refuse(
                out, f"the output folder overlaps the book's {name}/; choose a folder of its own"
            )
    if out.exists() and not out.is_dir():
        _refuse(out, "the output folder is a file; choose a folder")


def publish(files: Mapping[str, bytes | Path], out: Path) -> int:
    """Return how many files were written or deleted."""
    try:
        ours = _manifest(out)
        _check_ownership(files, out, ours)
        changed = [name for name, content in files.items() if not _holds(out / name, content)]
        if foreign := [
            name for name in changed if name not in ours and os.path.lexists(out / name)
        ]:
            _refuse(
                out / min(foreign),
                "the build would overwrite this file, which it did not write; "
                "move it away, or choose another output folder",
            )
        stale = ours - set(files)
        if changed or ours != set(files):
            _update(out, files, changed, stale, ours)
        for left_over in out.glob(f"{_STAGING}*"):
            shutil.rmtree(left_over, ignore_errors=True)
    except OSError as error:
        _refuse(out, f"the site could not be written: {error.strerror}; mend that and build again")
    return len(changed) + len(stale)


def _update(
    out: Path,
    files: Mapping[str, bytes | Path],
    changed: list[str],
    stale: set[str],
    ours: set[str],
) -> None:
    """Write everything aside first, so that a full disk or a kill leaves no file half-written."""
    staging = out / f"{_STAGING}{os.getpid()}"
    staging.mkdir(parents=True, exist_ok=True)
    try:
        for number, name in enumerate(changed):
            if isinstance(content := files[name], Path):
                shutil.copyfile(content, staging / str(number))
            else:
                (staging / str(number)).write_bytes(content)
        # While files move, the manifest names the old and the new, so a next build can repair.
        _record(ours | set(files), ours, staging)
        for name in stale:
            _delete(out, name)
        for number, name in enumerate(changed):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / str(number)).replace(out / name)
        _record(set(files), ours | set(files), staging)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _manifest(out: Path) -> set[str]:
    try:
        text = (out / MANIFEST).read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return set()
    return {line for line in text.removeprefix(_HEADING).split("\n") if line}


def _record(names: set[str], recorded: set[str], staging: Path) -> None:
    if names != recorded:
        text = _HEADING + "".join(f"{name}\n" for name in sorted(names))
        (staging / MANIFEST).write_bytes(text.encode())
        (staging / MANIFEST).replace(staging.parent / MANIFEST)


def _check_ownership(files: Mapping[str, object], out: Path, ours: set[str]) -> None:
    """Refuse to write through a link, or where someone else's file has a folder's name."""
    for folder in {folder for name in files for folder in _folders(name)}:
        path = out / folder
        if path.is_symlink() or (path.is_file() and folder not in ours):
            _refuse(path, "the build needs a plain folder here; move this away")


def _folders(name: str) -> Iterator[str]:
    while name := name.rpartition("/")[0]:
        yield name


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
    """Remove a file and the folders that it leaves empty. A damaged manifest leads nowhere."""
    path = out / name
    with suppress(OSError, ValueError):
        if path.is_relative_to(out) and path.parent.resolve() == path.parent:
            path.unlink()
            for folder in _folders(name):
                (out / folder).rmdir()


def _refuse(path: Path, message: str) -> NoReturn:
    shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    raise BuildFailed([Fault(shown.as_posix(), 0, message)])
