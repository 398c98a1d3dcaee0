"""Axes that rescale, figures whose calls vary, and marks that are too many for SVG."""

import random
import re

import numpy as np
import pytest
from books import Project
from figures.test_marks import book, differing, pictures
from matplotlib.figure import Figure
from oracle import block, shown

PYPLOT = "import matplotlib.pyplot as plt\n"
THREE = "".join(f"{name} = slider(1, 0.02, 2, step=0.02)\n" for name in "abc")
LABELS = """(axis) => [...document.querySelectorAll("[data-ticks]")][axis].querySelectorAll("text").values()
    .filter((text) => !text.closest("[display=none]")).map((text) => text.textContent).toArray()"""


def figure(path, code, body):
    return Project(path, "FIG-001", f'{code}\n@figure("FIG-001")\ndef draw(ax):\n    {body}')


def rungs(project):
    return {part["rung"] for part in project.build().results["01-a"]["parts"]}


@pytest.mark.parametrize("scale", ["linear", "log"])
def test_live_ticks_are_matplotlibs_on_seeded_ranges(page, tmp_path, scale):
    rng = random.Random(scale)
    lows = [
        rng.uniform(-1 if scale == "linear" else 0.1, 1) * 10 ** rng.randint(-7, 8)
        for _ in range(80)
    ]
    ends = np.array(
        [(low, low + abs(low) * 10 ** rng.uniform(-1, 9 if scale == "log" else 2)) for low in lows]
    )
    code = f"k = slider(0, 0, 79, step=1)\nends = np.array({ends.tolist()})"
    project = figure(tmp_path, code, f"ax.set_xscale('{scale}'); ax.set_xlim(*ends[k])")
    shown(page, project.url(), [])
    bins = int(re.search(r'"bins":(\d+)', project.html())[1])
    for k, (low, high) in enumerate(ends):
        axis = Figure().add_subplot(xscale=scale, xlim=(low, high)).xaxis
        axis.get_major_locator().set_params(**{"nbins" if scale == "linear" else "numticks": bins})
        if scale == "linear":
            axis.axes.ticklabel_format(scilimits=(-5, 7), useOffset=False)
        ticks = axis._update_ticks()
        wanted = [tick.label1.get_text() for tick in ticks] + [
            axis.get_major_formatter().get_offset()
        ]
        wanted = [
            re.sub(r"\\mathdefault|[${}^]", "", text).replace("\\times", "×") for text in wanted
        ]
        page.locator("input[type=range]").fill(str(k))
        found = [text.replace(" ", "") for text in page.evaluate(LABELS, 0)]
        assert sorted(found) == sorted(text.replace("-", "−") for text in wanted if text), (
            low,
            high,
        )


def test_data_that_no_sampled_state_reached_is_not_clipped(page, tmp_path):
    body = "ax.plot([0, 1], [0, a + 50 * np.exp(-(((b - 0.74) ** 2 + (c - 1.36) ** 2) * 1e4))]); ax.plot(0.5, 1, 'o')"
    project = figure(tmp_path, THREE, body)
    heights = "() => ['[data-mark]', '[data-view] use', 'clipPath path'].map((s) => document.querySelector(`.panel ${s}`)).map((e) => e.matches('use') ? e.getBoundingClientRect().y : e.getBBox().y)"
    shown(page, project.url(), [{"a": 2}])
    _, dot, top = page.evaluate(heights)
    still = page.evaluate(LABELS, 0)
    shown(page, project.url(), [{"b": 0.74, "c": 1.36}])
    line, moved_dot, _ = page.evaluate(heights)
    assert top < line < top + 15
    assert moved_dot > dot + 50
    assert page.evaluate(LABELS, 0) == ["0", "20", "40"] != still


