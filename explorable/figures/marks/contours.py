"""What contour and contourf draw, and their colour bar."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from explorable.figures.marks import geometry
from explorable.figures.marks.flat import Paths, collection_looks
from explorable.figures.marks.groups import add_paths
from explorable.figures.marks.mark import Mark
from explorable.figures.marks.scales import place
from explorable.figures.renderer import Renderer
from explorable.refusal import Untraceable


@dataclass(eq=False)
class Contours(Paths):
    levels: Any = None

    def draw(self, renderer: Renderer) -> None:
        channels = self.channels(renderer)
        looks = collection_looks(renderer, self.artists[0], channels)
        # A band lies between the outlines of two levels, whichever way they run.
        looks = [look._replace(style=f"{look.style};fill-rule:evenodd") for look in looks]
        add_paths(renderer, self.shape, self.placed(renderer, self.x, self.y), looks, channels)


@dataclass(eq=False)
class Bands(Mark):
    """The colour bar of filled contours whose levels are live."""

    contours: Any = None

    @classmethod
    def on(cls, bar: Any, contours: Contours) -> None:
        if contours.shape != "area" or bar.solids is None:
            raise Untraceable("lines at live levels have a colour bar")
        levels = contours.levels
        shares = (levels - levels[0]) / (levels[-1] - levels[0])
        x, y = geometry.boxes(0, 1, shares[:-1], shares[1:])
        cls([bar.solids], *((x, y) if bar.orientation == "vertical" else (y, x)), contours)

    def draw(self, renderer: Renderer) -> None:
        made = self.contours.artists[0]
        channels = self.contours.channels(renderer)
        if made.extend in ("min", "both") and self.contours.shading:
            channels["fill"] = np.ravel(channels["fill"])[1:]
        looks = [look._replace(clip="") for look in collection_looks(renderer, made, channels)]
        placed = place(renderer, self.axes, self.axes.transAxes, self.x, self.y)
        add_paths(renderer, "area", placed, looks, channels)
