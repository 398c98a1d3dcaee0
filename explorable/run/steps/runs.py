"""A pass over some of a page's steps at one state, which watches what each of them changes."""

import signal
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import chain, takewhile
from types import LazyImportType
from typing import Any, NamedTuple

import numpy as np

from explorable.figures.backend import has_open_figures, pyplot_figures
from explorable.figures.sketch import Sheet, Unsketchable, drawing_on
from explorable.live.graph import Control, Tally
from explorable.live.states import State
from explorable.refusal import Refusal, Untraceable, authors_modules
from explorable.run.steps import ambient
from explorable.run.steps.ambient import (
    GENERATORS,
    MODULES,
    PYPLOT,
    SETTINGS,
    SHARED,
    SHOWN,
    is_variable,
)
from explorable.run.steps.bytecode import twin, twinned
from explorable.run.steps.effort import key_of, limited
from explorable.run.steps.files import Files
from explorable.run.steps.names import REFLECTIVE, function_names
from explorable.run.steps.stamps import FIXED, Stamp, stamp
from explorable.run.steps.step import Endless, Failure, Step, Surprise
from explorable.run.steps.visit import Visit

ABSENT = object()  # the value of a name that was deleted


class Binding(NamedTuple):
    """A name's value as one step left it."""

    writer: int  # the index of that step
    name: str
    value: Any
    stamp: Stamp = FIXED


@dataclass
class PageSteps:
    """The steps of a page, and what all runs of them share."""

    namespace: dict[str, Any]
    files: Files | None  # None if there are no controls, and so nothing to watch for
    steps: list[Step] = field(default_factory=list)
    # The bindings whose values are later changed in place, so that no two runs can share them.
    spoiled: set[tuple[int, str]] = field(default_factory=set)
    lessons: int = 0  # how often a run has changed what is known of other steps than its own
    modules_vary: bool = False
    patient: bool = False
    gave_up: int = 0
    failures: dict[Any, Failure] = field(default_factory=dict)  # the first one at each place
    choices: dict[Control, list[Any]] = field(default_factory=dict)  # their latest options

    def __post_init__(self) -> None:
        self.dunders = dict(self.namespace)
        self.generators = {
            name: Binding(-1, name, shared.get()) for name, shared in GENERATORS.items()
        }

    @contextmanager
    def patience(self, step: Step) -> Iterator[None]:
        """Until the tables are filled, give up on a state that takes far longer than the start."""

        def give_up(*_: Any) -> None:
            self.gave_up += 1
            raise Endless("the code does not end")

        if self.patient or sys.platform == "win32" or signal.getitimer(signal.ITIMER_VIRTUAL)[0]:
            yield
            return
        signal.signal(signal.SIGVTALRM, give_up)
        seconds = min(100 * step.seconds, 10 + 3 * step.seconds) + 2 / (1 + self.gave_up)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 0.1)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    @contextmanager
    def unhurried(self) -> Iterator[None]:
        """Keep work that interrupts a step from using up the patience with that step."""
        if sys.platform == "win32":
            yield
            return
        timer = signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, *timer)

    def note_failure(self, failure: Failure) -> None:
        self.failures.setdefault(failure.place, failure)

    def forget_endless(self) -> None:
        """A state that only seemed endless is waited for when its table is filled."""
        self.failures = {at: f for at, f in self.failures.items() if not f.endless}

    def need_real_axes(self, step: Step) -> None:
        """The steps of a block draw on the same figures, so all of them do if one does."""
        before = reversed(self.steps[: step.index]) if step.in_block else ()
        earlier = takewhile(lambda other: other.code or not other.in_block, before)
        later = _rest_of_block(self.steps, step) if step.in_block and step.code else ()
        for other in (step, *(other for other in earlier if other.in_block), *later):
            self.lessons += not other.real_axes
            other.real_axes = True

    def names_before(self, step: Step) -> set[str]:
        return {name for s in self.steps[: step.index] for name in s.writes if is_variable(name)}

    def open(self, values: dict[str, Any]) -> None:
        self.namespace.clear()
        self.namespace.update(self.dunders)
        self.namespace.update(values)


