"""An exception in the author's code, as a fault that shows the author's frames alone."""

import linecache
from collections.abc import Iterable

from explorable.faults import Fault, suggestion
from explorable.live.tokens import starting_text
from explorable.refusal import Place, Refusal, is_authors, places_of

MOST_CALLERS = 6
# Those that are installed under another name than they are imported by.
PACKAGES = {"sklearn": "scikit-learn", "skimage": "scikit-image", "cv2": "opencv-python"}
PACKAGES |= {"bs4": "beautifulsoup4", "Bio": "biopython", "serial": "pyserial", "osgeo": "gdal"}
PACKAGES |= {"distutils": "setuptools"}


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
        module = (error.name or "").partition(".")[0]
        package = PACKAGES.get(module, module) or "its package"
        return f"{cause}; install it with pip install {package}, or put it in content/"
    return cause
