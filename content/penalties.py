"""Penalties for an error e = prediction − target, and the straight lines that they pick."""

import math

import numpy as np


def huber(e, delta):
    """A square as far as δ, and a straight line for the rest."""
    near = np.minimum(abs(e), delta)
    return near**2 / 2 + delta * (abs(e) - near)


def pinball(e, tau):
    return np.maximum(-tau * e, (1 - tau) * e)


def squared_fit(x, y, weights=None):
    """Return the slope and intercept with the least squared error."""

    def mean(values):
        return np.average(values, weights=weights)

    centred = x - mean(x)
    slope = mean(centred * y) / mean(centred**2)
    return slope, mean(y) - slope * mean(x)


def huber_fit(x, y, delta=1.5):
    """Fit by least squares again and again, with less weight on each point further off than δ."""
    line = squared_fit(x, y)
    while True:
        miss = abs(np.polyval(line, x) - y)
        previous, line = line, squared_fit(x, y, weights=delta / np.maximum(miss, delta))
        if math.dist(line, previous) < 1e-12:
            return line


def absolute_fit(x, y):
    """Some line with the least absolute error passes through two of the points: try each pair."""
    i, j = np.triu_indices(len(x), 1)
    slopes = (y[j] - y[i]) / (x[j] - x[i])
    intercepts = y[i] - slopes * x[i]
    best = np.argmin(abs(np.outer(slopes, x) + intercepts[:, None] - y).sum(axis=1))
    return slopes[best], intercepts[best]
