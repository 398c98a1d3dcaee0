"""What matplotlib and pyplot need of a backend, besides the renderer."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.backend_bases import FigureCanvasBase, FigureManagerBase
from matplotlib.figure import Figure

from explorable.figures.renderer import Renderer

_shown: list[Figure] = []


class FigureManager(FigureManagerBase):
    @classmethod
    def pyplot_show(cls, *, block: Any = None) -> None:
        """Finish the open figures, so that the next call to pyplot starts a new one."""
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            _shown.extend(pyplot.figure(number) for number in pyplot.get_fignums())
            pyplot.close("all")

    def show(self) -> None:
        """Do nothing: the page shows every figure."""


class FigureCanvas(FigureCanvasBase):
    manager_class = FigureManager

    def is_saving(self) -> bool:
        """Have `animated` artists drawn, as in a saved picture."""
        return True

    def get_renderer(self) -> Renderer:
        """Let matplotlib measure text as it will be drawn."""
        return Renderer(self.figure.bbox.size, "", lambda *_: 0)


def pyplot_figures() -> list[Figure]:
    """Return the figures that were made through pyplot since the last call."""
    FigureManager.pyplot_show()
    figures = _shown.copy()
    _shown.clear()
    return figures


def shown_count() -> int:
    """Count the figures that `plt.show()` has finished, and that the page will show."""
    return sum(bool(figure.axes) for figure in _shown)


def show_again(figure: Figure) -> None:
    """Have the page show a figure, though pyplot may have done with it."""
    manager = figure.canvas.manager
    is_open = manager and sys.modules["matplotlib.pyplot"].fignum_exists(manager.num)
    if not is_open and figure not in _shown:
        _shown.append(figure)


def withdraw(figure: Figure) -> None:
    """Keep a figure off the page."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)
    _shown[:] = [other for other in _shown if other is not figure]


def has_open_figures() -> bool:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return bool(_shown or (pyplot and pyplot.get_fignums()))


@contextmanager
def set_aside() -> Iterator[None]:
    """Keep the figures that were made so far apart from those that are made meanwhile."""
    earlier = pyplot_figures()
    try:
        yield
    finally:
        pyplot_figures()
        _shown.extend(earlier)
