"""Whether a step is worth compiling. Most pages never load the compiler."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

import numpy as np

from explorable.figures.drawing import Drawing
from explorable.live.graph import Control
from explorable.live.limits import MAX_STATES
from explorable.live.states import count_states
from explorable.run.ladder.samples import Sample
from explorable.run.steps.replay import Replay
from explorable.run.steps.step import Step
lazy from explorable.run.compiled.compiler import Compiler

# A table with no more states and numbers than these is light, quick, and real Python's own word.
LIGHT_STATES, LIGHT_NUMBERS = 256, 100_000
SLOW_SECONDS = 0.25  # a step that takes longer is looked up, if a table can hold it


class Decider:
    def __init__(self, replay: Replay, samples: list[Sample], private: Collection[Step]) -> None:
        self._replay, self._samples, self._private = replay, samples, private

    @cached_property
    def compiler(self) -> Compiler:
        replay = self._replay
        wanted = [
            s for s in replay.live_steps if self._doubt(s, replay.influence(s).controls) is None
        ]
        return Compiler(replay, self._samples, self._private, wanted)

    def objection(self, step: Step, controls: Collection[Control]) -> str | None:
        """Return why a step is not compiled, which may be nothing worth saying; None if it is."""
        if (doubt := self._doubt(step, controls)) is not None:
            return doubt
        with self._replay.page.unhurried():
            return self.compiler.objection(step)

    def _doubt(self, step: Step, controls: Collection[Control]) -> str | None:
        states = count_states(controls)
        light = states <= LIGHT_STATES and states * self._numbers(step) <= LIGHT_NUMBERS
        if light or self._replay.shares_nothing:
            return ""
        if states <= MAX_STATES and self._replay.seconds(step) > SLOW_SECONDS:
            return "it is too slow to run at each move"
        return None

    def _numbers(self, step: Step) -> int:
        """Count the most numbers that a step gives at a sampled state, and a figure may draw."""
        own = (sample.outcomes[step] for sample in self._samples)
        given = max(_count([*each.values.values(), *each.shown.values()]) for each in own)
        return min(given, max(n for other, n in self._shown.items() if other.index >= step.index))

    @cached_property
    def _shown(self) -> dict[Step, int]:
        """The most numbers that each live step shows at a sampled state."""
        return {
            step: max(_count([*s.outcomes[step].shown.values()]) for s in self._samples)
            for step in self._samples[0].outcomes
        }


def _count(value: Any) -> int:
    if isinstance(value, Drawing):
        return _count([stroke.args for stroke in value.strokes])
    if isinstance(value, list | tuple):
        return sum(map(_count, value))
    return value.size if isinstance(value, np.ndarray) else 1
