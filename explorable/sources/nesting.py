"""Builds a tree of blocks line by line. Which blocks there are is up to a table of rules."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from explorable.sources.folder import Problems
from explorable.sources.formulas import DISPLAY_OPENER, display_math_ahead
from explorable.sources.lines import Line
from explorable.sources.links import Definitions
from explorable.sources.outline import Kind, Outline

DONE = Line("", 0)  # what is left of a line that a rule has used up


class Rule(NamedTuple):
    """A way for a block to start. `start` returns what is left of the line, or None to pass."""

    pattern: re.Pattern[str]  # matched after the line's indent
    start: Callable[[Parser, Line, re.Match[str]], Line | None]
    any_indent: bool = False  # whether it is also tried after four columns or more


class Container:
    """An open block that holds others."""

    def __init__(self, node: Outline) -> None:
        self.node = node

    def enter(self, line: Line) -> Line | None:
        """Return the part of a line that is inside, or None if the line is not."""
        return line


class Parser:
    def __init__(self, lines: list[str], rules: Sequence[Rule], problems: Problems) -> None:
        self.open = [Container(Outline("page", 1))]
        self.depth = 1  # how many of the open containers the current line is in
        self.leaf: Outline | None = None
        # Offered each further line of a leaf before any rule is; tells whether it took the line.
        self.take: Callable[[Line], bool] | None = None
        self.closer = ""  # what the leaf must not end without
        self.math_until = 0  # the last line of the display formula that is open
        self.definitions = Definitions(lines)
        self._lines = lines
        self._rules = rules
        self._problems = problems
        self._searched_until = 0  # for the end of a formula; no line is searched twice
        # After a blank line, the depth of the quote that held it: it parts only what is inside.
        self._blank_in: int | None = None

    def parse(self, first: int) -> Outline:
        """Return the tree of the lines, leaving out those before the index `first`."""
        for number, text in enumerate(self._lines[first:], first + 1):
            self._add(self._enter(Line(text, number)))
        self.close(1)
        return self.open[0].node

    @property
    def parent(self) -> Outline:
        return self.open[self.depth - 1].node

    @property
    def paragraph(self) -> Outline | None:
        """The open paragraph. A line may continue it even from outside its containers."""
        return self.leaf if self.leaf and self.leaf.kind == "paragraph" else None

    def below(self, kind: Kind) -> Outline | None:
        """Return the open leaf, if it is of this kind and the line is inside its containers."""
        inside = self.leaf and self.leaf.kind == kind and self.depth == len(self.open)
        return self.leaf if inside else None

    def append(self, kind: Kind, line: int, info: str = "") -> Outline:
        self.close(self.depth)
        if kind != "item" and self.open[-1].node.kind == "list":
            self.open.pop()
        parent = self.open[-1].node
        parted = self._blank_in is not None and self._blank_in < len(self.open) - 1
        if parted and parent.children and parent.kind in ("list", "item"):
            self.open[-1 if parent.kind == "list" else -2].node.loose = True
        parent.children.append(Outline(kind, line, info))
        return parent.children[-1]

    def push(self, container: Container) -> None:
        self.open.append(container)
        self.depth = len(self.open)

    def end_leaf(self) -> None:
        self.leaf, self.take, self.closer = None, None, ""

    def close(self, depth: int) -> None:
        """End the open leaf, and all but `depth` of the containers."""
        if self.leaf and self.closer:
            message = f"this block is never closed; end it with {self.closer}, indented alike"
            self._problems.append((self.leaf.line, message))
        if paragraph := self.paragraph:
            self.definitions.take_from(paragraph)
            if not paragraph.lines:
                self.open[-1].node.children.pop()
        self.end_leaf()
        del self.open[depth:]

    def _enter(self, line: Line) -> Line:
        self.depth = 0
        for container in self.open:
            if not (inside := container.enter(line)):
                break
            line = inside
            self.depth += 1
        return line

    def _add(self, line: Line) -> None:
        if line.number <= self.math_until:
            self._add_prose(line)
        elif self.take and self.depth == len(self.open) and self.take(line):
            # Indented code has no end of its own, so a blank line may turn out to follow it.
            may_part = line.blank and self.leaf and not self.closer
            self._blank_in = self._quote_depth() if may_part else None
        elif line.blank:
            self.close(self.depth)
            self._blank_in = self._quote_depth()
        else:
            while not line.blank:
                line = self._start(line)
            self._blank_in = None

    def _quote_depth(self) -> int:
        depth = len(self.open) - 1
        while depth and self.open[depth].node.kind != "quote":
            depth -= 1
        return depth

    def _start(self, line: Line) -> Line:
        for pattern, start, any_indent in self._rules:
            found = (any_indent or line.indent < 4) and pattern.match(line.words)
            if found and (left := start(self, line, found)):
                return left
        self._add_prose(line)
        return DONE

    def _add_prose(self, line: Line) -> None:
        self.leaf = self.paragraph or self.append("paragraph", line.number)
        text = line.words
        self.leaf.lines.append(text)
        if line.number > self._searched_until and DISPLAY_OPENER.search(text):
            self._searched_until, closed = display_math_ahead(text, self._lines, line.number)
            if closed:
                self.math_until = self._searched_until
