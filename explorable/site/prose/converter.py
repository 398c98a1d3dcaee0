"""Python-Markdown, set up for text from which the scan has lifted everything else."""

import re
from functools import cache

lazy from markdown import Markdown
lazy from markdown.extensions.tables import TableExtension

Definitions = dict[str, tuple[str, str | None]]  # the address and title of each link name

MARKUP = re.compile(r"[*_\[~]|  \n")
# Python-Markdown copies the whole paragraph for each span that it finds.
MOST_MARKUP = 4000


class TooMuchMarkup(Exception):
    pass


def inline(text: str, definitions: Definitions) -> str:
    """Return the HTML of one paragraph's emphasis, links and images."""
    if not MARKUP.search(text):
        return escape_text(text)
    return _convert("paragraph", text, definitions).removeprefix("<p>").removesuffix("</p>")


def table(text: str, definitions: Definitions) -> str:
    # An empty corner heads nothing, and a screen reader would announce it as if it did.
    return re.sub(r"<th( [^>]*)?></th>", "<td></td>", _convert("table", text, definitions))


def escape_text(text: str) -> str:
    """Escape as Markdown does, which leaves entities alone."""
    return re.sub(r"&(?!#?\w+;)", "&amp;", text).replace("<", "&lt;").replace(">", "&gt;")


def _convert(block: str, text: str, definitions: Definitions) -> str:
    parts = text.split("\n") if block == "table" else [text]
    if any(len(MARKUP.findall(part)) > MOST_MARKUP for part in parts):
        raise TooMuchMarkup
    markdown = _markdown(block)
    markdown.references = {}  # resetting would empty the caller's
    markdown.reset().references = definitions
    try:
        return markdown.convert(text)
    except RecursionError:
        raise TooMuchMarkup from None


@cache
def _markdown(block: str) -> Markdown:
    markdown = Markdown(extensions=[TableExtension()], output_format="html")
    processors = markdown.parser.blockprocessors
    markdown.parser.blockprocessors = type(processors)()
    # Paragraphs come last, and take whatever is left; without them the parser would never end.
    for priority, name in enumerate(("paragraph", block)):
        markdown.parser.blockprocessors.register(processors[name], name, priority)
    markdown.preprocessors.deregister("html_block")
    for lifted in ("backtick", "escape", "autolink", "automail", "html", "entity"):
        markdown.inlinePatterns.deregister(lifted)
    assert markdown.delimiters
    markdown.delimiters.add("~", "del", double=True)
    return markdown
