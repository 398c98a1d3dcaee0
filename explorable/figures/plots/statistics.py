"""Histograms, steps, stems, boxes, stacks and pies."""

from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.container import BarContainer
from matplotlib.lines import Line2D

from explorable.figures.marks import geometry
from explorable.figures.marks.channels import extent, inexact
from explorable.figures.marks.flat import Line, Paths
from explorable.figures.marks.labels import Label
from explorable.figures.plots.call import Call, fixed, placeholder, plots
from explorable.figures.plots.lines import add_bars, oriented, written
from explorable.live.rules.histograms import bin_edges, counted
from explorable.live.rules.shaping import span
from explorable.live.value import as_data, plain
from explorable.refusal import Untraceable


def _datasets(x: Any) -> list[Any]:
    if isinstance(x, list | tuple) and len(x) and np.ndim(plain(x[0])):
        return [np.ravel(as_data(each)) for each in x]
    x = as_data(x)
    return list(x.T) if x.ndim == 2 else [np.ravel(x)]


@plots("hist")
def hist(
    call: Call, x: Any, bins: Any = None, range: Any = None, density: Any = False, **style: Any
) -> Any:
    sets, weights = _datasets(x), style.pop("weights", None)
    each = [1] * len(sets) if weights is None else _datasets(weights)
    bins = rcParams["hist.bins"] if bins is None else bins
    edges = bin_edges(np.concatenate(sets) if sets[1:] else sets[0], bins, range)
    given = [placeholder(values) for values in sets]
    *_, made = call(given if sets[1:] else given[0], edges, density=plain(density), **style)
    options = fixed("hist", density=density, **{k: style.get(k) for k in _HIST_OPTIONS})
    counts = [counted(values, edges, w) for values, w in zip(sets, each, strict=True)]
    kind = options["histtype"] or "bar"
    stacked = options["stacked"] or kind == "barstacked"
    if stacked and options["bottom"] is not None:
        raise Untraceable("a live stack of histograms has a bottom")
    tops = _heights(counts, edges, options, stacked)
    floor = 0 if options["bottom"] is None else options["bottom"]
    bottoms = [floor + (tops[k - 1] if k and stacked else 0 * top) for k, top in enumerate(tops)]
    axis = int(options["orientation"] == "horizontal")
    widths, artists = np.diff(edges), made if sets[1:] else [made]
    shift = {"left": -0.5, "right": 0.5}.get(options["align"], 0) * widths
    share = options["rwidth"] or (0.8 if sets[1:] and not stacked else 1)
    for k, (patches, bottom, top) in enumerate(zip(artists, bottoms, tops, strict=True)):
        if isinstance(patches, BarContainer):
            width = share * widths / (1 if stacked else len(sets))
            first = edges[:-1] + shift + (1 - share) / 2 * widths + (0 if stacked else k * width)
            add_bars(call, patches.patches, axis, (first, first + width), (bottom, floor + top))
        else:
            _add_steps(
                call, patches[0], axis, edges + shift[0], floor + top, bottom, kind != "step"
            )
    return tops if sets[1:] else tops[0], edges, made


_HIST_OPTIONS = ("cumulative", "bottom", "histtype", "align", "orientation", "rwidth", "stacked")


def _heights(counts: list[Any], edges: Any, options: dict[str, Any], stacked: bool) -> list[Any]:
    widths = np.diff(edges)
    if stacked:
        counts = [sum(counts[1 : k + 1], counts[0]) for k in range(len(counts))]
    if options["density"]:
        counts = [each / np.sum(counts[-1] if stacked else each) / widths for each in counts]
    if options["cumulative"]:
        order = slice(None, None, -1 if options["cumulative"] < 0 else None)
        masses = (each * widths if options["density"] else each for each in counts)
        counts = [np.cumsum(each[order])[order] for each in masses]
    return counts


def _add_steps(
    call: Call, patch: Any, axis: int, edges: Any, tops: Any, bottoms: Any, closed: bool
) -> None:
    """Outline steps, down to a baseline at both ends, or all along it if they are `closed`."""
    along = geometry.interleaved(edges[:-1], edges[1:])
    across = geometry.interleaved(tops, tops)
    if bottoms is not None:
        under = geometry.interleaved(*[bottoms + np.zeros_like(tops)] * 2)
        back = slice(None, None, -1) if closed else slice(-1, None)
        along = np.concatenate([along[:1], along, along[back]])
        across = np.concatenate([under[:1], across, under[back]])
    x, y = oriented(axis, along[None], across[None])
    call.add(Paths([patch], x, y, "area" if closed else "line", style=call.channels()))


@plots("stairs")
def stairs(call: Call, values: Any, edges: Any = None, *, baseline: Any = 0, **style: Any) -> Any:
    values = as_data(values)
    edges = span(values.size + 1) if edges is None else as_data(edges)
    start = np.ones(placeholder(edges).size - 1)
    patch = call(start, edges, baseline=placeholder(baseline), **style)
    axis = int(style.get("orientation") == "horizontal")
    closed = bool(np.ndim(baseline) or style.get("fill"))
    _add_steps(call, patch, axis, edges, values, baseline, closed)
    return patch


