"""A widget's function that changes a figure made before it, as under `%matplotlib widget`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from explorable.figures.backend import show_again
from explorable.run.steps.names import function_names


def figures_reached(function: Any, arguments: Iterable[Any]) -> list[Figure]:
    """Return the figures of the artists that a function is given, or has in its variables."""
    values = [*arguments, *getattr(getattr(function, "__self__", None), "__dict__", {}).values()]
    if code := getattr(function, "__code__", None):
        values += [function.__globals__.get(name) for name in sorted(function_names(code).reads)]
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # it has no value yet
                values.append(cell.cell_contents)
    found = (artist.get_figure(root=True) for value in values for artist in _artists(value))
    return [figure for figure in dict.fromkeys(found) if isinstance(figure, Figure)]


def redrawing(function: Callable[..., Any], /, **arguments: Any) -> Any:
    """Call a function, and show the figures that it changed."""
    figures = figures_reached(function, arguments.values())
    for figure in figures:
        figure.stale = False
    result = function(**arguments)
    for figure in (figure for figure in figures if figure.stale):
        show_again(figure)
    return result


def _artists(value: Any) -> Iterator[Artist]:
    if type(value) is np.ndarray and value.dtype == object:
        value = list(value.flat)
    items = value[:100] if isinstance(value, list | tuple) else [value]
    return (item for item in items if isinstance(item, Artist))
