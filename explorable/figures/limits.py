"""Axis limits that leave room for where the reader can take the marks."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from explorable.live.numbers import Array

MAX_WIDENING = 5


def extent(arrays: Iterable[Any], log: bool) -> tuple[float, float]:
    """Return the least and the greatest value that an axis could show, or (inf, -inf)."""
    values = np.concatenate([np.empty(0), *(np.ravel(array) for array in arrays)])
    values = values[np.isfinite(values) & ((values > 0) | (not log))]
    return values.min(initial=np.inf), values.max(initial=-np.inf)


def widened(start: Any, reach: Any, log: bool) -> Array:
    """Return the starting range widened towards `reach`, sharing the room if it is short."""
    if not start[0] < start[1]:
        return np.array(extent([start, reach], log))
    (low, high), (lowest, highest) = np.log10([start, reach]) if log else (start, reach)
    room = (MAX_WIDENING - 1) * (high - low)
    below, above = max(low - lowest, 0), max(highest - high, 0)
    below, above = min(below, max(room / 2, room - above)), min(above, max(room / 2, room - below))
    ends = np.array([low - below, high + above])
    return 10**ends if log else ends
