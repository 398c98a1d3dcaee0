"""An exception in the author's code, as a fault that shows the author's frames alone."""

import linecache
from collections.abc import Iterable

from explorable.faults import Fault, suggestion
from explorable.live.tokens import starting_text
from explorable.refusal import Place, Refusal, is_authors, places_of

MOST_CALLERS = 6


def fault_of(error: BaseException, fallback: Place, names: Iterable[str]) -> Fault:
    places = places_of(error)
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
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, SystemExit):
        return "the code calls exit(), so the rest of the page has no values; let it run to its end"
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    cause = " ".join([f"{type(error).__name__}: {text}", *getattr(error, "__notes__", [])])
    if isinstance(error, NameError) and error.name:
        known = (name for name in names if name.isidentifier() and not name.startswith("__"))
        return f"{cause}; {suggestion(error.name, known, 'define it in the Python of this page')}"
    if isinstance(error, ModuleNotFoundError):
        return f"{cause}; install it with pip, or put it in content/"
    return cause
