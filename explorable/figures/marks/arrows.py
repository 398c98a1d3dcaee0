"""What quiver draws."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.transforms import Transform

from explorable.figures.marks.channels import inexact
from explorable.figures.marks.flat import Flat, collection_looks
from explorable.figures.marks.groups import add_paths
from explorable.figures.marks.scales import scales
from explorable.figures.renderer import Renderer
from explorable.refusal import Untraceable

_PIVOTS = {"tail": 0, "middle": 0.5, "tip": 1}
_HEXAGON = np.arange(7) * np.pi / 3


@dataclass(eq=False)
class Arrows(Flat):
    u: Any = None
    v: Any = None
    scale: Any = None  # None to suit the mean length
    width: Any = None

    @property
    def transform(self) -> Transform:
        transform: Transform = self.artists[0].get_offset_transform()
        return transform

    def draw(self, renderer: Renderer) -> None:
        quiver, axes = self.artists[0], self.axes
        u: Any = inexact(self.u)
        v: Any = -inexact(self.v)  # downwards, as in the SVG
        on_axes = u, v
        if "xy" in (quiver.angles, quiver.scale_units):
            across, down = scales(axes, axes.transData, renderer.to_svg)
            if across.log or down.log:
                raise Untraceable("its live arrows are measured along logarithmic axes")
            on_axes = u * across.slope, -v * down.slope
        size = np.hypot(*(on_axes if quiver.scale_units == "xy" else (u, v)))
        dx, dy = on_axes if quiver.angles == "xy" else (u, v)
        angle = np.arctan2(dy, dx)[:, None]
        unit, count = quiver._dots_per_unit(quiver.units), np.size(size)
        width = 0.06 * axes.bbox.width / np.clip(np.sqrt(count), 8, 25)
        width = width if self.width is None else self.width * unit
        if self.scale is None:
            known = np.isfinite(size)
            mean = np.sum(np.where(known, size, 0)) / np.sum(known)
            length = size * (axes.bbox.width / (1.8 * mean * np.maximum(10, np.sqrt(count))))
        else:
            units = quiver.scale_units or quiver.units
            length = size * (
                (1 if quiver.scale_units == "xy" else quiver._dots_per_unit(units)) / self.scale
            )
        along, aside = _outline(quiver, np.minimum(length / width, 2**16)[:, None])
        cos, sin = width * np.cos(angle), width * np.sin(angle)
        dx, dy = along * cos - aside * sin, along * sin + aside * cos
        placed = self.placed(renderer, self.x, self.y)
        x, y = placed.x[:, None], placed.y[:, None]
        if placed.view and quiver.scale_units != "xy":
            x, y, dx, dy = np.broadcast_arrays(x, y, dx, dy)
            placed = placed._replace(x=x, y=y, offsets=(dx, dy))
        else:
            placed = placed._replace(x=x + dx, y=y + dy)
        channels = self.channels(renderer)
        looks = collection_looks(renderer, quiver, channels)
        add_paths(renderer, "area", placed, looks, channels, lambda: self.picture(renderer))


def _outline(quiver: Any, length: Any) -> tuple[Any, Any]:
    """Return the corners of level arrows, in widths of the shaft. A short one shrinks whole."""
    least = quiver.minshaft * quiver.headlength
    notch, barb = quiver.headaxislength, quiver.headlength
    behind_tip = np.array([0, notch, barb, 0, barb, notch, 0])
    aside = np.array([1, 1, quiver.headwidth, 0, -quiver.headwidth, -1, -1]) / 2
    shrink = np.minimum(length / least, 1) if least else 1 + 0 * length
    along = length * (np.array([0, 1, 1, 1, 1, 1, 0]) - _PIVOTS[quiver.pivot]) - shrink * behind_tip
    dot, radius = length < quiver.minlength, quiver.minlength / 2
    return (
        np.where(dot, radius * np.cos(_HEXAGON), along),
        np.where(dot, radius * np.sin(_HEXAGON), shrink * aside),
    )
