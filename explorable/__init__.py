"""Explorable explanations from Markdown, NumPy and matplotlib.

The names for authors load on first use, so that a build with nothing to compute starts quickly.
"""

lazy from explorable.run.page.claims import claim
lazy from explorable.run.page.figures import figure
lazy from explorable.run.page.values import button, choice, exact, slider, tabulate, toggle

__all__ = ["button", "choice", "claim", "exact", "figure", "slider", "tabulate", "toggle"]
