"""GitHub's blocks, as a table of rules. Another dialect adds rows.

Only the nesting tells code from prose, and Python-Markdown records no line numbers. Unlike on
GitHub, two spaces nest under any list marker, and nothing interrupts a display formula.
"""

import re

from explorable.sources.lines import Line
from explorable.sources.nesting import DONE, Container, Parser, Rule
from explorable.sources.outline import Outline

DEEPEST = 60
ANYTHING = re.compile("")
QUOTE = re.compile(">")
FENCE = re.compile(r"(`{3,}+(?=[^`]*$)|~{3,}+)(.*)")
HEADING = re.compile(r"(#{1,6})(?:[ \t\xa0\u3000]+|$)")
BREAK = re.compile(r"([-*_])(?:[ \t]*+\1){2,}+[ \t]*$")
UNDERLINE = re.compile(r"(?:=++|--++)[ \t]*$")
ITEM = re.compile(r"([-+*]|[0-9]{1,9}[.)])(?:[ \t\xa0]+|$)")
LATER_ITEM = re.compile(r"(?:[2-9]|[1-9][0-9]{1,8})[.)]\s")
FOOTNOTE = re.compile(r"\[\^([^\s\[\]]+)\]:[ \t]*")
TABLE_RULE = re.compile(r"(?=[-:|])(?=.*\|)\|?+\s*+:?-++:?\s*+(?:\|\s*+:?-++:?\s*+)*+\|?\s*$")
TABLE_ROW = re.compile(r"[^|]*+\|")
HTML_UNTIL_CLOSED = re.compile(r"<!--|<(script|style|pre|textarea|svg)(?=\s|>|$)", re.IGNORECASE)
HTML_UNTIL_BLANK = re.compile(
    r"</?(?:address|article|aside|audio|blockquote|caption|center|colgroup|d[dlt]|details|dialog"
    r"|div|fieldset|figcaption|figure|footer|form|h[1-6r]|header|iframe|legend|li|menu|nav|[ou]l|p"
    r"|picture|section|summary|table|tbody|t[dhr]|tfoot|thead|video)(?=\s|/?>|$)",
    re.IGNORECASE,
)


class _Quote(Container):
    def enter(self, line: Line) -> Line | None:
        return line.after(1).dedented(1) if line.indent < 4 and line.words[:1] == ">" else None


class Indented(Container):
    def __init__(self, node: Outline, least: int, most: int) -> None:
        super().__init__(node)
        self.least = least  # the indent that keeps a line inside
        self.most = most  # the indent of its own text

    def enter(self, line: Line) -> Line | None:
        if line.words and line.indent < self.most:
            if line.indent < self.least:
                return None
            self.most = line.indent  # the author indents by less than the marker's width
        return line.dedented(self.most)


class _Item(Indented):
    def enter(self, line: Line) -> Line | None:
        is_empty = line.blank and not self.node.children
        # A list that is nested starts at 1, so this is the next item, set a little askew.
        is_next = self.node.info[0].isdigit() and LATER_ITEM.match(line.words)
        return None if is_empty or (is_next and line.indent < self.most) else super().enter(line)


def _may_nest(parser: Parser, line: Line) -> bool:
    under_item = parser.below("paragraph") and parser.parent.kind == "item"
    return parser.depth <= DEEPEST and (line.indent < 4 or bool(under_item))


def _quote(parser: Parser, line: Line, found: re.Match[str]) -> Line | None:
    if not _may_nest(parser, line):
        return None
    parser.push(_Quote(parser.append("quote", line.number)))
    return line.after(1).dedented(1)


def _footnote(parser: Parser, line: Line, found: re.Match[str]) -> Line | None:
    if not _may_nest(parser, line):
        return None
    parser.push(Indented(parser.append("footnote", line.number, found[1]), 2, 4))
    return line.after(found.end())


def _item(parser: Parser, line: Line, found: re.Match[str]) -> Line | None:
    if not _may_nest(parser, line) or BREAK.match(line.words):
        return None
    marker, inside = found[1], line.after(found.end(1))
    # A wrapped line may happen to start with a year, or with a lone dash.
    is_year = marker[:-1] not in ("", "1") and parser.parent.kind != "item"
    if parser.below("paragraph") and (inside.blank or is_year):
        return None
    if parser.parent.kind != "list" or parser.parent.info[-1] != marker[-1]:
        parser.push(Container(parser.append("list", line.number, marker)))
    # After an empty marker, or before indented code, the item's text starts one column on.
    gap = inside.indent if 0 < inside.indent <= 4 and not inside.blank else 1
    item = parser.append("item", line.number, marker)
    parser.push(_Item(item, line.indent + 2, line.indent + len(marker) + gap))
    return inside.dedented(1) if inside.indent > 4 else line.after(found.end())


