"""Imported once by the process that workers are forked from, so that each starts warm."""

import atexit
import gc
import os
import signal
from importlib import import_module

# All that any worker needs. Each runs the command's own module again, by way of pkgutil.
MODULES = ("explorable.run.worker.process", "explorable.cli", "pkgutil", "encodings.utf_8_sig")


def _import_without_docstrings() -> None:
    """A third of matplotlib's import goes on listing each artist's properties in docstrings."""
    artist = import_module("matplotlib.artist")
    kwdoc = artist.kwdoc
    vars(artist)["kwdoc"] = lambda _: ""
    for module in MODULES:
        import_module(module)
    vars(artist)["kwdoc"] = kwdoc


signal.signal(signal.SIGINT, signal.SIG_IGN)  # the build ends its workers itself
atexit.register(os._exit, 0)  # unloading the libraries would only delay the shell's prompt

# Collecting finds nothing during imports, and in a worker would copy every page that it visits.
gc.disable()
_import_without_docstrings()
gc.freeze()
gc.enable()
