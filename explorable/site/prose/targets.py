"""All that a page can refer to, anywhere in the book."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from explorable.document.book import Book, Page, Source
from explorable.document.results import Claim, Figure, Results
from explorable.faults import Fault, suggestion
from explorable.site.articles import source_anchor
from explorable.site.prose.citations import Citation, citations
from explorable.site.prose.draft import Draft, Slotted, equation_anchor
from explorable.site.prose.labels import Labels, number
from explorable.site.prose.snippets import Snippets
from explorable.sources import bibliography
from explorable.words import Words

NOTES = "notes"


class NumberedEquation(NamedTuple):
    page: Page
    line: int
    anchor: str
    number: str  # HTML, in its brackets


class Targets:
    """Reports, as it is built, whatever is defined or placed wrongly."""

    def __init__(
        self,
        book: Book,
        drafts: Mapping[str, Draft],
        results: Mapping[str, Results | None],
        snippets: Snippets,
        words: Words,
        faults: list[Fault],
    ) -> None:
        self.book = book
        self.faults = faults
        self.words = words
        self.labels = Labels(book.pages, drafts, words, faults)
        self.withheld = {(name, a) for name, draft in drafts.items() for a in draft["withheld"]}
        # Where a fault hides some definitions, an unknown name may only follow from it.
        self.pages_known = not any(file.endswith((".md", ".py")) for file in book.unread)
        self.tags_known = self.pages_known and None not in results.values()
        given = [result for result in results.values() if result]
        self.figures = self._by_tag(figure for result in given for figure in result["figures"])
        self.claims = self._by_tag(claim for result in given for claim in result["claims"])
        self._drop_claims_of_answers(drafts)
        self.placed: dict[str, Page] = {}
        self.equations: dict[str, NumberedEquation] = {}
        for page in book.pages:
            self._place_figures(page, drafts[page.name], results[page.name])
            self._number_equations(page, drafts[page.name])

        texts: list[Slotted] = [*drafts.values(), *snippets.all()]
        keys = {slot["key"] for text in texts for slot in text["slots"] if "cite" in slot["kind"]}
        for claim in self.claims.values():
            keys.update(claim["sources"])
            for key in claim["sources"]:
                self.check_source(key, claim["file"], claim["line"])
        self.citations: dict[str, Citation] = citations(
            (book.sources[key] for key in keys if key in book.sources), words
        )
        self.cited: list[Source] = [book.sources[key] for key in self.citations]
        for source in self.cited:
            for line, message in source.problems:
                self.report(source.file, line, message)
        self.anchors = {name: _anchors(draft) for name, draft in drafts.items()}
        self.anchors[NOTES] = {
            *self.claims,
            *self.placed,
            *(source_anchor(key) for key in self.citations),
        }

    def report(self, file: str, line: int, message: str) -> None:
        self.faults.append(Fault(file, line, message))

    def check_source(self, key: str, file: str, line: int) -> None:
        bib = f"content/{bibliography.FILE}"
        if key not in self.book.sources and bib not in self.book.unread:
            broken = next((note.line for note in self.book.skipped if note.file == bib), 0)
            otherwise = f"add it to {bib}" + f", or mend the entry at line {broken}" * bool(broken)
            remedy = suggestion(key, self.book.sources, otherwise)
            self.report(file, line, f"unknown source {key}; {remedy}")

    def meant_tag(self, tag: str) -> str | None:
        """Return the tag that differs from this one only in its case, dash or leading zeros."""
        known = (*self.figures, *self.claims, *filter(None, self.labels.by_tag))
        return next((other for other in known if _essence(other) == _essence(tag)), None)

    def report_unknown_tag(self, tag: str, file: str, line: int) -> None:
        kind, name = _essence(tag)
        proper = f"{kind}-{name:0>3}" if name.isdecimal() else tag
        if meant := self.meant_tag(tag):
            self.report(file, line, f"unknown tag {tag}; did you mean {meant}?")
        elif kind == "TAB" and self.pages_known:
            tables = [other for other in self.labels.by_tag if other.startswith(kind)]
            remedy = suggestion(proper, tables, f"put `{proper}: Its title` above the table")
            self.report(file, line, f"unknown tag {tag}; {remedy}")
        elif self.tags_known:
            definition = f'@figure("{proper}")' if kind == "FIG" else f'claim("{proper}", ...)'
            otherwise = f"define it in the page's script with {definition}"
            remedy = suggestion(proper, self.figures if kind == "FIG" else self.claims, otherwise)
            self.report(file, line, f"unknown tag {tag}; {remedy}")

    def _drop_claims_of_answers(self, drafts: Mapping[str, Draft]) -> None:
        """In a handout, a claim that only solutions make or mention would give them away."""
        if not self.book.handout:
            return
        slots = [slot for draft in drafts.values() for slot in draft["slots"]]
        hidden = {slot["key"] for slot in slots if slot["kind"] == "withheld"}
        for page in self.book.pages:
            for block in (page.requests.blocks[index] for index in page.unshown.blocks):
                lines = range(block.line, block.line + block.code.count("\n") + 1)
                own = (claim for claim in self.claims.values() if claim["file"] == page.source)
                hidden.update(claim["tag"] for claim in own if claim["line"] in lines)
        for tag in hidden - {slot["key"] for slot in slots if slot["kind"] == "tag"}:
            self.claims.pop(tag, None)

    def _by_tag[Tagged: (Figure, Claim)](self, definitions: Iterable[Tagged]) -> dict[str, Tagged]:
        by_tag: dict[str, Tagged] = {}
        for entry in definitions:
            first = by_tag.setdefault(entry["tag"], entry)
            if first is not entry:
                cause = (
                    f"duplicate tag {entry['tag']}, first used at {first['file']}:{first['line']}"
                )
                self.report(entry["file"], entry["line"], f"{cause}; give this one another number")
        return {tag: by_tag[tag] for tag in sorted(by_tag, key=lambda tag: (len(tag), tag))}

    def _place_figures(self, page: Page, draft: Draft, results: Results | None) -> None:
        own = {figure["tag"]: figure for figure in results["figures"]} if results else {}
        lines: dict[str, int] = {}
        for placement in draft["figures"]:
            tag, line = placement["tag"], placement["line"]
            to_refer = "to refer to it, do not start a paragraph with its tag alone or with a colon"
            if (page.name, tag) in self.withheld:
                pass
            elif tag in lines:
                self.report(
                    page.source, line, f"{tag} is already placed at line {lines[tag]}; {to_refer}"
                )
            elif tag in own or (results is None and tag not in self.figures):
                self.placed[tag] = page
            elif tag in self.figures:
                cause = (
                    f"{tag} is drawn by {self.figures[tag]['file']}, so only its page can place it"
                )
                self.report(page.source, line, f"{cause}; {to_refer}")
            else:
                self.report_unknown_tag(tag, page.source, line)
            lines.setdefault(tag, line)
        misspelt = {_essence(tag) for tag in lines}
        for tag, figure in own.items():
            if _essence(tag) not in misspelt and page.source not in self.book.unread:
                remedy = f"start a paragraph of {page.source} with `{tag}: Its title`"
                self.report(figure["file"], figure["line"], f"{tag} is never placed; {remedy}")

    def _number_equations(self, page: Page, draft: Draft) -> None:
        for equation in draft["equations"]:
            label, line = equation["label"], equation["line"]
            shown = equation["tag"] or f"({number(page.number, equation['serial'])})"
            entry = NumberedEquation(page, line, equation_anchor(label), shown)
            if (first := self.equations.setdefault(label, entry)) is not entry:
                cause = f"duplicate label {label}, first used at {first.page.source}:{first.line}"
                self.report(page.source, line, f"{cause}; rename one of them")


def _anchors(draft: Draft) -> set[str]:
    notes = (f"fn-{index + 1}" for index in range(len(draft["footnotes"])))
    return {*draft["anchors"], *notes, *(figure["tag"] for figure in draft["figures"])}


def _essence(tag: str) -> tuple[str, str]:
    kind, name = re.split(r"\W", tag, maxsplit=1)
    return kind.upper(), name.lstrip("0").casefold() or "0"
