"""Starting the process that workers are forked from. All that it imports delays them."""

import os
import sys
from typing import Any
lazy from multiprocessing import forkserver

from explorable.run.dependencies import environment
lazy from explorable.run.jobs import Job
lazy from explorable.run.worker.process import work

START_METHOD = "spawn" if sys.platform == "win32" else "forkserver"


def warm_up() -> None:
    """Set the workers' environment, and start loading their libraries in the background."""
    os.environ.update(environment())
    if START_METHOD == "forkserver":
        forkserver.set_forkserver_preload(["explorable.run.worker.warm"])
        forkserver.ensure_running()


def begin(job: Job, sender: Any) -> None:
    """A worker's first call, which the build can name without loading what a worker needs."""
    work(job, sender)
