"""The guide, built afresh, in a real browser."""

import gzip
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import network
import numpy as np
import pytest
from books import ROOT, move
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
            "document.querySelectorAll('details:not(.behind)').forEach((d) => d.closest('main') && (d.open = true))"
        )
        page.evaluate("document.fonts.ready")
        assert axe(page) == []
        assert page.evaluate(FLAWS) == []
        for end in ("min", "max"):
            page.evaluate(MOVE_ALL, end)
            assert page.evaluate(FLAWS) == []


@pytest.mark.parametrize("name", ["index", *CHAPTERS, "appendix", "playground"])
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
    expect(pages[1].locator("main :is(input, button):not(.quiz *):visible")).to_have_count(0)


@pytest.mark.parametrize("name", [*CHAPTERS, "playground"])
def test_a_chapter_is_light_and_asks_the_reader_something(page, site, name):
    loaded = set()
    page.on("request", lambda request: loaded.add(request.url))
    page.goto((site / f"{name}.html").as_uri(), wait_until="networkidle")
    files = [Path(url2pathname(urlsplit(url).path)) for url in loaded if url.startswith("file")]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) <= 200_000
    assert page.locator(".callout.question, .callout.challenge, .quiz").count()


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


@pytest.mark.parametrize("loss", ["squared", "absolute", "huber", "log_loss", "weighted", "missed"])
def test_the_network_steps_down_the_gradient_of_its_loss(loss):
    loss, (x, y) = getattr(network, loss), network.moons(40, 0, share=0.2)
    start, first, second, *_ = network.train(x, y, loss, 0.1, 3)
    for k, part in enumerate(first):
        gradient = (0.9 * (part - start[k]) - (second[k] - part)) / 0.1
        for index in np.ndindex(np.shape(part)):
            nudge = np.zeros(np.shape(part))
            nudge[index] = 1e-6
            sides = [[*first[:k], part + by, *first[k + 1 :]] for by in (nudge, -nudge)]
            above, below = network.mean_loss(sides, x, y, loss)
            assert gradient[index] == pytest.approx((above - below) / 2e-6, abs=1e-7)


def test_the_playground_trains_the_network_that_numpy_trains(page, site):
    page.goto(f"{(site / 'playground.html').as_uri()}?rate=0.0316&pace=0.1")
    move(page, loss="Huber", width=5, step=77, ring=[-2, 1.5])
    (x, y), held_out = network.wave(30, 1, outliers=True), network.wave(100, 2)
    history = network.train(np.vstack([x, [-2]]), np.append(y, 1.5), network.huber, 10**-1.5, 5)
    loss = network.mean_loss(history, *held_out, network.huber)[77]
    expect(page.locator("#FIG-026 .panel").last).to_contain_text(f"held out: {loss:.3f}")

    move(page, sample="unequal", score="weighted", units=7, taken=150, spot=[2, -1])
    (x, y), held_out = network.moons(100, 2, share=0.1), network.moons(200, 9, share=0.1)
    history = network.train(np.vstack([x, [2, -1]]), np.append(y, 1), network.weighted, 0.1, 7)
    loss = network.mean_loss(history, *held_out, network.weighted)[150]
    expect(page.locator("#FIG-027 .panel").last).to_contain_text(f"held out: {loss:.3f}")


@pytest.mark.parametrize("tag", ["FIG-026", "FIG-027"])
def test_dragging_a_point_of_the_playground_trains_it_again(page, site, tag):
    page.goto((site / "playground.html").as_uri())
    losses = page.locator(f"#{tag} .panel text", has_text="training:")
    before = losses.text_content()
    page.locator(f"#{tag} .handle").drag_to(
        page.locator(f"#{tag} .panel").first, target_position={"x": 250, "y": 180}
    )
    expect(losses).not_to_have_text(before)


def test_the_appendix_runs_on_what_a_reader_can_download(site, tmp_path):
    shutil.unpack_archive(site / "lossmath.zip", tmp_path)
    shutil.copytree(site / "data", tmp_path / "data")
    appendix = (ROOT / "content/appendix.md").read_text("utf-8")
    code = "\n".join(re.findall(r"```python run\n(.*?)```", appendix, re.S)[:2])
    printed = subprocess.check_output([sys.executable, "-E", "-c", code], cwd=tmp_path, text=True)
    assert "squared       1.861940" in printed


@pytest.mark.parametrize(
    ("name", "tag", "query"),
    [
        ("03-probabilities", "FIG-011", "r=0.95&said=0.01"),
        ("04-descent", "FIG-018", "rate=1.2&reduction=sum"),
        ("04-descent", "FIG-018", "rate=0.6"),
    ],
)
def test_a_handle_stays_on_its_chart(page, site, name, tag, query):
    page.goto(f"{(site / f'{name}.html').as_uri()}?{query}")
    expect(page.locator(f"#{tag} .handle").first).to_be_visible()
    expect(page.locator(f"#{tag} .handle:is(.beyond, .lost)")).to_have_count(0)


@pytest.mark.parametrize("width", [360, 1280])
def test_a_figures_code_unfolds_within_the_page(new_page, site, axe, width):
    page = new_page(viewport={"width": width, "height": 800})
    page.goto((site / "index.html").as_uri())
    page.locator("#FIG-000 summary").click()
    expect(page.locator("#FIG-000 pre")).to_contain_text("across = slider(")
    assert axe(page) == page.evaluate(FLAWS) == []


def test_the_code_takes_few_detours():
    code = "".join(path.read_text("utf-8") for path in (ROOT / "content").glob("*.[pm][yd]"))
    detours = r"exact\(|\w \+ 0[,)]|@tabulate|frames=True|np\.nan|\.value\b"
    assert len(re.findall(detours, code)) <= 5
