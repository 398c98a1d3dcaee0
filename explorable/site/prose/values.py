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


def rich_value(value: Text) -> str:
    """Return a table, or an expression as a formula of its own."""
    if value["form"] == "math":
        formula = f'<math display="block">{math_value(value)}</math>'
        return f'<div class="equation"><div class="scroll">{formula}</div></div>'
    return f'<div class="display scroll"{_hook("html", value)}>{value["markup"]}</div>'


def _hook(name: str, value: Text) -> str:
    return "" if value["slot"] is None else f' data-{name}="{value["slot"]}"'


def _matrix(value: Text) -> str:
    """The script's markup.js splits the text in the same way."""
    rows = (row.split(", ") for row in value["text"].strip("()").split("; "))
    cells = ("".join(f"<mtd><mn>{escape(entry)}</mn></mtd>" for entry in row) for row in rows)
    table = "".join(f"<mtr>{row}</mtr>" for row in cells)
    return f"<mrow><mo>[</mo><mtable{_hook('matrix', value)}>{table}</mtable><mo>]</mo></mrow>"


def math_value(value: Text) -> str:
    if value.get("form") == "matrix":
        return _matrix(value)
    if "markup" in value:
        return f"<mrow{_hook('html', value)}>{value['markup']}</mrow>"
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
