"""The values that a page shows, as text that can follow the reader."""

import re
from collections.abc import Iterator
from decimal import Decimal
from inspect import ismodule
from itertools import zip_longest
from typing import Any

from explorable.document.results import Text
from explorable.live import tokens
from explorable.live.controls import FunctionChoice
from explorable.live.export import Outputs
from explorable.live.graph import Node, controls_behind, exact_value
from explorable.live.origins import origins
from explorable.live.program import survey
from explorable.live.value import Traced, lift, nodes_in, text_node
from explorable.refusal import Refusal

# Widths in ch, the width of a digit. Letters are a little wider than one.
_WIDTHS = dict.fromkeys("0123456789", 1.0) | dict.fromkeys("., ;", 0.5) | dict.fromkeys("()", 0.75)
_WIDE = 1.5
_SIGNS = "(−+)"
# Keeping room for a number that explodes would leave a hole in the sentence.
MOST_ROOM_PER_ENTRY = 14


def split_spec(source: str) -> tuple[str, str]:
    """Split `expression:spec` at a last colon that stands outside all brackets and strings."""
    expression, colon, spec = source.rpartition(":")
    if colon and not re.search(r"""[)\]}'"]""", spec):
        return expression.strip(), spec.strip()
    return source.strip(), ""


def fixed(text: str) -> Text:
    return Text(text=text, slot=None, width=0, number=False, drags=None, controls=[])


class Texts:
    def __init__(self, outputs: Outputs) -> None:
        self._outputs = outputs
        self._live: list[tuple[Text, Node]] = []

    def of(self, value: Any, spec: str = "", bracket: bool = False) -> Text:
        if isinstance(value, FunctionChoice):
            value = value.name
        if value is None or callable(value) or ismodule(value):
            what = "None" if value is None else f"a {type(value).__name__}"
            raise Refusal(f"this is {what}; show a number, a word or an array of them")
        if isinstance(value, range | Iterator):
            value = list(value)
        traced = self._lifted(float(value) if isinstance(value, Decimal) else value, spec)
        return self._of_node(text_node(traced, spec, bracket))

    def within(self, string: str) -> list[Text]:
        """Return a string, such as what a block printed, in its fixed and its live parts."""
        parts = tokens.split(string)
        return [fixed(part) if isinstance(part, str) else self._of_node(part) for part in parts]

    def finish(self) -> None:
        """Name what each live text depends on, and keep room for the widest of its values."""
        surveyed = survey([node for _, node in self._live])
        for (text, node), values in zip(self._live, surveyed, strict=True):
            text["controls"] = [control.name for control in controls_behind([node])]
            number = node.args[0]
            if text["number"]:
                text["width"] = _room({value.item() for value in values})
                if not number.value.ndim and (origin := origins(number)[0]):
                    text["drags"] = f"{origin[0].name} {origin[1]}"

    def _lifted(self, value: Any, spec: str) -> Traced:
        if isinstance(value, list | tuple) and any(isinstance(item, str) for item in value):
            parts = (
                Traced(text_node(item, "" if isinstance(item, str) else spec)) for item in value
            )
            return lift(", ".join(map(str, parts)))
        try:
            return lift(value)
        except Refusal, ValueError:
            if any(nodes_in(value)) and not isinstance(value, dict):
                raise
            return lift(str(value))  # a date, say

    def _of_node(self, node: Node) -> Text:
        text = fixed(exact_value(node).item())
        text["number"] = node.args[0].kind in ("int", "float")
        if node.controls:
            text["slot"] = self._outputs.slot(node)
            self._live.append((text, node))
        return text


def _room(texts: set[str]) -> float:
    """Return the width that a sample of texts suggests, should each part be at its widest."""
    columns = zip_longest(*(text.split(" ") for text in texts), fillvalue="")
    room = -_WIDTHS[" "]
    for entries in columns:
        digits = max(_width(entry.strip(_SIGNS)) for entry in entries)
        sign = max(_width(entry) - _width(entry.strip(_SIGNS)) for entry in entries)
        room += min(digits + sign, MOST_ROOM_PER_ENTRY) + _WIDTHS[" "]
    return room


def _width(text: str) -> float:
    return sum(_WIDTHS.get(character, _WIDE) for character in text.replace("undefined", ""))
