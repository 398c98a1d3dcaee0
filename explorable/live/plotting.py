"""The primitives that only figures use: here matplotlib's own, which the script follows."""

from collections.abc import Callable
from typing import Any

import numpy as np
lazy from contourpy import contour_generator
lazy from matplotlib.ticker import MaxNLocator

from explorable.live.numbers import Array, to_floats
from explorable.live.traits import Primitive, Trait


def _extent(array: Array) -> Array:
    finite = array[np.isfinite(array)]
    return np.array([finite.min(), finite.max()] if finite.size else [np.nan, np.nan])


def _histogram(values: Array, edges: Array, weights: Array) -> Array:
    kept = np.isfinite(values)
    weights = np.broadcast_to(weights, values.shape)
    places = np.where(values == edges[-1], len(edges) - 1, edges.searchsorted(values, "right"))
    return np.bincount(places[kept], weights[kept], len(edges) + 1)[1:-1]


def _shade(shares: Array, count: int) -> Array:
    """Return indices into a colour map, which ends with its colours for under, over and bad."""
    inside = np.minimum(np.floor(shares * count), count - 1)
    return np.select([shares < 0, shares > 1, np.isnan(shares)], count + np.arange(3), inside)


def _levels(extent: Array, count: Array, open_below: bool, open_above: bool) -> Array:
    low, high = np.nan_to_num(extent)
    levels = np.asarray(MaxNLocator(int(count) + 1, min_n_ticks=1).tick_values(low, high))
    first = max(np.sum(levels < low) - 1, 0) + open_below
    last = min(np.sum(levels <= high) + 1, len(levels)) - open_above
    return levels[first:last] if last - first >= 3 else levels


def _contours(x: Array, y: Array, z: Array, levels: Array, filled: bool) -> Array:
    """Return x and y, with a row for each level or band, and NaN between its outlines."""
    x, y, z = np.broadcast_arrays(x, y, z)
    grid: Any = contour_generator(
        x, y, np.ma.masked_invalid(z), line_type="Separate", fill_type="ChunkCombinedOffset"
    )
    if filled:
        bands = grid.multi_filled([np.nextafter(levels[0], -np.inf), *levels[1:]])
        rows = [[] if p is None else np.split(p, ends[1:-1]) for (p,), (ends,) in bands]
    else:
        rows = grid.multi_lines(levels)
    gap = np.full((1, 2), np.nan)
    joined = [np.concatenate([gap, *(p for line in row for p in (line, gap))]) for row in rows]
    padded = np.full((len(rows), max(map(len, joined), default=0), 2), np.nan)
    for row, points in zip(padded, joined, strict=True):
        row[: len(points)] = points
    return padded.transpose(2, 0, 1)


def _in_floats(function: Callable[..., Array]) -> Callable[..., Array]:
    def primitive(exact: bool, *given: Any) -> Array:
        floats = (to_floats(each) if isinstance(each, np.ndarray) else each for each in given)
        found = np.asarray(function(*floats), float)
        return found.astype(object) if exact else found

    return primitive


PLOTTING = {
    "extent": Primitive(_in_floats(_extent), Trait.SUMS_UP),
    "histogram": Primitive(_in_floats(_histogram), Trait.SUMS_UP),
    "shade": Primitive(_in_floats(_shade), Trait.REVEALS),
    "levels": Primitive(_in_floats(_levels), Trait.RESIZES),
    "contours": Primitive(_in_floats(_contours), Trait.RESIZES | Trait.SUMS_UP),
}
