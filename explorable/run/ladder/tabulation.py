"""Filling a page's tables, on all cores."""

import multiprocessing
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple
lazy from concurrent.futures import ProcessPoolExecutor

from explorable.live.calls import Source, sources_behind
from explorable.live.graph import Control, Node
from explorable.live.limits import too_many
from explorable.live.program import Program
from explorable.live.states import count_states, in_order, numbered_state
from explorable.live.tables import Table
from explorable.refusal import Refusal
from explorable.run.steps.runs import PageSteps
from explorable.run.steps.step import Surprise

STATES_AT_ONCE = 32
TASK_SECONDS, FORK_SECONDS = 0.25, 0.3
MAX_BYTES = 1_000_000_000  # of one page's tables, before they are packed


class Means(NamedTuple):
    """What a page may use for its long work."""

    workers: int
    deadline: float  # on the clock of time.monotonic
    progress: Callable[[int, int], None]
    learnt: Callable[[], Any]  # what a forked process must pass back about the files it read
    learn: Callable[[Any], None]


class _Group:
    """The tables over one set of controls, which can share their work."""

    def __init__(
        self,
        controls: frozenset[Control],
        tables: list[Table],
        swept: list[Source],
        exact: set[Node],
    ) -> None:
        self.controls, self.count = in_order(controls), count_states(controls)
        self.tables, self._swept = tables, swept
        nodes = [table.node for table in tables]
        self._program = Program(nodes, exact)
        self.sources = [*sources_behind(nodes), *swept]
        # The sources of one step share its run, unless they draw.
        costs = {(s.place, s.rung): s.seconds for s in self.sources if s.controls == controls}
        self.seconds = sum(costs.values()) + 2e-5 * len(self._program.nodes)

    def rows(self, numbers: range) -> list[list[str]]:
        rows: list[list[str]] = []
        for first in range(0, len(numbers), STATES_AT_ONCE):
            states = [
                numbered_state(self.controls, k) for k in numbers[first : first + STATES_AT_ONCE]
            ]
            for source in self._swept:
                source.results(states)
            rows += [
                list(map(Table.row, self.tables, row, strict=True))
                for row in self._program.run(states)
            ]
        return rows

    def tasks(self) -> Iterator[range]:
        size = max(1, int(TASK_SECONDS / self.seconds))
        return (range(k, min(k + size, self.count)) for k in range(0, self.count, size))


_groups: list[_Group] = []  # a forked process finds them here


def fill(
    tables: Sequence[Table],
    swept: Sequence[Source],
    exact: set[Node],
    page: PageSteps,
    means: Means,
) -> None:
    """Fill tables. The `swept` sources are run at each of their states, in case one surprises."""
    sets = dict.fromkeys([*(t.node.controls for t in tables), *(s.controls for s in swept)])
    _groups[:] = [
        _Group(
            controls,
            [table for table in tables if table.node.controls == controls],
            [source for source in swept if source.controls == controls],
            exact,
        )
        for controls in sets
    ]
    seconds = sum(group.seconds * group.count for group in _groups)
    can_fork = "fork" in multiprocessing.get_all_start_methods()
    workers = means.workers if can_fork and seconds > FORK_SECONDS else 1
    _check_cost(seconds / workers, means.deadline - time.monotonic())
    tasks = [(k, numbers) for k, group in enumerate(_groups) for numbers in group.tasks()]
    done, total = 0, sum(group.count for group in _groups)
    results = (
        _in_processes(tasks, workers, page, means)
        if workers > 1
        else (_groups[k].rows(n) for k, n in tasks)
    )
    for (k, numbers), rows in zip(tasks, results, strict=True):
        for table, column in zip(_groups[k].tables, zip(*rows, strict=True), strict=True):
            table.extend(column)
        done += len(numbers)
        means.progress(done, total)


def _check_cost(seconds: float, allowed: float) -> None:
    def size(group: _Group) -> int:
        return group.count * sum(len(table.row(table.node.value)) for table in group.tables)

    called = [group for group in _groups if group.sources]
    if called and seconds > allowed:
        cause = (
            f"they would take about {seconds:,.0f} seconds, which is past `timeout` in book.toml"
        )
        raise _too_much(
            max(called, key=lambda g: g.seconds * g.count), 0.7 * allowed / seconds, cause
        )
    if called and (total := sum(map(size, _groups))) > MAX_BYTES:
        cause = (
            f"they would take about {total / 1e6:,.0f} MB, and the limit is {MAX_BYTES // 10**6:,}"
        )
        raise _too_much(max(called, key=size), 0.7 * MAX_BYTES / total, cause)


def _too_much(group: _Group, share: float, cause: str) -> Refusal:
    source = max(group.sources, key=lambda source: (len(source.controls), source.seconds))
    return too_many(source, max(1, int(count_states(source.controls) * share)), cause)


_context: list[Any] = []
_stopped: list[Any] = []  # after a surprise, a forked process can no longer be trusted


def _in_processes(
    tasks: list[tuple[int, range]], workers: int, page: PageSteps, means: Means
) -> Iterator[list[list[str]]]:
    _context[:] = page, means
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"))
    try:
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            results = pool.map(_work, tasks)  # the other threads of this process only wait
        for (k, numbers), (rows, failures, learnt) in zip(tasks, results, strict=True):
            means.learn(learnt)
            for failure in failures:
                page.note_failure(failure)
            # What stopped the other process is met again here, where it can be dealt with.
            yield _groups[k].rows(numbers) if rows is None else rows
    finally:
        pool.kill_workers()


def _work(task: tuple[int, range]) -> tuple[Any, Any, Any]:
    page, means = _context
    rows = None
    if not _stopped:
        try:
            rows = _groups[task[0]].rows(task[1])
        except Surprise, Refusal:
            _stopped.append(task)
    return rows, list(page.failures.values()), means.learnt()
