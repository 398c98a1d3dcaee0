"""SVG path data."""

from itertools import pairwise, product

import numpy as np
from matplotlib.path import Path

from explorable.live.numbers import Array

# Outlines are cut this far from the origin: browsers give up on a very long path, or its dashes.
FAR = 1e4

MOST_POINTS, COLUMNS = 3_000, 3  # a longer outline is thinned to so many columns in a unit

_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}


def coordinates(values: Array, scale: int = 10) -> list[str]:
    """Round to a tenth of a unit. The odd half keeps ties alike here and in the script."""
    rounded = np.floor(np.minimum(np.maximum(values, -FAR), FAR) * scale + 0.5001) / scale
    return [f"{value:.8g}" for value in rounded.ravel().tolist()]


def path_data(path: Path, scale: int = 10) -> str:
    """Return the data of a cleaned matplotlib path."""
    sizes = abs(vertices := np.asarray(path.vertices))
    if (sizes <= FAR).all():
        return _commands(path, coordinates(vertices, scale))
    if (sizes > FAR).any():
        polygons = map(np.asarray, path.to_polygons(closed_only=False))
        return "".join(_outline(p, closed=(p[0] == p[-1]).all()) for p in polygons)
    return _commands(path, coordinates(np.nan_to_num(path.vertices), scale))


def exact_data(path: Path) -> str:
    """Return the data of a cleaned path, neither cut nor rounded to suit the present view."""
    return _commands(path, [f"{value:.7g}" for value in np.nan_to_num(path.vertices).flat])


def _commands(path: Path, numbers: list[str]) -> str:
    parts, previous = [], None
    for code, x, y in zip(
        np.asarray(path.codes).tolist(), numbers[::2], numbers[1::2], strict=True
    ):
        if code in _COMMANDS:
            repeated = code == previous != Path.MOVETO
            parts.append(f"{' ' if repeated else _COMMANDS[code]}{x} {y}")
        elif code == Path.CLOSEPOLY:
            parts.append("Z")
        previous = code
    return "".join(parts)


def mark_data(shape: str, x: Array, y: Array) -> list[str]:
    """Return the data of each path of a live mark, as the script's marks.js does.

    A line or an area has one path per row. A band has one path, between its two rows.
    """
    drawn, points = np.isfinite(x) & np.isfinite(y), np.stack([x, y], -1)
    if shape == "band":
        runs = _runs(drawn[0] & drawn[1])
        edges = (np.concatenate([points[0, run], points[1, run][::-1]]) for run in runs)
        return ["".join(_outline(edge, closed=True) for edge in edges)]
    return [
        "".join(_outline(row[run], closed=shape == "area") for run in _runs(shown))
        for row, shown in zip(points, drawn, strict=True)
    ]


def _outline(points: Array, closed: bool) -> str:
    if len(points) > MOST_POINTS:
        points = _thinned(points)
    if (abs(points) > FAR).any():
        points = np.array(_cut(points.tolist(), closed))
    return f"M{' '.join(coordinates(points))}{'Z' * bool(closed)}" if points.size else ""


def _thinned(points: Array) -> Array:
    """Of each run of points in one narrow column, keep the first, the extremes and the last."""
    starts = np.flatnonzero(np.diff(np.floor(points[:, 0] * COLUMNS), prepend=np.nan))
    order = np.lexsort([points[:, 1], np.searchsorted(starts, np.arange(len(points)), "right")])
    ends = np.append(starts[1:], len(points)) - 1
    return points[np.unique([starts, ends, order[starts], order[ends]])]


def _cut(points: list[list[float]], closed: bool) -> list[list[float]]:
    """Cut an outline at each side of the far square in turn, so that no edge changes its slope."""
    for axis, sign in product((0, 1), (1, -1)):
        kept = [point for point in points[:1] if sign * point[axis] <= FAR and not closed]
        for start, end in pairwise(points[-1:] * bool(closed) + points):
            before, after = (sign * point[axis] - FAR for point in (start, end))
            if (before <= 0) != (after <= 0):
                # A weight for each end, or the nearer would be lost in the rounding of the other.
                first, second = after / (after - before), before / (before - after)
                kept.append([first * a + second * b for a, b in zip(start, end, strict=True)])
            if after <= 0:
                kept.append(end)
        points = kept
    return points


def _runs(flags: Array) -> list[slice]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return [slice(start, stop) for start, stop in edges.reshape(-1, 2)]
