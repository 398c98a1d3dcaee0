"""Images, meshes, contours and arrows over a grid."""

from numbers import Integral
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.colors import LogNorm

from explorable.figures.marks import geometry
from explorable.figures.marks.arrows import Arrows
from explorable.figures.marks.channels import colour, extent, inexact, packed, shade
from explorable.figures.marks.contours import Contours
from explorable.figures.marks.flat import Paths
from explorable.figures.marks.images import Image, corners
from explorable.figures.plots.call import Call, asked_limits, placeholder, plots
from explorable.live.rules.shaping import span
from explorable.live.value import apply, as_data, is_live, lift, plain
from explorable.refusal import Untraceable


@plots("imshow", "matshow")
def imshow(call: Call, X: Any, cmap: Any = None, **style: Any) -> Any:
    data, ends, bounds = as_data(X), asked_limits(style), style.get("extent")
    if np.ndim(style.get("alpha", 1)):
        raise Untraceable("a live image has an alpha for each pixel")
    style |= {} if bounds is None else {"extent": placeholder(bounds)}
    start = np.clip(placeholder(data), 0, 1) if data.ndim == 3 else data
    image = (call if call.name == "imshow" else call.make)(start, cmap=cmap, **style)
    if bounds is None:
        rows, columns = (count - 0.5 for count in data.shape[:2])
        bounds = (-0.5, columns, *((rows, -0.5) if image.origin == "upper" else (-0.5, rows)))
    mark = Image([image], *corners(image, bounds), style=call.channels(), tight=True)
    if data.ndim == 3:
        mark.style["fill"] = packed(data / 255 if np.asarray(plain(X)).dtype.kind in "iu" else data)
    else:
        mark.shading = shade(image, data, *ends)
    mark.make_room()
    return image


@plots("pcolormesh", "pcolor")
def pcolormesh(call: Call, *args: Any, **style: Any) -> Any:
    values, ends = as_data(args[-1]), asked_limits(style)
    if values.ndim != 2:
        raise Untraceable("a live mesh has colours of its own")
    mesh = call(*args, **style)
    rows, columns = values.shape
    x, y = _grid(call, args[:-1]) or (span(columns + 1)[None], span(rows + 1)[:, None])
    if args[1:] and x.node.value.shape[1] == values.node.value.shape[1]:
        x, y = (_edges(_edges(centres).T).T for centres in (x, y))
    shading, bounds = shade(mesh, values, *ends), (x, y)
    linear = call.axes.get_xscale() == call.axes.get_yscale() == "linear"
    lined = len(mesh.get_edgecolor()) or style.get("shading") == "gouraud"
    if call.axes.name == "rectilinear" and linear and not lined and _is_even(x) and _is_even(y.T):
        across, down = x[0][[0, -1]], y[:, 0][[0, -1]]
        call.add(Image([mesh], across, down, style=call.channels(), shading=shading, tight=True))
        return mesh
    if style.get("shading") == "gouraud":
        raise Untraceable("a live mesh has Gouraud shading")
    x, y = (geometry.cells(side) for side in np.broadcast_arrays(x, y))
    call.add(Paths([mesh], x, y, style=call.channels(), shading=shading, bounds=bounds, tight=True))
    return mesh


def _grid(call: Call, args: Any) -> Any:
    """Return x and y with two axes each. One that a mesh only repeats has length 1."""
    if not args:
        return None
    x, y = call.point(*args)
    x, y = x if x.ndim == 2 else x[None], y if y.ndim == 2 else y[:, None]
    if not is_live(x) and not np.ptp(x.node.value, axis=0).any():
        x = lift(x.node.value[:1])
    if not is_live(y) and not np.ptp(y.node.value, axis=1).any():
        y = lift(y.node.value[:, :1])
    return x, y


def _edges(centres: Any) -> Any:
    if centres.node.value.shape[1] == 1:
        return centres
    half = np.diff(centres, axis=1) / 2
    parts = centres[:, :1] - half[:, :1], centres[:, :-1] + half, centres[:, -1:] + half[:, -1:]
    return np.concatenate(parts, axis=1)


def _is_even(edges: Any) -> bool:
    steps = np.diff(edges.node.value)
    return not is_live(edges) and len(steps) == 1 and np.allclose(steps, steps[0, 0], 1e-3, 0)


