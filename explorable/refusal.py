"""How the library stops an author's code, and where in that code it happened."""

import sys
from traceback import walk_tb
from types import FrameType

type Place = tuple[str, int]

# The page's own module, and those that were compiled from the author's files.
authors_modules = {"__main__"}


class Refusal(BaseException):
    """The author's code asks for something that cannot be done; the message has the way out.

    It is no Exception, because libraries probe their arguments with `except Exception`, and a
    refusal swallowed there would leave a frozen number on the page.
    """

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.place = place


class Untraceable(Refusal):
    """The tracer cannot follow this, so real Python will be run in its place. It says why."""


def is_authors(filename: str) -> bool:
    """The author's files are compiled under their names in the project."""
    return filename.startswith("content/")


def is_authors_class(kind: type) -> bool:
    return kind.__module__ in authors_modules


def authors_place(frame: FrameType | None = None) -> Place | None:
    """Return the innermost line of the author's code that is running, here or in another thread."""
    frame = frame or sys._getframe(1)
    while frame and not is_authors(frame.f_code.co_filename):
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else None


def places_of(error: BaseException) -> list[Place]:
    """Return the lines of the author's code that an error came through, the innermost last."""
    frames = ((frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__))
    return [place for place in frames if is_authors(place[0])]


def place_of(error: BaseException) -> Place | None:
    return next(reversed(places_of(error)), None)
