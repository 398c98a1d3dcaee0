"""The site's pages: which template makes each, and what it is told."""

from collections.abc import Iterator

from explorable.document.book import Settings
from explorable.site.articles import Prose
from explorable.site.binding import binder
from explorable.site.notes import notes_view
from explorable.site.shells import Pieces, Shells
from explorable.site.views import View, address, article_view, link_view

NOTES = "notes.html"
MENU_LENGTH = 21  # a menu of all the chapters on every page would grow with their square


def pages(settings: Settings, prose: Prose, shells: Shells) -> dict[str, bytes]:
    book = settings._asdict() | {
        "chapters": sum(article.page.number is not None for article in prose.articles)
    }
    addresses = [*map(address, prose.articles), NOTES]
    prefixes = {href: f"p{index}" for index, href in enumerate(addresses)}
    files = {}
    whole = Pieces()
    parts = []
    contents = _contents(prose)
    for href, (name, template, context, pieces) in zip(addresses, contents, strict=True):
        context["book"] = book
        files[f"{name}.html"] = pieces.fill(shells.render(f"{template}.html", name, context))
        still = shells.render(f"parts/{template}.html", name, context | {"still": True})
        html = pieces.fill(still, binder(href, prefixes))
        parts.append({"id": prefixes[href], "html": whole.verbatim(html)})

    menu = [link_view(a) | {"href": f"#{prefixes[address(a)]}"} for a in prose.articles[1:]]
    shell = shells.render("book.html", "", {"book": book, "parts": parts, "menu": menu})
    files["book.html"] = whole.fill(shell)
    files["404.html"] = shells.render("404.html", "", {"book": book}).encode()
    if settings.url:
        sitemap = shells.render("sitemap.xml", "", {"book": book, "addresses": addresses})
        files["sitemap.xml"] = sitemap.encode()
    return files


def _contents(prose: Prose) -> Iterator[tuple[str, str, View, Pieces]]:
    """Yield each page's name, template and context in reading order, with the pieces behind it."""
    links = [link_view(article) for article in prose.articles]
    for index, article in enumerate(prose.articles):
        pieces = Pieces()
        context = _navigation(links, index) | {"page": article_view(article, pieces)}
        if index == 0:
            context["contents"] = [
                link_view(entry) | {"summary": pieces.prose(entry.teaser)}
                for entry in prose.articles[1:]
            ]
        yield article.page.name, "chapter" if index else "cover", context, pieces

    pieces = Pieces()
    context = _navigation(links, len(links)) | {"notes": notes_view(prose, pieces)}
    yield "notes", "notes", context, pieces


def _navigation(links: list[View], index: int) -> View:
    start = max(1, min(index - MENU_LENGTH // 2, len(links) - MENU_LENGTH))
    return {
        "menu": links[start : start + MENU_LENGTH],
        "menu_is_whole": len(links) - 1 <= MENU_LENGTH,
        "previous": links[index - 1] if index else None,
        "next": links[index + 1] if index + 1 < len(links) else None,
        "still": False,
    }
