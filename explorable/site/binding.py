"""Rewrites ids and links so that all the pages can stand in one, book.html.

Page number 3 becomes the element `p3`, and its id `huber` becomes `p3-huber`.
"""

import re
from collections.abc import Callable, Mapping

from explorable.site.paths import moved_to_root

# The lookahead holds only inside a tag, so the same words in a code sample stay as they are.
_REFERENCE = re.compile(
    r""" (id|href|for|headers|aria-labelledby|aria-describedby)=(["'])(.*?)\2(?=[^<>]*>)"""
)
_PAINT = re.compile(r"url\(#(?=[^<>]*>)")
_QUIZ = re.compile(r' name="(?=site-quiz-[^<>]*>)')  # radio inputs are grouped by name


def binder(own: str, prefixes: Mapping[str, str]) -> Callable[[str], str]:
    """Return the rewriter for the page at the address `own`, given every address's prefix."""
    prefix = prefixes[own]

    def rewrite_attribute(match: re.Match[str]) -> str:
        name, quote, value = match.groups()
        if name != "href":
            value = " ".join(f"{prefix}-{word}" for word in value.split())
        elif value.startswith("?"):
            return ""  # a link that moves controls, of which there are none
        else:
            path, _, anchor = value.partition("#")
            if target := prefixes.get(path.removeprefix("./") or own):
                value = f"#{target}-{anchor}" if anchor else f"#{target}"
        return f" {name}={quote}{value}{quote}"

    def rewrite(html: str) -> str:
        html = _REFERENCE.sub(rewrite_attribute, moved_to_root(own, str(html)))
        return _QUIZ.sub(f' name="{prefix}-', _PAINT.sub(f"url(#{prefix}-", html))

    return rewrite
