"""Pictures for link cards: a page's first figure as a PNG, since cards cannot show SVG."""

import base64
import re
from functools import partial
from importlib.util import find_spec
from pathlib import Path

lazy import resvg_py

from explorable.cache import Cache
from explorable.document.results import FONT_SIZE, Panel
from explorable.site.articles import Article, drawings
from explorable.site.assets import Theme
from explorable.site.paths import card_path

WIDTH, HEIGHT, MARGIN = 1200, 630, 36
MOST_PANELS = 2  # more would be too small to read
# resvg cannot read the theme's compressed fonts. matplotlib's are this much wider.
SHRINK = 0.82
FONTS = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-Oblique", "STIXGeneral", "STIXGeneralItalic")
_COLOUR = re.compile(r"--([\w-]+):\s*(?:light-dark\(\s*)?(#[0-9a-fA-F]{6})\b")
_NOT_XML = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]")
_STYLE = re.compile(r' style="([^"]*)"')


def cards(articles: list[Article], theme: Theme, cache: Cache) -> dict[str, bytes]:
    """Return the picture of each page that has a figure, by its path in the site."""
    sheets = (theme.text(f"styles/{name}.css") or "" for name in ("colours", "custom"))
    colours = dict(_COLOUR.findall("".join(sheets)))
    made = {}
    for article in articles:
        if panels := next(filter(None, drawings(article.body)), [])[:MOST_PANELS]:
            name, draw = article.page.name, partial(_png, panels, colours)
            made[card_path(name)] = base64.b64decode(
                cache.remember(f"card {name}", [panels, colours], draw)
            )
    return made


def _png(panels: list[Panel], colours: dict[str, str]) -> str:
    width = (WIDTH - MARGIN) / len(panels) - MARGIN
    drawings = "".join(
        f'<svg x="{MARGIN + k * (width + MARGIN)}" y="{MARGIN}" width="{width}" '
        f'height="{HEIGHT - 2 * MARGIN}" viewBox="{panel["view_box"]}">{panel["markup"]}</svg>'
        for k, panel in enumerate(panels)
    )
    drawings = _STYLE.sub(lambda style: _worked_out(style[1], colours), drawings)
    drawings = _NOT_XML.sub("", drawings)
    package = find_spec("matplotlib")  # which takes too long to import
    assert package and package.origin
    fonts = Path(package.origin).with_name("mpl-data") / "fonts" / "ttf"
    picture = resvg_py.svg_to_bytes(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'xml:space="preserve">{drawings}</svg>',
        background=colours.get("paper", "white"),
        style_sheet=".math { font-family: STIXGeneral }",
        font_family="DejaVu Sans",
        font_size=SHRINK * FONT_SIZE,
        font_files=[str(fonts / f"{name}.ttf") for name in FONTS],
    )
    return base64.b64encode(picture).decode()


def _worked_out(style: str, colours: dict[str, str]) -> str:
    """Return the attributes for a style, with its variables and functions as plain values."""
    style = style.replace("var(--shrink,1)", str(SHRINK))
    style = re.sub(r"var\(--([\w-]+)\)", lambda name: colours.get(name[1], "#000000"), style)
    style = re.sub(r"color-mix\(in srgb,(#\w+) (\d+)%,(#\w+)\)", _mixed, style)
    style = re.sub(r"([\d.]+)\*([\d.]+)", lambda m: f"{float(m[1]) * float(m[2]):g}", style)
    style = re.sub(r"(?:min|calc)\(([^()]*)\)", _least, style)
    style, _, transform = style.partition(";transform:")
    return f' style="{style}"' + f' transform="{re.sub("px|deg", "", transform)}"' * bool(transform)


def _mixed(found: re.Match[str]) -> str:
    share, pairs = (
        int(found[2]) / 100,
        zip(*(bytes.fromhex(found[k][1:]) for k in (1, 3)), strict=True),
    )
    return "#" + bytes(round(share * a + (1 - share) * b) for a, b in pairs).hex()


def _least(found: re.Match[str]) -> str:
    return min(found[1].split(","), key=lambda length: float(length.removesuffix("px")))
