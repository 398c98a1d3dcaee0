"""The text of an array, as `str` gives it."""

import math
from typing import Any

import numpy as np

from explorable.library.registry import member_of

# NumPy's `precision` and `suppress`, once a rehearsal has met the text of an array.
OPTIONS: list[Any] = []


def _floats(values: Any) -> list[str]:
    """Each has the digits that it needs, and their points are in line."""
    precision, suppress = OPTIONS
    sizes = [abs(x) for x in values if x and math.isfinite(x)] or [1]
    wide = max(sizes) >= 1e8 or (
        not suppress and (min(sizes) < 1e-4 or max(sizes) / min(sizes) > 1e3)
    )
    rows = []
    for x in values:
        digits, power = [*format(x, f".{precision}{'e' if wide else 'f'}").split("e"), ""][:2]
        whole, fraction = [*digits.split("."), ""][:2]
        while fraction.endswith("0"):
            fraction = fraction[:-1]
        rows.append((whole, fraction, power) if math.isfinite(x) else None)
    places = max([len(row[1]) for row in rows if row], default=0)
    powers = max([len(row[2]) for row in rows if row], default=0)

    def joined(whole: str, fraction: str, power: str) -> str:
        tail = f"e{power[0]}{'0' * (powers - len(power))}{power[1:]}" if wide else ""
        return f"{whole}.{fraction}{('0' if wide else ' ') * (places - len(fraction))}{tail}"

    return [joined(*row) if row else str(x) for row, x in zip(rows, values, strict=True)]


def _nested(words: list[str], shape: Any, depth: int) -> str:
    """Lines are 75 wide, with their brackets."""
    if len(shape) > 1:
        count = len(words) // shape[0]
        rows = [
            _nested(words[k * count : (k + 1) * count], shape[1:], depth + 1)
            for k in range(shape[0])
        ]
        return "[" + ("\n" * (len(shape) - 1) + " " * depth).join(rows) + "]"
    count = max((76 - 2 * depth) // (len(words[0]) + 1), 1)
    lines = [" ".join(words[k : k + count]) for k in range(0, len(words), count)]
    for k in range(len(lines) - 1):
        while lines[k].endswith(" "):
            lines[k] = lines[k][:-1]
    return "[" + ("\n" + " " * depth).join(lines) + "]"


@member_of("array", "__str__")
def array_text(a: Any) -> str:
    assert a.size <= 1000
    if not a.size:
        return "[]"
    values = a.ravel().tolist()
    assert isinstance(values[0], (int, float))
    words = _floats(values) if a.dtype == float else [str(x) for x in values]
    width = 5 if a.dtype == bool else max([len(word) for word in words])
    return _nested([" " * (width - len(word)) + word for word in words], np.shape(a), 1)
