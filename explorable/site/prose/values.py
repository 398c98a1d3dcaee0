"""A formatted value as HTML or MathML."""

from html import escape

from explorable.document.results import Text


def prose_value(value: Text, *, drags: bool = False, bare: bool = False) -> str:
    """`bare` leaves out the room kept for a number, where text is only read aloud."""
    if value["slot"] is None:
        return escape(value["text"])
    attributes = _live_attributes({**value, "width": 0} if bare else value)
    if drags and value["drags"]:
        attributes += f' data-drags="{escape(value["drags"])}"'
    return f"<span{attributes}>{escape(value['text'])}</span>"


def math_value(value: Text) -> str:
    name = "mn" if value["number"] else "mtext"
    text, slot = escape(value["text"]), f' data-text="{value["slot"]}"'
    if value["slot"] is None:
        return f"<{name}>{text}</{name}>"
    # Firefox can centre the text only inside an HTML element.
    return f"<{name}{_live_attributes(value).replace(slot, '')}><span{slot}>{text}</span></{name}>"


def _live_attributes(value: Text) -> str:
    style = f' style="--width:{value["width"]:g}ch"' if value["width"] > 0 else ""
    return (
        f' class="{"live" if value["number"] else "live words"}" data-text="{value["slot"]}"{style}'
    )
