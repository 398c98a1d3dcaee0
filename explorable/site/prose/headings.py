"""A page's title and summary, and the ids of its headings."""

import re
from unicodedata import category, normalize

from explorable.placeholders import MARK
from explorable.site.prose.draft import THEME_PREFIX
from explorable.sources.outline import Outline
from explorable.sources.pieces import Piece
from explorable.sources.scan import Scan

# Ids that the theme, equations, footnotes and mentions take.
RESERVED = re.compile(rf"{THEME_PREFIX}|eq-|(?:fn|fnref|mention)-\d+$")
LONGEST_SUMMARY = 250


def take_opening(
    nodes: list[Outline], scanned: Scan, is_cover: bool
) -> tuple[Outline | None, Outline | None]:
    """Remove the title and the summary from `nodes`, unless front matter gives others."""
    title, summary = scanned.front.get("title"), scanned.front.get("summary")
    start = next((index for index, node in enumerate(nodes) if node.kind == "heading"), 0)
    level = nodes[start].level if nodes else 0
    # The cover has the book's title to fall back on; a chapter has only its file's name.
    heading = nodes[start] if level == 1 or (level and start == 0 and not is_cover) else None
    if heading and (not title or title.lines[0].split() == heading.lines[0].split()):
        title = nodes.pop(start)
    else:
        start = 0
    if not summary and start < len(nodes) and _can_summarise(nodes[start], scanned.pieces):
        # Elsewhere a first paragraph is only that, and may be long or lead into a cell.
        words = nodes[start].text.strip()
        if not scanned.foreign or (len(words) <= LONGEST_SUMMARY and not words.endswith(":")):
            summary = nodes.pop(start)
    return title, summary


def heading_slug(text: str) -> str:
    """Return the id that GitHub would give a heading, unless that one is reserved."""
    words = normalize("NFKC", MARK.sub("", text)).lower().strip()
    slug = "".join(c for c in words if c in " -_" or category(c)[0] in "LNM").replace(" ", "-")
    return f"section-{slug}" if RESERVED.match(slug) else slug or "section"


def _can_summarise(node: Outline, pieces: list[Piece]) -> bool:
    held = (pieces[int(index)] for index in MARK.findall(node.text))
    is_words = not any(
        piece.kind == "display" or piece.text.startswith(("<img", "control:")) for piece in held
    )
    return node.kind == "paragraph" and is_words and "![" not in node.text
