"""Fills a draft's slots from the results and from the rest of the book."""

import re
from collections.abc import Callable, Sequence
from html import escape, unescape
from typing import NamedTuple

from markupsafe import Markup

from explorable.document.results import Text
from explorable.faults import suggestion
from explorable.site.articles import Mention, source_anchor
from explorable.site.prose.addresses import Addresses, DeadLink, href
from explorable.site.prose.draft import UNKNOWN_COMMAND, Slot, Slotted
from explorable.site.prose.targets import NOTES, Targets, equation_number
from explorable.site.prose.values import math_value, prose_value
from explorable.sources import settings
from explorable.sources.marks import MARK

LEFT_OUT = "…"  # stands for a live value where it could not follow the reader


class Filled(NamedTuple):
    html: str
    text: str
    still: str | None = None  # the HTML for other pages, where it is not just the text
    live: Text | None = None


class Filler:
    def __init__(
        self,
        draft: Slotted,
        here: str,
        file: str,
        addresses: Addresses,
        *,
        line: int = 0,
        chapter: int | None = None,
        values: Sequence[Text] = (),
        links: Sequence[str] = (),
    ) -> None:
        """`here` names the page that will show the text. `line` is where a snippet stands."""
        self.mentions: list[tuple[Mention, int]] = []  # each with the index of its section
        self._here, self._file, self._line = here, file, line
        self._addresses = addresses
        self._targets: Targets = addresses.targets
        self._chapter, self._values, self._links = chapter, values, links
        self._notes_referred: set[str] = set()
        macros_known = f"content/{settings.FILE}" not in self._targets.book.unread
        for at, message in draft["problems"]:
            if macros_known or not message.startswith(UNKNOWN_COMMAND):
                self._targets.report(file, line + at, message)
        self.filled = [self._fill(slot) for slot in draft["slots"]]

    def html(self, template: str) -> Markup:
        return Markup(self._substitute(template, lambda filled: filled.html))

    def repeatable(self, template: str) -> Markup:
        """Return HTML that can stand twice on one page."""
        return Markup(without_ids(str(self.html(template))))

    def still(self, template: str) -> Markup:
        """Return HTML for another page, or for the inside of a link."""
        html = self._substitute(template, lambda f: escape(f.text) if f.still is None else f.still)
        return Markup(without_ids(re.sub(r"</?a\b[^>]*>", "", html)))

    def text(self, template: str) -> str:
        return self._substitute(template, lambda filled: filled.text).strip()

    def spoken(self, template: str) -> Markup:
        """Return escaped text whose live values still follow the reader."""

        def say(filled: Filled) -> str:
            return prose_value(filled.live, bare=True) if filled.live else escape(filled.text)

        return Markup(self._substitute(escape(template), say))

    def _substitute(self, template: str, form: Callable[[Filled], str]) -> str:
        return MARK.sub(lambda found: form(self.filled[int(found[1])]), template)

    def _report(self, slot: Slot, message: str) -> Filled:
        self._targets.report(self._file, self._line + slot["line"], message)
        return Filled("", "")

    def _fill(self, slot: Slot) -> Filled:
        key = slot["key"]
        match slot["kind"]:
            case "value" if int(key) < len(self._values):
                return self._value(slot, self._values[int(key)])
            case "set" if int(key) < len(self._links):
                return Filled(escape("?" + self._links[int(key)]), "")
            case "address" | "image":
                return self._address(slot)
            case "tag":
                return self._tag(slot)
            case "cite" | "cite-year":
                return self._citation(slot)
            case "eqref" | "ref":
                return self._equation(slot)
            case "number":
                number = equation_number(self._chapter, key)
                return Filled(number, number)
            case "footnote":
                anchor = "" if key in self._notes_referred else f' id="fnref-{key}"'
                self._notes_referred.add(key)
                return Filled(f'<a class="footnote-ref"{anchor} href="#fn-{key}">{key}</a>', "")
        return Filled("", "")

    def _value(self, slot: Slot, value: Text) -> Filled:
        live = value["slot"] is not None
        text = LEFT_OUT if live else value["text"]
        if slot["place"] == "math":
            still = f"<mtext>{LEFT_OUT}</mtext>" if live else math_value(value)
            return Filled(math_value(value), text, still, value if live else None)
        if slot["place"] == "attribute" and live:
            remedy = "move it into the text, or show its start on purpose with .value"
            return self._report(slot, f"a live value cannot follow the reader here; {remedy}")
        html = prose_value(value, drags=slot["place"] == "prose")
        return Filled(html, text, live=value if live else None)

    def _address(self, slot: Slot) -> Filled:
        what = "image" if slot["kind"] == "image" else "link"
        try:
            address = self._addresses.resolve(slot["key"], self._here, what)
        except DeadLink as error:
            return self._report(slot, str(error))
        return Filled(escape(address), address)

    def _tag(self, slot: Slot) -> Filled:
        tag, targets = slot["key"], self._targets
        if tag in targets.claims:
            return self._mention(slot, "claim", tag, tag)
        if page := targets.placed.get(tag):
            return self._link(slot, "figure-ref", href(self._here, page.name, tag), tag)
        # Cl-35 is chlorine, unless the book has a claim by that number.
        is_tag = tag.isupper() or len(tag) >= len("cl-001") or targets.meant_tag(tag)
        if is_tag and tag not in targets.figures:
            targets.report_unknown_tag(tag, self._file, self._line + slot["line"])
        return Filled(escape(tag), tag)

    def _citation(self, slot: Slot) -> Filled:
        key = slot["key"]
        self._targets.check_source(key, self._file, self._line + slot["line"])
        if not (citation := self._targets.citations.get(key)):
            return Filled("", "")
        text = citation.year if slot["kind"] == "cite-year" else ", ".join(citation)
        return self._mention(slot, "cite", source_anchor(key), text)

    def _equation(self, slot: Slot) -> Filled:
        label, equations = slot["key"], self._targets.equations
        if equation := equations.get(label):
            number = unescape(equation.number)
            text = number if slot["kind"] == "eqref" else number.removeprefix("(").removesuffix(")")
            address = href(self._here, equation.page.name, equation.anchor)
            return self._link(slot, "equation-ref", address, text)
        if not self._targets.pages_known:
            return Filled("", "")
        remedy = suggestion(label, equations, rf"put \label{{{label}}} in a display formula")
        return self._report(slot, f"unknown equation label {label}; {remedy}")

    def _mention(self, slot: Slot, style: str, target: str, text: str) -> Filled:
        anchor = f"mention-{len(self.mentions) + 1}"
        if slot["place"] == "prose":
            self.mentions.append((Mention(target, anchor, ""), slot["section"]))
        return self._link(slot, style, href(self._here, NOTES, target), text, f' id="{anchor}"')

    def _link(self, slot: Slot, style: str, address: str, text: str, anchor: str = "") -> Filled:
        link = f'<a class="{style}"{anchor} href="{escape(address)}">{escape(text)}</a>'
        if slot["place"] == "math":
            return Filled(f"<mtext>{link}</mtext>", text, f"<mtext>{escape(text)}</mtext>")
        return Filled(link if slot["place"] == "prose" else escape(text), text)


def without_ids(html: str) -> str:
    return re.sub(r'(<[^<>]*?) id="[^"]*"', r"\1", html)