def test_an_interact_style_block_is_compiled_with_its_loops_and_subplots(page, tmp_path):
    code = """def f(n, kind, amp):
    t = np.linspace(0, 6, 50)
    fig, (top, bottom) = plt.subplots(2, 1, sharex=True, figsize=(5, 4))
    for k in range(n):
        line, = top.plot(t, amp * np.sin(t + k))
    if kind == "hist":
        counts, edges, _ = bottom.hist(3 + amp * np.cos(t), bins=5)
        bottom.plot(edges[1:], counts, "k")
    else:
        plt.scatter(t, amp * t, c=t, cmap=plt.cm.plasma)
    plt.suptitle(f"{n} waves of $A = {amp:.2f}$")
    plt.show()
f(n, kind, a * b)"""
    controls = f"{PYPLOT}{THREE}n = slider(3, 0, 60, step=1)\nkind = choice({{'hist': 'hist', 'dots': 'dots'}})"
    project = Project(tmp_path, block(code), controls)
    assert rungs(project) == {"traced", "compiled"}
    for state, lines, dots in [({"n": 57, "kind": "dots"}, 57, 50), ({"n": 0, "a": 0.5}, 1, 0)]:
        shown(page, project.url(), [state])
        assert page.locator(".panel.undefined").count() == 0
        assert page.locator("[data-mark^=line]:visible").count() == lines
        assert page.locator("[data-mark^=points] > :visible").count() == dots
        title = f"{state['n']} waves of A = {state.get('a', 1):.2f}"
        assert title in page.locator(".panel").text_content()


def test_a_function_may_make_its_own_figures(tmp_path):
    code = (
        f'{PYPLOT}@figure("FIG-001")\ndef f():\n    plt.subplots(1, 2); plt.figure(); plt.plot([1])'
    )
    assert Project(tmp_path, "FIG-001", code).html().count('class="panel"') == 2


@pytest.mark.parametrize(
    "body",
    [
        "ax.plot([0, n]); low, high = ax.get_ylim(); ax.set_title('%.1f' % high)",
        "ax.plot([0, n]); ax.text(0, ax.get_ylim()[1], 'top'); ax.set_title('%.1f' % (1.05 * n))",
        "import pandas; pandas.Series([0, n]).plot(ax=ax, title='%.1f' % (1.05 * n))",
    ],
)
def test_what_asks_matplotlib_for_numbers_still_follows(page, tmp_path, body):
    project = figure(tmp_path, "n = slider(2, 1, 6, step=1)", body)
    shown(page, project.url(), [{"n": 4}])
    assert "4.2" in page.locator(".panel").text_content()


def test_contours_below_zero_are_dashed(page, tmp_path):
    body = "ax.contour(np.add.outer(np.arange(5.0), np.arange(5.0)) - n, [-2.5, -0.5, 1.5], colors='k')"
    shown(page, figure(tmp_path, "n = slider(2, 1, 6, step=1)", body).url(), [{"n": 4}])
    dashes = page.locator("[data-mark] path").evaluate_all(
        "all => all.map(p => p.style.strokeDasharray != 'none')"
    )
    assert dashes == [True, True, False]


def test_marks_drawn_on_a_canvas_look_as_matplotlib_draws_them(page, tmp_path):
    grid = "u, v = np.meshgrid(np.linspace(0, 4, 70), np.linspace(0, 4, 70)); ax.set(xlim=(-1, 6), ylim=(-1, 6)); "
    kinds = {
        "points": grid + "ax.scatter(u + w * np.sin(v) / 3, v, c=np.sin(w * u), s=30)",
        "faint": grid + "ax.plot((u + w * v / 9).ravel(), v.ravel(), 'o', alpha=0.1, mew=0)",
        "mesh": grid + "ax.pcolormesh(u + w * np.sin(v) / 3, v, np.cos(w * u))",
        "line": "t = np.linspace(0, 4, 50_000); ax.plot(t, np.sin(3000 * t) * np.sin(w * t)); ax.set_ylim(-2, 2)",
    }
    shown(page, book(tmp_path / "live", 5, "traced", kinds).url(), [{"n": 2}])
    assert page.locator("[data-mark] image").count() == 3
    page.wait_for_timeout(200)
    moved = pictures(page, kinds)
    page.goto(book(tmp_path / "plain", 2, None, kinds).url())
    assert differing(moved, pictures(page, kinds), allowed=150) == {}


