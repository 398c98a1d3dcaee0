"""The book's numbered blocks and its terms: what each is called, and where it stands."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from explorable.document.book import Page
from explorable.faults import Fault
from explorable.placeholders import MARK
from explorable.site.prose.draft import Draft, Label, Term
from explorable.sources.contents import folded
from explorable.words import Words, say


class Named(NamedTuple):
    page: Page
    label: Label
    name: str  # Theorem 1.2


class Labels:
    """Reports, as it is built, each id or term that is defined twice."""

    def __init__(
        self, pages: list[Page], drafts: Mapping[str, Draft], words: Words, faults: list[Fault]
    ) -> None:
        self.by_anchor: dict[str, Named] = {}
        self.by_tag: dict[str, Named] = {}
        self.terms: dict[str, tuple[Page, Term]] = {}
        self.owners: dict[str, list[str]] = defaultdict(list)  # the pages that choose each id
        self._words, self._faults, self._drafts = words, faults, drafts
        for page in pages:
            draft = drafts[page.name]
            for anchor in draft["chosen"]:
                self.owners[anchor].append(page.name)
            for label in draft["labels"]:
                self._add_label(Named(page, label, self.name(label, page.number)))
            for term in draft["terms"]:
                self._add_term(page, term)

    def name(self, label: Label, chapter: int | None) -> str:
        kind = self.word(label["kind"])
        if not label["serial"]:
            return label["tag"] or kind
        return say(self._words["numbered"], name=kind, number=number(chapter, label["serial"]))

    def word(self, key: str) -> str:
        """A callout may be of any kind, which is then its own title."""
        return self._words.get(key, key.capitalize())

    def at(self, page: str, anchor: str) -> Named | None:
        named = self.by_anchor.get(anchor)
        return named if named and named.page.name == page else None

    def heading(self, page: str, anchor: str) -> str:
        """Return the words of a heading, or with no anchor those of the page's title."""
        if not (draft := self._drafts.get(page)):
            return ""
        found = {section["anchor"]: section["heading"] for section in draft["sections"]}
        found |= dict.fromkeys(("", draft["title_anchor"]), draft["title"])
        return MARK.sub("…", found[anchor]["text"]) if anchor in found else ""

    def _add_label(self, named: Named) -> None:
        label, anchor = named.label, named.label["anchor"]
        self.by_tag.setdefault(label["tag"], named)
        first = self.by_anchor.setdefault(anchor, named)
        # Twice on one page is the draft's to report, and a figure's tag is checked with its code.
        if first.page is not named.page and named.page.name in self.owners.get(anchor, ()):
            cause = (
                f"duplicate id {anchor}, first used at {first.page.source}:{first.label['line']}"
            )
            self._report(named.page, label["line"], f"{cause}; rename one of them")

    def _add_term(self, page: Page, term: Term) -> None:
        name = term["name"]["text"]
        owner, first = self.terms.setdefault(folded(name), (page, term))
        is_block = term["anchor"] in {
            other["anchor"] for other in self._drafts[page.name]["labels"]
        }
        if first is not term and not is_block and not MARK.search(name):
            cause = f"the term {name} is already defined at {owner.source}:{first['line']}"
            self._report(page, term["line"], f"{cause}; refer to it with [{name}](term:)")

    def _report(self, page: Page, line: int, message: str) -> None:
        self._faults.append(Fault(page.source, line, message))


def number(chapter: int | None, serial: int | str) -> str:
    return f"{chapter}.{serial}" if chapter else str(serial)
