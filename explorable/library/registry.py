"""Which function of the library stands for which of Python's, NumPy's or SciPy's."""

from collections.abc import Callable
from typing import Any

STAND_INS: dict[str, Any] = {}  # by dotted name
METHODS: dict[tuple[str, str], Any] = {}  # by kind of value and name
PROPERTIES: dict[tuple[str, str], Any] = {}
# How near a function's results are to the original's, where it does not take the same steps.
TOLERANCES: dict[Any, float] = {}
CACHES: list[list[Any]] = []  # which a page starts empty, whatever a rehearsal has put in them


def new_cache() -> list[Any]:
    CACHES.append([])
    return CACHES[-1]


def stands_for[T](*paths: str, method: bool = False, tolerance: float = 0) -> Callable[[T], T]:
    """With `method`, arrays also have it as a method of that name."""

    def register(stand_in: T) -> T:
        STAND_INS.update(dict.fromkeys(paths, stand_in))
        METHODS.update({("array", path.rpartition(".")[2]): stand_in for path in paths if method})
        TOLERANCES.update({stand_in: tolerance} if tolerance else {})
        return stand_in

    return register


def member_of[T](kind: str, *names: str, called: bool = True) -> Callable[[T], T]:
    def register(function: T) -> T:
        (METHODS if called else PROPERTIES).update({(kind, name): function for name in names})
        return function

    return register
