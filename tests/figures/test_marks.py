"""A page moved to a state looks like matplotlib's own drawing of that state, on every rung."""

import io
import re

import numpy as np
import pytest
from books import Project
from figures.kinds import IMPORTS, KINDS, PRELUDE
from oracle import shown
from PIL import Image

# A branch keeps a figure from being traced, and a second slider has it compiled.
GUARDS = {"traced": "pass", "table": "assert w >= 0", "compiled": "assert w + other >= 0"}


def book(path, w, rung=None, kinds=KINDS):
    controls = f"n = slider({w}, 0, 9, step=1)\nother = slider(0, 0, 99, step=1)"
    code = f"{IMPORTS}{controls if rung else f'n = {w}'}\nw = n * np.float64(1){PRELUDE}" + "".join(
        f'@figure("FIG-{k:03}")\ndef draw(ax):\n    {GUARDS.get(rung, "pass")}; {call}\n'
        for k, call in enumerate(kinds.values())
    )
    return Project(path, "\n\n".join(f"FIG-{k:03}" for k in range(len(kinds))), code)


def pictures(page, kinds=KINDS):
    """Return each panel's pixels, from one screenshot of them all in a plain grid."""
    page.add_style_tag(content=".handle { display: none } body > :not(#sheet) { display: none }")
    page.evaluate(
        """() => { const sheet = Object.assign(document.createElement("div"), {id: "sheet"});
        sheet.style = "display: grid; grid-template-columns: repeat(8, 400px); width: 3200px";
        for (const panel of document.querySelectorAll(".panel")) {
            sheet.append(panel);
            panel.firstChild.setAttribute("viewBox", "0 0 400 280");
            panel.style = "width: 400px; height: 300px; max-width: none; font-size: 40px; overflow: clip"; }
        document.body.prepend(sheet);
        return document.fonts.ready; }"""
    )
    pixels = np.asarray(
        Image.open(io.BytesIO(page.locator("#sheet").screenshot())).convert("RGB"), int
    )
    corners = ((300 * (k // 8), 400 * (k % 8)) for k in range(len(kinds)))
    return {
        name: pixels[y : y + 300, x : x + 400] for name, (y, x) in zip(kinds, corners, strict=True)
    }


def differing(first, second, allowed=20):
    """Count the pixels for which the other picture has nothing alike, at the place or beside it."""

    def unmatched(one, other):
        shifts = [np.roll(other, (j, k), (0, 1)) for j in (-1, 0, 1) for k in (-1, 0, 1)]
        return np.maximum(np.min(shifts, 0) - one, one - np.max(shifts, 0)).max(axis=2) > 30

    counts = {
        n: int((unmatched(first[n], second[n]) | unmatched(second[n], first[n])).sum())
        for n in second
    }
    return {name: count for name, count in counts.items() if count > allowed}


@pytest.fixture(scope="module")
def by_matplotlib(browser, tmp_path_factory):
    page = browser.new_page()
    found = {}
    for w in (1, 2):
        page.goto(book(tmp_path_factory.mktemp("plain"), w).url())
        found[w] = pictures(page)
    page.close()
    return found


@pytest.mark.parametrize(
    ("rung", "start"), [("traced", 0), ("traced", 9), ("table", 0), ("compiled", 9)]
)
def test_moved_is_what_matplotlib_draws_from_plain_numbers(
    page, tmp_path, by_matplotlib, rung, start
):
    project = book(tmp_path, start, rung)
    parts = project.build().results["01-a"]["parts"]
    assert [part["why"] for part in parts if part["rung"] == "frames"] == []
    assert sum(part["rung"] == rung for part in parts) > 0.8 * len(KINDS)
    for w, wanted in by_matplotlib.items():
        shown(page, project.url(), [{"n": 5}, {"n": w}])
        assert differing(pictures(page), wanted) == {}
    assert differing(wanted, {"plot": wanted["columns"]})


@pytest.mark.parametrize("start", [0, 2])
def test_the_script_leaves_the_start_as_it_was_built(new_page, tmp_path, by_matplotlib, start):
    url, pages = (
        book(tmp_path, start, "traced").url(),
        [new_page(java_script_enabled=False), new_page()],
    )
    for page in pages:
        page.goto(url)
    built, drawn = (
        re.findall(r'<g data-mark="(?:line|area|band|points).*?</g>', p.content()) for p in pages
    )
    assert len(built) == len(drawn) > len(KINDS)
    unlike = [one[:60] for one, other in zip(built, drawn, strict=True) if one != other]
    assert len(unlike) <= 6, unlike  # contours start their outlines at other points
