"""Patches and collections, which are made first and added to the axes later."""

from typing import Any

import numpy as np
from matplotlib.patches import Patch

from explorable.figures.marks import geometry
from explorable.figures.marks.channels import inexact, limits_of, set_limits, shade
from explorable.figures.marks.flat import Line, Paths
from explorable.figures.marks.mark import mark_of
from explorable.figures.plots.call import Call, asked_limits, fixed, placeholder, plots
from explorable.live.rules.shaping import span
from explorable.live.value import as_data, is_live, plain
from explorable.refusal import Untraceable


def _outlined(call: Call, patch: Any, outline: Any, shape: str = "area") -> Any:
    x, y = geometry.vectors(*outline)
    Paths([patch], x[None], y[None], shape, style=call.channels())
    return patch


@plots("Circle")
def circle(call: Call, xy: Any, radius: Any = 5, **style: Any) -> Any:
    cos, sin = geometry.arc()
    return _outlined(
        call, call.make(xy, radius, **style), (xy[0] + radius * cos, xy[1] + radius * sin)
    )


@plots("Ellipse", "Arc")
def ellipse(call: Call, xy: Any, width: Any, height: Any, *, angle: Any = 0, **style: Any) -> Any:
    first, last = style.pop("theta1", 0), style.pop("theta2", 360)
    if call.name == "Arc":
        # Its angles are those of the stretched shape.
        whole, sides = inexact(last - first), np.radians(as_data([first, last]))
        first, last = np.degrees(np.arctan2(width / height * np.sin(sides), np.cos(sides)))
        last = first + np.where((whole != 0) & (whole % 360 == 0), 360, inexact(last - first) % 360)
    cos, sin = geometry.arc(first, last)
    outline = geometry.turned(width / 2 * cos, height / 2 * sin, angle, xy)
    patch = call.make(xy, width, height, angle=placeholder(angle), **style)
    return _outlined(call, patch, outline, "line" if call.name == "Arc" else "area")


@plots("Rectangle")
def rectangle(call: Call, xy: Any, width: Any, height: Any, *, angle: Any = 0, **style: Any) -> Any:
    pivot = style.get("rotation_point", "xy")
    if isinstance(pivot, str):
        pivot = xy if pivot == "xy" else (xy[0] + width / 2, xy[1] + height / 2)
    x, y = xy[0] + width * np.array([0, 1, 1, 0]), xy[1] + height * np.array([0, 0, 1, 1])
    if is_live(angle) or angle:
        x, y = geometry.turned(x - pivot[0], y - pivot[1], angle, pivot)
    return _outlined(call, call.make(xy, width, height, angle=placeholder(angle), **style), (x, y))


@plots("Polygon")
def polygon(call: Call, xy: Any, *, closed: Any = True, **style: Any) -> Any:
    corners = as_data(xy)
    patch = call.make(corners, **fixed("Polygon", closed=closed), **style)
    return _outlined(call, patch, corners.T, "area" if closed else "line")


@plots("RegularPolygon")
def regular(
    call: Call, xy: Any, numVertices: Any, *, radius: Any = 5, orientation: Any = 0, **style: Any
) -> Any:
    angles = np.pi / 2 + orientation + 2 * np.pi * span(numVertices) / numVertices
    patch = call.make(xy, 3, radius=placeholder(radius), **style)
    return _outlined(
        call, patch, (xy[0] + radius * np.cos(angles), xy[1] + radius * np.sin(angles))
    )


@plots("Wedge")
def wedge(
    call: Call, center: Any, r: Any, theta1: Any, theta2: Any, *, width: Any = None, **style: Any
) -> Any:
    turn = inexact(theta2 - theta1)
    turn = np.where((turn != 0) & (turn % 360 == 0), 360, turn % 360)
    patch = call.make(center, r, theta1, theta2, width=placeholder(width), **style)
    return _outlined(call, patch, geometry.wedge(center, r, theta1, theta1 + turn, width))