class Run:
    """A `whole` run visits every step. In any other, a step sees only the names that it reads."""

    def __init__(
        self, page: PageSteps, state: State, whole: bool = False, first: bool = False
    ) -> None:
        self.page, self.state, self.whole, self.first = page, state, whole, first
        self.held = dict(page.generators)
        self.past: list[Binding] = []  # no longer under their names, but they may have others
        self.copies: dict[str, str] = {}
        self.sheet = Sheet()
        self._ambient: dict[str, Any] = {}  # as the last step left it
        self.bindings: list[Binding] = []  # all that the first run has held, but for the sealed

    def hold(self, binding: Binding) -> None:
        old = self.held.get(binding.name)
        if old and old.stamp.digest is not None and (old.writer, old.name) not in self.page.spoiled:
            self.past.append(old)
        self.held[binding.name] = binding
        if binding.stamp.sealed or binding.name in (PYPLOT, MODULES, ambient.EVERYTHING):
            self.page.spoiled.add((binding.writer, binding.name))
        elif self.first:
            self.bindings.append(binding)

    def take_back(self, held: dict[str, Binding]) -> None:
        """Return to what was held before a step."""
        self.held, self._ambient = held, {}
        values = {name: b.value for name, b in held.items() if b.value is not ABSENT}
        self.page.open({name: value for name, value in values.items() if is_variable(name)})
        ambient.restore({name: values[name] for name in GENERATORS})

    def inputs(self, step: Step) -> list[Binding]:
        """Return what a step reads, itself or through the functions that it can call."""
        found: dict[str, Binding] = {}
        while True:
            if not REFLECTIVE.isdisjoint(step.reads):
                step.reads |= self.page.names_before(step)
            if not (names := (step.reads & self.held.keys()) - found.keys()):
                return [found[name] for name in sorted(found)]
            found |= {name: self.held[name] for name in names}
            for code in chain.from_iterable(found[name].stamp.codes for name in names):
                inner = function_names(code)
                step.reads |= inner.reads
                step.writes |= inner.writes
                step.branches |= inner.branches
                step.stores |= inner.stores

    def visit(
        self, step: Step, tabulate: Any = None, real_axes: bool = False, comes_later: Any = None
    ) -> Visit:
        """Run a step. It is traced if there is a way to `tabulate` the calls that cannot be."""
        traced, real_axes = bool(tabulate), real_axes or step.real_axes
        visit = Visit(step, self.state, self.first, traced, real_axes, tabulate, self.page.choices)
        visit.hooked = traced or step.lenient or (step.real_axes and not self.first)
        visit.copies = None if self.first else self.copies
        visit.comes_later, visit.watched = comes_later, bool(self.page.files)
        if not self.page.files:
            self._execute(visit, [])
            return visit
        known = self._knowledge(step)
        inputs = self.inputs(step)
        if failure := next((b.value for b in inputs if type(b.value) is Failure), None):
            self._fail(step, failure)
            visit.stopped = True
            return visit
        before = self._set_scene(step, inputs)
        self._execute_or_repeat(visit, inputs)
        self._learn(visit, before)
        if not self.first and known != self._knowledge(step):
            raise Surprise(self.state, step)
        if visit.errors and not self.first and not traced:
            self._note_failure(visit)
        return visit

    def _knowledge(self, step: Step) -> tuple[int, ...]:
        return (*step.facts(), len(self.page.spoiled), self.page.lessons, self.page.modules_vary)

    def _set_scene(self, step: Step, inputs: list[Binding]) -> dict[str, Any]:
        """Give a step what it reads, and return all that it could change."""
        given = {b.name: b.value for b in inputs if b.value is not ABSENT}
        if not self.whole:
            self.page.open({name: value for name, value in given.items() if is_variable(name)})
            if PYPLOT not in given:
                pyplot_figures()
                self.sheet = Sheet()
        found = self._ambient or ambient.snapshot()
        if self.first:
            step.settings, step.unseeded = found[SETTINGS], ambient.unseeded.count
        wanted = {SETTINGS: step.settings} | {name: given[name] for name in given.keys() & found}
        for name, value in () if self.first else wanted.items():
            if value is not found[name] and value != found[name]:
                SHARED[name].set(value)
        ambient.unseeded.count = step.unseeded
        more = {MODULES: len(_loaded()), PYPLOT: self._is_drawing(step)}
        return self.page.namespace | found | ({} if self.first else wanted) | more

    def _is_drawing(self, step: Step) -> bool:
        return step.in_block and bool(self.sheet.strokes or has_open_figures())

    def _execute_or_repeat(self, visit: Visit, inputs: list[Binding]) -> None:
        effort = visit.step.effort
        if not effort or self.whole or visit.traced:
            self._execute(visit, inputs)
        elif (key := key_of(visit, inputs) if effort.keeps else None) in effort.kept:
            effort.kept[key].repeat(visit, self.sheet)
        else:
            with effort.spending(visit, self.sheet, key):
                self._execute(visit, inputs)

    def _execute(self, visit: Visit, inputs: list[Binding]) -> None:
        step, started = visit.step, time.perf_counter()
        functions = chain.from_iterable(b.stamp.functions for b in inputs) if visit.hooked else ()
        Tally.operations, Tally.only_integers = 0, True
        sketches = step.in_block and not (self.first or visit.real_axes)
        with (
            visit.going_on(),
            twinned(functions),
            drawing_on(self.sheet if sketches else None),
            nullcontext() if self.first else self.page.patience(step),
        ):
            try:
                code = twin(step.code) if step.code and visit.hooked else step.code
                with limited(visit) if step.effort else nullcontext():
                    step.finish(code and eval(code, self.page.namespace))
                sys.stdout.flush()
            except Surprise:
                raise
            except BaseException as error:
                visit.errors.append(error)
                visit.stopped = True
        if step.in_block and not step.code:  # it has shown the block's plots
            self.sheet = Sheet()
        if visit.printed:
            visit.shown["printed"] = visit.printed
        if not visit.traced and not visit.stopped:
            seconds = time.perf_counter() - started
            step.seconds = (
                seconds if self.first else min(step.seconds, (step.seconds + seconds) / 2)
            )

    def _learn(self, visit: Visit, before: dict[str, Any]) -> None:
        step, namespace = visit.step, self.page.namespace
        step.reads |= visit.reads
        inputs = self.inputs(step)
        if not self.first and not visit.traced:
            self._learn_from_errors(visit)
        changed = self._changed_in_place(visit, inputs)
        for name in filter(is_variable, namespace.keys() | before.keys()):
            old, new = before.get(name, ABSENT), namespace.get(name, ABSENT)
            if new is not old and type(old) is not LazyImportType:
                changed[name] = Binding(step.index, name, new, stamp(new))
                self._note_aliases(changed[name], inputs)
        changed |= self._ambient_changes(visit, before)
        step.writes |= changed.keys()
        for name in step.writes:
            if binding := changed.get(name) or self.held.get(name):
                self.hold(binding._replace(writer=step.index))
        self.hold(Binding(step.index, SHOWN, visit.shown))
        step.shows |= visit.shown.keys()

    def _note_aliases(self, new: Binding, inputs: list[Binding]) -> None:
        """A name may share its value with another at just one state, which no sample visits."""
        page = self.page
        for old in inputs if new.stamp.digest is not None else ():
            if (old.writer, old.name) in page.spoiled and overlap(old.value, new.value):
                for later in page.steps[new.writer + 1 :]:
                    if later.definite & {old.name, new.name}:
                        break
                    if old.name in later.writes and new.name not in later.writes:
                        later.writes.add(new.name)
                        page.spoiled |= {(new.writer, new.name)}
                        page.lessons += 1

    def _changed_in_place(self, visit: Visit, inputs: list[Binding]) -> dict[str, Binding]:
        """A change in place counts as a write to every name by which it can be seen."""
        stamps: dict[int, Stamp] = {}
        sealed = frozenset().union(*(binding.stamp.sealed for binding in inputs))

        def changed(binding: Binding) -> bool:
            if binding.stamp.digest is None:
                return False
            if (key := id(binding.value)) not in stamps:
                stamps[key] = stamp(binding.value)
            return stamps[key].digest != binding.stamp.digest or bool(binding.stamp.sealed & sealed)

        if not any(map(changed, inputs)):
            return {}
        if self.page.files and sealed & {"_io", "sqlite3"}:
            visit.writes |= {ambient.file_name(path) for path in self.page.files.writers}
        self.page.spoiled |= {(b.writer, b.name) for b in self.past if changed(b)}
        self.past = [b for b in self.past if (b.writer, b.name) not in self.page.spoiled]
        found = list(filter(changed, self.held.values()))
        self.page.spoiled |= {(b.writer, b.name) for b in found}
        self.page.modules_vary |= any(b.stamp.modules for b in found)
        return {b.name: b._replace(stamp=stamps[id(b.value)]) for b in found}

    def _ambient_changes(self, visit: Visit, before: dict[str, Any]) -> dict[str, Binding]:
        step, values = visit.step, dict.fromkeys(visit.writes)
        now = self._ambient = ambient.snapshot()
        for name in GENERATORS:
            afresh = visit.seeded.get(name) == before[name]
            if now[name] != before[name] or afresh:
                values[name] = now[name]
                step.reads |= set() if afresh else {name}
            if afresh and self.first:
                step.definite.add(name)
            elif not afresh and not visit.stopped:
                step.definite.discard(name)
        settings = now[SETTINGS]
        if self.first:
            step.settings_after, step.seeds = settings, ambient.unseeded.count > step.unseeded
            step.loads = len(_loaded()) > before[MODULES]
        elif not visit.stopped and settings != (
            before[SETTINGS] if SETTINGS in step.reads else step.settings_after
        ):
            values[SETTINGS] = settings
            for later in self.page.steps[step.index :]:
                later.reads.add(SETTINGS)
        if before[PYPLOT]:
            step.reads.add(PYPLOT)
        if step.real_axes and (before[PYPLOT] or self._is_drawing(step)):
            self.page.need_real_axes(step)
        if self._is_drawing(step):
            values[PYPLOT], step.draws = None, True
            for later in _rest_of_block(self.page.steps, step):
                later.reads.add(PYPLOT)
                later.writes.add(PYPLOT)
                later.definite.add(PYPLOT)
            step.definite.add(PYPLOT)
        values |= dict.fromkeys(step.writes & {PYPLOT, MODULES, ambient.EVERYTHING})
        return {name: Binding(step.index, name, value) for name, value in values.items()}

    def _learn_from_errors(self, visit: Visit) -> None:
        step = visit.step
        for error in visit.errors:
            if isinstance(error, Unsketchable):
                held = (b for b in self.inputs(step) if "matplotlib" in b.stamp.sealed)
                for drawer in (step, *(self.page.steps[binding.writer] for binding in held)):
                    self.page.need_real_axes(drawer)
            elif isinstance(error, Refusal) and not isinstance(error, Untraceable):
                raise error
            elif isinstance(error, NameError) and error.name:
                step.reads.add(error.name)
            step.lenient |= needs_leniency(error)

    def _note_failure(self, visit: Visit) -> None:
        failure = Failure.of(visit.errors[-1], self.state, visit.step.place)
        self.page.note_failure(failure)
        if visit.stopped:
            self._fail(visit.step, failure)
        else:
            visit.shown["errors"] = visit.errors

    def _fail(self, step: Step, failure: Failure) -> None:
        for name in (*step.writes, SHOWN):
            self.hold(Binding(step.index, name, failure))


def needs_leniency(error: BaseException) -> bool:
    """Whether the hooks may let a step get past an error."""
    return isinstance(error, ZeroDivisionError | AttributeError)


def overlap(first: Any, second: Any) -> bool:
    arrays = type(first) is type(second) is np.ndarray
    return first is second or (arrays and np.may_share_memory(first, second))


def _loaded() -> set[str]:
    return authors_modules & sys.modules.keys()


def unload_modules() -> None:
    for name in _loaded() - {"__main__"}:
        del sys.modules[name]


def _rest_of_block(steps: list[Step], step: Step) -> Iterable[Step]:
    for later in steps[step.index + 1 :]:
        if later.in_block:
            yield later
            if not later.code:  # the step that shows the block's plots
                return
