"""Cutting a plan into stages, so that moving a control does not repeat the work before its use."""

from collections.abc import Iterable, Iterator

from explorable.run.steps.ambient import PYPLOT, SHOWN, is_variable
from explorable.run.steps.replay import Task
from explorable.run.steps.step import Step

type Plan = dict[Step, Task]


def stages_of(plan: Plan) -> list[Plan]:
    """Each stage but the first opens with a control that no earlier stage follows."""
    order = list(_controls_late(plan))
    stages: list[Plan] = [{}]
    for position, step in enumerate(order):
        worked = any(task.made and not other.made for other, task in stages[-1].items())
        if step.made and worked and not _ambient(order[:position]) & _ambient(order[position:]):
            stages.append({})
        stages[-1][step] = plan[step]
    return stages


def _controls_late(plan: Plan) -> Iterator[Step]:
    """Yield the steps in order, but each that makes a control only when it can wait no longer."""
    waiting: list[Step] = []
    for step in plan:
        due = [other for other in waiting if _bears_on(other, step) or _bears_on(step, other)]
        yield from due
        waiting = [other for other in waiting if other not in due]
        if step.made and not _ambient([step]):
            waiting.append(step)
        else:
            yield step
    yield from waiting


def _bears_on(writer: Step, other: Step) -> bool:
    return bool((writer.writes - {SHOWN}) & (other.reads | other.writes))


def _ambient(steps: Iterable[Step]) -> set[str]:
    """Name what some steps use that no variable holds, and that therefore cannot be kept."""
    names = set[str]()
    for step in steps:
        names |= {name for name in step.reads | step.writes if not is_variable(name)}
        if step.draws or not step.code:
            names.add(PYPLOT)
    return names - {SHOWN}
