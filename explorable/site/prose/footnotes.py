"""Footnotes: a list at the end of the page, and a copy of each for the margin."""

import re
from html import escape

from explorable.site.prose.filling import without_ids

BLOCK_TAG = re.compile(
    r"<(/?)(?:p|div|[uod]l|li|d[dt]|blockquote|pre|details|summary|table|t(?:head|body|r)|h[1-6r]"
    r"|figure|figcaption|section)\b[^>]*>"
)


def footnote_list(notes: list[str], way_back: str) -> str:
    items = []
    for number, note in enumerate(notes, 1):
        back = (
            f'<a class="footnote-back" href="#fnref-{number}" aria-label="{escape(way_back)}">↩︎</a>'
        )
        ending = f" {back}</p>" if note.endswith("</p>") else f"<p>{back}</p>"
        items.append(f'<li id="fn-{number}">{note.removesuffix("</p>")}{ending}</li>\n')
    return f'<section class="footnotes"><ol>\n{"".join(items)}</ol></section>'


def sidenote(note: str) -> str:
    """Return a copy that may stand inside a paragraph, and that the keyboard passes by."""
    if note.count("<p>") == 1 and note.startswith("<p>") and note.endswith("</p>"):
        note = note[len("<p>") : -len("</p>")]
    note = re.sub(r"</?t[dh]\b[^>]*>|<hr>", " ", without_ids(note))
    note = BLOCK_TAG.sub(lambda tag: "</span>" if tag[1] else '<span style="display:block">', note)
    note = re.sub(r'(<span [^<>]*?) data-drags="[^"]*"', r"\1", note).replace(
        "<a ", '<a tabindex="-1" '
    )
    return f'<span class="sidenote" aria-hidden="true">{note}</span>'
