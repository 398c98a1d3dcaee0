"""Turns each page's Markdown into HTML, in two passes.

Drafting depends on nothing but a page's own text, so it is cached, and runs while the workers
compute. It leaves slots, which are filled afresh from the results and from the other pages.
"""

from collections.abc import Mapping

from explorable.cache import Cache
from explorable.document.book import Book, Page
from explorable.document.results import Results, no_results
from explorable.faults import Fault
from explorable.site.articles import Prose
from explorable.site.prose.addresses import Addresses
from explorable.site.prose.article import write_article
from explorable.site.prose.code import highlight
from explorable.site.prose.converter import recalling
from explorable.site.prose.draft import Draft
from explorable.site.prose.filling import Filler
from explorable.site.prose.glossary import GLOSSARY, with_terms
from explorable.site.prose.references import reference
from explorable.site.prose.snippets import Snippets, script_texts, source_texts
from explorable.site.prose.targets import NOTES, Targets
from explorable.sources.contents import COVER
from explorable.sources.pages import blank_page
from explorable.words import catalogue
from explorable.words.numbers import spellings, translated
lazy from explorable.site.prose.drafting import draft_page

__all__ = ["highlight", "page_draft", "write_prose"]


def write_prose(
    book: Book, results: Mapping[str, Results | None], cache: Cache, faults: list[Fault]
) -> Prose:
    """Looking up a page in `results` may wait for its worker; None means that its code failed."""
    words = catalogue(book.settings, cache)
    drafts = {page.name: page_draft(page, book, cache) for page in book.pages}
    spelt = spellings(words)
    computed: dict[str, Results | None] = {}
    listings: dict[str, str] = {}
    for page in book.pages:
        # Highlighting one page's code overlaps the wait for the next.
        given = results[page.name]
        computed[page.name] = translated(given, spelt) if given and spelt else given
        listings |= _listings(page, given, cache)
    has_terms = not book.file and any(draft["terms"] for draft in drafts.values())
    if has_terms and GLOSSARY not in drafts:
        book = book._replace(pages=[*book.pages, page := blank_page(GLOSSARY)])
        drafts[GLOSSARY], computed[GLOSSARY] = page_draft(page, book, cache), no_results()
    snippets = Snippets(book.settings.macros, cache)
    for name, given in computed.items():
        if given:
            snippets.prepare(f"script {name}", script_texts(given))
    targets = Targets(book, drafts, computed, snippets, words, faults)
    snippets.prepare("sources", source_texts(targets.cited))
    addresses = Addresses(targets)

    articles = [
        write_article(page, drafts[page.name], computed[page.name], snippets, addresses)
        for page in book.pages
    ]
    if has_terms:
        articles = [with_terms(a, articles) if a.page.name == GLOSSARY else a for a in articles]
    claims = []
    for claim in targets.claims.values():
        statement = snippets.markdown(claim["statement"])
        filler = Filler(statement, NOTES, claim["file"], addresses, line=claim["line"])
        claims.append((claim, filler.repeatable(statement["html"])))
    sources = [(source, reference(source, snippets, addresses)) for source in targets.cited]
    return Prose(articles, claims, sources, listings, addresses.linked, words)


def _listings(page: Page, given: Results | None, cache: Cache) -> dict[str, str]:
    codes = {
        figure["tag"]: f"{figure['preamble']}\n\n\n{figure['code']}".lstrip()
        for figure in (given["figures"] if given else ())
    }

    def make() -> dict[str, str]:
        return {tag: highlight(code, "python") for tag, code in codes.items()}

    return cache.remember(f"listings {page.name}", codes, make) if codes else {}


def page_draft(page: Page, book: Book, cache: Cache) -> Draft:
    titles = []
    if book.handout:
        words = catalogue(book.settings, cache)
        titles = ["answer", "solution", words["answer"], words["solution"]]

    def make() -> Draft:
        with recalling(cache, conversions):
            return draft_page(page.text, book.settings.macros, page.name == COVER, titles)

    cache.keep(conversions := f"conversions {page.name}")
    return cache.remember(f"draft {page.name}", [page.text, book.settings.macros, titles], make)
