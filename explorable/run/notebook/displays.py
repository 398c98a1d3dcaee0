"""What a cell shows besides text. Each display takes its place among the things that it prints."""

import base64
import mimetypes
import os
import re
from collections.abc import Mapping
from html import escape, unescape
from itertools import groupby
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote

from explorable.refusal import authors_place
from explorable.run.page.wording import portable
from explorable.run.steps import printing
from explorable.run.steps.visit import Visit
lazy from explorable.site.prose.fragments import html_with_math, markdown_fragment

type Bundle = Mapping[str, Any]  # one output in several forms, by their MIME types

IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_LOCAL_SOURCE = re.compile(
    r"""(<(?:img|video|audio|source|iframe)\b[^<>]*?\ssrc=["'])(?!\w+:|//)([^"']+)"""
)
_PANDAS_STYLE = re.compile(
    r"<style scoped>.*?</style>\s*| border=\"1\"(?= class=\"dataframe)", re.S
)

_STYLE = re.compile(r"<style\b.*?</style>", re.S | re.I)
# A rule for one of these means the output's own elements, or the old Jupyter's, and never ours.
_OUR_CLASS = re.compile(
    r"\.(?:cell|output|code|controls?|panel|figure|label|options|track|bar|summary)(?![\w-])"
    r"(?=[^{};]*\{)"
)


class Display(str):
    """Its text is HTML, and is empty for all but the kind `html`."""

    kind: Literal["html", "widget", "clear"] = "html"
    subject: Any = None  # the widget, or else the id by which later code may replace the HTML


def is_display(piece: Any, kind: str) -> bool:
    return type(piece) is Display and piece.kind == kind


def publish(html: str = "", kind: Any = "html", subject: Any = None) -> None:
    display = Display(html)
    display.kind, display.subject = kind, subject
    if Visit.current and Visit.current.step.in_block:
        printing.add(Visit.current, display)


def note(message: str) -> None:
    """Tell the author, once, about the line that is running."""
    if (visit := Visit.current) and visit.first:
        file, line = authors_place() or visit.step.place
        if (text := f"{file}:{line}: note: {message}\n") not in printing.terminal:
            printing.terminal.append(text)


def as_html(bundle: Bundle, metadata: Bundle) -> str | None:
    """Return the richest form that a page can show, or None if that is plain text."""
    if "text/html" in bundle:
        html = _with_media(_PANDAS_STYLE.sub("", bundle["text/html"]))
        html = _STYLE.sub(lambda style: _OUR_CLASS.sub(r"\g<0>:where(.display *)", style[0]), html)
        return html if "<table" in html else html_with_math(html)
    for kind in ("text/markdown", "text/latex"):
        if kind in bundle:
            html, problems = markdown_fragment(bundle[kind])
            for _, problem in problems:
                note(f"in this output, {problem}")
            return _with_media(html)
    if "image/svg+xml" in bundle:
        return _image("image/svg+xml", bundle["image/svg+xml"].encode(), metadata)
    if kind := next((kind for kind in IMAGES if kind in bundle), ""):
        return _image(kind, bundle[kind], metadata)
    if others := sorted(bundle.keys() - {"text/plain"}):
        note(f"an output of the type {others[0]} needs Jupyter, so the page shows only its text")
    return None


def _with_media(html: str) -> str:
    """Embed the files that an output shows, which Jupyter's server would have served."""

    def embedded(found: re.Match[str]) -> str:
        file, kind = Path(unquote(unescape(found[2]))), mimetypes.guess_type(found[2])[0] or ""
        if not (kind.startswith(("image", "video", "audio")) and os.path.isfile(file)):  # noqa: PTH113
            note(f"this output shows {file}, which the page does not hold")
            return found[0]
        return f"{found[1]}data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"

    return _LOCAL_SOURCE.sub(embedded, html)


def _image(kind: str, data: str | bytes, metadata: Bundle) -> str:
    given = {**metadata, **metadata.get(kind, {})}
    encoded = data.strip() if isinstance(data, str) else base64.b64encode(data).decode()
    size = "".join(
        f' {name}="{escape(str(given[name]))}"' for name in ("width", "height") if name in given
    )
    alt = escape(given.get("alt") or "The image that the code displays")
    return f'<img src="data:{kind};base64,{escape(encoded)}" alt="{alt}"{size}>'


def since_cleared(pieces: list[Any]) -> list[Any]:
    clears = [k for k, piece in enumerate(pieces) if is_display(piece, "clear")]
    return pieces[clears[-1] + 1 :] if clears else pieces


def whole_html(pieces: list[str]) -> str:
    """Return all that a step printed and displayed, in order."""
    parts = []
    for is_rich, run in groupby(since_cleared(pieces), lambda piece: type(piece) is Display):
        if is_rich:
            parts += [f'<div class="display">{html}</div>' for html in run if html]
        elif text := portable("".join(run)):
            parts.append(text_html(text))
    return "".join(parts)


def text_html(text: str) -> str:
    return text and f'<pre class="output"><samp>{escape(text)}</samp></pre>'
