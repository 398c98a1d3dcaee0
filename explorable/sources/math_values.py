"""The values in a formula, with the dots and brackets that keep them from being misread."""

import re

from explorable.sources.latex import TOKEN, VALUE, BadLatex
from explorable.sources.pieces import Pieces

# 3\val{w} would read 31 when w is 1, so it gets a dot; \frac1\val{w} is something else.
SIDE_BY_SIDE = re.compile(
    rf"\\[dt]?frac\s*(?:\d|{VALUE})"
    rf"|((?:\d|{VALUE})(?=\s*(?:\\textcolor\s*\{{\w+\}}\s*\{{\s*)?\\val\b)|{VALUE}(?=\s*\d))"
    rf"|{VALUE}"
)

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


def lift_values(latex: str, line: int, pieces: Pieces) -> str:
    """Return a formula with a mark for each `\\val`."""
    latex = SIDE_BY_SIDE.sub(lambda found: found[0] + r"\cdot " * bool(found[1]), latex)
    parts = re.split(f"({VALUE})", latex)
    if any(re.search(r"\\val\b", part) for part in parts[::2]):
        raise BadLatex(r"\val needs its expression in braces, as in \val{x}")
    brackets = iter(_needs_brackets(r"\val ".join(parts[::2])))
    for index, part in enumerate(parts):
        if index % 2:
            source = part[part.index("{") + 1 : -1].replace(r"\%", "%")
            parts[index] = pieces.value(source, line, next(brackets, False), "math")
        line += part.count("\n")
    return "".join(parts)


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
