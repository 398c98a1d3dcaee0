"""A build: read, compute, render, publish."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from explorable.cache import Cache
from explorable.document.book import Settings
from explorable.document.results import Results
from explorable.faults import BuildFailed, Fault
from explorable.locking import locked
from explorable.run.computing import compute
from explorable.run.jobs import Dependency, Options
from explorable.site.publish import check_folder, publish
from explorable.sources import read, read_alone
from explorable.sources.cells import Places
from explorable.toolchain import toolchain
lazy from explorable.site import render  # so that the workers have started before it loads
lazy from explorable.site.handout import as_handout


class Alone(NamedTuple):
    file: Path
    settings: Settings


class Summary(NamedTuple):
    pages: int
    computed: int  # pages whose code ran
    changed: int  # files written or deleted
    results: Mapping[str, Results | None]  # by page
    skipped: Sequence[Fault]  # and other notes
    places: Places

    def __str__(self) -> str:
        pages = f"{self.pages} page{'s' * (self.pages != 1)}"
        files = f"{self.changed} file{'s' * (self.changed != 1)}"
        return f"{pages}, {self.computed} computed, {files} changed"


def build(project: Path, out: Path | None, options: Options) -> Summary:
    """Build a project's site, or raise BuildFailed and leave the last one as it was."""
    project = project.resolve()
    out = (out or project / "site").resolve()
    check_folder(project, out)
    with locked(project):
        files, summary = make(project, options, [])
        return summary._replace(changed=publish(files, out))


def make(
    project: Path, options: Options, dependencies: list[Dependency], alone: Alone | None = None
) -> tuple[dict[str, bytes | Path], Summary]:
    """Return the files of a resolved and locked project's site, or raise BuildFailed.

    Either way, what its code depended on is added to `dependencies`. For a file that is
    built `alone`, the project is a scratch folder.
    """
    cache = Cache(project / ".cache", toolchain())
    faults: list[Fault] = []
    if alone:
        book = read_alone(alone.file, project, alone.settings, cache, faults)
    else:
        book = read(project, cache, faults, drafts=options.drafts)
    if not options.solutions:
        book = as_handout(book, cache)
    with compute(book, cache, faults, options) as results:
        unreadable = faults.copy()
        while True:
            notes = list(book.skipped)
            files = render(book, results, cache, faults, notes, workers_busy=results.computed > 0)
            if results.settled():
                break
            faults[:] = unreadable
    dependencies += results.dependencies
    if faults:
        raise BuildFailed(results.places.in_faults(faults), in_order=True)
    cache.prune()
    return files, Summary(
        len(book.pages),
        results.computed,
        0,
        results,
        results.places.in_faults(notes),
        results.places,
    )
