"""Live marks.

A mark takes its look from matplotlib, by drawing a stand-in for its artist, and its geometry from
the graph. So it looks the same whether it starts empty, undefined or far off the canvas.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, LineCollection, PathCollection, PolyCollection
from matplotlib.patches import Polygon
from matplotlib.transforms import IdentityTransform, Transform

from explorable.figures import geometry
from explorable.figures.outlines import coordinates, mark_data
from explorable.figures.renderer import Element, Renderer
from explorable.figures.scales import Scale, frame, scales
from explorable.live.origins import Entry, origins
from explorable.live.value import Traced
from explorable.refusal import Place, Untraceable, authors_place

_TRIANGLE = np.array([[10, 10], [20, 10], [20, 20]])


@dataclass(eq=False)
class Mark:
    """Live coordinates, with the artists that matplotlib made for their starting values."""

    axes: Axes
    artists: Sequence[Any]
    x: Traced
    y: Traced
    place: Place | None = field(default_factory=authors_place)
    handles: list[dict[str, Any]] = field(default_factory=list)

    @property
    def transform(self) -> Transform:
        artist = self.artists[0]
        transform: Transform = getattr(artist, "get_data_transform", artist.get_transform)()
        return transform

    def draw(self, renderer: Renderer) -> None:
        raise NotImplementedError

    def _scales(self, renderer: Renderer) -> tuple[Scale, Scale]:
        return scales(self.axes, self.transform, renderer.to_svg)

    def _draw_paths(
        self, renderer: Renderer, shape: str, x: Any, y: Any, looks: list[Element]
    ) -> None:
        across, down = self._scales(renderer)
        add_paths(renderer, shape, across(x), down(y), looks)

    def _draw_points(self, renderer: Renderer, looks: list[Element]) -> None:
        across, down = self._scales(renderer)
        x, y = across(self.x), down(self.y)
        add_points(renderer, x, y, looks)
        if looks:
            self._add_handles(renderer, x, y, (across, down), line=False)

    def _add_handles(
        self, renderer: Renderer, x: Traced, y: Traced, scale: tuple[Scale, Scale], line: bool
    ) -> None:
        """Describe to the script each point, or the one line, that stands for a slider."""

        def drag(entry: Entry | None, scale: Scale) -> list[Any] | None:
            return [entry[0].name, entry[1], *scale] if entry else None

        across, down = scale
        pairs = zip(origins(self.x.node), origins(self.y.node), strict=True)
        for index, (from_x, from_y) in enumerate(islice(pairs, 1 if line else None)):
            if from_x or from_y:
                self.handles.append(
                    {
                        "at": [renderer.slot(x.node), renderer.slot(y.node), index],
                        "drags": [
                            drag(from_x, across),
                            drag((from_y != from_x and from_y) or None, down),
                        ],
                        "frame": frame(self.axes, renderer.to_svg),
                        "line": line,
                    }
                )


@dataclass(eq=False)
class Line(Mark):
    """What plot, step, axvline and axhline draw: a line, markers, or both."""

    ruled: bool = False

    def draw(self, renderer: Renderer) -> None:
        line = self.artists[0]
        stand_in = stand_in_for(line)
        stand_in.set(data=_TRIANGLE.T, marker="none", drawstyle="default", markevery=None)
        style = line.get_drawstyle()
        where = None if style == "default" else style.partition("-")[2] or "pre"
        x, y = geometry.steps(where, self.x, self.y)
        self._draw_paths(renderer, "line", x[None], y[None], _looks(renderer, stand_in))
        if self.ruled:
            across, down = self._scales(renderer)
            self._add_handles(renderer, across(self.x), down(self.y), (across, down), line=True)
        if line.get_marker() in ("None", "none", "", " "):
            return
        every = line.get_markevery() or 1
        if not isinstance(every, int):
            raise Untraceable("markevery is given for live data")
        stand_in = stand_in_for(line)
        stand_in.set(data=([0], [renderer.height]), linestyle="none")
        marked = replace(self, x=self.x[::every], y=self.y[::every]) if every > 1 else self
        marked._draw_points(renderer, merged(_looks(renderer, stand_in)))


class Points(Mark):
    """What scatter draws."""

    @property
    def transform(self) -> Transform:
        transform: Transform = self.artists[0].get_offset_transform()
        return transform

    def draw(self, renderer: Renderer) -> None:
        stand_in: PathCollection = copy(self.artists[0])
        stand_in.set_offset_transform(IdentityTransform())
        stand_in.set_offsets(
            np.tile([0, renderer.height], (len(np.asarray(stand_in.get_offsets())), 1))
        )
        self._draw_points(renderer, _looks(renderer, stand_in))


@dataclass(eq=False)
class Paths(Mark):
    """Segments, boxes, polygons and bands: each row of the coordinates is one outline."""

    shape: str = "area"

    def draw(self, renderer: Renderer) -> None:
        looks = [
            look
            for artist in self.artists
            for look in (_looks(renderer, _outlined(artist)) if is_shown(artist) else [])
            or [Element("", "", style="display:none")]
        ]
        self._draw_paths(renderer, self.shape, self.x, self.y, looks)


def is_shown(artist: Artist) -> bool:
    """Whether the author has neither hidden nor removed an artist."""
    return artist.get_visible() and artist.axes is not None


def stand_in_for(artist: Any) -> Any:
    stand_in = copy(artist)
    stand_in.set_transform(IdentityTransform())
    return stand_in


def _outlined(artist: Any) -> Artist:
    """Return an artist of the same look whose outlines are all sure to be drawn."""
    if not isinstance(artist, Collection):
        patch = Polygon(_TRIANGLE)
        patch.update_from(artist)
        patch.set_transform(IdentityTransform())
        patch.set_joinstyle(artist.get_joinstyle())
        return patch
    stand_in = stand_in_for(artist)
    if isinstance(stand_in, LineCollection):
        stand_in.set_segments([_TRIANGLE] * len(artist.get_paths()))
    else:
        # Two, since matplotlib draws a lone polygon as a marker.
        PolyCollection.set_verts(stand_in, [_TRIANGLE] * 2)
    return stand_in  # type: ignore[no-any-return]


def _looks(renderer: Renderer, stand_in: Artist) -> list[Element]:
    if stand_in.get_path_effects():
        raise Untraceable("a live mark has path effects")
    return renderer.capture(lambda: type(stand_in).draw(stand_in, renderer))


def merged(elements: list[Element]) -> list[Element]:
    """Return the parts of one picture as a single look."""
    markup = "".join(element.markup for element in elements)
    return [Element(markup, elements[0].clip)] if elements else []


def add_paths(renderer: Renderer, shape: str, x: Traced, y: Traced, looks: list[Element]) -> None:
    if looks:
        # An empty mark keeps one child, from which the script copies the look.
        data = mark_data(shape, x.node.value, y.node.value) or [""]
        children = [f'<path d="{d}" style="{look.style}"/>' for d, look in zip(data, cycle(looks))]
        _add_group(renderer, shape, x, y, children, max(look.clip for look in looks))


def add_points(renderer: Renderer, x: Traced, y: Traced, looks: list[Element]) -> None:
    if looks:
        points = np.column_stack([x.node.value, y.node.value])
        places = [
            f'transform="translate({" ".join(coordinates(point))})"'
            if np.isfinite(point).all()
            else 'display="none"'
            for point in points
        ] or ['display="none"']
        children = [f"<g {place}>{look.markup}</g>" for place, look in zip(places, cycle(looks))]
        _add_group(renderer, "points", x, y, children, looks[0].clip)


def _add_group(
    renderer: Renderer, shape: str, x: Traced, y: Traced, children: list[str], clip: str
) -> None:
    hook = f"{shape} {renderer.slot(x.node)} {renderer.slot(y.node)}"
    renderer.elements.append(Element(f'<g data-mark="{hook}">{"".join(children)}</g>', clip))
