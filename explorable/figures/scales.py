"""From an artist's coordinates to the SVG's, as traced arithmetic."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Transform

from explorable.live.value import Traced, lift
from explorable.refusal import Untraceable


class Scale(NamedTuple):
    slope: float
    offset: float
    log: bool

    def __call__(self, values: Any) -> Traced:
        values = lift(values)
        # As in matplotlib, what a log axis cannot show lies far below it.
        scaled = np.log10(np.maximum(values, 1e-300)) if self.log else values
        placed: Traced = scaled * self.slope + self.offset
        return placed if placed.node.controls else lift(np.round(placed.node.value, 2))


def in_data(axes: Axes, transform: Transform) -> tuple[bool, bool]:
    x, y = transform.contains_branch_separately(axes.transData)
    return x, y


def scales(axes: Axes, transform: Transform, to_svg: Transform) -> tuple[Scale, Scale]:
    """Find each axis's scale from two corners, and check both on a third point."""
    probes: list[Any] = []
    logs = []
    for axis, data in zip((axes.xaxis, axes.yaxis), in_data(axes, transform), strict=True):
        logs.append(data and axis.get_scale() == "log")
        ends = np.array(axis.get_view_interval() if data else (0, 1), float)
        low, high = np.log10(ends) if logs[-1] else ends
        probes.append(low + (high - low) * np.array([0, 1, 0.7 if probes else 0.2]))
    points = [10**probe if log else probe for probe, log in zip(probes, logs, strict=True)]
    placed = to_svg.transform(transform.transform(np.transpose(points))).T
    found = []
    for probe, at, log in zip(probes, placed, logs, strict=True):
        slope = (at[1] - at[0]) / (probe[1] - probe[0])
        found.append(Scale(float(slope), float(at[0] - slope * probe[0]), log))
        if not abs(slope * (probe[2] - probe[0]) + at[0] - at[2]) < 0.01:
            raise Untraceable("its live marks are on axes that are neither linear nor logarithmic")
    return found[0], found[1]


def frame(axes: Axes, to_svg: Transform) -> list[tuple[float, float]]:
    """Return the span of the axes in the SVG, across and down."""
    corners = np.sort(to_svg.transform(axes.bbox.get_points()), axis=0).round(2)
    return [(low, high) for low, high in corners.T.tolist()]
