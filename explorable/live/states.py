"""The states that a set of controls can be in."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence

from explorable.live.formatting import format_array, parse_spec
from explorable.live.graph import Control
from explorable.refusal import Refusal

# For each control, the step that each of its entries stands on. One left out is at its start.
type State = dict[Control, tuple[int, ...]]


def count_states(controls: Sequence[Control]) -> int:
    return math.prod(_counts(controls))


def check_count(controls: Sequence[Control], limit: int, what: str) -> None:
    if (count := count_states(controls)) > limit:
        factors = ", ".join(f"{c.name or c.label}: {count_states([c]):,}" for c in controls)
        raise Refusal(
            f"{what} needs {count:,} states ({factors}), and the limit is {limit:,}; "
            "give the controls larger steps, or use fewer of them"
        )


def every_state(controls: Sequence[Control]) -> Iterator[State]:
    """Yield all states, the last entry of the last control changing fastest."""
    for steps in itertools.product(*map(range, _counts(controls))):
        yield _state(controls, steps)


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
    return [_state(controls, steps) for steps in dict.fromkeys(sample)]


def describe(state: State) -> str:
    def setting(control: Control, steps: tuple[int, ...]) -> str:
        if control.options:
            return control.options[steps[0]]
        text = format_array(control.at(steps), parse_spec(""), truths=False, bracket=False)
        return f"[{text}]" if control.shape else text

    return ", ".join(f"{c.name or c.label} = {setting(c, steps)}" for c, steps in state.items())


def _counts(controls: Sequence[Control]) -> list[int]:
    return [control.count for control in controls for _ in control.start]


def _state(controls: Sequence[Control], steps: Sequence[int]) -> State:
    rest = iter(steps)
    return {control: tuple(itertools.islice(rest, len(control.start))) for control in controls}
