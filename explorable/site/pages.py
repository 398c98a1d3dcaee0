"""The site's pages: which template makes each, and what it is told."""

from collections.abc import Container, Iterator
from urllib.parse import quote

from explorable.document.book import Settings
from explorable.site.articles import Article, Prose
from explorable.site.binding import binder
from explorable.site.notes import notes_view
from explorable.site.paths import card_path, way_up
from explorable.site.shells import Inserts, Shells
from explorable.site.views import View, address, article_view, link_view

NOTES = "notes.html"
MENU_LENGTH = 21  # a menu of all the chapters on every page would grow with their square
_NUMERALS = {100: "C", 90: "XC", 50: "L", 40: "XL", 10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I"}


def pages(
    settings: Settings, prose: Prose, shells: Shells, cards: Container[str]
) -> dict[str, bytes]:
    book = settings._asdict() | {
        "chapters": sum(article.page.number is not None for article in prose.articles)
    }
    addresses = [*map(address, prose.articles), NOTES]
    prefixes = {href: f"p{index}" for index, href in enumerate(addresses)}
    files = {}
    whole = shells.inserts()
    parts = []
    links = _links(prose.articles)
    contents = _contents(prose, links, shells)
    for href, (name, template, context, inserts) in zip(addresses, contents, strict=True):
        context["book"] = book
        context["card"] = quote(card_path(name)) if card_path(name) in cards else ""
        files[f"{name}.html"] = inserts.fill(shells.render(f"{template}.html", name, context))
        still = shells.render(f"parts/{template}.html", name, context | {"still": True})
        html = inserts.fill(still, binder(href, prefixes))
        parts.append({"id": prefixes[href], "html": whole.verbatim(html)})

    menu = [link | {"href": f"#p{index}"} for index, link in enumerate(links)][1:]
    styled = any("course" in a.extras or a.page.part for a in prose.articles)
    context = {"book": book, "parts": parts, "menu": menu}
    shell = shells.render("book.html", "", context | {"root": "", "extras": ["course"] * styled})
    files["book.html"] = whole.fill(shell)
    files["404.html"] = shells.render("404.html", "", {"book": book}).encode()
    if settings.url:
        sitemap = shells.render("sitemap.xml", "", {"book": book, "addresses": addresses})
        files["sitemap.xml"] = sitemap.encode()
    return files


def _contents(
    prose: Prose, links: list[View], shells: Shells
) -> Iterator[tuple[str, str, View, Inserts]]:
    """Yield each page's name, template and context in reading order, with the inserts behind it."""
    entries = list(zip(prose.articles, links, strict=True))
    openings = {article.page.name: link for article, link in entries if article.page.opens_part}
    for index, (article, link) in enumerate(entries):
        inserts, page = shells.inserts(), article.page
        context = _navigation(links, index) | {
            "root": way_up(page.name),
            "extras": sorted({*article.extras, *["course"] * bool(openings)}),
            "page": article_view(article, inserts) | link,
            "part": openings.get(page.part),
            "contents": [
                listed | {"summary": inserts.prose(entry.teaser)}
                for entry, listed in (entries[1:] if index == 0 or page.opens_part else ())
                if index == 0 or (entry.page.part == page.name and entry is not article)
            ],
        }
        yield page.name, "chapter" if index else "cover", context, inserts

    inserts = shells.inserts()
    context = _navigation(links, len(links)) | {"notes": notes_view(prose, inserts)}
    yield "notes", "notes", context | {"root": "", "extras": ["course"] * bool(openings)}, inserts


def _links(articles: list[Article]) -> list[View]:
    """Return a link to each page, which tells of the part that the page opens or is in."""
    openings = [article.page.name for article in articles if article.page.opens_part]
    numerals = {name: _roman(number) for number, name in enumerate(openings, 1)}
    return [
        link_view(article)
        | {"opens": numerals.get(article.page.name), "in_part": bool(article.page.part)}
        for article in articles
    ]


def _roman(number: int) -> str:
    numeral = ""
    for value, letters in _NUMERALS.items():
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral


def _navigation(links: list[View], index: int) -> View:
    start = max(1, min(index - MENU_LENGTH // 2, len(links) - MENU_LENGTH))
    return {
        "menu": links[start : start + MENU_LENGTH],
        "menu_is_whole": len(links) - 1 <= MENU_LENGTH,
        "previous": links[index - 1] if index else None,
        "next": links[index + 1] if index + 1 < len(links) else None,
        "still": False,
    }
