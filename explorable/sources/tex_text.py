"""The LaTeX of a bibliography's fields, as plain text.

latexcodec knows most symbols. It misreads an accent on a group, so accents are composed here.
"""

import codecs
import re
from functools import cache
from unicodedata import normalize

import latexcodec  # noqa: F401  (registers "ulatex")

ACCENTS = {
    **{"`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304"},
    **{"u": "\u0306", ".": "\u0307", '"': "\u0308", "r": "\u030a", "H": "\u030b"},
    **{"v": "\u030c", "d": "\u0323", "c": "\u0327", "k": "\u0328", "b": "\u0331"},
}
ACCENT = r"""\\([`'^~=."]|[urHvdckb](?![A-Za-z]))[\s{]*+"""
COMMAND = r"\\[A-Za-z]++\s*+|\\."
SIGN = re.compile(
    rf"(?P<accents>(?:{ACCENT})++)(?P<base>{COMMAND}|\w)|\\unicode\{{(?P<code>\d{{1,5}})\}}"
    rf"|{COMMAND}|---?|``|''|[!?]`|[{{}}~]"
)
MATH = r"(?<!\\)\$(?P<dollars>(?:\\.|[^\\$])++)\$|\\\((?P<brackets>.+?)\\\)"
APART = re.compile(rf"{MATH}|\\url\{{(?P<url>[^{{}}]*)\}}|(?P<bare>https?://[^\s{{}}]+)")
# Commands that change or hide their argument.
WRAPPERS = re.compile(
    r"\\(enquote|mkbibquote|href|noopsort|hspace|vphantom|text(?:sub|super)script)"
    r"\s*\{((?:[^{}]|\{[^{}]*\})*+)\}"
)
SCRIPTS = {
    "textsubscript": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"),
    "textsuperscript": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
}
STYLE = re.compile(
    r"(?:text|math)?(?:it|bf|sc|rm|tt|sf|sl|up|normal)|(?:mkbib)?emph|em|[mh]box|text"
    r"|text(?:sub|super)script|ensuremath|relax|protect|[-/@]"
)
SYMBOLS: dict[str, str] = {
    **{name: name for name in ("TeX", "LaTeX", "BibTeX", *"{}$%")},
    **dict.fromkeys(" ,:;\\", " "),
    **{"~": "~", "^": "^", "slash": "/", "textslash": "/", "textbackslash": "\\", "textbar": "|"},
    **{"textless": "<", "textgreater": ">", "textbraceleft": "{", "textbraceright": "}"},
    **{"textasciicircum": "^", "textasciigrave": "`", "textdollar": "$", "textunderscore": "_"},
    **{"textquotesingle": "'", "textquoteleft": "‘", "textquoteright": "’", "textellipsis": "…"},
    **{"textquotedbl": '"', "textquotedblleft": "“", "textquotedblright": "”", "texteuro": "€"},
    **{"textmu": "µ", "textpm": "±", "texttimes": "×", "textminus": "−", "textsection": "§"},
}
# Exporters escape a title's own LaTeX: Google Scholar sign by sign, Zotero and DBLP as a whole.
NOT_MATH = {r"$\backslash$": "\\", r"$\slash$": "/", r"$\{$": "{", r"$\}$": "}"}
ESCAPED_MATH = re.compile(r"\\\$([^$]*[\\^_][^$]*)\\\$")
HTML_STYLE = re.compile(r"<(i|b|em|su[bp]|scp)>(.*?)</\1>")


def plain_text(latex: str, *, keep_math: bool = False) -> str:
    """An unknown command stays as typed. With `keep_math`, a dollar that is no math is `\\$`."""

    def words(latex: str) -> str:
        text = SIGN.sub(_sign, latex)
        return ESCAPED_MATH.sub(r"$\1$", text.replace("$", r"\$")) if keep_math else text

    for escaped, sign in NOT_MATH.items():
        latex = latex.replace(escaped, sign)
    latex = WRAPPERS.sub(_unwrapped, latex)
    text, position = "", 0
    for found in APART.finditer(latex):
        text += words(latex[position : found.start()])
        position = found.end()
        if not (math := found["dollars"] or found["brackets"]):
            text += address(found["url"] or found["bare"] or "")
        elif keep_math:
            math = math if r"\text" in math else math.replace(r"\_", "_").replace(r"\^{}", "^")
            text += f"${math}$" if found["dollars"] else rf"\({math}\)"
        else:
            text += words(math)
    text = HTML_STYLE.sub(r"\2", text + words(latex[position:]))
    return normalize("NFC", text).strip()


def address(latex: str) -> str:
    """Return an address, in which `~` and `--` mean themselves."""
    return re.sub(r"\\url\b|[\\{}]", "", re.sub(r"\\textasciitilde\s*", "~", latex))


def _unwrapped(found: re.Match[str]) -> str:
    command, inside = found.groups()
    if command in SCRIPTS:
        return f"{{{inside.translate(SCRIPTS[command])}}}"
    return f"“{{{inside}}}”" if command.endswith("quote") else ""


def _sign(found: re.Match[str]) -> str:
    if found["code"]:
        return chr(int(found["code"])).encode(errors="replace").decode()
    if not found["accents"]:
        return "" if found[0] in "{}" else _symbol(found[0])
    marks = (ACCENTS[name] for name in reversed(re.findall(ACCENT, found["accents"])))
    # The dot of an i or a j gives way to the accent by itself.
    return _symbol(found["base"]).replace("ı", "i").replace("ȷ", "j") + "".join(marks)


@cache
def _symbol(latex: str) -> str:
    name = latex[1:].rstrip() or " " if latex[0] == "\\" else ""
    if name in SYMBOLS or STYLE.fullmatch(name):
        return SYMBOLS.get(name, "")
    # The codec knows Greek letters only between dollars.
    for spelling in (latex, f"$\\{name.removeprefix('text')}$"):
        text: str = codecs.decode(spelling, "ulatex")  # type: ignore[call-overload]
        if "\\" not in text:
            return text
    return latex
