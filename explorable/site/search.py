"""The search index. It is a script, because a page on disk may load scripts but not fetch data."""

import json
from unicodedata import normalize

from markupsafe import Markup

from explorable.site.articles import Prose, source_anchor
from explorable.site.views import address


def search_index(prose: Prose) -> bytes:
    """List each section, claim and source as its address, page title, heading and text."""
    entries = [
        [address(article, section.anchor), article.title_text, section.heading_text, section.text]
        for article in prose.articles
        for section in article.sections
    ]
    notes: list[tuple[str, str, Markup]] = [(c["tag"], c["tag"], text) for c, text in prose.claims]
    notes += [(source_anchor(source.key), source.key, text) for source, text in prose.sources]
    entries += [
        [f"notes.html#{anchor}", prose.words["notes"], heading, text.striptags()]
        for anchor, heading, text in notes
    ]
    listing = json.dumps(entries, ensure_ascii=False, separators=(",", ":"))
    # Accents stand apart from their letters, so that a query need not have them.
    return normalize("NFD", f"window.siteIndex={listing};\n").encode()
