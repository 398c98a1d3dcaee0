"""An exception in the author's code, as a fault that shows the author's frames alone."""

import linecache
import traceback
from collections.abc import Iterable

from explorable.faults import Fault, suggestion
from explorable.figures.live_axes import LIVE_CALLS
from explorable.live.escapes import Frozen
from explorable.live.tokens import has_token, starting_text
from explorable.refusal import Place, Refusal, is_authors

MOST_CALLERS = 6
_WRAPPERS = {"inner", "wrapper", "<lambda>"}


def fault_of(error: BaseException, fallback: Place, names: Iterable[str]) -> Fault:
    frames = traceback.walk_tb(error.__traceback__)
    places = [
        (f.f_code.co_filename, line) for f, line in frames if is_authors(f.f_code.co_filename)
    ]
    if isinstance(error, SyntaxError) and is_authors(error.filename or ""):
        places.append((error.filename or "", error.lineno or 0))
    if isinstance(error, Refusal) and error.place:
        places = [error.place]
    *callers, place = list(dict.fromkeys(places[::-1]))[::-1] or [fallback]
    lines = [_cause(error, names)]
    if places and (source := linecache.getline(*place).strip()):
        lines.append(f"    {source}")
    lines += [f"  called from {file}:{line}" for file, line in callers[::-1][:MOST_CALLERS]]
    return Fault(*place, starting_text("\n".join(lines)))


def _cause(error: BaseException, names: Iterable[str]) -> str:
    # NumPy wraps the refusal of `array[k] = live` in an error of its own.
    refusal = error.__cause__ or error
    if isinstance(refusal, Frozen) and (call := _plotting_call(error)):
        if call in LIVE_CALLS:
            return f"{call}() takes live data only on an Axes that a @figure function is given"
        return (
            f"{call}() cannot follow a live value; add frames=True to @figure, which draws it once "
            "per state, or draw with plot, fill, annotate and the other live calls"
        )
    if isinstance(refusal, Frozen) and not refusal.first_seen:  # met while matplotlib was drawing
        return "a part of this figure cannot follow its live value; add frames=True to @figure"
    if isinstance(refusal, Refusal):
        return str(refusal)
    if isinstance(error, SystemExit):
        return "the code calls exit(), so the rest of the page has no values; let it run to its end"
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    cause = " ".join([f"{type(error).__name__}: {text}", *getattr(error, "__notes__", [])])
    if isinstance(error, NameError) and error.name:
        known = (name for name in names if not name.startswith("__"))
        return f"{cause}; {suggestion(error.name, known, 'define it in the Python of this page')}"
    if isinstance(error, ModuleNotFoundError):
        return f"{cause}; install it with pip, or put it in content/"
    if has_token(text) or "Traced" in text:
        return f"{cause}; a live value cannot go here: use @tabulate, frames=True or .value"
    return cause


def _plotting_call(error: BaseException) -> str:
    """Return the name of the matplotlib function, if any, that the author's last line called."""
    call, outermost = "", False
    for frame, _ in traceback.walk_tb(error.__traceback__):
        name, module = frame.f_code.co_name, frame.f_globals.get("__name__", "")
        if is_authors(frame.f_code.co_filename):
            call, outermost = "", True
        elif outermost and module.startswith("matplotlib") and name not in _WRAPPERS:
            call = type(frame.f_locals["self"]).__name__ if name == "__init__" else name
            outermost = False
    return call
