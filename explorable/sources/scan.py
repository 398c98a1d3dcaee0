"""Scans one page: its blocks, with all that is not plain Markdown lifted out of their text."""

import re
from typing import NamedTuple

from explorable.document.book import Block, Requests
from explorable.placeholders import MARK, QUARTO, without_marks
from explorable.sources.blocks import RULES
from explorable.sources.dialects import dialect_of
from explorable.sources.folder import Problems
from explorable.sources.front_matter import front_matter
from explorable.sources.nesting import Parser
from explorable.sources.outline import Outline, walk
from explorable.sources.pieces import Piece, Pieces
from explorable.sources.raw_html import holds_no_words, pair_tags
from explorable.sources.spans import TAG, lift
from explorable.sources.teaching import make_quiz, make_step, take_table
lazy from explorable.sources.dialects.pages import read_dialect

CALLOUT = re.compile(r"\\?\[!([A-Za-z][\w-]*)\\?\]([+-]?)\s*(.*)")
PLACEMENT = re.compile(rf"((?=[FfT]){TAG})(?:[ \xa0]*[:：][ \t]*|\s*\Z)")
HEADING_ID = re.compile(r"\{:? *#([^\s{}]+) *\}$")

# Markup that is still in a paragraph after the scan. Its own tool may know it, or it is a slip.
UNREAD = (
    r"(?m)\$\$|^:::+|^:[\w-]+:(?= )|^\+[-=]{3}|^\|(?=.*\|$)|\\[a-z]{3,}(?=\{)|\{\{ ?\w+ ?\}\}"
    r"|\{(?:[#.][A-Za-z]|[a-z-]+=)[^{}\n]{0,60}\}"
)


class Scan(NamedTuple):
    front: dict[str, Outline]  # the title and the summary, where front matter gives them
    blocks: list[Outline]
    pieces: list[Piece]
    requests: Requests
    braced: list[tuple[int, str]]
    draft: bool
    slips: Problems  # what another tool would forgive, on a page that was written for one
    foreign: bool


def scan(text: str, macros: dict[str, str], problems: Problems) -> Scan:
    dialect, text = dialect_of(text), without_marks(text).removeprefix(QUARTO)
    pieces, foreign = Pieces(macros, slips := Problems()), False
    if dialect:
        page = Outline("page", 1)
        matter, page.children, foreign = read_dialect(dialect, text, pieces, problems)
    else:
        matter = front_matter(text, slips)
        parser = Parser(text.split("\n"), RULES, slips)
        page = parser.parse(matter.length)
        pieces.definitions = parser.definitions
    front = {}
    for key, (value, line) in matter.entries.items():
        front[key] = Outline("paragraph", line)
        front[key].lines, front[key].text = [value], lift(value, line, pieces)
    _lift_children(page, pieces, in_footnote=False)
    ends = pair_tags(pieces)
    for node in walk(page.children):
        for index in reversed(MARK.findall(node.text)) if ends else ():
            node.text += (
                pieces.add("html", ends[int(index)], node.line) if int(index) in ends else ""
            )
        if foreign and node.kind == "paragraph" and (left := re.search(UNREAD, node.text)):
            line = node.line + node.text.count("\n", 0, left.start())
            slips.append((line, f"note: `{left[0]}` has no meaning here, so it is shown as typed"))
        if foreign and dialect != "jupyter" and node.kind in ("paragraph", "heading"):
            node.text = node.text.replace("---", "—").replace("--", "–")  # as Sphinx and Pandoc do
        if node.kind == "paragraph" and holds_no_words(node.text, pieces):
            node.kind = "html"
    if not foreign:
        problems += [slip for slip in slips if not slip[1].startswith("note: ")]
        slips = [slip for slip in slips if slip[1].startswith("note: ")]
    found = pieces.all, pieces.requests, pieces.braced
    return Scan(front, page.children, *found, matter.draft, slips, foreign)


