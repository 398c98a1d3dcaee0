"""Relative addresses in a site whose pages may stand in folders."""

import posixpath
import re
from urllib.parse import quote

from explorable.placeholders import OPEN

_ADDRESS = re.compile(r"""( (?:href|src|poster|data)=["']|url\(["']?)([^"'()]*)""")
_SOURCE_SET = re.compile(r"""(?<= srcset=")[^"]*""")
_NO_PATH = re.compile(rf"[A-Za-z][\w+.-]*:|[/#?{OPEN}]|$")


def way_up(here: str) -> str:
    """Return the address of the site's root, from a page."""
    return "../" * here.count("/")


def card_path(page: str) -> str:
    return f"assets/cards/{page}.png"


def seen_from(here: str, path: str) -> str:
    """Return a path from the root as a page must write it."""
    folder = here[: here.rfind("/") + 1]
    return path.removeprefix(folder) if path.startswith(folder) else way_up(here) + path


def href(here: str, page: str, anchor: str = "", query: str = "") -> str:
    """Return the address, from the page named `here`, of a page or a place in it."""
    file = "" if page == here and anchor and not query else f"{quote(seen_from(here, page))}.html"
    return file + query + (f"#{quote(anchor, safe=':/')}" if anchor else "")


def from_root(here: str, path: str) -> str:
    """Return a path that a page wrote as one from the root."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(here), path))


def moved_to_root(here: str, html: str) -> str:
    """Return HTML from the page at the address `here`, fit for a page at the root."""

    def moved(address: str) -> str:
        if _NO_PATH.match(address):
            return address
        path = re.split("[?#]", address)[0]
        return from_root(here, path) + address.removeprefix(path)

    def in_tag(tag: re.Match[str]) -> str:
        text = _ADDRESS.sub(lambda found: found[1] + moved(found[2]), tag[0])
        return _SOURCE_SET.sub(
            lambda found: re.sub(r"(?:^|(?<=,))[^\s,]+", lambda m: moved(m[0]), found[0]), text
        )

    return re.sub(r"<\w[^<>]*>", in_tag, html) if "/" in here else html