@plots("contour", "contourf")
def contour(call: Call, *args: Any, levels: Any = None, **style: Any) -> Any:
    if len(args) in (2, 4):
        *args, levels = args  # type: ignore[assignment]
    z, ends, filled = as_data(args[-1]), asked_limits(style), call.name == "contourf"
    if style.keys() & {"locator", "hatches"} or isinstance(style.get("norm"), LogNorm | str):
        raise Untraceable("its live contours have hatches, a locator or a logarithmic scale")
    if levels is None and z.node.kind == "bool":
        levels = [0, 0.5, 1] if filled else [0.5]
    below, above = (style.get("extend") in (side, "both") for side in ("min", "max"))
    if levels is None or isinstance(plain(levels), Integral) or not np.ndim(levels):
        count = 7 if levels is None else levels
        levels = apply("levels", extent(z), count, params=(below, above), kind="float")
    levels = as_data(levels)
    bounds = style.pop("extent", None)
    made = call(*args, levels=placeholder(levels), **style)
    x, y = _grid(call, args[:-1]) or _implied_grid(z, bounds, style.get("origin"))
    cuts = np.concatenate([[-1e250] * below, levels, [1e250] * above]) if filled else levels
    outlines = apply("contours", x, y, z, cuts, params=(filled,), kind="float")
    mark = Contours([made], outlines[0], outlines[1], "area" if filled else "line", levels)
    mark.style, mark.bounds, mark.tight = call.channels(), (x, y), True
    if made.colors is None:
        ends = [levels[k] if end is None else end for k, end in zip((0, -1), ends, strict=True)]
        mark.shading = shade(made, (cuts[:-1] + cuts[1:]) / 2 if filled else levels, *ends)
    elif is_live(levels) and not isinstance(made.colors, str) and not is_live(style["colors"]):
        mark.style["fill" if filled else "stroke"] = colour(made.colors, True)
    if not filled and made.monochrome and made.linestyles is None:
        mark.style["stroke-dasharray"] = _dashes_below_zero(made, levels)
    call.add(mark)
    return made


def _implied_grid(z: Any, bounds: Any, origin: Any) -> tuple[Any, Any]:
    rows, columns = z.shape
    if origin is None:
        left, right, bottom, top = (0, columns - 1, 0, rows - 1) if bounds is None else bounds
        x, y = span(columns) / (columns - 1), span(rows) / (rows - 1)
    else:
        left, right, bottom, top = (0, columns, 0, rows) if bounds is None else bounds
        x, y = (span(columns) + 0.5) / columns, (span(rows) + 0.5) / rows
        y = 1 - y if {"image": rcParams["image.origin"]}.get(origin, origin) == "upper" else y
    return (left + (right - left) * x)[None], (bottom + (top - bottom) * y)[:, None]


def _dashes_below_zero(made: Any, levels: Any) -> Any:
    name = {"--": "dashed", ":": "dotted", "-.": "dashdot"}.get(made.negative_linestyles)
    settings: Any = rcParams
    pattern = settings.get(f"lines.{name or made.negative_linestyles}_pattern", ())
    dashes = " ".join(f"{length * made.get_linewidth()[0]:.3g}" for length in pattern)
    return np.where(inexact(levels) < -1e-15 * (levels[-1] - levels[0]), dashes or "none", "none")


@plots("quiver")
def quiver(call: Call, *args: Any, scale: Any = None, width: Any = None, **style: Any) -> Any:
    if not isinstance(style.get("angles", ""), str):
        raise Untraceable("its live arrows are given their angles")
    ends = asked_limits(style)
    made = call(*args, scale=placeholder(scale), width=placeholder(width), **style)
    given = [np.atleast_1d(as_data(each)) for each in args]
    u, v, *values = given[2:] if len(args) > 3 else given
    rows, columns = u.shape if u.ndim == 2 else (1, u.shape[0])
    x, y = given[:2] if len(args) > 3 else (span(columns), span(rows))
    if x.ndim == y.ndim == 1 and (u.ndim == 2 or len(args) < 4):
        x, y = np.meshgrid(x, y)
    x, y, u, v = geometry.vectors(x, y, u, v)
    shading = shade(made, values[0], *ends) if values else None
    call.add(Arrows([made], x, y, u, v, scale, width, style=call.channels(), shading=shading))
    return made
