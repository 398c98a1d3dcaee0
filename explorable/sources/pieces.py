"""What a scan lifts out of the text, so that Markdown cannot mangle it."""

from html import unescape
from typing import Literal, NamedTuple
lazy from urllib.parse import unquote

from explorable.document.book import Requests, SetLink, Shown
from explorable.placeholders import MARK, mark
from explorable.sources.folder import Problems
from explorable.sources.links import Definitions

Kind = Literal[
    "text",
    "code",
    "html",  # one tag
    "verbatim",  # what stands in <script>, <pre> and the like
    "math",
    "display",
    "value",
    "set",
    "address",
    "url",  # an address that is its own link text
    "tag",
    "cite",
    "cite-year",
    "cite-text",
    "eqref",
    "ref",
    "footnote",
]


class Piece(NamedTuple):
    kind: Kind
    text: str  # for a value or a `set:` link, its index in the requests
    line: int


class Pieces:
    """Collects the pieces of one text. Each method returns the mark to leave in its place."""

    def __init__(self, macros: dict[str, str], problems: Problems) -> None:
        self.all: list[Piece] = []
        self.requests = Requests([], [], [])
        self.braced: list[tuple[int, str]] = []  # what math holds in double braces, by line
        self.definitions = Definitions([])
        self.macros = macros
        self.problems = problems
        # A page that was written for another tool turns these around.
        self.ours = True  # {{ values }}, tags and `python run` mean what they do here
        self.cites = True  # [@key] is a citation
        self.mathjax = False  # math and HTML are read as forgivingly as in Jupyter

    def add(self, kind: Kind, text: str, line: int) -> str:
        self.all.append(Piece(kind, text, line))
        return mark(len(self.all) - 1)

    def fault(self, line: int, message: str) -> str:
        self.problems.append((line, message))
        return ""

    def value(self, source: str, line: int, bracket: bool = False, setting: str = "") -> str:
        if not source.strip():
            return self.fault(line, "this value is empty; put a Python expression in the braces")
        self.requests.values.append(
            Shown(source.replace("\n", " ").strip(), line, bracket, setting)
        )
        return self.add("value", str(len(self.requests.values) - 1), line)

    def note_if_alone(self, paragraph: str) -> None:
        if (found := MARK.fullmatch(paragraph)) and self.all[int(found[1])].kind == "value":
            values, index = self.requests.values, int(self.all[int(found[1])].text)
            values[index] = values[index]._replace(setting="alone")

    def address(self, address: str, line: int) -> str:
        address = unescape(address).strip() if ";" in address else address.strip()
        if "{{" in address and self.ours:
            return self.fault(line, "an address cannot hold a {{ value }}; write it out")
        if not address.startswith("set:"):
            return self.add("address", address, line)
        self.requests.links.append(SetLink(unquote(address.removeprefix("set:")), line))
        return self.add("set", str(len(self.requests.links) - 1), line)
