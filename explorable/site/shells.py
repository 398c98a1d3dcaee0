"""Runs the templates, and keeps what they give from one build to the next.

Jinja takes longer to load than the rest of a rebuild. So the built-in templates are given a mark in
place of each piece of prose or drawing, and their result, a shell, stays valid while those change.
"""

from collections.abc import Callable, Mapping
from functools import cached_property

from markupsafe import Markup, escape
lazy from jinja2 import Environment

from explorable.cache import Cache, digest
from explorable.placeholders import MARK, mark, without_marks
from explorable.site.assets import Theme
from explorable.words import Words
lazy from explorable.site.jinja import compile_all, environment, run_template


class Inserts:
    """The contents behind the marks of one shell."""

    def __init__(self, legible: bool) -> None:
        self._legible = legible  # an author's template may filter the prose
        self._contents: list[str | bytes] = []

    def prose(self, text: str) -> Markup:
        """Stand in for Markup, or for plain text, which is escaped."""
        return Markup(without_marks(escape(text))) if self._legible else self._mark(escape(text))

    def verbatim(self, content: str | bytes) -> Markup:
        """Stand in for what no later step may touch, such as a drawing."""
        return self._mark(content.encode() if isinstance(content, str) else content)

    def fill(self, shell: str, rewrite: Callable[[str], str] = str) -> bytes:
        """Put the contents in place, with `rewrite` applied to the shell and the prose."""
        parts = [part.encode() for part in MARK.split(rewrite(shell))]
        contents = (self._contents[int(index)] for index in parts[1::2])
        parts[1::2] = [rewrite(c).encode() if isinstance(c, str) else c for c in contents]
        return b"".join(parts)

    def _mark(self, content: str | bytes) -> Markup:
        if not content:
            return Markup()  # so that a template can still ask whether there is any
        self._contents.append(content)
        return Markup(mark(len(self._contents) - 1))


class Shells:
    def __init__(self, theme: Theme, words: Words, cache: Cache) -> None:
        self._words = words
        self._key = digest(repr([theme.key, words]).encode())
        self._theme = theme
        self._cache = cache

    def inserts(self) -> Inserts:
        return Inserts(legible=self._theme.has_own_templates)

    def prepare(self) -> None:
        """Under a new theme every shell must be made, so compile all the templates."""

        def compile_templates() -> bool:
            compile_all(self._environment, self._theme)
            return True

        self._cache.remember("theme", self._theme.key, compile_templates)

    def render(self, template: str, page: str, context: Mapping[str, object]) -> str:
        """Return the template's shell for one page. The context must be plain JSON."""

        def run() -> str:
            return run_template(self._environment, template, context)

        return self._cache.remember(f"shell {template} {page}", [self._key, context], run)

    @cached_property
    def _environment(self) -> Environment:
        return environment(self._theme, self._words)
