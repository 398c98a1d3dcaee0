"""A notebook as one text, in which a line of its own opens each cell; and places in that text."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from explorable.faults import Fault

OPENER = "\ufdd3"  # Unicode sets it aside for a program's own use
_WITHOUT_PROJECT = (
    (r"`timeout` in book\.toml", "--timeout"),
    (r"(?:set )?publish_data = true in book\.toml", "--publish-data"),
    (r"under \[macros\] in book\.toml", r"with \\newcommand"),
    (r"(?<![\w/])content/(?=[^\s,;])", ""),
    (r"(?<![\w/])content/", "the file's folder"),
)


class Cell(NamedTuple):
    kind: str  # markdown, code or raw
    tags: list[str]
    lines: range  # the indexes of its lines in the text


def cell_text(kind: str, tags: Iterable[str], source: str) -> str:
    source = re.sub(r"\r\n?", "\n", source).replace(OPENER, "\ufffd").replace("\0", "\ufffd")
    return f"{OPENER}{' '.join([kind, *tags])}\n{source}\n"


def cells(lines: list[str]) -> Iterator[Cell]:
    openers = [index for index, line in enumerate(lines) if line.startswith(OPENER)]
    for start, end in zip(openers, [*openers[1:], len(lines)], strict=False):
        kind, *tags = lines[start][1:].split()
        yield Cell(kind, tags, range(start + 1, end))


class Places:
    """Words the places in messages as the author knows them: a notebook has cells, and a file
    that is built alone has no project."""

    def __init__(self, texts: Mapping[str, str], alone: bool) -> None:
        self._alone = alone
        self._starts = {
            file.removeprefix("content/"): [cell.lines.start for cell in cells(text.split("\n"))]
            for file, text in texts.items()
            if text.startswith(OPENER)
        }

    def in_text(self, text: str) -> str:
        for file in self._starts:
            place = rf"(?<![\w.-])({re.escape(file)}):(\d+)(?:-\d+)?"
            text = re.sub(place, lambda found: self._place(found[1], int(found[2])), text)
        for pattern, words in _WITHOUT_PROJECT if self._alone else ():
            text = re.sub(pattern, words, text)
        return text

    def _place(self, file: str, line: int) -> str:
        starts = self._starts[file]
        cell = max(bisect_right(starts, line), 1)
        return f"{file}, cell {cell}, line {max(line - starts[cell - 1], 1)}"

    def in_faults(self, faults: Iterable[Fault]) -> list[Fault]:
        """Return the faults in order, each once."""
        found = []
        for file, line, message in sorted(set(faults)):
            if line and file.removeprefix("content/") in self._starts:
                file, line = f"{file}:{line}", 0
            found.append(Fault(self.in_text(file), line, self.in_text(message)))
        return found
