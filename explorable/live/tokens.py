"""Live values inside a figure's labels.

matplotlib needs a str, so a live string reaches it as a token: private-use characters that number
its node, around its starting text. The renderer splits the label again. A mark of `placeholders.py`
would not do: the author's code handles this string, and may measure it or change its digits.
"""

import re

from explorable.live.graph import Node, exact_value
from explorable.refusal import Untraceable

_OPEN, _CLOSE, _ZERO = "\U0010ff00", "\U0010ff01", 0x10FF10
_DIGITS = f"{chr(_ZERO)}-{chr(_ZERO + 9)}"
_TOKEN = re.compile(f"{_OPEN}([{_DIGITS}]+)([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_MARK = re.compile(f"[{_OPEN}{_CLOSE}{_DIGITS}]")
# For a pattern that must not cut through a token.
WHOLE = f"{_OPEN}[^{_CLOSE}]*"

_issued: list[Node] = []


def token(text: Node) -> str:
    _issued.append(text)
    number = "".join(chr(_ZERO + int(digit)) for digit in str(len(_issued) - 1))
    return f"{_OPEN}{number}{exact_value(text).item()}{_CLOSE}"


def has_token(text: str) -> bool:
    return bool(_MARK.search(text))


def starting_text(text: str) -> str:
    return _MARK.sub("", text)


def split(text: str) -> list[str | Node]:
    """Return a string's fixed parts and the nodes of its live ones, in order."""
    pieces = _TOKEN.split(text)
    parts: list[str | Node] = [pieces[0]]
    intact = not any(map(has_token, pieces[::3]))
    for number, shown, fixed in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        node = _issued[int("".join(str(ord(digit) - _ZERO) for digit in number))]
        intact = intact and shown == exact_value(node).item()
        parts += [node, fixed]
    if not intact:
        raise Untraceable("a live label is cut or changed")
    return [part for part in parts if part]
