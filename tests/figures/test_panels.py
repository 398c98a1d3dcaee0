"""Figures on constants: the backend, the margins and the limits."""

import io
import re

import matplotlib
import numpy as np
import pytest
from books import Project, move
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from explorable.figures.renderer import Renderer

X = np.linspace(0, 6, 30)
GRID = np.outer(np.sin(X), np.cos(X))
DRAWINGS = {
    "lines": lambda ax: ax.plot(X, np.sin(X), "o--", X, np.cos(X), "x-", lw=3, alpha=0.7),
    "scatter": lambda ax: ax.scatter(X, np.sin(X), s=20 * X, c=X, edgecolors="red"),
    "bars": lambda ax: ax.bar([1, 2], [3, -1], yerr=0.5, hatch="x", edgecolor="blue"),
    "contours": lambda ax: ax.contourf(GRID),
    "image": lambda ax: ax.imshow(GRID[:, ::-1] * X),
    "pie": lambda ax: ax.pie([1, 2, 3]),
    "arrows": lambda ax: ax.quiver(GRID[::5, ::5], GRID[::5, ::5].T),
    "box": lambda ax: ax.boxplot([X, X**2 / 4], patch_artist=True),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_the_backend_draws_what_agg_draws(page, name):
    with matplotlib.rc_context({**matplotlib.rcParamsDefault, "path.snap": False}):
        figure = Figure((5, 4), dpi=72)
        DRAWINGS[name](ax := figure.add_subplot(xticks=[], yticks=[]))
        ax.set(xticks=[], yticks=[])
        renderer = Renderer(figure.bbox.size, "t", len)
        renderer.follow_greys = False
        figure.draw(renderer)
        (canvas := FigureCanvasAgg(figure)).draw()
    page.set_content(f'<svg width="360" height="288">{renderer.markup()}</svg>')
    images = (
        Image.open(io.BytesIO(page.locator("svg").screenshot())),
        Image.fromarray(np.asarray(canvas.buffer_rgba())),
    )
    ours, theirs = (
        np.asarray(image.convert("RGB").filter(ImageFilter.GaussianBlur(2)), int)
        for image in images
    )
    assert abs(ours - theirs).mean() < 0.15 * abs(theirs - 255).mean()


@pytest.mark.parametrize(
    "call",
    [
        "ax.plot([-1000, 2.5]); ax.set(xlabel='x', ylabel='y')",
        "ax.bar(['a', 'b'], 1); ax.tick_params(labelrotation=45, color='red'); ax.grid(True); ax.set_xlabel('x')",
        "ax.plot([1, 900], [-5, 0.25]); ax.invert_xaxis(); ax.invert_yaxis(); ax.grid(True, ls=':'); ax.set_ylabel('y')",
        "ax.plot([1, 2]); ax.tick_params(right=True, top=True, direction='inout', labelsize=15, labelcolor='red', pad=9)",
        "ax.barh(['one word', 'b', '$x^2$'], 1); ax.tick_params(labeltop=True); ax.set_ylabel('y')",
        "ax.plot([3, 1]); ax.invert_yaxis(); ax.yaxis.set_major_formatter('{x}%'); ax.set_ylabel('y')",
    ],
)
def test_one_moving_tick_draws_what_matplotlibs_own_ticks_do(tmp_path, call):
    # Asking for the ticks makes matplotlib build, and then draw, each of them.
    text, code = figures(call, f"{call}; ax.get_xticklabels(); ax.get_yticklabels()")
    html = Project(tmp_path, text, code).html()
    quick, usual = (
        svg.replace(f"FIG-00{k}", "")
        for k, svg in enumerate(re.findall(r"</desc>(.*?)</svg>", html))
    )
    assert quick == usual


def figures(*bodies, before=""):
    code = before + "".join(
        f'\n@figure("FIG-{k:03}")\ndef draw(ax):\n    {body}' for k, body in enumerate(bodies)
    )
    return "\n\n".join(f"FIG-{k:03}" for k in range(len(bodies))), code


def test_no_label_is_cut_off_or_overlaps(page, tmp_path):
    text, code = figures(
        'ax.barh(["a rather long category", "b"], [1e8, 2e8]); ax.set_ylabel("kind")',
        'ax.plot([1, 2], [-123456, 5e5], label="one"); ax.legend(); ax.set(title="word " * 20, ylabel="y")',
        'ax.plot([1, 2]); ax.twinx().set(ylabel="right", ylim=(0, 90000)); ax.twiny().set_xlabel("top"); ax.set_title("t")',
        'ax.bar(["January", "February"], 1); ax.tick_params(axis="x", rotation=90); ax.set_xlabel("month")',
        'ax.figure.colorbar(ax.imshow([[1, 2e4]]), label="heat"); ax.text(0, -2, "above")',
        r'ax.loglog([1, 1e9], [1e-8, 1e9]); ax.set(xlabel=r"$\sqrt{\sigma^2_i} / \hat\theta$", title="損失")',
        'ax.bar(["United Kingdom", "United States", "Netherlands", "Switzerland", "Chad"], 1); ax.set_xlabel("x")',
        'ax.plot([0, 1], label=f"{10.0**w:,.0f}"); ax.legend(); ax.set_title(f"{10.0**w} " * 4)',
        before='w = slider(0, 0, 9, step=1, label="w")',
    )
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto(Project(tmp_path, text, code).url())
    move(page, w=9)
    problems = page.evaluate(
        """() => [...document.querySelectorAll(".panel svg")].flatMap((svg) => {
        const frame = svg.getBoundingClientRect();
        const texts = [...svg.querySelectorAll("text")].map((t) => [t.textContent, t.getBoundingClientRect()]);
        const inside = (b) => b.left > frame.left - 1 && b.right < frame.right + 1 && b.top > frame.top - 4 && b.bottom < frame.bottom + 4;
        const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 4 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 7;
        return texts.filter(([, a], i) => !inside(a) || (a.height < 30 && texts.slice(0, i).some(([, b]) => meet(a, b)))).map(([text]) => text); })"""
    )
    assert problems == []


def ticks(html, tag):
    svg = re.search(rf'<figure id="{tag}".*?</desc>.*?</svg>', html, re.S)[0]
    return [float(t.replace("−", "-")) for t in re.findall(r'anchor:end">([−\d.]+)<', svg)]


def test_free_limits_stay_still_over_all_states_unless_that_takes_a_fivefold_range(tmp_path):
    text, code = figures(
        "ax.plot([0, 10 * w])",
        "ax.plot([0, 10 * w**4])",  # reaches 810, so the axis follows
        "ax.plot([0, 10 * w]); ax.set_ylim(bottom=0)",
        "ax.plot([0, 10 * w]); ax.set_ylim(0, 10)",
        "ax.plot([0, w], [0, 10 * w]); ax.axis('equal')",
        before='w = slider(1, 0, 3, step=0.5, label="w")',
    )
    html = Project(tmp_path, text, code).html()
    assert [max(ticks(html, f"FIG-00{k}")) for k in range(5)] == [30, 10, 30, 10, 30]


def test_figures_share_no_id_no_style_and_no_settings(tmp_path):
    plain = 'ax.plot([1, 2], "o-")'
    text, code = figures(plain, f'import matplotlib; matplotlib.rc("lines", lw=9); {plain}', plain)
    html = Project(tmp_path, text, code).html()
    ids = re.findall(r' id="([^"]+)"', html)
    assert len(ids) == len(set(ids))
    assert "<style" not in html
    assert html.count("stroke-width:9") == 1


def test_labels_are_real_text_and_stay_text(page, tmp_path):
    text, code = figures(r'ax.set(title="</svg><b>&amp; 5$", xlabel=r"input $\hat y_i \leq 2$")')
    page.goto(Project(tmp_path, text, code).url())
    texts = page.locator("figure text").all_text_contents()
    assert {"</svg><b>&amp; 5$", "input ŷi ≤ 2"} <= set(texts)


def test_a_hundred_thousand_points_make_a_light_page(tmp_path):
    text, code = figures(
        "ax.scatter(x, y, s=1)",
        "ax.plot(np.cumsum(y))",
        before="x, y = np.random.randn(2, 100_000)",
    )
    assert len(Project(tmp_path, text, code).html()) < 600_000


def test_an_outlined_text_is_still_live_text(page, tmp_path):
    text, code = figures(
        'ax.text(0.5, 0.5, f"at {w}", path_effects=[withStroke(linewidth=3, foreground="w")])',
        before="from matplotlib.patheffects import withStroke\nw = slider(1, 0, 9, step=1)",
    )
    page.goto(Project(tmp_path, text, code).url())
    move(page, w=7)
    assert page.locator("figure text", has_text="at").all_text_contents() == ["at 7", "at 7"]


def test_frames_draw_one_sample_and_may_be_polar(page, tmp_path):
    code = """
        import matplotlib.pyplot as plt
        n, rng = slider(1, 1, 3, step=1), np.random.default_rng(0)
        @figure("FIG-001", frames=True)
        def draw(ax):
            fig = ax.figure
            ax.remove()
            ax = fig.add_subplot(projection="polar")
            ax.plot([0, n])
            ax.set_title(f"{n:02d} drew {rng.random():.4f}")
        """
    page.goto(Project(tmp_path, "FIG-001", code).url())
    for n in (2, 3, 1):
        move(page, n=n)
        expect(page.locator(".panel")).to_contain_text(
            f"0{n} drew {np.random.default_rng(0).random():.4f}"
        )


def test_a_plot_that_the_script_shows_by_habit_is_left_out(tmp_path):
    text, code = figures(
        "plt.plot([1])", before="import matplotlib.pyplot as plt; plt.plot([2]); plt.show()"
    )
    assert Project(tmp_path, text, code).html().count('class="panel"') == 1


def test_a_setting_that_is_changed_in_place_reaches_the_next_panel(tmp_path):
    text, code = figures("ax.plot([1, 2])")
    change = "import matplotlib\nmatplotlib.rcParams['figure.figsize'][0] = 9\n"
    assert 'viewBox="0 0 648 280"' in Project(tmp_path, text, change + code).html()