@pytest.mark.parametrize("others", ["0", "b + c"])
def test_a_marker_at_a_slider_can_be_dragged_on_any_rung(page, tmp_path, others):
    body = f"if a + {others} > 0: ax.plot(a, a * a, 'o'); ax.plot(a + 0.1, 0, 'o'); ax.set(xlim=(0, 3), ylim=(0, 4))"
    project = figure(tmp_path, THREE, body)
    assert rungs(project) == {"traced", "table" if others == "0" else "compiled"}
    shown(page, project.url(), [{"a": 1}])
    box = page.locator(".handle").bounding_box()
    page.mouse.move(x := box["x"] + 20, y := box["y"] + 20)
    page.mouse.down()
    page.mouse.move(x + 80, y)
    assert 1.4 < float(page.locator("input[type=range][name=a]").input_value()) < 1.6


@pytest.mark.parametrize("guard", ["pass", "assert k >= 0"])
@pytest.mark.parametrize(("most", "rung"), [(1.1, None), (3, "frames")])
def test_a_range_far_below_the_starting_one_keeps_its_shape(page, tmp_path, guard, most, rung):
    body = f"{guard}; ax.plot(t, np.exp(k * t) * np.sin(t))"
    times = "\nt = np.linspace(0, 20, 200)"
    live = figure(tmp_path / "live", f"k = slider({most}, 0, {most}, step=0.1){times}", body)
    assert ("frames" in rungs(live)) == bool(rung)
    heights = """() => { const path = [...document.querySelectorAll(".panel path")].reduce((a, b) => a.getAttribute("d").length > b.getAttribute("d").length ? a : b);
        return [path.getBBox().height, path.getTotalLength()]; }"""
    page.goto(figure(tmp_path / "plain", f"k = 0{times}", body).url())
    wanted = page.evaluate(heights)
    shown(page, live.url(), [{"k": 0}])
    assert page.evaluate(heights) == pytest.approx(wanted, rel=0.1)


@pytest.mark.parametrize(("points", "rung"), [(50, "table"), (5000, "compiled")])
def test_a_few_states_are_compiled_if_their_table_would_be_heavy(tmp_path, points, rung):
    code = f"k = slider(1, 0, 50, step=1)\nt = np.linspace(0, 1, {points})"
    assert rung in rungs(figure(tmp_path, code, "ax.plot(np.sin(k * t) if k else t)"))


def test_a_picked_marker_drags_the_first_slider_of_its_sum(page, tmp_path):
    body = "ax.plot(a + b, 1, 'o', picker=True); ax.plot(a + c, 2, 'o'); ax.set(xlim=(0, 6), ylim=(0, 4))"
    shown(page, figure(tmp_path, THREE, body).url(), [{"b": 2}])
    box = page.locator(".handle").bounding_box()
    page.mouse.move(x := box["x"] + 20, y := box["y"] + 20)
    page.mouse.down()
    page.mouse.move(x + 40, y)
    a, b = (float(page.locator(f"[type=range][name={name}]").input_value()) for name in "ab")
    assert 1.4 < a < 1.6 and b == 2


@pytest.mark.parametrize("live", [True, False])
def test_a_reader_can_unfold_the_code_behind_a_figure(page, tmp_path, live):
    code = (
        THREE * live
        + "unused = 1\nk = 5\nk = 2\n# Why.\ndef f(): return [k]\nys = f()\nys.append(3)"
    )
    project = figure(tmp_path, code, "ax.plot(ys)")
    assert 'class="behind"' not in project.html()
    assert project.build().results["01-a"]["figures"][0]["preamble"] == ""
    project.write("book.toml", 'title = "Book"\nshow_code = true')
    page.goto(project.url())
    page.locator("#FIG-001 summary").click()
    listed = page.locator("#FIG-001 pre").text_content()
    assert code.partition("k = 5\n")[2] in listed and "ax.plot(ys)" in listed
    assert not live or ("unused" not in listed and "k = 5" not in listed)
