"""Python-Markdown, set up for text from which the scan has lifted everything else."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from unicodedata import category, east_asian_width

lazy from markdown import Markdown
lazy from markdown.extensions.tables import TableExtension

from explorable.cache import Cache
from explorable.placeholders import CLOSE, OPEN, PAD

MARKUP = re.compile(r"[*_\[~]|  \n")
# Python-Markdown copies the whole paragraph for each span that it finds.
MOST_MARKUP = 4000
INNER_RUN = re.compile(r"(?<=[^\s*])\*++(?=\S)|(?<=[^\s~])~~++(?=\S)")
# No text has it. Python-Markdown takes it for white space, which PAD keeps from the next run.
GAP = "\x1f"
ALT = re.compile(r'(?<=<img alt=")[^"]*')
LIFTED = (
    *("backtick", "escape", "autolink", "automail", "html", "entity"),
    *("reference", "image_reference", "short_reference", "short_image_ref"),
)


class TooMuchMarkup(Exception):
    pass


_earlier: dict[str, str] = {}
_converted: dict[str, str] = {}


@contextmanager
def recalling(cache: Cache, slot: str) -> Iterator[None]:
    """Reuse what a page's last draft converted, so that most edits need not load Markdown."""
    _earlier.update(cache.load(slot, None) or {})
    _converted.clear()
    try:
        yield
    finally:
        _earlier.clear()
    cache.save(slot, None, _converted)


def inline(text: str) -> str:
    """Return the HTML of one paragraph's emphasis, links and images."""
    if not MARKUP.search(text):
        return escape_text(text)
    return _convert("paragraph", text).removeprefix("<p>").removesuffix("</p>")


def table(text: str) -> str:
    # An empty corner heads nothing, and a screen reader would announce it as if it did.
    return re.sub(r"<th( [^>]*)?></th>", "<td></td>", _convert("table", text))


def escape_text(text: str) -> str:
    """Escape as Markdown does, which leaves entities alone."""
    return re.sub(r"&(?!#?\w+;)", "&amp;", text).replace("<", "&lt;").replace(">", "&gt;")


def _convert(block: str, text: str) -> str:
    key = f"{block} {text}"
    _converted[key] = _earlier.get(key) or _convert_anew(block, text)
    return _converted[key]


def _convert_anew(block: str, text: str) -> str:
    parts = text.split("\n") if block == "table" else [text]
    if any(len(MARKUP.findall(part)) > MOST_MARKUP for part in parts):
        raise TooMuchMarkup
    try:
        html = _markdown(block).reset().convert(INNER_RUN.sub(_sided, text))
        return ALT.sub(_as_words, html.replace(GAP, "").replace(PAD, ""))
    except RecursionError:
        raise TooMuchMarkup from None


def _sided(run: re.Match[str]) -> str:
    """Let a run between a letter and a sign face only the letter, so `2*(a+b)*c` keeps its stars.

    Python-Markdown looks at white space alone. That suits Chinese and Japanese, which have none.
    """
    neighbours = run.string[run.start() - 1], run.string[run.end()]
    if any(east_asian_width(character) in ("W", "F") for character in neighbours):
        return run[0]
    before, after = ("P" if c in (OPEN, CLOSE) else category(c)[0] for c in neighbours)
    if before in "LMN" and after in "PS":
        return run[0] + GAP + PAD
    return PAD + GAP + run[0] if before in "PS" and after in "LMN" else run[0]


def _as_words(alt: re.Match[str]) -> str:
    return re.sub(r'<(?:img alt="([^"]*))?[^<>]*>', r"\1", inline(alt[0]))


@cache
def _markdown(block: str) -> Markdown:
    markdown = Markdown(extensions=[TableExtension()], output_format="html")
    processors = markdown.parser.blockprocessors
    markdown.parser.blockprocessors = type(processors)()
    # Paragraphs come last, and take whatever is left; without them the parser would never end.
    for priority, name in enumerate(("paragraph", block)):
        markdown.parser.blockprocessors.register(processors[name], name, priority)
    markdown.preprocessors.deregister("html_block")
    for lifted in LIFTED:
        markdown.inlinePatterns.deregister(lifted)
    assert markdown.delimiters
    markdown.delimiters.add("~", "del", double=True)
    return markdown
