"""The calls of 3-D axes."""

from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba

from explorable.figures.marks import geometry
from explorable.figures.marks.channels import shade
from explorable.figures.plots.call import Call, asked_limits, fixed, plots
from explorable.figures.plots.lines import scattered
from explorable.live.value import as_data, is_live, plain
from explorable.refusal import Untraceable
lazy from explorable.figures.marks.solid import Cloud, Curve, Faces, Wires, Words


@plots("view_init", in_space=True)
def view_init(
    call: Call, elev: Any = None, azim: Any = None, roll: Any = None, **rest: Any
) -> None:
    call.function(*plain([elev, azim, roll]), **fixed("view_init", **rest))
    axes, given = call.axes, (elev, azim, roll)
    usual = axes.elev, axes.azim, axes.roll
    axes.angles = [own if is_live(own) else start for own, start in zip(given, usual, strict=True)]


@plots("plot", "plot3D", in_space=True)
def plot(call: Call, xs: Any, ys: Any, *args: Any, **style: Any) -> Any:
    if style.get("zdir", "z") != "z":
        raise Untraceable("a live line lies on another plane")
    zs, *rest = args if args and not isinstance(args[0], str) else (style.pop("zs", 0), *args)
    lines = call.make(xs, ys, zs, *rest, **style)
    x, y, z = geometry.vectors(xs, ys, zs)
    Curve(lines, x, y, z, marker_style=call.marker_channels(), style=call.channels())
    return lines


@plots("scatter", "scatter3D", in_space=True)
def scatter(
    call: Call, xs: Any, ys: Any, zs: Any = 0, *, s: Any = None, c: Any = None, **style: Any
) -> Any:
    if style.get("zdir", "z") != "z":
        raise Untraceable("live points lie on another plane")
    points = geometry.vectors(xs, ys, zs)
    made, shading = scattered(call, points, s, c, style)
    Cloud([made], *points, style=call.channels(), shading=shading)
    return made


@plots("text", "text3D", in_space=True)
def text(call: Call, x: Any, y: Any, z: Any, s: Any, **style: Any) -> Any:
    made = call.function(*plain([x, y, z]), s, **fixed("text", **style))
    Words([made], *map(as_data, (x, y, z)))
    return made


@plots("plot_surface", "plot_wireframe", in_space=True)
def surface(call: Call, X: Any, Y: Any, Z: Any, **style: Any) -> Any:
    grid: Any = np.broadcast_arrays(*map(as_data, (X, Y, Z)))
    (x, y, z), ends = grid, asked_limits(style)
    if z.node.varying or style.keys() & {"facecolors", "lightsource"}:
        raise Untraceable("a live surface has a live size, or colours or a light of its own")
    wired = call.name == "plot_wireframe"
    if not wired and not style.get("cmap") and "color" not in style:
        style["color"] = call.axes._get_lines.get_next_color()
    made = call.make(*grid, **style)
    places = np.arange(z.size).reshape(z.shape)
    rows, columns = (_picked(places.shape[k], "rc"[k], style, wired) for k in (0, 1))
    if wired:
        Wires([made], x, y, z, _padded([*places[rows], *places.T[columns]]), style=call.channels())
        return made
    rims = [
        _rim(places[top : bottom + 1, left : right + 1])
        for top, bottom in pairwise(rows)
        for left, right in pairwise(columns)
    ]
    mark = Faces([made], x, y, z, _padded(rims), style=call.channels())
    if style.get("cmap"):
        mark.shading = shade(made, np.mean(mark.outlines(z), axis=1), *ends)
    elif style.get("shade", True):
        mark.lit = np.array(to_rgba(fixed("plot_surface", color=style["color"])["color"]))
    return made


def _picked(count: int, letter: str, style: dict[str, Any], wired: bool) -> list[int]:
    """Return the rows or the columns of a grid that are drawn."""
    if style.keys() & {"rstride", "cstride"}:
        stride = style.get(f"{letter}stride", 1 if wired else 10)
    else:
        most = style.get(f"{letter}count", 50)
        stride = most and -(-count // most)
    return [*range(0, count - 1, stride), count - 1] if stride else []


def _rim(patch: Any) -> Any:
    return np.concatenate([patch[0, :-1], patch[:-1, -1], patch[-1, :0:-1], patch[:0:-1, 0]])


def _padded(rows: list[Any]) -> Any:
    """A short outline repeats its last point."""
    places = np.arange(max(map(len, rows)))
    return np.array([row[np.minimum(places, len(row) - 1)] for row in rows])
