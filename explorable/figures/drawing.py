"""Running the author's drawing code, each figure apart from the others."""

import inspect
import sys

import matplotlib
from matplotlib.figure import Figure

from explorable.document.results import Panel
from explorable.figures.backend import pyplot_figures
from explorable.figures.frames import draw_frames
from explorable.figures.house import HouseAxes
from explorable.figures.live_axes import LiveAxes
from explorable.figures.panels import panel_of
from explorable.figures.registry import Declared
from explorable.live.export import Outputs
from explorable.refusal import Refusal


def draw_figure(declared: Declared, outputs: Outputs) -> list[Panel]:
    parameters = inspect.signature(declared.function).parameters.values()
    count = sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters)
    if not count:
        raise Refusal("a figure's function needs a parameter for each panel, as in def draw(ax)")

    def paint(kind: type[HouseAxes]) -> list[Figure]:
        panels = [kind.create() for _ in range(count)]
        figures = [axes.figure for axes in panels]
        pyplot = sys.modules.get("matplotlib.pyplot")
        if pyplot:  # so that plt.plot and plt.colorbar draw on the first panel
            pyplot.close("all")
            pyplot.figure(figures[0])
        declared.function(*panels)
        if any(figure is not figures[0] and figure.axes for figure in pyplot_figures()):
            raise Refusal(
                f"{declared.tag} draws on a figure of its own, which would be lost; draw on the "
                "Axes that the function is given, with one parameter per panel"
            )
        return figures

    with matplotlib.rc_context():
        if declared.frames:
            return draw_frames(paint, declared, outputs)
        figures = enumerate(paint(LiveAxes))
        return [panel_of(figure, f"{declared.tag}-{k}", outputs) for k, figure in figures]
