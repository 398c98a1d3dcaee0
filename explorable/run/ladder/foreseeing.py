"""A step that is neither traced nor run at every state counts as doing all that it could."""

from typing import Any

from explorable.run.ladder.changes import Changes, parts_of
from explorable.run.steps import bytecode
from explorable.run.steps.ambient import NUMPYS_DRAWS, PYTHONS_DRAWS
from explorable.run.steps.replay import Replay
from explorable.run.steps.runs import overlap
from explorable.run.steps.step import Step, Surprise

_ANY_CONTAINER: list[Any] = [[[[]]]]  # as a name that starts as None may hold at another state


def foresee(replay: Replay, step: Step) -> None:
    """Raise Surprise if that is more than the step was seen to do."""
    if step.foreseen or not step.code:
        return
    step.foreseen, page = True, replay.page
    known = step.facts(), len(page.spoiled)
    held = replay.first_before(step).values()
    mutable = [binding for binding in held if binding.stamp.digest is not None]
    inputs = [binding for binding in mutable if binding.name in step.reads]
    functions = (function for binding in inputs for function in binding.stamp.functions)
    changes = Changes(bytecode.trees_of([step.code, *(f.__code__ for f in functions)]))
    for binding in (b for b in inputs if changes.may_change(b.name, b.value)):
        for alias in (b for b in mutable if _shares(b.value, binding.value)):
            step.writes.add(alias.name)
            page.spoiled.add((alias.writer, alias.name))
    empty = {binding.name for binding in held if binding.value is None} & step.reads
    step.writes |= {name for name in empty if changes.may_change(name, _ANY_CONTAINER)}
    generators = {PYTHONS_DRAWS if name == "random" else NUMPYS_DRAWS for name in changes.draws}
    step.reads |= generators - step.writes
    step.writes |= generators
    if changes.prints and step.in_block:
        step.shows.add("printed")
    if known != (step.facts(), len(page.spoiled)):
        raise Surprise({}, step)


def _shares(first: Any, second: Any) -> bool:
    """Whether two values are one, or views of one array, or one of them holds the other."""
    pairs = [(a, second) for a in (first, *parts_of(first))]
    return any(overlap(*pair) for pair in (*pairs, *((first, b) for b in parts_of(second))))
