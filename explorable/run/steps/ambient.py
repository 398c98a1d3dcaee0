"""The state that libraries keep for themselves, under names that no variable can have."""

import decimal
import os
import pickle
import random
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from explorable.figures.drawing import current_style, use_style

SHOWN = "<shown>"  # all that a step puts on the page
PYPLOT = "<pyplot>"  # the figures that a block has open
MODULES = "<modules>"  # the author's, where importing them again would make a difference
SETTINGS = "<settings>"
EVERYTHING = "<everything>"
NUMPYS_DRAWS, PYTHONS_DRAWS = "<np.random>", "<random>"


class Shared(NamedTuple):
    get: Callable[[], Any]
    set: Callable[[Any], None]


GENERATORS = {
    NUMPYS_DRAWS: Shared(
        lambda: pickle.dumps(np.random.get_state(legacy=False)),
        lambda state: np.random.set_state(pickle.loads(state)),
    ),
    PYTHONS_DRAWS: Shared(random.getstate, random.setstate),
}
unseeded = SimpleNamespace(count=0)  # generators so far, each of which got the next fixed seed


def is_variable(name: str) -> bool:
    return not name.startswith(("<", "__")) or not name.endswith((">", "__"))


def file_name(path: str) -> str:
    return f"<file {path}>"


def settings() -> tuple[Any, ...]:
    context = decimal.getcontext()
    digits = context.prec, context.rounding
    return np.get_printoptions(), np.geterr(), current_style(), digits, os.getcwd()  # noqa: PTH109


def use_settings(saved: tuple[Any, ...]) -> None:
    printing, errors, style, digits, folder = saved
    np.set_printoptions(**printing)
    np.seterr(**errors)
    use_style(style)
    decimal.getcontext().prec, decimal.getcontext().rounding = digits
    os.chdir(folder)


SHARED = GENERATORS | {SETTINGS: Shared(settings, use_settings)}


def snapshot() -> dict[str, Any]:
    return {name: shared.get() for name, shared in SHARED.items()}


def restore(saved: dict[str, Any]) -> None:
    for name, value in saved.items():
        SHARED[name].set(value)
