"""What MathJax knows, or lets pass, in terms of the LaTeX that we can typeset."""

import re
from collections.abc import Callable
from html import unescape

WORDS = re.compile(r"\\(?:text[a-z]*|mbox)\s*\{[^{}$]*\}")
MACROS = {
    **{name: rf"\text{{{name}}}" for name in ("LaTeX", "TeX")},
    **dict.fromkeys(("rlap", "llap", "mathrlap", "mathllap", "mathclap", "mathnormal"), "{#1}"),
    **dict.fromkeys(("href", "style", "class"), "{#2}"),
    **dict.fromkeys(("hfill", "hfil", "strut", "mit"), ""),
    **dict.fromkeys(("dotsb", "dotsm", "dotsi"), r"\cdots"),
    **dict.fromkeys(("dotsc", "dotso"), r"\ldots"),
    "pmb": r"\boldsymbol{#1}",
    "scr": r"\mathscr{#1}",
    "bbox": r"\boxed{#1}",
    "cancelto": r"\overset{#1}{\cancel{#2}}",
    "varlimsup": r"\operatorname*{lim\,sup}",
    "varliminf": r"\operatorname*{lim\,inf}",
    "AA": r"\text{Å}",
    "textdegree": r"^\circ",
    # Plain TeX has commands where LaTeX has environments.
    **{name: rf"\begin{{{name}}}#1\end{{{name}}}" for name in ("matrix", "pmatrix", "cases")},
    "eqalign": r"\begin{aligned}#1\end{aligned}",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
}
_MENDS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"(\\.)|%.*", lambda found: found[1] or ""),
    (r"(?<!\\)\\(?:tiny|small|(?:normal|script|footnote)size|[lL]arge|[hH]uge)\b", ""),
    (r"(?<!\\substack)\{\\\\", "{"),
    (r"(\\\\)|\\\n", lambda found: found[1] or "\n"),
    (r"(?<=\\hspace)\*|(?<=\\bbox)\[[^\]]*\]", ""),
    (
        r"\\unicode\{(x)?([\da-fA-F]{2,4})\}",
        lambda found: f"{{{unescape(f'&#{found[1] or ""}{found[2]};')}}}",
    ),
    (
        r"(?<=\\begin\{array\})\{((?:[^{}]|\{[^{}]*\})*)\}",
        lambda found: f"{{{_columns(found[1])}}}",
    ),
)


def as_mathjax_reads(latex: str) -> str:
    for pattern, mended in _MENDS:
        latex = re.sub(pattern, mended, latex)
    if len(re.findall(r"(?<!\\)\$", latex)) == 1:
        latex = re.sub(r"(?<!\\)\$", r"\\$", latex)
    return WORDS.sub(
        lambda found: re.sub(r"(?<!\\)([_#&])", r"\\\1", found[0]).replace("^", "ˆ"), latex
    )


def _columns(given: str) -> str:
    """MathJax skips what it does not know among an array's columns, and centres by default."""
    return "".join(re.findall(r"[lcr|:]", re.sub(r"\{[^{}]*\}", "", given))) or "c"
