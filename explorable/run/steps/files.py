"""Files are written once, by the first run. Every later run writes to copies of its own."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import cached_property, partial, wraps
from itertools import count
from pathlib import Path
from typing import Any

from explorable.patches import Patch, replace_open
from explorable.run.steps.ambient import file_name
from explorable.run.steps.hearing import listen
from explorable.run.steps.visit import Visit

SCRATCH = "explorable-scratch-"
FILE_EVENTS = {"open", "os.rename", "sqlite3.connect"}
_WRITING = os.O_WRONLY | os.O_RDWR
_MODES = {"w": os.O_RDWR | os.O_TRUNC, "x": os.O_RDWR | os.O_TRUNC, "a": os.O_RDWR, "+": os.O_RDWR}


class Files:
    def __init__(self) -> None:
        self.writers: dict[str, int] = {}  # the first step that wrote each file
        self._handed_on: dict[str, int] = {}  # by a step that then ran another program
        self._shared: set[str] = set()
        self._displaced: dict[str, str] = {}  # what stood where a program needed a later state's
        self._fresh: dict[str, int] = {}  # the last step that wrote each file from its start
        self._read: set[str] = set()
        self._originals: dict[str, str] = {}  # copies of files as the first run found them
        self._numbers = count()
        listen(self._hear, {*FILE_EVENTS, "subprocess.Popen", "os.system"})

    @cached_property
    def _folder(self) -> str:
        return tempfile.mkdtemp(prefix=SCRATCH)

    def close(self) -> None:
        for path, original in self._displaced.items():
            shutil.copyfile(original, path) if Path(original).exists() else Path(path).unlink(True)
        if "_folder" in vars(self):
            shutil.rmtree(self._folder, ignore_errors=True)

    def share_with_programs(self, live: Collection[int]) -> bool:
        """Let live steps write in place what another program reads: it would not find a copy."""
        self._shared = {path for path, index in self._handed_on.items() if index in live}
        return bool(self._shared)

    def _hear(self, event: str, args: tuple[Any, ...]) -> None:
        if not (visit := Visit.current):
            return
        if event not in FILE_EVENTS:
            self._hand_on(visit, str(args[:2]))
            return
        if event == "open":
            path, flags = self._real(args[0]), args[2]
        elif event == "os.rename":
            path, flags = self._real(args[1]), _MODES["w"]
        else:
            path, flags = self._real(database_file(args[0])), os.O_RDWR
        if path and visit.copies is None:
            self._record(visit, path, flags)
        elif path and flags & _WRITING:
            raise PermissionError(f"{path} would be written again at each state; use open()")

    def _hand_on(self, visit: Visit, command: str) -> None:
        """Another program is about to run. At this state it may need a file that is a copy."""
        if visit.first:
            self._handed_on |= {p: k for p, k in self._fresh.items() if k == visit.step.index}
        for path, copy in (visit.copies or {}).items():
            if Path(path).name not in command:
                continue
            if not self._shared:  # so other processes are at other states
                raise PermissionError(
                    f"{path} is written for another program, but not at the start"
                )
            if path not in self._displaced:
                self._displaced[path] = self._copy(path)
            Visit.current = None
            try:
                shutil.copyfile(copy, path)
            finally:
                Visit.current = visit

    def _record(self, visit: Visit, path: str, flags: int) -> None:
        if flags & _WRITING and flags & os.O_TRUNC:
            self._fresh[path] = visit.step.index
        if flags & _WRITING and path not in self.writers:
            self.writers[path] = visit.step.index
            if path in self._read or not flags & os.O_TRUNC:
                self._originals[path] = self._copy(path)
        self._read.add(path)
        self._note(visit, path, flags)

    def _note(self, visit: Visit, path: str, flags: int) -> None:
        if path in self.writers:
            if flags & _WRITING:
                visit.writes.add(file_name(path))
            if not flags & os.O_TRUNC:
                visit.reads.add(file_name(path))

    def _real(self, given: Any) -> str:
        """Return the path of a file that outlives the build, or else nothing."""
        if isinstance(given, int) or given in ("", ":memory:"):
            return ""
        path = os.path.abspath(os.fsdecode(given))  # noqa: PTH100
        passing = (os.devnull, "/dev/", "/proc/", vars(self).get("_folder", os.devnull))
        is_passing = path.startswith(passing) or "__pycache__" in path or path in self._shared
        return "" if is_passing else path

    def _copy(self, path: str, whole: bool = True) -> str:
        visit, Visit.current = Visit.current, None
        try:
            copy = f"{self._folder}{os.sep}{os.getpid()}-{next(self._numbers)}-{Path(path).name}"
            return shutil.copyfile(path, copy) if whole and Path(path).is_file() else copy
        finally:
            Visit.current = visit

    def _stand_in(self, given: Any, flags: int) -> Any:
        """Return the file that the present run should open in place of the one that it names."""
        visit = Visit.current
        if not visit or visit.copies is None or not (path := self._real(given)):
            return given
        self._note(visit, path, flags)
        if path in visit.copies:
            return visit.copies[path]
        if flags & _WRITING:
            source = self._originals.get(path, path)
            visit.copies[path] = self._copy(source, whole=not flags & os.O_TRUNC)
            return visit.copies[path]
        unwritten = visit.step.index <= self.writers.get(path, -1)
        return self._originals.get(path, given) if unwritten else given

    @contextmanager
    def redirected(self) -> Iterator[None]:
        """Meanwhile, what other programs print goes nowhere."""
        self._patch()
        kept = {stream: os.dup(stream) for stream in (1, 2)}
        with Path(os.devnull).open("wb") as nowhere:
            for stream in kept:
                os.dup2(nowhere.fileno(), stream)
        try:
            yield
        finally:
            for stream, original in kept.items():
                os.dup2(original, stream)

    def _patch(self) -> None:
        """Make the functions that open, move and delete files mind the present run."""
        tempfile.tempdir = self._folder
        replace_open(self._opening, everywhere=bool(self.writers))
        guards: dict[Patch, Callable[..., Any]] = {
            Patch.OPEN_DESCRIPTOR: self._open_descriptor,
            Patch.STAT: lambda stat, path, **keywords: stat(self._stand_in(path, 0), **keywords),
            Patch.MOVE_FILE: self._move,
            Patch.CHANGE_FILE: self._only_passing,
        }
        if "sqlite3" in sys.modules:
            guards[Patch.OPEN_DATABASE] = self._connect
        for patch, guard in guards.items():
            patch.wrap(partial(_in_later_runs, guard))

    def _opening(self, real_open: Any) -> Any:
        @wraps(real_open)
        def replacement(file: Any, mode: str = "r", *args: Any, **keywords: Any) -> Any:
            flags = max(_MODES.get(letter, 0) for letter in mode)
            return real_open(self._stand_in(file, flags), mode, *args, **keywords)

        return replacement

    def _open_descriptor(self, call: Any, path: Any, flags: int, *args: Any, **more: Any) -> Any:
        return call(self._stand_in(path, flags), flags, *args, **more)

    def _move(self, move: Any, source: Any, target: Any) -> None:
        move(self._stand_in(source, os.O_RDWR), self._stand_in(target, _MODES["w"]))

    def _only_passing(self, change: Any, path: Any, *args: Any, **keywords: Any) -> None:
        if not self._real(path):
            change(path, *args, **keywords)

    def _connect(self, connect: Any, name: Any, *args: Any, **keywords: Any) -> Any:
        return connect(self._stand_in(database_file(name), os.O_RDWR), *args, **keywords)


def _in_later_runs(guard: Callable[..., Any], function: Any) -> Any:
    @wraps(function)
    def guarded(*args: Any, **keywords: Any) -> Any:
        visit = Visit.current
        if not visit or visit.copies is None or keywords.get("dir_fd") is not None or not args:
            return function(*args, **keywords)
        return guard(function, *args, **keywords)

    return guarded


def database_file(name: Any) -> str:
    return re.sub(r"^file:(//)?|\?.*", "", os.fsdecode(name))


def remove(copies: dict[str, str]) -> None:
    for copy in copies.values():
        Path(copy).unlink(missing_ok=True)
