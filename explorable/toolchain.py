"""A fingerprint of the generator and the libraries, on which everything in the cache depends."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from explorable.cache import digest


@cache  # a preview goes on with the libraries that it loaded, whatever is installed meanwhile
def toolchain() -> str:
    parts = [sys.version.encode()]
    for parent, folders, names in os.walk(Path(__file__).parent):
        folders[:] = sorted(set(folders) - {"__pycache__", "templates"})
        found = (os.stat(f"{parent}/{name}") for name in sorted(names))  # noqa: PTH116
        parts += [b"%d %d" % (status.st_size, status.st_mtime_ns) for status in found]
    for folder in sys.path:
        with suppress(OSError), os.scandir(folder or ".") as entries:
            # Installing anything makes its record anew, even at the same version.
            records = [e for e in entries if e.name.endswith((".dist-info", ".egg-info"))]
            parts += sorted(os.fsencode(f"{e.name} {e.stat().st_mtime_ns}") for e in records)
    return digest(b"\0".join(parts))
