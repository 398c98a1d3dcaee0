"""A section's HTML as the text that search ranks: a line for each passage, with its stress kept.

templates/scripts/page/matching.js reads the three invisible signs that switch the stress.
"""

import re
from collections.abc import Iterable

from explorable.placeholders import PASSAGE_BREAK
from explorable.site.prose.plain import UNREAD, text_of

EMPHASIS, TERM, UNSTRESSED = "\u2062\u2063\u2064"
_PASSAGE_END = re.compile(r"</(?:p|li|tr|pre|summary|d[dt]|h\d|figcaption)>|<[uod]l\b[^>]*>")
_STRESSED = re.compile(
    r"<(strong|b|dfn|dt|h\d|em|i)\b[^>]*>(.*?)</\1>|<p class=\"callout-title\">(.*?)</p>", re.DOTALL
)
_LINK = re.compile(r"<a\b[^>]*\bhref=.*?</a>", re.DOTALL)


def passages(blocks: Iterable[str]) -> str:
    html = PASSAGE_BREAK.join(blocks)
    # A term that links elsewhere, as in a glossary, is taught there.
    html = _LINK.sub(lambda link: re.sub("</?(?:strong|b)>", "", link[0]), UNREAD.sub("", html))
    html = _STRESSED.sub(_with_stress, _PASSAGE_END.sub(rf"\g<0>{PASSAGE_BREAK}", html))
    return "\n".join(filter(None, map(str.strip, text_of(html).split(PASSAGE_BREAK))))


def _with_stress(found: re.Match[str]) -> str:
    words = found[2] or found[3] or ""
    is_term = found[1] not in ("em", "i", None) and not words.startswith("<a ")
    return f"{TERM if is_term else EMPHASIS}{words}{UNSTRESSED}"
