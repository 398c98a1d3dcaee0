"""Catching what the author's code prints."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from explorable.figures.backend import shown_count
from explorable.refusal import Refusal
from explorable.run.steps.visit import Visit

MAX_CHARACTERS = 1_000_000
PLOTS_BEFORE = ("plots before",)  # among the notes of a step: a count for each piece printed
_ESCAPES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[@-_])")
_CONTROLS = re.compile(rf"({_ESCAPES.pattern}|[\r\n\x08])")

terminal: list[str] = []  # what is not for the page


def add(visit: Visit, piece: str) -> None:
    """Add to what a block prints. The first run also notes where that stands among the plots."""
    if visit.first:
        visit.step.notes.setdefault(PLOTS_BEFORE, [])[len(visit.printed) :] = [shown_count()]
    visit.printed.append(piece)


class _Sink(io.BufferedIOBase):
    def __init__(self, number: int) -> None:
        self._number = number
        self.stream = io.TextIOWrapper(self, "utf-8", "replace", "\n", write_through=True)  # type: ignore[type-var]

    def write(self, data: Any) -> int:
        text, visit = str(data, self.stream.encoding, "replace"), Visit.current
        if visit:
            visit.characters += len(text)
            if visit.characters > MAX_CHARACTERS:
                terminal.clear()
                raise Refusal(
                    f"the code prints more than {MAX_CHARACTERS:,} characters; look for a print "
                    "inside a long loop"
                )
        if visit and visit.step.in_block and self._number == 1:
            add(visit, text)
        elif not visit or visit.first:
            terminal.append(text)
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._number

    def close(self) -> None:
        """Stay open, since more code is to come."""


STDOUT, STDERR = _Sink(1).stream, _Sink(2).stream


@contextmanager
def captured() -> Iterator[None]:
    with redirect_stdout(STDOUT), redirect_stderr(STDERR):
        yield


def has_controls(text: str) -> bool:
    return bool(re.search(r"[\x1b\r\x08]", text))


def as_on_a_terminal(text: str) -> str:
    """Drop the colours, and let a progress bar write over itself."""
    if not has_controls(text):
        return text
    lines, row, column = [""], 0, 0
    for piece in filter(None, _CONTROLS.split(text)):
        line = lines[row]
        if piece == "\n":
            row, column = row + 1, 0
            lines += [""] * (row == len(lines))
        elif piece in ("\r", "\b"):
            column = max(column - 1, 0) * (piece == "\b")
        elif piece in ("\x1b[K", "\x1b[0K", "\x1b[2K"):
            lines[row] = "" if "2" in piece else line[:column]
        elif up := re.fullmatch(r"\x1b\[(\d{0,4})A", piece):
            row = max(row - int(up[1] or 1), 0)
        elif not _ESCAPES.match(piece):
            lines[row] = line[:column].ljust(column) + piece + line[column + len(piece) :]
            column += len(piece)
    return "\n".join(lines)
