"""Making two builds of one project take turns."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


@contextmanager
def locked(project: Path) -> Iterator[None]:
    """Hold a lock that the system releases however the process ends."""
    with ExitStack() as stack:
        with suppress(OSError):  # a read-only project can still be built, without its cache
            (project / "content").stat()  # leave no cache in a folder that is no book
            (project / ".cache").mkdir(exist_ok=True)
            file = _lock_file(project).open("ab")
            stack.callback(file.close)  # enter_context would load `inspect`, 4% of a rebuild
            if sys.platform == "win32":
                import msvcrt

                while True:
                    with suppress(OSError):  # it gives up every ten seconds
                        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                        break
            else:
                import fcntl

                fcntl.lockf(file, fcntl.LOCK_EX)
            os.utime(file.name)
        yield


def last_turn(project: Path) -> int:
    """Return a number that changes whenever a build takes the lock."""
    try:
        return _lock_file(project).stat().st_mtime_ns
    except OSError:
        return 0


def _lock_file(project: Path) -> Path:
    return project / ".cache" / "lock"
