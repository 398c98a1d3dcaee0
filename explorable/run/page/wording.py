"""A value, or what a block gives, as the words that the page shows."""

import os
import re
import sys
from collections.abc import Iterator
from decimal import Decimal
from inspect import ismodule
from numbers import Number
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.container import Container

from explorable.figures.sketch import is_sketched
from explorable.live import strings
from explorable.live.controls import FunctionChoice, select
from explorable.live.formatting import format_array
from explorable.live.value import Traced, lift, loose_kind, nodes_in, stored
from explorable.refusal import Refusal
from explorable.run.ladder.hooks import call, option_name
from explorable.run.page.rich import Rich, rich
from explorable.run.steps.printing import as_on_a_terminal
from explorable.run.steps.visit import current
from explorable.run.watching import is_library

local_folders: list[str] = []  # no page may name them


class Wording(NamedTuple):
    essence: str | Traced
    number: bool = False
    rich: Rich | None = None
    matrix: bool = False


def split_spec(source: str) -> tuple[str, str]:
    """Split `expression:spec` at a last colon that stands outside all brackets and strings."""
    expression, colon, spec = source.rpartition(":")
    if colon and not re.search(r"""[)\]}'"]""", spec):
        return expression.strip(), spec.strip()
    return source.strip(), ""


def wording(value: Any, spec: str = "", bracket: bool = False, setting: str = "") -> Wording:
    """Return what `{{ value:spec }}` shows."""
    in_math = setting == "math"
    if setting and (found := rich(value, spec, in_math, bracket)):
        return Wording(portable(str(value)), rich=found)
    if isinstance(value, FunctionChoice):
        value = select(value.control, value.control.options)
    elif callable(value):
        value = option_name(value) or value
    if (value is None or ismodule(value) or _is_function(value)) and current().first:
        what = "None" if value is None else f"a {type(value).__name__}"
        raise Refusal(f"this is {what}; show a number, a word or an array of them")
    if isinstance(value, range | Iterator):
        value = list(value)
    if isinstance(value, list | tuple) and any(map(_is_word, value)):
        parts = [wording(item, "" if _is_word(item) else spec).essence for item in value]
        return Wording(strings.join(", ", parts))
    if any(nodes_in(value)):
        number = lift(value).node.kind in ("int", "float")
        return Wording(
            Traced(strings.shown(value, spec, bracket), python=True),
            number,
            matrix=in_math and lift(value).ndim == 2,
        )
    value = float(value) if isinstance(value, Decimal) and not spec else value
    of_numbers = type(value).__module__.startswith(("numpy", "pandas"))
    if (of_numbers or isinstance(value, Number | list | tuple)) and (kind := loose_kind(value)):
        text = format_array(array := stored(value, kind), spec, kind, bracket)
        return Wording(text, kind in ("int", "float"), matrix=in_math and array.ndim == 2)
    return Wording(portable(format(value, spec)))


def _is_word(value: Any) -> bool:
    return isinstance(value, str) or (isinstance(value, Traced) and value.node.kind == "str")


def _is_function(value: Any) -> bool:
    """An object that can be called may still have a text of its own, as a polynomial does."""
    return callable(value) and (
        isinstance(value, type) or str(value).startswith(("<", "functools."))
    )


def result(value: Any) -> Any:
    """Return the text of a block's last expression."""
    if value is None or is_drawing(value):
        return ""
    return call(repr, value) if current().traced else repr(value)


def is_drawing(value: Any) -> bool:
    """Whether a value is only what a plotting call happens to return."""
    if isinstance(value, list | tuple):
        return isinstance(value, Container) or any(map(is_drawing, value))
    if is_sketched(value):
        return True
    return isinstance(value, Artist) or type(value).__module__.startswith("matplotlib.")


def portable(text: str) -> str:
    """Return printed text as a terminal shows it, without addresses in memory or local paths."""
    text = re.sub(r" at 0x[0-9a-fA-F]+(?=>)", "", as_on_a_terminal(text))
    if os.sep in text:
        for folder in local_folders:
            text = text.replace(folder, "")
        libraries = filter(is_library, (f"{path}{os.sep}" for path in sys.path))
        for folder in sorted(libraries, key=len, reverse=True):
            text = text.replace(folder, f"…{os.sep}")
    return text
