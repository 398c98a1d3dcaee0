"""Small notebooks, MyST pages and Quarto pages for tests to build."""

import html
import re
from textwrap import dedent

import nbformat
import pytest

from explorable.faults import BuildFailed
from explorable.pipeline import Alone
from explorable.run.jobs import Options
from explorable.single import build_single
from explorable.sources.settings import DEFAULTS

WIDGETS = "import numpy as np, matplotlib.pyplot as plt\nfrom ipywidgets import *"


def markdown(source, **fields):
    return nbformat.v4.new_markdown_cell(dedent(source).strip(), **fields)


def code(source, *tags):
    return nbformat.v4.new_code_cell(dedent(source).strip("\n"), metadata={"tags": list(tags)})


def notebook(*cells, **metadata):
    """A string is a code cell."""
    cells = [code(cell) if isinstance(cell, str) else cell for cell in cells]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata=metadata))


def words(markup):
    main = re.search(r"<main.*</main>", markup, re.S)[0]
    return " ".join(html.unescape(re.sub(r"(?s)<svg.*?</svg>|<[^>]*>", "", main)).split())


class Single:
    """One file, built alone."""

    def __init__(self, folder, text, name="talk.ipynb", **settings):
        self.file = folder / name
        self.out = self.file.with_suffix(".html")
        self.settings = DEFAULTS._replace(**settings)
        self.file.write_text(text if name.endswith(".ipynb") else dedent(text).lstrip(), "utf-8")

    def build(self):
        self.summary = build_single(Alone(self.file, self.settings), self.out, Options())
        self.html = self.out.read_text(encoding="utf-8")
        self.main = re.search(r"<main.*</main>", self.html, re.S)[0]
        self.text = words(self.html)
        self.notes = [str(note) for note in self.summary.skipped]
        self.url = self.out.as_uri()
        found = re.findall(r'(?s)<pre class="output">(.*?)</pre>', self.main)
        self.outputs = [html.unescape(re.sub(r"<[^>]*>", "", text)).strip() for text in found]
        return self

    def faults(self):
        with pytest.raises(BuildFailed) as failure:
            self.build()
        return [str(fault) for fault in failure.value.faults]


def built(folder, *cells):
    return Single(folder, notebook(*cells)).build()
