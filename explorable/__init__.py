"""Explorable explanations from Markdown, NumPy and matplotlib.

The names for authors load on first use, so that a build with nothing to compute starts quickly.
"""

lazy from explorable.figures.registry import figure
lazy from explorable.live.controls import choice, exact, slider
lazy from explorable.live.tables import tabulate
lazy from explorable.run.worker.claims import claim

__all__ = ["choice", "claim", "exact", "figure", "slider", "tabulate"]
