"""A widget's steps were chosen for a kernel. Where a page cannot carry them all, it keeps fewer."""

import math
import random
import time
from collections.abc import Collection, Iterable

from explorable.live.calls import Source
from explorable.live.graph import Control
from explorable.live.limits import limit_of
from explorable.live.states import count_states, in_order, numbered_state
from explorable.run.ladder.forms import Computed
from explorable.run.notebook.dials import Dial, Grid
from explorable.run.steps.replay import Replay

# What one widget's function may cost a page: in all workers together, and before packing.
SECONDS, BYTES = 60, 30_000_000
# Once steps must go anyway, a few more positions are not worth the whole allowance.
THRIFT, FEW = 4, 8
PROBES = 4
NEGLIGIBLE = 1  # second, for all the states of a function


def seconds_so_far(source: Source, replay: Replay) -> float:
    """Return what a state has taken in the samples, if it is too slow for probes as well."""
    steps = replay.steps_behind(source.step) if isinstance(source, Computed) else []
    efforts = (step.effort for step in steps if step.effort)
    return sum(effort.waited / effort.runs for effort in efforts if effort.is_slow)


def seconds_across(source: Source) -> float:
    """Return what a state takes on average, which may be far more than the start does."""
    controls, count = in_order(source.controls), count_states(source.controls)
    rng, started = random.Random(source.rung), time.perf_counter()
    for part in range(PROBES):
        source.results([numbered_state(controls, int((part + rng.random()) * count / PROBES))])
    return (time.perf_counter() - started) / PROBES


def affordable(source: Source, seconds: float, row_bytes: int = 0) -> int:
    """Return how many states to work out, in round numbers so that builds tend to agree."""
    most = min(seconds / max(source.seconds, 1e-9), BYTES / max(row_bytes, 1))
    return min(limit_of(source), 2 ** math.floor(math.log2(max(most, 1)) + 0.5))


def thrifty(most: int) -> int:
    return max(most // THRIFT, min(most, FEW))


def thin(dials: Iterable[Dial], controls: Collection[Control], most: int) -> list[Dial]:
    """Bring the states of some controls down to `most` if that can be done; return the changed."""
    sliders = [dial for dial in dials if dial.is_slider and dial.control in controls]
    rest = count_states(set(controls) - {dial.control for dial in sliders})
    own = {dial: Grid.of(dial.widget) for dial in sliders}
    caps = {dial: min(dial.most or own[dial].count, own[dial].count) for dial in sliders}

    def states() -> int:
        return rest * math.prod(cap ** len(dial.control.start) for dial, cap in caps.items())

    while caps and states() > most:
        finest = max(caps, key=caps.__getitem__)
        if caps[finest] <= 2:
            break
        fewer = min(caps[finest] - 1, caps[finest] * 9 // 10)
        caps[finest] = own[finest].thinned(max(fewer, 2)).count
    changed = [dial for dial, cap in caps.items() if cap < dial.control.count]
    for dial in changed:
        dial.most = caps[dial]
    return changed
