"""Running the author's drawing code, each figure apart from the others."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from explorable.figures.backend import pyplot_figures, set_aside
from explorable.figures.live_axes import LiveAxes
from explorable.figures.sketch import Stroke, Unsketchable, blank_panels, play
from explorable.refusal import Refusal

type Style = dict[str, Any]


def current_style() -> Style:
    return dict(dict.items(matplotlib.rcParams))  # past the checks, which would be slow


def use_style(style: Style) -> None:
    dict[Any, Any].update(matplotlib.rcParams, style)


@contextmanager
def styled(style: Style) -> Iterator[None]:
    outer = current_style()
    use_style(style)
    try:
        yield
    finally:
        use_style(outer)


@dataclass
class Drawing:
    """Real figures, or else a sketch."""

    panels: int
    figures: list[Figure] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)
    style: Style = field(default_factory=current_style)

    @property
    def essence(self) -> Any:
        return self.panels, self.strokes

    def fixed_numbers(self) -> set[float]:
        """Return the coordinates of the points and lines that are not live."""
        figures = self.figures
        if self.strokes:
            figures = paint(lambda *panels: play(self.strokes, panels), self.panels).figures
        found: set[float] = set()
        for axes in (axes for figure in figures for axes in figure.axes):
            live = {artist for mark in getattr(axes, "marks", ()) for artist in mark.artists}
            points: list[Any] = [line.get_xydata() for line in axes.lines if line not in live]
            points += [each.get_offsets() for each in axes.collections if each not in live]
            fixed = (c.node for mark in getattr(axes, "marks", ()) for c in (mark.x, mark.y))
            points += [node.value for node in fixed if not node.controls]
            found.update(*(np.ravel(array).tolist() for array in points))
        return found


def count_panels(function: Callable[..., Any]) -> int:
    parameters = inspect.signature(function).parameters.values()
    count = sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters)
    if not count:
        raise Refusal("a figure's function needs a parameter for each panel, as in def draw(ax)")
    return count


def paint(function: Callable[..., Any], count: int) -> Drawing:
    with set_aside(), styled({}):
        panels = [LiveAxes.create() for _ in range(count)]
        figures = [axes.figure for axes in panels]
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.figure(figures[0])  # so that plt.plot and plt.colorbar draw on the first panel
        function(*panels)
        if any(figure is not figures[0] and figure.axes for figure in pyplot_figures()):
            raise Refusal(
                "this function draws on a figure of its own, which would be lost; draw on the "
                "Axes that it is given, with one parameter per panel"
            )
        return Drawing(count, figures)


def sketch(function: Callable[..., Any], count: int) -> Drawing:
    with set_aside():
        style = current_style()
        strokes, panels = blank_panels(count)
        try:
            function(*panels)
        finally:
            restyled = current_style() != style
            use_style(style)
            if restyled or pyplot_figures():
                raise Unsketchable
        return Drawing(count, strokes=strokes, style=style)
