"""Files that look like pages but are not built, so that none goes missing in silence."""

import os
from pathlib import Path

from explorable.faults import Fault, legible
from explorable.litter import is_litter

DRAFT_PREFIX = "_"
MARKDOWN_SUFFIXES = (".md", ".markdown")
OTHER_FORMATS = (".ipynb", ".qmd")


def why_no_page(path: str, listed: bool) -> str | None:
    """Return the cause and the remedy, if a path from content/ that is no page looks like one.

    `listed` tells whether the book lists its chapters.
    """
    if path.lower().endswith((*MARKDOWN_SUFFIXES, *OTHER_FORMATS)):
        if listed:
            return "`chapters` in book.toml does not list it; add it there"
        if path.lower().endswith(".ipynb") and not path.rpartition("/")[2][:1].isdecimal():
            return "a notebook needs a number at the start of its name, or a place in `chapters`"
        return "a page must stand in content/ or in a numbered folder; move it there"
    return None


def skipped_files(content: Path, pages: set[str], listed: bool) -> list[Fault]:
    notes = []
    for parent, folders, names in os.walk(content):
        folders[:] = filter(_is_meant, folders)
        inside = "".join(f"{part}/" for part in Path(parent).relative_to(content).parts)
        for name in names:
            why = inside + name not in pages and why_no_page(inside + name, listed)
            if why and _is_meant(name):
                notes.append(Fault(f"content/{legible(inside + name)}", 0, f"not built: {why}"))
    return notes


def _is_meant(name: str) -> bool:
    return not (is_litter(name) or name.startswith(DRAFT_PREFIX))
