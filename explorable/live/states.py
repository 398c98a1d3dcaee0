"""The states that a set of controls can be in."""

import itertools
import math
import random
from collections.abc import Iterable, Iterator, Sequence

from explorable.live.formatting import format_array
from explorable.live.graph import Control

# For each control, the step that each of its entries stands on. One left out is at its start.
type State = dict[Control, tuple[int, ...]]


def in_order(controls: Iterable[Control]) -> list[Control]:
    return sorted(controls, key=lambda control: control.serial)


def count_states(controls: Iterable[Control]) -> int:
    return math.prod(_counts(controls))


def state_number(controls: Sequence[Control], state: State) -> int:
    """Return a state's position in `every_state`."""
    number = 0
    for control in controls:
        for step in state.get(control, control.start):
            number = number * control.count + step
    return number


def numbered_state(controls: Sequence[Control], number: int) -> State:
    steps: list[int] = []
    for count in reversed(_counts(controls)):
        number, step = divmod(number, count)
        steps.insert(0, step)
    return state_of(controls, steps)


def every_state(controls: Sequence[Control]) -> Iterator[State]:
    """Yield all states, the last entry of the last control changing fastest."""
    for steps in itertools.product(*map(range, _counts(controls))):
        yield state_of(controls, steps)


def sample_states(controls: Sequence[Control], size: int) -> list[State]:
    """Return about `size` states, the corners first, whatever the controls start at."""
    if count_states(controls) <= size:
        return list(every_state(controls))
    counts, rng = _counts(controls), random.Random(0)
    ends = [(0, count - 1) for count in counts]
    if 2 ** len(counts) <= size // 2:
        sample = list(itertools.product(*ends))
    else:
        sample = [*zip(*ends, strict=True)]
        sample += [tuple(map(rng.choice, ends)) for _ in range(size // 4)]
    sample.append(tuple(count // 2 for count in counts))
    sample += [tuple(map(rng.randrange, counts)) for _ in range(size - len(sample))]
    return [state_of(controls, steps) for steps in dict.fromkeys(sample)]


def describe(state: State) -> str:
    def setting(control: Control, steps: tuple[int, ...]) -> str:
        if control.options:
            return control.options[steps[0]]
        text = format_array(
            control.at(steps), "", "bool" if control.widget == "toggle" else "float"
        )
        return f"[{text}]" if control.shape else text

    return ", ".join(f"{c.name or c.label} = {setting(c, steps)}" for c, steps in state.items())


def _counts(controls: Iterable[Control]) -> list[int]:
    return [control.count for control in controls for _ in control.start]


def state_of(controls: Sequence[Control], steps: Sequence[int]) -> State:
    rest = iter(steps)
    return {control: tuple(itertools.islice(rest, len(control.start))) for control in controls}
