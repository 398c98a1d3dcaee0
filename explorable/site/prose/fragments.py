"""Markdown and math that code displays, as HTML that needs nothing else from its page."""

import re
from html import escape, unescape

from explorable.placeholders import MARK, without_marks
from explorable.site.prose.drafting import draft_page
from explorable.site.prose.filling import without_ids
from explorable.site.prose.phrases import Phrases
from explorable.sources.cells import cell_text
from explorable.sources.folder import Problems
from explorable.sources.pieces import Pieces
from explorable.sources.scan import scan
from explorable.sources.spans import ONLY_MATH, lift

_OPENING = "# Title\n\nSummary\n\n"  # so that a draft takes neither from the text
_TEXT = re.compile(
    r"(?si)<(script|style|pre|code|textarea|svg)\b.*?</\1>|<[^<>]*>|(?P<text>[^<]+)",
)


def markdown_fragment(markdown: str) -> tuple[str, Problems]:
    text, problems = cell_text("markdown", [], _OPENING + markdown), Problems()
    slips = scan(text, {}, problems).slips
    draft = draft_page(text, {})

    def filled(found: re.Match[str]) -> str:
        slot = draft["slots"][int(found[1])]
        return "" if slot["kind"] == "link-class" else MARK.sub(filled, escape(slot["key"]))

    html = re.sub(r'<a class="heading-link"[^<>]*></a>', "", "\n".join(draft["blocks"]))
    return without_ids(MARK.sub(filled, html)), problems + slips + draft["problems"]


def html_with_math(html: str) -> str:
    """Typeset the formulas in the text of some HTML, as Jupyter does."""

    def typeset(found: re.Match[str]) -> str:
        if not found["text"] or not ONLY_MATH.search(found[0]):
            return found[0]
        pieces = Pieces({}, problems := Problems())
        text = escape(lift(without_marks(unescape(found[0])), 0, pieces, ONLY_MATH), quote=False)
        typeset = Phrases(pieces.all, {}, problems).restore(text)
        return found[0] if problems else MARK.sub("", typeset)

    return _TEXT.sub(typeset, html)
