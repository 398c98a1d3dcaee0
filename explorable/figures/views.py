"""An axis that the script rescales, and all that must move with it. views.js is the other side."""

import json
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from html import escape
from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.collections import Collection
from matplotlib.image import AxesImage
from matplotlib.lines import AxLine
from matplotlib.patches import ConnectionStyle
from matplotlib.text import Annotation, Text

from explorable.figures.marks import labels
from explorable.figures.marks.flat import Ray
from explorable.figures.marks.mark import mark_of
from explorable.figures.marks.scales import in_data, radial, scaled, scales, view_hook, views_of
from explorable.figures.outlines import exact_data
from explorable.figures.renderer import Element, Renderer, is_dense
from explorable.figures.ticks import draw_axis, draw_tick, widest_label
from explorable.live.value import Traced, is_live, lift
from explorable.refusal import Untraceable

# Coordinates are those of the start's drawing, so a closer view would run out of digits.
MOST_ZOOM = 1e10
ROUND_OFF = 1e-12  # data that spans less is drawn flat


@dataclass(eq=False)
class View:
    axis: Any
    ends: list[Any]  # each is live, fixed, or None to suit the data
    data: Sequence[Traced]
    fixed: tuple[float, float]  # the span of the data that is not live
    follows: bool  # if not, it only grows past its starting range when the data does
    limits: list[Any]  # at some states
    _: KW_ONLY
    tight: bool = False
    places: Any = None  # that its ticks are picked from
    bare: bool = False  # only its ticks move, as on a colour bar
    tied: View | None = None  # keeps its scale in proportion to this one
    number: int = -1

    def __post_init__(self) -> None:
        if not self.bare:
            self.axis.view = self
        self.index = int(self.axis.axis_name != "x")
        self._extra = 0.0

    @property
    def fineness(self) -> int:
        """Return into how many parts a unit of the SVG must be cut, for the closest view."""
        if not self.follows:
            return 10
        along: Any = np.log10 if self.axis.get_scale() == "log" else np.asarray
        with np.errstate(all="ignore"):
            widths = abs(np.diff(along([self.axis.get_view_interval(), *self.limits]))).ravel()
        closest = widths[widths > ROUND_OFF * min(widths[0], 1)].min()
        if widths[0] > MOST_ZOOM * closest:
            raise Untraceable("the range of an axis shrinks more than ten billion times")
        return int(10 ** np.ceil(np.log10(widths[0] / closest) + 2))

    def draw(self, renderer: Renderer) -> None:
        """Draw the axis, with its ticks in a group that also holds the look of a tick."""
        axis, first = self.axis, len(renderer.elements)
        if not axis.get_visible():
            return
        if self.follows and self.index and axis.axes.name != "polar":
            extra = max(
                widest_label(axis, self.limits) - widest_label(axis, [axis.get_view_interval()]), 0
            )
            axis.labelpad += extra - self._extra
            self._extra = extra
        axis.label.draw, corner = lambda _: None, len(renderer.corners)
        draw_axis(axis, renderer)
        del axis.label.draw
        if self._extra and renderer.corners[corner:]:
            outwards = 1 if axis.get_label_position() == "right" else -1
            renderer.corners.append(
                np.add(np.concatenate(renderer.corners[corner:]), (outwards * self._extra, 0))
            )
        renderer.wrap(first, "")
        renderer.elements += renderer.capture(lambda: self._draw_templates(renderer))
        renderer.wrap(first, f'data-ticks="{self.number}"')
        axis.label.draw(renderer)

    def _draw_templates(self, renderer: Renderer) -> None:
        axis, middle = self.axis, self._middle()
        log, wanted = axis.get_scale() == "log", list[tuple[str, str, bool]]()
        if self._ticks():
            wanted = [('data-tick="major"', "$10^{0}$" if log else "0", True)]
            wanted += [('data-tick="minor"', r"$2\times10^{0}$", False)] * log
        else:
            places = axis.get_majorticklocs()
            names = axis.get_major_formatter().format_ticks(places)
            wanted = [
                (f'data-place="{p:.12g}"', text, True)
                for p, text in zip(places, names, strict=True)
            ]
        for hook, label, major in wanted:
            first = len(renderer.elements)
            draw_tick(axis, renderer, middle, label, major)
            if axis.axes.name == "polar":
                label_at = (axis.majorTicks[0].label1.get_transform() + renderer.to_svg).transform(
                    axis.majorTicks[0].label1.get_position()
                )
                renderer.elements[first:] = [
                    e if e.outline else _anchored(e, label_at) for e in renderer.elements[first:]
                ]
            renderer.elements[first:] = [e._replace(clip="") for e in renderer.elements[first:]]
            renderer.wrap(first, hook)
        if self._ticks() and not log:
            first = len(renderer.elements)
            axis._update_offset_text_position(
                *axis._get_ticklabel_bboxes(axis.majorTicks[:1], renderer)
            )
            axis.offsetText.set_text("0")
            axis.offsetText.draw(renderer)
            renderer.wrap(first, 'data-tick="power"')
        renderer.wrap(0, 'display="none"')

    def _middle(self) -> float:
        low, high = self.axis.get_view_interval()
        return float(np.sqrt(low * high) if self.axis.get_scale() == "log" else (low + high) / 2)

    def _ticks(self) -> dict[str, Any] | None:
        formatter: Any = self.axis.get_major_formatter()
        rule = {} if self.places is not None else _tick_rule(self.axis)
        if rule is not None and hasattr(formatter, "_powerlimits"):
            rule |= {"powers": formatter._powerlimits} if formatter._scientific else {}
        return rule

    def spec(self, renderer: Renderer) -> dict[str, Any]:
        axis, axes = self.axis, self.axis.axes
        extras: dict[str, Any] = {}
        if axes.name == "polar":
            scale, extras["centre"] = radial(axes, renderer.to_svg)
        else:
            scale = scales(axes, axes.transData, renderer.to_svg)[self.index]
        sticky = {
            float(edge)
            for each in axis._get_shared_axes()
            for artist in each._children
            for edge in artist.sticky_edges[self.index]
        } | ({0.0} if axes.name == "polar" else set())
        low, high = self.fixed
        if self.tied:
            extras["tied"] = self.tied.number
        if self.places is not None:
            extras["places"] = renderer.slot(self.places.node, 0)
        return extras | {
            "axis": self.index,
            "scale": scale,
            "limits": [float(f"{end:.12g}") for end in axis.get_view_interval()],
            "ends": [
                [renderer.slot(e.node, 0)] if is_live(e) else e if e is None else float(e)
                for e in self.ends
            ],
            "data": [
                renderer.slot(scaled(renderer, scale, d, self.fineness).node, self.fineness)
                for d in self.data
            ],
            "fixed": [float(f"{end:.9g}") for end in (low, high) if low <= high and self.data],
            "sticky": [float(f"{edge:.9g}") for edge in sorted(sticky) if np.isfinite(edge)][
                :: max(1, len(sticky) - 1) if len(sticky) > 8 else 1
            ],
            "margin": 0 if self.tight else axes.margins()[self.index],
            "follows": self.follows,
            "ticks": self._ticks(),
        }


