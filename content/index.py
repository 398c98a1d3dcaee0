import numpy as np
from penalties import absolute_fit, squared_fit
from roles import ABSOLUTE, AID, SQUARED, name_lines, set_height, targets

from explorable import claim, figure, slider

across = slider(8.6, 0.4, 9.6, step=0.2, label="across")
up = slider(1, 0.4, 9.6, step=0.2, label="up")

x = np.array([0.9, 1.9, 3.1, 4.3, 5.1, 6.5, 7.5, across])
y = np.array([2.2, 3.3, 3.6, 5.0, 5.1, 6.6, 6.9, up])
by_squares, by_sizes = squared_fit(x, y), absolute_fit(x, y)

first, second = np.polyval(by_squares, x) - y, np.polyval(by_sizes, x) - y
claim(
    "CL-000",
    "Wherever the cover’s point is put, one line has the lower squared error and the other the "
    "lower absolute error.",
    (np.sum(first**2) < np.sum(second**2)) & (np.sum(abs(second)) < np.sum(abs(first))),
    always=True,
)


@figure("FIG-000")
def two_answers(ax):
    """Seven points along a rising trend, and an eighth that you move. The best line by squared
    error has slope {{ by_squares[0]:.2f }}; by absolute error, {{ by_sizes[0]:.2f }}."""
    set_height(235, ax)
    ends = np.array([0, 10])
    squared, absolute = np.polyval(by_squares, ends), np.polyval(by_sizes, ends)
    ax.fill_between(ends, squared, absolute, color=SQUARED["color"], alpha=0.09, linewidth=0)
    ax.plot(ends, squared, **SQUARED, linewidth=2.6)
    ax.plot(ends, absolute, **ABSOLUTE, linewidth=2.6)
    names = ["best by\nsquared error", "best by\nabsolute error"]
    name_lines(ax, 10.4, [squared[1], absolute[1]], names, [SQUARED, ABSOLUTE], apart=2)
    targets(ax, x, y, markersize=7.5)
    hint = "drag me" if across == 8.6 and up == 1 else ""
    ax.text(7.8, 1, hint, color=AID, ha="right", va="center")
    ax.set(xlim=(0, 13), ylim=(-0.4, 11))
    ax.set_axis_off()
