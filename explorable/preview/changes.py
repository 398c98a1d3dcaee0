"""Knowing when a build is out of date, and telling an author's saves from its own writing."""

import os
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import filterfalse
from pathlib import Path

from watchfiles import watch

from explorable.locking import last_turn, locked
from explorable.preview.snapshots import (
    FOLDER,
    Snapshot,
    State,
    differing,
    installed,
    is_source,
    snapshot,
    walk,
)
from explorable.run.dependencies import unchanged
from explorable.run.jobs import Dependency

# An editor's save is a burst of events; it is over after this long without one.
QUIET_MS = 15
# Events only say when to look. What raises none, such as a file elsewhere, is seen this late.
POLL_SECONDS = 0.5
# A source that has ended one build may be the code's own writing, which would end every build. So
# it must let the next run this long, and twice as long each time, until it changes between builds.
PATIENCE_SECONDS = 1.5


class Changes:
    def __init__(self, project: Path, file: Path | None = None) -> None:
        """A `file` that is built alone may lie in any folder, which is therefore not walked."""
        self._project = project
        self._folders = [] if file else [project / "content", project / "templates"]
        self._files = [file, file.with_suffix(".py")] if file else []
        self._stirred = threading.Event()
        self._followed: set[str] = set()  # what the code read or wrote, wherever it is
        self._written: set[str] = set()  # what seems to be the code's own doing
        self._listings: list[Dependency] = []
        self._before: Snapshot = {}
        self._after: Snapshot = {}
        self._moved: set[str] = set()  # during the last build
        self._installed: dict[str, int] = {}
        self._patience: dict[str, float] = {}
        self._turn, self._began = 0, 0.0
        self._failed = self._due = self._in_doubt = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        def listen() -> None:
            folders = filter(Path.is_dir, self._folders or [self._files[0].parent])
            deep = bool(self._folders)
            with suppress(OSError):  # a folder that went away is still polled
                for _ in watch(
                    *folders, watch_filter=None, step=QUIET_MS, stop_event=stop, recursive=deep
                ):
                    self._stirred.set()

        stop, thread = threading.Event(), threading.Thread(target=listen, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    @contextmanager
    def building(self) -> Iterator[None]:
        """Take the project's lock, and note the files as the build finds and leaves them."""
        with locked(self._project):
            self._turn, self._installed = last_turn(self._project), installed()
            self._before, self._began = self._look(), time.monotonic()
            try:
                yield
            finally:
                self._after = self._look()

    def overtaken(self, by_data: bool) -> bool:
        """Whether a save has made the running build pointless, and may mend what it is stuck in."""
        now = self._look()
        edited = self._edited(now) - self._written
        # A source that is empty may be one that the code has just opened to write.
        empty = {path for path in edited & now.keys() if now[path].stamp and not now[path].text}
        sources, age = set(filter(is_source, edited)), time.monotonic() - self._began
        saved = any(age >= self._patience.get(path, 0) for path in sources - empty)
        return saved or (by_data and bool((edited - sources) & self._followed))

    def abandon(self) -> None:
        """Call for another build at once, in place of one that was overtaken."""
        self._moved, self._due = self._edited(self._after), True
        self._written |= set(filterfalse(is_source, self._moved))
        for path in self._moved - self._written:
            self._patience[path] = 2 * self._patience.get(path, 0) or PATIENCE_SECONDS

    def settle(self, dependencies: list[Dependency], failed: bool) -> set[str]:
        """Decide if what changed during a build calls for another. Return what will not rest."""
        asked = [d for d in dependencies if Path(d[1]).is_absolute()]
        paths, moved = _paths(asked), self._edited(self._after)
        # Code that broke off may not have got as far as the file that is to be mended.
        self._followed = paths | self._followed if failed else paths
        self._after |= snapshot(paths - self._after.keys())
        folders = {path for path in paths if self._after[path].stamp == FOLDER}
        still = self._before.keys() - moved - folders
        broken = _paths(d for d in asked if d[1] not in still and not unchanged([d]))
        self._listings = [d for d in asked if d[1] in folders and d[1] not in broken]

        # The code may write a source too, which is then read once more, and not for ever.
        seen = paths - broken
        saves = set(filter(is_source, moved - (seen & self._moved)))
        # Any other change is the author's, or that of a program which the code ran. It is given
        # one more build, and taken for the code's if it happens in that one too.
        doubtful = ((moved - seen) | broken) - saves
        self._due = bool(saves or (doubtful and not self._in_doubt))
        self._in_doubt = self._due and bool(doubtful)
        self._written = set(filterfalse(is_source, moved))
        self._moved, self._failed = moved, failed
        return set() if self._due else doubtful

    def wait(self) -> None:
        """Return once the last build is out of date."""
        pause = POLL_SECONDS
        while not self._due:
            self._stirred.wait(pause)
            self._stirred.clear()
            started = time.perf_counter()
            self._due = self._is_stale()
            pause = max(POLL_SECONDS, 20 * (time.perf_counter() - started))  # in a huge folder

    def _is_stale(self) -> bool:
        changed = differing(self._after, snapshot({*walk(self._folders), *self._after}))
        if last_turn(self._project) != self._turn:
            changed -= self._written  # or two previews would set each other off for ever
        for path in changed:
            self._patience.pop(path, None)
        return (
            bool(changed)
            or not unchanged(self._listings)
            or self._packages(installed()) != self._packages(self._installed)
        )

    def _packages(self, found: dict[str, int]) -> dict[str, int]:
        """A build that failed may lack any module; otherwise only installing matters."""
        return {path: date for path, date in found.items() if date or self._failed}

    def _look(self) -> Snapshot:
        return snapshot({*walk(self._folders), *map(str, self._files), *self._followed})

    def _edited(self, now: Snapshot) -> set[str]:
        """Return what changed since the build began. A source must differ in its text."""
        return {
            path
            for path in differing(self._before, now)
            if not is_source(path)
            or self._before.get(path, State()).text != now.get(path, State()).text
        }


def _paths(dependencies: Iterable[Dependency]) -> set[str]:
    """Return each path as the code spelt it, and as a walk of its folder would."""
    return {path for _, given, _ in dependencies for path in (given, os.path.realpath(given))}
