"""The guide, built afresh, in a real browser."""

import gzip
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from books import ROOT
from playwright.sync_api import expect

from explorable.pipeline import build
from explorable.run.jobs import Options

PAGES = [*sorted(path.stem for path in (ROOT / "content").glob("*.md")), "notes", "book", "404"]
CHAPTERS = [name for name in PAGES if re.match(r"\d+-", name)]

MOVE_ALL = """(end) => document.querySelectorAll("[type=range]").forEach((input) => {
    input.value = input[end];
    input.dispatchEvent(new Event("input"));
})"""
# Figure text that is too small or cut off, and any scrolling sideways.
FLAWS = """() => {
    const flaws = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
    for (const text of document.querySelectorAll(".panel text")) {
        const [box, panel] = [text, text.ownerSVGElement].map((e) => e.getBoundingClientRect());
        const {a, b} = text.getScreenCTM();
        const size = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
        const cut = box.left < panel.left - 1 || box.right > panel.right + 1 || box.top < panel.top - 5 || box.bottom > panel.bottom + 5;
        if (box.width && (size < 11 || cut)) flaws.push(`${text.closest("figure")?.id}: ${text.textContent}`);
    }
    return flaws;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = tmp_path_factory.mktemp("guide")
    shutil.copytree(ROOT / "content", project / "content")
    build(project, None, Options())
    return project / "site"


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_accessible_and_whole(new_page, site, axe, name):
    for scheme, width in (("light", 1280), ("dark", 360)):
        page = new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
        page.goto((site / f"{name}.html").as_uri())
        page.evaluate(
            "document.querySelectorAll('details').forEach((d) => d.closest('main') && (d.open = true))"
        )
        page.evaluate("document.fonts.ready")
        assert axe(page) == []
        assert page.evaluate(FLAWS) == []
        for end in ("min", "max"):
            page.evaluate(MOVE_ALL, end)
            assert page.evaluate(FLAWS) == []


@pytest.mark.parametrize("name", ["index", *CHAPTERS, "appendix"])
def test_a_page_says_the_same_with_scripts_off(new_page, site, name):
    pages = [new_page(java_script_enabled=enabled) for enabled in (True, False)]
    for page in pages:
        page.goto((site / f"{name}.html").as_uri())
    with_scripts, without = (
        page.locator("main :is(p, math, .panel svg):not(noscript *)").all_text_contents()
        for page in pages
    )
    assert with_scripts == without
    expect(pages[1].locator(".panel svg").first).to_be_visible()
    expect(pages[1].locator("main :is(input, button):visible")).to_have_count(0)


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_is_light_and_asks_the_reader_something(page, site, name):
    loaded = set()
    page.on("request", lambda request: loaded.add(request.url))
    page.goto((site / f"{name}.html").as_uri(), wait_until="networkidle")
    files = [Path(url2pathname(urlsplit(url).path)) for url in loaded if url.startswith("file")]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) <= 200_000
    assert page.locator(".callout.question, .callout.challenge").count()


def test_the_first_figure_follows_the_reader_to_zero_loss(page, site):
    page.goto((site / "01-errors.html").as_uri())
    expect(page.locator("#FIG-001 desc")).to_contain_text("3, 1.5, 0")
    expect(page.locator("td", has_text="3.75")).to_have_count(1)
    page.locator("#FIG-001 [name=w]").fill("2")
    page.locator("#FIG-001 [name=b]").fill("1")
    expect(page.locator("#FIG-001 desc")).to_contain_text("0, 0, 0")


def test_there_are_enough_figures_and_every_claim_is_cited(site):
    html = "".join((site / f"{name}.html").read_text("utf-8") for name in PAGES[:-3])
    figures = re.findall(r"<figure .*?</figure>", html, re.S)
    assert len(figures) >= 22
    assert sum("<input" in figure for figure in figures) >= 18
    claims = re.findall(r' id="(CL-\d+)"', (site / "notes.html").read_text("utf-8"))
    assert set(claims) == set(re.findall(r"notes.html#(CL-\d+)", html))
