"""What must be known of a formula before the page's Python runs: the values that it shows."""

import re

from explorable.sources.pieces import Pieces

COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)", re.DOTALL)
TOKEN = re.compile(r"\\(?:[A-Za-z]+|.)|\S", re.DOTALL)
VALUE = r"\\val\s*\{(?:[^{}]|\{[^{}]*+\})*+\}"
# Double braces are LaTeX's own in math, but no formula holds a name with a format.
FORMATTED_VALUE = re.compile(r"\{\{\s*([A-Za-z_][^{}:\\]{0,80}:[+,]*\.\d+[feg%])\s*\}\}")
BRACED = re.compile(r"\{\{([^{}\\]{1,200})\}\}")
# Equation editors double the braces of arguments, as in \frac{{a + b}}{{2}}.
DOUBLED_ARGUMENT = re.compile(r"(?<=[A-Za-z^_{}\]])\{\{(?! )(?![^{}]*[^\W\d]{2})")
# 3\val{w} would read 31 when w is 1, so it gets a dot; \frac1\val{w} is something else.
SIDE_BY_SIDE = re.compile(
    rf"\\[dt]?frac\s*(?:\d|{VALUE})"
    rf"|((?:\d|{VALUE})(?=\s*(?:\\textcolor\s*\{{\w+\}}\s*\{{\s*)?\\val\b)|{VALUE}(?=\s*\d))"
    rf"|{VALUE}"
)
MOST_EXPANSIONS = 2000
LONGEST_FORMULA = 50_000

# What may stand between a value and its neighbour without separating them.
UNSEEN = re.compile(
    r"(\\\\)|\\(?:textcolor|color|label|tag\*?)\s*(?:\[\w+\])?\{[^{}]*\}|\\[,;:! ]|~"
    r"|\\(?:math(?:bf|rm|it|sf)|boldsymbol|bm|(?:over|under)(?:line|brace)|cancel)\b"
)
# After any of these a minus sign can only be a sign.
STARTS_AFRESH = re.compile(
    r"[=<>≤≥≈≠(\[,;:&$^_]|\\[\\{]|\\(?:[lg]eq?(?:slant)?|[lg]t|neq?|approx|sim(?:eq)?|equiv|ll|gg"
    r"|in|to|gets|mapsto|\w*arrow|implies|iff|propto|coloneqq|mid|q?quad|\w+style"
    r"|l(?:vert|Vert|floor|ceil|angle|brace|brack)|left|[bB]igg?l)"
)
POWER = ("^", "!", "'", "²", "³")
# The arguments of these are set apart from what stands around them.
BOXES = re.compile(r"\\(?:[dtc]?frac|[dt]?binom|sqrt|begin|text\w*|mbox|boxed|(?:over|under)set)")


class BadLatex(Exception):
    """Its message gives the cause and the remedy."""

    def __init__(self, message: str, culprit: str = "") -> None:
        super().__init__(message)
        self._culprit = culprit

    def lines_into(self, latex: str) -> int:
        """Return how many lines of a formula come before the fault, if that is known."""
        found = self._culprit and re.search(rf"{re.escape(self._culprit)}(?![A-Za-z])", latex)
        return latex.count("\n", 0, found.start()) if found else 0


def lift_values(latex: str, line: int, pieces: Pieces) -> str:
    """Return a formula without comments or macros, and with a mark for each `\\val`."""
    if meant := FORMATTED_VALUE.search(latex):
        raise BadLatex(rf"in math a value is written \val{{{meant[1]}}}, not {meant[0]}")
    latex = _without_comments(latex)
    for found in BRACED.finditer(latex):
        if not DOUBLED_ARGUMENT.match(latex, found.start()):
            pieces.braced.append((line + latex.count("\n", 0, found.start()), found[1].strip()))
    latex = _expand(latex, pieces.macros)
    latex = SIDE_BY_SIDE.sub(lambda found: found[0] + r"\cdot " * bool(found[1]), latex)
    parts = re.split(f"({VALUE})", latex)
    if any(re.search(r"\\val\b", part) for part in parts[::2]):
        raise BadLatex(r"\val needs its expression in braces, as in \val{x}")
    brackets = iter(_needs_brackets(r"\val ".join(parts[::2])) if len(parts) > 1 else ())
    for index, part in enumerate(parts):
        if index % 2:
            source = part[part.index("{") + 1 : -1].replace(r"\%", "%")
            parts[index] = pieces.value(source, line, next(brackets, False))
        line += part.count("\n")
    return "".join(parts)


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


def _needs_brackets(latex: str) -> list[bool]:
    """Tell, for each `\\val`, whether a minus sign there would be misread."""
    tokens = TOKEN.findall(UNSEEN.sub(r"\1 ", latex))
    needs: list[bool] = []
    afresh, previous, in_bars = True, "", False
    groups: list[tuple[str, bool]] = []  # what each open group belongs to; if it is set apart
    owner = ""  # of the group that has just closed
    powered = False  # whether a power here would apply to the last value
    for token in tokens:
        if powered and token in POWER:
            needs[-1] = True
        powered = token == r"\val" or (powered and token == "}" and not (groups and groups[-1][1]))
        if token == r"\val":
            needs.append(not afresh)
        if token == "{":
            second = previous == "}" and re.search("frac|binom|set|begin", owner)
            owner = owner + " again" if second and " " not in owner else previous
            apart = owner in ("^", "_") or bool(BOXES.match(owner)) or previous == "]"
            groups.append((owner, apart))
            afresh = afresh or apart
        elif token == "}":
            owner = groups.pop()[0] if groups else ""
            afresh = owner.startswith((r"\begin", r"\text", r"\mbox"))
        elif token in ("|", r"\|"):
            afresh = in_bars = not in_bars
        else:
            in_words = bool(groups) and groups[-1][0].startswith((r"\text", r"\mbox"))
            afresh = in_words or bool(STARTS_AFRESH.fullmatch(token))
        previous = token
    return needs