def _lift_children(parent: Outline, pieces: Pieces, in_footnote: bool) -> None:
    for index, node in enumerate(parent.children):
        text = "\n".join(node.lines)
        # A list item that starts with a tag speaks of the figure, as in a list of figures.
        may_place = pieces.ours and not in_footnote
        may_place &= not (parent.kind in ("item", "option") and index == 0)
        if node.kind == "paragraph" and may_place and (found := PLACEMENT.match(text)):
            node.kind, node.info = "figure", found[1]
            node.text = lift(text[found.end() :], node.line, pieces)
            if node.info.startswith("TAB"):
                take_table(parent, index, pieces)
        elif node.kind in ("paragraph", "html"):
            node.text = lift(text, node.line, pieces).strip()
            pieces.note_if_alone(node.text)
        elif node.kind == "heading":
            _lift_heading(node, text, pieces)
        elif node.kind == "table":
            _lift_table(node, pieces)
        elif node.kind == "code":
            _lift_code(node, text, pieces, in_footnote)
        elif node.kind == "quote":
            _lift_callout(node, pieces)
        _lift_children(node, pieces, in_footnote or node.kind == "footnote")


def _lift_heading(node: Outline, text: str, pieces: Pieces) -> None:
    text = text.strip()
    if found := HEADING_ID.search(text):
        node.info, text = found[1], text[: found.start()]
    node.text = lift(text, node.line, pieces).strip()


def _lift_callout(quote: Outline, pieces: Pieces) -> None:
    first = quote.children[0] if quote.children else None
    if not first or first.kind != "paragraph" or not (found := CALLOUT.match(first.lines[0])):
        return
    quote.kind, quote.info = "callout", found[1].lower() + found[2]
    title, line = found[3].strip(), first.line
    first.line += 1
    del first.lines[0]
    if not first.lines:
        del quote.children[0]
    if named := HEADING_ID.search(title):
        quote.anchor, title = named[1], title[: named.start()]
    if found[1].lower() == "step":
        make_step(quote, title, pieces)
        return
    quote.text = lift(title, line, pieces).strip()
    if found[1].lower() == "quiz":
        make_quiz(quote, pieces)


def _lift_code(node: Outline, code: str, pieces: Pieces, in_footnote: bool) -> None:
    words = re.findall(r"[\w+#-]+", node.info.lower())
    node.text, is_cell = code.rstrip("\n"), words[:3] == ["python", "run", "cell"]
    if words == ["math"]:
        node.kind, node.text = "paragraph", lift(f"$$\n{code}\n$$", node.line, pieces)
    elif "run" not in re.split(r"[\s,{}]+", node.info.lower()) or not (pieces.ours or is_cell):
        node.info = words[0] if words else ""
    elif words[0] not in ("python", "py", "python3"):
        pieces.fault(node.line, "only Python blocks can run; write ```python run, or drop `run`")
    elif in_footnote:
        pieces.fault(node.line, "a block cannot run in a footnote; move it into the text")
    else:
        node.kind, node.info = "run", str(len(pieces.requests.blocks))
        tags = words[2:] if is_cell else ["remove-input"] * ("hide" in words)
        pieces.requests.blocks.append(Block(node.text, node.line + 1, tags))


def _lift_table(table: Outline, pieces: Pieces) -> None:
    rows: list[list[str]] = []
    for line, row in enumerate(table.lines, table.line):
        lifted_from = len(pieces.all)
        cells = lift(row, line, pieces).strip().removeprefix("|").removesuffix("|").split("|")
        for index, piece in enumerate(pieces.all[lifted_from:], lifted_from):
            if piece.kind == "code":  # GitHub has authors escape pipes even there
                pieces.all[index] = piece._replace(text=piece.text.replace(r"\|", "|"))
        width = len(rows[0] if rows else cells)
        if any(cell.strip() for cell in cells[width:]):
            cause = f"this table row has {len(cells)} cells but the header has {width}"
            pieces.fault(line, rf"{cause}; add a column, or write \| for a pipe in a cell")
        filler = "-" if len(rows) == 1 else ""
        rows.append([cell.strip() for cell in cells[:width]] + [filler] * (width - len(cells)))
    table.text = "\n".join(f"| {' | '.join(cells)} |" for cells in rows)
