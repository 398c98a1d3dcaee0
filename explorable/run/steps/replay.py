"""Finding what a step gives at some state, by running no more of the page than it needs."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from explorable.figures.backend import pyplot_figures
from explorable.live.graph import Control
from explorable.live.states import State, in_order
from explorable.run.steps import ambient, files
from explorable.run.steps.ambient import EVERYTHING, MODULES, SHOWN
from explorable.run.steps.runs import Binding, PageSteps, Run, unload_modules
from explorable.run.steps.stamps import stamp
from explorable.run.steps.step import Step
from explorable.run.steps.visit import Visit

MOST_BYTES, BYTES_PER_ENTRY, BYTES_PER_DRAWING = 200_000_000, 2_000, 100_000
SECONDS_PER_VISIT = 1e-4

type Wanted = tuple[int, str]  # a name, as it is before the step of some index


class Influence(NamedTuple):
    """What a value may follow."""

    controls: tuple[Control, ...] = ()
    exact: bool = False

    def __bool__(self) -> bool:
        return bool(self.controls) or self.exact

    def __or__(self, other: Influence) -> Influence:
        return Influence(
            tuple(in_order({*self.controls, *other.controls})), self.exact or other.exact
        )


class Task(NamedTuple):
    """A step's part in a plan: the names to make by running it, and those that are at hand."""

    made: set[str]
    given: list[Binding]


