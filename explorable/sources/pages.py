"""Which files are pages, in what order, and what each asks of its Python."""

import re
from unicodedata import normalize

from explorable.document.book import Block, Page, Requests, SetLink, Shown
from explorable.sources.folder import Folder, Problems
lazy from explorable.sources.scan import scan

COVER = "index"
GENERATED_PAGES = ("notes", "book", "404")
MARKDOWN_SUFFIXES = ("md", "markdown")


def read_pages(folder: Folder, macros: dict[str, str]) -> list[Page]:
    files = _markdown_files(folder)
    _check_scripts(folder, files)
    names = sorted(files.keys() - {COVER}, key=_reading_order)
    pages = []
    for place, name in enumerate([COVER, *names]):
        file = files.get(name)
        text = folder.text(file) if file else ""
        pages.append(
            Page(
                name,
                source=f"content/{file}" if file else "",
                script=f"content/{name}.py" if file and f"{name}.py" in folder.names else "",
                number=place if _is_numbered(name) else None,
                requests=_requests(folder, file, text, macros) if file else Requests([], [], []),
                text=text,
            )
        )
    return pages


def folded(name: str) -> str:
    """Return the form under which the laxest file systems compare names."""
    return normalize("NFC", name).casefold()


def _markdown_files(folder: Folder) -> dict[str, str]:
    """Return each page's file, by the page's name."""
    files: dict[str, str] = {}
    taken: dict[str, str] = {}
    for file in sorted(folder.names):
        name, _, suffix = file.rpartition(".")
        if not name or suffix.lower() not in MARKDOWN_SUFFIXES or not folder.check_name(file):
            continue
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
        is_orphan = name != file and name not in pages and (_is_numbered(name) or name == COVER)
        if is_orphan and folder.check_name(file):
            remedy = "give the script its page's name, or create that page"
            folder.give_up(file, 0, f"there is no {name}.md, so this would never run; {remedy}")


def _is_numbered(name: str) -> bool:
    return name[:1].isdecimal()


def _reading_order(name: str) -> tuple[bool, list[str | int], str]:
    runs = re.split(r"(\d+)", folded(name))
    return not _is_numbered(name), [int(run) if run.isdecimal() else run for run in runs], name


def _requests(folder: Folder, file: str, text: str, macros: dict[str, str]) -> Requests:
    def parse(problems: Problems) -> Requests:
        return scan(text, macros, problems).requests

    (values, blocks, links), _ = folder.parse(file, [text, macros], parse)
    return Requests(
        [Shown(*value) for value in values],
        [Block(*block) for block in blocks],
        [SetLink(*link) for link in links],
    )
