"""A worker's life: set the scene, run one page, report, and end."""

import json
import os
import random
import sys
import threading
from contextlib import redirect_stderr, redirect_stdout
from importlib.machinery import PathFinder
from multiprocessing import connection, parent_process, set_start_method
from typing import Any, NoReturn

import numpy as np
import numpy.random  # loaded here once, and not by each worker

from explorable.figures.style import use_house_style
from explorable.live.tokens import starting_text
from explorable.refusal import authors_place
from explorable.run.jobs import Job, Outcome, timed_out
from explorable.run.worker.chapter import Chapter
from explorable.run.worker.loading import AuthorsFinder
from explorable.run.worker.printing import Printed
from explorable.run.worker.watching import Watcher

use_house_style()


def work(job: Job, sender: Any) -> NoReturn:
    def report(outcome: Outcome) -> NoReturn:
        with reporting:
            sender.send(outcome)
            os._exit(0)  # whatever threads the code has left running

    reporting = threading.Lock()
    if sys.platform != "win32":
        os.setpgid(0, 0)
    threading.Thread(target=_keep_time, args=(job, report), daemon=True).start()
    content = job.project / "content"
    os.chdir(content)
    sys.path.insert(0, str(content))
    sys.argv = [job.script or job.source]
    _seed()
    set_start_method(None, force=True)  # for code that starts processes of its own
    watcher, printed = Watcher(content), Printed()
    finder = AuthorsFinder(job.project, watcher)
    chapter = Chapter(job, finder)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    with redirect_stdout(printed), redirect_stderr(printed), watcher:
        results = chapter.run()
    # A string can hold half of a character, which no page can.
    results = json.loads(json.dumps(results, ensure_ascii=False).encode(errors="replace"))
    text = "" if printed.flooded else starting_text(printed.getvalue())
    report(Outcome(results, chapter.faults, watcher.dependencies(), text))


def _keep_time(job: Job, report: Any) -> None:
    """Stop the code when its time is up, or when the build that wanted it is gone."""
    parent = parent_process()
    assert parent
    if connection.wait([parent.sentinel], job.timeout):
        os._exit(1)
    running = sys._current_frames()[threading.main_thread().ident or 0]
    report(timed_out(job, authors_place(running)))


def _seed() -> None:
    """Make randomness that the author left unseeded the same in every build."""
    random.seed(0)
    np.random.seed(0)
    seeds, default_rng = np.random.SeedSequence(0), np.random.default_rng
    np.random.default_rng = lambda seed=None: default_rng(
        seeds.spawn(1)[0] if seed is None else seed
    )
