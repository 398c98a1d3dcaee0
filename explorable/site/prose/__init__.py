"""Turns each page's Markdown into HTML, in two passes.

Drafting depends on nothing but a page's own text, so it is cached, and runs while the workers
compute. It leaves slots, which are filled afresh from the results and from the other pages.
"""

from collections.abc import Mapping

from explorable.cache import Cache
from explorable.document.book import Book, Page
from explorable.document.results import Results
from explorable.faults import Fault
from explorable.site.articles import Prose
from explorable.site.prose.addresses import Addresses
from explorable.site.prose.article import write_article
from explorable.site.prose.code import highlight
from explorable.site.prose.draft import Draft
from explorable.site.prose.filling import Filler
from explorable.site.prose.references import reference
from explorable.site.prose.snippets import Snippets, script_texts, source_texts
from explorable.site.prose.targets import NOTES, Targets
from explorable.sources.pages import COVER
lazy from explorable.site.prose.drafting import draft_page

__all__ = ["highlight", "write_prose"]


def write_prose(
    book: Book, results: Mapping[str, Results | None], cache: Cache, faults: list[Fault]
) -> Prose:
    """Looking up a page in `results` may wait for its worker; None means that its code failed."""
    drafts = {page.name: _draft(page, book, cache) for page in book.pages}
    computed: dict[str, Results | None] = {}
    listings: dict[str, str] = {}
    for page in book.pages:
        # Highlighting one page's code overlaps the wait for the next.
        computed[page.name] = results[page.name]
        listings |= _listings(page, computed[page.name], cache)
    snippets = Snippets(book.settings.macros, cache)
    for name, given in computed.items():
        if given:
            snippets.prepare(f"script {name}", script_texts(given))
    targets = Targets(book, drafts, computed, snippets, faults)
    snippets.prepare("sources", source_texts(targets.cited))
    addresses = Addresses(targets)

    articles = [
        write_article(page, drafts[page.name], computed[page.name], snippets, addresses)
        for page in book.pages
    ]
    claims = []
    for claim in targets.claims.values():
        statement = snippets.markdown(claim["statement"])
        filler = Filler(statement, NOTES, claim["file"], addresses, line=claim["line"])
        claims.append((claim, filler.repeatable(statement["html"])))
    sources = [(source, reference(source, snippets, addresses)) for source in targets.cited]
    return Prose(articles, claims, sources, listings, addresses.linked)


def _listings(page: Page, given: Results | None, cache: Cache) -> dict[str, str]:
    codes = {figure["tag"]: figure["code"] for figure in given["figures"]} if given else {}

    def make() -> dict[str, str]:
        return {tag: highlight(code, "python") for tag, code in codes.items()}

    return cache.remember(f"listings {page.name}", codes, make) if codes else {}


def _draft(page: Page, book: Book, cache: Cache) -> Draft:
    def make() -> Draft:
        return draft_page(page.text, book.settings.macros, page.name == COVER)

    return cache.remember(f"draft {page.name}", [page.text, book.settings.macros], make)
