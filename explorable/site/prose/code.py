"""Highlighted code."""

from functools import cache
from html import escape

from markupsafe import Markup
lazy import pygments
lazy from pygments.formatter import Formatter
lazy from pygments.formatters.html import HtmlFormatter
lazy from pygments.lexer import Lexer
lazy from pygments.lexers import get_lexer_by_name
lazy from pygments.util import ClassNotFound

LONGEST_HIGHLIGHTED = 100_000


def highlight(code: str, language: str) -> Markup:
    """Return a code block. Code in a language that Pygments does not know stays plain."""
    lexer = _lexer(language) if language and len(code) <= LONGEST_HIGHLIGHTED else None
    if lexer:
        inside = pygments.highlight(code, lexer, _formatter()).rstrip("\n")
    else:
        inside = escape(code, quote=False)
    return Markup(f'<div class="code"><pre><code>{inside}</code></pre></div>')


@cache
def _formatter() -> Formatter[str]:
    return HtmlFormatter(nowrap=True)


@cache
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None
