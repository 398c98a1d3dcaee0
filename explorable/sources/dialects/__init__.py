"""Jupyter's, MyST's and Quarto's Markdown, each read into the tree that our own gives."""

import re
from typing import Literal

from explorable.placeholders import CELL, QUARTO

type Dialect = Literal["", "jupyter", "myst", "quarto"]

DIRECTIVE = r"\{([A-Za-z][\w:.-]*)\}"
_MYST = re.compile(
    rf"^[ \t>]*(?:```++|~~~++|:::++)[ \t]*{DIRECTIVE}|(?<![`\\$]){DIRECTIVE}`", re.MULTILINE
)
_MYST_MATTER = re.compile(r"\s*---[ \t]*\n(?:(?!---).*\n)*?(?:jupytext|kernelspec|myst|mystnb):")


def dialect_of(text: str) -> Dialect:
    if text.startswith((CELL, QUARTO)):
        return "jupyter" if text.startswith(CELL) else "quarto"
    return "myst" if has_myst_matter(text) or _MYST.search(text) else ""


def has_myst_matter(text: str) -> bool:
    return bool(_MYST_MATTER.match(text))