def _tick_rule(axis: Any) -> dict[str, Any] | None:
    """Say how the script finds an axis's ticks, if it can."""
    locator, formatter = axis.get_major_locator(), axis.get_major_formatter()
    locator = getattr(locator, "base", locator) if axis.axes.name == "polar" else locator
    if type(locator) is ticker.LogLocator and isinstance(formatter, ticker.LogFormatterMathtext):
        return (
            {"bins": int(np.clip(axis.get_tick_space(), 2, 9))}
            if vars(locator)["_base"] == 10
            else None
        )
    if type(formatter) is not ticker.ScalarFormatter or axis.get_scale() != "linear":
        return None
    if type(locator) is ticker.MultipleLocator:
        return {"step": vars(locator)["_edge"].step}
    if isinstance(locator, ticker.MaxNLocator):
        own: Any = locator
        bins = np.clip(axis.get_tick_space(), 1, 9) if own._nbins == "auto" else own._nbins
        return {"bins": int(bins), "steps": own._extended_steps.tolist(), "whole": own._integer}
    return None


def can_rescale(axes: Any, index: int) -> bool:
    axis = (axes.xaxis, axes.yaxis)[index]
    if axes.name == "polar":
        return bool(axis.get_scale() == "linear" and axes.get_rorigin() == 0 and _tick_rule(axis))
    placed = (
        spine.get_position()
        for spine in axes.spines.values()
        if spine.get_visible() and spine.spine_type in ("left", "right", "top", "bottom")
    )
    if any(at == "zero" or at[0] == "data" for at in placed) or any(
        hasattr(a, "_functions") for a in axes.child_axes
    ):
        return False
    fixed = type(axis.get_major_locator()).__name__ in (
        "FixedLocator",
        "StrCategoryLocator",
        "NullLocator",
    )
    return axis.get_scale() in ("linear", "log") and (fixed or _tick_rule(axis) is not None)


