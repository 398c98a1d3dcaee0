"""Drives the system's Chromium, Firefox and WebKit through the WebDriver commands that all have.

Playwright can drive only its own builds of the last two. Debian has no geckodriver, so Firefox is
given the same commands over Marionette, its built-in server.
"""

import base64
import io
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from PIL import Image

PATIENCE = 30  # seconds, on a machine that is busy with other tests
KEYS = {"Enter": "\ue007", "Escape": "\ue00c", "End": "\ue010", "Left": "\ue012", "Right": "\ue014"}
# Each command's method and path, by its name in Marionette.
ROUTES = {
    "Navigate": ("POST", "url"),
    "Back": ("POST", "back"),
    "ExecuteAsyncScript": ("POST", "execute/async"),
    "PerformActions": ("POST", "actions"),
    "SetWindowRect": ("POST", "window/rect"),
    "TakeScreenshot": ("GET", "screenshot"),
}
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "security.fileuri.strict_origin_policy": True,  # as for a reader; Marionette turns it off
    "ui.prefersReducedMotion": 1,
}
CHROMIUM_FLAGS = [
    "--headless",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--force-prefers-reduced-motion",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class DriverError(Exception):
    pass


def eventually(attempt):
    """Return the first result that is true. A page that is loading may refuse a script."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            if result := attempt():
                return result
        except (OSError, DriverError) as error:
            result = error
        assert time.monotonic() < deadline, f"still {result!r}"
        time.sleep(0.05)


class Tab:
    def __init__(self, engine, send):
        self.engine, self.send = engine, send

    def open(self, url):
        self.send("Navigate", url="about:blank")  # so that the page loads afresh
        self.send("Navigate", url=url)
        self.settle()

    def settle(self):
        self.value("(document.body.offsetHeight, await document.fonts.ready, await frame(), 0)")

    def back(self):
        self.send("Back")

    def value(self, expression):
        """Evaluate JavaScript, which may use `await`, `$`, `$$`, `box` and `frame`."""
        script = f"""const done = arguments[0];
            const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];
            const box = (s) => $(s).getBoundingClientRect().toJSON();
            const frame = () => new Promise((then) => requestAnimationFrame(() => setTimeout(then)));
            (async () => ({expression}))().then((v) => done([v ?? null]), (e) => done([null, `${{e}}`]));"""
        value, *error = self.send("ExecuteAsyncScript", script=script, args=[]) or [
            None,
            "unloaded",
        ]
        if error:
            raise DriverError(f"{error[0]} in {expression}")
        return value

    def until(self, expression):
        __tracebackhide__ = True
        return eventually(lambda: self.value(expression))

    def resize(self, width, height):
        """Give the page, not the window, this size, as far as the browser allows."""
        across, down = self.value("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.send("SetWindowRect", width=width + across, height=height + down)
        self.settle()

    def centre(self, selector):
        """Scroll to an element, and return the middle of its first line."""
        return self.value(
            f"""await (async (element) => {{
              element.scrollIntoView({{block: "center", behavior: "instant"}});
              await frame();
              const {{x, y, width, height}} = element.getClientRects()[0];
              return [x + width / 2, y + height / 2];
            }})($({json.dumps(selector)}))"""
        )

    def mouse(self, *steps):
        """Each step is a point to move to, "Down" or "Up"."""
        actions = [
            {"type": f"pointer{step}", "button": 0}
            if isinstance(step, str)
            else {"type": "pointerMove", "x": round(step[0]), "y": round(step[1]), "duration": 0}
            for step in steps
        ]
        source = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.send("PerformActions", actions=[source | {"actions": actions}])

    def hover(self, selector):
        x, y = self.centre(selector)
        self.mouse((x + 1, y), (x, y))

    def click(self, selector):
        self.mouse(self.centre(selector), "Down", "Up")

    def drag(self, selector, across, down):
        x, y = self.centre(selector)
        path = [(x + across * k / 4, y + down * k / 4) for k in range(1, 5)]
        self.mouse((x, y), "Down", *path, "Up")

    def press(self, *keys):
        actions = [
            {"type": kind, "value": KEYS.get(key, key)}
            for key in keys
            for kind in ("keyDown", "keyUp")
        ]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def picture(self, selector=None, margin=0):
        """Return what is painted in the window, or in and around one element."""
        if selector:
            self.centre(selector)
        data = self.send("TakeScreenshot", full=False)
        image = Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")
        if not selector:
            return image
        box = self.value(f"box({json.dumps(selector)})")
        near = (box["left"] - margin, box["top"] - margin)
        return image.crop((*near, box["right"] + margin, box["bottom"] + margin))


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def _running(command, home):
    """Run a program in a home of its own, and end it with all that it started."""
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), home)
    with (home / "log").open("w") as log:
        environment = os.environ | folders
        process = subprocess.Popen(
            command, env=environment, stdout=log, stderr=log, start_new_session=True
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def _over_http(port, capabilities):
    def request(method, path, body=None):
        data = json.dumps(body).encode() if method == "POST" else None
        message = Request(f"http://127.0.0.1:{port}/{path}", data, method=method)
        try:
            with build_opener(ProxyHandler({})).open(message, timeout=2 * PATIENCE) as reply:
                return json.load(reply)["value"]
        except HTTPError as error:
            raise DriverError(error.read().decode()[:500]) from None

    eventually(lambda: request("GET", "status"))
    session = request("POST", "session", {"capabilities": {"alwaysMatch": capabilities}})

    def send(command, **parameters):
        method, path = ROUTES[command]
        return request(method, f"session/{session['sessionId']}/{path}", parameters)

    return send


def _over_marionette(connection):
    stream = connection.makefile("rb")

    def receive():
        length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
        return json.loads(stream.read(int(length)))

    def send(command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        connection.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = receive()
        if error:
            raise DriverError(error["message"])
        return result and result.get("value")

    receive()  # its greeting
    send("NewSession")
    return send


@contextmanager
def chromium(home):
    port = _free_port()
    flags = CHROMIUM_FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)
    options = {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags}}
    with _running(["chromedriver", f"--port={port}"], home):
        yield Tab("chromium", _over_http(port, options))


@contextmanager
def firefox(home):
    port = _free_port()
    settings = FIREFOX_SETTINGS | {"marionette.port": port}
    lines = [f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items()]
    (home / "user.js").write_text("".join(lines))
    with (
        _running(["firefox-esr", "--headless", "--marionette", "--profile", home], home),
        eventually(lambda: socket.create_connection(("127.0.0.1", port), 2 * PATIENCE)) as link,
    ):
        yield Tab("firefox", _over_marionette(link))


@contextmanager
def webkit(home):
    port = _free_port()
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1400x24"]
    (home / "gtk-3.0").mkdir()
    (home / "gtk-3.0" / "settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
    with _running([*screen, "WebKitWebDriver", f"--port={port}"], home):
        yield Tab("webkit", _over_http(port, {}))


# What starts each engine, and the Debian package of each program that it needs.
ENGINES = {
    "chromium": (chromium, {"chromium": "chromium", "chromedriver": "chromium-driver"}),
    "firefox": (firefox, {"firefox-esr": "firefox-esr"}),
    "webkit": (
        webkit,
        {"WebKitWebDriver": "webkit2gtk-driver", "xvfb-run": "xvfb", "xauth": "xauth"},
    ),
}
