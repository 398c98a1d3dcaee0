"""Numbered marks, which hold the place of something inside a text, and our other reserved signs.

Lifted pieces, a draft's slots, a shell's inserts and the live values in a label's math are marks.
"""

import re

# Unicode sets U+FDD0 to U+FDEF aside for a program's own use, so no text needs them.
OPEN, CLOSE = "\ufdd0", "\ufdd1"
PAD = "\ufdd2"  # keeps two runs of Markdown's signs apart
CELL = "\ufdd3"  # opens the first line of each cell of a notebook
QUARTO = "\ufdd4"  # opens the text of a .qmd file
INCLUDED = "\ufdd5"  # opens a line with the name of an included file, whose text follows
PASSAGE_BREAK = "\ufdd6"

MARK = re.compile(f"{OPEN}(\\d+){CLOSE}")


def mark(index: int) -> str:
    return f"{OPEN}{index}{CLOSE}"


def without_marks(text: str) -> str:
    """Return an author's text with nothing that could pass for a mark, ours or Markdown's."""
    return re.sub(f"[{OPEN}{CLOSE}\x02\x03]", "\ufffd", text)
