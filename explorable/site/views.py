"""An article as the templates see it. docs/theming.md lists these names for authors."""

from collections.abc import Iterator
from itertools import groupby
from urllib.parse import quote

from markupsafe import Markup

from explorable.document.results import Panel
from explorable.site.articles import (
    Article,
    Cell,
    LabelledControl,
    LooseControls,
    Part,
    PlacedFigure,
    Run,
)
from explorable.site.punctuation import hold_punctuation
from explorable.site.shells import Pieces

View = dict[str, object]


def address(article: Article, anchor: str = "") -> str:
    return f"{quote(article.page.name)}.html" + (f"#{quote(anchor)}" if anchor else "")


def link_view(article: Article) -> View:
    return {"href": address(article), "number": article.page.number, "title": article.title_text}


def article_view(article: Article, pieces: Pieces) -> View:
    return link_view(article) | {
        "draft": article.page.draft,
        "heading": pieces.prose(article.title),
        "anchor": article.title_anchor,
        "summary": pieces.prose(hold_punctuation(article.summary)),
        "description": pieces.prose(article.summary_text),
        "sections": [
            {"level": section.level, "href": f"#{quote(section.anchor)}", "title": section.heading}
            for section in article.sections
            if section.level in (2, 3)
        ],
        "body": [_block(block, pieces) for block in _merged(article.body)],
        "graph": pieces.verbatim(article.graph),
    }


def _merged(body: list[Part]) -> Iterator[Part]:
    """Join neighbouring paragraphs, so that adding one does not change the shell."""
    for kind, blocks in groupby(body, type):
        if kind is Markup:
            yield hold_punctuation("".join(map(str, blocks)))
        else:
            yield from blocks


def _block(block: Part, pieces: Pieces) -> View:
    if isinstance(block, PlacedFigure):
        return {
            "kind": "figure",
            "tag": block.figure["tag"],
            "name": block.name,
            "title": pieces.prose(block.title),
            "caption": pieces.prose(hold_punctuation(block.caption)),
            "svg_title": pieces.prose(block.svg_title),
            "svg_description": pieces.prose(block.svg_description),
            "panels": [_panel(panel, pieces) for panel in block.figure["panels"]],
            "controls": [_control(control, pieces) for control in block.controls],
        }
    if isinstance(block, LooseControls):
        kind = "control" if block.in_sentence else "controls"
        return {"kind": kind, "controls": [_control(c, pieces) for c in block.controls]}
    if isinstance(block, Run):
        return {
            "kind": "run",
            "code": pieces.prose(block.code),
            "printed": pieces.prose(block.printed),
            "value": pieces.prose(block.value),
            "display": pieces.prose(block.display),
            "panels": [_panel(panel, pieces) for panel in block.output["plots"]],
        }
    if isinstance(block, Cell):
        outputs = [
            {
                "kind": item["kind"],
                "html": pieces.prose(html),
                "panels": [_panel(panel, pieces) for panel in item["plots"]],
                "controls": [_control(control, pieces) for control in controls],
            }
            for item, html, controls in block.outputs
        ]
        code = pieces.prose(block.code)
        return {"kind": "cell", "code": code, "tags": list(block.tags), "outputs": outputs}
    return {"kind": "prose", "html": pieces.prose(block)}


def _panel(panel: Panel, pieces: Pieces) -> View:
    return {
        "view_box": panel["view_box"],
        "width": round(float(panel["view_box"].split()[2])),
        "markup": pieces.verbatim(panel["markup"]),
        "hooks": {name: pieces.prose(value) for name, value in panel["hooks"].items()},
    }


def _control(labelled: LabelledControl, pieces: Pieces) -> View:
    return dict(labelled.control) | {
        "label": pieces.prose(labelled.label),
        "label_text": labelled.label_text,
        "labels": [{"html": pieces.prose(html), "text": text} for html, text in labelled.entries],
        "readouts": [pieces.prose(readout) for readout in labelled.readouts],
    }
