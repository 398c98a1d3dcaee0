"""Which files are pages, in what order, and what each asks of its Python."""

import re
from collections.abc import Iterator
from contextlib import suppress
from unicodedata import normalize

from explorable.document.book import Block, Page, Requests, SetLink, Shown
from explorable.sources.folder import Folder, Problems
from explorable.sources.skipped import DRAFT_PREFIX, MARKDOWN_SUFFIXES
lazy from explorable.sources.meant_values import meant_values
lazy from explorable.sources.scan import scan

COVER = "index"
GENERATED_PAGES = ("notes", "book", "404")


def read_pages(
    folder: Folder, macros: dict[str, str], drafts: bool
) -> tuple[list[Page], dict[str, str]]:
    """Return the pages in reading order, and the file of each draft left out, by its name."""
    files = _markdown_files(folder)
    _check_scripts(folder, files)
    pages = [Page(COVER, "", "", None, Requests([], [], []))]
    withheld = {}
    for name in sorted(files, key=_reading_order):
        if not (page := _page(folder, name, files[name], macros, drafts)):
            withheld[name] = files[name]
        elif name == COVER:
            pages[0] = page
        else:
            pages.append(page._replace(number=len(pages) if _is_numbered(name) else None))
    return pages, withheld


def folded(name: str) -> str:
    """Return the form under which the laxest file systems compare names."""
    return normalize("NFC", name).casefold()


def _markdown_files(folder: Folder) -> dict[str, str]:
    """Return each page's file, by the page's name."""
    files: dict[str, str] = {}
    taken: dict[str, str] = {}
    for file in sorted(folder.names):
        if not file.lower().endswith(MARKDOWN_SUFFIXES) or not folder.check_name(file):
            continue
        name = file.rpartition(".")[0]
        key = folded(name)
        if key in GENERATED_PAGES:
            folder.give_up(file, 0, f"the site has a {key}.html of its own; rename this page")
        elif key == COVER and name != COVER:
            folder.give_up(file, 0, "the cover's name is in lower case; rename it to index.md")
        elif key in taken:
            folder.give_up(file, 0, f"this and {taken[key]} would be one page; rename one of them")
        else:
            files[name] = taken[key] = file
    return files


def _check_scripts(folder: Folder, pages: dict[str, str]) -> None:
    for file in folder.names:
        name = file.removesuffix(".py")
        is_orphan = name != file and name not in pages and (name[:1].isdecimal() or name == COVER)
        if is_orphan and folder.check_name(file):
            remedy = "give the script its page's name, or create that page"
            folder.give_up(file, 0, f"there is no {name}.md, so this would never run; {remedy}")


def _is_numbered(name: str) -> bool:
    return name.removeprefix(DRAFT_PREFIX)[:1].isdecimal()


def _reading_order(name: str) -> tuple[bool, list[str | int], str]:
    runs = re.split(r"(\d+)", folded(name).removeprefix(DRAFT_PREFIX))
    return not _is_numbered(name), [int(run) if run.isdecimal() else run for run in runs], name


def _page(
    folder: Folder, name: str, file: str, macros: dict[str, str], drafts: bool
) -> Page | None:
    """Return a page, or None for an unwanted draft, whose faults then count for nothing."""
    if name.startswith(DRAFT_PREFIX) and not drafts:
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
    draft = draft or name.startswith(DRAFT_PREFIX)
    return Page(name, f"content/{file}", script, None, requests, text, draft)


def _codes(folder: Folder, name: str, requests: Requests) -> Iterator[str | bytes]:
    with suppress(OSError):  # there may be no script
        yield (folder.path / f"{name}.py").read_bytes()
    yield from (block.code for block in requests.blocks)
