"""Raw HTML: which angle brackets are tags, and the addresses and values in their attributes."""

import re

from explorable.placeholders import MARK
from explorable.sources.pieces import Piece, Pieces

ATTRIBUTE = r"""\s++([A-Za-z_:@][\w:.-]*+)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s"'<>`]++))?+"""
TAG = re.compile(rf"<(/?)([A-Za-z][A-Za-z0-9-]*+)((?:{ATTRIBUTE}){{0,99}}+)\s*+(/?)>")
ADDRESS_ATTRIBUTES = ("href", "src", "poster", "data", "xlink:href")
FLAGS = (
    *("open", "hidden", "disabled", "checked", "selected", "reversed", "markdown"),
    *("controls", "autoplay", "loop", "muted", "playsinline", "async", "defer"),
)
# What a pasted SVG file opens with. A browser would skip it.
PROLOGUE = re.compile(r"^<(?:\?xml|!DOCTYPE)\s[^<>]*>", re.MULTILINE | re.IGNORECASE)
VOID = ("img", "input", "source", "track", "link", "meta", "embed", "area")
END_IS_OPTIONAL = ("br", "hr", "wbr", "col", "p", "li", "dt", "dd", "tr", "td", "th", "option")
ELEMENTS = (
    *("a", "b", "i", "u", "em", "strong", "font", "span", "center", "div", "sub", "sup", "small"),
    *("big", "table", "ul", "ol", "blockquote", "img", "figure", "figcaption", "tt", "code"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "html", "body"),
)
VERBATIM = ("script", "style", "pre", "code", "textarea")


def is_tag(found: re.Match[str]) -> bool:
    """Tell `<details open>` from `<run name>` and from `a<b and c>d`."""
    if found[1]:
        return not found[3]
    return "=" in found[3] or all(word.lower() in FLAGS for word in found[3].split())


def holds_no_words(text: str, pieces: Pieces) -> bool:
    """Tell whether a paragraph is empty, or one end of an element that holds paragraphs."""
    if not (lone := MARK.fullmatch(text)):
        return not text
    piece = pieces.all[int(lone[1])]
    tag = TAG.match(piece.text) if piece.kind == "html" else None
    return bool(tag and not tag[6] and tag[2].lower() not in (*VOID, "br"))


def lift_tag(found: re.Match[str], line: int, pieces: Pieces) -> str:
    def lift_attribute(attribute: re.Match[str]) -> str:
        name, value = attribute[1].lower(), attribute[2]
        here = line + found[3].count("\n", 0, attribute.end())
        if name == "markdown":
            return ""
        if value is None:
            return attribute[0]
        value = value[1:-1] if value[0] in "\"'" else value
        if name in ADDRESS_ATTRIBUTES:
            value = pieces.address(value, here)
        elif name == "srcset":
            value = re.sub(r"(^|,)\s*([^\s,]+)", lambda m: m[1] + pieces.address(m[2], here), value)
        else:
            value = _with_values(value, here, pieces) if pieces.ours else value
            value = lift_style(value, here, pieces) if name == "style" else value
        return ' {}="{}"'.format(attribute[1], value.replace('"', "&quot;"))

    attributes = re.sub(ATTRIBUTE, lift_attribute, found[3])
    return pieces.add("html", f"<{found[1]}{found[2]}{attributes}{found[6]}>", line)


def _with_values(text: str, line: int, pieces: Pieces) -> str:
    return re.sub(r"\{\{([^{}]*)\}\}", lambda found: pieces.value(found[1], line), text)


def lift_style(css: str, line: int, pieces: Pieces) -> str:
    address = r"""(url\(\s*["']?)(?!data:|#)([^"'()]+)"""
    return re.sub(address, lambda found: found[1] + pieces.address(found[2], line), css)


def pair_tags(pieces: Pieces) -> dict[int, str]:
    """Turn a tag without a partner, such as the `<name>` in `<name>.csv`, back into text.

    Where Jupyter would make an element of it, return its end tag, by the piece's index.
    """
    ends = {}
    unclosed: dict[str, list[int]] = {}
    unpaired = []
    for index, piece in enumerate(pieces.all):
        found = TAG.match(piece.text) if piece.kind == "html" else None
        if not found or found[6] or (name := found[2].lower()) in END_IS_OPTIONAL:
            continue
        if name in VOID and found[3]:
            continue
        if not found[1]:
            unclosed.setdefault(name, []).append(index)
        elif unclosed.get(name):
            unclosed[name].pop()
        else:
            unpaired.append(index)
    for index in unpaired + [index for indexes in unclosed.values() for index in indexes]:
        _, text, line = pieces.all[index]
        name = re.split(r"[\s>]", text.lstrip("</"))[0].lower()
        if pieces.mathjax and (name in ELEMENTS or "=" in text):
            if text[1] != "/":
                ends[index] = f"</{name}>"
                continue
            text = ""
        elif "=" in text:
            name = text[1:].split()[0]
            pieces.fault(line, f"this <{name}> is never closed; add </{name}>, or use backticks")
            text = ""
        pieces.all[index] = Piece("text", text, line)
    return ends
