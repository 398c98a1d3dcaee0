"""Small books for tests to build."""

import html
import os
import re
import sys
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from textwrap import dedent
from threading import Thread

import pytest

from explorable.faults import BuildFailed
from explorable.pipeline import build
from explorable.run.jobs import Options

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "explorable"]  # to be run in ROOT
IMPORTS = "import numpy as np; from explorable import *"


class Project:
    """A book with one chapter, 01-a. Its script gets IMPORTS as its first line."""

    def __init__(self, path, text="", code=None, **files):
        self.path = path
        self.site = path / "site"
        self.write("book.toml", 'title = "Book"\n')
        self.chapter(text, code)
        for name, content in files.items():
            self.write(name.replace("_py", ".py"), content)

    def chapter(self, text=None, code=None, name="01-a"):
        if text is not None:
            self.write(f"{name}.md", f"# Title\n\nSummary.\n\n{dedent(text).strip()}\n")
        if code is not None:
            self.write(f"{name}.py", f"{IMPORTS}\n{dedent(code).strip()}\n")

    def write(self, name, content):
        file = self.path / "content" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())

    def build(self, out=None, workers=None):
        return build(self.path, out, Options(workers))

    def faults(self, out=None, workers=None):
        with pytest.raises(BuildFailed) as failure:
            self.build(out, workers)
        return [str(fault) for fault in failure.value.faults]

    def html(self, name="01-a"):
        self.build()
        return (self.site / f"{name}.html").read_text(encoding="utf-8")

    def text(self, name="01-a"):
        main = re.search(r"<main.*</main>", self.html(name), re.S)[0]
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", main)).split())

    def url(self, name="01-a"):
        self.build()
        return (self.site / f"{name}.html").as_uri()


def unavailable(remedy):
    """Skip on a contributor's machine, but never let CI pass without the test."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(remedy)


@contextmanager
def served(site, folder="/"):
    """Serve a site under a folder as a static host would, with its 404 page; yield its address."""

    class Host(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            inside = path.removeprefix(folder) if path.startswith(folder) else "outside"
            return super().translate_path(inside)

        def send_error(self, code, *_):
            self.send_response(code)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            if self.command == "GET":
                self.wfile.write((site / "404.html").read_bytes())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), lambda *a: Host(*a, directory=site)) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{folder}"
        finally:
            server.shutdown()


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def move(page, **values):
    """Set controls as a reader would. A list sets each input of a slider over a list."""
    for name, value in values.items():
        if isinstance(value, str):
            page.locator(f'input[name="{name}"][value="{value}"]').first.check()
        else:
            for k, number in enumerate(value if isinstance(value, list) else [value]):
                page.locator(f'input[name="{name}"]').nth(k).fill(f"{number:g}")
