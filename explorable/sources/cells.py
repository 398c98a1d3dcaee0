"""A notebook as one text, in which a line of its own opens each cell; and places in that text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from explorable.faults import Fault
from explorable.placeholders import CELL, INCLUDED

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
    source = re.sub(f"[{CELL}{INCLUDED}\0\ud800-\udfff]", "\ufffd", re.sub(r"\r\n?", "\n", source))
    return f"{CELL}{' '.join([kind, *tags])}\n{source}\n"


def cells(lines: list[str]) -> Iterator[Cell]:
    openers = [index for index, line in enumerate(lines) if line.startswith(CELL)]
    for start, end in zip(openers, [*openers[1:], len(lines)], strict=False):
        kind, *tags = lines[start][1:].split()
        yield Cell(kind, tags, range(start + 1, end))


def _sections(text: str) -> Iterator[tuple[int, str]]:
    """Yield the line that opens each cell or included file, and what to call that."""
    numbers = count(1)
    for line, words in enumerate(text.split("\n"), 1):
        if words.startswith((CELL, INCLUDED)):
            yield line, f"cell {next(numbers)}" if words[0] == CELL else f"in {words[1:]}"


class Places:
    """Words the places in messages as the author knows them: a notebook has cells, and a file
    that is built alone has no project."""

    def __init__(self, texts: Mapping[str, str], alone: bool) -> None:
        self._alone = alone
        self._starts = {
            file.removeprefix("content/"): list(_sections(text))
            for file, text in texts.items()
            if text.startswith(CELL) or INCLUDED in text
        }

    def in_text(self, text: str) -> str:
        for file in self._starts:
            place = rf"(?<![\w.-])({re.escape(file)}):(\d+)(?:-\d+)?"
            text = re.sub(place, lambda found: self._place(found[1], int(found[2])), text)
        for pattern, words in _WITHOUT_PROJECT if self._alone else ():
            text = re.sub(pattern, words, text)
        return text

    def _place(self, file: str, line: int) -> str:
        above = [section for section in self._starts[file] if section[0] <= line]
        if not above:
            return f"{file}:{line}"
        start, name = above[-1]
        return f"{file}, {name}, line {max(line - start, 1)}"

    def in_faults(self, faults: Iterable[Fault]) -> list[Fault]:
        """Return the faults in order, each once."""
        found = []
        for file, line, message in sorted(set(faults)):
            if line and file.removeprefix("content/") in self._starts:
                file, line = f"{file}:{line}", 0
            found.append(Fault(self.in_text(file), line, self.in_text(message)))
        return found
