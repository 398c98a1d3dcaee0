"""Addresses: links between pages, and the files that they bring into the site."""

import posixpath
import re
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote

from explorable.faults import suggestion
from explorable.litter import is_litter
from explorable.site.prose.draft import THEME_PREFIX
from explorable.site.prose.targets import NOTES, Targets
from explorable.sources.pages import COVER, GENERATED_PAGES, folded
from explorable.sources.skipped import MARKDOWN_SUFFIXES, why_no_page

ELSEWHERE = re.compile(r"(?!file:)[A-Za-z][A-Za-z0-9+.-]+:|//", re.IGNORECASE)
LOCAL = re.compile(r"file:|[A-Za-z]:|[/\\~]", re.IGNORECASE)
GENERATED = re.compile(r"assets(?:/|$)|sitemap\.xml$|\.")


class DeadLink(Exception):
    """Its message gives the cause and the remedy."""


def _name_taken(name: str) -> DeadLink:
    return DeadLink(f"the site keeps the name {name} for itself; rename content/{name}")


def href(here: str, page: str, anchor: str = "", query: str = "") -> str:
    """Return the address, from the page named `here`, of a page or a place in it."""
    file = "" if page == here and anchor and not query else f"{quote(page)}.html"
    return file + query + (f"#{quote(anchor, safe=':/')}" if anchor else "")


class Addresses:
    def __init__(self, targets: Targets) -> None:
        self.linked: dict[str, Path] = {}
        self.targets = targets
        self._content = targets.book.project / "content"

    def resolve(self, address: str, here: str, what: str) -> str:
        """Return the address to publish for one that the author typed."""
        if ELSEWHERE.match(address) or address == "#":
            return address
        if not address:
            raise DeadLink(f"this {what} has no address; put one between the brackets")
        if LOCAL.match(address):
            raise DeadLink(f"{address} would break once published; give a path from content/")
        rest, _, anchor = address.partition("#")
        path, mark, query = rest.partition("?")
        path = posixpath.normpath(unquote(path).replace("\\", "/")) if path else ""
        query = mark + quote(query, safe="=&,%+")
        if page := self._pages.get(folded(path)) if path else here:
            if path.endswith(".html") and (self._content / path).is_file():
                raise _name_taken(path)
            self._check_anchor(page, unquote(anchor))
            return href(here, page, unquote(anchor), query)
        if folded(path) in self._of_drafts:
            raise DeadLink(f"{path} belongs to a draft; publish that page, or drop this {what}")
        self._publish(path, what)
        return quote(path) + query + (f"#{quote(anchor, safe='%=&,')}" if anchor else "")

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
        return pages

    @cached_property
    def _of_drafts(self) -> set[str]:
        suffixes = (*MARKDOWN_SUFFIXES, ".html", ".py")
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
        remedy = suggestion(anchor, known, f"end the heading that you mean with {{#{anchor}}}")
        raise DeadLink(f"dead link: {page} has no anchor #{anchor}; {remedy}")

    def _publish(self, path: str, what: str) -> None:
        if path in self.linked:
            return
        file = self._content / path
        try:
            inside = file.resolve().is_relative_to(self._content.resolve())
            exists = file.is_file()
        except OSError, ValueError:  # a name that no file could have
            inside, exists = True, False
        if not inside or path.split("/")[0] == "..":
            raise DeadLink(f"{path} lies outside content/, so it is not published; copy it there")
        if not exists:
            otherwise = "put the file in content/, or start a web address with https://"
            problem = "missing image" if what == "image" else "dead link"
            remedy = suggestion(path, self._files, otherwise)
            raise DeadLink(f"{problem}: there is no content/{path}; {remedy}")
        if why := why_no_page(path):
            raise DeadLink(f"dead link: {path} is not built, as {why}")
        if GENERATED.match(path.lower()):
            raise _name_taken(path.split("/")[0])
        self.linked[path] = file

    @cached_property
    def _files(self) -> list[str]:
        paths = (file.relative_to(self._content) for file in self._content.rglob("*.*"))
        return [path.as_posix() for path in paths if not any(map(is_litter, path.parts))]
