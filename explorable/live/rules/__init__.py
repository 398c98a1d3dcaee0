"""NumPy and Python, expressed through the few primitives that the script knows."""

from explorable.live.rules import (
    algebra,
    elementwise,
    histograms,
    indexing,
    python,
    reductions,
    shaping,
)

__all__ = ["algebra", "elementwise", "histograms", "indexing", "python", "reductions", "shaping"]
