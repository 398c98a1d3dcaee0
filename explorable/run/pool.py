"""Worker processes: a fresh one per page, so that no chapter can change another."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any

from explorable.run import starting
from explorable.run.jobs import Job, Options, Outcome, Progress, stopped, timed_out

# A worker reports its own timeout, with the line. One stuck in C code is killed this much later.
GRACE_SECONDS = 3


class Pool:
    def __init__(self, options: Options) -> None:
        starting.warm_up()
        self._context: Any = multiprocessing.get_context(starting.START_METHOD)
        self._workers = options.workers or os.process_cpu_count() or 1
        # With one page more than there are cores, the last page of a short book does not run alone.
        self._threads = ThreadPoolExecutor(options.workers or self._workers + 1)
        self._states: dict[str, Progress] = {}  # of each page's tables
        self._options = options
        self._futures: list[Future[Outcome]] = []
        self._closed = threading.Event()

    def submit(self, job: Job) -> Future[Outcome]:
        self._futures.append(self._threads.submit(self._run, job._replace(workers=self._workers)))
        self._futures[-1].add_done_callback(self._report)
        return self._futures[-1]

    def close(self) -> None:
        self._closed.set()
        self._threads.shutdown(cancel_futures=True)

    def _is_unwanted(self) -> bool:
        return self._closed.is_set() or self._options.give_up()

    def _report(self, _: object) -> None:
        pages = Progress(sum(future.done() for future in self._futures), len(self._futures))
        self._options.progress(
            pages, Progress(*map(sum, zip((0, 0), *self._states.values(), strict=True)))
        )

    def _run(self, job: Job) -> Outcome:
        receiver, sender = self._context.Pipe(duplex=False)
        worker = self._context.Process(target=starting.begin, args=(job, sender))
        with receiver:
            try:
                with sender:
                    worker.start()
                deadline = time.monotonic() + job.timeout + GRACE_SECONDS
                while time.monotonic() < deadline and not self._is_unwanted():
                    message: Outcome | Progress | None = (
                        receiver.recv() if receiver.poll(0.1) else None
                    )
                    if isinstance(message, Outcome):
                        return message
                    if message:
                        self._states[job.source] = message
                        self._report(None)
                return timed_out(job)
            except (EOFError, OSError) as error:
                if not worker.pid:
                    return stopped(job, f"no process could be started to run this code: {error}")
                worker.join(GRACE_SECONDS)
                return stopped(
                    job,
                    f"the code ended its process (status {worker.exitcode}); look for a call to "
                    "os._exit, a crash in a library, or an array too large for the memory",
                )
            finally:
                _kill(worker)


def _kill(worker: BaseProcess) -> None:
    """End a worker, with any process that the author's code started."""
    if worker.pid:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(worker.pid, signal.SIGKILL)
        worker.kill()
