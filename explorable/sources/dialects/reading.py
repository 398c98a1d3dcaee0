"""What the dialects share: fences that nest, options, and our blocks made from theirs."""

import re
from collections.abc import Callable, Iterable, Sequence
from html import escape
from itertools import takewhile
from typing import Any

lazy import yaml

from explorable.cache import digest
from explorable.placeholders import INCLUDED
from explorable.sources.blocks import DEEPEST, FENCE, RULES
from explorable.sources.folder import Problems
from explorable.sources.lines import Line
from explorable.sources.nesting import DONE, Parser, Rule
from explorable.sources.outline import Outline
from explorable.sources.pieces import Pieces
from explorable.sources.spans import lift

type Options = dict[str, Any]

COLONS = ":::"  # opens the info of a block that colons fence
# Where a pattern starts with this, it passes over code and math, and its own groups are None.
NOT_PROSE = r"(?P<skip>(?<!`)(?P<ticks>`++)(?s:.+?)(?<!`)(?P=ticks)(?!`)|\\.|<!--(?s:.*?)-->)"


def _colon_fence(parser: Parser, opening: Line, found: re.Match[str]) -> Line:
    depth, fence = 1, ""

    def take(line: Line) -> bool:
        nonlocal depth, fence
        words = line.words.rstrip()
        if fence:
            fence = "" if words.startswith(fence) and len({*words}) == 1 else fence
        elif inner := FENCE.match(words):
            fence = inner[1]
        elif words.startswith(COLONS):
            depth += 1 if words.strip(":") else -1
        if depth:
            block.lines.append(line.dedented(opening.indent).text)
        else:
            parser.end_leaf()
        return True

    block = parser.append("code", opening.number, COLONS + found[1].strip(" \t:"))
    parser.leaf, parser.take, parser.closer = block, take, COLONS
    return DONE


COLON_FENCE = Rule(re.compile(r":{3,}+[ \t]*(\{.*|[\w-]+[ \t:]*$)"), _colon_fence)


