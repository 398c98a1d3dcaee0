"""Counting values in bins."""

from typing import Any

import numpy as np

from explorable.live.graph import Kind
from explorable.live.rules.base import rule
from explorable.live.rules.shaping import ravel, span
from explorable.live.value import apply, as_data
from explorable.refusal import Untraceable


@rule(np.histogram_bin_edges)
def bin_edges(a: Any, bins: Any = 10, range: Any = None) -> Any:
    values = ravel(as_data(a))
    if not isinstance(bins, str) and (bins := as_data(bins)).ndim:
        return bins
    low, high = apply("extent", values, kind="float") if range is None else as_data(range) * 1.0
    spare = 0.5 * (low == high)
    low, high = low - spare, high + spare
    if isinstance(bins, str):
        if range is not None:
            raise Untraceable("a rule for bins is given a range")
        width = _width(values, bins, high - low)
        bins = np.where((width > 0) & (spare == 0), np.ceil((high - low) / width), 1).astype(int)
    # Step for step as NumPy has it, since whole numbers often lie on an edge.
    steps = span(bins) * ((high - low) / bins)
    return np.concatenate([steps + low, ravel(high)])


def _width(values: Any, name: str, reach: Any) -> Any:
    count = values.size
    widths = {"sqrt": reach / np.sqrt(count), "sturges": reach / (np.log2(count) + 1.0)}
    widths["rice"] = reach / (2.0 * count ** (1 / 3))
    widths["scott"] = (24.0 * np.pi**0.5 / count) ** (1 / 3) * np.std(values)
    widths["fd"] = 2.0 * np.diff(np.quantile(values, [0.25, 0.75]))[0] * count ** (-1 / 3)
    widths["auto"] = np.minimum(np.maximum(widths["fd"], widths["sqrt"] / 2), widths["sturges"])
    if name not in widths:
        raise Untraceable(f"the rule '{name}' for bins is not traced")
    return np.maximum(widths[name], 1) if values.node.kind == "int" else widths[name]


def counted(values: Any, edges: Any, weights: Any = 1) -> Any:
    kind: Kind = "float" if as_data(weights).node.kind == "float" else "int"
    return apply("histogram", values, edges, as_data(weights), kind=kind)


@rule(np.histogram)
def histogram(
    a: Any, bins: Any = 10, range: Any = None, density: Any = None, weights: Any = None
) -> Any:
    edges = bin_edges(a, bins, range)
    counts = counted(ravel(a), edges, 1 if weights is None else ravel(weights))
    return counts / np.diff(edges) / np.sum(counts) if density else counts, edges
