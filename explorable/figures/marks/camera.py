"""The view of 3-D axes, as traced arithmetic, and the panes, grid and ticks that turn with it."""

from copy import copy
from typing import Any

import numpy as np
from matplotlib.lines import Line2D

from explorable.figures.marks.channels import inexact
from explorable.figures.marks.flat import line_looks, patch_looks
from explorable.figures.marks.groups import add_paths, add_points
from explorable.figures.marks.labels import text_looks
from explorable.figures.marks.scales import Placed
from explorable.figures.renderer import Renderer
from explorable.live.value import as_data, is_live, lift, plain
from explorable.refusal import Untraceable


class Camera:
    def __init__(self, axes: Any, renderer: Renderer) -> None:
        scales = {axis.get_scale() for axis in (axes.xaxis, axes.yaxis, axes.zaxis)}
        if scales != {"linear"} or axes._vertical_axis != 2:
            raise Untraceable("its live 3-D axes are not linear, or not upright")
        self.limits = np.reshape(axes.get_w_lims(), (3, 2))
        self._per_unit = axes._box_aspect / np.diff(self.limits).ravel()
        self._distance, self._focus = axes._dist, axes._focal_length
        self._to_svg = (axes.transData + renderer.to_svg).get_matrix()
        angles = vars(axes).get("angles") or (axes.elev, axes.azim, axes.roll)
        elev, azim, roll = (np.radians(inexact(a) if is_live(a) else plain(a)) for a in angles)
        self.towards = [np.cos(elev) * np.cos(azim), np.cos(elev) * np.sin(azim), np.sin(elev)]
        right = [-np.sin(azim), np.cos(azim), 0]
        up = [-np.sin(elev) * np.cos(azim), -np.sin(elev) * np.sin(azim), np.cos(elev)]
        pairs = list(zip(right, up, strict=True))
        self._right = (
            [np.cos(roll) * r - np.sin(roll) * u for r, u in pairs]
            if is_live(roll) or roll
            else right
        )
        self._up = (
            [np.sin(roll) * r + np.cos(roll) * u for r, u in pairs] if is_live(roll) or roll else up
        )

    def see(self, *point: Any) -> tuple[Any, Any, Any]:
        """Return where a point is in the SVG, and its depth as matplotlib measures that."""
        from_centre = [
            as_data(value) - middle
            for value, middle in zip(point, self.limits.mean(axis=1), strict=True)
        ]

        def along(direction: Any) -> Any:
            terms = [
                v * (d * unit)
                for v, d, unit in zip(from_centre, direction, self._per_unit, strict=True)
            ]
            return terms[0] + terms[1] + terms[2]

        x, y, nearness = map(along, (self._right, self._up, self.towards))
        if self._focus == np.inf:
            shrink, depth = 1 / self._distance, (self._distance - nearness) / self._distance
        else:
            shrink = self._focus / (self._distance * self._focus - nearness)
            depth = shrink * (-self._distance / self._focus)
        (a, _, b), (_, c, d), _ = self._to_svg.tolist()
        return x * shrink * a + b, y * shrink * c + d, depth

    def unit(self) -> float:
        """Return the length in the SVG of what counts as 1 in depth."""
        return float(self._to_svg[0, 0])


LABELS_ROOM = 24
# For each axis, the one along which its ticks point, and on whose near side it stands.
_TICKS_ALONG = (1, 0, 0)


