"""Text and annotations whose places are live."""

from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.patches import ConnectionStyle
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Transform

from explorable.figures.marks.groups import add_paths, add_points, merged
from explorable.figures.marks.mark import Mark, stand_in_for
from explorable.figures.marks.scales import Placed, frame, in_data, place
from explorable.figures.renderer import Element, Renderer
from explorable.live.numbers import Array
from explorable.live.value import lift
from explorable.refusal import Untraceable

LIVE_INK = "#ff0102"  # what matplotlib is given for a live colour, to be found again in the markup
# An arrow is drawn at these two lengths, to learn how each vertex moves with the length.
_LENGTHS = (100, 300)
_CURVE_STEPS = np.linspace(0, 1, 9)[1:]


@dataclass(eq=False)
class Label(Mark):
    """What text draws. It hides when its place leaves the axes, unless it is `free`."""

    free: bool = False
    offsets: tuple[Any, ...] = ()

    def draw(self, renderer: Renderer) -> None:
        at = self._placed(renderer, (self.x, self.y), self.transform)
        hooks = "" if self.free else self._within(renderer, at, self.transform)
        self._draw_text(renderer, at._replace(offsets=self.offsets), hooks)

    def _placed(self, renderer: Renderer, point: Any, transform: Transform) -> Placed:
        return place(renderer, self.axes, transform, *(np.ravel(lift(value)) for value in point))

    def _within(self, renderer: Renderer, at: Placed, transform: Transform) -> str:
        """Return the hook that hides a mark once a live coordinate has left the axes."""
        parts, outside = [], False
        sides = zip(
            at[:2], frame(self.axes, renderer.to_svg), in_data(self.axes, transform), strict=True
        )
        for value, (low, high), data in sides:
            low, high = (
                (low - 1, high + 1) if data and (value.node.controls or at.view) else (-1e9, 1e9)
            )
            parts.append(f"{renderer.slot(value.node, at.fineness)} {low:g} {high:g}")
            outside |= not low <= value.node.value.item() <= high
        return f' data-within="{" ".join(parts)}"' + ' visibility="hidden"' * outside

    def _draw_text(self, renderer: Renderer, at: Placed, hooks: str) -> None:
        looks = [
            look._replace(markup=look.markup.replace(f"fill:{LIVE_INK}", "fill:inherit"))
            for look in text_looks(renderer, self.artists[0])
        ]
        add_points(renderer, at, looks, self.style, hooks=hooks)


def _at_origin(renderer: Renderer, text: Text) -> Text:
    stand_in: Text = stand_in_for(text)
    Text.set_position(stand_in, (0, renderer.height))
    return stand_in


def text_looks(renderer: Renderer, text: Text) -> list[Element]:
    return merged(renderer.capture(lambda: Text.draw(_at_origin(renderer, text), renderer)))


@dataclass(eq=False)
class Annotation(Label):
    """What annotate draws: `x` and `y` are the point, and `text_at` the place of the text."""

    text_at: Any = None

    def draw(self, renderer: Renderer) -> None:
        note = self.artists[0]
        transform = self._coordinates(note.xycoords)
        tip = self._placed(renderer, (self.x, self.y), transform)
        if note.anncoords in ("offset points", "offset pixels"):
            at = tip._replace(offsets=(self.text_at[0], -self.text_at[1]))
        else:
            at = self._placed(renderer, self.text_at, self._coordinates(note.anncoords))
        clipped = note.get_annotation_clip() is not False and at.view == tip.view
        hooks = self._within(renderer, tip, transform) if clipped else ""
        if note.arrow_patch is not None:
            self._draw_arrow(renderer, at, tip, hooks)
        self._draw_text(renderer, at, hooks)

    def _coordinates(self, name: Any) -> Transform:
        if isinstance(name, Transform):
            return name
        known: dict[Any, Transform] = {
            "data": self.axes.transData,
            "axes fraction": self.axes.transAxes,
            ("data", "axes fraction"): self.axes.get_xaxis_transform(),
            ("axes fraction", "data"): self.axes.get_yaxis_transform(),
        }
        if name not in known:
            raise Untraceable(f"a live annotation has {name} coordinates")
        return known[name]

    def _draw_arrow(self, renderer: Renderer, at: Placed, to: Placed, hooks: str) -> None:
        note = self.artists[0]
        anchor, point = np.concatenate(at[:2]), np.concatenate(to[:2])
        tail, tip = anchor + np.stack(at.offsets) if at.offsets else anchor, point
        note.update_positions(renderer)
        if not isinstance(note.arrow_patch.get_connectionstyle(), ConnectionStyle.Arc3):
            raise Untraceable("a live arrow is bent at an angle")
        if note.get_text():
            # The arrow starts where the line from the text's centre leaves the text.
            box = Text.get_window_extent(_at_origin(renderer, note), renderer).padded(2)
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
            placed = to._replace(x=x[None], y=y[None])
            if to.view:  # only the shaft stretches with the axes
                ends = anchor[:, None] + (point - anchor)[:, None] * np.nan_to_num(
                    growth[:, 0].round(4)
                )
                placed = to._replace(x=ends[:1], y=ends[1:], offsets=(x - ends[0], y - ends[1]))
            add_paths(renderer, "area" if closed else "line", placed, [short], hooks=hooks)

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
