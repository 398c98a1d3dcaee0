"""The render step: a book and its results become the files of a site, in memory."""

from collections.abc import Mapping
from pathlib import Path

from explorable.cache import Cache
from explorable.document.book import Book, Source
from explorable.document.results import Results
from explorable.faults import BuildFailed, Fault, as_note
from explorable.site.articles import Prose
from explorable.site.assets import Theme, assets
from explorable.site.pages import pages
from explorable.site.prose import highlight, write_prose
from explorable.site.search import search_index
from explorable.site.shells import Shells
from explorable.words import catalogue
lazy from explorable.site.alone import AloneTheme, as_one_file
lazy from explorable.site.cards import cards

ALONE = "index.html"  # the only file of a page that is built alone


def render(
    book: Book,
    results: Mapping[str, Results | None],
    cache: Cache,
    faults: list[Fault],
    notes: list[Fault],
    workers_busy: bool = False,
) -> dict[str, bytes | Path]:
    """Return each site path's content, or the file to copy there; nothing if there are faults."""
    theme = (AloneTheme if book.file else Theme)(book.project)
    shells = Shells(theme, catalogue(book.settings, cache), cache)
    if workers_busy:  # load what will be needed in time that would go on waiting
        shells.prepare()
        highlight("", "python")
    prose = write_prose(book, results, cache, found := list[Fault]())
    forgiven = {page.source for page in book.pages if page.foreign}
    forgiven |= {source.file for source in book.sources.values()} - {Source._field_defaults["file"]}
    notes += [as_note(fault) for fault in found if fault.file in forgiven]
    faults += [fault for fault in found if fault.file not in forgiven]
    if faults:
        return {}
    try:
        if book.file:
            files = assets(theme, cache, _needs(prose))
            return {ALONE: as_one_file(book, prose, results, files, shells)}
        pictures = cards(prose.articles, theme, cache) if book.settings.url else {}
        return {
            **pictures,
            **prose.linked,
            **{
                path: text.encode()
                for r in results.values()
                if r
                for path, text in r["files"].items()
            },
            **assets(theme, cache, _needs(prose)),
            **pages(book.settings, prose, shells, pictures),
            "assets/search.js": search_index(prose),
        }
    except BuildFailed as failure:
        faults.extend(failure.faults)
        return {}


def _needs(prose: Prose) -> list[str]:
    """Return the optional styles and scripts that some page loads."""
    needs = {extra for article in prose.articles for extra in article.extras}
    needs.update("live" for article in prose.articles if article.graph)
    needs.update("embed" for article in prose.articles if article.figure_titles)
    needs.update("course" for article in prose.articles if article.page.part)
    return sorted(needs)
