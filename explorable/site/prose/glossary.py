"""The glossary: every term with its definition, after the author's own text if there is any."""

from unicodedata import normalize
from urllib.parse import quote

from markupsafe import Markup

from explorable.site.articles import Article, Definition
from explorable.site.paths import href, moved_to_root

GLOSSARY = "glossary"
_ENTRY = Markup('<dt>{name}</dt>\n<dd>{text} <a class="way-back" href="{href}">{place}</a></dd>\n')


def with_terms(glossary: Article, articles: list[Article]) -> Article:
    """A term that the author's text links to has its entry there."""
    own = "".join(part for part in glossary.body if isinstance(part, Markup))
    terms = [
        (term, article)
        for article in articles
        for term in article.terms
        if f'"{href(GLOSSARY, article.page.name, term.anchor)}"' not in own
    ]
    if not terms:
        return glossary
    entries = Markup().join(_entry(*found) for found in sorted(terms, key=_order))
    return glossary._replace(
        body=[*glossary.body, Markup('<dl class="glossary">\n{}</dl>').format(entries)],
        extras=sorted({*glossary.extras, "course"}),
    )


def _entry(term: Definition, article: Article) -> Markup:
    page = article.page.name
    return _ENTRY.format(
        name=term.name,
        text=Markup(moved_to_root(quote(page), str(term.text))),
        href=href(GLOSSARY, page, term.anchor),
        place=term.label or article.title_text,
    )


def _order(found: tuple[Definition, Article]) -> str:
    """Sort Ä with A, as dictionaries do."""
    return "".join(filter(str.isalnum, normalize("NFKD", found[0].name_text))).casefold()
