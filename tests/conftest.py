"""Fixtures for the tests that need a browser."""

import shutil
from urllib.parse import urlsplit

import pytest
from books import ROOT, unavailable

LOCAL_HOSTS = {None, "127.0.0.1", "localhost"}


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        except Error as error:
            unavailable(
                "no browser: put `chromium` on PATH, or run `python -m playwright install chromium`"
                f" ({error.message.splitlines()[0]})"
            )
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Open pages with Playwright's context options, such as `java_script_enabled=False`.

    The test fails if one of them logs an error, throws, or asks another host for anything.
    """
    contexts, problems = [], []

    def refuse(route):
        problems.append(f"request to another host: {route.request.url}")
        route.abort()

    def log(message):
        if message.type == "error":
            problems.append(f"console error: {message.text} {message.location['url']}")

    def open_page(**options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 800}, **options})
        contexts.append(context)
        context.set_default_timeout(10_000)
        context.route(lambda url: urlsplit(url).hostname not in LOCAL_HOSTS, refuse)
        page = context.new_page()
        page.on("console", log)
        page.on("pageerror", lambda error: problems.append(f"uncaught: {error}"))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def axe():
    """Return a function that lists a page's accessibility violations."""
    script = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not script.exists():
        unavailable("no axe-core: run `npm install`")
    source = script.read_text(encoding="utf-8")

    def violations(page):
        page.evaluate(source)
        # Preloading fetches the style sheets, which a page on disk may not do.
        found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        return [
            f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
            for violation in found["violations"]
            for node in violation["nodes"]
        ]

    return violations
