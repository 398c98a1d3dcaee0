"""Where a formula ends, and whether it is one at all: dollars are also money."""

import re
from typing import NamedTuple

from explorable.sources.latex import BadLatex

WORDS_IN_MATH = r"\\(?:text\w*|mbox)\s*\{(?:[^{}]|\{[^{}]*+\})*+\}"  # may hold dollars of its own
INLINE = re.compile(rf"\$`([^`]++)`\$|\$((?:{WORDS_IN_MATH}|\\.|[^\\$`])++)\$", re.DOTALL)
DISPLAY = re.compile(rf"\$\$((?:{WORDS_IN_MATH}|\\.|[^\\$`]|\$(?!\$))++)\$\$", re.DOTALL)
PARENTHESES = re.compile(r"\\\(((?:[^\\]|\\[^()])++)\\\)")
BRACKETS = re.compile(r"\\\[((?:[^\\]|\\[^\[\]])++)\\\]")
ENVIRONMENT_EDGE = re.compile(r"\\(begin|end)\s*\{[^{}]*\}")
DISPLAY_EDGE = re.compile(r"`[^`]*`|\$\$|\\(?:begin|end)(?=\s*\{)|\\.")
CLOSERS = {"$$": "$$", r"\[": r"\]", r"\begin": r"\end"}
DISPLAY_OPENER = re.compile("|".join(map(re.escape, CLOSERS)))
NOTATION = re.compile(r"[\\^_=]")


class Formula(NamedTuple):
    latex: str
    display: bool
    end: int


def formula_at(text: str, start: int, eager: bool = False) -> Formula | None:
    """Return the formula that `$`, `$$`, `\\(`, `\\[` or `\\begin` opens at `start`, if any.

    If `eager`, two dollars hold a formula unless the first is followed by an amount.
    """
    opener = text[start : start + 2]
    starts_line = start == 0 or text[start - 1] == "\n"
    if opener == r"\b":
        return _environment(text, start)
    found = {"$$": DISPLAY, r"\(": PARENTHESES, r"\[": BRACKETS}.get(opener, INLINE).match(
        text, start
    )
    if not found:
        if starts_line and (opener == "$$" or text[start : start + 3] == "\\[\n"):
            raise BadLatex(f"this {opener} is never closed; end the formula with {CLOSERS[opener]}")
        return None
    latex = found[found.lastindex or 0]
    if opener == r"\[":
        alone = starts_line and text[found.end() : found.end() + 1] in ("", "\n")
        if not alone and _is_bracketed_prose(latex):
            return None
    elif found.re is INLINE and found[2]:
        may_be_money = not eager or re.match(r"[\d.)]", found[2])
        if may_be_money and _is_money(found):
            return None
    return Formula(latex, opener in ("$$", r"\["), found.end())


def display_math_ahead(text: str, lines: list[str], line: int) -> tuple[int, bool]:
    """Follow a formula that `text`, on `line`, leaves open.

    Return the last line that it could reach, and whether it is closed there.
    """
    awaited = _still_open(text, [])
    may_hold_blanks = text.rstrip() in CLOSERS or text.startswith(r"\begin")
    while awaited and line < len(lines):
        if not (may_hold_blanks or lines[line].strip(" \t>")) or "```" in lines[line]:
            break
        line += 1
        if not _still_open(lines[line - 1], awaited):
            return line, True
    return line, False


def _still_open(line: str, awaited: list[str]) -> list[str]:
    """Update and return the closers that are awaited."""
    for edge in DISPLAY_EDGE.findall(line):
        if awaited and edge == awaited[-1]:
            awaited.pop()
        elif edge in CLOSERS and (not awaited or awaited[-1] == CLOSERS[edge] == r"\end"):
            awaited.append(CLOSERS[edge])
    return awaited


def _environment(text: str, start: int) -> Formula:
    depth = 0
    for edge in ENVIRONMENT_EDGE.finditer(text, start):
        depth += 1 if edge[1] == "begin" else -1
        if depth == 0:
            return Formula(text[start : edge.end()], True, edge.end())
    raise BadLatex(r"this \begin is never closed; add its \end, or put it in backticks")


def _is_bracketed_prose(inside: str) -> bool:
    """Editors escape brackets that are not links, as in \\[1\\] and \\[sic\\]."""
    return not NOTATION.search(inside.removeprefix("^")) and bool(
        re.fullmatch(r"[\^\d\s,–-]+", inside) or re.search(r"[^\W\d]{3}|@", inside)
    )


def _is_money(found: re.Match[str]) -> bool:
    text, inside = found.string, found[2]
    before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 2]
    notation = NOTATION.search(inside)
    if re.match(r"\d|\{\{", after) or re.match(r"\).", inside):  # $5-$20; cost ($) and gain ($)
        return "\\" not in inside or inside[-1].isspace() or inside[0] == ")"
    if before.isdigit() and not notation:  # 5$-6$
        return True
    amount = re.match(r"\s*(?:\.?\d|\{\{)", inside)
    if not inside[0].isspace() and not inside[-1].isspace():
        return bool(amount and not notation and re.search(r"\s[^\W\d]{2,}\s", inside))
    # With spaces inside the dollars, only what cannot be prose is a formula.
    if inside[-1].isspace() and re.match(r"[\w\\]", after):
        return True
    return not notation and bool(
        amount or re.search(r"[^\W\d]{2}", inside) or not re.search(r"\w", inside)
    )
