"""Making a call to matplotlib whose arguments may be live."""

import re
import sys
from inspect import signature
from typing import Any

from matplotlib.artist import Artist
from matplotlib.colors import Normalize

from explorable.live.strings import as_labels
from explorable.live.value import is_live, replaced
from explorable.refusal import Untraceable
lazy from explorable.figures.marks.mark import mark_of
lazy from explorable.figures.plots import PLOTS, Call

# On the artist of a live mark, these would give a frozen number, or have no effect.
_GEOMETRY = re.compile(
    r"(get_|set_)?(x?y?1?2?|x?y?data|data_3d|3d_properties|offsets|segments|paths?|verts|position"
    r"|width|height|bounds|center|bbox|corners|window_extent|radius|angle|sizes|extent|UVC|norm)"
    r"|get_(array|clim)|legend_elements|autoscale"
)
_PAINT = re.compile(r"(set_)?(.*colors?|c|fc|ec|mfc|mec|alpha|.*widths?|lw|ms|markersize)")
_LIMITS = {"set_xlim", "set_ylim", "xlim", "ylim", "axis", "set_rlim"}
_TAKE_MARKS = {"legend", "figlegend", "colorbar", "sci", "set_clip_path", "setp"}


def is_drawing(function: Any) -> bool:
    if isinstance(getattr(function, "__self__", None), Artist):
        return True
    return str(getattr(function, "__module__", "")).startswith(("matplotlib.", "mpl_toolkits."))


def call(function: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    name, owner = getattr(function, "__name__", ""), getattr(function, "__self__", None)
    args = as_labels(args)
    keywords = {key: v if _PAINT.fullmatch(key) else as_labels(v) for key, v in keywords.items()}
    if name in ("set_rmax", "set_rmin"):  # these leave no sign that the limit was asked for
        limit = [*args, *keywords.values()][0]
        return function.__self__.set_ylim(*((None, limit) if name == "set_rmax" else (limit, None)))
    _check_changes(name, [owner] if name != "setp" else args[:1], keywords)
    marked = any(map(_is_marked, [*args, *keywords.values()]))
    colours = name in ("set_array", "set_clim", "clim") and (name == "clim" or _is_marked(owner))
    if is_live([args, keywords]) or marked or colours:
        if (plot := PLOTS.get((name, _in_space(function)))) and _fits(plot, args, keywords):
            return plot(Call(function, name), *args, **keywords)
        if marked and name not in _TAKE_MARKS:
            raise Untraceable(f"it gives a live mark to {name}()")
    limits = {key: keywords[key] for key in ("xlim", "ylim") if key in keywords}
    if name not in _LIMITS or _in_space(function):
        rest = {key: value for key, value in keywords.items() if key not in limits}
        why = f"{name}() is given a live value"
        args, keywords = replaced((args, rest), lambda value: value.unless_live(why))
        keywords |= limits
    return function(*args, **keywords)


def _fits(plot: Any, args: Any, keywords: dict[str, Any]) -> bool:
    try:
        signature(plot).bind(None, *args, **keywords)
    except TypeError:
        return False
    return "data" not in keywords


def _in_space(function: Any) -> bool:
    axes = getattr(function, "__self__", None)
    if getattr(function, "__module__", "") == "matplotlib.pyplot":
        pyplot = sys.modules["matplotlib.pyplot"]
        axes = pyplot.get_fignums() and pyplot.gcf().axes and pyplot.gca()
    return getattr(axes, "name", "") == "3d"


def _is_marked(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return bool(value) and isinstance(value[0], Artist) and any(map(_is_marked, value))
    if isinstance(value, Normalize):
        return is_live(vars(value).get("live_limits"))
    return isinstance(value, Artist) and "mark" in vars(value)


def _check_changes(name: str, targets: Any, keywords: dict[str, Any]) -> None:
    for target in filter(_is_marked, targets):
        mark = mark_of(target[0] if isinstance(target, list | tuple) else target)
        names = [name, *keywords]
        restyled = getattr(mark, "style", None) and any(map(_PAINT.fullmatch, names))
        if restyled or any(map(_GEOMETRY.fullmatch, names)):
            raise Untraceable(f"it calls {name}() on a live mark")
