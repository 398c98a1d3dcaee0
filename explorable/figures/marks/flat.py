"""Lines, points and outlines on axes of two dimensions."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.collections import (
    Collection,
    PathCollection,
    PolyCollection,
)
from matplotlib.patches import Polygon
from matplotlib.transforms import IdentityTransform, Transform

from explorable.figures.marks import geometry
from explorable.figures.marks.channels import MARKER_SIZE, Channels
from explorable.figures.marks.groups import add_paths, add_points, merged
from explorable.figures.marks.mark import Mark, is_shown, looks_of, stand_in_for
from explorable.figures.marks.scales import Placed, frame, place, scales
from explorable.figures.renderer import MAX_SHAPES, Element, Renderer
from explorable.live.origins import Entry, origins
from explorable.live.value import lift
from explorable.refusal import Untraceable

TRIANGLE = np.array([[10, 10], [20, 10], [20, 20]])
FAR_AWAY = 1e7  # in units of the SVG


class Flat(Mark):
    def placed(self, renderer: Renderer, x: Any, y: Any) -> Placed:
        return place(renderer, self.axes, self.transform, x, y)

    def picture(self, renderer: Renderer) -> list[Element]:
        return renderer.capture(lambda: renderer.rasterize(self.artists))

    def add_handles(self, renderer: Renderer, placed: Placed, x: Any, y: Any, line: bool) -> None:
        """Describe to the script each point, or the one line, that stands for a slider."""
        if self.axes.name != "rectilinear" or x.node.value.size > MAX_SHAPES:
            return
        pairs = zip(_sliders(self, x), _sliders(self, y), strict=True)
        for index, (from_x, from_y) in enumerate(islice(pairs, 1 if line else None)):
            if from_x or from_y:
                across, down = scales(self.axes, self.transform, renderer.to_svg)
                self.handles.append(
                    {
                        "at": [renderer.slot(placed.x.node), renderer.slot(placed.y.node), index],
                        "drags": [
                            _drag(from_x, across),
                            _drag((from_y != from_x and from_y) or None, down),
                        ],
                        "frame": frame(self.axes, renderer.to_svg),
                        "line": line,
                    }
                    | ({"view": placed.view.split('"')[1]} if placed.view else {})
                    | ({"shifted": True} if _is_picked(self) else {})
                )


def _is_picked(mark: Mark) -> bool:
    return mark.artists[0].get_picker() is True


def _sliders(mark: Mark, values: Any) -> list[Entry | None]:
    return origins(values.node, shifted=_is_picked(mark))


def _has_slider(mark: Mark, axis: int) -> bool:
    values = (mark.x, mark.y)[axis]
    return values.node.value.size <= MAX_SHAPES and any(_sliders(mark, values))


def _drag(entry: Entry | None, scale: Any) -> list[Any] | None:
    return [entry[0].name, entry[1], *scale] if entry else None


@dataclass(eq=False)
class Line(Flat):
    """What plot, step, axvline and axhline draw: a line, markers, or both."""

    ruled: bool = False
    marker_style: Channels = field(default_factory=dict)

    def is_dragged(self, axis: int) -> bool:
        return (self.ruled or self.artists[0].get_marker() != "None") and _has_slider(self, axis)

    def draw(self, renderer: Renderer) -> None:
        line = self.artists[0]
        style = line.get_drawstyle()
        where = None if style == "default" else style.partition("-")[2] or "pre"
        placed = self.placed(renderer, *geometry.steps(where, self.x, self.y))
        rows = placed._replace(x=placed.x[None], y=placed.y[None])
        add_paths(renderer, "line", rows, line_looks(renderer, line), self.style)
        if self.ruled:
            self.add_handles(renderer, placed, self.x, self.y, line=True)
        if line.get_marker() in ("None", "none", "", " "):
            return
        every = line.get_markevery() or 1
        if not isinstance(every, int):
            raise Untraceable("markevery is given for live data")
        x, y = (self.x[::every], self.y[::every]) if every > 1 else (self.x, self.y)
        looks, channels = marker_looks(renderer, line, self.marker_style)
        placed = self.placed(renderer, x, y)
        bare = line.get_linestyle() == "None" and looks and looks[0].outline
        add_points(
            renderer, placed, looks, channels, (lambda: self.picture(renderer)) if bare else None
        )
        if looks:
            self.add_handles(renderer, placed, x, y, line=False)


class Lines(Flat):
    """What plot draws of a live number of columns."""

    def draw(self, renderer: Renderer) -> None:
        placed = self.placed(renderer, self.x, self.y)
        add_paths(renderer, "line", placed, line_looks(renderer, self.artists[0]), self.style)


class Ray(Flat):
    """What axline draws: the line through two points."""

    def draw(self, renderer: Renderer) -> None:
        placed = place(renderer, self.axes, self.axes.transData, self.x, self.y)
        x, y = placed[:2]
        reach = np.array([[-FAR_AWAY, FAR_AWAY]]) / np.hypot(x[1] - x[0], y[1] - y[0])
        ends = placed._replace(x=x[0] + reach * (x[1] - x[0]), y=y[0] + reach * (y[1] - y[0]))
        add_paths(renderer, "line", ends, line_looks(renderer, self.artists[0]), self.style)

    @property
    def transform(self) -> Transform:
        transform: Transform = self.axes.transData
        return transform


def line_looks(renderer: Renderer, line: Any) -> list[Element]:
    stand_in = _plain_line(line)
    stand_in.set(data=TRIANGLE.T, marker="none", drawstyle="default", markevery=None)
    return looks_of(renderer, stand_in)


def marker_looks(renderer: Renderer, line: Any, style: Channels) -> tuple[list[Element], Channels]:
    stand_in = _plain_line(line)
    stand_in.set(data=([0], [renderer.height]), linestyle="none", markevery=None)
    if "scale" in style:
        stand_in.set_markersize(MARKER_SIZE)
    looks = looks_of(renderer, stand_in)
    if len(looks) > 1 and style:
        raise Untraceable("a marker of two colours has a live style")
    return looks if len(looks) == 1 else merged(looks), _unscaled(style, line.get_markeredgewidth())


def _plain_line(line: Any) -> Any:
    stand_in = stand_in_for(line)
    stand_in.__class__ = next(kind for kind in type(line).__mro__ if kind.__name__ == "Line2D")
    return stand_in


def _unscaled(channels: Channels, width: float) -> Channels:
    """A marker's edge keeps its width as the marker grows."""
    if "scale" not in channels:
        return channels
    return channels | {
        "stroke-width": lift(channels.get("stroke-width", width)) / channels["scale"]
    }


