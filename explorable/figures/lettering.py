"""A label as flowing SVG text: words, live values and math."""

import json
import re
import unicodedata
from collections.abc import Callable
from functools import cache
from html import escape
from pathlib import Path

from explorable.figures.formulas import Run, formula_runs
from explorable.live import tokens
from explorable.live.graph import Node, exact_value
from explorable.live.program import survey
from explorable.refusal import Untraceable

_ADVANCES: dict[str, float] = json.loads(Path(__file__).with_name("widths.json").read_bytes())
SCRIPT_SIZE = 0.82
# While math is typeset, each live value is a private-use character: this one, plus its number.
_FIRST_HOLE = 0xF0000
_HOLE = re.compile("([\U000f0000-\U000ffffd])")


@cache
def runs_of(label: str, has_math: bool) -> list[Run]:
    parts = tokens.split(label)
    if not has_math:
        return [Run(part) for part in parts]
    if any(exact_value(part).item().count("$") > 1 for part in parts if isinstance(part, Node)):
        raise Untraceable("a live word in a label holds math")
    holed = "".join(p if isinstance(p, str) else chr(_FIRST_HOLE + k) for k, p in enumerate(parts))
    runs: list[Run] = []
    for position, piece in enumerate(re.split(r"(?<!\\)\$", holed)):
        if position % 2:
            runs += formula_runs(_HOLE.sub(r"{\\text{\1}}", piece))
        else:
            runs.append(Run(piece.replace(r"\$", "$")))
    return [
        run._replace(text=parts[ord(piece) - _FIRST_HOLE] if position % 2 else piece)
        for run in runs
        for position, piece in enumerate(_HOLE.split(str(run.text)))
        if piece
    ]


def width(runs: list[Run]) -> float:
    """Return the room that a label needs, in em, wherever the reader takes its live parts."""
    return sum(
        (_advance(run.text) if isinstance(run.text, str) else _widest(run.text))
        * (SCRIPT_SIZE if run.rise else 1)
        for run in runs
        if run.accent is None
    )


def _advance(text: str) -> float:
    return sum(_ADVANCES.get(character) or _guess(character) for character in text)


def _guess(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    return 1 if unicodedata.east_asian_width(character) in "WF" else 0.7


@cache
def _widest(text: Node) -> float:
    return max(_advance(value.item()) for value in survey([text])[0])


def markup(runs: list[Run], slot: Callable[[Node], int]) -> str:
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
