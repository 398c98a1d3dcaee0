"""A worker's life: set the scene, run one page, report, and end."""

import gc
import json
import os
import signal
import sys
import threading
import time
from importlib.machinery import PathFinder
from multiprocessing import connection, get_all_start_methods, parent_process, set_start_method
from typing import Any, NoReturn

from explorable.figures.style import use_house_style
from explorable.refusal import Refusal, authors_place
from explorable.run.jobs import Job, Outcome, Progress, stopped, timed_out
from explorable.run.ladder.tabulation import Means
from explorable.run.page import ending, wording
from explorable.run.page.chapter import run_page
from explorable.run.steps import bytecode, printing
from explorable.run.watching import Watcher
from explorable.run.worker.loading import AuthorsFinder

use_house_style()


def work(job: Job, sender: Any) -> NoReturn:
    def report(outcome: Outcome) -> NoReturn:
        with reporting:
            sender.send(outcome)
            os._exit(0)  # whatever threads the code has left running

    def progress(done: int, total: int) -> None:
        with reporting:
            sender.send(Progress(done, total))

    reporting = threading.Lock()
    gc.freeze()  # what exists so far is not the page's to close
    if sys.platform != "win32":
        os.setpgid(0, 0)
    threading.Thread(target=_keep_time, args=(job, report), daemon=True).start()
    os.environ.clear()
    os.environ.update(job.environment)
    content, folder = job.content, job.path(job.source).parent
    os.chdir(folder)
    sys.path[:0] = dict.fromkeys(map(str, (folder, content)))
    sys.argv = [job.script or job.source]
    wording.local_folders.append(
        f"{content.parent if content.name == 'content' else content}{os.sep}"
    )
    # Only a forked process has the script's functions without running the script again.
    set_start_method("fork" if "fork" in get_all_start_methods() else None, force=True)
    watcher = Watcher(content)
    finder = AuthorsFinder(content, watcher)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    bytecode.observers.append(watcher.follow)
    deadline = time.monotonic() + job.timeout
    means = Means(job.workers, deadline, progress, lambda: watcher.found, watcher.learn)
    with printing.captured(), watcher.watching():
        try:
            source = finder.read(job.path(job.script)) if job.script else ""
        except Refusal as refusal:
            report(stopped(job, str(refusal))._replace(dependencies=watcher.dependencies()))
        results, faults = run_page(job, source, means)
        ending.close_files()
    if results:
        results["uncached"] = next(iter(watcher.found.untracked), "")
    # A string can hold half of a character, which no page can.
    results = json.loads(json.dumps(results, ensure_ascii=False).encode(errors="replace"))
    printed = "".join(printing.terminal)
    report(Outcome(results, faults, watcher.dependencies(), printed, watcher.found.written))


def _keep_time(job: Job, report: Any) -> None:
    """Stop the code when its time is up, or when the build that wanted it is gone."""
    parent = parent_process()
    assert parent
    if connection.wait([parent.sentinel], job.timeout):
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)
    running = sys._current_frames()[threading.main_thread().ident or 0]
    report(timed_out(job, authors_place(running)))
