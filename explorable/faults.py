"""Mistakes in the author's files, each with its place, cause and remedy."""

import os
from collections.abc import Iterable
from typing import NamedTuple
lazy from difflib import get_close_matches


class Fault(NamedTuple):
    file: str  # relative to the project, with forward slashes
    line: int  # 0 where the file as a whole is at fault
    message: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.message}"


def as_note(fault: Fault) -> Fault:
    """Return a fault as something that the build says, and does not stop for."""
    return fault._replace(message=f"note: {fault.message.removeprefix('note: ')}")


def legible(file: str) -> str:
    """Return a file's name with an escape for each byte that is not UTF-8."""
    return os.fsencode(file).decode(errors="backslashreplace")


def misnamed(file: str) -> Fault | None:
    """Return the fault of a file whose name is not text, and so could be no address."""
    shown = legible(file)
    return None if shown == file else Fault(shown, 0, "the file's name is not UTF-8; rename it")


class BuildFailed(Exception):
    """Carries all the faults of one run."""

    def __init__(self, faults: Iterable[Fault], *, in_order: bool = False) -> None:
        self.faults = list(faults) if in_order else sorted(set(faults))
        super().__init__("\n".join(map(str, self.faults)))


def suggestion(name: str, known: Iterable[str], otherwise: str) -> str:
    """Return the remedy for an unknown name: the nearest known one, if any is near."""
    folded = {candidate.casefold(): candidate for candidate in sorted(known)}
    nearest = get_close_matches(name.casefold(), folded, n=1)
    return f"did you mean {folded[nearest[0]]}?" if nearest else otherwise
