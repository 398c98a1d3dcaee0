"""Text and annotations whose places are live."""

from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.patches import ConnectionStyle
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Transform

from explorable.figures.marks import Mark, add_paths, add_points, merged, stand_in_for
from explorable.figures.renderer import Element, Renderer
from explorable.figures.scales import frame, in_data, scales
from explorable.live.numbers import Array
from explorable.live.value import Traced, lift
from explorable.refusal import Untraceable

# An arrow is drawn at these two lengths, to learn how each vertex moves with the length.
_LENGTHS = (100, 300)
_CURVE_STEPS = np.linspace(0, 1, 9)[1:]


class Label(Mark):
    """What text draws."""

    def draw(self, renderer: Renderer) -> None:
        x, y = self._placed(renderer, (self.x, self.y), self.transform)
        self._draw_text(renderer, x + self._hidden_outside(renderer, (x, y), self.transform), y)

    def _placed(self, renderer: Renderer, point: Any, transform: Transform) -> list[Any]:
        found = scales(self.axes, transform, renderer.to_svg)
        return [scale(np.ravel(lift(value))) for scale, value in zip(found, point, strict=True)]

    def _hidden_outside(self, renderer: Renderer, point: Any, transform: Transform) -> Any:
        """Return 0, or NaN once a live coordinate has left the axes."""
        spans = zip(
            point, frame(self.axes, renderer.to_svg), in_data(self.axes, transform), strict=True
        )
        return sum(
            0 * np.sqrt((value - (low - 1)) * ((high + 1) - value))
            for value, (low, high), data in spans
            if data and value.node.controls
        )

    def _at_origin(self, renderer: Renderer) -> Text:
        stand_in: Text = stand_in_for(self.artists[0])
        stand_in.set_position((0, renderer.height))
        return stand_in

    def _draw_text(self, renderer: Renderer, x: Traced, y: Traced) -> None:
        stand_in = self._at_origin(renderer)
        add_points(renderer, x, y, merged(renderer.capture(lambda: Text.draw(stand_in, renderer))))


@dataclass(eq=False)
class Annotation(Label):
    """What annotate draws: `x` and `y` are the point, and `text_at` the place of the text."""

    text_at: Any = None

    def draw(self, renderer: Renderer) -> None:
        note = self.artists[0]
        transform = self._coordinates(note.xycoords)
        tip = self._placed(renderer, (self.x, self.y), transform)
        if note.anncoords in ("offset points", "offset pixels"):
            x, y = tip[0] + self.text_at[0], tip[1] - self.text_at[1]
        else:
            x, y = self._placed(renderer, self.text_at, self._coordinates(note.anncoords))
        if note.get_annotation_clip() is not False:
            x = x + self._hidden_outside(renderer, tip, transform)
        if note.arrow_patch is not None:
            self._draw_arrow(renderer, np.concatenate([x, y]), np.concatenate(tip))
        self._draw_text(renderer, x, y)

    def _coordinates(self, name: Any) -> Transform:
        if isinstance(name, Transform):
            return name
        known = {
            "data": self.axes.transData,
            "axes fraction": self.axes.transAxes,
            ("data", "axes fraction"): self.axes.get_xaxis_transform(),
            ("axes fraction", "data"): self.axes.get_yaxis_transform(),
        }
        if name not in known:
            raise Untraceable(f"a live annotation has {name} coordinates")
        return known[name]

    def _draw_arrow(self, renderer: Renderer, tail: Any, tip: Any) -> None:
        note = self.artists[0]
        note.update_positions(renderer)
        if not isinstance(note.arrow_patch.get_connectionstyle(), ConnectionStyle.Arc3):
            raise Untraceable("a live arrow is bent at an angle")
        if note.get_text():
            # The arrow starts where the line from the text's centre leaves the text.
            box = Text.get_window_extent(self._at_origin(renderer), renderer).padded(2)
            tail = tail + renderer.to_svg.transform(box.get_points()).mean(axis=0)
            tail = tail + (tip - tail) * np.minimum(
                np.min(np.divide(box.size, 2) / abs(tip - tail)), 1
            )
        if shrink := note.arrowprops.get("shrink"):
            tail, tip = tail + shrink * (tip - tail), tip - shrink * (tip - tail)
        length = np.hypot(*(tip - tail))
        cos, sin = (tip - tail) / length
        for short, long in zip(*(self._arrow(renderer, n) for n in _LENGTHS), strict=True):
            start, end = _polyline(short.outline), _polyline(long.outline)
            growth = (end - start) / (_LENGTHS[1] - _LENGTHS[0])
            along, across = (start - growth * _LENGTHS[0]).round(2).T + growth.round(4).T * length
            x, y = tail[0] + along * cos - across * sin, tail[1] + along * sin + across * cos
            assert short.outline is not None
            closed = Path.CLOSEPOLY in np.asarray(short.outline.codes)
            add_paths(renderer, "area" if closed else "line", x[None], y[None], [short])

    def _arrow(self, renderer: Renderer, length: float) -> list[Element]:
        """Return the parts of the arrow from the SVG's origin to the right."""
        note = self.artists[0]
        arrow = copy(note.arrow_patch)
        arrow.set(patchA=None, patchB=None, figure=note.figure)
        arrow.set_positions((0, renderer.height), (length, renderer.height))
        if "arrowstyle" not in note.arrowprops:
            arrow.shrinkA = arrow.shrinkB = 0
        return renderer.capture(lambda: arrow.draw(renderer))


def _polyline(outline: Any) -> Array:
    """Return an outline's vertices, with each curve cut into the same number of pieces."""
    points: list[Any] = []
    for curve, code in outline.iter_bezier():
        if code == Path.MOVETO and points:
            points.append([np.nan, np.nan])
        if code != Path.CLOSEPOLY:
            points += list(curve(_CURVE_STEPS if curve.degree > 1 else [1]))
    return np.array(points)
