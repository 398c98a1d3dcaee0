"""What Jupyter Book and Quarto keep outside a page: its macros, and where its sources are."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

lazy import yaml

from explorable.document.book import Page, Settings
from explorable.sources.folder import Folder

FILES = ("_config.yml", "_quarto.yml", "myst.yml")
_NAMING = re.compile(r"^[ \t]*(?:bibliography|bibtex_bibfiles):.*(?:\n[ \t]*- .*)*", re.MULTILINE)


def with_their_macros(folder: Folder, settings: Settings) -> Settings:
    macros: dict[str, str] = {}
    for file in (file for file in FILES if file in folder.names):
        text = folder.text(file)
        macros |= folder.parse_quietly(file, text, lambda _, text=text: _macros(text))[0]  # type: ignore[misc]
    return settings._replace(macros=macros | settings.macros)


def their_bibliographies(folder: Folder, pages: list[Page]) -> Iterator[str]:
    texts = [(posixpath.dirname(page.name), page.text) for page in pages if page.foreign]
    if texts:
        texts += [("", folder.text(file)) for file in FILES if file in folder.names]
    for inside, text in texts:
        for name in re.findall(r"[^\s\"'\[,]+\.bib\b", " ".join(_NAMING.findall(text))):
            path = posixpath.normpath(posixpath.join(inside, name))
            if not path.startswith(("..", "/")) and (folder.path / path).is_file():
                yield path


def _macros(text: str) -> dict[str, str]:
    def search(settings: Any, depth: int) -> Iterator[tuple[str, str]]:
        for key, value in settings.items() if isinstance(settings, dict) and depth else ():
            if key not in ("macros", "Macros", "math") or not isinstance(value, dict):
                yield from search(value, depth - 1)
                continue
            for name, given in value.items():
                if isinstance(
                    body := given[0] if isinstance(given, list) and given else given, str
                ):
                    yield name.lstrip("\\"), body

    with suppress(yaml.YAMLError, RecursionError):  # the file is another tool's to complain of
        return dict(search(yaml.load(text, yaml.BaseLoader), 6))
    return {}
