"""Randomness that the author left unseeded is the same in every build."""

import random
import sys
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import numpy as np
import numpy.random  # loaded here once, and not by each worker

from explorable.patches import Patch
from explorable.run.steps.ambient import GENERATORS, NUMPYS_DRAWS, PYTHONS_DRAWS, unseeded
from explorable.run.steps.visit import Visit


def reset() -> None:
    random.seed(0)
    np.random.seed(0)
    unseeded.count = 0


def _next_seed() -> np.random.SeedSequence:
    unseeded.count += 1
    return np.random.SeedSequence(0, spawn_key=(unseeded.count - 1,))


def _entropy(bits: int = 128) -> int:
    return int.from_bytes(_next_seed().generate_state(bits // 32).tobytes())


def _noting(name: str, seed: Callable[..., None]) -> Callable[..., None]:
    """A step that seeds a shared generator before it draws owes nothing to the steps above it."""

    @wraps(seed)
    def noted(*args: Any, **keywords: Any) -> None:
        if Visit.current:
            Visit.current.seeded.setdefault(name, GENERATORS[name].get())
        seed(*args, **keywords)

    return noted


def _seeding_by_default(seed: Callable[..., None]) -> Callable[..., None]:
    @wraps(seed)
    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        # The names of temporary files must stay hard to guess.
        if a is None and Visit.current and sys._getframemodulename(2) != "tempfile":
            a = _entropy()
        seed(self, a, version)

    return seeded


def install() -> None:
    Patch.DEFAULT_RNG.around(lambda make, seed=None: make(_next_seed() if seed is None else seed))
    # Every other kind of NumPy's generators asks here for what the system would give.
    Patch.NUMPYS_ENTROPY.replace(_entropy)
    Patch.NUMPYS_SEED.wrap(partial(_noting, NUMPYS_DRAWS))
    Patch.SEED_METHOD.wrap(_seeding_by_default)
    Patch.PYTHONS_SEED.replace(_noting(PYTHONS_DRAWS, random._inst.seed))
