"""LaTeX to MathML, mending or refusing whatever math-core would get wrong in silence."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from string import ascii_lowercase

from math_core import LatexError, LatexToMathML

from explorable.faults import suggestion
from explorable.placeholders import MARK
from explorable.site.prose.draft import UNKNOWN_COMMAND
from explorable.sources.latex import TOKEN, BadLatex, argument

# math-core recurses on groups and on commands, and an overflow of its stack ends the process.
DEEPEST = 100
MOST_COMMANDS = 1500
MACROS = {
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "mathds": r"\mathbb{#1}",
    "mathbbm": r"\mathbb{#1}",
    "ensuremath": "#1",
    "smash": "{#1}",
    "nonumber": "",
    "notag": "",
}
# Numbering is ours, so each numbered environment gives way to a plain one.
ENVIRONMENTS = {
    **dict.fromkeys(("align", "flalign", "alignat", "alignedat", "split"), ("aligned", "")),
    **dict.fromkeys(("gather", "equation", "displaymath"), ("gathered", "")),
    "multline": ("multline*", ""),
    "eqnarray": ("darray", "{rcl}"),
    "smallmatrix": ("subarray", "{c}"),
}
ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{(\w+)\*?\}((?<=at\})\{\d+\}|(?<=at\*\})\{\d+\})?")
VERTICAL_POSITION = re.compile(r"(?:(?<=ed\})|(?<=\{array\}))\[[tbc]\]")
ROW_END = re.compile(
    r"\\(?:\\|newline\b|cr\b)\*?(?:\[\s*-?[\d.]+\s*[a-z]{2}\s*\])?(?P<last>\s*(?=\\end\b|\Z))?|(?P<other>\\.)"
)
COLOUR = re.compile(r"\\(text)?color\s*(\[\w+\])?\s*\{([^{}]*)\}")
OPERATOR = r"(?:[-+=<>]|\\(?:cdot|times|pm|[lg]eq?|neq?|approx)(?![A-Za-z]))"
THEME_COLOUR = "01020"  # and a digit: near-blacks that stand in for C0 to C7
WORDS = re.compile(r"\\(?:text(?:rm|bf|it|sf|tt|normal)?|mbox|hbox)(?![A-Za-z])")
COLOURED_WORDS = re.compile(r"(\\textcolor\s*\{[^{}]*\})\{([^{}$]*)\}")
NOT_WORDS = re.compile(rf"(?<!\\)\$([^$]*)\$|\\\((.*?)\\\)|({MARK.pattern})", re.DOTALL)
# math-core leaves no room in `\log{x}`, as if the brace were a bracket.
TIGHT_FUNCTION = re.compile(r"<mo>&ApplyFunction;(?=</mo>(?!(?:<mrow[^>]*>)*<mo[^>]*>[(\[{]))")
# Nor, inside an environment, after any operator that a brace or words follow.
TIGHT_OPERATOR = re.compile(
    r"(?:<(m(?:sub|sup|subsup|under|over|underover))>)?"
    r'<mo[^>]* rspace="0"[^>]*>(?:[A-Za-z][^<]*|[∑∏∐⋀⋁⋂⋃⨁⨂∫∬∭∮])</mo>'
)
OPERAND = re.compile(r"(?:<mrow[^>]*>)*<m(?!o\b|space|row)|<mrow[^>]*><mo[^>]*>[−+]")
# Brackets round what is no taller than they are. Left to stretch, WebKit lifts them off the line.
LOW_BRACKETS = re.compile(
    r"<mrow><mo([^>]*>[(\[{|‖⟨⌊⌈]</mo>"
    r"(?:</?msub>|<m[in]\b[^>]*>[^<]*</m[in]>|<mo\b[^>]*>[-−+=,⋅×]</mo>)*)"
    r"<mo([^>]*>[)\]}|‖⟩⌋⌉]</mo>)</mrow>"
)
NARROW_ACCENT = re.compile('<mo(?: stretchy="false")?>([ˆˇ˜˙¨¯´`˘˚\u20d7]</mo></mover>)')
MARKED = re.compile(rf"<mtext>(?:<span[^>]*>)?({MARK.pattern})(?:</span>)?</mtext>")


def typeset(latex: str, display: bool, macros: Iterable[str]) -> str:
    """Return a <math> element, with each mark of `latex` in place of an element."""
    latex = mended(latex)
    if len(rows(latex)) > 1:
        name = "aligned" if "&" in latex and r"\begin" not in latex else "gathered"
        latex = rf"\begin{{{name}}}{latex}\end{{{name}}}"
    return convert(latex, display, macros)


def mended(latex: str) -> str:
    """Rewrite what math-core lacks in terms of what it has."""
    latex = ENVIRONMENT.sub(_environment, latex)
    latex = ROW_END.sub(_row_end, VERTICAL_POSITION.sub("", latex))
    return MARK.sub(lambda found: rf"{{\text{{{found[0]}}}}}", _coloured(_math_out_of_words(latex)))


def rows(latex: str) -> list[str]:
    """Split a formula at each `\\\\` that belongs to no environment."""
    if "\\\\" not in latex and len(latex) < DEEPEST:
        return [latex]
    found = []
    start, previous = 0, ""
    takes_rows: list[bool] = []
    for token in TOKEN.finditer(latex):
        if token[0] in ("{", r"\begin", r"\left"):
            takes_rows.append(token[0] == r"\begin" or previous == r"\substack")
            if len(takes_rows) > DEEPEST:
                raise BadLatex(f"the formula nests over {DEEPEST} deep; simplify it")
        elif token[0] in ("}", r"\end", r"\right"):
            del takes_rows[-1:]
        elif token[0] == "\\\\" and not takes_rows:
            found.append(latex[start : token.start()])
            start = token.end()
        elif token[0] == "\\\\" and not takes_rows[-1]:
            raise BadLatex(r"\\ cannot break a line inside a group; use \substack or `gathered`")
        previous = token[0]
    return [*found, latex[start:]]


def convert(latex: str, display: bool, macros: Iterable[str]) -> str:
    if latex.count("\\") > MOST_COMMANDS:
        raise BadLatex(f"the formula has over {MOST_COMMANDS:,} commands; split it")
    try:
        mathml = _converter().convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise _explained(str(error), latex, macros) from None
    mathml = TIGHT_FUNCTION.sub('<mo lspace="0.1667em">&ApplyFunction;', MARKED.sub(r"\1", mathml))
    mathml = TIGHT_OPERATOR.sub(_spaced_operator, mathml)
    mathml = NARROW_ACCENT.sub(r'<mo class="accent" stretchy="false">\1', mathml)
    mathml = LOW_BRACKETS.sub(_unstretched, mathml)
    return re.sub(f'(style="color:)#{THEME_COLOUR}([0-7])', r"\1var(--c\2)", mathml)


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(macros=MACROS, fancy_error=False, allow_unreliable_rendering=True)


def _spaced_operator(found: re.Match[str]) -> str:
    mathml, end, scripts = found.string, found.end(), found[1]
    while scripts and (
        mathml.count(f"<{scripts}>", found.start(), end)
        > mathml.count(f"</{scripts}>", found.start(), end)
    ):
        end = mathml.index(f"</{scripts}>", end) + len(scripts) + 3
    roomy = found[0].replace('rspace="0"', 'rspace="0.1667em"')
    return roomy if OPERAND.match(mathml, end) else found[0]


def _unstretched(found: re.Match[str]) -> str:
    if "size=" in found[0] or "stretchy=" in found[0]:
        return found[0]
    return f'<mrow><mo stretchy="false"{found[1]}<mo stretchy="false"{found[2]}</mrow>'


def _environment(found: re.Match[str]) -> str:
    if found[2] not in ENVIRONMENTS:
        return found[0]
    name, columns = ENVIRONMENTS[found[2]]
    return rf"\{found[1]}{{{name}}}" + (columns if found[1] == "begin" else "")


def _row_end(found: re.Match[str]) -> str:
    """Drop the room asked for after a row, which would show as text, and an empty last row."""
    if found["other"]:
        return found[0]
    return " " if found["last"] is not None else "\\\\"


def _coloured(latex: str) -> str:
    for found in reversed(list(COLOUR.finditer(latex))):
        model, name = found[2] or "", found[3].strip()
        if re.fullmatch("C[0-7]", name):
            model, name = "[HTML]", THEME_COLOUR + name[1]
        elif re.fullmatch("#[0-9A-Fa-f]{6}", name):
            model, name = "[HTML]", name[1:]
        switch, end = rf"\color{model}{{{name}}}", found.end()
        if found[1]:
            coloured, end = argument(latex, end)
            switch = f"{{{switch}{_spaced(coloured, latex[: found.start()])}}}"
        latex = latex[: found.start()] + switch + latex[end:]
    return latex


def _spaced(coloured: str, before: str) -> str:
    """Keep the room beside an operator at the edge of a colour, which its group would take away."""
    follows_operand = re.search(r"(?<![\\A-Za-z])[A-Za-z\d]+\s*$|[)\]}]\s*$", before[-40:])
    if follows_operand and re.match(rf"\s*{OPERATOR}", coloured):
        return "{}" + coloured + "{}" * bool(re.fullmatch(rf"\s*{OPERATOR}\s*", coloured))
    return coloured


def _math_out_of_words(latex: str) -> str:
    """Turn `\\text{if $x$}` into `\\text{if }{x}`."""
    for found in reversed(list(WORDS.finditer(latex))):
        command = r"\text" if found[0].endswith(("box", "normal")) else found[0]
        words, end = argument(latex, found.end())
        words = COLOURED_WORDS.sub(r"$\1{\\text{\2}}$", words)
        parts = []
        position = 0
        for math in NOT_WORDS.finditer(words):
            parts += [f"{command}{{{words[position : math.start()]}}}"]
            parts += [f"{{{math[1] or math[2] or math[3] or ''}}}"]
            position = math.end()
        parts.append(f"{command}{{{words[position:]}}}")
        whole = "".join(part for part in parts if part != f"{command}{{}}")
        latex = f"{latex[: found.start()]}{{{whole}}}{latex[end:]}"
    return latex


def _explained(error: str, latex: str, macros: Iterable[str]) -> BadLatex:
    offset, _, cause = error.partition(": ")
    if unknown := re.match(r'Unknown command "\\(.*)"', cause):
        known = [f"\\{name}" for name in (*macros, *filter(_is_command, _slips(unknown[1][:30])))]
        otherwise = "mend it, or define it under [macros] in book.toml"
        name = f"\\{unknown[1]}"
        return BadLatex(f"{UNKNOWN_COMMAND} {name}; {suggestion(name, known, otherwise)}", name)
    start = int(offset) if offset.isdecimal() else 0
    near = " ".join(MARK.sub("…", latex[max(start - 20, 0) : start + 20]).split())
    near = near.replace(f"[HTML]{{{THEME_COLOUR}", "{C")
    return BadLatex(f"bad LaTeX: {cause.rstrip('.')}; mend the formula near `{near}`")


def _slips(name: str) -> Iterator[str]:
    """Yield the names one slip of the finger away; math-core has no list of its commands."""
    for index in range(len(name) + 1):
        left, right = name[:index], name[index:]
        yield left + right[1:]
        yield left + right[1:2] + right[:1] + right[2:]
        for letter in ascii_lowercase:
            yield left + letter + right
            yield left + letter + right[1:]


def _is_command(name: str) -> bool:
    try:
        _converter().convert_with_local_state(f"\\{name}", displaystyle=False)
    except LatexError as error:
        return name.isalpha() and "Unknown command" not in str(error)
    return name.isalpha()
