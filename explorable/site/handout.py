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
    asked = page.requests
    counts = {"value": len(asked.values), "run": len(asked.blocks), "set": len(asked.links)}
    values, blocks, links = (
        [index for index in range(count) if (kind, str(index)) not in shown]
        for kind, count in counts.items()
    )
    figures = [figure["tag"] for figure in draft["figures"] if figure["tag"] in draft["withheld"]]
    return Unshown(values, blocks, links, figures)
