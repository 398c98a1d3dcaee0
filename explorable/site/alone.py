"""One page as one file, with its styles, scripts, fonts, images and tables inside."""

import base64
import json
import mimetypes
import re
from collections.abc import Mapping
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote

from explorable.document.book import Book
from explorable.document.results import Results
from explorable.site.articles import Prose
from explorable.site.assets import Theme
from explorable.site.notes import notes_view
from explorable.site.shells import Shells
from explorable.site.views import address, article_view

GENERATOR = '<meta name="generator" content="explorable">'
_STAND_INS = {
    "parts/bar.html": "parts/alone-bar.html",
    "parts/footer.html": "parts/head.html",  # which is empty
    "parts/search.html": "parts/head.html",
    "scripts/page/main.js": "scripts/page/alone.js",
}
_ASSET = re.compile(
    r'<script src="(assets/[^"]+)"(?: defer)?></script>\n?'
    r'|<link rel="(\w+)" href="(assets/[^"]+)"[^<>]*>'
)
_FACE = re.compile(r'@font-face \{.*?url\("(fonts/[^"]+)"\).*?unicode-range: ([^;]+);.*?\}\n?')
_RANGE = re.compile(r"U\+(\w+)(?:-(\w+))?")


class AloneTheme(Theme):
    def text(self, name: str) -> str | None:
        return super().text(_STAND_INS.get(name, name))


def as_one_file(
    book: Book,
    prose: Prose,
    results: Mapping[str, Results | None],
    assets: Mapping[str, bytes | Path],
    shells: Shells,
) -> bytes:
    head, mark, body = _page(book, prose, shells).partition("</head>")
    for path, file in prose.linked.items():
        pattern = rf"""(?<=["'(,]){re.escape(escape(quote(path)))}(?:\?[^"'<>\s]*)?(?=["')\s,])"""
        assert isinstance(file, Path)  # only images are linked
        body = re.sub(pattern, _data_address(file), body)
    fetched = {
        path: text for given in results.values() if given for path, text in given["files"].items()
    }
    for path, content in assets.items() if "live.js" in head else ():
        if isinstance(content, bytes) and content.startswith(b"document.currentScript.packed="):
            fetched[path] = content.decode()
    scripts = [
        # The script looks here for a file before it would fetch one.
        f'<script type="application/json" id="site-{Path(path).stem}">{_json(text)}</script>\n'
        for path, text in fetched.items()
    ]

    def inline(found: re.Match[str]) -> str:
        content = assets[found[1] or found[3]]
        if isinstance(content, Path):
            return found[0].replace(found[3], _data_address(content))
        if found[2]:
            return f"<style>\n{_with_fonts(content.decode(), assets, head + body)}</style>"
        script = f"<script>\n{content.decode().replace('</script', r'<\/script')}</script>\n"
        if " defer" not in found[0]:  # it waits in a <template> until it is needed
            return script
        scripts.append(script)
        return ""

    inlined = _ASSET.sub(inline, head).replace("<title>", f"{GENERATOR}\n<title>", 1)
    main, end, rest = body.rpartition("</body>")
    return "".join([inlined, mark, main, *scripts, end, rest]).encode()


def _page(book: Book, prose: Prose, shells: Shells) -> str:
    article, inserts = prose.articles[0], shells.inserts()
    context = {
        "book": book.settings._asdict() | {"title": article.title_text},
        "page": article_view(article, inserts) | {"opens": None},
        "notes": notes_view(prose, inserts) | {"figures": []},
        "extras": article.extras,
        **{"root": "", "part": None, "contents": [], "still": False},
    }
    html = inserts.fill(shells.render("alone.html", "", context)).decode()
    return re.sub(rf' href="(?:notes\.html|{re.escape(address(article))})#?', ' href="#', html)


def _with_fonts(styles: str, assets: Mapping[str, bytes | Path], html: str) -> str:
    """Embed the faces that the page has characters for, and drop the rest."""
    math = {*map(ord, unescape("".join(re.findall(r"(?s)<math\b.*?</math>", html))))}
    text = {*map(ord, unescape(re.sub(r"(?s)<(math|pre)\b.*?</\1>", "", html)))}

    def has(face: re.Match[str], characters: set[int]) -> set[int]:
        spans = [(int(a, 16), int(b or a, 16)) for a, b in _RANGE.findall(face[2])]
        return {code for code in characters if any(a <= code <= b for a, b in spans)}

    faces = list(_FACE.finditer(styles))
    # The math font also stands in for what the text's fonts lack.
    math |= text.difference(*(has(face, text) for face in faces if "math" not in face[1]))

    def embed(face: re.Match[str]) -> str:
        file = assets[f"assets/{face[1]}"]
        assert isinstance(file, Path)
        used = has(face, math if "math" in face[1] else text)
        return face[0].replace(face[1], _data_address(file)) if used else ""

    return _FACE.sub(embed, styles)


def _data_address(file: Path) -> str:
    kind = mimetypes.guess_file_type(file)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"


def _json(text: str) -> str:
    return json.dumps(text).replace("<", "\\u003c")
