"""Limits that keep the frames of a figure still, where one range serves them all."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from explorable.figures.limits import extent, one_range_serves

# An axis, by its panel, its Axes among those of the panel, and its name.
type Limits = dict[tuple[int, int, str], tuple[float, float]]


def shared_limits(versions: Sequence[Sequence[Figure]]) -> Limits:
    """Return a range for each axis that the author left free. The start's version comes first."""
    bounds: dict[Any, list[Any]] = {}
    for figures in versions:
        for key, axes in _free_axes(figures):
            log = getattr(axes, f"get_{key[2]}scale")() == "log"
            bounds.setdefault((key, log), []).append(getattr(axes, f"get_{key[2]}bound")())
    limits = {}
    for (key, log), found in bounds.items():
        whole = extent(found, log)
        widths = np.diff(np.log10([*found, whole]) if log else [*found, whole]).ravel()
        if len(found) == len(versions) and one_range_serves(widths[:-1], widths[-1]):
            limits[key] = whole
    return limits


def hold_limits(figures: Sequence[Figure], limits: Limits) -> None:
    """Widen a frame's axes to the shared limits. What lies beyond them stays in view."""
    for key, axes in list(_free_axes(figures)):
        if key in limits:
            own = getattr(axes, f"get_{key[2]}bound")()
            getattr(axes, f"set_{key[2]}bound")(*extent([own, limits[key]], log=False))


def _free_axes(figures: Sequence[Figure]) -> Iterator[tuple[tuple[int, int, str], Axes]]:
    for panel, figure in enumerate(figures):
        for layer, axes in enumerate(figure.axes):
            for name in "xy" if axes.name == "rectilinear" else "":
                if getattr(axes, f"get_autoscale{name}_on")():
                    yield (panel, layer, name), axes
