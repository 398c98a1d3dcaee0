"""A page as a tree of blocks."""

from collections.abc import Iterator
from typing import Literal

Kind = Literal[
    "page",
    "quote",
    "callout",  # info: its type, with a final - or + if it folds; text: its title, if any
    "quiz",  # text: its question; its last list holds the options
    "option",  # an item of that list; info: right or wrong
    "step",  # text: the mark of what it sets
    "story",  # a figure and its steps; only drafting makes these
    "captioned",  # as "figure", but for its children: a table, an image or a block's plots
    "list",  # info: the first item's marker
    "item",  # info: its marker
    "footnote",  # info: its name
    "paragraph",
    "heading",  # info: the id that the author gave
    "figure",  # info: its tag; text: its title, then its caption from the second line on
    "table",
    "rule",
    "code",  # info: what follows the fence
    "run",  # info: its index in the requests
    "html",
]


class Outline:
    def __init__(self, kind: Kind, line: int, info: str = "") -> None:
        self.kind = kind
        self.line = line
        self.info = info
        self.anchor = ""  # the id that the author gave a callout or a captioned block
        self.lines: list[str] = []  # as typed
        self.text = ""  # with marks for what was lifted out
        self.children: list[Outline] = []
        self.level = 0  # of a heading
        self.loose = False  # whether blank lines part the blocks of a list


def walk(nodes: list[Outline]) -> Iterator[Outline]:
    for node in nodes:
        yield node
        yield from walk(node.children)
