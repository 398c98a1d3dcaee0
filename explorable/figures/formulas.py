"""Math in a label: text that flows with the words around it, and boxes for what stands taller."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from explorable.figures import boxes
from explorable.figures.boxes import Box, Parts
from explorable.figures.mathtext import mathml, split_math
from explorable.figures.runs import Run
from explorable.live.graph import Node
from explorable.placeholders import MARK, mark

UP, DOWN = 0.4, -0.22
_SPACED = set("=<>≤≥≈≠∝∼≡→←⇒∈+−±×⋅∗")
_LARGE = set("∑∏∐∫∬∭∮⋀⋁⋂⋃⨁⨂")
_BRACKETS = set("()[]{}|‖⟨⟩⌈⌉⌊⌋")
_COMBINING = dict(
    zip("ˆ˜¯˙¨´`ˇ˘˚", "\u0302\u0303\u0304\u0307\u0308\u0301\u0300\u030c\u0306\u030a", strict=True)
)
_ACCENTS = {sign: spacing for spacing, sign in _COMBINING.items()} | {m: m for m in _COMBINING}
_ACCENTS |= {"^": "ˆ", "~": "˜", "‾": "¯", "\u0332": "¯", "\u20d7": "→"}
# The text face's italic theta is cursive; the math face has the Greek that equations show.
_GREEK = {ord("α") + k: ord("𝛼") + k for k in range(25)}


class Typesetter:
    """Sets one label, which is given as its fixed and its live pieces."""

    def __init__(self, pieces: Sequence[str | Node]) -> None:
        self._pieces = pieces

    def parts(self) -> Iterator[Run | Box]:
        pieces = enumerate(self._pieces)
        marked = "".join(p if isinstance(p, str) else mark(k) for k, p in pieces)
        for position, piece in enumerate(split_math(marked)):
            if position % 2:
                yield from self._set(mathml(MARK.sub(r"{\\text{\g<0>}}", piece)), tight=False)
            else:
                yield from self._words(piece.replace(r"\$", "$"))

    def _words(self, text: str) -> Parts:
        return [
            Run(self._pieces[int(piece)] if position % 2 else piece)
            for position, piece in enumerate(MARK.split(text))
            if piece
        ]

    def _set(self, element: Element, tight: bool) -> Parts:
        """`tight` is for scripts, which have no spaces around their operators."""
        text, children = element.text or "", list(element)
        match element.tag:
            case "mi" if len(text) == 1 and text.isalpha() and not element.get("mathvariant"):
                return [Run(text.translate(_GREEK), text.isascii())]
            case "mo" if text in "\u2061\u2062\u2063":
                return self._words(" " * (element.get("lspace", "0") != "0"))
            case "mo" if text in _LARGE:
                return [boxes.large(text)]
            case "mi" | "mo" | "mn" | "mtext":
                return self._words(text + " " * (text == "," and not tight))
            case "mspace":
                return self._words(" " * (not element.get("width", "-").startswith("-")))
            case "mphantom":
                return [boxes.row(self._row(children, tight))._replace(lines=(), rules=())]
            case "mover" | "munder" if children[1].text in _ACCENTS:
                sign = _ACCENTS[children[1].text or ""]
                return _accented(self._set(children[0], tight), sign, element.tag == "mover")
            case "msub" | "munder" | "msup" | "mover" | "msubsup" | "munderover":
                return self._scripted(element, tight)
            case "mfrac":
                over, under = (self._set(child, tight) for child in children)
                ruled = not re.fullmatch(r"[0.]+[a-z]*", element.get("linethickness", ""))
                return [boxes.fraction(over, under, ruled)]
            case "msqrt":
                return [boxes.radical(self._row(children, tight), [])]
            case "mroot":
                return [boxes.radical(self._set(children[0], tight), self._set(children[1], True))]
            case "mtable":
                return [boxes.table([[self._set(cell, tight) for cell in row] for row in children])]
            case _:
                return self._row(children, tight)

    def _scripted(self, element: Element, tight: bool) -> Parts:
        base, scripts = self._set(element[0], tight), [self._set(e, True) for e in element[1:]]
        below, above = ([], *scripts) if element.tag in ("msup", "mover") else (*scripts, [])[:2]
        if element.tag in ("munder", "mover", "munderover"):
            return [boxes.limits(base, below, above)]
        runs = [part for part in [*below, *above] if isinstance(part, Run)]
        if (below and above) or any(isinstance(part, Box) for part in [*base, *below, *above]):
            return [*base, boxes.scripts(base, below, above)]
        return [*base, *(run._replace(rise=run.rise + (UP if above else DOWN)) for run in runs)]

    def _row(self, children: list[Element], tight: bool) -> Parts:
        each = [self._set(child, tight) for child in children]
        parts: list[Run | Box] = []
        after_operand = False
        for child, own in zip(children, each, strict=True):
            symbol = child.text if child.tag == "mo" else None
            sign = symbol in set("+−±") and not after_operand
            space = [Run(" ")] * (symbol in _SPACED and not sign and not tight)
            if symbol in _BRACKETS and child.get("stretchy") != "false":
                own = [boxes.bracket(symbol, [part for other in each for part in other])]
            is_large = (symbol or next((base.text for base in child), None)) in _LARGE
            before = [Run(" ")] * (is_large and after_operand)
            parts += [*before, *space, *own, *space, *[Run(" ")] * is_large]
            after_operand = symbol is None or symbol in set(")]}|!")
        return parts


def _accented(base: Parts, sign: str, above: bool) -> Parts:
    runs = [part for part in base if isinstance(part, Run)]
    letters = [run.text for run in runs if not run.rise]
    single = len(letters) == 1 and isinstance(letters[0], str) and len(letters[0]) == 1
    if sign == "¯" and not (above and single and runs == base):
        return [boxes.lined(base, above)]
    if not runs or runs != base:
        return [boxes.limits(base, [], [Run(sign)])]
    first, *rest = runs
    composed = unicodedata.normalize("NFC", f"{first.text}{_COMBINING.get(sign, sign)}")
    if len(composed) == 1:
        return [first._replace(text=composed), *rest]
    letter = unicodedata.normalize("NFKC", str(first.text))[-1:]
    tall = letter.isupper() or letter in "bdfhkltβδζθλξϕψ"
    return [first, Run(sign, accent=0.22 * tall), *rest]
