"""What the build sends to a worker, and what comes back."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from explorable.document.book import Requests, Unshown
from explorable.document.results import Results
from explorable.faults import Fault

# What the code learnt from the world: the question, its subject and the answer.
type Dependency = tuple[str, str, str]


class Progress(NamedTuple):
    done: int
    total: int


class Options(NamedTuple):
    """How the caller of a build runs and follows its workers."""

    workers: int | None = None  # one per core
    progress: Callable[[Progress, Progress], None] = lambda pages, states: None
    drafts: bool = False
    give_up: Callable[[], bool] = lambda: False
    solutions: bool = True


class Job(NamedTuple):
    content: Path
    source: str
    script: str
    requests: Requests
    timeout: float
    publish_data: bool
    show_code: bool
    environment: dict[str, str]
    unshown: Unshown
    workers: int = 1  # that its tables may use

    def path(self, file: str) -> Path:
        return self.content / file.removeprefix("content/")


class Outcome(NamedTuple):
    results: Results | None  # None if the code did not run to its end
    faults: list[Fault]
    dependencies: list[Dependency]
    printed: str  # outside run blocks; it goes to the author's terminal
    written: Collection[str] = ()  # the files that it wrote


def stopped(job: Job, message: str, place: tuple[str, int] | None = None) -> Outcome:
    return Outcome(None, [Fault(*(place or (job.script or job.source, 0)), message)], [], "")


def timed_out(job: Job, place: tuple[str, int] | None = None) -> Outcome:
    message = (
        f"the code was stopped after {job.timeout:g} seconds; look for a loop that never ends, "
        "or raise `timeout` in book.toml"
    )
    return stopped(job, message, place)
