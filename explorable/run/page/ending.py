"""What Python does when a script ends: join its threads, run `atexit`, close its files."""

import atexit
import gc
import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from explorable.patches import Patch
from explorable.run.steps.runs import PageSteps
from explorable.run.steps.visit import Visit

_raised: list[BaseException] = []


def install() -> None:
    @Patch.AT_EXIT.around
    def once(register: Any, function: Any, /, *args: Any, **keywords: Any) -> Any:
        again = Visit.current and not Visit.current.first
        return function if again else register(function, *args, **keywords)

    @Patch.THREAD_FAILURE.replace
    def note(failure: threading.ExceptHookArgs) -> None:
        if failure.exc_value and failure.exc_type is not SystemExit:
            _raised.append(failure.exc_value)


def join_threads() -> list[BaseException]:
    """Wait for the threads that the code started, and return what they raised."""
    while running := list(filter(_is_awaited, threading.enumerate())):
        running[0].join()
    return _raised.copy()


def _is_awaited(thread: threading.Thread) -> bool:
    """An executor's threads wait for more work until Python exits."""
    owners = type(thread).__module__, getattr(getattr(thread, "_target", None), "__module__", "")
    pooled = any(str(owner).startswith("concurrent.futures") for owner in owners)
    return not (thread.daemon or pooled or thread is threading.current_thread())


@contextmanager
def at_exit(page: PageSteps) -> Iterator[None]:
    """Later runs may still need what an exit would take away, so it comes after them."""
    variables = dict(page.namespace)
    try:
        yield
    finally:
        page.open(variables)
        for finish in reversed(threading._threading_atexits):  # type: ignore[attr-defined]
            finish()
        atexit._run_exitfuncs()


def close_files() -> None:
    """Close all that would close itself when collected, each wrapper before what it wraps."""
    kinds = (io.TextIOBase, io.BufferedWriter | io.BufferedRandom, io.RawIOBase)

    def depth(value: Any) -> int:
        return next((2 * k for k, kind in enumerate(kinds) if issubclass(type(value), kind)), 1)

    everything = gc.get_objects()
    closing = {
        k for k in set(map(type, everything)) if hasattr(k, "__del__") and hasattr(k, "close")
    }
    for value in sorted((v for v in everything if type(v) in closing), key=depth):
        with suppress(Exception):
            value.close()
