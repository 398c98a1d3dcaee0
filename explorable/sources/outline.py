"""A page as a tree of blocks."""

from collections.abc import Iterator
from typing import Literal

Kind = Literal[
    "page",
    "quote",
    "callout",  # info: its type, with a final - or + if it folds; text: its title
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


class Node:
    def __init__(self, kind: Kind, line: int, info: str = "") -> None:
        self.kind = kind
        self.line = line
        self.info = info
        self.lines: list[str] = []  # as typed
        self.text = ""  # with marks for what was lifted out
        self.children: list[Node] = []
        self.level = 0  # of a heading
        self.loose = False  # whether blank lines part the blocks of a list


def walk(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from walk(node.children)
