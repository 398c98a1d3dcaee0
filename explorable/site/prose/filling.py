"""Fills a draft's slots from the results and from the rest of the book."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from html import escape, unescape
from typing import NamedTuple

from markupsafe import Markup

from explorable.document.results import Text
from explorable.faults import suggestion
from explorable.placeholders import MARK
from explorable.site.articles import Mention, source_anchor
from explorable.site.paths import href
from explorable.site.prose.addresses import Addresses, DeadLink
from explorable.site.prose.draft import CHOOSE, UNKNOWN_COMMAND, Label, Slot, Slotted
from explorable.site.prose.foreign import as_meant
from explorable.site.prose.labels import number
from explorable.site.prose.targets import NOTES, Targets
from explorable.site.prose.values import math_value, prose_value, rich_value
from explorable.sources import settings
from explorable.sources.contents import folded

LEFT_OUT = "…"  # stands for a live value where it could not follow the reader
_ALONE = re.compile(f"<p>({MARK.pattern})</p>")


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
        labels: Sequence[Label] = (),
    ) -> None:
        """`here` names the page that will show the text. `line` is where a snippet stands."""
        self.mentions: list[tuple[Mention, int]] = []  # each with the index of its section
        self._here, self._file, self._line = here, file, line
        self._addresses = addresses
        self._targets: Targets = addresses.targets
        self._chapter, self._values, self._links = chapter, values, links
        self._labels = labels
        self._notes_referred: set[str] = set()
        macros_known = f"content/{settings.FILE}" not in self._targets.book.unread
        for at, message in draft["problems"]:
            if macros_known or not message.startswith(UNKNOWN_COMMAND):
                self._targets.report(file, line + at, message)
        slots = draft["slots"]
        if any(page.foreign and page.source == file for page in self._targets.book.pages):
            slots = [as_meant(slot, here, addresses) for slot in slots]
        self.filled = [self._fill(slot) for slot in slots]
        for index, slot in enumerate(slots):
            if slot["kind"] == "spoken":
                key, is_still = slot["key"], slot["within"] == "attribute"
                said = escape(self.text(key)) if is_still else self.spoken(key)
                self.filled[index] = Filled(said, "")

    def html(self, template: str) -> Markup:
        return Markup(self._substitute(_ALONE.sub(self._unwrapped, template), lambda f: f.html))

    def _unwrapped(self, paragraph: re.Match[str]) -> str:
        """A table or a formula cannot stand inside a paragraph."""
        is_block = self.filled[int(paragraph[2])].html.startswith("<div")
        return paragraph[1] if is_block else paragraph[0]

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
        if CHOOSE in template:
            template = template.replace(CHOOSE, form(_words(self._targets.words["choose"])))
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
            case "cite" | "cite-year" | "cite-text":
                return self._citation(slot)
            case "eqref" | "ref":
                return self._equation(slot)
            case "number":
                return _words(number(self._chapter, key))
            case "word":
                return _words(self._targets.labels.word(key))
            case "label":
                return _words(self._targets.labels.name(self._labels[int(key)], self._chapter))
            case "reference":
                return self._reference(slot)
            case "link-class":
                return Filled(self._link_class(slot), "")
            case "term":
                return self._term(slot)
            case "footnote":
                anchor = "" if key in self._notes_referred else f' id="fnref-{key}"'
                self._notes_referred.add(key)
                return Filled(f'<a class="footnote-ref"{anchor} href="#fn-{key}">{key}</a>', "")
        return Filled("", "")

    def _value(self, slot: Slot, value: Text) -> Filled:
        live = value["slot"] is not None
        text = LEFT_OUT if live else value["text"]
        if "markup" in value and slot["within"] != "math":
            return Filled(rich_value(value), text)
        if slot["within"] == "math":
            still = f"<mtext>{LEFT_OUT}</mtext>" if live else math_value(value)
            return Filled(
                math_value(value), text, still, value if live and "markup" not in value else None
            )
        if slot["within"] == "attribute" and live:
            remedy = "move it into the text, or show its start on purpose with .value"
            return self._report(slot, f"a live value cannot follow the reader here; {remedy}")
        html = prose_value(value, drags=slot["within"] == "prose")
        return Filled(html, text, live=value if live else None)

    def _address(self, slot: Slot) -> Filled:
        what = "image" if slot["kind"] == "image" else "link"
        try:
            address = self._addresses.resolve(slot["key"], self._here, what)
        except DeadLink as error:
            self._report(slot, str(error))
            return Filled(escape(slot["key"]), "")  # for a page that is built all the same
        return Filled(escape(address), address)

    def _tag(self, slot: Slot) -> Filled:
        tag, targets = slot["key"], self._targets
        if tag in targets.claims:
            return self._mention(slot, "claim", tag, tag)
        if named := targets.labels.by_tag.get(tag):
            return self._link_to(
                slot, named.page.name, named.label["anchor"], _style(named.label), named.name
            )
        # Cl-35 is chlorine, unless the book has a claim by that number.
        is_tag = tag.isupper() or len(tag) >= len("cl-001") or bool(targets.meant_tag(tag))
        if tag.startswith("TAB") and tag[4].isalpha():  # as in TAB-separated
            is_tag = any(other.startswith("TAB") for other in targets.labels.by_tag)
        if is_tag and tag not in targets.figures:
            targets.report_unknown_tag(tag, self._file, self._line + slot["line"])
        return Filled(escape(tag), tag)

    def _reference(self, slot: Slot) -> Filled:
        """Name what a link leads to, where the author has not."""
        if not (resolved := self._address(slot)).text:
            return _words(slot["key"].removeprefix("#"))
        labels = self._targets.labels
        page, anchor = self._addresses.place(slot["key"], self._here)
        if named := labels.at(page, anchor):
            return self._link_to(slot, page, anchor, _style(named.label), named.name)
        for label, equation in self._targets.equations.items():
            if (equation.page.name, equation.anchor) == (page, anchor):
                return self._equation({**slot, "kind": "eqref", "key": label})
        text = labels.heading(page, anchor)
        if page and anchor and not text and self._targets.pages_known:
            return self._report(slot, f"#{anchor} has no name to show; put words between the [ ]")
        return Filled(f'<a href="{resolved.html}">{escape(text)}</a>', text)

    def _link_class(self, slot: Slot) -> str:
        with suppress(DeadLink):  # the link's address reports it
            if named := self._targets.labels.at(*self._addresses.place(slot["key"], self._here)):
                is_term = named.label["kind"] == "definition"
                return f' class="{"term" if is_term else "block-ref worded"}"'
        return ""

    def _term(self, slot: Slot) -> Filled:
        name, terms = slot["key"], self._targets.labels.terms
        if MARK.search(name):
            return self._report(slot, "a term cannot hold a value; name it, as in (term:its name)")
        if found := terms.get(folded(name)):
            return Filled(escape(href(self._here, found[0].name, found[1]["anchor"])), "")
        if self._targets.book.handout or not self._targets.pages_known:
            return Filled("#", "")
        known = (term["name"]["text"] for _, term in terms.values())
        otherwise = f"define it with [{name}](define:), or as `> [!DEFINITION] {name}`"
        return self._report(slot, f"unknown term {name}; {suggestion(name, known, otherwise)}")

    def _link_to(self, slot: Slot, page: str, anchor: str, style: str, text: str) -> Filled:
        if (page, anchor) in self._targets.withheld:
            slot = {**slot, "within": "math" if slot["within"] == "math" else "link"}
            anchor = ""
        return self._link(slot, style, href(self._here, page, anchor), text)

    def _citation(self, slot: Slot) -> Filled:
        key = slot["key"]
        self._targets.check_source(key, self._file, self._line + slot["line"])
        if not (citation := self._targets.citations.get(key)):
            return _words(key)
        forms = {"cite-year": citation.year, "cite-text": f"{citation.authors} ({citation.year})"}
        text = forms.get(slot["kind"], ", ".join(citation))
        return self._mention(slot, "cite", source_anchor(key), text)

    def _equation(self, slot: Slot) -> Filled:
        label, equations = slot["key"], self._targets.equations
        if equation := equations.get(label):
            number = unescape(equation.number)
            text = number if slot["kind"] == "eqref" else number.removeprefix("(").removesuffix(")")
            return self._link_to(slot, equation.page.name, equation.anchor, "equation-ref", text)
        if not self._targets.pages_known:
            return Filled("", "")
        remedy = suggestion(label, equations, rf"put \label{{{label}}} in a display formula")
        self._report(slot, f"unknown equation label {label}; {remedy}")
        return (
            Filled("<mtext>(?)</mtext>", "(?)")
            if slot["within"] == "math"
            else _words(f"({label})")
        )

    def _mention(self, slot: Slot, style: str, target: str, text: str) -> Filled:
        anchor = f"mention-{len(self.mentions) + 1}"
        if slot["within"] == "prose":
            self.mentions.append((Mention(target, anchor, ""), slot["section"]))
        return self._link(slot, style, href(self._here, NOTES, target), text, f' id="{anchor}"')

    def _link(self, slot: Slot, style: str, address: str, text: str, anchor: str = "") -> Filled:
        link = f'<a class="{style}"{anchor} href="{escape(address)}">{escape(text)}</a>'
        if slot["within"] == "math":
            return Filled(f"<mtext>{link}</mtext>", text, f"<mtext>{escape(text)}</mtext>")
        return Filled(link if slot["within"] == "prose" else escape(text), text)


def _words(text: str) -> Filled:
    return Filled(escape(text), text)


def _style(label: Label) -> str:
    """A tag with digits looks like one; a name such as Figure 1.1 is set like the text."""
    return "figure-ref" if label["tag"] and not label["serial"] else "block-ref"


def without_ids(html: str) -> str:
    return re.sub(r'(<[^<>]*?) id="[^"]*"', r"\1", html)
