"""Sample, trace and check, until every live step is on a rung that is right."""

from collections.abc import Callable, Collection
from typing import Any, Protocol

from explorable.live.graph import Control, Node
from explorable.live.states import describe
from explorable.refusal import Refusal
from explorable.run.ladder.checking import disagreement, hazards, same_shown, traced_nodes
from explorable.run.ladder.samples import Sample, Samples
from explorable.run.ladder.tracing import Part, trace
from explorable.run.steps.replay import Replay
from explorable.run.steps.step import Failure, Step, Surprise, Thinned

# A page whose first run took longer is not run from its top once more, as a check.
MOST_SECONDS_AFRESH = 10


class Compiling(Protocol):
    def objection(self, step: Step, controls: Collection[Control]) -> str | None: ...


def climb[T, C: Compiling](
    replay: Replay,
    firsts: dict[Step, Any],
    compiler_for: Callable[[list[Sample]], C],
    use: Callable[[dict[Step, Part], C], T],
) -> T:
    """Return what `use` makes of the parts. It is called again whenever a state surprises."""
    samples, compared = Samples(replay), False
    while True:
        try:
            taken = samples.taken()
            compiler = compiler_for(taken)
            parts = trace(replay, taken, compiler.objection)
            traced = {step: part.traced for step, part in parts.items() if part.traced}
            if wrong := disagreement(traced, taken):
                wrong[0].untraced = wrong[1]
            elif _meets_hazards(parts, traced_nodes(traced), samples):
                continue
            elif (
                not compared
                and _may_hide_state(parts)
                and (compared := True)
                and _shares_wrongly(replay, firsts, taken)
            ):
                replay.share_nothing()
                samples.forget()
            else:
                return use(parts, compiler)
        except Thinned:
            replay.forget()
            samples = Samples(replay)
        except Surprise as surprise:
            if surprise.step and surprise.afresh:
                replay.forget(surprise.step)
                samples.forget()
            if not samples.add(surprise.state) and not surprise.step:
                raise Refusal(
                    f"when {describe(surprise.state)}, the code gives different results each time "
                    "that it runs; seed its random numbers, and keep the clock out of its figures"
                ) from None


def _meets_hazards(parts: dict[Step, Part], nodes: list[Node], samples: Samples) -> bool:
    """Add the risky states to the samples, or give up a step's trace. Return whether either was."""
    found = hazards(nodes, list(samples.states))
    for step, part in parts.items():
        if part.traced and any(map(part.made, found.wrapping)):
            step.untraced = "one of NumPy's integers wraps at some state"
            return True
    return bool(sum(map(samples.add, found.states)))


def _may_hide_state(parts: dict[Step, Part]) -> bool:
    return any(part.why or part.calls or part.step.stores for part in parts.values())


def _shares_wrongly(replay: Replay, firsts: dict[Step, Any], samples: list[Sample]) -> bool:
    """Whether a run from the top shows what the steps' own runs do not."""
    if len(samples) < 2 or sum(step.pace for step in replay.page.steps) > MOST_SECONDS_AFRESH:
        return False

    def differing(sample: Sample) -> set[Step]:
        expected = firsts | {step: outcome.shown for step, outcome in sample.outcomes.items()}
        found = replay.from_the_top(sample.state)
        return {
            step
            for step, shown in found.items()
            if not step.broken
            and not isinstance(shown, Failure)
            and not same_shown(_comparable(shown), _comparable(expected[step]))
        }

    last = next(
        (s for s in samples[:0:-1] if not any(o.failure for o in s.outcomes.values())), None
    )
    # What differs at the start too, such as a timing, is no sign of sharing.
    return bool(last and (found := differing(last)) and found - differing(samples[0]))


def _comparable(shown: dict[Any, Any]) -> dict[Any, Any]:
    return {key: item for key, item in shown.items() if not hasattr(item, "figures")}
