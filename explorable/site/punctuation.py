"""Keeps punctuation on the line of the formula or live number that it touches.

To a browser those are boxes, and it will break a line on either side of one, even before a comma.
"""

import re

from markupsafe import Markup

_BOX = re.compile(r'(<(?:math>[^<]*(?:<(?!/math>)[^<]*)*</math|span class="live"[^<]*</span)>)')
_OPENING = "([“‘"
_CLOSING = ".,;:!?)]”’%"


def hold_punctuation(html: str) -> Markup:
    parts = _BOX.split(html)
    for index in range(1, len(parts), 2):
        before, box, after = parts[index - 1 : index + 2]
        head, tail = before.rstrip(_OPENING), after.lstrip(_CLOSING)
        held = before[len(head) :] + box + after[: len(after) - len(tail)]
        if held != box:
            parts[index - 1 : index + 2] = head, f'<span class="unbroken">{held}</span>', tail
    return Markup("".join(parts))
