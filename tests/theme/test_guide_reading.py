"""The guide as a reader meets it: its search, its links that move controls, and its print."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from books import ROOT, unavailable
from playwright.sync_api import expect

from explorable.cli import main

# A query, the page that teaches it, and words of the paragraph. Model-labelled.
QUERIES = [
    line.split(" | ")
    for line in Path(__file__).with_name("queries.txt").read_text(encoding="utf-8").splitlines()
]
CHAPTERS = ["index", *sorted(path.stem for path in (ROOT / "content").glob("0*.md"))]
# A phone, the same on its side (and a laptop at 200%), and a laptop.
WINDOWS = [(360, 640), (640, 360), (1280, 720)]
# Whether the middle and both ends of an element are what the reader sees there.
SEEN = """(element) => {
  const {left, top, width, height} = element.getClientRects()[0] ?? {};
  return width > 0 && [0.12, 0.5, 0.88].every((share) => {
    const found = document.elementFromPoint(left + width / 2, top + share * height);
    return (element.closest(".panel") ?? element).contains(found);
  });
}"""
UNSEEN_LINKS = f"""async () => {{
  const seen = {SEEN}, frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const links = [...document.querySelectorAll("main a.set:not(.sidenote *)")], missed = [];
  for (const fold of document.querySelectorAll("main details:not(.behind)")) fold.open = true;
  for (const link of links) {{
    dispatchEvent(new Event("wheel"));
    link.scrollIntoView({{block: "center"}});
    await frame();
    link.click();
    await frame(), await frame();
    const inputs = [...new URLSearchParams(link.search).keys()].map((name) => `[name="${{name}}"]`);
    const panels = [...document.querySelectorAll(`figure:has(${{inputs}}) .panel > svg`)];
    if (!panels.some(seen) || !seen(link)) missed.push(link.text);
  }}
  return [links.length, missed];
}}"""


@pytest.fixture(scope="module")
def guide(tmp_path_factory):
    project = tmp_path_factory.mktemp("guide")
    shutil.copytree(ROOT / "content", project / "content")
    assert main(["build", str(project)]) == 0
    return project / "site"


def test_the_first_result_opens_at_the_paragraph_that_teaches_it(guide, page):
    missed = []
    for query, name, words in QUERIES:
        page.goto((guide / "index.html").as_uri())
        page.keyboard.press("/")
        page.keyboard.insert_text(query)
        page.keyboard.press("Enter")
        mark = page.locator("main mark").first
        expect(mark).to_be_in_viewport()
        passage = " ".join(
            mark.evaluate("m => m.closest('p, li, h1, h2, tr, pre, .caption').textContent").split()
        )
        if f"/{name}.html" not in page.url or words not in passage:
            missed.append((query, page.url.rpartition("/")[2], passage[:60]))
    assert missed == []


@pytest.mark.parametrize(("width", "height"), WINDOWS)
def test_every_link_that_sets_controls_shows_its_figure(guide, new_page, width, height):
    page = new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    for name in CHAPTERS:
        page.goto((guide / f"{name}.html").as_uri())
        page.evaluate("document.fonts.ready")
        count, missed = page.evaluate(UNSEEN_LINKS)
        assert count and missed == [], name


@pytest.mark.parametrize(("width", "height"), WINDOWS[:2])
def test_every_figure_can_be_seen_together_with_its_controls(guide, new_page, width, height):
    page = new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    for name in CHAPTERS:
        page.goto((guide / f"{name}.html").as_uri())
        for stage in page.locator(".stage:has(input)").all():
            stage.evaluate("stage => scrollBy(0, stage.getBoundingClientRect().top - 54)")
            for part in (".panel > svg", "input"):
                page.wait_for_function(SEEN, arg=stage.locator(part).first.element_handle())
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_printed_book_has_page_numbers_and_short_notes(guide, page):
    if not shutil.which("pdftotext"):
        unavailable("no pdftotext: run `apt-get install poppler-utils`")
    page.goto((guide / "book.html").as_uri())
    page.evaluate("document.fonts.ready")
    text = subprocess.check_output(["pdftotext", "-layout", "-", "-"], input=page.pdf()).decode()
    sheets = text.split("\f")[:-1]
    assert [sheet.split()[-1] for sheet in sheets] == [str(k + 1) for k in range(len(sheets))]
    [first] = [k for k, sheet in enumerate(sheets) if re.match(r"\s*Notes & sources", sheet)]
    assert len(sheets) - first < len(sheets) / 6
