"""Pointing at a figure shows its values. The places to point at are worked out from the data."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from explorable.cli import main

DATA = """
import zlib
import numpy as np
rng = np.random.default_rng(0)
x = np.linspace(0, 10, 400)
xs, ys = rng.uniform(1, 9, (2, 300))
cloud = rng.uniform(1, 4, (2, 5000))
small = np.arange(12).reshape(3, 4) * 1.25 - 2
X, Y = np.meshgrid(np.linspace(0.1, 9.9, 50), np.linspace(0.125, 9.875, 40))
Z = np.sin(X) * Y
"""
SCRIPT = f"""{DATA}
import pandas as pd
from matplotlib import colors
from explorable import figure, slider
w = slider(1, 1, 4, step=1)
FRAME = dict(xlim=(0, 10), ylim=(0, 10))
IMAGE = dict(extent=(0, 10, 0, 10), origin="lower", aspect="auto")
"""
FRAMED = {
    "curve": "ax.plot(x, 5 + 4 * np.sin(x), label='wave $y_1$'); ax.legend(); ax.set_xlabel('<i>time</i>')",
    "points": "ax.plot([1, 2.125, 8], [3, 7.0625, 1], 'o-', label='secret'); ax.scatter([6, 77.75], [9, 9], c=[0.375, 2])",
    "markers": "ax.scatter(xs, ys, marker='^', s=9)",
    "cloud": "ax.scatter(*cloud)",
    "live": "ax.plot(x, w * x / 4); ax.scatter([2, 8], [2 * w, 9], c=[w / 8, 1])",
    "tabled": "ax.plot([1, 5, 9], [1, zlib.crc32(bytes(w)) % 9 + 0.5, 1], 'o')",
    "dense": "ax.scatter(np.append(cloud[0], 8), np.append(cloud[1], 2.25 * w))",
    "hist": "ax.hist([0.5, 1, 3, 3, 3, 2 * w + 1], bins=5, range=(0, 10))",
    "loop": "[ax.plot([k + 1], [5], 'o') for k in range(w)]",
    "branch": "ax.plot([3], [w], 'o') if w < 2 else ax.bar([3], [w])",
    "large": "ax.imshow(Z, **IMAGE)",
    "clipped": "ax.pcolormesh(X, Y, Z, vmin=-2, vmax=2)",
    "symlog": "ax.imshow(Z, norm=colors.SymLogNorm(1), **IMAGE)",
    "spins": "ax.imshow(np.sign(Z), cmap='gray', **IMAGE)",
    "traced": "ax.imshow(Z * w, **IMAGE)",
    "carried": "ax.imshow(np.sin(X) * Y * float(len(bytes(w).hex())), **IMAGE)",
    "bent": "ax.pcolormesh([0, 1, 4, 8, 10], [0, 2, 3, 10], small * w)",
    "bands": "ax.contourf(X, Y, X, [2, 4, 6], extend='both')",
    "levels": "ax.contour(X, Y, X * w, [-5, 4, 8])",
    "frames": "ax.plot([2, 4], [w, 1.5 * w], 'o')",
}
UNFRAMED = {
    "cells": "ax.figure.colorbar(ax.imshow(small), label='heat'); ax.set_xticks(range(4), list('abcd'))",
    "bars": "ax.barh(['pears', 'figs'], [3.5, 1234567], left=1); ax.set(xlim=(0, 2e6), ylim=(-1, 2))",
    "log": "ax.loglog([1, 20, 1000], [1e-6, 3e-5, 1e-3], 'o'); ax.set(xlim=(1, 1e3), ylim=(1e-6, 1e-3))",
    "limits": "ax.plot([3], [4], 'o'); ax.scatter(xs / 9, ys / 9); ax.plot([4], [w], 's'); ax.set(xlim=(0, 5 * w), ylim=(0, 5 * w))",
    "dates": "ax.plot(pd.date_range('2024-02-27', periods=5).to_numpy(), range(5), 'o'); ax.margins(0)",
    "months": "pd.Series(range(5), pd.date_range('2023-11', periods=5, freq='MS')).plot(ax=ax, marker='o', ylim=(0, 4))",
    "weekdays": "pd.Series(range(9), pd.bdate_range('2024-02-27', periods=9)).plot(ax=ax, ylim=(0, 8))",
    "weeks": "pd.Series(range(9), pd.date_range('2024-02-25', periods=9, freq='W')).plot(ax=ax, ylim=(0, 8))",
    "twin": "ax.set(**FRAME); twin = ax.twinx(); twin.plot([5], [250], 'o'); twin.set(ylim=(0, 1000), ylabel='right')",
    "polar": "fig = ax.figure; ax.remove(); ax = fig.add_subplot(projection='polar'); ax.plot([np.pi / 2], [w], 'o'); ax.set_rlim(0, 5)",
    "diagram": "ax.plot([5], [5], 'o'); ax.set(**FRAME); ax.axis('off')",
    "no-ticks": "ax.plot([5], [5], 'o'); ax.set(**FRAME, yticks=[])",
}
FIGURES = {name: f"{code}; ax.set(**FRAME)" for name, code in FRAMED.items()} | UNFRAMED
# Scrolls to a figure, and gives the place in the window of some shares of its axes.
PLACE = """(figure, [across, up]) => {
  figure.scrollIntoView({block: "center", behavior: "instant"});
  const {x, y, width, height} = figure.querySelector("clipPath path").getBBox();
  const at = new DOMPoint(x + across * width, y + (1 - up) * height)
    .matrixTransform(figure.querySelector(".panel svg").getScreenCTM());
  return new Promise((done) => requestAnimationFrame(() => setTimeout(done, 0, [at.x, at.y])));
}"""

exec(DATA, data := {})


def built(folder, files, *options):
    (folder / "content").mkdir()
    for name, text in files.items():
        (folder / "content" / name).write_text(text, encoding="utf-8")
    assert main(["build", str(folder), *options]) == 0
    return folder / "site"


@pytest.fixture(scope="module")
def plots(tmp_path_factory):
    script = SCRIPT + "".join(
        f"@figure('FIG-{name}', frames={name == 'frames'})\ndef _(ax):\n    {code}\n"
        for name, code in FIGURES.items()
    )
    text = "# Plots\n\n" + "".join(f"FIG-{name}: A plot\n\n" for name in FIGURES)
    files = {"book.toml": "title = 'Plots'", "1.md": text, "1.py": script, "2.md": "# Words"}
    return built(tmp_path_factory.mktemp("plots"), files) / "1.html"


def place(page, name, x, y):
    """The place of a point, given in tenths of the axes."""
    return page.locator(f"#FIG-{name}").evaluate(PLACE, [x / 10, y / 10])


def point(page, name, x, y):
    page.mouse.move(1, 1)
    page.mouse.move(*place(page, name, x, y))
    return page.locator(".readout-card")


def numbers(card):
    expect(card).to_be_visible()
    texts = card.locator("b").all_text_contents()
    return [float(text.replace("−", "-").lstrip("≈ ")) for text in texts]


def opened(page, plots, w=1):
    page.goto(f"{plots.as_uri()}?w={w}")
    page.evaluate("document.fonts.ready")
    expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")


EXACT = [
    ("points", 1, (2.1, 7), "x 2.125 y 7.0625"),
    ("points", 1, (6, 9), "0.375 x 6 y 9"),
    ("live", 3, (2, 6), "0.375 x 2 y 6"),
    ("tabled", 2, (5, data["zlib"].crc32(bytes(2)) % 9 + 0.5), None),
    ("dense", 3, (8, 6.75), "x 8 y 6.75"),
    ("hist", 1, (3, 1), "x 2 – 4 y 4"),
    ("hist", 3, (3, 1), "x 2 – 4 y 3"),
    ("loop", 3, (3, 5), "x 3 y 5"),
    ("branch", 1, (3, 1), "x 3 y 1"),
    ("branch", 4, (3, 1), "x 3 y 4"),
    ("bent", 2, (5, 2.3), "11 x 6 y 2.5"),
    ("spins", 1, (4.5, 5.1), "−1 x 4.5 y 5.125"),
    ("clipped", 1, (1.5, 9.1), "≥ 1.984 x 1.5 y 9.125"),
    ("frames", 3, (4, 4.5), "x 4 y 4.5"),
    ("cells", 1, (6, 9), "heat 0.5 x c y 0"),
    ("bars", 1, (3, 6.67), "y figs x 1234567"),
    ("log", 1, (np.log10(20) / 0.3, np.log10(30) / 0.3), "x 20 y 3e−5"),
    ("limits", 2, (3, 4), "x 3 y 4"),
    ("limits", 4, (2, 2), "x 4 y 4"),
    ("dates", 1, (5, 5), "x 2024-02-29 y 2"),
    ("months", 1, (5, 5), "x 2024-01 y 2"),
    ("weekdays", 1, (5, 5), "x 2024-03-04 y 4"),
    ("weeks", 1, (5, 5), "x 2024-03-24 y 4"),
    ("twin", 1, (5, 2.5), "x 5 right 250"),
    ("polar", 3, (5, 8), "θ 90° r 3"),
    ("no-ticks", 1, (5, 5), "x 5"),
]


def test_each_kind_of_mark_gives_its_values(page, plots):
    wrong = []
    for w in range(1, 5):
        opened(page, plots, w)
        for name, _, at, text in (case for case in EXACT if case[1] == w):
            try:
                expect(point(page, name, *at)).to_have_text(text or "x {} y {}".format(*at))
            except AssertionError:
                wrong.append((name, w, page.locator(".readout-card").all_text_contents()))
    assert wrong == []


def test_a_place_on_a_curve_is_right_to_its_last_digit(page, plots):
    opened(page, plots, 3)
    for x in np.random.default_rng(1).uniform(0.2, 9.8, 12):
        for name, curve in (("curve", lambda x: 5 + 4 * np.sin(x)), ("live", lambda x: 0.75 * x)):
            card = point(page, name, x, curve(x))
            across, up = numbers(card)
            digits = [len(text.partition(".")[2]) for text in card.locator("b").all_text_contents()]
            near = curve(across + np.linspace(-1, 1) * 10.0 ** -max(digits[0], 2) / 2)
            assert abs(across - x) < 0.4
            assert abs(near - up).min() <= 10.0 ** -max(digits[1], 1), (name, x)
    expect(point(page, "curve", 0.5, 6.9)).to_contain_text("wave y_1 <i>time</i> 0.")


def test_many_fixed_points_are_read_from_the_drawing(page, plots):
    opened(page, plots, 2)
    points = np.column_stack([data["xs"], data["ys"]])
    for at in points[:5]:
        assert abs(points - numbers(point(page, "markers", *at))).max(axis=1).min() < 0.01
    assert abs(points / 9 - numbers(point(page, "limits", 0.5, 0.5))).max(axis=1).min() < 0.01
    assert numbers(point(page, "cloud", 2, 3)) == pytest.approx([2, 3], abs=0.1)


def test_a_large_heat_map_is_read_to_a_step_of_its_colours(page, plots):
    opened(page, plots, 3)
    rng = np.random.default_rng(2)
    for row, column in rng.integers([40, 50], size=(4, 2)):
        x, y, z = (data[name][row, column] for name in "XYZ")
        for name, factor, slack in [
            ("large", 1, 0.1),
            ("symlog", 1, 0.2),
            ("traced", 3, 1e-3),
            ("carried", 6, 0.8),
        ]:
            value, *at = numbers(point(page, name, x, y))
            assert value == pytest.approx(factor * z, abs=slack), name
            assert at == pytest.approx([x, y], abs=0.011), name


def test_a_contour_gives_its_level(page, plots):
    opened(page, plots, 2)
    for x, band in ((1, "≤ 2"), (3, "2 – 4"), (8, "≥ 6")):
        expect(point(page, "bands", x, 5).locator("b").first).to_have_text(band)
    assert numbers(point(page, "levels", 4, 5))[:2] == [8, 4]


def test_what_the_figure_does_not_show_is_neither_read_nor_published(page, plots):
    opened(page, plots)
    for name, *at in (("diagram", 5, 5), ("loop", 3, 5), ("curve", 1.5, 1), ("cloud", 8, 8)):
        expect(point(page, "points", 1, 3)).to_be_visible()
        page.mouse.move(*place(page, name, *at))
        page.evaluate("new Promise((done) => setTimeout(done, 200))")
        expect(page.locator(".readout-card")).to_have_count(0)
    assert not re.search(r"secret|77\.75", plots.read_text(encoding="utf-8"))


def test_it_loads_on_first_use_and_follows_a_control(page, plots, axe):
    loaded = []
    page.on("request", lambda request: loaded.append(request.url))
    opened(page, plots)
    page.mouse.move(5, 300)
    assert not any("readouts" in url for url in loaded)
    assert "readouts" not in plots.with_name("2.html").read_text(encoding="utf-8")
    page.locator("#FIG-hist [name=w]").focus()
    expect(card := point(page, "hist", 3, 1)).to_have_text("x 2 – 4 y 4")
    page.keyboard.press("ArrowRight")
    expect(card).to_have_text("x 2 – 4 y 3")
    assert axe(page) == []
    page.keyboard.press("Escape")
    expect(card).to_have_count(0)


def test_a_tap_shows_values_clear_of_the_finger(new_page, plots):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    opened(page, plots)
    x, y = place(page, "points", 8, 1)
    page.touchscreen.tap(x + 12, y + 8)
    expect(card := page.locator(".readout-card")).to_have_text("x 8 y 1")
    expect(card).to_be_in_viewport(ratio=1)
    box = card.bounding_box()
    assert box["y"] + box["height"] < y - 30
    page.touchscreen.tap(3, y)
    expect(card).to_have_count(0)
    x, y = place(page, "hist", 4, 3)
    page.touchscreen.tap(x + 10, y)
    expect(card).to_have_text("x 2 – 4 y 4")


def test_one_file_reads_a_blocks_plot_in_its_language(tmp_path, page):
    block = "```python run\nimport matplotlib.pyplot as plt\nplt.bar([1.5], [2.25]); plt.axis((0, 3, 0, 3));\n```"
    site = built(tmp_path, {"book.toml": "title = 'B'\nlanguage = 'de'", "1.md": block})
    (tmp_path / "alone.md").write_text(block)
    assert main(["build", str(tmp_path / "alone.md")]) == 0
    for file, text in (
        (site / "1.html", "x 1,5 y 2,25"),
        (tmp_path / "alone.html", "x 1.5 y 2.25"),
    ):
        page.goto(file.as_uri())
        page.evaluate("document.fonts.ready")
        page.mouse.move(*page.locator(".plots").evaluate(PLACE, [0.5, 0.5]))
        expect(page.locator(".readout-card")).to_have_text(text)