class Reader:
    """Reads one page. A dialect overrides `block` and `phrase`, which turn its syntax into ours."""

    rules: Sequence[Rule] = RULES

    def __init__(self, lines: list[str], pieces: Pieces, faults: Problems) -> None:
        self.lines, self.pieces = lines, pieces
        self.faults = faults  # unlike the problems of `pieces`, these always stop the build
        self.matter: Options = {}
        self._depth = 0
        self._including: list[str] = []

    def parse(self, lines: Sequence[str], first_line: int) -> list[Outline]:
        """Return the blocks of some lines, as ours."""
        if self._depth > DEEPEST:
            return self.refuse(first_line, f"the blocks nest over {DEEPEST} deep; flatten them")
        parser = Parser([*[""] * (first_line - 1), *lines], self.rules, self.pieces.problems)
        parser.definitions.share(self.pieces.definitions)
        nodes = parser.parse(first_line - 1).children
        self._depth += 1
        nodes = self.blocks(nodes)
        self._depth -= 1
        return nodes

    def include(self, name: str, line: int) -> list[Outline]:
        if f"{INCLUDED}{name}" not in self.lines:
            return self.refuse(line, f"there is no {name} to include; give its path from this page")
        if name in self._including:
            return self.refuse(line, f"{name} includes itself; take this line out")
        start = self.lines.index(f"{INCLUDED}{name}") + 1
        self._including.append(name)
        nodes = self.parse(own_lines(self.lines[start:]), start + 1)
        self._including.pop()
        return nodes

    def blocks(self, nodes: list[Outline]) -> list[Outline]:
        return [ours for node in nodes for ours in self.block(node)]

    def block(self, node: Outline) -> list[Outline]:
        if node.kind == "table":
            node.lines = [self.phrase(row, line) for line, row in enumerate(node.lines, node.line)]
        elif node.kind != "code" and node.lines:
            node.lines = self.phrase("\n".join(node.lines), node.line).split("\n")
        node.children = self.blocks(node.children)
        return [node]

    def phrase(self, text: str, line: int) -> str:
        return text

    def rewritten(
        self, pattern: re.Pattern[str], text: str, line: int, change: Callable[[Any, int], str]
    ) -> str:
        position = 0

        def replace(found: re.Match[str]) -> str:
            nonlocal line, position
            line, position = line + text.count("\n", position, found.start()), found.start()
            return found[0] if found["skip"] else change(found, line)

        return pattern.sub(replace, text)

    def refuse(self, line: int, message: str) -> list[Outline]:
        self.faults.append((line, message))
        return []

    def leave_out(self, line: int, why: str) -> list[Outline]:
        self.pieces.problems.append((line, f"note: {why}"))
        return []

    def options(self, lines: Iterable[str], line: int) -> Options:
        try:
            found = yaml.load("\n".join(lines), yaml.BaseLoader) or {}
        except yaml.YAMLError, RecursionError:
            found = None
        if not isinstance(found, dict):
            self.refuse(line, "these options are not valid YAML; write each as `name: value`")
        return found if isinstance(found, dict) else {}

    def callout(self, kind: str, title: str, label: str, line: int, body: list[Outline]) -> Outline:
        """`kind` may end in - to fold the callout."""
        node = Outline("callout", line, kind)
        node.text = lift(self.phrase(title, line), line, self.pieces).strip()
        node.anchor, node.children = label and anchor(label), body
        return node

    def captioned(
        self, kind: str, caption: str, label: str, line: int, body: list[Outline]
    ) -> Outline:
        """`kind` is FIG or TAB. The tag is never shown, and only has to be the book's only one."""
        name = digest(f"{line} {label} {caption} {self.lines[:60]}".encode(errors="replace"))[:8]
        node = Outline("captioned", line, f"{kind}-x{name}")
        node.text = lift(self.phrase(" ".join(caption.split()), line), line, self.pieces)
        node.anchor, node.children = label and anchor(label), body
        return node

    def cite(self, keys: Iterable[str], line: int, in_text: bool = False) -> str:
        marks = [self.pieces.add("cite-text" if in_text else "cite", key, line) for key in keys]
        return (
            "; ".join(marks)
            if in_text
            else f"{self.pieces.add('text', '(', line)}{'; '.join(marks)})"
        )


def own_lines(lines: list[str]) -> list[str]:
    return list(takewhile(lambda text: not text.startswith(INCLUDED), lines))


def anchor(label: str) -> str:
    return "-".join(re.sub(r"""[{}()<>"#]""", "", str(label)).lower().split())


def leaf(kind: Any, line: int, lines: Iterable[str], info: str = "") -> Outline:
    node = Outline(kind, line, info)
    node.lines = list(lines)
    return node


def cell(lines: Iterable[str], line: int, tags: Iterable[str]) -> Outline:
    """Return a cell whose code starts on the line after `line`."""
    return leaf("code", line, lines, " ".join(["python run cell", *tags]))


def target(label: str, line: int) -> Outline:
    return leaf("html", line, [f'<span id="{escape(anchor(label))}"></span>'])


def formula(lines: Iterable[str], label: str, line: int) -> Outline:
    body = [text for text in lines if text.strip()]
    return leaf("paragraph", line, ["$$", *body, rf"\label{{{label}}}" * bool(label) + "$$"])


def image(address: str, alt: str, options: Options) -> str:
    sizes = {name: str(options[name]).strip() for name in ("width", "height") if name in options}
    style = ";".join(f"{name}:{size}{'px' * size.isdecimal()}" for name, size in sizes.items())
    styled = f' style="{escape(style)}"' if style else ""
    return f'<img src="{escape(address)}" alt="{escape(" ".join(alt.split()))}"{styled}>'


def is_true(value: Any) -> bool:
    return str(value).lower() in ("true", "yes", "on")
