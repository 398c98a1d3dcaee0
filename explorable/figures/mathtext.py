"""From math as it is written for matplotlib to MathML."""

import re
from contextlib import suppress
from functools import cache
from html import escape, unescape
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML
from matplotlib.mathtext import get_unicode_index

from explorable.placeholders import MARK
from explorable.refusal import Refusal

# What matplotlib knows under a name that the typesetter does not.
_MACROS = {
    "mathdefault": r"\mathrm{#1}",
    "mathregular": r"\mathrm{#1}",
    "mathnormal": "{#1}",
    "mathbfit": r"\bm{#1}",
    "widebar": r"\overline{#1}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
}
_SIGNS = {'"': "ddot", "'": "acute", "`": "grave", "~": "tilde", ".": "dot", "^": "hat", "/": ","}
_COMMAND = re.compile(r"\\(?:text[a-z]*\{[^{}]*\}|[a-zA-Z]+|.)")  # words are taken whole
# What Python makes of a backslash and the first letter of a command, in a string without the r.
_SWALLOWED = {
    ord(made): f"\\{letter}" for made, letter in zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True)
}

_typesetter = LatexToMathML(macros=_MACROS, fancy_error=False, allow_unreliable_rendering=True)


def split_math(label: str) -> list[str]:
    """Return a label's words and its formulas by turns."""
    return re.split(r"(?<!\\)\$", label)


def check_backslashes(label: str) -> None:
    for formula in split_math(label)[1:-1:2]:
        for damaged in re.findall(r"[\a-\r][a-zA-Z]+", formula):
            command = damaged.translate(_SWALLOWED)
            # Two prices may well have a line break between them.
            if damaged[0] != "\n" or _is_known(command):
                raise Refusal(
                    f"Python reads the {command[:2]} of {command} in this label as a control "
                    'character; put an r before the string, as in r"$\\theta$" or rf"$\\theta$"'
                )


def mathml(latex: str) -> Element:
    standard = _COMMAND.sub(lambda found: _respelt(found[0]), re.sub(r"(?<!\\)%", r"\\%", latex))
    standard = re.sub(r"(\\hspace\{-?[\d.]+)\}", r"\1em}", standard)
    try:
        # The display style puts limits above and below, as matplotlib does.
        markup = _typesetter.convert_with_local_state(standard, displaystyle=True)
    except LatexError as error:
        shown = MARK.sub("…", latex)
        raise Refusal(f"the math ${shown}$ in a label cannot be typeset: {error}") from None
    return fromstring(re.sub(r"&\w+;", lambda entity: escape(unescape(entity[0])), markup))


@cache
def _respelt(command: str) -> str:
    if sign := _SIGNS.get(command[1:]):
        return f"\\{sign} "
    if command[1:].isalpha() and not _is_known(command):
        with suppress(ValueError):
            symbol = chr(get_unicode_index(command))
            return f"\\{symbol}" if symbol in "{}" else f"{{\\text{{{symbol}}}}}"
    return command


def _is_known(command: str) -> bool:
    try:
        _typesetter.convert_with_local_state(f"{command} x", displaystyle=True)
    except LatexError:
        return False
    return True
