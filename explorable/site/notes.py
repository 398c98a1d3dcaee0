"""Notes & sources as the templates see it: the claims, the figures' code and the bibliography."""

from collections import defaultdict

from explorable.site.articles import Article, PlacedFigure, Prose, source_anchor
from explorable.site.shells import Pieces
from explorable.site.views import View, address, link_view


def notes_view(prose: Prose, pieces: Pieces) -> View:
    uses = _uses(prose.articles)
    references = {source.key: pieces.prose(reference) for source, reference in prose.sources}
    return {
        "claims": [
            dict(claim)
            | {
                "statement": pieces.prose(statement),
                "sources": [references[key] for key in claim["sources"]],
                "uses": uses[claim["tag"]],
            }
            for claim, statement in prose.claims
        ],
        "figures": [
            {"page": link_view(article), "figures": figures}
            for article in prose.articles
            if (figures := _figures(article, pieces, prose.listings))
        ],
        "sources": [
            {"id": source_anchor(key), "reference": reference, "uses": uses[source_anchor(key)]}
            for key, reference in references.items()
        ],
    }


def _uses(articles: list[Article]) -> dict[str, list[View]]:
    """Return the ways back from each claim and source: one for each section that mentions it."""
    uses = defaultdict(list)
    for article in articles:
        seen = set()
        for target, anchor, section in article.mentions:
            if (target, section) not in seen:
                seen.add((target, section))
                place = {"href": address(article, anchor), "section": section}
                uses[target].append(link_view(article) | place)
    return uses


def _figures(article: Article, pieces: Pieces, listings: dict[str, str]) -> list[View]:
    figures = [block.figure for block in article.body if isinstance(block, PlacedFigure)]
    return [
        {
            "tag": figure["tag"],
            "href": address(article, figure["tag"]),
            "title": pieces.prose(article.figure_titles[figure["tag"]]),
            "file": figure["file"],
            "code": pieces.verbatim(listings[figure["tag"]]),
        }
        for figure in figures
    ]
