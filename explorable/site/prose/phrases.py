"""Puts the lifted pieces back into converted text: as HTML where it can, or else as slots."""

import re
from collections import Counter
from html import escape, unescape
from urllib.parse import unquote

from explorable.placeholders import MARK, mark
from explorable.site.prose import equations
from explorable.site.prose.draft import (
    THEME_PREFIX,
    Equation,
    Phrase,
    Slot,
    SlotKind,
    Term,
    Within,
    equation_anchor,
)
from explorable.site.prose.headings import heading_slug
from explorable.site.prose.mathml import typeset
from explorable.site.prose.plain import is_only_math, text_of
from explorable.sources.folder import Problems
from explorable.sources.latex import BadLatex
from explorable.sources.pieces import Piece

TAG_OR_MARK = re.compile(rf"{MARK.pattern}|<[^<>]*>")
REFERENCE = re.compile(r"\\(eqref|ref)\s*\{([^{}]*)\}")
LINK = re.compile(rf'<a href="{MARK.pattern}"[^<>]*>(.*?)</a>', re.DOTALL)
RESTORED_LINK = re.compile(r"<a\b([^<>]*)>(.*?)</a>", re.DOTALL)
TEXT_ONLY = ("svg", "select", "title")  # elements that cannot hold a live value's <span>


