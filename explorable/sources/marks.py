"""Numbered marks, which hold the place of something inside a text."""

import re

# Unicode sets these two aside for a program's own use, so no text needs them.
OPEN, CLOSE = "\ufdd0", "\ufdd1"
MARK = re.compile(f"{OPEN}(\\d+){CLOSE}")


def mark(index: int) -> str:
    return f"{OPEN}{index}{CLOSE}"


def without_marks(text: str) -> str:
    """Return an author's text with nothing that could pass for a mark, ours or Markdown's."""
    return re.sub(f"[{OPEN}{CLOSE}\x02\x03]", "\ufffd", text)
