"""Serves a site to this computer alone, with a script added that listens for rebuilds."""

import json
import mimetypes
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from explorable.preview.edition import Edition

# No page can have these addresses, since no hidden file is published.
EVENTS, SCRIPT = "/.preview/events", "/.preview/reload.js"
_NO_SITE = b'<!doctype html><html lang="en"><title>Preview</title><p>There is no page here yet.'


class Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # where it would share a busy port

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.edition = Edition()
        self.news = {"version": str(time.time_ns()), "faults": "", "note": ""}
        self.changed = threading.Condition()

    @contextmanager
    def running(self) -> Iterator[None]:
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield
        finally:
            self.shutdown()
            self.server_close()

    def show(self, files: Mapping[str, bytes | Path]) -> int:
        """Serve these files from now on, and return how many changed."""
        changed = self.edition.replace(files)
        version = str(time.time_ns()) if changed else self.news["version"]
        self.announce(version=version, faults="", note="")
        return changed

    def announce(self, **news: str) -> None:
        with self.changed:
            self.news = self.news | news
            self.changed.notify_all()


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # a page that reloads hangs up
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Leave the terminal to the builds."""

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        # Another name for this address would let that name's web pages read the draft.
        if self.headers.get("Host", "localhost").partition(":")[0] not in (
            "127.0.0.1",
            "localhost",
        ):
            self.send_error(HTTPStatus.FORBIDDEN, "Open the preview as 127.0.0.1 or localhost")
        elif path == EVENTS:
            self._stream_news()
        elif path == SCRIPT:
            self._send(HTTPStatus.OK, SCRIPT, Path(__file__).with_name("reload.js").read_bytes())
        else:
            self._send_file(path.removeprefix("/") + "index.html" * path.endswith("/"))

    def _send_file(self, name: str) -> None:
        version = self.server.news["version"]  # first, so that it is never newer than the page
        edition = self.server.edition
        if moved := edition.moves.get(name):
            self._start(HTTPStatus.FOUND, "text/plain")
            self.send_header("Location", quote(f"/{moved}") + "".join(self.path.partition("?")[1:]))
            self.end_headers()
            return
        status, body = HTTPStatus.OK, edition.read(name)
        if body is None:
            status, name = HTTPStatus.NOT_FOUND, "404.html"
            body = edition.read(name) or _NO_SITE
        if name.endswith(".html"):
            body += f'<script src="{SCRIPT}" data-version="{version}"></script>'.encode()
        self._send(status, name, body)

    def _start(self, status: HTTPStatus, kind: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Cache-Control", "no-cache")

    def _send(self, status: HTTPStatus, path: str, body: bytes) -> None:
        self._start(status, mimetypes.guess_type(path)[0] or "application/octet-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def _stream_news(self) -> None:
        self._start(HTTPStatus.OK, "text/event-stream")
        self.end_headers()
        while True:
            news = self.server.news
            self.wfile.write(f"retry: 500\ndata: {json.dumps(news)}\n\n".encode())
            with self.server.changed:
                # Saying the same again now and then finds out that the page is gone.
                if news is self.server.news:
                    self.server.changed.wait(timeout=20)
