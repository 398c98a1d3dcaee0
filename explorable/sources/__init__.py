"""The read step: finds a book's pages and what they ask for, without running the author's code."""

from pathlib import Path

from explorable.cache import Cache
from explorable.document.book import Book, Settings
from explorable.faults import BuildFailed, Fault
from explorable.sources.bibliography import read_sources
from explorable.sources.cells import Places
from explorable.sources.contents import GENERATED_PAGES
from explorable.sources.folder import Folder
from explorable.sources.neighbours import their_bibliographies, with_their_macros
from explorable.sources.pages import read_page, read_pages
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
    settings = with_their_macros(folder, read_settings(folder))
    pages, withheld = read_pages(folder, settings, drafts)
    sources = read_sources(folder, their_bibliographies(folder, pages))
    known = {*withheld.values(), *(page.source.removeprefix("content/") for page in pages)}
    known |= {file.removeprefix("content/") for file in folder.unread}
    skipped = skipped_files(folder.path, known, listed=bool(settings.chapters))
    skipped += [
        Fault(f"content/{file}", 0, "not built: a draft") for file in withheld.values() if file
    ]
    skipped += folder.notes
    unread = frozenset(folder.unread)
    return Book(project, settings, pages, sources, unread, frozenset(withheld), sorted(skipped))


def read_alone(
    file: Path, scratch: Path, settings: Settings, cache: Cache, faults: list[Fault]
) -> Book:
    """Return a book whose only page is one file."""
    folder = Folder(file.parent, cache, faults)
    settings = with_their_macros(folder, settings)
    folder.check_name(file.name)
    page = read_page(folder, file.stem, file.name, settings.macros, drafts=True)
    if faults or not page:
        raise BuildFailed(
            Places({file.name: page.text if page else ""}, True).in_faults(faults), in_order=True
        )
    taken = file.stem.casefold() in (*GENERATED_PAGES, "index", "glossary")
    page = page._replace(name=file.stem + "_" * taken, draft=False)
    cited = "@" in page.text or "cite" in page.text or bool(page.script)
    sources = read_sources(folder, their_bibliographies(folder, [page])) if cited else {}
    return Book(scratch, settings, [page], sources, skipped=folder.notes, file=file)
