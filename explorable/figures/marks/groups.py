"""A mark at its start, in SVG, with the hooks by which the script's marks.js redraws it."""

import re
from collections.abc import Callable
from itertools import cycle
from typing import Any

import numpy as np

from explorable.figures.marks.channels import Channels
from explorable.figures.marks.scales import Placed
from explorable.figures.outlines import coordinates, mark_data, path_data
from explorable.figures.renderer import MAX_SHAPES, Element, Renderer
from explorable.live.value import lift

type Picture = Callable[[], list[Element]]  # draws a mark that has too many shapes, as an image

_TRANSFORMS = ("scale", "rotate")


def merged(elements: list[Element]) -> list[Element]:
    """Return the parts of one picture as a single look."""
    markup = "".join(element.markup for element in elements)
    return [Element(markup, elements[0].clip)] if elements else []


def add_paths(
    renderer: Renderer,
    shape: str,
    placed: Placed,
    looks: list[Element],
    channels: Channels | None = None,
    picture: Picture | None = None,
    hooks: str = "",
) -> None:
    if not looks:
        return
    (x, y), channels = _starts(placed), applicable(channels or {}, looks[0])
    dense = picture and len(x) > MAX_SHAPES
    # An empty mark keeps one child, from which the script copies the look.
    data = [""] if dense else mark_data(shape, x, y) or [""]
    children = [
        f'<path d="{d}" style="{look.style}{style}"/>'
        for d, look, style in zip(data, cycle(looks), styles(channels))
    ]
    children += [part.markup for part in picture()] if picture and dense else []
    clip = max(look.clip for look in looks)
    add_group(renderer, shape, placed, children, clip, style_hook(renderer, channels) + hooks)


def add_points(
    renderer: Renderer,
    placed: Placed,
    looks: list[Element],
    channels: Channels | None = None,
    picture: Picture | None = None,
    hooks: str = "",
) -> None:
    """With a picture each look must be a single outline; other looks only inherit a style."""
    if not looks:
        return
    points, channels = np.column_stack(_starts(placed)), applicable(channels or {}, looks[0])
    dense = picture and len(points) > MAX_SHAPES
    turns = [(name, _texts(name, channels[name])) for name in _TRANSFORMS if name in channels]
    places = [
        f'transform="translate({" ".join(coordinates(point))})'
        + "".join(f"{name}({texts[k % len(texts)]})" for name, texts in turns)
        + '"'
        if np.isfinite(point).all()
        else 'display="none"'
        for k, point in enumerate(points[:0] if dense else points)
    ] or ['display="none"']
    if outline := looks[0].outline:
        start = f'<path d="{path_data(outline, 100)}" style="{looks[0].style}'
        children = [
            f'{start}{style}" {at}/>' for at, style in zip(places, styles(channels), strict=False)
        ]
    else:
        children = [
            f"<g {at}{f' style="{style}"' * bool(style)}>{look.markup}</g>"
            for at, look, style in zip(places, cycle(looks), styles(channels))
        ]
    children += [part.markup for part in picture()] if picture and dense else []
    hooks += style_hook(renderer, channels)
    add_group(renderer, "points", placed, children, looks[0].clip, hooks)


def add_group(
    renderer: Renderer, shape: str, placed: Placed, children: list[str], clip: str, hooks: str = ""
) -> None:
    parts = (placed.x, placed.y, *map(lift, placed.offsets))
    slots = " ".join(str(renderer.slot(part.node, placed.fineness)) for part in parts)
    markup = f'<g data-mark="{shape} {slots}"{placed.view}{hooks}>{"".join(children)}</g>'
    renderer.elements.append(Element(markup, clip))


def _starts(placed: Placed) -> Any:
    moves: list[Any] = [lift(offset).node.value for offset in placed.offsets] or [0, 0]
    return placed.x.node.value + moves[0], placed.y.node.value + moves[1]


def applicable(channels: Channels, look: Element) -> Channels:
    """Leave out the fill of what is hollow, and the stroke of what has none."""
    absent = ["fill"] * ("fill:none" in look.style) + ["stroke"] * ("stroke:" not in look.style)
    return {name: each for name, each in channels.items() if not name.startswith(tuple(absent))}


def style_hook(renderer: Renderer, channels: Channels) -> str:
    slots = (
        f"{name} {renderer.slot(each.node, 1 if name in ('fill', 'stroke') else 1000)}"
        for name, each in channels.items()
    )
    return f' data-style="{" ".join(slots)}"' if channels else ""


def styles(channels: Channels) -> Any:
    """Yield without end what each shape adds to its look. Two semicolons part it from that."""
    columns = [
        cycle([f";{name}:{text}" for text in _texts(name, each)])
        for name, each in channels.items()
        if name not in _TRANSFORMS
    ]
    return (";" + "".join(row) for row in zip(*columns, strict=False)) if columns else cycle([""])


def _texts(name: str, channel: Any) -> list[str]:
    values = channel.node.value.ravel()
    if channel.node.kind == "str":
        return [*values] or ["none"]
    values = np.nan_to_num(values, posinf=0) if values.size else np.zeros(1)
    if name in ("fill", "stroke"):
        return [f"#{int(value):08x}" for value in values.tolist()]
    return coordinates(values, 1000)


def without_outlines(markup: str) -> str:
    """Lighten a drawing that nobody sees until the script has drawn its marks."""
    marks = r'<g data-mark="(?:line|area|band) .*?</g>'
    return re.sub(marks, lambda mark: re.sub(r' d="[^"]*"', "", mark[0]), markup)