class Replay:
    def __init__(self, page: PageSteps) -> None:
        self.page = page
        self._writers: dict[str, list[int]] = defaultdict(list)
        self._of_step: list[Influence] = []
        self._of_name: dict[tuple[int, str], Influence] = {}
        self._kept: dict[tuple[int, str], Binding] = {}  # by the first run
        self._cache: dict[Any, Binding] = {}
        self._bytes = 0
        self.shares_nothing = False

    def influence(self, step: Step) -> Influence:
        """Return what a step may follow, going by the names that it reads."""
        for later in self.page.steps[len(self._of_step) : step.index + 1]:
            found = Influence(tuple(later.made), later.exact)
            for name in later.reads:
                found |= self._influence_on_name(later.index, name)
            self._of_step.append(found)
            self._of_name[later.index, SHOWN] = found
            for name in later.writes:
                earlier = (
                    Influence()
                    if name in later.definite
                    else self._influence_on_name(later.index, name)
                )
                self._of_name[later.index, name] = found | earlier
                self._writers[name].append(later.index)
        return self._of_step[step.index]

    def would_be_live(self, step: Step) -> bool:
        """Whether the step that the first run has come to reads anything live."""
        return any(self._influence_on_name(step.index, name) for name in step.reads)

    def _influence_on_name(self, index: int, name: str) -> Influence:
        writer = self._writer(index, name)
        return Influence() if writer is None else self._of_name[writer, name]

    def _writer(self, index: int, name: str) -> int | None:
        if name == SHOWN:
            return index - 1
        writers = self._writers.get(name, ())
        position = bisect_left(writers, index)
        return writers[position - 1] if position else None

    @property
    def live_steps(self) -> list[Step]:
        return [step for step in self.page.steps if self.influence(step) and not step.broken]

    def constant_values(self, name: str) -> list[Any] | None:
        """Return each value that a name takes, or None if one of them is live or changes."""
        known = [self._known(index, name, None) for index in self._writers.get(name, ())]
        return [binding.value for binding in known if binding] if all(known) else None

    def share(self, first: Run) -> None:
        """Take the first run's values, to share among all runs those that no control reaches."""
        last = {b.name: b.writer for b in first.bindings}
        self._kept = {
            (b.writer, b.name): b
            for b in first.bindings
            if not b.name.startswith("<file") or b.writer == last[b.name]  # as the disk now has it
        }

    def first_before(self, step: Step) -> dict[str, Binding]:
        """Return what the first run held when it came to a step."""
        # A step may have become a name's writer since, so the last that the first run saw counts.
        kept = sorted(self._kept.values(), key=lambda binding: binding.writer)
        return {b.name: b for b in kept if b.writer < step.index}

    def forget(self, culprit: Step | None = None) -> None:
        """Drop all that rests on what was known of the steps. A culprit may have changed more."""
        page = self.page
        for key, binding in self._kept.items() if culprit else ():
            watched = binding.stamp.digest is not None and key not in page.spoiled
            if watched and stamp(binding.value).digest != binding.stamp.digest:
                page.spoiled.add(key)
                if culprit and self._writer(culprit.index, binding.name) == binding.writer:
                    culprit.writes.add(binding.name)
        if page.modules_vary or any(step.loads and step.made for step in page.steps):
            for step in page.steps:
                if step.loads or step.imports:
                    step.reads.add(MODULES)
                    step.writes |= {MODULES} if step.loads else set()
        self._writers, self._of_step, self._of_name = defaultdict(list), [], {}
        self._cache, self._bytes = {}, 0
        if page.files and page.steps:
            self.influence(page.steps[-1])

    def share_nothing(self) -> None:
        """Run the page from its top for every state."""
        self._kept, self.shares_nothing = {}, True
        self.page.modules_vary = True
        for step in self.page.steps:
            step.reads |= {EVERYTHING, *self.page.names_before(step)}
            step.writes.add(EVERYTHING)
            step.untraced = "a library keeps something that depends on a live value"
            self.page.spoiled |= {(step.index, name) for name in step.writes}
        self.forget()

    def plan(
        self, wanted: Iterable[Wanted], state: State | None, anew: Iterable[Step]
    ) -> dict[Step, Task]:
        """Return, in order, the steps behind some names. Those in `anew` are run in any case.

        With no state, it is the plan for one that has not been met.
        """
        steps, forced = self.page.steps, set(anew)
        tasks: dict[int, Task] = defaultdict(lambda: Task(set(), []))
        seen, pending = set(), list(wanted)
        while pending:
            position, name = pending.pop()
            if (index := self._writer(position, name)) is None or (index, name) in seen:
                continue
            seen.add((index, name))
            step, task = steps[index], tasks[index]
            if step not in forced and (known := self._known(index, name, state)):
                task.given.append(known)
                continue
            if not task.made:
                pending += [(index, read) for read in step.reads]
            task.made.add(name)
            if name not in step.definite and name != SHOWN:
                pending.append((index, name))
        return {steps[index]: tasks[index] for index in sorted(tasks)}

    def plan_all(self, state: State) -> dict[Step, Task]:
        live = self.live_steps
        wanted = [(step.index + 1, name) for step in live for name in (*step.writes, SHOWN)]
        return self.plan(wanted, state, live)

    def _key(self, index: int, name: str, state: State) -> Any:
        return index, name, *(state.get(c, c.start) for c in self._of_name[index, name].controls)

    def _known(self, index: int, name: str, state: State | None) -> Binding | None:
        if (index, name) in self.page.spoiled:
            return None
        if self._of_name[index, name]:
            return None if state is None else self._cache.get(self._key(index, name, state))
        return self._kept.get((index, name))

    @contextmanager
    def running(self, state: State, whole: bool = False) -> Iterator[Run]:
        """Start a run, which may interrupt another."""
        run, page = Run(self.page, state, whole), self.page
        interrupts = Visit.current is not None
        if interrupts:
            values, saved = dict(page.namespace), ambient.snapshot()
        try:
            yield run
        finally:
            files.remove(run.copies)
            if interrupts:
                page.open(values)
                ambient.restore(saved)

    def use_settings(self, step: Step) -> None:
        if ambient.settings() != step.settings:
            ambient.use_settings(step.settings)

    def follow(self, run: Run, plan: dict[Step, Task]) -> Iterator[Step]:
        """Yield each step that a plan wants run, once all that it reads is held."""
        if any(MODULES in step.writes and task.made for step, task in plan.items()):
            unload_modules()
        for step, task in plan.items():
            if task.made:
                yield step
            for binding in task.given:
                run.hold(binding)

    def values(self, wanted: list[Wanted], state: State, drawn: Step | None = None) -> list[Any]:
        """Return the values of some names, or failures. The step `drawn` gets real axes."""
        plan = self.plan(wanted, state, [drawn] if drawn else [])
        with self.running(state) as run:
            for step in self.follow(run, plan):
                in_its_block = bool(drawn and drawn.in_block and step.in_block)
                run.visit(step, real_axes=step is drawn or in_its_block)
                self.remember(run, step, plan[step].made)
            return [run.held[name].value if name in run.held else None for _, name in wanted]

    def remember(self, run: Run, step: Step, names: set[str]) -> None:
        if self._bytes > MOST_BYTES:
            self._cache, self._bytes = {}, 0
        for name in names | step.definite | {SHOWN}:
            binding = run.held.get(name)
            if not binding or (step.index, name) in self.page.spoiled or name.startswith("<file"):
                continue
            if name == SHOWN and isinstance(binding.value, dict):
                drawings = [item for item in binding.value.values() if hasattr(item, "figures")]
                if any(drawing.figures for drawing in drawings):
                    continue
                self._bytes += BYTES_PER_DRAWING * len(drawings)
            self._cache[self._key(step.index, name, run.state)] = binding
            self._bytes += binding.stamp.size + BYTES_PER_ENTRY

    def from_the_top(self, state: State) -> dict[Step, Any]:
        """Return what each step shows in a run that shares nothing with any other."""
        shown = {}
        unload_modules()
        pyplot_figures()
        self.page.open({})
        with self.running(state, whole=True) as run:
            for step in self.page.steps:
                run.visit(step)
                shown[step] = run.held[SHOWN].value
        return shown

    def steps_behind(self, step: Step) -> list[Step]:
        """Return the steps that are run to give a step's results at a new state."""
        plan = self.plan([(step.index + 1, SHOWN)], None, [step])
        return [earlier for earlier, task in plan.items() if task.made]

    def seconds(self, step: Step) -> float:
        """Return about how long each state of a step takes, with what states cannot share."""
        controls, spoiled = self.influence(step).controls, {index for index, _ in self.page.spoiled}
        return sum(
            earlier.pace + SECONDS_PER_VISIT
            for earlier in self.steps_behind(step)
            if self.influence(earlier).controls == controls or earlier.index in spoiled
        )
