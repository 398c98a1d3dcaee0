"""The preview: rebuilds a book on every save, and tells the open pages."""

import signal
import sys
import time
from pathlib import Path

from explorable.faults import BuildFailed, Fault
from explorable.pipeline import build
from explorable.preview.changes import Changes
from explorable.preview.server import Server
from explorable.run.jobs import Options
from explorable.run.pool import warm_up


def serve(project: Path, port: int) -> None:
    project = project.resolve()
    if not (project / "content").is_dir():
        build(project, None, Options())  # for its fault
    try:
        server = Server(project / "site", port)
    except OSError as error:
        message = f"cannot listen here: {error.strerror}; choose another port with --port"
        raise BuildFailed([Fault(f"port {port}", 0, message)]) from None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with server.running(), Changes(project) as changes:
        warm_up()
        _rebuild(project, server, changes)
        print(f"Previewing at http://127.0.0.1:{server.server_port}/ until Ctrl-C", flush=True)
        while True:
            changes.wait()
            _rebuild(project, server, changes)


def _rebuild(project: Path, server: Server, changes: Changes) -> None:
    started = time.perf_counter()
    try:
        summary = build(project, None, Options(give_up=changes.code_saved.is_set))
    except BuildFailed as failure:
        if not changes.code_saved.is_set():
            print(failure, file=sys.stderr, flush=True)
            server.announce(changed=False, faults=str(failure))
    else:
        changes.follow(summary.dependencies)
        server.announce(changed=summary.changed > 0, faults="")
        print(f"{summary} in {time.perf_counter() - started:.2f} s", flush=True)
