"""The blocks of a course that have a shape of their own: titled tables, quizzes and steps."""

import re

from explorable.document.book import SetLink
from explorable.sources.outline import Outline
from explorable.sources.pieces import Pieces

BOX = re.compile(r"\[([ xX])\](?:\s+|$)")
LONE_VALUE = re.compile(r"\s*\{\{.*\}\}\s*")  # which may be a DataFrame


def take_table(parent: Outline, index: int, pieces: Pieces) -> None:
    """Make the block after a `TAB-` title its child."""
    title = parent.children[index]
    title.kind = "captioned"
    if any(map(_may_be_table, parent.children[index + 1 : index + 2])):
        title.children.append(parent.children.pop(index + 1))
    else:
        remedy = "put one below it, or write TAB\\- if this is no title"
        pieces.fault(title.line, f"no table follows {title.info}; {remedy}")


def _may_be_table(node: Outline) -> bool:
    if node.kind == "paragraph":
        return bool(LONE_VALUE.fullmatch(" ".join(node.lines)))
    return node.kind in ("table", "html", "run") or (node.kind == "code" and "run" in node.info)


def make_step(callout: Outline, assignments: str, pieces: Pieces) -> None:
    callout.kind = "step"
    if not re.match(r"\s*\w+\s*=", assignments):
        remedy = "say what it sets, as in `> [!STEP] k=5`, with its text on the next line"
        pieces.fault(callout.line, f"this step names no control; {remedy}")
        return
    pieces.requests.links.append(SetLink(assignments.strip(), callout.line))
    callout.text = pieces.add("set", str(len(pieces.requests.links) - 1), callout.line)


def make_quiz(callout: Outline, pieces: Pieces) -> None:
    """Turn the items of the callout's task list into options."""
    lists = [node for node in callout.children if node.kind == "list"]
    items = [item for node in lists if any(map(_box, node.children)) for item in node.children]
    if not items:
        remedy = "list them below its question, as `> - [x] right` and `> - [ ] wrong`"
        pieces.fault(callout.line, f"this quiz has no options; {remedy}")
        return
    callout.kind = "quiz"
    for item in items:
        if not (box := _box(item)):
            remedy = "start it with [ ] or [x], or indent it under an option as its feedback"
            pieces.fault(item.line, f"this option has no box; {remedy}")
            continue
        lines = item.children[0].lines
        item.kind, item.info = "option", "wrong" if box[1] == " " else "right"
        lines[0] = lines[0][box.end() :]
        if not any(lines):
            pieces.fault(item.line, "this option is empty; put its text after the box")
    if all(item.info != "right" for item in items):
        pieces.fault(callout.line, "this quiz has no right option; mark one with [x]")


def _box(item: Outline) -> re.Match[str] | None:
    first = item.children[0] if item.children else None
    return BOX.match(first.lines[0]) if first and first.kind == "paragraph" else None