def _indented_code(parser: Parser, line: Line, found: re.Match[str]) -> Line | None:
    if line.indent < 4 or parser.paragraph:
        return None

    def take(line: Line) -> bool:
        if belongs := line.indent >= 4 or line.blank:
            code.lines.append(line.dedented(4).text)
        return belongs

    code = parser.append("code", line.number)
    parser.leaf, parser.take = code, take
    take(line)
    return DONE


def _fence(parser: Parser, opening: Line, found: re.Match[str]) -> Line:
    def take(line: Line) -> bool:
        fence = line.words.rstrip()
        if line.indent < opening.indent + 4 and fence.startswith(found[1]) and len({*fence}) == 1:
            parser.end_leaf()
        else:
            code.lines.append(line.dedented(opening.indent).text)
        return True

    code = parser.append("code", opening.number, found[2].strip())
    parser.leaf, parser.take, parser.closer = code, take, found[1]
    return DONE


def _heading(parser: Parser, line: Line, found: re.Match[str]) -> Line:
    heading = parser.append("heading", line.number)
    text = line.words[found.end() :].strip()
    if text.rstrip("#")[-1:] in ("", " ", "\t"):
        text = text.rstrip("#")
    heading.level, heading.lines = len(found[1]), [text]
    return DONE


def _underline(parser: Parser, line: Line, found: re.Match[str]) -> Line | None:
    if above := parser.below("paragraph"):
        parser.definitions.take_from(above)
    if not above or not above.lines:
        return None
    above.kind, above.level = "heading", 1 if line.words[0] == "=" else 2
    parser.end_leaf()
    return DONE


def _break(parser: Parser, line: Line, found: re.Match[str]) -> Line:
    parser.append("rule", line.number)
    return DONE


def table_rule(parser: Parser, line: Line, found: re.Match[str]) -> Line | None:
    if not (above := parser.below("paragraph")) or line.number <= parser.math_until + 1:
        return None
    header = above.lines.pop()
    parser.leaf = parser.append("table", line.number - 1)
    parser.leaf.lines = [header, line.words]
    return DONE


def _table_row(parser: Parser, line: Line, found: re.Match[str]) -> Line | None:
    if not (table := parser.below("table")):
        return None
    table.lines.append(line.words)
    return DONE


def _html_until_closed(parser: Parser, line: Line, found: re.Match[str]) -> Line:
    closer = f"</{found[1].lower()}>" if found[1] else "-->"

    def take(line: Line) -> bool:
        html.lines.append(line.text)
        if closer in line.text.lower():
            parser.end_leaf()
        return True

    html = parser.append("html", line.number)
    parser.leaf, parser.take = html, take
    parser.closer = closer if found[1] else ""  # an open comment is reported with the spans
    take(line.after(0))
    return DONE


def _html_until_blank(parser: Parser, line: Line, found: re.Match[str]) -> Line:
    def take(line: Line) -> bool:
        if line.blank:
            return False
        html.lines.append(line.text)
        if re.search(r"\smarkdown(=\S+)?>\s*$", line.text):
            parser.end_leaf()
        return True

    html = parser.append("html", line.number)
    parser.leaf, parser.take = html, take
    take(line.after(0))
    return DONE


# The first rule that accepts a line has it. A line that none accepts is a paragraph's.
RULES = (
    Rule(QUOTE, _quote, any_indent=True),
    Rule(FOOTNOTE, _footnote, any_indent=True),
    Rule(ITEM, _item, any_indent=True),
    Rule(ANYTHING, _indented_code, any_indent=True),
    Rule(FENCE, _fence, any_indent=True),
    Rule(HEADING, _heading),
    Rule(UNDERLINE, _underline),
    Rule(BREAK, _break),
    Rule(TABLE_RULE, table_rule),
    Rule(HTML_UNTIL_CLOSED, _html_until_closed),
    Rule(HTML_UNTIL_BLANK, _html_until_blank),
    Rule(TABLE_ROW, _table_row),
)
