"""Recording what the author's code reads: for the cache, and to know which steps hold data."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

from explorable.patches import Patch
from explorable.refusal import authors_modules, authors_place
from explorable.run.dependencies import ALL_VARIABLES, answer, listing, setting
from explorable.run.jobs import Dependency
from explorable.run.steps.files import FILE_EVENTS, SCRATCH, database_file
from explorable.run.steps.hearing import listen
from explorable.run.steps.names import nested
from explorable.run.steps.visit import Visit

_NOT_THE_AUTHORS = (f"{Path(os.__file__).parent}{os.sep}", "/proc/", "/sys/", "/dev/")
_WRITING = os.O_WRONLY | os.O_RDWR
_LISTINGS = {"os.listdir", "os.scandir"}
_OTHER_PROGRAMS = {"subprocess.Popen", "os.system", "os.spawn", "os.startfile", "os.fork"}
_ONLINE, _LAUNCHES = "uses the network", "runs another process"
_NETWORK = {"socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"}
# Libraries run these to learn about the machine.
_PROBES = re.compile(r"(lscpu|sysctl|uname|ldconfig|wmic|powershell\.exe|fc-list)\b")
_TIMES = re.compile(r"\b(st_|get)([acm]|birth)time")
_CLOCKS = {"now", "utcnow", "today"}
_UNREPEATABLE = dict.fromkeys(["time", "timeit"], "reads the clock")
_UNREPEATABLE |= dict.fromkeys(["secrets", "uuid"], "asks the system for random bytes")
_STEADY = {"sleep", "strptime", "mktime", "uuid3", "uuid5", "UUID", "struct_time"}
_TOOL = 3  # of those that sys.monitoring has room for


def is_library(path: str) -> bool:
    """Whether a file is covered by the versions of Python and of the installed packages."""
    return path.startswith(_NOT_THE_AUTHORS) or "site-packages" in path or "dist-packages" in path


class Findings(NamedTuple):
    answers: dict[tuple[str, str], str]
    written: set[str]
    listings: dict[str, list[str]]  # of the folders that imports have searched
    sought: set[str]  # the names that they looked for
    untracked: list[str]  # why the page cannot be cached


class Watcher:
    """Notes each answer before the code gets it, so an edit during a build is seen by the next."""

    def __init__(self, content: Path) -> None:
        self.found = Findings({}, set(), {}, set(), [])
        self._content = content
        self._variables = dict(os.environ)
        self._listening = self._minds_times = False
        self._opened: set[str] = set()  # to be read
        self._browsing: FrameType | None = None

    @contextmanager
    def watching(self) -> Iterator[None]:
        listen(self._hear, {*FILE_EVENTS, *_LISTINGS, *_NETWORK, *_OTHER_PROGRAMS})
        sys.monitoring.use_tool_id(_TOOL, "explorable")
        sys.monitoring.register_callback(_TOOL, sys.monitoring.events.CALL, self._see_call)
        Patch.READ_VARIABLE.wrap(partial(_after, self._hear_variable))
        with Patch.PROBE_FILE.meanwhile(partial(_after, self._hear_probe)):
            self._listening = True
            try:
                yield
            finally:
                self._listening = False

    def dependencies(self) -> list[Dependency]:
        answers, written, listings, sought, _ = self.found
        modules = " ".join(["modules", *sorted(sought)])
        return [
            *((*asked, known) for asked, known in answers.items()),
            *((modules, folder, listing(names, sought)) for folder, names in listings.items()),
            # What the code wrote counts as it was left, so that removing it runs the code again.
            *(("bytes", path, answer("bytes", path)) for path in sorted(written)),
        ]

    def learn(self, other: Findings) -> None:
        """Add what a forked process found."""
        self.found.answers.update(other.answers | self.found.answers)
        self.found.listings.update(other.listings | self.found.listings)
        self.found.sought.update(other.sought)
        self.found.untracked.extend(other.untracked[:1] * (not self.found.untracked))

    def follow(self, code: CodeType) -> None:
        """Look at the calls that the author's code makes, and at the files that it names."""
        for part in nested(code):
            sys.monitoring.set_local_events(_TOOL, part, sys.monitoring.events.CALL)
            self._minds_times |= any(map(_TIMES.match, part.co_names))
            for text in part.co_consts:
                if isinstance(text, str):  # a library in C opens files unheard
                    for name in re.findall(r"""[^"'\n\0]{0,200}\.\w+(?![^"'])""", text[:1000]):
                        self._note_file(self._content / name, certain=False)

    def note_search(self, name: str, folders: Iterable[str]) -> None:
        self.found.sought.add(name.rpartition(".")[2])
        for folder in map(self._path, folders):
            if folder and folder not in self.found.listings:
                with self._deaf(), suppress(OSError):
                    self.found.listings[folder] = []
                    self.found.listings[folder] = os.listdir(folder)  # noqa: PTH208

    def _hear(self, event: str, args: tuple[Any, ...]) -> None:
        if not self._listening:
            return
        if event == "open":
            if not args[2] & (os.O_TRUNC | os.O_EXCL):
                self._note_file(args[0])
            if args[2] & _WRITING:
                self._note_written(args[0])
        elif event == "os.rename":
            self._note_written(args[1])
        elif event == "sqlite3.connect" and (file := database_file(args[0])) not in (
            "",
            ":memory:",
        ):
            self._note_file(file)
            self._note("bytes", f"{file}-wal")
        elif event in _LISTINGS:
            if "importlib" not in sys._getframe(2).f_code.co_filename:
                self._note_folder(args[0] or ".")
        elif event in _NETWORK:
            self._untracked(_ONLINE)
        elif event in _OTHER_PROGRAMS and not _PROBES.search(str(args[:2])):
            self._untracked(_LAUNCHES)

    def _hear_probe(self, path: Any, *_: Any) -> None:
        self._note("exists", path)
        if self._minds_times and not _is_importing():
            self._note("times", path)

    def _hear_variable(self, _: Any, name: Any = ALL_VARIABLES) -> None:
        frame: Any = sys._getframe(2)
        while frame.f_globals.get("__name__") in ("os", "collections.abc", "_collections_abc"):
            frame = frame.f_back
        if not self._listening or not isinstance(name, str | bytes):
            return
        if frame.f_globals.get("__name__") not in authors_modules:
            # A library that goes through all the variables is after a few, or hands them on.
            self._browsing = frame if name == ALL_VARIABLES else self._browsing
            if frame is self._browsing:
                return
        name = os.fsdecode(name)
        self.found.answers.setdefault(("environment", name), setting(name, self._variables))

    def _see_call(self, code: CodeType, offset: int, function: Any, first: Any) -> Any:
        """Each call in the author's code is looked at once, unless it is given a file."""
        if why := _unrepeatable(function, first) or _unrepeatable(first, None):
            self._untracked(why)
        is_path = isinstance(first, Path) or (type(first) is str and len(first) < 300)
        if is_path and self._note_file(first, certain=False):
            return None
        return sys.monitoring.DISABLE

    def _untracked(self, why: str) -> None:
        if Visit.current and not self.found.untracked and not _is_importing():
            file, line = authors_place() or Visit.current.step.place
            self.found.untracked.append(f"{file}:{line} {why}")
        if Visit.current and why in (_ONLINE, _LAUNCHES) and not _is_importing():
            Visit.current.step.reads_data = True

    def _path(self, given: Any) -> str:
        if isinstance(given, int) or not self._listening:
            return ""
        path = os.path.abspath(os.fsdecode(given))  # noqa: PTH100
        foreign = is_library(path) and not path.startswith(str(self._content))
        return "" if foreign or SCRATCH in path or "__pycache__" in path else path

    def _note(self, question: str, given: Any) -> str:
        """Return the answer, if the path is of any account and the code did not write it."""
        if not (path := self._path(given)) or path in self.found.written:
            return ""
        if (question, path) not in self.found.answers:
            with self._deaf():
                self.found.answers[question, path] = answer(question, path)
        return self.found.answers[question, path]

    def _note_file(self, given: Any, certain: bool = True) -> bool:
        with self._deaf():
            exists = not isinstance(given, int) and os.path.isfile(given)  # noqa: PTH113
        if exists or certain:
            self._note("bytes", given)
        if certain:
            self._opened.add(self._path(given))
        name = self._path(given) if exists else ""
        if (
            name
            and Visit.current
            and not name.endswith((".py", ".mplstyle"))
            and not _is_importing()
        ):
            Visit.current.step.reads_data = True
        return exists

    def _note_folder(self, given: Any) -> None:
        if self._note("names", given) and self._minds_times:
            with self._deaf():
                entries = list(Path(os.fsdecode(given)).glob("*"))
            for entry in entries:
                self._note("times", entry)

    def _note_written(self, given: Any) -> None:
        if Visit.current and Visit.current.copies is not None:
            return
        if path := self._path(given):
            self.found.written.add(path)
            if path not in self._opened:  # then the code named it only in order to write it
                self.found.answers.pop(("bytes", path), None)

    @contextmanager
    def _deaf(self) -> Iterator[None]:
        listening, self._listening = self._listening, False
        try:
            yield
        finally:
            self._listening = listening


def _after(note: Callable[..., None], function: Any) -> Any:
    def noted(*args: Any, **keywords: Any) -> Any:
        if args:
            note(*args)
        return function(*args, **keywords)

    return noted


def _is_importing() -> bool:
    """Whether the innermost line of the author's code is importing a library."""
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_globals.get("__name__") not in authors_modules:
        if "importlib" in frame.f_code.co_filename:
            return True
        frame = frame.f_back
    return False


def _unrepeatable(function: Any, first: Any) -> str:
    """Return what a call does that no later build can check, if anything."""
    if not callable(function) or not type(function).__name__.endswith(
        ("function", "method", "type")
    ):
        return ""
    name, module = getattr(function, "__name__", ""), str(getattr(function, "__module__", ""))
    if name in _STEADY or module in authors_modules:
        return ""
    if name in _CLOCKS or (
        type(first) is str and first in _CLOCKS and module.startswith(("numpy", "pandas"))
    ):
        return "reads the clock"
    if name in ("urandom", "SystemRandom"):
        return _UNREPEATABLE["secrets"]
    if name == "connect" and "sqlite" not in module and not module.startswith("matplotlib"):
        return _ONLINE
    return _UNREPEATABLE.get(module, "")
