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
from explorable.figures.house import HouseAxes
from explorable.figures.playing import play
from explorable.figures.sketch import Sheet, Stroke, Unsketchable, drawing_on
from explorable.live.value import Traced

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
    shown: dict[int, Traced] = field(default_factory=dict)  # when each optional stroke is made

    @property
    def essence(self) -> Any:
        return self.panels, self.strokes

    def made(self) -> list[Figure]:
        """Return its figures, making the calls of a sketch on real axes."""
        if self.figures or not (self.strokes or self.panels):
            return self.figures
        return paint(lambda *panels: play(self.strokes, panels, self.shown), self.panels).figures

    def fixed_numbers(self) -> set[float]:
        """Return the coordinates of the points and lines that are not live."""
        found: set[float] = set()
        for axes in (axes for figure in self.made() for axes in figure.axes):
            marks = {artist: vars(artist).get("mark") for artist in axes.get_children()}
            points: list[Any] = [line.get_xydata() for line in axes.lines if not marks[line]]
            points += [each.get_offsets() for each in axes.collections if not marks[each]]
            fixed = (c.node for mark in marks.values() if mark for c in (mark.x, mark.y))
            points += [node.value for node in fixed if not node.controls]
            found.update(*(np.ravel(array).tolist() for array in points))
        return found


def count_panels(function: Callable[..., Any]) -> int:
    parameters = inspect.signature(function).parameters.values()
    return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters)


def paint(function: Callable[..., Any], count: int) -> Drawing:
    """The figures that a function makes for itself stand after the panels that it has used."""
    with drawing_on(None), set_aside(), styled({}):
        panels = [HouseAxes.create() for _ in range(count)]
        figures = [axes.figure for axes in panels]
        if figures and (pyplot := sys.modules.get("matplotlib.pyplot")):
            pyplot.figure(figures[0])  # so that plt.plot and plt.colorbar draw on the first panel
        function(*panels)
        if own := [figure for figure in pyplot_figures() if figure not in figures and figure.axes]:
            figures = [f for f in figures if any(axes._children for axes in f.axes)] + own
        return Drawing(len(figures), figures)


def sketch(function: Callable[..., Any], count: int) -> Drawing:
    sheet, style = Sheet(), current_style()
    with set_aside(), drawing_on(sheet):
        try:
            function(*map(sheet.panel, range(count)))
        finally:
            use_style(style)
            if pyplot_figures():
                raise Unsketchable
    return Drawing(count, strokes=sheet.strokes, style=sheet.style or style)
