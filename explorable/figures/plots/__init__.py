"""The calls to matplotlib that take live arguments.

Each lets matplotlib make and style its artists from the starting values, and gives them marks. To
add one, write a function with `@plots(name)`, and give it a case in tests/figures/kinds.py.
"""

from explorable.figures.plots import fields, lines, shapes, space, statistics
from explorable.figures.plots.call import PLOTS, Call

__all__ = ["PLOTS", "Call", "fields", "lines", "shapes", "space", "statistics"]
