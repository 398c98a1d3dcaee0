"""The search index. It is a script, because a page on disk may load scripts but not fetch data."""

import json

from markupsafe import Markup

from explorable.site.articles import Prose, source_anchor
from explorable.site.views import address

NOTE_WEIGHT = 0.5  # a note backs up a passage, and should not outrank it


def search_index(prose: Prose) -> bytes:
    """List each section, claim and source as its address, page title, heading and passages."""
    entries: list[list[object]] = [
        [address(article, section.anchor), article.title_text, section.heading_text, section.text]
        for article in prose.articles
        for section in article.sections
    ]
    notes: list[tuple[str, str, Markup]] = [(c["tag"], c["tag"], text) for c, text in prose.claims]
    notes += [(source_anchor(source.key), source.key, text) for source, text in prose.sources]
    entries += [
        [f"notes.html#{anchor}", prose.words["notes"], heading, text.striptags(), NOTE_WEIGHT]
        for anchor, heading, text in notes
    ]
    listing = json.dumps(entries, ensure_ascii=False, separators=(",", ":"))
    return f"window.siteIndex={listing};\n".encode()
