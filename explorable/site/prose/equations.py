"""Display formulas, with their labels and numbers."""

import re
from collections.abc import Callable, Iterable
from html import escape

from explorable.site.prose.mathml import convert, mended, rows, typeset
from explorable.site.prose.plain import text_of
from explorable.sources.latex import BadLatex, argument

NUMBERING = re.compile(r"\\(label|tag)(?![A-Za-z])(\*?)")
WHOLE = re.compile(
    r"\s*\\begin\s*\{(equation|displaymath|(?:fl)?align(?:ed)?|gather(?:ed)?|eqnarray)(\*?)\}"
    r"((?:(?!\\end\s*\{\1).)*)\\end\s*\{\1\2\}\s*",
    re.DOTALL,
)
ROW_TAG = "row"

# Takes a label and a tag, either of them empty; returns an id attribute and the number to show.
Numberer = Callable[[str, str], tuple[str, str]]


def display(latex: str, number: Numberer, macros: Iterable[str]) -> str:
    inside = latex
    while whole := WHOLE.fullmatch(inside):
        inside = whole[3]
        if whole[1] in ("equation", "displaymath"):
            latex = inside
    numbered = [_split_numbering(row) for row in rows(inside)] if NUMBERING.search(latex) else []
    anchor = shown = ""
    if sum(bool(label or tag) for _, label, tag in numbered) > 1:
        math = _with_numbered_rows(numbered, number, macros)
    else:
        latex, label, tag = _split_numbering(latex)
        math = typeset(latex, True, macros)
        if label or tag:
            anchor, shown = number(label, tag)
            shown = f'<span class="equation-number">{shown}</span>'
    return f'<div class="equation"{anchor}><div class="scroll">{math}</div>{shown}</div>'


def _split_numbering(latex: str) -> tuple[str, str, str]:
    """Return a formula without its label and tag, then those two."""
    given: dict[str, str] = {}
    while found := NUMBERING.search(latex):
        command = found[1]
        if command in given:
            raise BadLatex(
                rf"one line has two \{command}s; keep one, or give each a row of `align`"
            )
        text, end = argument(latex, found.end())
        if command == "tag":
            words = text if "\\" in text and "$" not in text else rf"\text{{{text}}}"
            text = escape(text_of(typeset(words, False, ())))
            text = text if found[2] else f"({text})"
        given[command] = text.strip()
        latex = latex[: found.start()] + latex[end:]
    return latex, given.get("label", ""), given.get("tag", "")


def _with_numbered_rows(
    numbered: list[tuple[str, str, str]], number: Numberer, macros: Iterable[str]
) -> str:
    def cell(found: re.Match[str]) -> str:
        anchor, shown = number(*numbered[int(found[1])][1:])
        return f'{anchor}><mtext class="equation-number">{shown}</mtext>'

    body = "\\\\".join(
        row + (rf"\tag{{{ROW_TAG}{index}}}" if label or tag else "")
        for index, (row, label, tag) in enumerate(numbered)
    )
    name = "align*" if re.search(r"(?<!\\)&", body) else "gather*"
    math = convert(rf"\begin{{{name}}}{mended(body)}\end{{{name}}}", True, macros)
    return re.sub(rf"><mtext>\({ROW_TAG}(\d+)\)</mtext>", cell, math)
