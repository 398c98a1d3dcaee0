"""The read step: finds a book's pages and what they ask for, without running the author's code."""

from pathlib import Path

from explorable.cache import Cache
from explorable.document.book import Book
from explorable.faults import BuildFailed, Fault
from explorable.sources.bibliography import read_sources
from explorable.sources.folder import Folder
from explorable.sources.pages import read_pages
from explorable.sources.settings import read_settings


def read(project: Path, cache: Cache, faults: list[Fault]) -> Book:
    """Return as much of the book as can be read, and add what is wrong to `faults`."""
    if not (project / "content").is_dir():
        remedy = "name the folder that holds content/, or start a book with `explorable new`"
        raise BuildFailed([*faults, Fault("content", 0, f"there is no such folder; {remedy}")])
    folder = Folder(project / "content", cache, faults)
    settings = read_settings(folder)
    pages = read_pages(folder, settings.macros)
    sources = read_sources(folder)
    return Book(project, settings, pages, sources, frozenset(folder.unread))
