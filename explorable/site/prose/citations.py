"""How sources are named in the text: by author and year."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple
from unicodedata import normalize

from explorable.document.book import Source


class Citation(NamedTuple):
    authors: str
    year: str  # with a letter, where the authors and the year do not tell sources apart


def citations(sources: Iterable[Source]) -> dict[str, Citation]:
    """Return the citation of each source by its key, in the order of a bibliography."""
    by_key = {}
    for citation, group in groupby(sorted(sources, key=_order), _citation):
        alike = list(group)
        for index, source in enumerate(alike):
            letter = chr(ord("a") + index % 26) * (index // 26 + 1) if len(alike) > 1 else ""
            by_key[source.key] = citation._replace(year=citation.year + letter)
    return by_key


def _order(source: Source) -> tuple[str, Citation, str]:
    citation = _citation(source)
    return normalize("NFKD", citation.authors).casefold(), citation, source.key


def _citation(source: Source) -> Citation:
    fields, surnames = source.fields, source.surnames
    if len(surnames) > 2 or "others" in surnames:
        authors = f"{surnames[0]} et al."
    else:
        authors = " and ".join(surnames)
    authors = authors or fields.get("organization") or fields.get("title") or source.key
    return Citation(authors, fields.get("year") or fields.get("date", "")[:4] or "n.d.")
