"""Drafts of the texts that stand outside pages: labels, statements, descriptions and titles."""

from collections.abc import Iterable
from html import escape

from explorable.cache import Cache
from explorable.document.book import Source
from explorable.document.results import Results, Text
from explorable.placeholders import without_marks
from explorable.site.prose.draft import Snippet
from explorable.sources.folder import Problems
lazy from explorable.site.prose import converter
lazy from explorable.site.prose.phrases import Phrases
lazy from explorable.site.prose.plain import text_of
lazy from explorable.sources.pieces import Pieces
lazy from explorable.sources.raw_html import pair_tags
lazy from explorable.sources.spans import ONLY_MATH, SPAN, lift

# Whether it is Markdown rather than plain text with math, and its runs between live values.
Wording = tuple[bool, tuple[str, ...]]


class Snippets:
    def __init__(self, macros: dict[str, str], cache: Cache) -> None:
        self._macros = macros
        self._cache = cache
        self._drafts: dict[Wording, Snippet] = {}

    def prepare(self, name: str, wordings: list[Wording]) -> None:
        def make() -> list[Snippet]:
            return [_draft(wording, self._macros) for wording in wordings]

        if wordings:
            drafts = self._cache.remember(f"snippets {name}", [wordings, self._macros], make)
            self._drafts.update(zip(wordings, drafts, strict=True))

    def all(self) -> Iterable[Snippet]:
        return self._drafts.values()

    def markdown(self, text: str) -> Snippet:
        return self._drafts[True, (text,)]

    def with_math(self, *runs: str) -> Snippet:
        return self._drafts[False, runs]


def script_texts(results: Results) -> list[Wording]:
    return [
        *((True, (claim["statement"],)) for claim in results["claims"]),
        *((True, (label,)) for c in results["controls"] for label in (c["label"], *c["labels"])),
        *((False, fixed_runs(figure["description"])) for figure in results["figures"]),
    ]


def source_texts(sources: Iterable[Source]) -> list[Wording]:
    return [(False, (source.fields.get("title", ""),)) for source in sources]


def fixed_runs(texts: list[Text]) -> tuple[str, ...]:
    runs = [""]
    for text in texts:
        if text["slot"] is None:
            runs[-1] += text["text"]
        else:
            runs.append("")
    return tuple(runs)


def _draft(wording: Wording, macros: dict[str, str]) -> Snippet:
    is_markdown, runs = wording
    problems: Problems = []
    pieces = Pieces(macros, problems)
    text = without_marks(runs[0])
    for index, run in enumerate(runs[1:]):
        text += pieces.add("value", str(index), 0) + without_marks(run)
    if any(character in text for character in "\a\b\f\v"):
        problems.append(
            (0, 'Python reads a backslash here as an escape; write the string as r"..."')
        )
    text = lift(" ".join(text.split()), 0, pieces, SPAN if is_markdown else ONLY_MATH)
    pair_tags(pieces)
    if pieces.requests.values or pieces.requests.links:
        problems.append((0, "a value or set: link cannot stand here; move it into the Markdown"))
        text = ""
    try:
        html = converter.inline(text) if is_markdown else escape(text)
    except converter.TooMuchMarkup:
        problems.append((0, "this text has too many links and emphases; shorten it"))
        html = ""
    phrases = Phrases(pieces.all, macros, problems)
    html = phrases.restore(html)
    if phrases.footnotes or phrases.equations or phrases.terms:
        problems.append((0, "a footnote or \\label cannot stand here; move it into the Markdown"))
    return Snippet(html=html, text=text_of(html), slots=phrases.slots, problems=problems)