class Points(Flat):
    """What scatter draws."""

    @property
    def transform(self) -> Transform:
        transform: Transform = self.artists[0].get_offset_transform()
        return transform

    def is_dragged(self, axis: int) -> bool:
        return _has_slider(self, axis)

    def draw(self, renderer: Renderer) -> None:
        looks, channels = point_looks(renderer, self.artists[0], self.channels(renderer))
        placed = self.placed(renderer, self.x, self.y)
        add_points(renderer, placed, looks, channels, lambda: self.picture(renderer))
        if looks:
            self.add_handles(renderer, placed, self.x, self.y, line=False)


def point_looks(renderer: Renderer, points: Any, style: Channels) -> tuple[list[Element], Channels]:
    sizes = [MARKER_SIZE**2] if "scale" in style else points.get_sizes()[:1]
    stand_in = PathCollection(points.get_paths()[:1], sizes, offsets=[(0, renderer.height)])
    looks = _like(renderer, stand_in, points, style)
    return looks, _unscaled(style, points._linewidths[0])


def collection_looks(renderer: Renderer, collection: Any, style: Channels) -> list[Element]:
    # Two, since matplotlib draws a lone polygon as a marker.
    return _like(renderer, PolyCollection([TRIANGLE] * 2), collection, style)


def _like(
    renderer: Renderer, stand_in: Collection, collection: Any, style: Channels
) -> list[Element]:
    """Return the look of the first shape of a collection."""
    collection.update_scalarmappable()
    faces = collection._facecolors
    edges = faces if isinstance(collection._edgecolors, str) else collection._edgecolors
    alpha = collection.get_alpha()
    paints: dict[str, Any] = {}
    for name, paint, own in (("facecolor", "fill", faces), ("edgecolor", "stroke", edges)):
        own = np.reshape(own, (-1, 4))
        paints[name] = own[:1].copy() if len(own) else "none"
        if len(own) and paint in style and not own[0, 3]:
            paints[name][0, 3] = 1 if alpha is None or np.ndim(alpha) else alpha
    if len(set(map(str, collection.get_linestyle()))) > 1 and "stroke-dasharray" not in style:
        raise Untraceable("the lines of a live collection have dashes of their own")
    stand_in.set(
        **paints,
        figure=collection.get_figure(root=False),
        transform=IdentityTransform(),
        linewidth=max(collection._linewidths)
        if "stroke-width" in style
        else collection._linewidths[0],
        linestyle=[collection._us_linestyles[0]],
        antialiased=np.all(vars(collection).get("_antialiased", collection._antialiaseds)),
        hatch=collection.get_hatch(),
        hatchcolor=collection.get_hatchcolor()[:1] if collection.get_hatch() else "none",
        clip_box=collection.get_clip_box(),
        clip_on=collection.get_clip_on(),
        path_effects=collection.get_path_effects(),
    )
    vars(stand_in).update(
        {key: vars(collection)[key] for key in ("_clippath", "_capstyle", "_joinstyle")}
    )
    return looks_of(renderer, stand_in)[:1]


@dataclass(eq=False)
class Paths(Flat):
    """Segments, boxes, polygons and bands: each row of the coordinates is one outline."""

    shape: str = "area"

    def draw(self, renderer: Renderer) -> None:
        channels = self.channels(renderer)
        if isinstance(self.artists[0], Collection):
            looks = collection_looks(renderer, self.artists[0], channels)
        else:
            hidden = Element("", "", style="display:none")
            found = (
                patch_looks(renderer, patch) if is_shown(patch) else [] for patch in self.artists
            )
            looks = [each[0] if each else hidden for each in found]
        placed = self.placed(renderer, self.x, self.y)
        add_paths(renderer, self.shape, placed, looks, channels, lambda: self.picture(renderer))


def patch_looks(renderer: Renderer, artist: Any) -> list[Element]:
    patch = Polygon(TRIANGLE)
    patch.update_from(artist)
    patch.set(transform=IdentityTransform(), joinstyle=artist.get_joinstyle())
    patch.set_capstyle(artist.get_capstyle())
    return looks_of(renderer, patch)
