"""Having pyplot's functions and the artists' classes draw on the open sheet, if there is one."""

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any

from matplotlib.artist import Artist

from explorable.figures.sketch import Sheet, Unsketchable, is_authors_frame
from explorable.patches import Patch, wrap_pyplot
from explorable.refusal import is_authors_class

# These have nothing to do with any one figure.
_LEFT_ALONE = {"rc", "rc_context", "rcdefaults", "xkcd", "get_cmap", "imread", "imsave", "ion"}
_LEFT_ALONE |= {"ioff", "isinteractive", "switch_backend", "get_plot_commands", "set_loglevel"}
_noted: set[Any] = set()


def is_noted(function: Any) -> bool:
    if isinstance(function, type):
        return issubclass(function, Artist) and not is_authors_class(function)
    return type(function) is FunctionType and function in _noted


def intercept() -> None:
    Patch.NEW_ARTIST.replace(_new_artist)
    wrap_pyplot(_wrapped)


def _new_artist(kind: type, /, *args: Any, **keywords: Any) -> Any:
    if (sheet := Sheet.current) and is_authors_frame(sys._getframe(1)):
        if is_authors_class(kind):
            raise Unsketchable
        return sheet.root(kind)(*args, **keywords)
    return object.__new__(kind)


def _wrapped(function: Callable[..., Any]) -> Callable[..., Any]:
    if function.__name__ in _LEFT_ALONE:
        return function

    @wraps(function)
    def noted(*args: Any, **keywords: Any) -> Any:
        if not (sheet := Sheet.current):
            return function(*args, **keywords)
        if is_authors_frame(sys._getframe(1)) and function.__name__ != "savefig":
            return sheet.root(function)(*args, **keywords)
        if str(sys._getframemodulename(1)).startswith(("explorable.figures", "matplotlib.")):
            return function(*args, **keywords)
        raise Unsketchable  # another library draws

    _noted.add(noted)
    return noted
