"""The changes to matplotlib that no setting, subclass or backend can make."""

import warnings
from functools import cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from explorable.figures.intercepting import intercept
from explorable.figures.mathtext import check_backslashes
from explorable.live.value import plain
from explorable.patches import Patch
lazy from explorable.figures.saving import zoomed_out

# A panel is smaller than matplotlib's figure, and grows around whatever sticks out of it.
_LAYOUT_WARNINGS = "Tight layout not applied|.*changed to tight|.*not compatible with tight_layout"


@cache
def adjust_matplotlib() -> None:
    warnings.filterwarnings("ignore", _LAYOUT_WARNINGS, UserWarning)

    intercept()

    @Patch.GRID.around
    def grid(method: Any, axis: Axis, visible: Any = None, *args: Any, **keywords: Any) -> None:
        """A bare `grid()` asks for one. Left to toggle, it would take the house grid away."""
        method(axis, True if visible is None else visible, *args, **keywords)

    @Patch.SET_LIMITS.around
    def set_limits(method: Any, axis: Any, *ends: Any, auto: Any, emit: bool = True) -> Any:
        """Note which ends the author sets, and to what. They may be live."""
        if emit and auto is not None:
            earlier = (None, None) if auto or axis._get_autoscale_on() else vars(axis).get("asked")
            pairs = zip(ends, earlier or (None, None), strict=True)
            asked = (None, None) if auto else [old if new is None else new for new, old in pairs]
            for axes in axis._get_shared_axes():
                axes._axis_map[axis._get_axis_name()].asked = asked
        return method(axis, *plain(ends), auto=auto, emit=emit)

    @Patch.SET_WORDS.around
    def set_words(method: Any, artist: Artist, s: Any) -> None:
        """Check a label while the author's line is running, and before it is split into lines."""
        if isinstance(s, str) and "$" in s:
            check_backslashes(s)
        method(artist, s)

    @Patch.SET_DEPTHS.around
    def set_depths(method: Any, points: Any, zs: Any, *args: Any, **keywords: Any) -> None:
        """Take the real part, as for x and y. Complex depths would shade to complex colours."""
        method(points, np.real(zs) if np.iscomplexobj(zs) else zs, *args, **keywords)

    @Patch.SAVE_FIGURE.around
    def savefig(method: Any, figure: Figure, *args: Any, **keywords: Any) -> None:
        method(figure, *args, **zoomed_out(figure, keywords))

    @Patch.TEXT_WITH_EFFECTS.around
    def draw_text(method: Any, proxy: Any, *args: Any, **keywords: Any) -> None:
        """Keep text as text: matplotlib would apply the effects to outlines of its own font."""
        if hasattr(proxy._renderer, "takes_text_effects"):
            proxy._renderer.draw_text(*args, **keywords, effects=proxy._path_effects)
        else:
            method(proxy, *args, **keywords)
