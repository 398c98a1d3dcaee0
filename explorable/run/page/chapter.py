"""Running one page: first plainly, then on the ladder."""

import re
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

from explorable.document.results import Results
from explorable.faults import Fault
from explorable.run.compiled.deciding import Decider
from explorable.run.jobs import Job
from explorable.run.ladder import hooks
from explorable.run.ladder.climbing import climb
from explorable.run.ladder.tabulation import Means
from explorable.run.page import claims, ending, seeding
from explorable.run.page.errors import fault_of
from explorable.run.page.presenting import Presenter
from explorable.run.page.script import Script
from explorable.run.page.values import Unwatched
from explorable.run.page.withholding import steps_with_data
from explorable.run.steps import printing
from explorable.run.steps.files import Files
from explorable.run.steps.runs import unload_modules
lazy from explorable.run.notebook.presenting import CellPresenter
lazy from explorable.run.notebook.script import CellScript

type Ran = tuple[Results | None, list[Fault]]

MOST_NOTES = 3
_LIVE = re.compile(
    r"(?m)(?<![.\w])(?:slider|choice|toggle|button|exact)(?:[(,)]|\s+as\b|\s*(?:$|[#;]))"
    r"|\.(?:slider|exact)\(|explorable\.choice"
)
_WIDGETS = re.compile(r"\binteract(?:ive|_manual|ive_output)?\b|Animation\b")
_IMPORT = re.compile(r"(?m)^\s*(?:lazy )?(?:from (\w+)|import ([^#\n]*))")
_IMPORTED = re.compile(r"(?<! as )\b\w+")
_LIBRARIES = re.compile(r"\b(?:explorable|ipywidgets|animation)\b")

for module in (hooks, claims, seeding, ending):
    module.install()


def run_page(job: Job, source: str, means: Means) -> Ran:
    """Return the results, with blanks where there are faults; None if the code broke off."""
    if not _may_be_live(job, source):
        try:
            return _run(job, source, None, means)
        except Unwatched:
            unload_modules()
            printing.terminal.clear()
    with closing(Files()) as files:
        return _run(job, source, files, means)


def _may_be_live(job: Job, source: str) -> bool:
    """Watching a page costs time, which one without controls is spared."""
    values, blocks, _ = job.requests
    code = "\n".join([source, *(v.source for v in values), *(block.code for block in blocks)])
    widgets = _has_cells(job) and _WIDGETS.search(code)
    return bool(widgets or _LIVE.search(code)) or _imports_controls(code, job.content, set())


def _imports_controls(code: str, content: Path, seen: set[str]) -> bool:
    """Whether one of the author's modules that some code imports could make a control."""
    names = _IMPORTED.findall("\n".join(map("".join, _IMPORT.findall(code))))
    for name in sorted(set(names) - seen - sys.modules.keys()):
        seen.add(name)
        package = sorted((content / name).rglob("*.py")) if (content / name).is_dir() else []
        for file in filter(Path.is_file, [content / f"{name}.py", *package]):
            text = file.read_text(encoding="utf-8", errors="replace")
            if _LIBRARIES.search(text) or _imports_controls(text, content, seen):
                return True
    return False


def _has_cells(job: Job) -> bool:
    return any("cell" in block.tags for block in job.requests.blocks)


def _run(job: Job, source: str, files: Files | None, means: Means) -> Ran:
    seeding.reset()
    script = (CellScript if _has_cells(job) else Script)(job, source, files)
    whole = script.run()
    place = job.script or job.source, 0
    script.faults += [fault_of(error, place, ()) for error in ending.join_threads()]
    with ending.at_exit(script.page):
        try:
            return _present(job, script, means) if whole else (None, script.faults)
        except BaseException as error:
            return None, [*script.faults, fault_of(error, place, ())]


def _present(job: Job, script: Script, means: Means) -> Ran:
    private = set() if job.publish_data else steps_with_data(script.page.steps)
    files = script.page.files
    in_place = files and files.share_with_programs({s.index for s in script.replay.live_steps})
    means = means._replace(workers=1) if in_place else means  # all states use the same files
    present = partial(CellPresenter if _has_cells(job) else Presenter, job, script, means, private)
    if script.page.files and script.replay.live_steps:
        decider = partial(Decider, script.replay, private=private)
        script.end_by(means.deadline)
        with script.page.files.redirected():
            presenter = climb(script.replay, script.shown, decider, present)
            if in_place:
                script.replay.from_the_top({})  # to leave them as they are at the start
    else:
        presenter = present({}, Decider(script.replay, [], private))
    notes = [
        Fault(*failure.place, f"note: {failure.message}; what depends on it shows undefined")
        for failure in list(script.page.failures.values())[:MOST_NOTES]
    ]
    printing.terminal += [f"{note}\n" for note in (*notes, *presenter.notes)]
    return presenter.results, script.faults + presenter.faults
