"""The Axes that every figure is drawn on."""

import operator
import pickle
from typing import Any, NamedTuple

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from explorable.figures.backend import FigureCanvas

TICKS = 5
# A legend with more entries would leave too little of the panel if it stood above the axes.
MAX_ENTRIES_ABOVE = 8
MOST_BLANKS = 4


class _Blank(NamedTuple):
    settings: list[Any]  # that it was made with
    pickled: bytes
    axes: Axes  # kept, as its copies know their transforms by its ids


_blanks: list[_Blank] = []


def _settings() -> list[Any]:
    """Return matplotlib's settings with each list spread out, as it can be changed in place."""
    values = dict.values(rcParams)
    return [part for value in values for part in (value if type(value) is list else [value])]


def _are_same(first: list[Any], second: list[Any]) -> bool:
    return len(first) == len(second) and all(map(operator.is_, first, second, strict=True))


class HouseAxes(Axes):
    """An Axes with few ticks, whose legend stands where no mark can reach it."""

    legend_above = False
    is_twin = False

    @classmethod
    def create(cls) -> Any:
        """Return a new panel. Unpickling a blank one takes a fifth of the time of making it."""
        settings = _settings()
        blank = next((blank for blank in _blanks if _are_same(blank.settings, settings)), None)
        if blank:
            axes = pickle.loads(blank.pickled)
        else:
            axes = Figure().add_subplot(axes_class=cls)
            _thin_ticks(axes.xaxis, axes.yaxis)
            if len(_blanks) < MOST_BLANKS:
                _blanks.append(_Blank(settings, pickle.dumps(axes), axes))
                axes = pickle.loads(_blanks[-1].pickled)
        FigureCanvas(axes.figure)
        return axes

    def twinx(self, axes_class: Any = None, **keywords: Any) -> Any:
        return self._adopt(super().twinx, axes_class, "right", keywords)

    def twiny(self, axes_class: Any = None, **keywords: Any) -> Any:
        return self._adopt(super().twiny, axes_class, "top", keywords)

    def inset_axes(self, *args: Any, **keywords: Any) -> Any:
        if not keywords.keys() & {"projection", "polar"}:
            keywords.setdefault("axes_class", type(self))
        return super().inset_axes(*args, **keywords)

    def _adopt(self, make: Any, kind: Any, side: str, keywords: dict[str, Any]) -> Any:
        twin = make(kind or type(self), **keywords)
        twin.is_twin = True
        twin.grid(False)
        _thin_ticks(twin.yaxis if side == "right" else twin.xaxis)
        for name, spine in twin.spines.items():
            spine.set_visible(name == side)
        return twin

    def legend(self, *args: Any, **keywords: Any) -> Any:
        self.legend_above = (
            keywords.get("loc", "best") in ("best", 0) and "bbox_to_anchor" not in keywords
        )
        if not self.legend_above:
            return super().legend(*args, **keywords)
        columns = keywords.pop("ncols", None) or keywords.pop("ncol", None)
        side, x = ("right", 1) if self.is_twin else ("left", 0)
        above: dict[str, Any] = {"frameon": False, "borderaxespad": 0.1, **keywords}
        above |= {"loc": f"lower {side}", "bbox_to_anchor": (x, 1)}
        for ncols in [columns] if columns else (4, 3, 2, 1):
            legend = super().legend(*args, **above, ncols=ncols)
            if len(legend.get_texts()) > MAX_ENTRIES_ABOVE:
                self.legend_above = False
                return super().legend(*args, **keywords, ncols=columns or 2)
            if legend.get_window_extent().width <= 0.84 * self.figure.bbox.width:
                break
        return legend


def drop_house_grid(axes: Axes) -> None:
    """Take away the level lines, unless the author asked for a grid, which has upright ones too."""
    if not axes.xaxis.get_tick_params().get("gridOn"):
        axes.grid(False)


def _thin_ticks(*axes: Any) -> None:
    """`locator_params` would also scale the view, to nothing if there is no data."""
    for axis in axes:
        axis.get_major_locator().set_params(nbins=TICKS)


def all_axes(figure: Figure) -> list[Any]:
    return [axes for outer in figure.axes for axes in (outer, *outer.child_axes)]