@plots("stem")
def stem(call: Call, *args: Any, bottom: Any = 0, **style: Any) -> Any:
    made = call(*args, bottom=placeholder(bottom), **style)
    axis = int(style.get("orientation") == "horizontal")
    data = [each for each in args if not isinstance(each, str)]
    heads = call.numbers(1 - axis, data[-1])
    at = call.numbers(axis, data[0]) if data[1:] else span(heads.size)
    call.add(
        Paths([made.stemlines], *oriented(axis, *geometry.segments(at, bottom, heads)), "line")
    )
    call.add(Line([made.markerline], *oriented(axis, *geometry.vectors(at, heads))))
    call.add(Line([made.baseline], *oriented(axis, *geometry.vectors(extent(at), bottom))))
    return made


@plots("boxplot")
def boxplot(call: Call, x: Any, **style: Any) -> Any:
    whis, sets = style.get("whis", rcParams["boxplot.whiskers"]), _datasets(x)
    if style.keys() & {"notch", "usermedians", "autorange"} or np.ndim(whis):
        raise Untraceable("its live boxes have notches, or medians or whiskers of their own")
    made = call([placeholder(each) for each in sets], **style | {"whis": plain(whis)})
    axis = int(style.get("orientation") == "horizontal" or style.get("vert") is False)
    for k, values in enumerate(map(inexact, sets)):
        low, middle, high = np.quantile(values, [0.25, 0.5, 0.75])
        inside = (values >= low - whis * (high - low)) & (values <= high + whis * (high - low))
        least = np.minimum(low, np.min(np.where(inside, values, np.inf)))
        most = np.maximum(high, np.max(np.where(inside, values, -np.inf)))
        levels: dict[str, list[Any]] = {
            "boxes": [[low, low, high, high, low]],
            "whiskers": [[low, least], [high, most]],
            "caps": [least, most],
            "medians": [middle],
            "means": [np.mean(values)],
            "fliers": [values[~inside]],
        }
        centre = made["medians"][k].get_xydata()[:, axis].mean()
        for name, parts in levels.items():
            for artist, level in zip(made[name][k * len(parts) :], parts, strict=False):
                at = centre if name == "fliers" else artist.get_path().vertices[:5, axis]
                x, y = oriented(axis, *geometry.vectors(at, level))
                line = isinstance(artist, Line2D)
                call.add(Line([artist], x, y) if line else Paths([artist], x[None], y[None]))
    return made


@plots("stackplot")
def stackplot(call: Call, x: Any, *args: Any, **style: Any) -> Any:
    layers = np.vstack([as_data(each) for each in args])
    if (baseline := style.get("baseline", "zero")) == "weighted_wiggle":
        raise Untraceable("its live stack has a weighted baseline")
    made = call(x, layers, **style)
    count = len(layers)
    shares = {"zero": 0, "sym": 0.5, "wiggle": (count - 0.5 - np.arange(count)[:, None]) / count}
    lower = -np.sum(layers * shares[baseline], axis=0)
    for fill, layer in zip(made, layers, strict=True):
        edges = geometry.band(call.numbers(0, x), lower, lower := lower + layer, None, False, None)
        call.add(Paths([fill], *edges, "band", style=call.channels()))
    return made


@plots("pie")
def pie(call: Call, x: Any, explode: Any = None, labels: Any = None, **style: Any) -> Any:
    parts, start, form = as_data(x), style.pop("startangle", 0), style.get("autopct")
    if any(map(style.get, ("shadow", "rotatelabels"))) or callable(form):
        raise Untraceable("its live pie has a shadow, turned labels or a function for its labels")
    made = call(np.ones(len(parts)) / len(parts), explode, labels, **style)
    shares = parts / np.sum(parts) if style.get("normalize", True) else parts
    turns = 360 * shares * (1 if style.get("counterclock", True) else -1)
    ends, radius = start + np.cumsum(turns), style.get("radius", 1)
    names, percents = (
        [*made.texts, [], []][:2] if form else (made.texts[0] if made.texts else [], [])
    )
    for k, patch in enumerate(made.wedges):
        cos, sin = (part[0] for part in geometry.arc(ends[k] - turns[k] / 2, 0, 2))
        out = 0 if explode is None else explode[k]
        centre = [
            at + out * step
            for at, step in zip(style.get("center", (0, 0)), (cos, sin), strict=True)
        ]
        sides = ends[k] - np.maximum(turns[k], 0), ends[k] - np.minimum(turns[k], 0)
        Paths([patch], *(row[None] for row in geometry.wedge(centre, radius, *sides, patch.width)))
        for texts, key, usual in ((names, "labeldistance", 1.1), (percents, "pctdistance", 0.6)):
            for text in texts[k : k + 1]:
                reach, offsets = radius * style.get(key, usual), ()
                if texts is percents:
                    text.set_text(written(form, 100 * shares[k]))
                else:
                    half = text.get_window_extent().width / 2
                    offsets = np.where(inexact(cos) > 0, half, -half), 0  # type: ignore[assignment]
                    text.set_ha("center")
                at = as_data(centre[0] + reach * cos), as_data(centre[1] + reach * sin)
                Label([text], *at, free=True, offsets=offsets)
    return made
