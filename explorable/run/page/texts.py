"""The values that a page shows, as text that can follow the reader."""

from collections.abc import Iterable
from itertools import groupby, zip_longest
from typing import Any

from explorable.document.results import Text
from explorable.live.export import Outputs
from explorable.live.graph import Node, controls_behind, exact_value
from explorable.live.origins import origins
from explorable.live.program import survey
from explorable.live.strings import parts_of
from explorable.live.value import Traced
from explorable.run.page.wording import portable

# Widths in ch, the width of a digit. Letters are a little wider than one.
_WIDTHS = dict.fromkeys("0123456789", 1.0) | dict.fromkeys("., ;", 0.5) | dict.fromkeys("()", 0.75)
_WIDE = 1.5
_SIGNS = "(−+)"
# Keeping room for a number that explodes would leave a hole in the sentence.
MOST_ROOM_PER_ENTRY = 14


def fixed(text: str) -> Text:
    return Text(text=text, slot=None, width=0, number=False, drags=None, controls=[])


class Texts:
    def __init__(self, outputs: Outputs) -> None:
        self._outputs = outputs
        self._numbers: list[tuple[Text, Node]] = []

    def of(self, words: str | Traced, number: bool = False) -> Text:
        text = fixed(words if isinstance(words, str) else exact_value(words.node).item())
        text["number"] = number
        if isinstance(words, Traced) and (node := words.node).controls:
            text["slot"] = self._outputs.slot(node)
            text["controls"] = [control.name for control in controls_behind([node])]
            self._numbers += [(text, node)] * number
        return text

    def printed(self, pieces: Iterable[Any]) -> list[Text]:
        """Return what a block printed, in its fixed and its live parts."""
        parts = [part for piece in pieces for part in parts_of(piece)]
        texts: list[Text] = []
        for is_fixed, run in groupby(parts, lambda part: isinstance(part, str)):
            same = list(run)
            texts += [fixed(portable("".join(map(str, same))))] if is_fixed else map(self.of, same)
        return [text for text in texts if text["text"] or text["slot"] is not None]

    def finish(self) -> None:
        """Keep room for the widest value of each live number, and let a slider's be dragged."""
        surveyed = survey([node for _, node in self._numbers])
        for (text, node), values in zip(self._numbers, surveyed, strict=True):
            text["width"] = _room({value.item() for value in values})
            if node.op == "format" and not node.args[0].value.ndim:
                origin = origins(node.args[0])[0]
                text["drags"] = origin and f"{origin[0].name} {origin[1]}"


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
