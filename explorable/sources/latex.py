"""What must be known of a formula before the page's Python runs: comments and macros."""

import re

from explorable.sources.pieces import Pieces
lazy from explorable.sources import mathjax

COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)", re.DOTALL)
TOKEN = re.compile(r"\\(?:[A-Za-z]+|.)|\S", re.DOTALL)
VALUE = r"\\val\s*\{(?:[^{}]|\{[^{}]*+\})*+\}"
# Double braces are LaTeX's own in math, but no formula holds a name with a format.
FORMATTED_VALUE = re.compile(r"\{\{\s*([A-Za-z_][^{}:\\]{0,80}:[+,]*\.\d+[feg%])\s*\}\}")
BRACED = re.compile(r"\{\{([^{}\\]{1,200})\}\}")
# Equation editors double the braces of arguments, as in \frac{{a + b}}{{2}}.
DOUBLED_ARGUMENT = re.compile(r"(?<=[A-Za-z^_{}\]])\{\{(?! )(?![^{}]*[^\W\d]{2})")
DEFINITION = re.compile(
    r"\\require(?=\s*\{)|\\(?:(?:re)?newcommand|def|(?P<operator>DeclareMathOperator))(?P<star>\*?)"
    r"\s*\{?\s*\\(?P<name>[A-Za-z]+)\s*\}?(?:\s*\[\d\]|(?:#\d)*)"
)
MOST_EXPANSIONS = 2000
LONGEST_FORMULA = 50_000


class BadLatex(Exception):
    """Its message gives the cause and the remedy."""

    def __init__(self, message: str, culprit: str = "") -> None:
        super().__init__(message)
        self._culprit = culprit

    def lines_into(self, latex: str) -> int:
        """Return how many lines of a formula come before the fault, if that is known."""
        found = self._culprit and re.search(rf"{re.escape(self._culprit)}(?![A-Za-z])", latex)
        return latex.count("\n", 0, found.start()) if found else 0


def expanded(latex: str, line: int, pieces: Pieces) -> str:
    """Return a formula without comments or macros."""
    if pieces.mathjax:
        latex = _without_definitions(mathjax.as_mathjax_reads(latex), pieces)
    macros = mathjax.MACROS | pieces.macros if pieces.mathjax else pieces.macros
    if not pieces.ours:
        return _expand(latex, macros)
    if meant := FORMATTED_VALUE.search(latex):
        raise BadLatex(rf"in math a value is written \val{{{meant[1]}}}, not {meant[0]}")
    latex = _without_comments(latex)
    for found in BRACED.finditer(latex):
        if not DOUBLED_ARGUMENT.match(latex, found.start()):
            pieces.braced.append((line + latex.count("\n", 0, found.start()), found[1].strip()))
    return _expand(latex, macros)


def argument(latex: str, start: int) -> tuple[str, int]:
    """Return the argument that follows `start`, without its braces, and where it ends."""
    depth = 0
    for token in TOKEN.finditer(latex, start):
        if depth == 0:
            start = token.end()
            if token[0] == "}":
                break
            if token[0] != "{":
                return token[0], start
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth == 0:
            return latex[start : token.start()], token.end()
    raise BadLatex("an argument or its closing brace is missing; add it")


def _without_definitions(latex: str, pieces: Pieces) -> str:
    """MathJax lets a formula define macros for the rest of the page."""
    while found := DEFINITION.search(latex):
        body, end = argument(latex, found.end())
        if name := found["name"]:
            operator = found["operator"] and rf"\operatorname{found['star']}{{{body}}}"
            pieces.macros = pieces.macros | {name: operator or body}
        latex = latex[: found.start()] + latex[end:]
    return latex


def _without_comments(latex: str) -> str:
    def drop(found: re.Match[str]) -> str:
        if found["comment"] is None:
            return found[0]
        # On a formula's last line a comment would swallow the closing delimiter too.
        if found["amount"] or found.end() == len(latex):
            message = r"% starts a comment, which would hide the rest; write \% for percent"
            raise BadLatex(message, found[0])
        return ""

    if "%" not in latex:
        return latex
    amount = rf"{VALUE}|\d(?: (?=% *\n))?"
    return re.sub(rf"(?P<amount>{amount})?(?P<comment>%.*)|{VALUE}|\\.", drop, latex)


def _expand(latex: str, macros: dict[str, str]) -> str:
    position = 0
    for _ in range(MOST_EXPANSIONS):
        if len(latex) > LONGEST_FORMULA:
            raise BadLatex(f"the formula has over {LONGEST_FORMULA:,} characters; split it")
        commands = COMMAND.finditer(latex, position) if macros else ()
        use = next((found for found in commands if found[0][1:] in macros), None)
        if use is None:
            return latex
        position, end = use.span()
        parts = re.split(r"(?<!\\)#([1-9])", macros[use[0][1:]])
        arguments = {}
        for number in range(1, max(map(int, parts[1::2]), default=0) + 1):
            arguments[str(number)], end = argument(latex, end)
        parts[1::2] = [arguments[number] for number in parts[1::2]]
        # A space keeps a command's name from running into the letters that follow it.
        body = "".join(re.sub(r"(\\[A-Za-z]+)$", r"\1 ", part) for part in parts)
        gap = " " if re.search(r"\\[A-Za-z]+$", latex[max(position - 30, 0) : position]) else ""
        latex = latex[:position] + gap + body + latex[end:]
    raise BadLatex("a macro here expands for ever; define it in book.toml without using itself")
