"""Text that flows along one line, and the room that it takes in the theme's fonts."""

import json
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from explorable.live.graph import Node, exact_value
from explorable.live.program import survey

SCRIPT_SIZE = 0.82
_ADVANCES: dict[str, dict[str, float]] = json.loads(
    Path(__file__).with_name("widths.json").read_bytes()
)


class Run(NamedTuple):
    text: str | Node
    italic: bool = False
    rise: float = 0  # of a script, in em of the label's own size
    accent: float | None = None  # for a mark over the letter before: how far it is lifted

    @property
    def size(self) -> float:
        return SCRIPT_SIZE if self.rise else 1


def width(runs: Iterable[Run]) -> float:
    """Return the room that text needs, in em, wherever the reader takes its live parts."""
    return sum(
        run.size
        * (_advance(run.text, run.italic) if isinstance(run.text, str) else _widest(run.text))
        for run in runs
        if run.accent is None
    )


def _advance(text: str, italic: bool = False) -> float:
    advances = _ADVANCES["italic" if italic else "upright"]
    return sum(advances.get(character) or _guess(character) for character in text)


def _guess(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    return 1 if unicodedata.east_asian_width(character) in "WF" else 0.7


@cache
def _widest(text: Node) -> float:
    return max(_advance(value.item()) for value in survey([text])[0])


def markup(runs: Iterable[Run], slot: Callable[[Node], int]) -> str:
    parts, level = [], 0.0
    for text, italic, rise, accent in runs:
        attributes = ' class="math" font-style="italic"' * italic
        size, height = SCRIPT_SIZE if rise else 1, rise + (accent or 0)
        if accent is not None:
            if text == "→":  # the only mark that is a symbol in its own right
                size, height = size / 2, height + 0.5
            attributes += f' class="math" dx="{-0.36 / size:.2f}em"'
        if size != 1:
            attributes += f' font-size="{size:.0%}"'
        if height != level:
            attributes += f' dy="{(level - height) / size:.2f}em"'
        if isinstance(text, Node):
            attributes += f' data-text="{slot(text)}"'
            text = exact_value(text).item()
        text = escape(str(text), quote=False)
        parts.append(f"<tspan{attributes}>{text}</tspan>" if attributes else text)
        level = height
    return "".join(parts)
