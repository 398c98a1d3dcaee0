"""Recording what the author's code reads, so that the cache knows when it is stale."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from explorable.run.dependencies import answer, content_files
from explorable.run.jobs import Dependency
from explorable.run.steps.files import SCRATCH

_NOT_THE_AUTHORS = (f"{Path(os.__file__).parent}{os.sep}", "/proc/", "/sys/", "/dev/")
_UNHEARD = ("stat", "lstat", "access")  # these raise no audit event
_OTHER_PROGRAMS = {"subprocess.Popen", "os.system", "os.posix_spawn", "os.spawn", "os.fork"}


def is_library(path: str) -> bool:
    """Whether a file is covered by the versions of Python and of the installed packages."""
    return path.startswith(_NOT_THE_AUTHORS) or "site-packages" in path or "dist-packages" in path


class Watcher:
    """Notes each answer before the code gets it, so an edit during a build is seen by the next."""

    def __init__(self, content: Path) -> None:
        self._content = content
        self._answers: dict[tuple[str, str], str] = {}
        self._written: set[str] = set()
        self._path_at_start = set(sys.path)
        self._listening = False
        self._probes = {name: getattr(os, name) for name in _UNHEARD}

    def __enter__(self) -> None:
        def heard(probe: Any) -> Any:
            def call(path: Any, *args: Any, **keywords: Any) -> Any:
                self._note("exists", path)
                return probe(path, *args, **keywords)

            return call

        sys.addaudithook(self._hear)
        vars(os).update({name: heard(probe) for name, probe in self._probes.items()})
        self._listening = True

    def __exit__(self, *_: object) -> None:
        self._listening = False
        vars(os).update(self._probes)

    def dependencies(self) -> list[Dependency]:
        # What the code wrote itself counts as it was left, so that removing it runs the code again.
        found = [
            (*asked, known)
            for asked, known in self._answers.items()
            if asked[1] not in self._written
        ]
        return found + [("bytes", path, answer("bytes", path)) for path in sorted(self._written)]

    def news(self) -> Any:
        return self._answers

    def learn(self, news: Any) -> None:
        self._answers = news | self._answers

    def note_mentions(self, code: str) -> None:
        """Count as read each file that the code names: a library in C opens files unheard."""
        for string in re.findall(r"""(?<=["'])[^"'\n\0]{0,200}\.\w+(?=["'])""", code):
            self._note("bytes", self._content / string, only_if_found=True)

    def note_search(self, folders: Iterable[str]) -> None:
        """Note what an import can find in the folders that the code put on the path."""
        for folder in set(folders) - self._path_at_start:
            self._note("names", folder)

    def _hear(self, event: str, args: tuple[Any, ...]) -> None:
        if not self._listening:
            return
        if event == "open":
            path = self._path(args[0])
            if path and args[2] & (os.O_TRUNC | os.O_EXCL):
                self._written.add(path)
            self._note("bytes", args[0])
        elif event == "sqlite3.connect":
            self._note("bytes", re.sub(r"^file:(//)?|\?.*", "", os.fsdecode(args[0])))
        elif event in ("os.listdir", "os.scandir"):
            if "importlib" not in sys._getframe(1).f_code.co_filename:
                self._note("names", args[0] or ".")
        elif event in _OTHER_PROGRAMS:
            self._listening = False
            files = content_files(self._content)
            self._listening = True
            for path in files:
                if not path.endswith(".md"):
                    self._note("bytes", path)

    def _path(self, given: Any) -> str:
        if isinstance(given, int):
            return ""
        path = str(Path(os.fsdecode(given)).absolute())
        return (
            ""
            if SCRATCH in path or (is_library(path) and not path.startswith(str(self._content)))
            else path
        )

    def _note(self, question: str, given: Any, only_if_found: bool = False) -> None:
        if (
            self._listening
            and (path := self._path(given))
            and (question, path) not in self._answers
        ):
            self._listening = False
            try:
                known = answer(question, path)
            finally:
                self._listening = True
            if not (only_if_found and known in ("missing", "folder")):
                self._answers[question, path] = known
