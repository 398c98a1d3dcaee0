"""How many states real Python may be run at, and what to change if there are more."""

import math
from collections.abc import Sequence
from itertools import count

from explorable.live.calls import Source
from explorable.live.graph import Control
from explorable.live.states import count_states, in_order
from explorable.refusal import Refusal

MAX_FRAMES = 2_000
MAX_STATES = 20_000
# A table may have up to this many states if all of them take no more than so many seconds.
MAX_QUICK_STATES, SPARE_SECONDS = 250_000, 20


def limit_of(source: Source) -> int:
    if source.rung == "frames":
        return MAX_FRAMES
    return int(max(MAX_STATES, min(MAX_QUICK_STATES, SPARE_SECONDS / max(source.seconds, 1e-9))))


def check_fit(source: Source) -> None:
    if not source.script and count_states(source.controls) > limit_of(source):
        limit = MAX_FRAMES if source.rung == "frames" else MAX_STATES
        raise too_many(source, limit, f"the limit is {limit:,}")


class TooMany(Refusal):
    def __init__(self, message: str, source: Source, limit: int) -> None:
        super().__init__(message, source.place)
        self.source, self.limit = source, limit


def too_many(source: Source, limit: int, cause: str) -> Refusal:
    controls = in_order(source.controls)
    factors = ", ".join(f"{c.name or c.label}: {count_states([c]):,}" for c in controls)
    carrier = "frames" if source.rung == "frames" else "a table"
    return TooMany(
        f"this needs {carrier} of {count_states(controls):,} states ({factors}), because "
        f"{source.why}; {cause}. {_remedy(controls, limit)}",
        source,
        limit,
    )


def _remedy(controls: Sequence[Control], limit: int) -> str:
    """Widen the step of the slider with the most positions, until the states fit."""
    strides = dict.fromkeys(controls, 1)

    def positions(control: Control) -> int:
        return (control.count - 1) // strides[control] + 1

    while (states := math.prod(positions(c) ** len(c.start) for c in controls)) > limit:
        sliders = [c for c in controls if not c.options and positions(c) > 2]
        if not sliders:
            return "Let it depend on fewer controls"
        finest = max(sliders, key=positions)
        strides[finest] = min(_wider(strides[finest]), finest.count - 1)
    steps = ", ".join(_advice(control, k) for control, k in strides.items() if k > 1)
    return f"These steps would fit, with {states:,} states: {steps}"


def _wider(stride: int) -> int:
    rounds = (digit * 10**power for power in count() for digit in (1, 2, 4, 5))
    return int(next(wider for wider in rounds if wider > stride))


def _advice(control: Control, stride: int) -> str:
    advice = f"{control.name or control.label} with step={float(control.step * stride):.12g}"
    if any(step % stride for step in control.start):
        starts = control.at(step - step % stride for step in control.start).astype(float)
        advice += f" (starting at {', '.join(f'{start:.12g}' for start in starts.flat)})"
    return advice
