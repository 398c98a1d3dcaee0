"""A notebook's cell, put together from its code and its outputs."""

from collections.abc import Iterator, Mapping, Sequence

from markupsafe import Markup

from explorable.document.results import Item, Output, Text
from explorable.site.articles import Cell, LabelledControl
from explorable.site.prose.values import prose_value


def cell_of(
    code: Markup, tags: Sequence[str], items: list[Item], controls: Mapping[str, LabelledControl]
) -> Cell:
    outputs = [
        (
            item,
            Markup("".join(map(_markup if item["kind"] == "html" else prose_value, item["texts"]))),
            [controls[name] for name in item["controls"] if item["kind"] == "controls"],
        )
        for item in items
    ]
    return Cell(code, tags, outputs)


def offered(output: Output) -> Iterator[str]:
    """Yield the controls that stand among a cell's outputs."""
    for item in output.get("items", ()):
        yield from item["controls"] if item["kind"] == "controls" else ()


def followed(output: Output) -> Iterator[str]:
    for item in output.get("items", ()):
        yield from item["controls"]
        yield from (name for text in item["texts"] for name in text["controls"])


def _markup(text: Text) -> str:
    return (
        text["text"]
        if text["slot"] is None
        else f'<div data-html="{text["slot"]}">{text["text"]}</div>'
    )
