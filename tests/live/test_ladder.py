"""Which rung each part takes, and the check that drops a wrong one."""

import re
import subprocess
import zlib

import pytest
from books import COMMAND, ROOT, Project, move, tree
from oracle import N, block, every, probe, shown
from playwright.sync_api import expect

W = "w = slider(1, 0, 4, step=0.0001)\n"
FIGURE = '@figure("FIG-001")\ndef draw(ax):\n'


def rungs(project):
    parts = project.build().results["01-a"]["parts"]
    return {
        (part["lines"][0], part["rung"], part["states"])
        for part in parts
        if part["file"].endswith(".py")
    }


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            "import math\nz = max(math.exp(w), n) + np.array([n, w])[n % 2]",
            {(5, "traced", 240_006)},
        ),
        ("k = sum(range(n))\nz = k * w", {(4, "table", 6), (5, "traced", 240_006)}),
        ("import math\nz = math.comb(9, n) * w", {(5, "table", 6), (5, "traced", 240_006)}),
        (
            "def f(k):\n    return abs(k) if k % 2 else 0\nz = f(n) * w",
            {(6, "table", 6), (6, "traced", 240_006)},
        ),
        (
            "z = 'low' if n < 3 and not w else f'{w}' if w > 1 or n > 4 else '?'",
            {(4, "traced", 240_006)},
        ),
        ("z = np.average([n, w], weights=None) if 1 else 0", {(4, "traced", 240_006)}),
    ],
)
def test_only_what_cannot_be_traced_is_tabulated(tmp_path, code, expected):
    found = rungs(Project(tmp_path, "{{ z }}", N + W + code))
    assert {part for part in found if part[0] > 3} == expected


def test_the_cut_is_where_the_data_is_smallest(tmp_path):
    code = N + "draws = np.random.default_rng(0).random((20_000, n))\nz = draws.mean()"
    project = Project(tmp_path, "{{ z:.3f }}", code)
    assert len(project.html()) < 20_000
    assert not (project.site / "assets/tables").exists()


@pytest.mark.parametrize(
    ("line", "rung"),
    [
        ("ax.plot([0, n]); ax.set_title(f'$k$ = {n}')", "traced"),
        ("ax.plot([k * k for k in range(n)]); ax.set_title(f'$k$ = {n}')", "table"),
        ("ax.plot([0, 1], lw=n); ax.set_title(f'$k$ = {n}')", "traced"),
        ("ax.plot([0, n])[0].set_ydata([0, 1]); ax.set_title(f'$k$ = {n}')", "frames"),
        ("[ax.axvline(k) for k in range(n)]; ax.set_title(f'$k$ = {n}')", "table"),
        ("ax.plot([0, n]); ax.set_yscale('symlog'); ax.set_title(f'$k$ = {n}')", "frames"),
        ("ax.bar_label(ax.bar([0], [n])); ax.set_title(f'$k$ = {n}')", "traced"),
        ("ax.set_title(f'$k$ = {int(ax.plot([n])[0].get_ydata()[0])}')", "frames"),
    ],
)
def test_a_figure_takes_the_first_rung_that_is_right(page, tmp_path, line, rung):
    project = Project(tmp_path, "FIG-001", f"{N}{FIGURE}    {line}")
    assert {part for part in rungs(project) if part[0] == 3} == {(3, rung, 6)}
    page.goto(project.url())
    move(page, n=5)
    expect(page.locator("#FIG-001 .panel")).to_contain_text(re.compile(r"=\s*5"))


def test_a_wrong_rule_is_dropped_for_real_python(page, tmp_path):
    """This rule is right at the start, and at most other states."""
    code = """
        from explorable.live.value import RULES
        RULES[np.square] = lambda a: np.minimum(a * a, 30)
        z = np.square(n)
        """
    project = Project(tmp_path, probe("z"), N + code.replace("\n        ", "\n"))
    assert shown(page, project.url(), every(n=range(1, 7))) == [[str(n * n)] for n in range(1, 7)]
    whys = [part["why"] for part in project.build().results["01-a"]["parts"]]
    assert "its trace is not what Python gives when n = 6" in whys


def test_frames_are_fetched_from_disk_only_when_needed(page, tmp_path):
    code = """
        n = slider(1, 1, 40, step=1)
        @figure("FIG-001", frames=True)
        def draw(ax):
            ax.scatter(*np.random.default_rng(n).random((2, 900)), s=n)
            ax.set_title(f"frame {n}" if n != 30 else [][0])
        """
    project, asked = Project(tmp_path, "FIG-001", code), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(project.url())
    move(page, n=40)
    expect(page.locator("#FIG-001 .panel")).to_contain_text("frame 40")
    fetched = [url for url in asked if "/tables/" in url]
    assert 0 < len(fetched) <= 2 < len(list((project.site / "assets/tables").iterdir()))
    move(page, n=30)
    expect(page.locator("#FIG-001 .panel.undefined")).to_have_count(1)


def test_the_plots_of_a_block_follow_the_controls(page, tmp_path):
    code = "import matplotlib.pyplot as plt\nfor k in range(n // 3):\n    plt.figure(); plt.title(f'{k} of {n}')"
    page.goto(Project(tmp_path, block(code), N).url())
    expect(page.locator(".panel:visible")).to_have_count(1)
    move(page, n=6)
    expect(page.locator(".panel:visible")).to_contain_text(["0 of 6", "1 of 6"])
    move(page, n=1)
    expect(page.locator(".panel:visible")).to_have_count(0)


def test_one_core_and_several_give_the_same_site(tmp_path):
    code = "import time\nn = slider(1, 1, 99, step=1)\nrng = np.random.default_rng()\nz = [time.sleep(0.005) or rng.random(n).sum() * np.random.rand()]"
    one, several = (Project(tmp_path / name, "{{ z }}", code) for name in ("one", "several"))
    one.build(workers=1)
    several.build(workers=3)
    assert tree(one.site) == tree(several.site)


def test_explain_lists_lines_rung_cause_states_and_bytes(tmp_path):
    Project(tmp_path, "{{ z }}", N + "z = 0\nwhile z < n:\n    z += 2")
    done = subprocess.run(
        [*COMMAND, "build", tmp_path, "--explain"], cwd=ROOT, capture_output=True, text=True
    )
    assert re.search(
        r"01-a\n  content/01-a.py:2  traced  6 states of n  \d+ bytes\n"
        r"  content/01-a.py:4-5  table  6 states of n  [1-9]\d* bytes\n +because it branches on a live value\n",
        done.stdout,
    )


def test_arithmetic_after_real_python_warns_of_nothing(tmp_path):
    code = """
    import zlib
    a, b = slider(4, 0, 4, step=1), slider(1, 0, 4, step=1)
    k = zlib.crc32(bytes(int(a))) % 7
    y = np.sqrt(k + 6 - 3 * b)
    """
    project = Project(tmp_path, "Is {{ y:.0f }}.", code)
    built = subprocess.run([*COMMAND, "build", tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert built.returncode == 0 and "Warning" not in built.stdout + built.stderr
    assert f"Is {(zlib.crc32(bytes(4)) % 7 + 3) ** 0.5:.0f}." in project.text()
