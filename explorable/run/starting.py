"""Starting the process that workers are forked from. All that it imports delays them."""

import os
import sys
lazy from multiprocessing import forkserver

from explorable.run.dependencies import environment

START_METHOD = "spawn" if sys.platform == "win32" else "forkserver"


def warm_up() -> None:
    """Set the workers' environment, and start loading their libraries in the background."""
    os.environ.update(environment())
    if START_METHOD == "forkserver":
        forkserver.set_forkserver_preload(["explorable.run.worker.warm"])
        forkserver.ensure_running()
