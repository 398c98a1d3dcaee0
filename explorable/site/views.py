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
    Section,
)
from explorable.site.paths import href
from explorable.site.prose.plain import is_only_math
from explorable.site.punctuation import hold_punctuation
from explorable.site.shells import Inserts

View = dict[str, object]


def address(article: Article, anchor: str = "") -> str:
    """Return an article's address from the site's root."""
    return href("", article.page.name, anchor)


def link_view(article: Article) -> View:
    return {"href": address(article), "number": article.page.number, "title": article.title_text}


def article_view(article: Article, inserts: Inserts) -> View:
    return link_view(article) | {
        "draft": article.page.draft,
        "heading": inserts.prose(article.title),
        "anchor": article.title_anchor,
        "summary": inserts.prose(hold_punctuation(article.summary)),
        "description": inserts.prose(article.summary_text),
        "sections": [_section(section) for section in article.sections if section.level in (2, 3)],
        "body": [_block(block, inserts) for block in _merged(article.body)],
        "graph": inserts.verbatim(article.graph),
    }


def _section(section: Section) -> View:
    return {
        "level": section.level,
        "href": f"#{quote(section.anchor)}",
        "title": section.heading,
        "name": section.heading_text if is_only_math(section.heading) else "",
    }


def _merged(body: list[Part]) -> Iterator[Part]:
    """Join neighbouring paragraphs, so that adding one does not change the shell."""
    for kind, blocks in groupby(body, type):
        if kind is Markup:
            yield hold_punctuation("".join(map(str, blocks)))
        else:
            yield from blocks


def _block(block: Part, inserts: Inserts) -> View:
    if isinstance(block, PlacedFigure):
        return {
            "kind": "figure",
            "tag": block.figure["tag"],
            "name": block.name,
            "title": inserts.prose(block.title),
            "caption": inserts.prose(hold_punctuation(block.caption)),
            "svg_title": inserts.prose(block.svg_title),
            "svg_description": inserts.prose(block.svg_description),
            "panels": [_panel(panel, inserts) for panel in block.figure["panels"]],
            "controls": [_control(control, inserts) for control in block.controls],
        }
    if isinstance(block, LooseControls):
        kind = "control" if block.in_sentence else "controls"
        return {"kind": kind, "controls": [_control(c, inserts) for c in block.controls]}
    if isinstance(block, Run):
        return {
            "kind": "run",
            "code": inserts.prose(block.code),
            "printed": inserts.prose(block.printed),
            "value": inserts.prose(block.value),
            "display": inserts.prose(block.display),
            "panels": [_panel(panel, inserts) for panel in block.output["plots"]],
        }
    if isinstance(block, Cell):
        outputs = [
            {
                "kind": item["kind"],
                "html": inserts.prose(html),
                "panels": [_panel(panel, inserts) for panel in item["plots"]],
                "controls": [_control(control, inserts) for control in controls],
            }
            for item, html, controls in block.outputs
        ]
        code = inserts.prose(block.code)
        return {"kind": "cell", "code": code, "tags": list(block.tags), "outputs": outputs}
    return {"kind": "prose", "html": inserts.prose(block)}


def _panel(panel: Panel, inserts: Inserts) -> View:
    return {
        "view_box": panel["view_box"],
        "width": round(float(panel["view_box"].split()[2])),
        "markup": inserts.verbatim(panel["markup"]),
        "hooks": {name: inserts.prose(value) for name, value in panel["hooks"].items()},
    }


def _control(labelled: LabelledControl, inserts: Inserts) -> View:
    return dict(labelled.control) | {
        "label": inserts.prose(labelled.label),
        "label_text": labelled.label_text,
        "labels": [{"html": inserts.prose(html), "text": text} for html, text in labelled.entries],
        "readouts": [inserts.prose(readout) for readout in labelled.readouts],
    }