@plots("arrow", "FancyArrow")
def arrow(call: Call, x: Any, y: Any, dx: Any, dy: Any, **style: Any) -> Any:
    sizes = {key: style.get(key) for key in ("width", "head_width", "head_length", "overhang")}
    style |= {key: placeholder(size) for key, size in sizes.items() if size is not None}
    if style.get("shape", "full") != "full" or style.get("head_starts_at_zero"):
        raise Untraceable("a live arrow has half a head, or one that starts at zero")
    patch = (call if call.name == "arrow" else call.make)(x, y, dx, dy, **style)
    shaft = 0.001 if sizes["width"] is None else sizes["width"]
    breadth = 3 * shaft if sizes["head_width"] is None else sizes["head_width"]
    head = 1.5 * breadth if sizes["head_length"] is None else sizes["head_length"]
    length = np.hypot(dx, dy)
    tip = length if style.get("length_includes_head") else length + head
    notch = tip - head * (1 - (0 if sizes["overhang"] is None else sizes["overhang"]))
    along = as_data([tip, tip - head, notch, 0, 0, notch, tip - head])
    aside = as_data([0, -breadth, -shaft, -shaft, shaft, shaft, breadth]) / 2
    angle = np.where(inexact(length) == 0, 90, np.degrees(np.arctan2(dy, dx)))
    _outlined(call, patch, geometry.turned(along, aside, angle, (x, y)))
    if call.name == "arrow":
        call.add(patch.mark)
    return patch


@plots("Line2D")
def line(call: Call, xdata: Any, ydata: Any, **style: Any) -> Any:
    made = call.make(xdata, ydata, **style)
    x, y = geometry.vectors(xdata, ydata)
    Line(
        [made],
        x,
        y,
        marker_style=call.marker_channels(),
        style=call.channels(),
    )
    return made


@plots("LineCollection", "PolyCollection")
def collection(call: Call, outlines: Any, **style: Any) -> Any:
    points, values, ends = as_data(outlines), style.pop("array", None), asked_limits(style)
    made = call.make(points, **style)
    shape = "line" if call.name == "LineCollection" else "area"
    Paths([made], points[..., 0], points[..., 1], shape, style=call.channels())
    made.asked_limits = ends
    return made if values is None else _shaded(made, values)


@plots("PatchCollection")
def patches(call: Call, patches: Any, **style: Any) -> Any:
    ends, made = asked_limits(style), call.make(patches, **style)
    rows = list(map(_outline_of, patches))
    if style.get("match_original") and any(getattr(mark_of(p), "style", None) for p in patches):
        raise Untraceable("a collection takes a live style from its patches")
    longest = max(len(x) for x, _ in rows)
    x, y = (
        np.stack([row[np.minimum(np.arange(longest), len(row) - 1)] for row in side])
        for side in zip(*rows, strict=True)
    )
    Paths([made], as_data(x), as_data(y), style=call.channels())
    made.asked_limits = ends
    return made


def _outline_of(patch: Patch) -> Any:
    if mark := mark_of(patch):
        return mark.x[0], mark.y[0]
    # Curves are cut to suit pixels, so the shape is magnified first.
    path = patch.get_patch_transform().transform_path(patch.get_path())
    zoom = 300 / np.ptp(path.get_extents().get_points(), axis=0).max()
    return np.asarray(type(path)(path.vertices * zoom, path.codes).to_polygons()[0]).T / zoom


@plots("set_array")
def set_array(call: Call, values: Any) -> None:
    made = call.function.__self__
    if not mark_of(made):
        if not hasattr(made, "get_segments"):
            raise Untraceable("set_array() is given a live value")
        points = as_data(np.array(made.get_segments()))
        Paths([made], points[..., 0], points[..., 1], "line")
        made.asked_limits = limits_of(made.norm)
    _shaded(made, values)


def _shaded(made: Any, values: Any) -> Any:
    ends = vars(made).get("asked_limits") or limits_of(made.norm)
    made.set_array(placeholder(values))
    made.mark.shading = shade(made, values, *ends)
    return made


@plots("set_clim", "clim")
def set_clim(call: Call, vmin: Any = None, vmax: Any = None) -> None:
    made = getattr(call.function, "__self__", None) or call.axes._gci()
    vmin, vmax = vmin if vmax is None and np.ndim(plain(vmin)) else (vmin, vmax)
    if not getattr(mark_of(made), "shading", None) and is_live([vmin, vmax]):
        raise Untraceable("live limits are set on fixed colours")
    call.function(plain(vmin), plain(vmax))
    if mark_of(made):
        set_limits(made.norm, vmin, vmax)


@plots("Normalize", "LogNorm")
def norm(call: Call, vmin: Any = None, vmax: Any = None, **rest: Any) -> Any:
    made = call.function(plain(vmin), plain(vmax), **fixed(call.name, **rest))
    set_limits(made, vmin, vmax)
    return made


@plots("add_patch", "add_collection", "add_line", "add_artist")
def add(call: Call, artist: Any, *args: Any, **keywords: Any) -> Any:
    if not mark_of(artist):
        raise Untraceable("a fixed artist has live limits for its colours")
    call(artist, *args, **keywords)
    if call.name != "add_artist" and keywords.get("autolim", True):
        call.add(artist.mark)
    return artist
