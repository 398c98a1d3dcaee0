"""From an artist's coordinates to the SVG's, as traced arithmetic."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Transform

from explorable.figures.renderer import Renderer
from explorable.live.value import Traced, as_data, lift
from explorable.refusal import Untraceable


class Scale(NamedTuple):
    slope: float
    offset: float
    log: bool


class Placed(NamedTuple):
    """Coordinates in the SVG as it is built."""

    x: Any
    y: Any
    view: str = ""  # the hook that names the views which may rescale them
    fineness: int = 10  # the parts of a unit that count
    offsets: tuple[Any, ...] = ()  # across and down, which no view rescales


def in_data(axes: Any, transform: Transform) -> tuple[bool, bool]:
    x, y = transform.contains_branch_separately(axes.transData)
    return x, y


def views_of(axes: Any, follows: tuple[bool, bool]) -> list[Any]:
    views = [vars(axis).get("view") for axis in (axes.xaxis, axes.yaxis)]
    views = views[1:] * 2 if axes.name == "polar" else views
    return [view if data else None for view, data in zip(views, follows, strict=True)]


def view_hook(views: list[Any]) -> str:
    numbers = " ".join(str(view.number if view else -1) for view in views)
    return f' data-view="{numbers}"' if any(views) else ""


def place(renderer: Renderer, axes: Any, transform: Transform, x: Any, y: Any) -> Placed:
    x, y, follows = as_data(x), as_data(y), in_data(axes, transform)
    x, y = as_plotted(axes, transform, x, y)
    transform = axes.transData if transform.contains_branch(axes.transData) else transform
    views = views_of(axes, follows)
    fineness = max((view.fineness for view in views if view), default=10)
    if axes.name == "polar" and any(follows):
        x, y = _on_a_circle(renderer, axes, follows, x, y)
    else:
        across, down = scales(axes, transform, renderer.to_svg)
        x, y = scaled(renderer, across, x, fineness), scaled(renderer, down, y, fineness)
    return Placed(x, y, view_hook(views), fineness)


def scaled(renderer: Renderer, scale: Scale, values: Traced, fineness: int) -> Traced:
    key = values.node, scale
    if key not in renderer.scaled:
        # As in matplotlib, what a log axis cannot show lies far below it.
        along = np.log10(np.maximum(values, 1e-300)) if scale.log else values
        placed = along * scale.slope + scale.offset
        digits = len(str(fineness))
        renderer.scaled[key] = (
            placed if values.node.controls else lift(placed.node.value.round(digits))
        )
    found: Traced = renderer.scaled[key]
    return found


def as_plotted(axes: Any, transform: Transform, x: Any, y: Any) -> tuple[Any, Any]:
    """Apply what an artist's transform does before that of the axes."""
    if transform is axes.transData or not transform.contains_branch(axes.transData):
        return x, y
    if not (own := transform - axes.transData).is_affine:
        raise Untraceable("a live mark has a transform that is not affine")
    (a, b, c), (d, e, f), _ = own.get_matrix().tolist()
    same = (a, b, c, d, e, f) == (1, 0, 0, 0, 1, 0)
    return (x, y) if same else (a * x + b * y + c, d * x + e * y + f)


def scales(axes: Axes, transform: Transform, to_svg: Transform) -> tuple[Scale, Scale]:
    """Find each axis's scale from two corners, and check both on a third point."""
    probes: list[Any] = []
    logs = []
    for axis, data in zip((axes.xaxis, axes.yaxis), in_data(axes, transform), strict=True):
        logs.append(data and axis.get_scale() == "log")
        ends = np.array(axis.get_view_interval() if data else (0, 1), float)
        low, high = np.log10(ends) if logs[-1] else ends
        probes.append(low + (high - low) * np.array([0, 1, 0.7 if probes else 0.2]))
    points = [10**probe if log else probe for probe, log in zip(probes, logs, strict=True)]
    placed = to_svg.transform(transform.transform(np.transpose(points))).T
    found = []
    for probe, at, log in zip(probes, placed, logs, strict=True):
        slope = (at[1] - at[0]) / (probe[1] - probe[0])
        offset = at[0] - slope * probe[0]
        # The last digits are noise, which would differ between two marks on one axis.
        found.append(Scale(float(f"{slope:.13g}"), float(f"{offset:.13g}"), log))
        if not abs(slope * (probe[2] - probe[0]) + at[0] - at[2]) < 0.01:
            raise Untraceable("its live marks are on axes that are neither linear nor logarithmic")
    return found[0], found[1]


def radial(axes: Any, to_svg: Transform) -> tuple[Scale, list[float]]:
    """Return the scale from a radius to its length in the SVG, and the centre."""
    if axes.get_yscale() != "linear":
        raise Untraceable("its live marks are on polar axes that are not linear")
    origin, edge = axes.get_rorigin(), axes.get_ylim()[1]
    centre, rim = (axes.transData + to_svg).transform([(0, origin), (0, edge)])
    slope = float(np.hypot(*(rim - centre)) / (edge - origin))
    return Scale(slope, -slope * origin, False), centre.tolist()


def _on_a_circle(
    renderer: Renderer, axes: Any, follows: tuple[bool, bool], angle: Any, radius: Any
) -> tuple[Any, Any]:
    if not all(follows):
        raise Untraceable("a live mark spans polar axes")
    scale, (across, down) = radial(axes, renderer.to_svg)
    angle = angle * axes.get_theta_direction() + axes.get_theta_offset()
    length = scaled(renderer, scale, radius, 1000)
    length = length + 0 * np.sqrt(length + 1e-6)  # what lies below the centre is not drawn
    return across + length * np.cos(angle), down - length * np.sin(angle)


def frame(axes: Axes, to_svg: Transform) -> list[tuple[float, float]]:
    """Return the span of the axes in the SVG, across and down."""
    corners = np.sort(to_svg.transform(axes.bbox.get_points()), axis=0).round(2)
    return [(low, high) for low, high in corners.T.tolist()]
