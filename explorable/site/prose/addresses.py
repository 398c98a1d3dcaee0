"""Addresses: links between pages, and the files that they bring into the site."""

import os
import posixpath
import re
from functools import cached_property
from io import BytesIO
from pathlib import Path
from urllib.parse import quote, unquote
lazy from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from explorable.faults import suggestion
from explorable.litter import is_litter
from explorable.site.paths import from_root, href, seen_from
from explorable.site.prose.draft import THEME_PREFIX
from explorable.site.prose.targets import NOTES, Targets
from explorable.sources.contents import COVER, GENERATED_PAGES, folded
from explorable.sources.skipped import MARKDOWN_SUFFIXES, OTHER_FORMATS, why_no_page

ELSEWHERE = re.compile(r"(?!file:)[A-Za-z][A-Za-z0-9+.-]+:|//", re.IGNORECASE)
LOCAL = re.compile(r"file:|[A-Za-z]:|[/\\~]", re.IGNORECASE)
GENERATED = re.compile(r"assets(?:/|$)|sitemap\.xml$|\.")


class DeadLink(Exception):
    """Its message gives the cause and the remedy."""


def _name_taken(name: str) -> DeadLink:
    return DeadLink(f"the site keeps the name {name} for itself; rename content/{name}")


def _parts(address: str, here: str) -> tuple[str, str, str]:
    """Return an address's path from content/, its query with the mark, and its anchor."""
    rest, _, anchor = address.partition("#")
    path, mark, query = rest.partition("?")
    path = path and from_root(here, unquote(path).replace("\\", "/"))
    return path, mark + quote(query, safe="=&,%+"), anchor


def _zipped(folder: Path, content: Path) -> bytes | None:
    """Return the modules of a Python package as an archive that is the same in every build."""
    if not (folder / "__init__.py").is_file():
        return None
    with ZipFile(data := BytesIO(), "w") as archive:
        for module in sorted(folder.rglob("*.py")):
            name = module.relative_to(folder.parent)
            inside = module.resolve().is_relative_to(content.resolve())
            if inside and module.is_file() and not any(map(is_litter, name.parts)):
                archive.writestr(ZipInfo(name.as_posix()), module.read_bytes(), ZIP_DEFLATED)
    return data.getvalue()


class Addresses:
    def __init__(self, targets: Targets) -> None:
        self.linked: dict[str, Path | bytes] = {}
        self.targets = targets
        self._content = targets.book.content

    def resolve(self, address: str, here: str, what: str) -> str:
        """Return the address to publish for one that the author typed."""
        if ELSEWHERE.match(address) or address == "#":
            return address
        if not address:
            raise DeadLink(f"this {what} has no address; put one between the brackets")
        if LOCAL.match(address):
            raise DeadLink(f"{address} would break once published; give a path from content/")
        path, query, anchor = _parts(address, here)
        if page := self.place(address, here)[0]:
            if path.endswith(".html") and (self._content / path).is_file():
                raise _name_taken(path)
            self._check_anchor(page, anchor := unquote(anchor))
            return href(here, page, anchor * ((page, anchor) not in self.targets.withheld), query)
        if folded(path) in self._of_drafts:
            raise DeadLink(f"{path} belongs to a draft; publish that page, or drop this {what}")
        self._publish(path, what, here)
        anchor = anchor and f"#{quote(anchor, safe='%=&,')}"
        return quote(seen_from(here, path)) + query + anchor

    def place(self, address: str, here: str) -> tuple[str, str]:
        """Return the page that an address leads to, or nothing, and its anchor.

        `#id` alone finds an id that the author chose on any page.
        """
        path, _, anchor = _parts(address, here)
        anchor, targets = unquote(anchor), self.targets
        if path:
            return "" if ELSEWHERE.match(address) else self._pages.get(folded(path), ""), anchor
        if not anchor or anchor in targets.anchors.get(here, ()):
            return here, anchor
        if named := targets.labels.by_anchor.get(anchor):
            return named.page.name, anchor
        first, *others = targets.labels.owners.get(anchor, [here])
        if others:
            remedy = f"say which, as in {seen_from(here, first)}.md#{anchor}"
            raise DeadLink(f"both {first} and {others[0]} have the id {anchor}; {remedy}")
        return first, anchor

    @cached_property
    def _pages(self) -> dict[str, str]:
        """The name of the page behind each path that leads to one."""
        pages = {".": COVER, "notes.md": NOTES}
        pages |= {f"{name}.html": name for name in GENERATED_PAGES}
        for page in self.targets.book.pages:
            for path in (
                page.source.removeprefix("content/"),
                f"{page.name}.md",
                f"{page.name}.html",
            ):
                pages[folded(path)] = page.name
            if page.opens_part:
                pages[folded(posixpath.dirname(page.name))] = page.name
        return pages

    @cached_property
    def _of_drafts(self) -> set[str]:
        suffixes = (*MARKDOWN_SUFFIXES, *OTHER_FORMATS, ".html", ".py")
        return {folded(name + suffix) for name in self.targets.book.withheld for suffix in suffixes}

    def _check_anchor(self, page: str, anchor: str) -> None:
        targets = self.targets
        known = targets.anchors.get(page)
        sure = targets.tags_known if page == NOTES else targets.pages_known
        if (
            not anchor
            or known is None
            or anchor in known
            or anchor.startswith(THEME_PREFIX)
            or not sure
        ):
            return
        otherwise = f"end the heading that you mean with {{#{anchor}}}"
        remedy = suggestion(anchor, [*known, *targets.labels.by_anchor], otherwise)
        raise DeadLink(f"dead link: {page} has no anchor #{anchor}; {remedy}")

    def _publish(self, path: str, what: str, here: str) -> None:
        if path in self.linked:
            return
        file = self._content / path
        if self.targets.book.file:  # its one file holds its images, and nothing else
            if what != "image":
                raise DeadLink(f"{path} is no part of this page; link to where it is published")
            if not os.path.isfile(file):  # noqa: PTH113
                raise DeadLink(f"missing image: there is no {path}; mend its address")
            self.linked[path] = file
            return
        package = None
        try:
            inside = file.resolve().is_relative_to(self._content.resolve())
            exists = file.is_file()
            if inside and not exists and file.suffix == ".zip":
                package = _zipped(file.with_suffix(""), self._content)
        except OSError, ValueError:  # a name that no file could have
            inside, exists = True, False
        if not inside or path.split("/")[0] == "..":
            raise DeadLink(f"{path} lies outside content/, so it is not published; copy it there")
        if not exists and not package:
            otherwise = "put the file in content/, or start a web address with https://"
            problem = "missing image" if what == "image" else "dead link"
            remedy = suggestion(
                seen_from(here, path), (seen_from(here, f) for f in self._files), otherwise
            )
            raise DeadLink(f"{problem}: there is no content/{path}; {remedy}")
        if why := why_no_page(path, bool(self.targets.book.settings.chapters)):
            raise DeadLink(f"dead link: {path} is not built, as {why}")
        if GENERATED.match(path.lower()):
            raise _name_taken(path.split("/")[0])
        self.linked[path] = package or file

    @cached_property
    def _files(self) -> list[str]:
        paths = (file.relative_to(self._content) for file in self._content.rglob("*.*"))
        return [path.as_posix() for path in paths if not any(map(is_litter, path.parts))]
