"""Lines, points and faces on 3-D axes, drawn from the farthest to the nearest."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.colors import LightSource
from mpl_toolkits.mplot3d import art3d  # type: ignore[import-untyped]

from explorable.figures.marks.camera import Camera, Furniture
from explorable.figures.marks.channels import Channels, extent, packed
from explorable.figures.marks.flat import collection_looks, line_looks, marker_looks, point_looks
from explorable.figures.marks.groups import add_paths, add_points
from explorable.figures.marks.labels import text_looks
from explorable.figures.marks.mark import Mark, mark_of
from explorable.figures.marks.scales import Placed
from explorable.figures.renderer import Renderer
from explorable.live.value import as_data, lift
from explorable.refusal import Untraceable

_LIGHT = LightSource(azdeg=225, altdeg=19.4712).direction


@dataclass(eq=False)
class Solid(Mark):
    z: Any
    corners: Any = None  # for each outline, its points' places in the flattened coordinates

    def outlines(self, values: Any) -> Any:
        return values if self.corners is None else np.ravel(values)[self.corners]

    def seen(self, renderer: Renderer) -> Any:
        return map(self.outlines, Camera(self.axes, renderer).see(self.x, self.y, self.z))


@dataclass(eq=False)
class Curve(Solid):
    marker_style: Any = None

    def draw(self, renderer: Renderer) -> None:
        line, (x, y, _) = self.artists[0], self.seen(renderer)
        add_paths(
            renderer, "line", Placed(x[None], y[None]), line_looks(renderer, line), self.style
        )
        if line.get_marker() not in ("None", "none", "", " "):
            add_points(
                renderer, Placed(x, y), *marker_looks(renderer, line, self.marker_style or {})
            )


class Wires(Solid):
    def draw(self, renderer: Renderer) -> None:
        x, y, _ = self.seen(renderer)
        channels = self.channels(renderer)
        looks = collection_looks(renderer, self.artists[0], channels)
        add_paths(renderer, "line", Placed(x, y), looks, channels)


class Cloud(Solid):
    def draw(self, renderer: Renderer) -> None:
        points, (x, y, depth) = self.artists[0], self.seen(renderer)
        looks, channels = point_looks(renderer, points, self.channels(renderer))
        if points.get_depthshade():
            unit = Camera(self.axes, renderer).unit()
            spans = [np.diff(extent(values))[0] for values in (x / unit, y / unit, depth)]
            size = np.sqrt(sum(span**2 for span in spans)) + 1e-300
            faded = np.clip(1 - (depth - extent(depth)[0]) / size, points._depthshade_minalpha, 1)
            for name in ("fill-opacity", "stroke-opacity"):
                channels[name] = faded * channels.get(name, points.get_alpha() or 1)
        order = np.argsort(-depth, kind="stable")
        add_points(renderer, Placed(x[order], y[order]), looks, _in_order(channels, order))


@dataclass(eq=False)
class Faces(Solid):
    lit: Any = None  # the colour that the light shades, if it does

    def draw(self, renderer: Renderer) -> None:
        faces, (x, y, depth) = self.artists[0], self.seen(renderer)
        channels = self.channels(renderer)
        if self.lit is not None:
            channels["fill"] = packed(self._brightness()[:, None] * self.lit[:3])
        looks = collection_looks(renderer, faces, channels)
        order = np.argsort(-np.mean(depth, axis=1), kind="stable")
        placed = Placed(x[order], y[order])
        picture = lambda: renderer.capture(lambda: renderer.rasterize([faces]))  # noqa: E731
        add_paths(renderer, "area", placed, looks, _in_order(channels, order), picture)

    def _brightness(self) -> Any:
        points = [self.outlines(values) for values in (self.x, self.y, self.z)]
        count = points[0].shape[1]
        first = [p[:, 0] - p[:, count // 3] for p in points]
        second = [p[:, count // 3] - p[:, 2 * count // 3] for p in points]
        normal = [first[k - 2] * second[k - 1] - first[k - 1] * second[k - 2] for k in range(3)]
        facing = sum(n * light for n, light in zip(normal, _LIGHT, strict=True))
        return 0.65 + 0.35 * facing / (np.sqrt(sum(n**2 for n in normal)) + 1e-300)


def _in_order(channels: Channels, order: Any) -> Channels:
    varies = {
        name for name, each in channels.items() if each.node.varying or each.node.value.size > 1
    }
    return {name: each[order] if name in varies else each for name, each in channels.items()}


def turn_with_view(axes: Any) -> None:
    """Give a mark to all that is fixed, since the view is live."""
    for artist in (child for child in axes._children if not mark_of(child)):
        if isinstance(artist, art3d.Line3D):
            Curve([artist], *map(as_data, artist.get_data_3d()))
        elif isinstance(artist, art3d.Path3DCollection):
            Cloud([artist], *map(as_data, artist._offsets3d))
        elif isinstance(artist, art3d.Line3DCollection):
            Wires([artist], *_padded(artist._segments3d))
        elif isinstance(artist, art3d.Poly3DCollection):
            hidden = np.broadcast_to(artist._invalid_vertices, artist._faces.shape[:2])
            Faces(
                [artist],
                *_padded([face[~out] for face, out in zip(artist._faces, hidden, strict=True)]),
            )
        elif isinstance(artist, art3d.Text3D) and not np.any(artist._dir_vec):
            Words([artist], *map(lift, artist.get_position_3d()))
        elif artist.get_transform() is not axes.transAxes:
            raise Untraceable(f"a {type(artist).__name__} is seen from a live angle")


class Words(Solid):
    def draw(self, renderer: Renderer) -> None:
        x, y, _ = map(np.ravel, self.seen(renderer))
        add_points(renderer, Placed(x, y), text_looks(renderer, self.artists[0]))


def _padded(outlines: Any) -> list[Any]:
    longest = max(map(len, outlines))
    rows = [
        np.asarray(row, float)[np.minimum(np.arange(longest), len(row) - 1)] for row in outlines
    ]
    return [lift(side) for side in np.moveaxis(np.array(rows), -1, 0)]


def draw_furniture(axes: Any, renderer: Renderer) -> None:
    for axis in (axes.xaxis, axes.yaxis, axes.zaxis):
        for name in ("draw_pane", "draw_grid", "draw"):
            vars(axis)[name] = lambda _, a=axis, n=name: getattr(Furniture(a, renderer), n)()
