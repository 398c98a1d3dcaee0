"""The preview: rebuilds a book on every save, and tells the open pages."""

import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from explorable.faults import BuildFailed, Fault
from explorable.pipeline import Alone, make
from explorable.preview.changes import Changes
from explorable.preview.server import Server
from explorable.preview.snapshots import installed
from explorable.run.jobs import Dependency, Options
from explorable.run.starting import warm_up

SLOW_SECONDS = 1.5  # a build that takes longer is announced in the page
ADDRESS_SECONDS = 5  # the address waits no longer than this for the first build

_SLOW = (
    "Still building, so this page may be out of date. "
    "If the code is stuck, mend it and save: that ends this run."
)
_UPGRADED = "Python's packages have changed. Start the preview again to use them as they are now."


def serve(project: Path, port: int, alone: Alone | None = None) -> None:
    project = project.resolve()
    if not alone and not (project / "content").is_dir():
        make(project, Options(), [])  # for its fault
    try:
        server = Server(port)
    except OSError as error:
        message = f"cannot listen here: {error.strerror}; choose another port with --port"
        raise BuildFailed([Fault(f"port {port}", 0, message)]) from None

    @cache
    def give_address() -> None:
        print(f"Previewing at http://127.0.0.1:{server.server_port}/ until Ctrl-C", flush=True)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    changes, packages = Changes(project, alone and alone.file), installed()
    with server.running(), changes.watching():
        warm_up()
        with _after(ADDRESS_SECONDS, give_address):
            _rebuild(project, server, changes, packages, alone)
        give_address()
        while True:
            changes.wait()
            _rebuild(project, server, changes, packages, alone)


def _rebuild(
    project: Path, server: Server, changes: Changes, packages: dict[str, int], alone: Alone | None
) -> None:
    started, slow, abandoned = time.perf_counter(), threading.Event(), threading.Event()
    dependencies: list[Dependency] = []

    def announce_delay() -> None:
        slow.set()
        server.announce(note=_SLOW)

    def give_up() -> bool:
        if not abandoned.is_set() and changes.overtaken(by_data=slow.is_set()):
            abandoned.set()
        return abandoned.is_set()

    faults = ""
    try:
        with _after(SLOW_SECONDS, announce_delay), changes.building():
            files, summary = make(
                project, Options(drafts=True, give_up=give_up), dependencies, alone
            )
    except BuildFailed as failure:
        faults = str(failure)
    except Exception:  # the next save may get round it
        faults = f"explorable itself failed:\n{traceback.format_exc()}"
    if faults and abandoned.is_set():
        changes.abandon()
        return
    if faults:
        server.announce(faults=faults, note="")
        print(faults, file=sys.stderr, flush=True)
    else:
        summary = summary._replace(changed=server.show(files))
        for skipped in summary.skipped:
            _say_once(str(skipped))
        print(f"{summary} in {time.perf_counter() - started:.2f} s", flush=True)
    restless = changes.settle(dependencies, failed=bool(faults))
    if note := _caveat(project, restless, packages):
        server.announce(note=note)
        print(note, file=sys.stderr, flush=True)


_say_once = cache(print)


def _caveat(project: Path, restless: set[str], packages: dict[str, int]) -> str:
    """Return why a build that has ended may not show the present state of things."""
    if restless:
        name = Path(min(restless).removeprefix(f"{project}{os.sep}")).as_posix()
        return (
            f"{name} changed during two builds in a row. If the code did not do that, save again."
        )
    # The workers keep the libraries that they loaded, and the path that they started with.
    now = installed()
    replaced = any(date and now.get(record) != date for record, date in packages.items())
    extended = any(path.endswith(".pth") for path in now.keys() - packages.keys())
    return _UPGRADED if replaced or extended else ""


@contextmanager
def _after(seconds: float, call: Callable[[], None]) -> Iterator[None]:
    """Make a call if the block is still running after a time."""
    timer = threading.Timer(seconds, call)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
