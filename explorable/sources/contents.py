"""Which files are pages, in what order, and in which parts."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from explorable.faults import suggestion
from explorable.litter import is_litter
from explorable.sources import settings
from explorable.sources.folder import Folder
from explorable.sources.skipped import DRAFT_PREFIX, MARKDOWN_SUFFIXES, OTHER_FORMATS

COVER = "index"
GENERATED_PAGES = ("notes", "book", "404")


class Entry(NamedTuple):
    name: str
    file: str  # from content/; empty for the opening of a part that has no index.md
    numbered: bool
    part: str  # the name of the entry that opens its part, or empty


def contents(folder: Folder, chapters: Sequence[tuple[str, int]]) -> list[Entry]:
    """Return the pages in reading order, drafts too. A part's opening comes before its pages."""
    files = _by_name(folder, _listed(folder, chapters) if chapters else _by_numbers(folder))
    entries: dict[str, Entry] = {}
    for name, file in files.items():
        top, slash, _ = name.partition("/")
        opening = f"{top}/{COVER}"
        part = opening if slash and (opening in files or not chapters) else ""
        if part:
            entries.setdefault(part, Entry(part, files.get(part, ""), False, part))
        numbered = name != COVER and (bool(chapters) or _is_numbered(name))
        entries.setdefault(name, Entry(name, file, numbered, part))
    _check_scripts(folder, files)
    return list(entries.values())


def folded(name: str) -> str:
    """Return the form under which the laxest file systems compare names."""
    return normalize("NFC", name).casefold()


def is_draft(name: str) -> bool:
    return any(step.startswith(DRAFT_PREFIX) for step in name.split("/"))


def _is_page(file: str) -> bool:
    return file.lower().endswith((*MARKDOWN_SUFFIXES, *OTHER_FORMATS))


def _by_numbers(folder: Folder) -> list[str]:
    waiting = folder.folders.copy()
    while waiting:
        if _is_numbered((inside := waiting.pop()).removesuffix("/")):
            waiting += folder.enter(inside)
    return sorted(filter(_is_found, folder.names), key=_reading_order)


def _is_found(file: str) -> bool:
    """A notebook without a number may be scratch work, which must not be run or published."""
    meant = _is_numbered(file) or _name(file).rpartition("/")[2] == COVER
    return _is_page(file) and (meant or not file.lower().endswith(".ipynb"))


def _listed(folder: Folder, chapters: Sequence[tuple[str, int]]) -> list[str]:
    files: list[str] = []
    for pattern, line in chapters:
        path = PurePosixPath(pattern.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or ":" in pattern or not path.parts:
            message = f"{pattern} is no path inside content/; write it from there, as in intro.md"
        elif found := list(_matches(folder, path)):
            files += sorted(found, key=_reading_order)
            continue
        else:
            otherwise = "name a page by its path from content/, or drop this entry"
            remedy = suggestion(pattern, _matches(folder, PurePosixPath("**/*")), otherwise)
            message = f"the chapters entry {pattern} matches no page; {remedy}"
        folder.report(settings.FILE, line, message)
        folder.unread.add(f"content/{pattern}.md")  # links to it are no faults of their own
    tops = {file.partition("/")[0] + "/" for file in files if "/" in file}
    for inside in {file[: file.rfind("/") + 1] for file in files if "/" in file} | tops:
        folder.enter(inside)
    openings = {COVER, *(top + COVER for top in tops)}
    files += sorted(f for f in folder.names if _is_page(f) and _name(f) in openings)
    return list(dict.fromkeys(files))


def _matches(folder: Folder, pattern: PurePosixPath) -> Iterator[str]:
    # A name such as "a [b].md" is meant as it stands, and a folder for the pages in it.
    exact = folder.path / pattern
    if exact.is_file():
        found = [exact]
    else:
        found = list(exact.glob("*") if exact.is_dir() else folder.path.glob(str(pattern)))
    for file in found:
        inside = file.relative_to(folder.path)
        if _is_page(file.name) and not file.is_dir() and not any(map(is_litter, inside.parts)):
            yield inside.as_posix()


def _by_name(folder: Folder, found: list[str]) -> dict[str, str]:
    files: dict[str, str] = {}
    taken: dict[str, str] = {}
    for file in filter(folder.check_name, found):
        name = _name(file)
        key = folded(name)
        if key in GENERATED_PAGES:
            folder.give_up(file, 0, f"the site has a {key}.html of its own; rename this page")
        elif key.startswith("assets/"):
            folder.give_up(file, 0, "the site has an assets/ of its own; rename this folder")
        elif key.rpartition("/")[2] == COVER and not name.endswith(COVER):
            whose = "the cover's" if key == COVER else "this page's"
            folder.give_up(file, 0, f"{whose} name is in lower case; rename it to index.md")
        elif key in taken:
            folder.give_up(file, 0, f"this and {taken[key]} would be one page; rename one of them")
        else:
            files[name] = taken[key] = file
    return files


def _check_scripts(folder: Folder, pages: dict[str, str]) -> None:
    named = {_name(file) for file in folder.names if _is_page(file)}
    with_pages = {"", *(name.rpartition("/")[0] for name in pages)}
    for file in folder.names:
        name = file.removesuffix(".py")
        inside, _, stem = name.rpartition("/")
        is_for_page = name != file and (stem[:1].isdecimal() or stem == COVER)
        if is_for_page and name not in named and inside in with_pages and folder.check_name(file):
            remedy = "give the script its page's name, or create that page"
            folder.give_up(file, 0, f"there is no {stem}.md, so this would never run; {remedy}")


def _name(file: str) -> str:
    return file.rpartition(".")[0]


def _is_numbered(name: str) -> bool:
    return name.rpartition("/")[2].removeprefix(DRAFT_PREFIX)[:1].isdecimal()


def _reading_order(file: str) -> tuple[list[tuple[bool, list[str | int], str]], str]:
    def place(step: str) -> tuple[bool, list[str | int], str]:
        runs = re.split(r"(\d+)", folded(step).removeprefix(DRAFT_PREFIX))
        return not _is_numbered(step), [int(r) if r.isdecimal() else r for r in runs], step

    return list(map(place, _name(file).split("/"))), file
