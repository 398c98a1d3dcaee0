"""Which artists are curves, points, bars, cells or contours."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection, PathCollection, PolyQuadMesh, QuadMesh
from matplotlib.container import BarContainer
from matplotlib.contour import ContourSet
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon, StepPatch

from explorable.figures.readouts.shading import cells_of, levels_of, shades_of
from explorable.figures.readouts.writing import Spec, name_of, numbers
from explorable.figures.renderer import Renderer, is_dense

MOST_POINTS, MOST_VERTICES, MOST_BARS = 200, 40, 500  # that are written out


def series_of(artist: Any, renderer: Renderer) -> Spec | None:
    axes, live = artist.axes, "mark" in vars(artist)
    if live and (bars := next((b for b in _bars(axes) if _shown(b)[:1] == [artist]), None)):
        return _named(bars, axes, renderer) | {"bars": int(bars.orientation == "vertical")}
    if isinstance(artist, PathCollection):
        in_data = artist.get_offset_transform() is axes.transData
        return _named(artist, axes, renderer) | _points(artist, renderer) if in_data else None
    if artist.get_transform() is not axes.transData:
        return None
    if isinstance(artist, AxesImage | QuadMesh | PolyQuadMesh):
        return cells_of(artist, renderer)
    if isinstance(artist, ContourSet):
        return levels_of(artist, renderer)
    if isinstance(artist, Line2D):
        return (spec := _line(artist)) and _named(artist, axes, renderer) | spec
    is_outline = isinstance(artist, Polygon) and not artist.get_closed()  # as of a histogram
    if is_outline or isinstance(artist, LineCollection | StepPatch):
        return _named(artist, axes, renderer) | {"joined": 1}
    return None


def fixed_bars(axes: Any, renderer: Renderer) -> Iterator[Spec]:
    """Yield each set of fixed bars, with two opposite corners for each bar."""
    for bars in _bars(axes):
        shown = _shown(bars)
        fixed = not any(vars(bar).keys() & {"mark", "shown"} for bar in shown)
        if fixed and 0 < len(shown) <= MOST_BARS:
            x, y = np.array([bar.get_bbox().get_points() for bar in shown], float).T.swapaxes(1, 2)
            spec = {"bars": int(bars.orientation == "vertical"), "x": numbers(x), "y": numbers(y)}
            yield _named(bars, axes, renderer) | spec


def _bars(axes: Any) -> list[Any]:
    found = [each for each in axes.containers if isinstance(each, BarContainer)]
    return found if axes.name == "rectilinear" else []


def _shown(bars: Any) -> list[Any]:
    return [bar for bar in bars.patches if bar.get_visible() and bar.axes]


def _line(line: Any) -> Spec:
    joined = line.get_linestyle() != "None"
    dotted = line.get_marker() not in ("None", "none", "", " ") and not line.get_markevery()
    spec: Spec = {name: 1 for name, holds in (("joined", joined), ("dotted", dotted)) if holds}
    if not spec or "mark" in vars(line) or (joined and line.get_drawstyle() != "default"):
        return spec
    points = np.asarray(line.get_xydata())
    short = len(points) <= (MOST_POINTS if dotted else MOST_VERTICES)
    if short and not _beyond(line.axes, points).any():
        spec |= {"x": numbers(points[:, 0]), "y": numbers(points[:, 1])}
    return spec


def _points(artist: Any, renderer: Renderer) -> Spec:
    spec: Spec = {"dotted": 1}
    if "mark" in vars(artist):
        return spec | shades_of(artist, renderer)
    points = np.ma.filled(artist.get_offsets().astype(float), np.nan)
    # Points of one style are markers, whose places the script can read.
    styles = artist.get_sizes(), artist.get_facecolor(), artist.get_edgecolor(), artist.get_paths()
    varied = artist.get_array() is not None or max(map(len, styles)) > 1
    if is_dense(artist) or (len(points) > MOST_POINTS and not varied):
        return spec
    kept = np.isfinite(points).all(axis=1) & ~_beyond(artist.axes, points)
    if np.shape(artist.get_array()) == kept.shape:
        spec["values"] = numbers(artist.get_array()[kept])
    return spec | {"x": numbers(points[kept, 0]), "y": numbers(points[kept, 1])}


def _beyond(axes: Any, points: Any) -> Any:
    """Return which points no view of the axes shows. Those must not be published."""
    found = np.zeros(len(points), bool)
    for axis, values in zip((axes.xaxis, axes.yaxis), points.T, strict=True):
        low, high = sorted(axis.get_view_interval())
        if "view" not in vars(axis) and (axes.name != "polar" or axis is axes.yaxis):
            found |= (values < low) | (values > high)
    return found


def _named(artist: Any, axes: Any, renderer: Renderer) -> Spec:
    """A name that no legend shows is not published either."""
    legends = filter(None, [axes.get_legend(), *axes.get_figure(root=True).legends])
    shown = {text.get_text() for legend in legends for text in legend.get_texts()}
    labels = [artist.get_label(), *(bar.get_label() for bar in getattr(artist, "patches", ())[:1])]
    labels += [each.get_label() for each in axes.containers if each and each[0] is artist]
    return next(({"name": name_of(label, renderer)} for label in labels if label in shown), {})
