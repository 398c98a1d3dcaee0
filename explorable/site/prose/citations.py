"""How sources are named in the text: by author and year."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby
from typing import NamedTuple
from unicodedata import normalize

from explorable.document.book import Source
from explorable.words import Words, say


class Citation(NamedTuple):
    authors: str
    year: str  # with a letter, where the authors and the year do not tell sources apart


def citations(sources: Iterable[Source], words: Words) -> dict[str, Citation]:
    """Return the citation of each source by its key, in the order of a bibliography."""
    by_key = {}
    ordered = sorted(sources, key=partial(_order, words))
    for citation, group in groupby(ordered, partial(_citation, words)):
        alike = list(group)
        for index, source in enumerate(alike):
            letter = chr(ord("a") + index % 26) * (index // 26 + 1) if len(alike) > 1 else ""
            by_key[source.key] = citation._replace(year=citation.year + letter)
    return by_key


def _order(words: Words, source: Source) -> tuple[str, Citation, str]:
    citation = _citation(words, source)
    return normalize("NFKD", citation.authors).casefold(), citation, source.key


def _citation(words: Words, source: Source) -> Citation:
    fields, surnames = source.fields, source.surnames
    if len(surnames) > 2 or "others" in surnames:
        authors = say(words["et_al"], first=surnames[0])
    else:
        authors = listed(surnames, words)
    authors = authors or fields.get("organization") or fields.get("title") or source.key
    return Citation(authors, fields.get("year") or fields.get("date", "")[:4] or words["no_date"])


def listed(names: list[str], words: Words) -> str:
    if len(names) < 2:
        return "".join(names)
    phrase = words["et_al" if names[-1] == "others" else "pair"]
    return say(phrase, first=", ".join(names[:-1]), second=names[-1])
