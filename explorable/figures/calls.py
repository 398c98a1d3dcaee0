"""Which calls to matplotlib may be given live values."""

import re
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from explorable.figures.live_axes import LIVE_CALLS, LiveAxes
from explorable.live.strings import as_labels
from explorable.live.value import replaced
from explorable.refusal import Untraceable

# On the artist of a live mark, these would give a frozen number, or have no effect.
_GEOMETRY = re.compile(
    r"(get_|set_)?(x?y?data|offsets|segments|paths?|verts|position|x|y|xy|width|height|bounds"
    r"|center|bbox|corners|window_extent)"
)


def is_drawing(function: Any) -> bool:
    if isinstance(getattr(function, "__self__", None), Artist):
        return True
    return str(getattr(function, "__module__", "")).startswith(("matplotlib.", "mpl_toolkits."))


def call(function: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    name, owner = getattr(function, "__name__", ""), getattr(function, "__self__", None)
    marks = getattr(getattr(owner, "axes", None), "marks", ())
    if any(owner is artist for mark in marks for artist in mark.artists) and any(
        map(_GEOMETRY.fullmatch, [name, *keywords])
    ):
        raise Untraceable(f"it calls {name}() on a live mark")
    args, keywords = as_labels(args), as_labels(keywords)
    if isinstance(owner, Axes) and not isinstance(owner, LiveAxes):
        args, keywords = _fixed(
            (args, keywords), f"it draws live data on {owner.name} axes of its own"
        )
    elif name not in LIVE_CALLS:
        args, keywords = _fixed((args, keywords), f"{name}() is given a live value")
    return function(*args, **keywords)


def _fixed(given: Any, why: str) -> Any:
    return replaced(given, lambda value: value.unless_live(why))
