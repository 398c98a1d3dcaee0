"""Splits Markdown into nested blocks by GitHub's rules, keeping line numbers.

Only the nesting tells code from prose, and Python-Markdown records no line numbers. Unlike on
GitHub, two spaces nest under any list marker, and nothing interrupts a display formula.
"""

import re
from typing import NamedTuple

from explorable.sources.folder import Problems
from explorable.sources.formulas import display_math_ahead
from explorable.sources.outline import Kind, Node

DEEPEST = 60
FENCE = re.compile(r"(`{3,}+(?=[^`]*$)|~{3,}+)(.*)")
HEADING = re.compile(r"(#{1,6})(?:[ \t\xa0\u3000]+|$)")
RULE = re.compile(r"([-*_])(?:[ \t]*+\1){2,}+[ \t]*$")
UNDERLINE = re.compile(r"(?:=++|--++)[ \t]*$")
ITEM = re.compile(r"([-+*]|[0-9]{1,9}[.)])(?:[ \t\xa0]+|$)")
FOOTNOTE = re.compile(r"\[\^([^\s\[\]]+)\]:[ \t]*")
# Definitions are never shown, so "[Note]: important", which has no address, is kept as text.
DEFINITION = re.compile(
    r"""\[([^\[\]@][^\[\]]*)\]:\s*+(<[^<>]*>|(?=\S*?(?:[/:#]|\.\w))\S++)"""
    r"""(?:\s++("[^"]*"|'[^']*'|\([^()]*\)))?\s*$"""
)
TABLE_RULE = re.compile(r"(?=.*\|)\|?+\s*+:?-++:?\s*+(?:\|\s*+:?-++:?\s*+)*+\|?\s*$")
HTML_UNTIL_CLOSED = re.compile(r"<!--|<(script|style|pre|textarea|svg)(?=\s|>|$)", re.IGNORECASE)
HTML_UNTIL_BLANK = re.compile(
    r"</?(?:address|article|aside|audio|blockquote|caption|center|colgroup|d[dlt]|details|dialog"
    r"|div|fieldset|figcaption|figure|footer|form|h[1-6r]|header|iframe|li|nav|[ou]l|p|picture"
    r"|section|summary|table|tbody|t[dhr]|tfoot|thead|video)(?=\s|/?>|$)",
    re.IGNORECASE,
)


class _Container(NamedTuple):
    node: Node
    least: int = 0  # the indent that keeps a line inside
    most: int = 0  # the indent of its own text


def parse_blocks(lines: list[str], first: int, problems: Problems) -> Node:
    """Return the tree of `lines`, leaving out those before the index `first`."""
    parser = _Parser(lines, problems)
    for index in range(first, len(lines)):
        parser.add(lines[index], index + 1)
    parser.close(1)
    return parser.open[0].node


def _indent(text: str) -> tuple[int, str]:
    stripped = text.lstrip(" \t")
    return len(text[: len(text) - len(stripped)].expandtabs(4)), stripped


def _dedent(text: str, columns: int) -> str:
    if text.startswith(" " * columns):
        return text[columns:]
    indent, stripped = _indent(text)
    return " " * (indent - columns) + stripped


