"""Which blocks a handout leaves out."""

import re
from collections.abc import Sequence

from explorable.sources.outline import Outline, walk

ANSWERS = ("solution", "answer")
ASKING = ("question-", "challenge-")  # what these fold away is their answer


def answers(nodes: list[Outline], titles: Sequence[str]) -> set[Outline]:
    """Any folded callout is an answer if its title has one of `titles`, as in "Show answer"."""
    titled = re.compile(rf"(?<![a-z])(?:{'|'.join(map(re.escape, titles))})", re.IGNORECASE)
    found: set[Outline] = set()
    for node in walk(nodes):
        if node.kind == "option":
            found.update(node.children[1:])
        elif node.kind != "callout":
            continue
        elif node.info in ASKING:
            found.update(node.children)
        elif node.info.rstrip("+-") in ANSWERS or (
            node.info[-1] == "-" and titled.search(node.text)
        ):
            found.add(node)
    return found
