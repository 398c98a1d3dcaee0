"""What the read step finds in content/."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from explorable.faults import Fault

TAG_NAME = r"[A-Za-z][A-Za-zÀ-ÖØ-öø-ž0-9]*+(?:[-_][A-Za-zÀ-ÖØ-öø-ž0-9]++)*+"  # the ramp in FIG-ramp


class Settings(NamedTuple):
    title: str
    subtitle: str
    author: str
    language: str
    url: str  # empty, or ending in a slash
    timeout: float
    macros: dict[str, str]
    publish_data: bool = False
    show_code: bool = False
    chapters: Sequence[tuple[str, int]] = ()  # each pattern with its line in book.toml
    words: Mapping[str, str] = {}  # the book's own, which replace the catalogue's


class Shown(NamedTuple):
    """A value that the text shows: `{{ expression:spec }}` or `\\val{expression:spec}`."""

    source: str  # all that stands between the braces; compute splits off the spec
    line: int
    bracket: bool = False  # whether a negative value needs brackets, as it may in math
    setting: str = ""  # "math", or "alone" in its paragraph


class Block(NamedTuple):
    """A `python run` block."""

    code: str
    line: int  # of the first line of code
    tags: Sequence[str] = ()  # `cell` for a notebook's, then such as `hide-input`


class SetLink(NamedTuple):
    """A link that moves controls."""

    assignments: str  # what follows `set:`, such as `w=2,b=1`
    line: int


class Requests(NamedTuple):
    """What a page asks of its Python, each kind in the order of the text."""

    values: list[Shown]
    blocks: list[Block]
    links: list[SetLink]


class Unshown(NamedTuple):
    """What a handout leaves out of a page. The code still runs, but no result is kept."""

    values: Sequence[int] = ()  # by their indexes in the requests; so too the blocks
    blocks: Sequence[int] = ()
    figures: Sequence[str] = ()


class Page(NamedTuple):
    name: str  # it may hold slashes: content/NAME.md becomes site/NAME.html
    source: str  # content/NAME.md, for faults; empty for a cover that has no file
    script: str  # content/NAME.py, or empty
    number: int | None  # a chapter's place in the book, from 1
    requests: Requests
    text: str = ""  # the Markdown, with plain line ends
    draft: bool = False
    part: str = ""  # the name of the page that opens its part, which may be this page
    unshown: Unshown = Unshown()
    foreign: bool = False  # it was written for another tool, which forgives slips in the text

    @property
    def opens_part(self) -> bool:
        return self.part == self.name


class Source(NamedTuple):
    """An entry of the bibliography, with its LaTeX turned into text except for `$math$`."""

    key: str
    kind: str  # article, book, ...
    names: list[str]  # of the authors, or else the editors; "others" may end the list
    surnames: list[str]
    fields: dict[str, str]
    line: int
    problems: Sequence[tuple[int, str]] = ()  # by line; they are faults once it is cited
    file: str = "content/sources.bib"


class Book(NamedTuple):
    project: Path
    settings: Settings
    pages: list[Page]  # the cover ("index"), the chapters, then the unnumbered pages
    sources: dict[str, Source]
    unread: frozenset[str] = frozenset()  # files whose faults hide what they define
    withheld: frozenset[str] = frozenset()  # the names of the drafts that are not among the pages
    skipped: Sequence[Fault] = ()  # a note on each source that is not built; none stops the build
    file: Path | None = None  # the only page, if that is built alone; `project` is then scratch
    handout: bool = False  # whether solutions are left out

    @property
    def content(self) -> Path:
        """The folder that faults call content/."""
        return self.file.parent if self.file else self.project / "content"
