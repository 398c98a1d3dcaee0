"""The bibliography."""

from collections.abc import Iterable

from explorable.document.book import Source
from explorable.sources.folder import Folder, Problems
lazy from explorable.sources.bibtex import parse_bibtex

FILE = "sources.bib"


def read_sources(folder: Folder, others: Iterable[str] = ()) -> dict[str, Source]:
    """`others` are the files that pages name, which were written for other tools."""
    sources: dict[str, Source] = {}
    for file in dict.fromkeys([*others, *[FILE] * (FILE in folder.names)]):
        sources |= _read(folder, file)
    return sources


def _read(folder: Folder, file: str) -> dict[str, Source]:
    if not (text := folder.text(file)):
        return {}

    def parse(problems: Problems) -> list[Source]:
        return parse_bibtex(text, problems)

    entries, problems = folder.parse_quietly(file, text, parse)
    for line, message in problems:
        folder.note(file, line, message)
    sources = {entry[0]: Source(*entry)._replace(file=f"content/{file}") for entry in entries}
    if file != FILE:  # other tools cite what they can read of a broken entry
        for key, source in sources.items():
            rest = [problem for problem in source.problems if problem not in problems]
            sources[key] = source._replace(problems=rest)
    return sources