class Furniture:
    """One axis of a view whose angles are live."""

    def __init__(self, axis: Any, renderer: Renderer) -> None:
        if {axis.get_ticks_position(), axis.get_label_position()} != {"default"}:
            raise Untraceable("its ticks are moved, and its view is live")
        self._axis, self._renderer, self._index = axis, renderer, "xyz".index(axis.axis_name)
        camera = self._camera = Camera(axis.axes, renderer)
        low, high = self._ends = np.sort(camera.limits).T
        sides = np.sign(np.diff(camera.limits).ravel())
        highs = [inexact(t * side) < -1e-12 for t, side in zip(camera.towards, sides, strict=True)]
        # Seen square on, the two panes that are edge-on have sides of their own.
        level = [abs(inexact(t)) <= 1e-12 for t in camera.towards]
        highs[0] = highs[0] | (level[0] & (level[1] | level[2]))
        highs[1] = highs[1] | (level[1] & level[0])
        self._highs = highs
        self._far = [np.where(h, b, a) for h, a, b in zip(highs, low, high, strict=True)]
        self._near = [np.where(h, a, b) for h, a, b in zip(highs, low, high, strict=True)]

    def _lines(self, shape: str, point: Any, looks: Any) -> None:
        x, y, _ = self._camera.see(*np.broadcast_arrays(*map(as_data, point)))
        add_paths(self._renderer, shape, Placed(np.atleast_2d(x), np.atleast_2d(y)), looks)

    def draw_pane(self) -> None:
        k, point = self._index, list(self._far)
        point[k - 1], point[k - 2] = (
            self._ends[[0, 1, 1, 0], k - 1],
            self._ends[[0, 0, 1, 1], k - 2],
        )
        if self._axis.pane.get_visible():
            self._lines("area", point, patch_looks(self._renderer, self._axis.pane))

    def draw_grid(self) -> None:
        k, places = self._index, [tick.get_loc() for tick in self._axis._update_ticks()]
        if self._axis.axes._draw_grid and places:
            point, info = list(self._far), self._axis._axinfo["grid"]
            point[k] = np.array(places)[:, None]
            point[k - 2] = lift([self._near[k - 2], self._far[k - 2], self._far[k - 2]])
            point[k - 1] = lift([self._far[k - 1], self._far[k - 1], self._near[k - 1]])
            line = Line2D([], [], figure=self._axis.figure, solid_capstyle="butt", **info)
            self._lines("line", point, line_looks(self._renderer, line))

    def draw(self) -> None:
        axis, k = self._axis, self._index
        edge = list(self._far)
        away = _TICKS_ALONG[k]
        edge[away], edge[k] = self._near[away], self._ends[:, k]
        self._lines("line", edge, line_looks(self._renderer, axis.line))
        # At some angle the labels reach past the axes on each side.
        room = axis.axes.bbox.padded(LABELS_ROOM).get_points()
        self._renderer.corners.append(self._renderer.to_svg.transform(room))
        steps = 0.08 * np.diff(self._ends, axis=0).ravel()
        ticks = axis._update_ticks()
        if axis.get_major_formatter().get_offset():
            raise Untraceable("its ticks share a power of ten, and its view is live")
        if ticks:
            along, point = _TICKS_ALONG[k], list(edge)
            reach = np.where(self._highs[along], 1, -1) * steps[along] * np.array([0.1, -0.2])
            point[k], point[along] = np.array([[t.get_loc()] for t in ticks]), edge[along] + reach
            line = copy(ticks[0].tick1line)
            line.set(linestyle="-", linewidth=axis._axinfo["tick"]["linewidth"][True])
            self._lines("line", point, line_looks(self._renderer, line))
            places = np.array([tick.get_loc() for tick in ticks])
            self._texts([tick.label1 for tick in ticks], edge, places, ticks[0].get_pad() + 8)
        if axis.label.get_text():
            axis.label.set(va="center", ha="center", rotation_mode="anchor")
            turn = {}
            if axis.get_rotate_label(axis.label.get_text()):
                x, y, _ = self._camera.see(*np.broadcast_arrays(*map(as_data, edge)))
                axis.label.set_rotation(0)
                turn["rotate"] = np.degrees(np.arctan((y[1] - y[0]) / (x[1] - x[0])))
            self._texts(
                [axis.label], edge, self._ends[:, k].mean(keepdims=True), axis.labelpad + 21, turn
            )

    def _texts(
        self, texts: list[Any], edge: Any, places: Any, pad: float, turn: Any = None
    ) -> None:
        """Set texts along an edge, some points further from the middle of the box."""
        renderer, (low, high) = self._renderer, self._ends
        steps = pad * 48 / self._axis.axes.bbox.size.sum() * 0.08 * (high - low)
        point = [
            places if k == self._index else at + np.sign(at - (low[k] + high[k]) / 2) * steps[k]
            for k, at in enumerate(edge)
        ]
        looks = [look for text in texts for look in text_looks(renderer, text)]
        x, y, _ = self._camera.see(*np.broadcast_arrays(*map(as_data, point)))
        if len(looks) == len(texts):
            add_points(renderer, Placed(x, y), looks, turn)
