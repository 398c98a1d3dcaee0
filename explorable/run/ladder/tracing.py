"""The traced pass: each live step is traced, or else its results stand in as `call` nodes."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from explorable.live.calls import Results, Source
from explorable.live.graph import Control, Node, Tally, controls_behind, serial_now
from explorable.live.limits import MAX_QUICK_STATES, SPARE_SECONDS
from explorable.live.states import State, count_states
from explorable.live.value import StandIn, nodes_in
from explorable.refusal import Place, Untraceable, place_of
from explorable.run.ladder.forms import Computed, layout_of
from explorable.run.ladder.pure import TABLE_ASKED_FOR, PureCall
from explorable.run.ladder.samples import Outcome, Sample, outcome_of
from explorable.run.steps.ambient import PYPLOT, SHOWN, is_variable
from explorable.run.steps.replay import Replay
from explorable.run.steps.runs import Binding, Run
from explorable.run.steps.stamps import Stamp, stamp
from explorable.run.steps.step import Failure, Step
lazy from explorable.compile.scopes import identifier
lazy from explorable.run.ladder.foreseeing import foresee

type Objection = Callable[[Step, Collection[Control]], str | None]  # to compiling a step


class Opaque(StandIn):
    """A live value that only real Python can give or use."""

    def __init__(self, controls: frozenset[Control], what: str) -> None:
        self.controls = controls
        self.what = what


@dataclass(eq=False)
class Part:
    """A live step, and how it is carried."""

    step: Step
    replay: Replay
    samples: list[Sample]
    controls: frozenset[Control]
    serials: list[range] = field(default_factory=list)  # of its nodes: traced, then drawn
    traced: Outcome | None = None
    compiled: bool = False
    calls: bool = False  # some call in it is left to real Python
    why: str = ""  # it is not traced
    place: Place | None = None  # where the tracer stopped
    namespace: dict[str, Any] = field(default_factory=dict)  # as its trace left it

    @property
    def outcomes(self) -> list[Outcome]:
        """What plain Python gave at each sampled state that it did not fail at, the start first."""
        found = (sample.outcomes[self.step] for sample in self.samples)
        return [outcome for outcome in found if not outcome.failure]

    @property
    def is_quick_to_exhaust(self) -> bool:
        """Whether real Python can run it at every state, only to see what it does."""
        count = count_states(self.controls)
        return count <= MAX_QUICK_STATES and count * self.replay.seconds(self.step) <= SPARE_SECONDS

    def made(self, node: Node) -> bool:
        return any(node.serial in span for span in self.serials)

    def source(
        self, name: str, convert: Callable[[Any], Results], script: str | None = None
    ) -> Computed:
        """Return a source for what a name holds after this step. If compiled, `script` gives it."""

        def compute(state: State) -> Results:
            (value,) = self.replay.values([(self.step.index + 1, name)], state)
            return None if isinstance(value, Failure) else convert(value)

        source = self.computed(compute)
        source.script = script if self.compiled else None
        return source

    def computed(self, compute: Callable[[State], Results], why: str = "") -> Computed:
        like = Source(self.controls, self.place or self.step.place, why or self.why, "table")
        like.seconds = self.replay.seconds(self.step)
        return Computed(self.step, like, partial(map, compute))


def trace(replay: Replay, samples: list[Sample], objection: Objection) -> dict[Step, Part]:
    states = [sample.state for sample in samples]
    parts, live = {}, set(replay.live_steps)

    def tabulate(function: Any, given: Any, why: str) -> Any:
        if why != TABLE_ASKED_FOR:
            controls, effort = controls_behind(nodes_in(given)), part.step.effort
            if (refusal := objection(part.step, controls)) is None:
                raise Untraceable(why)
            # A table of the whole step has no more states, and the samples have begun it.
            if effort and effort.is_slow and part.controls == frozenset(controls):
                raise Untraceable(why)
            why += f", and {refusal}" if refusal and refusal not in why else ""
        part.calls = True
        return PureCall(replay, function, given, why).traced(states)

    def compile_instead() -> None:
        if objection(part.step, part.controls) is None:
            raise Untraceable("its loops are lighter as code")

    with replay.running({}) as run:
        for step in replay.follow(run, replay.plan_all({})):
            if step not in live:
                run.visit(step)
                continue
            inputs, first = run.inputs(step), serial_now()
            controls = frozenset(step.made).union(*(binding.stamp.controls for binding in inputs))
            part = parts[step] = Part(step, replay, samples, controls)
            part.why = step.untraced or _first_opaque(inputs)
            earlier = {name: run.held.get(name) for name in step.writes - step.definite}
            if not part.why:
                Tally.when_long = None if step.shows else compile_instead
                try:
                    _attempt(part, run, tabulate)
                finally:
                    Tally.when_long = None
            if part.why:
                refusal = objection(step, part.controls)
                part.compiled = refusal is None
                part.why += f", and {refusal}" if refusal and refusal not in part.why else ""
                if part.compiled or not part.is_quick_to_exhaust:
                    foresee(replay, step)
                _stand_in(part, run, earlier)
            part.serials.append(range(first, serial_now()))
    return parts


def _first_opaque(inputs: list[Binding]) -> str:
    opaque = (binding.value for binding in inputs if isinstance(binding.value, Opaque))
    return next((f"it uses {value.what}" for value in opaque), "")


def _attempt(part: Part, run: Run, tabulate: Any) -> None:
    step = part.step
    visit = run.visit(step, tabulate=tabulate)
    if visit.errors:
        error = visit.errors[0]
        refusal = error.__cause__ if isinstance(error.__cause__, Untraceable) else error
        known = isinstance(refusal, Untraceable)
        part.why = (
            str(refusal) if known else "it does something with a live value that is not traced"
        )
        part.place = place_of(error)
        return
    part.traced, part.namespace = outcome_of(run, visit), dict(run.page.namespace)
    # What cannot be looked into may now hold any of the live values that the step had.
    for name in step.writes & run.held.keys():
        if (binding := run.held[name]).stamp.sealed or name == PYPLOT:
            controls = binding.stamp.controls | part.controls
            run.held[name] = binding._replace(stamp=binding.stamp._replace(controls=controls))


def _stand_in(part: Part, run: Run, earlier: dict[str, Binding | None]) -> None:
    step = part.step
    for name in sorted(step.writes):
        before = earlier.get(name)
        controls = part.controls | (before.stamp.controls if before else frozenset())
        values = [outcome.values.get(name) for outcome in part.outcomes]
        value: Any = Opaque(controls, _described(name, step))
        layout = layout_of(values) if controls == part.controls else None
        if layout and part.compiled:
            # After a branch, a state that no sample met may give a number of another type.
            unsure = step.branches and not all(form.shape for form in layout.forms)
            forms = [form.loosened() if step.branches else form for form in layout.forms]
            layout = None if unsure else layout._replace(forms=forms)
        if layout:
            variable = f"g_{identifier(name)}"
            handed = (
                form.handed(variable + f"[{k}]" * layout.packed)
                for k, form in enumerate(layout.forms)
            )
            value = layout.traced(
                part.source(name, layout.arrays, f"[{','.join(handed)}]"), values[0]
            )
        held = stamp(value) if is_variable(name) else Stamp(controls=controls)
        run.hold(Binding(step.index, name, value, held))
    run.hold(Binding(step.index, SHOWN, {}))


def _described(name: str, step: Step) -> str:
    if is_variable(name):
        what = name
    elif name.endswith("random>"):
        what = "the random numbers that are left"
    else:
        what = "the open plot" if name == PYPLOT else "what is left in a file or a library"
    return f"{what}, which is not traced ({step.where})"