def spec_of(views: Sequence[View], renderer: Renderer) -> str:
    specs = json.dumps([view.spec(renderer) for view in views], separators=(",", ":"))
    return f"<g data-views='{escape(specs, quote=False)}'/>" if views else ""


def move_with_views(axes: Any, renderer: Renderer) -> None:
    """Have the fixed artists of some axes say how they move when those are rescaled."""
    if not any(views_of(axes, (True, True))):
        return
    for artist in (child for child in axes._children if not mark_of(child)):
        if isinstance(artist, AxLine):
            line: Any = artist
            x, y = line.get_xy1()
            other = (x + 1, y + line.get_slope()) if line.get_xy2() is None else line.get_xy2()
            Ray([line], lift([x, other[0]]), lift([y, other[1]]))
        elif _is_pointer(artist):
            x, y = map(lift, artist.xy)
            labels.Annotation([artist], x, y, text_at=tuple(map(lift, artist.xyann)))
        else:
            artist.draw = _moving(artist, axes, renderer)


def _is_pointer(artist: Any) -> bool:
    """Whether an artist is a note whose arrow joins two places in the data."""
    if not (isinstance(artist, Annotation) and artist.arrow_patch):
        return False
    straight = isinstance(artist.arrow_patch.get_connectionstyle(), ConnectionStyle.Arc3)
    numbers = all(isinstance(at, int | float) for at in (*artist.xy, *artist.xyann))
    return straight and numbers and artist.xycoords == artist.anncoords == "data"


def _moving(artist: Any, axes: Any, renderer: Renderer) -> Callable[[Any], None]:
    def draw(_: Any) -> None:
        transform, anchor = _anchoring(artist, renderer)
        views = views_of(axes, in_data(axes, transform))
        zooms = any(view and view.follows for view in views)
        pictured = is_dense(artist) or isinstance(artist, AxesImage)
        if pictured and any(view and is_live(view.ends) for view in views):
            raise Untraceable("a fixed picture lies under live limits")
        first, renderer.whole = len(renderer.elements), zooms and not pictured
        renderer.draw_fixed(artist)
        renderer.whole = False
        if not (hook := view_hook(views)):
            return
        arrow = getattr(artist, "arrow_patch", None) and artist.get_text() == ""
        for k, element in enumerate(renderer.elements[first:], first):
            is_marker = element.markup.startswith("<use")
            if anchor is not None and not arrow:
                element = _anchored(element, anchor)
            elif (is_marker and zooms) or (
                not is_marker and element.outline and _has_offsets(artist)
            ):
                element = _anchored(element, element.origin)
            elif zooms and element.outline:
                element = element._replace(
                    markup=f'<path data-d="{exact_data(element.outline)}"{element.markup[5:]}'
                )
            renderer.elements[k] = element._replace(view=hook)

    return draw


def _has_offsets(artist: Any) -> bool:
    return isinstance(artist, Collection) and any(
        in_data(artist.axes, artist.get_offset_transform())
    )


def _anchoring(artist: Any, renderer: Renderer) -> tuple[Any, Any]:
    """Return the transform that places an artist, and the point that a text stands on."""
    if not isinstance(artist, Text):
        return artist.get_offset_transform() if _has_offsets(
            artist
        ) else artist.get_transform(), None
    transform, point = artist.get_transform(), artist.get_unitless_position()
    if isinstance(artist, Annotation):
        note: Any = artist
        on_tip = note.arrow_patch is not None or str(note.anncoords).startswith("offset")
        transform = note._get_xy_transform(renderer, note.xycoords if on_tip else note.anncoords)
        point = (
            (note.convert_xunits(note.xy[0]), note.convert_yunits(note.xy[1])) if on_tip else point
        )
    return transform, (transform + renderer.to_svg).transform(point)


def _anchored(element: Element, point: Any) -> Element:
    return element._replace(
        markup=f'<g data-at="{point[0]:.8g} {point[1]:.8g}">{element.markup}</g>'
    )
