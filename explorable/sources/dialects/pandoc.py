"""Blocks that Pandoc has and GitHub lacks: definition lists, grid tables and broken lines."""

import re
from itertools import pairwise
from textwrap import dedent

from explorable.sources.blocks import DEEPEST, Indented
from explorable.sources.dialects.reading import Reader, leaf
from explorable.sources.lines import Line
from explorable.sources.nesting import DONE, Parser, Rule
from explorable.sources.outline import Outline

DEFINED, GRID = "pandoc definition", "pandoc grid"  # the infos of nodes that never leave a reader
LETTERED = re.compile(r"\(?(?:[a-z]|[ivx]+|@[\w-]*)\)\s|(?:[a-z#]|[ivx]+)\.\s")


def _definition(parser: Parser, line: Line, found: re.Match[str]) -> Line | None:
    above = parser.parent.children[-1:]
    is_term = above and above[0].kind == "paragraph" and len(above[0].lines) == 1
    if parser.depth > DEEPEST or not (is_term or (above and above[0].info == DEFINED)):
        return None
    node = parser.append("quote", line.number, DEFINED)
    parser.push(Indented(node, line.indent + 2, line.indent + min(found.end(), 4)))
    return line.after(found.end())


def _grid(parser: Parser, line: Line, found: re.Match[str]) -> Line | None:
    def take(line: Line) -> bool:
        if belongs := line.words.startswith(("+", "|")):
            table.lines.append(line.words.rstrip())
        return belongs

    if parser.paragraph:
        return None
    table = parser.append("table", line.number, GRID)
    parser.leaf, parser.take = table, take
    take(line)
    return DONE


DEFINITION_RULE = Rule(re.compile(r":[ \t]+(?=\S)"), _definition)
GRID_RULE = Rule(re.compile(r"\+(?:[-=:]+\+)+\s*$"), _grid)


def with_definitions(nodes: list[Outline]) -> list[Outline]:
    """Put each term, and the definitions below it, in the elements that HTML has for them."""
    result: list[Outline] = []
    for node, below in pairwise([*nodes, Outline("rule", 0)]):
        end = "</dd>" + "</dl>" * (below.info != DEFINED)
        if node.info == DEFINED:
            result += [_html("<dd>", node), *node.children, _html(end, node)]
        elif below.info == DEFINED:
            result += [_html('<dl class="defined"><dt>', node), node, _html("</dt>", node)]
        else:
            result.append(node)
    return result


def grid_table(reader: Reader, table: Outline) -> list[Outline]:
    lines = table.lines
    edges = [found.start() for found in re.finditer(r"\+", lines[0])]
    rules = [index for index, text in enumerate(lines) if text[0] == "+"]
    is_regular = all(text[k : k + 1] in ("|", "+") for text in lines for k in edges)
    if not is_regular or rules[-1] != len(lines) - 1:
        reader.leave_out(table.line, "this table's cells are no plain grid, so it is shown as code")
        return [leaf("code", table.line, lines)]
    head = next((index for index in rules if "=" in lines[index]), 0)
    nodes = [_html('<table class="grid">', table)]
    for top, bottom in pairwise(rules):
        tag = "th" if bottom <= head else "td"
        nodes.append(_html("<tr>", table))
        for left, right in pairwise(edges):
            text = dedent(
                "\n".join(row[left + 1 : right].rstrip() for row in lines[top + 1 : bottom])
            )
            inside = reader.parse(text.split("\n"), table.line + top + 1)
            nodes += [_html(f"<{tag}>", table), *inside, _html(f"</{tag}>", table)]
        nodes.append(_html("</tr>", table))
    return [*nodes, _html("</table>", table)]


def with_breaks(lines: list[str]) -> list[str]:
    """Keep apart the lines of a line block, and the items of a list that letters number."""
    if all(text.startswith("| ") or text == "|" for text in lines):
        return "\\\n".join(text[2:] for text in lines).split("\n")
    if not LETTERED.match(lines[0]):
        return lines
    return [text + "\\" * bool(LETTERED.match(below)) for text, below in pairwise([*lines, ""])]


def _html(tags: str, near: Outline) -> Outline:
    return leaf("html", near.line, [tags])
