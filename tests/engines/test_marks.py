"""Each kind of mark in Chromium, Firefox and WebKit, against the same figure drawn with no control."""

import numpy as np
import pytest
from PIL import ImageFilter

from explorable.cli import main

SCRIPT = """import numpy as np
from explorable import figure, slider
w = {w}
x = np.linspace(0.5, 3.5, 7)
noise = np.random.default_rng(0).uniform(size=(2, 4000))
X, Y = np.meshgrid(np.linspace(0.125, 3.875, 16), np.linspace(0.125, 3.875, 16))
FRAME = dict(xlim=(0, 4), ylim=(0, 4))
def placed(ax, **options):
    figure = ax.figure
    ax.remove()
    return figure.add_axes((0.2, 0.15, 0.7, 0.75), **options)
"""
FLAT = {
    "hist": "ax.hist(np.repeat([0.5, w + 0.5], [2, 3]), bins=w + 1, range=(0, w + 1))",
    "image": "ax.imshow(np.sin(w * X) * Y, extent=(0, 4, 0, 4), origin='lower', aspect='auto')",
    "mesh": "ax.pcolormesh(X + Y * Y / 30, Y, np.sin(w * X) * Y)",
    "contour": "ax.contourf(X, Y, w * X, [0, 3, 6, 12]); ax.contour(X, Y, Y * w, [2], colors='r')",
    "dense": "ax.scatter(*noise * w, color='C1'); ax.scatter([3.5], [w], s=90)",
    "shapes": "ax.fill_between(x, w * x / 4); ax.bar(x, w / 4, 0.3, 3); ax.quiver(x, x, x * 0 + w, -x)",
    "branch": "ax.plot(x, x) if w < 2 else [ax.bar([k + 1], [k + 1]) for k in range(w)]",
}
FIGURES = {name: f"ax = placed(ax); {code}; ax.set(**FRAME)" for name, code in FLAT.items()} | {
    "limits": "ax = placed(ax); ax.plot(x, x, 'o-'); ax.bar([1], [2]); ax.axis((0, 4 * w, 0, 4 * w))",
    "space": "ax = placed(ax, projection='3d'); ax.plot_surface(X, Y, X * Y / 4, cmap='viridis');"
    " ax.set(**FRAME, zlim=(0, 4)); ax.view_init(30, 40 * w - 100)",
}
# At w = 3: a place in quarters of the axes, and what pointing at it reads.
READINGS = {
    "hist": (3.5, 1, "x 3 – 4 y 3"),
    "image": (1.125, 2.125, f"−{-np.sin(3.375) * 2.125:.4f} x 1.1"),
    "contour": (1.5, 3, "3 – 6 x 1."),
    "dense": (3.5, 3, "x 3.5 y 3"),
    "branch": (2, 1, "x 2 y 2"),
    "limits": (1, 1, "x 3 y 3"),
}


@pytest.fixture(scope="session")
def marks(tmp_path_factory):
    content = tmp_path_factory.mktemp("marks") / "content"
    content.mkdir()
    (content / "book.toml").write_text("title = 'Marks'")
    for page, w in (("live", "slider(1, 1, 3, step=1)"), ("fixed", "3")):
        functions = (f"@figure('FIG-{page}-{n}')\ndef _(ax): {c}\n" for n, c in FIGURES.items())
        (content / f"{page}.py").write_text(SCRIPT.format(w=w) + "".join(functions))
        (content / f"{page}.md").write_text("".join(f"FIG-{page}-{n}: A\n\n" for n in FIGURES))
    assert main(["build", str(content.parent)]) == 0
    return (content.parent / "site").as_uri()


def pictures(tab, page):
    tab.until("!$('main').ariaBusy")
    tab.settle()
    found = {name: tab.picture(f"#FIG-{page}-{name} .panel > svg") for name in FIGURES}
    small = {name: image.resize((200, 140)) for name, image in found.items()}
    return {n: np.asarray(i.filter(ImageFilter.GaussianBlur(1.5)), float) for n, i in small.items()}


def test_each_kind_of_mark_is_painted_as_its_fixed_twin(tab, marks):
    tab.open(f"{marks}/fixed.html")
    wanted = pictures(tab, "fixed")
    tab.open(f"{marks}/live.html")
    assert "compiled" not in tab.value("$('#site-graph').textContent")
    assert tab.value("$$('[data-frames]').length") == 1  # the variants of the branch
    before = pictures(tab, "live")
    tab.value("$('input[name=w]').focus()")
    tab.press("End")
    after = pictures(tab, "live")
    for name, twin in wanted.items():
        apart = [(abs(each[name] - twin).max(axis=2) > 40).mean() for each in (before, after)]
        assert apart[1] < 0.005 and apart[0] > 0.03, (name, apart)


def test_pointing_at_a_mark_reads_its_values(tab, marks):
    tab.open(f"{marks}/live.html?w=3")
    tab.until("!$('main').ariaBusy")
    for name, (across, up, text) in READINGS.items():
        tab.centre(svg := f"#FIG-live-{name} .panel > svg")
        box, view = tab.value(f"[box('{svg}'), $('{svg}').getAttribute('viewBox').split(' ')]")
        left, top, width, _ = map(float, view)
        frame = tab.value(f"$('{svg} clipPath path').getAttribute('d')")
        x0, y0, x1, y1 = map(float, frame[1:].translate(str.maketrans("HV", "  ")).split()[:4])
        zoom = box["width"] / width
        x, y = x0 + across * (x1 - x0) / 4 - left, y0 + up * (y1 - y0) / 4 - top
        x, y = box["x"] + zoom * x, box["y"] + zoom * y
        tab.mouse((1, 1), (x + 1, y), (x, y))
        assert tab.until("$('.readout-card')?.textContent").startswith(text), name
    tab.open(f"{marks}/fixed.html")
    tab.hover("#FIG-fixed-mesh .panel > svg")
    assert tab.until("$('.readout-card b')?.textContent").startswith("≈")
