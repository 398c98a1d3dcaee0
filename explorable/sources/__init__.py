"""The read step: finds a book's pages and what they ask for, without running the author's code."""

from pathlib import Path

from explorable.cache import Cache
from explorable.document.book import Book
from explorable.faults import BuildFailed, Fault
from explorable.sources.bibliography import read_sources
from explorable.sources.folder import Folder
from explorable.sources.pages import read_pages
from explorable.sources.settings import read_settings
from explorable.sources.skipped import skipped_files


def read(project: Path, cache: Cache, faults: list[Fault], *, drafts: bool = False) -> Book:
    """Return as much of the book as can be read, and add what is wrong to `faults`.

    Drafts are among the pages only if `drafts` asks for them.
    """
    if not (project / "content").is_dir():
        remedy = "name the folder that holds content/, or start a book with `explorable new`"
        raise BuildFailed([*faults, Fault("content", 0, f"there is no such folder; {remedy}")])
    folder = Folder(project / "content", cache, faults)
    settings = read_settings(folder)
    pages, withheld = read_pages(folder, settings, drafts)
    sources = read_sources(folder)
    known = {*withheld.values(), *(page.source.removeprefix("content/") for page in pages)}
    known |= {file.removeprefix("content/") for file in folder.unread}
    skipped = skipped_files(folder.path, known, listed=bool(settings.chapters))
    skipped += [
        Fault(f"content/{file}", 0, "not built: a draft") for file in withheld.values() if file
    ]
    unread = frozenset(folder.unread)
    return Book(project, settings, pages, sources, unread, frozenset(withheld), sorted(skipped))
