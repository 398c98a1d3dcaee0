"""The compute step: runs each page's Python in a process of its own, unless the cache has it."""

import functools
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from typing import Any
lazy from concurrent.futures import Future

from explorable.cache import Cache
from explorable.document.book import Book, Page
from explorable.document.results import Results, no_results
from explorable.faults import Fault
from explorable.run.dependencies import content_names, unchanged
from explorable.run.jobs import Dependency, Job, Options, Outcome
lazy from explorable.run.pool import Pool


@contextmanager
def compute(
    book: Book, cache: Cache, faults: list[Fault], options: Options
) -> Iterator[Computation]:
    """Start the work and give its results at once, so that rendering can go on meanwhile."""
    with ExitStack() as stack:

        @functools.cache
        def pool() -> Pool:
            return stack.enter_context(closing(Pool(options)))

        computation = Computation(book, cache, faults, pool)
        yield computation
        list(computation.values())  # the faults of every page, asked for or not


class Computation(Mapping[str, Results | None]):
    """Each page's results, or None where its code is at fault. Looking one up waits for it."""

    def __init__(
        self, book: Book, cache: Cache, faults: list[Fault], pool: Callable[[], Pool]
    ) -> None:
        self._cache = cache
        self._faults = faults
        self._names = [page.name for page in book.pages]
        self._done: dict[str, Results | None] = {}
        self._running: dict[str, tuple[Page, Future[Outcome]]] = {}
        self._surroundings = [str(book.project), content_names(book.project / "content")]
        self.computed = 0
        self.dependencies: list[Dependency] = []
        for page in book.pages:
            if not page.script and not any(page.requests):
                self._done[page.name] = no_results()
            elif kept := self._kept(page):
                self._done[page.name] = kept
            else:
                job = Job(
                    book.project, page.source, page.script, page.requests, book.settings.timeout
                )
                self._running[page.name] = page, pool().submit(job)
                self.computed += 1

    def __getitem__(self, name: str) -> Results | None:
        if name in self._running:
            page, future = self._running.pop(name)
            outcome = future.result()
            sys.stdout.write(outcome.printed)
            self._faults += outcome.faults
            self._done[name] = outcome.results
            self.dependencies += outcome.dependencies
            if outcome.results and not outcome.faults:
                entry = [outcome.results, outcome.dependencies, _block_lines(page, outcome.results)]
                self._cache.save(f"results {name}", self._key(page), entry)
        return self._done[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def _kept(self, page: Page) -> Results | None:
        if entry := self._cache.load(f"results {page.name}", self._key(page)):
            results: Results = entry[0]
            if unchanged(entry[1]) and entry[2] == _block_lines(page, results):
                self.dependencies += entry[1]
                return results
        return None

    def _key(self, page: Page) -> Any:
        """Return what the page asks, without line numbers: moving prose computes nothing."""
        values, blocks, links = page.requests
        return [
            self._surroundings,
            [(v.source, v.bracket, sum(block.line < v.line for block in blocks)) for v in values],
            [block.code for block in blocks],
            [link.assignments for link in links],
        ]


def _block_lines(page: Page, results: Results) -> list[int]:
    """Return the lines of the code blocks, if a figure, claim or control gives one as its place."""
    files = [figure["file"] for figure in results["figures"]]
    files += [claim["file"] for claim in results["claims"]]
    files += [control["file"] for control in results["controls"]]
    return [block.line for block in page.requests.blocks] if page.source in files else []
