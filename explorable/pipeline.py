"""A build: read, compute, render, publish."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from explorable.cache import Cache
from explorable.document.results import Results
from explorable.faults import BuildFailed, Fault
from explorable.locking import locked
from explorable.run import compute
from explorable.run.jobs import Dependency, Options
from explorable.site.publish import check_folder, publish
from explorable.sources import read
from explorable.toolchain import toolchain
lazy from explorable.site import render  # so that the workers have started before it loads


class Summary(NamedTuple):
    pages: int
    computed: int  # pages whose code ran
    changed: int  # files written or deleted
    dependencies: list[Dependency]
    results: Mapping[str, Results | None]  # by page

    def __str__(self) -> str:
        pages = f"{self.pages} page{'s' * (self.pages != 1)}"
        files = f"{self.changed} file{'s' * (self.changed != 1)}"
        return f"{pages}, {self.computed} computed, {files} changed"


def build(project: Path, out: Path | None, options: Options) -> Summary:
    """Build a project's site, or raise BuildFailed and leave the last one as it was."""
    project = project.resolve()
    out = (out or project / "site").resolve()
    check_folder(project, out)
    cache = Cache(project / ".cache", toolchain())
    faults: list[Fault] = []
    with locked(project):
        book = read(project, cache, faults)
        with compute(book, cache, faults, options) as results:
            files = render(book, results, cache, faults, workers_busy=results.computed > 0)
        if faults:
            raise BuildFailed(faults)
        changed = publish(files, out)
        cache.prune()
    return Summary(len(book.pages), results.computed, changed, results.dependencies, results)
