"""A page as far as its own text can take it: plain JSON, with a mark for each slot."""

from typing import Literal, TypedDict

from explorable.sources.folder import Problems

THEME_PREFIX = "site-"  # of ids
CHOOSE = "\u2060choose"  # in a binomial coefficient as text, until the catalogue's word replaces it
UNKNOWN_COMMAND = "unknown LaTeX command"

SlotKind = Literal[
    "value",  # key: its index in the results; so too for the next two
    "set",
    "run",
    "figure",  # key: its index in the draft's figures
    "address",
    "image",  # an address that the page loads
    "tag",
    "cite",
    "cite-year",
    "cite-text",
    "eqref",
    "ref",
    "number",  # key: an equation's serial number on its page
    "footnote",  # key: its number
    "word",  # key: in the catalogue
    "label",  # key: its index in the draft's labels
    "reference",  # key: the address of a link that has no text of its own
    "link-class",  # key: the address of a link that may lead to something with a preview
    "term",  # the address of a term's definition; key: the term
    "setting",  # what a step sets, in words; key: its index in the results' links
    "spoken",  # key: a text with slots of its own, for screen readers
    "control",  # in a sentence; key: its name
    "controls",  # as a block; key: their names, with spaces between
    "withheld",  # stood in a solution that is left out; key: its tag, if it was one
]
# A link cannot hold another link. An attribute can hold no markup, and so nothing live.
Within = Literal["prose", "link", "math", "attribute"]


class Slot(TypedDict):
    kind: SlotKind
    key: str
    line: int
    within: Within
    section: int  # its index in the draft's sections


class Slotted(TypedDict):
    slots: list[Slot]
    problems: Problems


class Phrase(TypedDict):
    html: str
    text: str


class Snippet(Slotted, Phrase):
    """A text that does not come from a page, such as a slider's label."""


class DraftSection(TypedDict):
    level: int
    anchor: str
    heading: Phrase
    text: str


class Placement(TypedDict):
    tag: str
    line: int
    title: Phrase
    caption: Phrase


class Equation(TypedDict):
    label: str
    line: int
    serial: int  # 0 if it has a \tag
    tag: str


class Label(TypedDict):
    """A numbered block, or another that has an id."""

    kind: str  # its key in the catalogue
    serial: int  # among those of its kind on its page; 0 if it has no number
    tag: str  # of a figure or a table
    anchor: str
    line: int


class Term(TypedDict):
    name: Phrase
    anchor: str
    line: int
    definition: str


class Draft(Slotted):
    title: Phrase
    title_anchor: str
    summary: Phrase
    blocks: list[str]
    footnotes: list[str]
    runs: list[str]  # the highlighted code of each
    sections: list[DraftSection]
    figures: list[Placement]
    equations: list[Equation]
    anchors: list[str]
    chosen: list[str]  # the anchors that the author named, which any page can link by `#id` alone
    withheld: list[str]  # the anchors in solutions that are left out
    labels: list[Label]
    terms: list[Term]
    extras: list[str]  # the optional styles and scripts that it needs


def equation_anchor(label: str) -> str:
    return "eq-" + "-".join(label.split())
