"""A source as an entry of the bibliography."""

import re
from urllib.parse import quote

from markupsafe import Markup, escape

from explorable.document.book import Source
from explorable.site.prose.addresses import Addresses
from explorable.site.prose.citations import listed
from explorable.site.prose.filling import Filler
from explorable.site.prose.snippets import Snippets
from explorable.site.prose.targets import NOTES
from explorable.words import Words, say

VENUES = ("journal", "journaltitle", "booktitle")
ISSUERS = ("publisher", "school", "institution", "organization", "howpublished", "note")
SAYS_EDITION = re.compile(r"\b(?:[eé]d(?:n?\b|i[tcçz])|aufl|ausg)", re.IGNORECASE)
THESES = ("phdthesis", "mastersthesis")


def reference(source: Source, snippets: Snippets, addresses: Addresses) -> Markup:
    fields, words = source.fields, addresses.targets.words
    draft = snippets.with_math(fields.get("title", ""))
    filler = Filler(draft, NOTES, source.file, addresses, line=source.line)
    title, venue = filler.html(draft["html"]), _venue(fields)
    if title and not any(fields.get(name) for name in VENUES):
        title = Markup("<cite>{}</cite>").format(title)
    year = addresses.targets.citations[source.key].year
    opening = f"{listed(source.names, words)} ({year})".strip()
    thesis = words[source.kind] if source.kind in THESES else None
    parts = [opening, title, venue, _edition(fields.get("edition", ""), words), thesis]
    parts += [fields.get(name) for name in ISSUERS]
    sentences = [_sentence(escape(part)) for part in parts if part]
    return Markup(" ").join(filter(None, [*sentences, _link(fields)]))


def _venue(fields: dict[str, str]) -> Markup:
    name = next(filter(None, map(fields.get, VENUES)), "")
    issue = f"({fields['number']})" if fields.get("number") else ""
    parts = [
        name and Markup("<cite>{}</cite>").format(name),
        fields.get("volume", "") + issue,
        re.sub(r"\s*[-–]+\s*", "–", fields.get("pages", "")),
    ]
    return Markup(", ").join(filter(None, parts))


def _edition(typed: str, words: Words) -> str:
    if found := re.fullmatch(r"(\d+)\.?(?: edition)?", typed):
        last = "" if found[1][-2:-1] == "1" else found[1][-1]
        ending = {"1": "st", "2": "nd", "3": "rd"}.get(last, "th")
        return say(words["numbered_edition"], number=found[1], st=ending)
    return typed if not typed or SAYS_EDITION.search(typed) else say(words["edition"], name=typed)


def _sentence(html: Markup) -> Markup:
    return html if html.removesuffix("</cite>").endswith((".", "?", "!")) else html + "."


def _link(fields: dict[str, str]) -> Markup:
    archive = fields.get("archiveprefix", fields.get("eprinttype", ""))
    if doi := re.sub(r"^(?:https?://(?:dx\.)?doi\.org/|doi:)", "", fields.get("doi", "")):
        address, text = f"https://doi.org/{quote(doi)}", f"doi:{doi}"
    elif not fields.get("url") and fields.get("eprint") and archive.lower() == "arxiv":
        address, text = f"https://arxiv.org/abs/{fields['eprint']}", f"arXiv:{fields['eprint']}"
    else:
        address = text = fields.get("url", "")
    if not address.startswith(("https://", "http://")):
        return escape(text)
    return Markup('<a href="{}">{}</a>').format(address, text)
