"""What an author knows from matplotlib holds in a book: Agg's picture, its limits and its habits."""

import base64
import io
import re
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from books import Project, move
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, ImageFilter

IMPORTS = "import matplotlib.pyplot as plt; from matplotlib import patheffects as fx"
# The axes fill the panel, so that both pictures have their marks in one place.
BARE = "fig = ax.figure; ax.remove(); ax = fig.add_axes((0, 0, 1, 1), axes_class=type(ax)); ax.axis('off'); ax.set(xlim=(0, 4), ylim=(0, 4))"
BARE += "; plt.rcParams.update({'lines.linewidth': 2, 'hatch.linewidth': 2, 'font.size': 13.5})"
HATCHES = {
    "bar": "ax.bar(2, 3, 3, hatch='/', color='none', edgecolor='blue', alpha=0.3)",
    "band": "ax.fill_between([0.5, 3.5], 1, 3, hatch='x', fc='linen', ec='blue', alpha=0.4)",
    "hatch colour": "ax.axvspan(1, 3, hatch='o', fc='none', hatchcolor=(0, 0, 1, 0.3))",
    "live hatch": "ax.axvspan(1, 2 + w, hatch='//', fc='none', ec='blue', alpha=0.3)",
}
FAR_VERTICES = {
    "line": "ax.plot([1, 1 + 1e6 * w], [1, 1 + 3e5 * w], 'r')",
    "through": "ax.plot([2 - 1e7 * w, 2 + 1e7 * w], [2 - 4e7 * w, 2 + 4e7 * w], 'r')",
    "and back": "ax.plot([1, -1e9 * w, 1e9, 1e30, 3], [1, 2e8 * w, 5e9, 3e30, 1], 'r')",
    "area": "ax.fill([1e7 * w, 1, 2, 1e7 * w], [4e7 * w, 1, 1, 5e6 * w], 'r')",
    "far band": "ax.fill_between([1, 1e7 * w], [1, 2e6 * w], [2, 3e7 * w], color='r')",
    "fixed area": "ax.fill([1, 2, 1e7], [1, 1, 3e6], 'r')",
    "all far": "ax.plot([1e7 * w, 2e7], [1e7, 3e7], 'r'); ax.plot([1, 2], 'r')",
}
DRAWINGS = HATCHES | FAR_VERTICES


def book(path, *bodies, before=""):
    code = f"{IMPORTS}\n{before}" + "".join(
        f'\n@figure("FIG-{k:03}")\ndef draw(ax):\n    {body}' for k, body in enumerate(bodies)
    )
    return Project(path, "\n\n".join(f"FIG-{k:03}" for k in range(len(bodies))), code)


def blurred(image):
    return np.asarray(image.convert("RGB").filter(ImageFilter.GaussianBlur(2)), int)


def by_agg(body, **names):
    with matplotlib.rc_context({**matplotlib.rcParamsDefault, "path.snap": False}):
        figure = Figure((400 / 72, 280 / 72), dpi=72)
        exec(f"{IMPORTS}; {BARE}; {body}", {"ax": figure.add_subplot(), **names})
        (canvas := FigureCanvasAgg(figure)).draw()
    return blurred(Image.fromarray(np.asarray(canvas.buffer_rgba())))


def by_browser(page, index):
    """Return a panel's picture at Agg's size, on Agg's paper and in Agg's font."""
    font = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf").read_bytes()
    page.add_style_tag(
        content=f"@font-face {{ font-family: Agg; src: url(data:font/ttf;base64,{base64.b64encode(font).decode()}) }}"
        "#copy { position: fixed; inset: 0; z-index: 999; width: 400px; font-size: 40px; background: white; --sans: Agg; --paper: white; --ink: black }"
    )
    page.locator(".panel").nth(index).evaluate(
        """(panel) => { document.body.append(Object.assign(panel.cloneNode(true), {id: "copy"}));
        document.querySelector("#copy svg").setAttribute("viewBox", "0 0 400 280");
        return document.fonts.load("1em Agg"); }"""
    )
    png = page.screenshot(clip={"x": 0, "y": 0, "width": 400, "height": 280})
    return blurred(Image.open(io.BytesIO(png)))


@pytest.fixture(scope="module")
def drawings(tmp_path_factory):
    bodies = [f"{BARE}; {body}" for body in DRAWINGS.values()]
    before = "w = slider(1, 0, 2, step=1)"
    return book(tmp_path_factory.mktemp("book"), *bodies, before=before).url()


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_looks_as_agg_draws_it(page, drawings, name):
    page.goto(drawings)
    move(page, w=2)
    ours, theirs = by_browser(page, list(DRAWINGS).index(name)), by_agg(DRAWINGS[name], w=2)
    assert abs(ours - theirs).mean() < 0.2 * (255 - theirs).mean()


def test_the_build_and_the_script_cut_far_outlines_alike(new_page, drawings):
    built, moved = new_page(java_script_enabled=False), new_page()
    for page in (built, moved):
        page.goto(drawings)
    move(moved, w=0)
    move(moved, w=1)
    found = [re.findall(r"<g data-mark.*?</g>", page.content()) for page in (built, moved)]
    assert found[0] == found[1] != []
