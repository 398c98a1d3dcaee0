"""Addresses as other tools write them: Jupyter's for a heading, and MyST's for a label or page."""

from contextlib import suppress
from urllib.parse import unquote

from explorable.site.prose.addresses import ELSEWHERE, Addresses, DeadLink
from explorable.site.prose.draft import Slot
lazy from explorable.site.prose.headings import heading_slug

_LINKS = ("address", "reference", "link-class")


def as_meant(slot: Slot, here: str, addresses: Addresses) -> Slot:
    """Return the slot with the first reading of its address that leads to a place in the book."""
    typed = slot["key"]
    if slot["kind"] not in (*_LINKS, "image") or not typed or ELSEWHERE.match(typed):
        return slot
    if typed.startswith("/"):  # to Sphinx, the book's folder is the root
        slot = {**slot, "key": (typed := "../" * here.count("/") + typed[1:])}
    if slot["kind"] == "image":
        return slot
    path, mark, anchor = typed.partition("#")
    pages = (path, f"{path}.md") if path else ("",)
    anchors = (anchor, anchor.lower(), heading_slug(unquote(anchor))) if anchor else ("",)
    readings = [page + mark + name for page in pages for name in anchors]
    for address in [*readings, f"#{'-'.join(typed.lower().split())}"]:
        with suppress(DeadLink):
            page, name = addresses.place(address, here)
            if page and (not name or name in addresses.targets.anchors.get(page, ())):
                return {**slot, "key": address}
    return slot
