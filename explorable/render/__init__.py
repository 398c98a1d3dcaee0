"""The render step: a book and its results become the files of a site, in memory."""

from collections.abc import Mapping
from pathlib import Path

from explorable.cache import Cache
from explorable.faults import BuildFailed, Fault
from explorable.model.book import Book
from explorable.model.results import Results
from explorable.render.assets import Theme, assets
from explorable.render.frames import Frames
from explorable.render.pages import pages
from explorable.render.prose import highlight, write_prose
from explorable.render.search import search_index


def render(
    book: Book,
    results: Mapping[str, Results | None],
    cache: Cache,
    faults: list[Fault],
    workers_busy: bool = False,
) -> dict[str, bytes | Path]:
    """Return each site path's content, or the file to copy there; nothing if there are faults."""
    theme = Theme(book.project)
    frames = Frames(theme, cache)
    if workers_busy:  # load what will be needed in time that would go on waiting
        frames.prepare()
        highlight("", "python")
    prose = write_prose(book, results, cache, faults)
    if faults:
        return {}
    try:
        return {
            **prose.linked,
            **assets(theme, cache, live=any(article.graph for article in prose.articles)),
            **pages(book.settings, prose, frames),
            "assets/search.js": search_index(prose),
        }
    except BuildFailed as failure:
        faults.extend(failure.faults)
        return {}