class _Parser:
    def __init__(self, lines: list[str], problems: Problems) -> None:
        self.lines = lines
        self.problems = problems
        self.open = [_Container(Node("page", 1))]
        self.leaf: Node | None = None
        self.closer = ""  # the fence or tag that the leaf runs to
        self.code_indent = 0
        self.math_until = 0  # the last line of the display formula that is open
        self.searched_until = 0  # for the end of a formula; no line is searched twice
        # After a blank line, the depth of the quote that held it: it parts only what is inside.
        self.blank_in: int | None = None

    def add(self, text: str, line: int) -> None:
        depth, text = self._enter(text)
        if self.leaf and self._continue_leaf(self.leaf, text, line, depth == len(self.open)):
            return
        if not text.strip():
            self.close(depth)
            self._note_blank()
            return
        while (inside := self._start_container(text, line, depth)) is not None:
            text, depth = inside, len(self.open)
        if text.strip():
            self._start_leaf(text, line, depth)
        self.blank_in = None

    def close(self, depth: int) -> None:
        if self.leaf and self.closer not in ("", "-->"):  # an open comment is reported later
            message = f"this block is never closed; end it with {self.closer}, indented alike"
            self.problems.append((self.leaf.line, message))
        self.leaf, self.closer = None, ""
        del self.open[depth:]

    def _note_blank(self) -> None:
        quotes = (depth for depth, inner in enumerate(self.open) if inner.node.kind == "quote")
        self.blank_in = max(quotes, default=0)

    def _enter(self, text: str) -> tuple[int, str]:
        """Return how many of the open containers a line stays in, and what is left of it."""
        for depth, (node, least, most) in enumerate(self.open[1:], 1):
            indent, stripped = _indent(text)
            if node.kind == "quote":
                if indent > 3 or not stripped.startswith(">"):
                    return depth, text
                text = _dedent(stripped[1:], 1)
            elif stripped and indent < least:
                return depth, text
            else:
                if stripped and indent < most:  # the author indents by less than the marker's width
                    self.open[depth] = _Container(node, least, indent)
                text = _dedent(text, most)
        return len(self.open), text

    def _continue_leaf(self, leaf: Node, text: str, line: int, inside: bool) -> bool:
        indent, stripped = _indent(text)
        if line <= self.math_until:
            self._add_prose(leaf, stripped, line)
        elif not inside:
            return False
        elif leaf.kind == "code" and self.closer:
            fence = stripped.rstrip()
            if (
                indent < self.code_indent + 4
                and fence.startswith(self.closer)
                and len({*fence}) == 1
            ):
                self.leaf, self.closer = None, ""
            else:
                leaf.lines.append(_dedent(text, self.code_indent))
        elif leaf.kind == "code" and (indent >= 4 or not stripped):
            leaf.lines.append(_dedent(text, 4))
            self.blank_in = None
            if not stripped:
                self._note_blank()
        elif leaf.kind == "html" and (self.closer or stripped):
            self._add_html(leaf, text)
        else:
            return False
        return True

    def _start_container(self, text: str, line: int, depth: int) -> str | None:
        """Open the container that `text` starts with, if any, and return the text inside it."""
        indent, stripped = _indent(text)
        in_paragraph = bool(self.leaf and self.leaf.kind == "paragraph") and depth == len(self.open)
        in_item = self.open[depth - 1].node.kind == "item"
        if depth > DEEPEST or (indent > 3 and not (in_paragraph and in_item)):
            return None
        if stripped.startswith(">"):
            self.open.append(_Container(self._append("quote", line, depth)))
            return _dedent(stripped[1:], 1)
        if found := FOOTNOTE.match(stripped):
            self.open.append(_Container(self._append("footnote", line, depth, found[1]), 2, 4))
            return stripped[found.end() :]
        if not (found := ITEM.match(stripped)) or RULE.match(stripped):
            return None
        marker, inside = found[1], stripped[found.end() :]
        # A wrapped line may happen to start with a year, or with a lone dash.
        if in_paragraph and (not inside or (marker[:-1] not in ("", "1") and not in_item)):
            return None
        parent = self.open[depth - 1].node
        if parent.kind != "list" or parent.info[-1] != marker[-1]:
            self.open.append(_Container(self._append("list", line, depth, marker)))
            depth = len(self.open)
        width = len(found[0].expandtabs(4)) if inside else len(marker) + 1
        item = self._append("item", line, depth)
        self.open.append(_Container(item, indent + 2, indent + min(width, len(marker) + 4)))
        return inside

    def _start_leaf(self, text: str, line: int, depth: int) -> None:
        indent, stripped = _indent(text)
        paragraph = self.leaf if self.leaf and self.leaf.kind == "paragraph" else None
        above = self.leaf if depth == len(self.open) else None
        if indent > 3 and not paragraph:
            self.leaf = self._append("code", line, depth)
            self.leaf.lines.append(_dedent(text, 4))
        elif found := FENCE.match(stripped):
            self.leaf = self._append("code", line, depth, found[2].strip())
            self.closer, self.code_indent = found[1], indent
        elif indent > 3 and paragraph:
            self._add_prose(paragraph, stripped, line)
        elif found := HEADING.match(stripped):
            heading = self._append("heading", line, depth)
            heading.level, heading.lines = len(found[1]), [stripped[found.end() :]]
        elif paragraph and above and UNDERLINE.match(stripped):
            paragraph.kind, paragraph.level = "heading", 1 if stripped[0] == "=" else 2
            self.leaf = None
        elif RULE.match(stripped):
            self._append("rule", line, depth)
        elif paragraph and above and TABLE_RULE.match(stripped) and line > self.math_until + 1:
            header = paragraph.lines.pop()
            if not paragraph.lines:
                self.open[-1].node.children.pop()
            self.leaf = self._append("table", line - 1, depth)
            self.leaf.lines = [header, stripped]
        elif found := HTML_UNTIL_CLOSED.match(stripped) or HTML_UNTIL_BLANK.match(stripped):
            self.leaf = self._append("html", line, depth)
            if found.re is HTML_UNTIL_CLOSED:
                self.closer = f"</{found[1].lower()}>" if found[1] else "-->"
            self._add_html(self.leaf, stripped)
        elif above and above.kind == "table" and "|" in stripped:
            above.lines.append(stripped)
        elif paragraph:
            self._add_prose(paragraph, stripped, line)
        elif found := DEFINITION.match(stripped):
            definition = self._append("definition", line, depth, found[1])
            definition.lines = [found[2].strip("<>"), (found[3] or "")[1:-1]]
        else:
            self.leaf = self._append("paragraph", line, depth)
            self._add_prose(self.leaf, stripped, line)

    def _append(self, kind: Kind, line: int, depth: int, info: str = "") -> Node:
        self.close(depth)
        if kind != "item" and self.open[-1].node.kind == "list":
            self.open.pop()
        parent = self.open[-1].node
        parted = self.blank_in is not None and self.blank_in < len(self.open) - 1
        if parted and parent.children and parent.kind in ("list", "item"):
            self.open[-1 if parent.kind == "list" else -2].node.loose = True
        parent.children.append(Node(kind, line, info))
        return parent.children[-1]

    def _add_prose(self, paragraph: Node, text: str, line: int) -> None:
        paragraph.lines.append(text)
        if line > self.searched_until and ("$$" in text or "\\" in text):
            self.searched_until, closed = display_math_ahead(text, self.lines, line)
            if closed:
                self.math_until = self.searched_until

    def _add_html(self, html: Node, text: str) -> None:
        html.lines.append(text)
        asks_for_markdown = not self.closer and re.search(r"\smarkdown(=\S+)?>\s*$", text)
        if asks_for_markdown or (self.closer and self.closer in text.lower()):
            self.leaf, self.closer = None, ""
