"""Having pyplot's functions and the artists' classes draw on the open sheet, if there is one."""

import sys
from collections.abc import Callable
from functools import wraps
from importlib.machinery import ModuleSpec, PathFinder
from types import FunctionType, ModuleType
from typing import Any

from matplotlib.artist import Artist

from explorable.figures.sketch import Sheet, Unsketchable, is_authors_frame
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
    Artist.__new__ = _new_artist  # type: ignore[assignment]
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        _wrap_all(pyplot)
    sys.meta_path.insert(0, _PyplotFinder())


def _new_artist(kind: type, /, *args: Any, **keywords: Any) -> Any:
    if (sheet := Sheet.current) and is_authors_frame(sys._getframe(1)):
        if is_authors_class(kind):
            raise Unsketchable
        return sheet.root(kind)(*args, **keywords)
    return object.__new__(kind)


class _PyplotFinder:
    """pyplot is loaded only by the pages that use it."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name != "matplotlib.pyplot" or not (spec := PathFinder.find_spec(name, path)):
            return None
        loader: Any = spec.loader
        run = loader.exec_module

        def exec_module(module: ModuleType) -> None:
            run(module)
            _wrap_all(module)

        loader.exec_module = exec_module
        return spec


def _wrap_all(pyplot: ModuleType) -> None:
    for name, function in list(vars(pyplot).items()):
        own = type(function) is FunctionType and function.__module__ == pyplot.__name__
        if own and not name.startswith("_") and name not in _LEFT_ALONE:
            _noted.add(wrapped := _wrapped(function))
            setattr(pyplot, name, wrapped)


def _wrapped(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def noted(*args: Any, **keywords: Any) -> Any:
        if not (sheet := Sheet.current):
            return function(*args, **keywords)
        if is_authors_frame(sys._getframe(1)) and function.__name__ != "savefig":
            return sheet.root(function)(*args, **keywords)
        if str(sys._getframemodulename(1)).startswith(("explorable.figures", "matplotlib.")):
            return function(*args, **keywords)
        raise Unsketchable  # another library draws

    return noted
