"""One colour and one mark per role, for every figure of the guide."""

import numpy as np

TARGET, PREDICTION, ERROR, AID = "black", "C0", "C1", "C7"

# Each family of losses keeps its colour, and a dash for readers who cannot tell colours apart.
SQUARED = {"color": "C3"}
ABSOLUTE = {"color": "C2", "linestyle": (0, (4, 2))}
OTHER = {"color": "C4", "linestyle": (0, (1, 1.8)), "dash_capstyle": "round", "linewidth": 2.2}
HINGE = {"color": "C6", "linestyle": (0, (5, 1.5, 1, 1.5))}

REFERENCE = {"color": AID, "linewidth": 1, "linestyle": (0, (3, 3))}


def set_height(points, *panels):
    for ax in panels:
        ax.figure.set_size_inches(400 / 72, points / 72)


def targets(ax, x, y, **style):
    ax.plot(x, y, "o", color=TARGET, zorder=4, **style)


def predictions(ax, x, y, **style):
    ax.plot(x, y, "o", color=PREDICTION, markerfacecolor="white", zorder=5, **style)


def gaps(ax, x, target, prediction, **style):
    ax.vlines(x, target, prediction, color=ERROR, **style)


def name_lines(ax, x, heights, names, looks, *, apart):
    """Name lines at their ends, in their colours, keeping the names at least `apart` apart."""
    lifted, lowered = list(np.sort(heights)), list(np.sort(heights))
    for k in range(1, len(names)):
        lifted[k] = max(lifted[k], lifted[k - 1] + apart)
        lowered[-k - 1] = min(lowered[-k - 1], lowered[-k] - apart)
    ranks = np.argsort(np.argsort(heights))
    places = np.mean([lifted, lowered], axis=0)[ranks]
    for place, name, look in zip(places, names, looks, strict=True):
        ax.text(x, place, name, color=look["color"], va="center")
