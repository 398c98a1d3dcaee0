"""HTML and MathML as readable plain text, for titles, search and screen readers."""

import re
from html import unescape
from unicodedata import normalize

from explorable.placeholders import MARK, OPEN
from explorable.site.prose.draft import CHOOSE

UNREAD = re.compile(r"<(script|style)\b.*?</\1>", re.DOTALL | re.IGNORECASE)
MATH = re.compile(r"<math\b.*?</math>", re.DOTALL)
MATH_PART = re.compile(rf"<(/?)(\w+)([^>]*)>|({MARK.pattern}|[^<{OPEN}]+)")
GAP = re.compile(r"</?(?:p|div|li|t[dhr]|br|h\d|summary|pre|d[dt]|blockquote)\b[^>]*>")
SUBSCRIPTS = dict(zip("0123456789+−aeoxhklmnpstij", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼ", strict=True))
SUPERSCRIPTS = dict(zip("0123456789+−niT′″*∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱᵀ′″**", strict=True))
ACCENTS = {"^": "\u0302", "ˆ": "\u0302", "¯": "\u0304", "‾": "\u0304", "~": "\u0303", "˜": "\u0303"}
ACCENTS |= {"˙": "\u0307", "¨": "\u0308", "→": "\u20d7", "_": "", "⏞": "", "⏟": ""}
SPACED = frozenset("=<>≤≥≠≈∼≡∝∈∉→←⇒⇔↦+−×⋅±∣")
FACTOR_END = re.compile(r"[\w)\]!/]\Z")
NO_FACTOR = re.compile(rf"[{''.join(sorted(SPACED))})\]}},.;:]|\Z")


class _Quotient(str):
    """A fraction on one line, which needs brackets beside a factor: 1/2x would be misread."""


def text_of(html: str) -> str:
    if "<" in html:
        html = MATH.sub(lambda found: _math(found[0]), UNREAD.sub("", html))
        html = re.sub(r"<[^>]*>", "", GAP.sub(" ", html))
    return " ".join(unescape(html).split())


def is_only_math(html: str) -> bool:
    """Browsers leave math out of a link's name, so this would give it none."""
    return "<math" in html and not re.search(r"\w", text_of(MATH.sub("", html)))


def _math(mathml: str) -> str:
    stack: list[list[str]] = [[]]
    opened: list[str] = []
    for closing, name, attributes, text, _ in MATH_PART.findall(mathml):
        if text:
            stack[-1].append(text)
        elif attributes.endswith("/"):
            stack[-1].append(" " if "width" in attributes and '"-' not in attributes else "")
        elif not closing:
            stack.append([])
            opened.append(attributes)
        elif len(stack) > 1:
            children = stack.pop()
            stack[-1].append(_element(name, opened.pop(), children))
    return re.sub(
        "&(?:ApplyFunction|Invisible\\w+);|[\u2061-\u2064\ufe00-\ufe0f]", " ", "".join(stack[0])
    )


def _element(name: str, attributes: str, children: list[str]) -> str:
    if name in ("msub", "msup", "msubsup") and isinstance(children[0], _Quotient):
        children[0] = f"({children[0]})"
    match name, children:
        case "mi", [letters]:
            return letters if letters in "ℓℝℕℤℚℂ" else normalize("NFKC", letters)
        case "mo", [sign]:
            return f" {sign} " if unescape(sign) in SPACED else sign.replace(",", ", ")
        case "mfrac", [above, below] if 'linethickness="0' in attributes:
            return f"{_grouped(above)} {CHOOSE} {_grouped(below)}"
        case "mfrac", [above, below]:
            return _Quotient(f"{_grouped(above)}/{_grouped(below)}")
        case "msqrt", _:
            return "√" + _grouped(_row(children))
        case "mroot", [base, degree]:
            return f"{_grouped(base)}^(1/{_grouped(degree)})"
        case "mover" | "munder", [base, accent] if _is_accent(accent.strip()):
            return normalize("NFC", base + ACCENTS.get(accent.strip(), accent))
        case "msub" | "munder", [base, below]:
            return base + _script(below, SUBSCRIPTS, "_")
        case "msup" | "mover", [base, above]:
            return base + _script(above, SUPERSCRIPTS, "^")
        case "msubsup" | "munderover", [base, below, above]:
            return base + _script(below, SUBSCRIPTS, "_") + _script(above, SUPERSCRIPTS, "^")
        case "mtable", _:
            return "; ".join(children)
        case "mtr", _:
            return " ".join(children).strip()
        case "mphantom" | "annotation", _:
            return ""
    return _row(children)


def _row(children: list[str]) -> str:
    for k, part in enumerate(children):
        if isinstance(part, _Quotient):
            before, after = "".join(children[:k]).strip(), "".join(children[k + 1 :]).strip()
            if FACTOR_END.search(before) or not NO_FACTOR.match(unescape(after)):
                children[k] = f"({part})"
    # A minus with nothing to subtract from is a sign, and clings to its number.
    text = "".join(children)
    return re.sub(r"(^|[(\[=,] ?) − ", r"\1−", text) if "−" in text else text


def _is_accent(sign: str) -> bool:
    return sign in ACCENTS or "\u0300" <= sign <= "\u036f" or sign == "\u20d7"


def _script(text: str, small: dict[str, str], sign: str) -> str:
    letters = text.replace(" ", "")
    if all(letter in small for letter in letters):
        return "".join(small[letter] for letter in letters)
    return f"{sign}{_grouped(text)} "


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(rf"[\w.]+|{MARK.pattern}|.", text) else f"({text})"
