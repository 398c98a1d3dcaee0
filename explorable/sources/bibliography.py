"""sources.bib."""

from explorable.document.book import Source
from explorable.sources.folder import Folder, Problems
lazy from explorable.sources.bibtex import parse_bibtex

FILE = "sources.bib"


def read_sources(folder: Folder) -> dict[str, Source]:
    text = folder.text(FILE) if FILE in folder.names else ""
    if not text:
        return {}

    def parse(problems: Problems) -> list[Source]:
        return parse_bibtex(text, problems)

    entries, sound = folder.parse(FILE, text, parse)
    if not sound:
        folder.unread.add(f"content/{FILE}")
    return {entry[0]: Source(*entry) for entry in entries}
