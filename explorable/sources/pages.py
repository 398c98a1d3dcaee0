"""Reads the pages, and what each asks of its Python."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from explorable.document.book import Block, Page, Requests, SetLink, Settings, Shown
from explorable.sources.contents import COVER, contents, is_draft
from explorable.sources.folder import Folder, Problems
lazy from explorable.sources.meant_values import meant_values
lazy from explorable.sources.scan import scan


def read_pages(
    folder: Folder, settings: Settings, drafts: bool
) -> tuple[list[Page], dict[str, str]]:
    """Return the pages in reading order, and the file of each draft left out, by its name."""
    pages, withheld, numbers = [blank_page(COVER)], {}, count(1)
    for name, file, numbered, part in contents(folder, settings.chapters):
        page = _page(folder, name, file, settings.macros, drafts) if file else blank_page(name)
        # A part whose opening is a draft is one as a whole.
        if not page or part in withheld:
            withheld[name] = file
        elif name == COVER:
            pages[0] = page
        else:
            pages.append(page._replace(number=next(numbers) if numbered else None, part=part))
    filled = {page.part for page in pages if page.source}
    return [page for page in pages if not page.part or page.part in filled], withheld


def blank_page(name: str) -> Page:
    return Page(name, "", "", None, Requests([], [], []))


def _page(
    folder: Folder, name: str, file: str, macros: dict[str, str], drafts: bool
) -> Page | None:
    """Return a page, or None for an unwanted draft, whose faults then count for nothing."""
    if is_draft(name) and not drafts:
        return None
    text = folder.text(file)

    def parse(problems: Problems) -> tuple[bool, Requests, list[tuple[int, str]]]:
        scanned = scan(text, macros, problems)
        return scanned.draft, scanned.requests, scanned.braced

    parsed, problems = folder.parse_quietly(file, [text, macros], parse)
    draft, (values, blocks, links), braced = parsed
    if draft and not drafts:
        return None
    requests = Requests(
        [Shown(*value) for value in values],
        [Block(*block) for block in blocks],
        [SetLink(*link) for link in links],
    )
    if braced:
        problems += meant_values(braced, _codes(folder, name, requests))
    for line, message in problems:
        folder.report(file, line, message)
    script = f"content/{name}.py" if f"{name}.py" in folder.names else ""
    draft = draft or is_draft(name)
    return Page(name, f"content/{file}", script, None, requests, text, draft)


def _codes(folder: Folder, name: str, requests: Requests) -> Iterator[str | bytes]:
    with suppress(OSError):  # there may be no script
        yield (folder.path / f"{name}.py").read_bytes()
    yield from (block.code for block in requests.blocks)
