"""Noticing that a book's sources were saved."""

import threading
from pathlib import Path

from watchfiles import watch

from explorable.run.dependencies import is_litter, unchanged
from explorable.run.jobs import Dependency

# An editor's save is a burst of events; it is over after this long without one.
QUIET_MS = 15
POLL_MS = 500


class Changes:
    def __init__(self, project: Path) -> None:
        # Set by an edit that may mend the code which a running build is stuck in.
        self.code_saved = threading.Event()
        self._outside: list[Dependency] = []
        self._project = project
        self._saved = threading.Event()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Changes:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()

    def follow(self, dependencies: list[Dependency]) -> None:
        """Also look, now and then, at what the code read outside content/."""
        content = self._project / "content"
        self._outside = [
            d for d in dependencies if not Path(d[1]).resolve().is_relative_to(content)
        ]

    def wait(self) -> None:
        while not self._saved.wait(POLL_MS / 1000) and unchanged(self._outside):
            pass
        self._outside = []
        self._saved.clear()
        self.code_saved.clear()

    def _folders(self) -> dict[Path, int]:
        """Return the folders to watch, each with a number that changes if it is replaced."""
        folders = (self._project / name for name in ("content", "templates"))
        return {folder.resolve(): folder.stat().st_ino for folder in folders if folder.is_dir()}

    def _watch(self) -> None:
        while not self._stop.is_set():
            folders = self._folders()
            batches = watch(
                *folders,
                watch_filter=lambda _, path: _is_source(Path(path)),
                step=QUIET_MS,
                stop_event=self._stop,
                rust_timeout=POLL_MS,
                yield_on_timeout=True,
            )
            for batch in batches:
                if any(path.endswith((".py", ".md")) for _, path in batch):
                    self.code_saved.set()
                if batch or folders != self._folders():
                    self._saved.set()
                if folders != self._folders():
                    break


def _is_source(path: Path) -> bool:
    return not is_litter(path.name) and "__pycache__" not in path.parts
