"""Runs each page's Python in a process of its own, unless the cache has its results."""

import functools
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from typing import Any
lazy from concurrent.futures import Future

from explorable.cache import Cache
from explorable.document.book import Book, Page
from explorable.document.results import Results, no_results
from explorable.faults import Fault
from explorable.run.dependencies import answer, environment, unchanged
from explorable.run.jobs import Dependency, Job, Options, Outcome
from explorable.sources.cells import Places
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

        yield Computation(book, cache, faults, pool)


class Computation(Mapping[str, Results | None]):
    """Each page's results, or None where its code is at fault. Looking one up waits for it."""

    def __init__(
        self, book: Book, cache: Cache, faults: list[Fault], pool: Callable[[], Pool]
    ) -> None:
        self._book, self._cache, self._faults, self._pool = book, cache, faults, pool
        self._pages = {page.name: page for page in book.pages}
        self._variables = environment()
        self._done: dict[str, Outcome] = {}
        self._running: dict[str, Future[Outcome]] = {}
        self._reported: set[str] = set()
        self._rounds = 0
        self._together: set[str] = set()  # the pages whose runs may have overlapped
        self.computed = 0
        self.places = Places({page.source: page.text for page in book.pages}, bool(book.file))
        ask = functools.cache(answer)  # most pages have asked the same
        for page in book.pages:
            if not page.script and not any(page.requests):
                self._done[page.name] = Outcome(no_results(), [], [], "")
            elif kept := self._kept(page, ask):
                self._done[page.name] = kept
            else:
                self._start(page)
                self._together.add(page.name)

    def __getitem__(self, name: str) -> Results | None:
        if name in self._running:
            page, outcome = self._pages[name], self._running.pop(name).result()
            sys.stdout.write(self.places.in_text(outcome.printed))
            self._done[name] = outcome
            if outcome.results and not outcome.faults and not outcome.results["uncached"]:
                entry = [outcome.results, outcome.dependencies, _block_lines(page, outcome.results)]
                self._cache.save(f"results {name}", self._key(page), entry)
        if name not in self._reported:
            self._reported.add(name)
            self._faults += self._done[name].faults
        return self._done[name].results

    def __iter__(self) -> Iterator[str]:
        return iter(self._pages)

    def __len__(self) -> int:
        return len(self._pages)

    @property
    def dependencies(self) -> list[Dependency]:
        return [found for outcome in self._done.values() for found in outcome.dependencies]

    def settled(self) -> bool:
        """Wait for every page. If one read a file that another then wrote, start it again."""
        list(self.values())
        writers = {path: name for name, outcome in self._done.items() for path in outcome.written}
        stale = (
            [name for name in self._pages if self._is_overtaken(name, writers)] if writers else []
        )
        self._rounds += 1
        if stale and self._rounds > len(self._pages):
            page, remedy = self._pages[stale[0]], "give each page files of its own to write"
            message = f"this page and another keep changing a file that both use; {remedy}"
            self._faults.append(Fault(page.script or page.source, 0, message))
            return True
        self._together.clear()
        for name in sorted(stale, key=lambda name: not self._done[name].written):
            self._start(self._pages[name])
            if self._done[name].written:
                self._running[name].result()  # alone, so that no page reads half a file
        if stale:
            self._reported.clear()
        return not stale

    def _is_overtaken(self, name: str, writers: dict[str, str]) -> bool:
        outcome = self._done[name]
        others = [
            path
            for path, writer in writers.items()
            if writer != name and path not in outcome.written
        ]
        # A file that is written again as it was may still have been read while it was empty.
        racing = {path for path in others if {name, writers[path]} <= self._together}
        if any(found[1] in racing for found in outcome.dependencies):
            return True
        touched = {*others, *map(os.path.dirname, others)}
        return not unchanged(found for found in outcome.dependencies if found[1] in touched)

    def _start(self, page: Page) -> None:
        book, settings = self._book, self._book.settings
        job = Job(
            book.content,
            page.source,
            page.script,
            page.requests,
            settings.timeout,
            settings.publish_data,
            settings.show_code,
            self._variables,
            page.unshown,
        )
        self._running[page.name] = self._pool().submit(job)
        self.computed += 1

    def _kept(self, page: Page, ask: Callable[[str, str], str]) -> Outcome | None:
        if entry := self._cache.load(f"results {page.name}", self._key(page)):
            results, dependencies, lines = entry
            if unchanged(dependencies, self._variables, ask) and lines == _block_lines(
                page, results
            ):
                return Outcome(results, [], dependencies, "")
        return None

    def _key(self, page: Page) -> Any:
        """Return what the page asks, without line numbers: moving prose computes nothing."""
        values, blocks, links = page.requests
        return [
            [str(self._book.content), page.script, self._variables.get("PYTHONPATH")],
            [self._book.settings.publish_data, self._book.settings.show_code],
            [v._replace(line=sum(block.line < v.line for block in blocks)) for v in values],
            [(block.code, block.tags) for block in blocks],
            [link.assignments for link in links],
            page.unshown,
        ]


def _block_lines(page: Page, results: Results) -> list[int]:
    """Return the lines of the code blocks, if a figure, claim or control gives one as its place."""
    files = [figure["file"] for figure in results["figures"]]
    files += [claim["file"] for claim in results["claims"]]
    files += [control["file"] for control in results["controls"]]
    return [block.line for block in page.requests.blocks] if page.source in files else []
