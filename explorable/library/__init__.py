"""Library functions for compiled code, each written once, in the Python that the compiler takes.

A page carries only those that it calls. To add one, write it with `@stands_for`, and give it a case
in tests/compiled/cases.py.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules


@cache
def load() -> None:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
