"""A book without its solutions. Its code runs whole, so every number stays what it was."""

from explorable.cache import Cache
from explorable.document.book import Book, Page, Unshown
from explorable.site.prose import page_draft


def as_handout(book: Book, cache: Cache) -> Book:
    book = book._replace(handout=True)
    pages = [page._replace(unshown=_unshown(page, book, cache)) for page in book.pages]
    return book._replace(pages=pages)


def _unshown(page: Page, book: Book, cache: Cache) -> Unshown:
    """Return all that the page asks of its Python and that its draft has no place for."""
    draft = page_draft(page, book, cache)
    shown = {(slot["kind"], slot["key"]) for slot in draft["slots"]}
    values = [k for k in range(len(page.requests.values)) if ("value", str(k)) not in shown]
    blocks = [k for k in range(len(page.requests.blocks)) if ("run", str(k)) not in shown]
    figures = [figure["tag"] for figure in draft["figures"] if figure["tag"] in draft["withheld"]]
    return Unshown(values, blocks, figures)
