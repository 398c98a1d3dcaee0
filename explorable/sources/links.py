"""Where a link leads: the address that follows its text, or the definition that it names."""

import re
from functools import cached_property
from typing import NamedTuple

from explorable.sources.outline import Outline

ESCAPED = r"\\[!-/:-@\[-`{-~]"
LABEL = rf"(?:{ESCAPED}|[^\[\]]){{0,999}}+"
ANGLED = rf"<(?P<angled>(?:{ESCAPED}|[^<>\n])*+)>"
TITLE = rf"""(?P<title>"(?:{ESCAPED}|[^"])*+"|'(?:{ESCAPED}|[^'])*+'|\((?:{ESCAPED}|[^()])*+\))"""


def _inline(character: str) -> str:
    """Return the pattern of `(address "title")`, with brackets four deep in the address."""
    bare = rf"(?:{ESCAPED}|{character})*+"
    for _ in range(4):
        bare = rf"(?:{ESCAPED}|{character}|\({bare}\))*+"
    return rf"\(\s*+(?:{ANGLED}|(?!<)(?P<bare>{bare}))(?:\s++{TITLE})?\s*+\)"


# These take milliseconds to compile, so that waits until a page needs them.
INLINE = _inline(r"[^()\s]")
INLINE_WITH_SPACES = _inline(r"""[^()\s]| ++(?!["'])""")
# What follows a link's text may also be a footnote or a citation of its own.
REFERENCE = rf"\[(?![\^@])({LABEL})\]"
DEFINITION = (
    rf"\[(?!@|\s*\])(?P<label>{LABEL})\]:\s*+(?:{ANGLED}|(?!<)(?P<bare>\S++))"
    rf"(?:\s++{TITLE})?[^\S\n]*+(?:\n|\Z)"
)


class Target(NamedTuple):
    address: str
    title: str
    line: int


def unescaped(text: str) -> str:
    return re.sub(ESCAPED, lambda found: found[0][1], text)


def inline_target(text: str, start: int, line: int) -> tuple[Target, int] | None:
    """Return the target in brackets at `start`, and where it ends."""
    if not text.startswith("(", start):
        return None
    if not (found := re.compile(INLINE).match(text, start)):
        # With spaces, "a[i](x + y)" is prose but "[notes](my notes.md)" is a link.
        found = re.compile(INLINE_WITH_SPACES).match(text, start)
        if not found or not re.search(r"^(?:set|term|define):|\.[A-Za-z]", found["bare"] or ""):
            return None
    return _target(found, line), found.end()


class Definitions:
    """The lines `[label]: address "title"` of one page."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._targets: dict[str, Target] = {}

    def share(self, other: Definitions) -> None:
        """Hold the same definitions as another part of the page."""
        self._targets = other._targets

    def take_from(self, paragraph: Outline) -> None:
        """Remove the definitions that a paragraph opens with."""
        if not paragraph.lines or not paragraph.lines[0].startswith("["):
            return
        text, position = "\n".join(paragraph.lines), 0
        while (found := re.compile(DEFINITION).match(text, position)) and self._is_meant(found):
            self._targets.setdefault(_key(found["label"]), _target(found, paragraph.line))
            paragraph.line += found[0].rstrip().count("\n") + 1
            position = found.end()
        paragraph.lines = text[position:].split("\n") if text[position:] else []

    def target(self, text: str, opened: int, start: int) -> tuple[Target, int] | None:
        """Return the target that is named at `start`, or else by the text since `opened`."""
        if not self._targets:
            return None
        found = re.compile(REFERENCE).match(text, start)
        label = (found and found[1]) or text[opened : min(start - 1, opened + 1000)]
        target = self._targets.get(_key(label))
        return target and (target, found.end() if found else start)

    def _is_meant(self, found: re.Match[str]) -> bool:
        """A definition is never shown, so `[Note]: important` is text unless a link names it."""
        is_word = found["bare"] and not re.search(r"[/:#]|\.\w", found["bare"])
        return not is_word or _key(found["label"]) in self._named

    @cached_property
    def _named(self) -> set[str]:
        return {_key(label) for label in re.findall(rf"\[({LABEL})\](?!:)", "\n".join(self._lines))}


def _key(label: str) -> str:
    return " ".join(label.casefold().split())


def _target(found: re.Match[str], line: int) -> Target:
    address = unescaped(found["angled"] or found["bare"] or "")
    return Target(address, (found["title"] or "")[1:-1], line)
