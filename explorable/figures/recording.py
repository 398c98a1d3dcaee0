"""An Axes that keeps a record of its live marks, and makes room for them."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.colors import is_color_like
from matplotlib.transforms import Bbox

from explorable.figures.house import HouseAxes
from explorable.figures.labels import Label
from explorable.figures.limits import extent, widened
from explorable.figures.marks import Mark
from explorable.figures.scales import in_data
from explorable.live.graph import Node
from explorable.live.numbers import Array
from explorable.live.program import survey
from explorable.live.value import as_data, is_live, lift, nodes_in, plain
from explorable.refusal import Untraceable


class RecordingAxes(HouseAxes):
    def __init__(self, *args: Any, **keywords: Any) -> None:
        self.marks: list[Mark] = []
        self._reach: dict[Node, list[Array]] = {}
        super().__init__(*args, **keywords)

    def autoscale_view(self, *args: Any, **keywords: Any) -> None:
        """Scale as if the data were all that the controls reach, within reason."""
        groups = self.get_shared_x_axes(), self.get_shared_y_axes()
        kin = [axes for group in groups for axes in group.get_siblings(self)]
        starts = {
            axes: axes.dataLim for axes in kin if isinstance(axes, RecordingAxes) and axes.marks
        }
        for axes in starts:
            axes.dataLim = axes._reachable()
        super().autoscale_view(*args, **keywords)
        for axes, start in starts.items():
            axes.dataLim = start

    def apply_aspect(self, position: Any = None) -> None:
        """An equal aspect trims the limits to the data, which here is all that can be reached."""
        start = self.dataLim
        if self.marks and self.get_aspect() != "auto":
            self.get_xlim()  # lets a pending autoscale see the starting data
            self.dataLim = self._reachable()
        super().apply_aspect(position)
        self.dataLim = start

    def _reachable(self) -> Bbox:
        free = self.get_autoscalex_on(), self.get_autoscaley_on()
        wanted = [pair for mark in self.marks for pair in self._data_nodes(mark) if free[pair[0]]]
        if new := [node for _, node in wanted if node not in self._reach]:
            self._reach.update(zip(new, survey(new), strict=True))
        box = self.dataLim.frozen()
        for axis in {axis for axis, _ in wanted}:
            log = (self.get_xscale(), self.get_yscale())[axis] == "log"
            least_positive = np.array([(box.minposx, box.minposy)[axis]] * log)
            start = extent([box.get_points()[:, axis], least_positive], log)
            reach = extent((v for a, node in wanted if a == axis for v in self._reach[node]), log)
            if reach[0] <= reach[1]:
                _include(box, axis, widened(start, reach, log))
        return box

    def _data_nodes(self, mark: Mark) -> Iterator[tuple[int, Node]]:
        """Yield the coordinates that count towards each axis's limits; a text's do not."""
        if not isinstance(mark, Label):
            for axis, data in enumerate(in_data(self, mark.transform)):
                if data:
                    yield axis, (mark.x, mark.y)[axis].node

    def _call(self, name: str, data: Sequence[Any], style: dict[str, Any], *args: Any) -> Any:
        """Make matplotlib's own call, with placeholders that leave no trace in the limits."""
        label = {"label": style["label"]} if "label" in style else {}
        style = {key: value for key, value in style.items() if key != "label"}
        refuse_live_style(name, args, style)
        if any(node.varying for node in nodes_in(data)):
            _refuse_colour_lists(name, style)
        limits = self.dataLim.frozen() if is_live(data) else self.dataLim
        made = getattr(super(), name)(
            *map(placeholder, data), *plain(args), **plain(style), **label
        )
        self.dataLim = limits
        return made

    def _add(self, mark: Mark) -> None:
        self.marks.append(mark)
        for axis, node in self._data_nodes(mark):
            _include(self.dataLim, axis, node.value)
            self.autoscale(None, ("x", "y")[axis])  # type: ignore[arg-type]

    def _numbers(self, axis: int, values: Any) -> Any:
        """Return coordinates as traced numbers; fixed ones may be dates or categories."""
        convert: Any = (self.xaxis, self.yaxis)[axis].convert_units
        return as_data(values if is_live(values) else convert(plain(values)))

    def _point(self, x: Any, y: Any) -> tuple[Any, Any]:
        return self._numbers(0, x), self._numbers(1, y)


def placeholder(values: Any) -> Any:
    """Return data for matplotlib to style: finite and not empty, whatever the start."""
    if not is_live(values):
        return plain(values)
    node = lift(values).node
    if node.kind == "str":
        raise Untraceable("its categories are live")
    start = node.value if node.value.size else np.ones([n or 1 for n in node.value.shape])
    return np.where(np.isfinite(start), start, 1.0)[()]


def refuse_live_style(call: str, args: Sequence[Any], style: dict[str, Any]) -> None:
    for name, value in [("this argument", args), *((f"{k}=", v) for k, v in style.items())]:
        if is_live(value):
            raise Untraceable(f"{name} of {call}() is live")


def _refuse_colour_lists(call: str, style: dict[str, Any]) -> None:
    for key in style.keys() & {"c", "color", "colors", "facecolor", "edgecolor"}:
        if (
            np.iterable(style[key])
            and not isinstance(style[key], str)
            and not is_color_like(style[key])
        ):
            raise Untraceable(f"{call}() shares a list of colours among a live number of marks")


def _include(box: Bbox, axis: int, values: Array) -> None:
    points = np.column_stack([values.ravel()] * 2)
    box.update_from_data_xy(points, ignore=False, updatex=axis == 0, updatey=axis == 1)
