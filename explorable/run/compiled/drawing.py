"""What stands for matplotlib's functions and objects in compiled code."""

import ast
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colorbar import Colorbar
from matplotlib.colors import Colormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patheffects import AbstractPathEffect
from matplotlib.ticker import TickHelper

from explorable.compile.expressions import Expressions, quoted
from explorable.compile.natives import Native
from explorable.compile.scopes import UNKNOWN, Uncompilable
from explorable.figures.intercepting import is_noted
from explorable.figures.sketch import MATPLOTLIB
from explorable.library.sketching import Colours

# Compiled code can only hand these on to a sketch, whose drawing has the real ones.
HANDED_ON = (Normalize, TickHelper, AbstractPathEffect)
_IN_SPACE = {"view_init", "plot3D", "scatter3D", "plot_surface", "plot_wireframe", "zaxis", "pane"}


def stand_in(value: Any) -> Any:
    if is_noted(value):
        return Native(f"sketchOf({MATPLOTLIB},{quoted(value.__name__)})")
    if isinstance(value, Colormap):
        table = [*value(np.arange(value.N)), value.get_under(), value.get_over(), value.get_bad()]
        return Colours(value.name, np.round(table, 7))
    return Native("{}") if isinstance(value, HANDED_ON) else None


def is_made_ahead(function: Any) -> bool:
    """Whether a call is made by the build, and only its result is compiled."""
    if isinstance(function, type):
        return issubclass(function, HANDED_ON)
    from_matplotlib = str(getattr(function, "__module__", "")).startswith("matplotlib.")
    return from_matplotlib and getattr(function, "__name__", "") == "get_cmap"


def made_ahead(function: Any, node: ast.Call, writer: Expressions) -> str:
    def fixed(argument: ast.expr) -> Any:
        if (value := writer.static(argument)) is not UNKNOWN:
            return value
        try:
            return eval(ast.unparse(argument), {"__builtins__": {}})
        except NameError:
            if isinstance(argument, ast.BinOp):  # such as np.pi / 2
                parts = (ast.Constant(fixed(side)) for side in (argument.left, argument.right))
                return fixed(ast.BinOp(next(parts), argument.op, next(parts)))
            raise Uncompilable(f"{function.__name__}() of a variable is not compiled") from None

    keywords = {str(keyword.arg): fixed(keyword.value) for keyword in node.keywords}
    return writer.linker.constant(function(*map(fixed, node.args), **keywords))


@cache
def _attributes() -> set[str]:
    return {name for kind in (Axes, Axis, Figure, Colorbar) for name in dir(kind)} | _IN_SPACE


def may_be_matplotlibs(name: str) -> bool:
    held = ("xaxis", "yaxis", "spines", "ax", "figure", "patch")
    return name in _attributes() or name in held or name.startswith(("set_", "get_", "trans"))
