"""The values behind colours: of a heat map's cells, a scatter's points, and contours."""

import base64
from typing import Any

import numpy as np
from matplotlib import colors
from matplotlib.image import AxesImage

from explorable.figures.marks.channels import limits_of
from explorable.figures.readouts.writing import Spec, name_of, numbers
from explorable.figures.renderer import Renderer, is_dense
from explorable.live.graph import behind
from explorable.live.value import is_live

MOST_CELLS = 1024  # whose values are written out
MOST_CARRIED = 144  # values that a table may have to hold for each state


def cells_of(artist: Any, renderer: Renderer) -> Spec | None:
    shading = _shading(artist)
    values = shading.values.node.value if shading else artist.get_array()
    if np.ndim(values) != 2:
        return None
    spec = {"cells": values.shape, **_edges(artist, values.shape)}
    placed = "x" in spec or "mark" in vars(artist)
    if placed and (exact := shades_of(artist, renderer)):
        return spec | exact
    if placed and values.size <= MOST_CELLS and not (shading and is_live(shading.values)):
        return spec | {"values": numbers(values)}
    return (scale := _colour_scale(artist, values, renderer)) and spec | scale


def shades_of(artist: Any, renderer: Renderer) -> Spec:
    """Return the slot of a live mark's values, if the page can have them at little cost."""
    if not (shading := _shading(artist)):
        return {}
    node = shading.values.node
    if not node.controls:
        return {"values": numbers(node.value)} if node.value.size <= MOST_CELLS else {}
    traced = all(each.op != "call" for each in behind([node], lambda each: bool(each.controls)))
    cheap = traced or (node.value.size <= MOST_CARRIED and not node.varying)
    return {"slot": renderer.slot(node, 0)} if cheap else {}


def levels_of(contours: Any, renderer: Renderer) -> Spec | None:
    """Return the level of each line, or the levels between which each band lies."""
    if is_dense(contours):
        return None
    spec: Spec = {"filled" if contours.filled else "joined": 1}
    # A band that the colour bar extends has no level on its outer side.
    spec["first"] = -int(contours.filled and contours.extend in ("min", "both"))
    if mark := vars(contours).get("mark"):
        return spec | {"slot": renderer.slot(mark.levels.node, 0), "levels": []}
    drawn = [k for k, path in enumerate(contours.get_paths()) if len(path.vertices) > 1]
    return spec | {"levels": numbers(contours.levels), "drawn": drawn}


def quantity_of(artist: Any, renderer: Renderer) -> Spec:
    """Return what an artist's colour bar calls its values."""
    bar = getattr(artist, "colorbar", None)
    label = bar and (bar.ax.get_ylabel() or bar.ax.get_xlabel())
    return {"quantity": name_of(label, renderer)} if label else {}


def _shading(artist: Any) -> Any:
    return getattr(vars(artist).get("mark"), "shading", None)


def _edges(artist: Any, shape: tuple[int, int]) -> Spec:
    """Return the edges of the columns and of the rows, or just the outer ones if they are even."""
    if artist.axes.name != "rectilinear":
        return {}
    if isinstance(artist, AxesImage):
        left, right, bottom, top = map(float, artist.get_extent())
        rows = [top, bottom] if artist.origin == "upper" else [bottom, top]
        return {"x": [left, right], "y": rows} if type(artist) is AxesImage else {}
    x, y = np.ma.filled(artist.get_coordinates(), np.nan).transpose(2, 0, 1)
    if x.shape == shape or np.ptp(x, axis=0).any() or np.ptp(y, axis=1).any():
        return {}
    return {"x": _lean(x[0]), "y": _lean(y[:, 0])}


def _lean(edges: Any) -> list[float | None]:
    even = np.allclose(np.diff(edges), edges[1] - edges[0], 1e-4, 0)
    return numbers(edges[[0, -1]] if even else edges)


def _colour_scale(artist: Any, values: Any, renderer: Renderer) -> Spec:
    """Return the colours of the map, with the values at even steps along it."""
    norm, cmap, shading = artist.norm, artist.get_cmap(), _shading(artist)
    finite = np.ma.masked_invalid(np.ma.asarray(values, float)).compressed()
    if not (finite.size and norm.scaled()) or isinstance(norm, colors.BoundaryNorm | colors.NoNorm):
        return {}
    low, high = limits_of(norm)
    if type(norm) in (colors.Normalize, colors.LogNorm):
        stops = [low, high]
    elif type(norm) is colors.TwoSlopeNorm:
        stops = [low, norm.vcenter, high]
    elif not shading:
        stops = list(norm.inverse(np.linspace(0, 1, cmap.N + 1)))
    else:
        return {}
    if shading:  # an end that follows the values has none beyond it
        whole = shading.values.node.kind in ("int", "bool")
        passed = [not any(n.op == "extent" for n in _behind(end)) for end in (low, high)]
    else:
        whole, passed = not (finite % 1).any(), [finite.min() < low, finite.max() > high]
    palette = cmap(np.arange(cmap.N), bytes=True)[:, :3].tobytes()
    return {
        "palette": base64.b64encode(palette).decode(),
        "stops": [_stop(stop, renderer) for stop in stops],
        "passed": [*map(int, passed)],
        "log": int(type(norm) is colors.LogNorm),
        "whole": int(whole),
    }


def _behind(end: Any) -> list[Any]:
    return [end.node, *end.node.args] if is_live(end) else []


def _stop(value: Any, renderer: Renderer) -> Any:
    if is_live(value):
        return [renderer.slot(value.node, 0)]
    return numbers(value.node.value if hasattr(value, "node") else value, 9)[0]