class Phrases:
    def __init__(self, pieces: list[Piece], macros: dict[str, str], problems: Problems) -> None:
        self.pieces = pieces
        self.macros = macros
        self.problems = problems
        self.slots: list[Slot] = []
        self.equations: list[Equation] = []
        self.anchors: set[str] = set()
        self.chosen: list[str] = []
        self.terms: list[Term] = []
        self.extras: set[str] = set()
        self.section = 0
        self.footnotes: dict[str, Slot] = {}  # the first reference to each, in order
        self._serial = 0
        self._repeats: Counter[str] = Counter()
        self._inside = {"a": 0, **dict.fromkeys(TEXT_ONLY, 0)}

    def restore(self, html: str) -> str:
        """Return one block's HTML, which is also the definition of any term that it defines."""
        known, parts, start = len(self.terms), [], 0
        for link in LINK.finditer(html):
            if self._is_special(link):
                parts += [self._restore(html[start : link.start()]), self._special_link(link)]
                start = link.end()
        html = "".join(parts) + self._restore(html[start:])
        html = RESTORED_LINK.sub(self._named, html) if "<math" in html else html
        for term in self.terms[known:]:
            term["definition"] = html
        return html

    def word(self, key: str) -> str:
        return self.slot("word", key, 0)

    def free_anchor(self, stem: str) -> str:
        """Take the first of `stem`, `stem-1`, `stem-2` and so on that is not in use."""
        anchor = stem
        while anchor in self.anchors:
            self._repeats[stem] += 1
            anchor = f"{stem}-{self._repeats[stem]}"
        self.anchors.add(anchor)
        return anchor

    def define(self, name: Phrase, line: int, anchor: str = "") -> Term:
        anchor = anchor or self.free_anchor(f"term-{heading_slug(name['text'])}")
        self.terms.append(Term(name=name, anchor=anchor, line=line, definition=""))
        self.extras.add("course")
        return self.terms[-1]

    def _named(self, link: re.Match[str]) -> str:
        attributes, words = link.groups()
        if " aria-label" in attributes or "<img" in words or not is_only_math(words):
            return link[0]
        name = self.slot("spoken", text_of(words), 0, "attribute")
        return f'<a{attributes} aria-label="{name}">{words}</a>'

    def _is_special(self, link: re.Match[str]) -> bool:
        kind, address, _ = self.pieces[int(link[1])]
        ours = address.startswith(("define:", "term:", "control:"))
        return kind == "address" and (ours or (not link[2] and " title=" not in link[0]))

    def _special_link(self, link: re.Match[str]) -> str:
        _, address, line = self.pieces[int(link[1])]
        scheme, _, name = unquote(address).partition(":")
        if scheme not in ("define", "term", "control"):
            return self.slot("reference", address, line)
        self.extras.add("course")
        self._inside["a"] += 1
        words = self._restore(link[2])
        self._inside["a"] -= 1
        if scheme == "control":
            return words + " " * bool(words) + self.slot("control", name.strip(), line)
        html = escape(name.strip()) or words
        if not html:
            self.problems.append((line, f"this names no term; write [the term]({scheme}:)"))
            return ""
        if scheme == "term":
            target = self.slot("term", text_of(html), line, "attribute")
            return f'<a class="term" href="{target}">{words or html}</a>'
        anchor = self.define(Phrase(html=html, text=text_of(html)), line)["anchor"]
        return f'<dfn id="{escape(anchor)}">{words or html}</dfn>'

    def _restore(self, html: str) -> str:
        def restored(found: re.Match[str]) -> str:
            if not found[1]:
                return self._tag(found[0], 0)
            if any(self._inside[name] for name in TEXT_ONLY):
                return self._piece(self.pieces[int(found[1])], "attribute")
            return self._piece(self.pieces[int(found[1])], "link" if self._inside["a"] else "prose")

        return TAG_OR_MARK.sub(restored, html)

    def slot(self, kind: SlotKind, key: str, line: int, within: Within = "prose") -> str:
        self.slots.append(Slot(kind=kind, key=key, line=line, within=within, section=self.section))
        return mark(len(self.slots) - 1)

    def reserve(self, anchor: str, line: int) -> None:
        """Note an id that the author chose."""
        if anchor.startswith(THEME_PREFIX):
            self.problems.append(
                (line, f"ids that start with {THEME_PREFIX} are the theme's; rename it")
            )
        elif anchor in self.anchors:
            self.problems.append((line, f"the id {anchor} is used twice on this page; rename one"))
        self.anchors.add(anchor)
        self.chosen.append(anchor)

    def _piece(self, piece: Piece, within: Within) -> str:
        kind, text, line = piece
        match kind:
            case "text" | "address" | "set":  # the last two, where Markdown saw no link after all
                return escape(text)
            case "code":
                return escape(text) if within == "attribute" else f"<code>{escape(text)}</code>"
            case "html":
                return self._tag(text, line)
            case "verbatim":
                return MARK.sub(lambda found: self._in_attribute(found, "style"), text)
            case "url":
                return _link(text) if within == "prose" else escape(text)
            case "math" | "display":
                return self._math(piece, within)
            case "footnote":
                return self._footnote(text, line, within)
        return self.slot(kind, text, line, within)

    def _tag(self, tag: str, line: int) -> str:
        name = re.split(r"[\s/>]", tag.lstrip("</"), maxsplit=1)[0].lower()
        closing = tag[1] == "/"
        if name in self._inside and not tag.endswith("/>"):
            self._inside[name] = max(self._inside[name] + (-1 if closing else 1), 0)
        if found := re.search(' (?:id|name)="([^"]*)"' if name == "a" else ' id="([^"]*)"', tag):
            self.reserve(unescape(found[1]), line)
        link = re.search(f' href="{MARK.pattern}"', tag) if name == "a" else None
        if link and self.pieces[int(link[1])].kind == "set":
            tag = tag if ' class="' in tag else f'<a class=""{tag[2:]}'
            tag = tag.replace(' class="', ' class="set ').replace('"set "', '"set"')
            tag = f"{tag[:-1]} data-set>"
        tag = MARK.sub(lambda found: self._in_attribute(found, name), tag)
        if link and "#" in (address := self.pieces[int(link[1])].text) and " class=" not in tag:
            tag = f"<a{self.slot('link-class', address, line, 'attribute')}{tag[2:]}"
        if name == "table":
            return f"{tag}</div>" if closing else f'<div class="scroll table">{tag}'
        return tag

    def _in_attribute(self, found: re.Match[str], element: str) -> str:
        kind, text, line = piece = self.pieces[int(found[1])]
        if kind == "address":
            return self.slot("image" if element == "img" else "address", text, line, "attribute")
        if kind == "set":
            if element != "a":
                self.problems.append((line, "only a link can set controls; write [text](set:...)"))
            return self.slot("set", text, line, "attribute")
        return "" if kind in ("html", "verbatim") else self._piece(piece, "attribute")

    def _footnote(self, name: str, line: int, within: Within) -> str:
        if within != "prose":
            self.problems.append((line, "a footnote cannot stand in a link or image; put it after"))
            return ""
        first = self.footnotes.get(name.casefold())
        slot = self.slot("footnote", first["key"] if first else str(len(self.footnotes) + 1), line)
        self.footnotes.setdefault(name.casefold(), self.slots[-1])
        return slot

    def _math(self, piece: Piece, within: Within) -> str:
        kind, latex, line = piece

        def referred(found: re.Match[str]) -> Piece:
            return Piece("ref" if found[1] == "ref" else "eqref", found[2].strip(), line)

        def numbered(label: str, tag: str) -> tuple[str, str]:
            self._serial += not tag
            if label:
                serial = 0 if tag else self._serial
                self.equations.append(Equation(label=label, line=line, serial=serial, tag=tag))
                self.anchors.add(equation_anchor(label))
            anchor = f' id="{escape(equation_anchor(label))}"' if label else ""
            return anchor, tag or f"({self.slot('number', str(self._serial), line)})"

        def slot(piece: Piece) -> str:
            return self._piece(piece, "attribute" if within == "attribute" else "math")

        if found := REFERENCE.fullmatch(latex.strip()):
            return self._piece(referred(found), within)
        latex = MARK.sub(lambda found: slot(self.pieces[int(found[1])]), latex)
        latex = REFERENCE.sub(lambda found: slot(referred(found)), latex)
        try:
            if within == "attribute":
                return escape(text_of(typeset(latex, False, self.macros)))
            if kind == "display":
                return equations.display(latex, numbered, self.macros)
            if equations.NUMBERING.search(latex):
                raise BadLatex("only a display formula can have a number; put it between $$ and $$")
            return typeset(latex, False, self.macros)
        except BadLatex as error:
            self.problems.append((line + error.lines_into(latex), str(error)))
            # References to this formula's labels are not faults of their own.
            known = {equation["label"] for equation in self.equations if equation["line"] == line}
            for label in set(re.findall(r"\\label\s*\{([^{}]*)\}", latex)) - known:
                numbered(label.strip(), "")
            return "" if within == "attribute" else f"<code>{escape(MARK.sub('…', latex))}</code>"


def _link(url: str) -> str:
    scheme = "https://" if url.startswith("www.") else "" if ":" in url else "mailto:"
    return f'<a href="{escape(scheme + url)}">{escape(url)}</a>'
