"""Live values: NumPy arithmetic, recorded so that a small script can replay it."""

from explorable.live import rules, strings

__all__ = ["rules", "strings"]
