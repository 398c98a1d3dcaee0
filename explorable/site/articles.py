"""Pages as finished prose: the halfway point of the render step, before the templates.

A field typed Markup is HTML; a plain str is text.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from explorable.document.book import Page, Source
from explorable.document.results import Claim, Control, Figure, Item, Output, Panel
from explorable.words import Words


class LabelledControl(NamedTuple):
    control: Control
    label: Markup
    label_text: str
    readouts: list[Markup]
    entries: list[tuple[Markup, str]]  # each label of a list slider's entries, and its text


class PlacedFigure(NamedTuple):
    figure: Figure
    name: str  # FIG-001, or Figure 1.1
    title: Markup
    caption: Markup
    svg_title: Markup  # this and the next hold only text and the spans of live values
    svg_description: Markup
    controls: list[LabelledControl]  # behind the drawing, its description or its caption


class LooseControls(NamedTuple):
    """Controls where the author put them, or else after the block that first shows them."""

    controls: list[LabelledControl]
    in_sentence: bool = False


class Run(NamedTuple):
    """A `python run` block with what it gave."""

    code: Markup
    printed: Markup
    value: Markup
    output: Output
    display: Markup = Markup()  # in place of a value that is a table or a formula


class Cell(NamedTuple):
    """A notebook's cell with its outputs. Their texts are joined, and their controls labelled."""

    code: Markup
    tags: Sequence[str]
    outputs: list[tuple[Item, Markup, list[LabelledControl]]]


Part = Markup | PlacedFigure | LooseControls | Run | Cell


def drawings(body: list[Part]) -> Iterator[list[Panel]]:
    for part in body:
        if isinstance(part, PlacedFigure):
            yield part.figure["panels"]
        elif isinstance(part, Run):
            yield part.output["plots"]
        elif isinstance(part, Cell):
            yield from (item["plots"] for item, *_ in part.outputs)


def has_drawing(body: list[Part]) -> bool:
    """A cell may also have drawings inside its HTML, as an animation does."""
    shown = (html for part in body if isinstance(part, Cell) for _, html, _ in part.outputs)
    return any(drawings(body)) or any('<div class="panel"' in html for html in shown)


class Section(NamedTuple):
    level: int  # 1 for the text before the first heading
    anchor: str  # empty for level 1
    heading: Markup  # without links or live values
    heading_text: str
    text: str  # the words up to the next heading, for search


def source_anchor(key: str) -> str:
    """Return a source's id in Notes & sources."""
    return f"source-{key}"


class Mention(NamedTuple):
    """A link from the prose to a claim or a source."""

    target: str  # its id in notes.html: CL-005, or source-KEY
    anchor: str  # the id of the link itself
    section: str  # the heading that it stands under, or empty


class Definition(NamedTuple):
    """A term for the glossary. Its HTML has no links, ids or live values."""

    name: Markup
    name_text: str
    anchor: str
    text: Markup
    label: str  # Definition 1.1, or empty


class Article(NamedTuple):
    page: Page
    title: Markup
    title_text: str
    title_anchor: str
    summary: Markup
    summary_text: str  # for other pages and metadata: holds no live value
    teaser: Markup  # the summary for the cover's contents: without links, ids or live values
    body: list[Part]
    sections: list[Section]
    mentions: list[Mention]
    figure_titles: dict[str, Markup]  # by tag, for other pages: no links, ids or live values
    graph: str
    extras: list[str]  # the optional styles and scripts that it needs
    terms: list[Definition]


class Prose(NamedTuple):
    articles: list[Article]  # in the order of Book.pages
    claims: list[tuple[Claim, Markup]]  # each with its statement, in the order of their tags
    sources: list[tuple[Source, Markup]]  # those that are cited, each as a reference
    listings: dict[str, str]  # the highlighted code of each figure, by its tag
    linked: dict[str, Path | bytes]  # the files that pages link, by their path in the site
    words: Words
