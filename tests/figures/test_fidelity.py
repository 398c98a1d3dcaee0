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
EFFECTS = {
    "outline": "ax.text(1, 2, 'Edge', size=50, color='yellow', path_effects=[fx.withStroke(linewidth=6, foreground='red')])",
    "hollow": "ax.text(1, 1, 'Edge', size=50, color='none', rotation=30, path_effects=[fx.Stroke(linewidth=2, foreground='blue')])",
    "shadow": "ax.text(1, 2, 'Dim', size=50, color='red', path_effects=[fx.withSimplePatchShadow((9, -14), 'blue', 0.6)])",
    "layers": "fig.text(0.2, 0.5, 'Two', size=50, path_effects=[fx.Stroke(linewidth=12, foreground='red'), fx.Stroke(linewidth=5, foreground='cyan'), fx.Normal()])",
    "live text": "ax.text(w, 2, f'at {w}', size=50, color='w', path_effects=[fx.withStroke(linewidth=5, foreground='k')])",
}
DRAWINGS = HATCHES | FAR_VERTICES | EFFECTS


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


def panels(project):
    return re.findall(r'class="panel".*?(viewBox="[^"]*").*?>(.*?)</svg>', project.html(), re.S)


@pytest.mark.parametrize(
    "call",
    [
        "ax.text(0.5, 0.5, 'words')",
        "ax.annotate('to', (0.2, 0.2), (0.7, 0.7), arrowprops={})",
        "ax.add_patch(plt.Circle((0.5, 0.5), 0.2))",
        "ax.add_artist(plt.Circle((0.5, 0.5), 0.2)); ax.set_aspect(1)",
        "ax = ax.twinx(); ax.text(0.5, 0.5, 'words')",
    ],
)
def test_axes_without_data_have_matplotlibs_limits(tmp_path, call):
    code = f"{call}; ax.set_title('limits %g %g %g %g' % ax.axis())"
    with matplotlib.rc_context(matplotlib.rcParamsDefault):
        exec(f"{IMPORTS}; {code}", names := {"ax": Figure().add_subplot()})
    ((box, markup),) = panels(book(tmp_path, code))
    assert box == 'viewBox="0 0 400 280"'
    assert f">{names['ax'].get_title()}<" in markup


@pytest.mark.parametrize(
    ("plot", "bare", "plain"),
    [
        ("plt.plot([1, 2])", "plt.grid()", "plt.grid(True)"),
        ("plt.plot([1, 2])", "plt.grid(axis='y')", "plt.grid(True, axis='y')"),
        ("plt.plot([1, 2])", "plt.gca().yaxis.grid()", "plt.grid(True, axis='y')"),
        ("plt.imshow([[1, 2]])", "plt.grid()", "plt.grid(True)"),
    ],
)
def test_a_bare_call_for_a_grid_gives_one(tmp_path, plot, bare, plain):
    blocks = (f"```python run\n{IMPORTS}; {plot}; {call}\n```" for call in (bare, plain))
    drawn = panels(Project(tmp_path, "\n\n".join(blocks)))
    lines, wanted = (re.findall(r'd="([^"]*)"[^>]*var\(--rule\)', markup) for _, markup in drawn)
    assert lines == wanted != []


@pytest.mark.parametrize(
    "code",
    [
        "plt.plot([1, 2]); plt.tight_layout()",
        "plt.barh(['a long name ' * 6], [1]); plt.tight_layout()",
        "plt.subplots(layout='constrained'); plt.tight_layout()",
        "plt.subplots(layout='constrained'); plt.colorbar(plt.imshow([[1, 2]]))",
        "plt.subplots(1, 2)[0].add_axes((0.6, 0.6, 0.2, 0.2))",
    ],
)
def test_laying_out_a_figure_is_silent(tmp_path, capfd, code):
    project = Project(tmp_path, f"```python run\n{IMPORTS}; {code}\n```")
    assert len(panels(project)) == 1
    assert "Warning" not in project.text() + "".join(capfd.readouterr())
