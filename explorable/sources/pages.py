"""Reads the pages, and what each asks of its Python."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from explorable.document.book import Block, Page, Requests, SetLink, Settings, Shown
from explorable.placeholders import CELL, INCLUDED, QUARTO
from explorable.sources.contents import COVER, contents, is_draft
from explorable.sources.folder import Folder, Problems
lazy from explorable.sources.meant_values import meant_values
lazy from explorable.sources.notebooks import notebook_text
lazy from explorable.sources.scan import scan

_INCLUDE = re.compile(r"""(?:\{include\}|\{\{<\s*include\s)[ \t]*"?([^\s"\0]{1,200})""")


def read_pages(
    folder: Folder, settings: Settings, drafts: bool
) -> tuple[list[Page], dict[str, str]]:
    """Return the pages in reading order, and the file of each draft left out, by its name."""
    pages, withheld, numbers = [blank_page(COVER)], {}, count(1)
    for name, file, numbered, part in contents(folder, settings.chapters):
        page = read_page(folder, name, file, settings.macros, drafts) if file else blank_page(name)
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


def read_page(
    folder: Folder, name: str, file: str, macros: dict[str, str], drafts: bool
) -> Page | None:
    """Return a page, or None for an unwanted draft, whose faults then count for nothing."""
    if is_draft(name) and not drafts:
        return None
    text = _text(folder, file)

    def parse(problems: Problems) -> tuple[bool, Requests, Problems, Problems, bool]:
        scanned = scan(text, macros, problems)
        return scanned.draft, scanned.requests, scanned.braced, scanned.slips, scanned.foreign

    parsed, problems = folder.parse_quietly(file, [text, macros], parse)
    draft, (values, blocks, links), braced, slips, foreign = parsed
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
    for line, message in slips:
        folder.note(file, line, message)
    # Jupytext keeps a copy of a notebook's cells in a script of the same name.
    has_cells = any("cell" in block.tags for block in requests.blocks)
    script = f"content/{name}.py" if f"{name}.py" in folder.names and not has_cells else ""
    draft = draft or is_draft(name)
    return Page(name, f"content/{file}", script, None, requests, text, draft, foreign=foreign)


def _text(folder: Folder, file: str) -> str:
    if file.lower().endswith(".ipynb"):
        return notebook_text(folder, file)
    text = _with_includes(folder, file)
    return QUARTO + text if file.lower().endswith(".qmd") else text


def _with_includes(folder: Folder, file: str) -> str:
    """Each file that a page includes follows its text, so that the page's own lines stay put."""

    def read(path: str) -> str:
        return re.sub(f"[{CELL}{QUARTO}{INCLUDED}]", "\ufffd", folder.text(path))

    text, position, seen = read(file), 0, set()
    if not (file.lower().endswith(".qmd") or "{include}" in text):
        return text
    while found := _INCLUDE.search(text, position):
        name, position = found[1], found.end()
        path = posixpath.normpath(posixpath.join(posixpath.dirname(file), name)).lstrip("/")
        if name not in seen and (folder.path / path).is_file():
            text += f"\n{INCLUDED}{name}\n{read(path)}"
        seen.add(name)
    return text


def _codes(folder: Folder, name: str, requests: Requests) -> Iterator[str | bytes]:
    with suppress(OSError):  # there may be no script
        yield (folder.path / f"{name}.py").read_bytes()
    yield from (block.code for block in requests.blocks)
