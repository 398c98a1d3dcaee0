"""Notes & sources as the templates see it: the claims, the figures' code and the bibliography."""

from collections import defaultdict

from explorable.site.articles import Article, PlacedFigure, Prose, source_anchor
from explorable.site.shells import Inserts
from explorable.site.views import View, address, link_view
from explorable.words.numbers import said


def notes_view(prose: Prose, inserts: Inserts) -> View:
    uses, words = _uses(prose.articles), prose.words
    references = {source.key: inserts.prose(reference) for source, reference in prose.sources}
    return {
        "claims": [
            dict(claim)
            | {
                "statement": inserts.prose(statement),
                "compared": [
                    (name if isinstance(name, str) else said(name, words), said(value, words))
                    for name, value in claim["compared"]
                ],
                "scope": said(claim["scope"], words),
                "sources": [references[key] for key in claim["sources"]],
                "uses": uses[claim["tag"]],
            }
            for claim, statement in prose.claims
        ],
        "figures": [
            {"page": link_view(article), "figures": figures}
            for article in prose.articles
            if (figures := _figures(article, inserts, prose.listings))
        ],
        "sources": [
            {"id": source_anchor(key), "reference": reference, "uses": uses[source_anchor(key)]}
            for key, reference in references.items()
        ],
    }


def _uses(articles: list[Article]) -> dict[str, list[View]]:
    """Return the ways back from each claim and source: each section's mentions of it."""
    uses = defaultdict(list)
    for article in articles:
        mentions = defaultdict(list)
        for target, anchor, section in article.mentions:
            mentions[target, section].append(address(article, anchor))
        for (target, section), (first, *more) in mentions.items():
            place = {"href": first, "section": section, "more": more}
            uses[target].append(link_view(article) | place)
    return uses


def _figures(article: Article, inserts: Inserts, listings: dict[str, str]) -> list[View]:
    figures = [(b.figure, b.name) for b in article.body if isinstance(b, PlacedFigure)]
    return [
        {
            "tag": figure["tag"],
            "name": name,
            "href": address(article, figure["tag"]),
            "title": inserts.prose(article.figure_titles[figure["tag"]]),
            "file": figure["file"],
            "code": inserts.verbatim(listings[figure["tag"]]),
        }
        for figure, name in figures
    ]
