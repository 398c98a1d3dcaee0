"""Pages of a million states, whose Python runs in the browser."""

import gzip
import random
import re

import numpy as np
import pytest
from books import ROOT, Project, move
from oracle import Plain, block, probe, shown
from playwright.sync_api import expect

from explorable import library
from explorable.compile.natives import FUNCTIONS
from explorable.library.registry import STAND_INS

SLIDERS = "".join(f"{name} = slider(50, 1, 100, step=1)\n" for name in "abc")
IMPORTS = (
    "from scipy import integrate, interpolate, linalg, ndimage, optimize, signal, special, stats\n"
)
FAMILIES = {
    "language": "z, k = 0, a\nwhile k != 1 and z < b * c:\n    k, z = (3 * k + 1 if k % 2 else k // 2), z + 1",
    "module": "from helpers import Counter\nz = Counter(a).after(b + c)",
    "arrays": "m = np.zeros((a % 5 + 2, 3)); m[0] = b; m[m == 0] = c; m[-1, 1:] += a\nz = np.linalg.svd(m, compute_uv=False)[0]",
    "fft": "z = abs(np.fft.rfft(np.sin(np.arange(a + 9) * b / c))).max()",
    "draws": "rng = np.random.default_rng(a)\nz = rng.normal(0, b, c).sum() + rng.poisson(b)",
    "legacy": "first = np.random.rand(3)\nz = np.random.randn(a).sum() * b + np.random.randint(c) + first[0]",
    "unseeded": "rng = np.random.default_rng()\nz = 0 * rng.random(a).sum() + b * c",
    "special": "z = special.gammainc(a / 9, b / 9) + special.jv(1, c / 9)",
    "stats": "z = stats.beta(a, b).ppf(c / 101) + stats.binom.cdf(a, 100, b / 101)",
    "solve_ivp": "z = integrate.solve_ivp(lambda t, y: [y[1], -a / 9 * y[0] - b / 99 * y[1]], (0, 9), [c, 0]).y[0, -1]",
    "quad": "z, _ = integrate.quad(lambda x: np.exp(-a * x / 9) * np.cos(b * x / 9), 0, c / 9)",
    "optimize": "z = optimize.brentq(lambda x: x**3 + a * x - b * c, 0, 99)",
    "expm": "z = linalg.expm(np.array([[-a, b], [c, -b]]) / 99)[0, 1]",
    "filters": "z = ndimage.gaussian_filter1d(signal.lfilter([1], [1, -a / 101], np.ones(b + 1)), c / 9)[-1]",
    "spline": "z = float(interpolate.CubicSpline([0, 1, 2, 3], [0, a, b, 1])(c / 41.3))",
}
HELPERS = """
STEP = 3
class Counter:
    def __init__(self, start): self.at = start
    def after(self, turns):
        for _ in range(turns): self.at += STEP if self.at % 2 else 1
        return self.at
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("compiled"), helpers_py=HELPERS)
    for number, code in enumerate(FAMILIES.values(), 2):
        project.chapter(probe("z:.5f"), SLIDERS + IMPORTS + code, f"{number}-p")
    project.build()
    return project


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_works_at_a_million_states(page, book, family, monkeypatch):
    monkeypatch.syspath_prepend(book.path / "content")
    rng, file = random.Random(0), book.site / f"{list(FAMILIES).index(family) + 2}-p.html"
    states, expected = [{name: rng.randint(1, 100) for name in "abc"} for _ in range(25)], []
    for state in states:
        (plain := Plain(state)).run(SLIDERS + IMPORTS + FAMILIES[family])
        expected.append([plain.text("z:.5f")])
    assert shown(page, file.as_uri(), states) == expected
    scripts = re.findall(
        r'"compiled",0,\[\],\[[^\]]*\],"(\w+)"', html := file.read_text(encoding="utf-8")
    )
    script = (book.site / f"assets/tables/{scripts[0]}.js").read_bytes()
    assert len(gzip.compress(html.encode())) + len(gzip.compress(script)) < 40_000


def test_the_shared_script_stays_small(book):
    assert len(gzip.compress((book.site / "assets/live.js").read_bytes())) < 20_000


def test_a_figure_follows_compiled_code(page, tmp_path):
    code = """
@figure("FIG-001")
def draw(ax):
    path = [a]
    while path[-1] < b + c:
        path.append(path[-1] + 9)
    ax.plot(path, "o")
    ax.set(xlim=(0, 30), ylim=(0, 220), title=f"$k$ = {len(path)}")
"""
    page.goto(Project(tmp_path, "FIG-001", SLIDERS + code).url())
    move(page, a=1, b=100)
    expect(page.locator("#FIG-001 .panel")).to_contain_text(re.compile(r"=\s*18"))
    expect(page.locator('#FIG-001 [data-mark^="points"] > :not([display])')).to_have_count(18)


def test_an_endless_loop_or_a_bad_index_costs_only_its_own_outputs(page, tmp_path):
    code = (
        "z = a\nwhile z != b + c:\n    z += 1\ny = list(range(c))[a - 2]\nx = sum(range(a)) + b + c"
    )
    url = Project(tmp_path, probe("z") + probe("y") + probe("x"), SLIDERS + code).url()
    assert shown(page, url, [{"a": 9, "b": 1, "c": 2}, {"a": 3}]) == [
        ["undefined", "undefined", "39"],
        ["3", "1", "6"],
    ]


def test_the_authors_strings_and_names_stay_data(page, tmp_path):
    code = r"""
class Thing: pass
eval, constructor, this = Thing(), {"__proto__": "</script>`${x}`\\"}, "\u2028\"'"
eval.__proto__ = eval.prototype = 0
for _ in range(a): eval.prototype += b * c
print(constructor["__proto__"], this, eval.prototype)"""
    project = Project(tmp_path, block(code.replace("eval", "window")), SLIDERS)
    assert shown(page, project.url(), [{"a": 2}]) == [["</script>`${x}`\\ \u2028\"' 5000\n"]]
    (script,) = (project.site / "assets/tables").iterdir()
    assert not re.search(r"\beval\b|\bFunction\b|</script", script.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("z = [k for k in {a, b, 99}][0]", "the order of a set"),
        ("z = repr(np.arange(a) * b)", "an array"),
        ("z = np.int64(a) ** 12 % b if a else 0", "past 2**53"),
        (
            "from scipy import integrate\nz = integrate.solve_ivp(lambda t, y: -y, (0, a), [b], 'Radau').y[0, -1]",
            "this form of solve_ivp",
        ),
        (
            "from explorable.library import special\nspecial._STIRLING = (0,)\nimport math\nz = math.lgamma(a / b)",
            "does not give what Python gives",
        ),
    ],
)
def test_what_the_runtime_would_get_wrong_falls_to_a_table(tmp_path, code, cause):
    sliders = "a = slider(9, 1, 30, step=1); b = slider(9, 1, 30, step=1)\n"
    parts = Project(tmp_path, "{{ z }}", sliders + code).build().results["01-a"]["parts"]
    assert "compiled" not in {part["rung"] for part in parts}
    assert any(part["rung"] == "table" for part in parts)
    assert cause in str(parts)


def test_compiled_code_carries_no_rows_of_a_data_file(tmp_path):
    code = SLIDERS + "marks = np.loadtxt('marks.csv')\nz = len([m for m in marks if m > a + b - c])"
    project = Project(tmp_path, "{{ z }}", code, **{"marks.csv": "41.5\n77.25\n12.125"})
    assert "publish_data = true" in project.faults()[0]


def test_the_manual_lists_what_is_compiled():
    library.load()
    paths = {path for path in STAND_INS | FUNCTIONS if not path.startswith("explorable.")}
    manual = (ROOT / "docs/compiled.md").read_text(encoding="utf-8").partition("## Functions")[2]
    rows = re.findall(r"(?m)^\| `([\w.]+)` \| (.*) \|$", manual)
    assert {f"{module}.{name}" for module, names in rows for name in names.split(", ")} == paths


def test_a_long_loop_of_floats_is_compiled_and_not_unrolled(page, tmp_path):
    code = f"{SLIDERS}z = c / 100\nfor _ in range(2000):\n    z += np.tanh(a / b - z) / 999"
    project, state = Project(tmp_path, probe("z:.5f"), code), {"a": 9, "b": 4, "c": 1}
    (plain := Plain(state)).run(code)
    assert shown(page, project.url(), [state]) == [[plain.text("z:.5f")]]
    assert '"compiled"' in project.html()
    assert len(project.html()) < 20_000


def test_a_long_loop_of_integers_is_compiled_too(page, tmp_path):
    project = Project(tmp_path, probe("z:d"), SLIDERS + "z = sum(k * a % b for k in range(9000))")
    assert shown(page, project.url(), [{"a": 7, "b": 11}]) == [
        [str(sum(k * 7 % 11 for k in range(9000)))]
    ]
    assert len(project.html()) < 30_000


def test_a_long_rehearsal_does_not_count_against_the_step_that_asked_for_it(tmp_path):
    loop = "z = c / 100\nfor _ in range(2000):\n    z += np.tanh(a / b - z) / 999\n"
    slow = "y = 0\nfor k in range(300_000):\n    y += abs(k % 3 - z) if k % 2 else 0\n"
    parts = Project(tmp_path, "{{ y }}", SLIDERS + loop + slow).build().results["01-a"]["parts"]
    assert "table" not in {part["rung"] for part in parts}


WALK = "path = [a]\nwhile len(path) < 101: path.append((path[-1] * b + 1) % 997)\n"
RARE = "if a + 100 * b + c == 1237: "
UNSEEN_CHANGES = {
    "method": f"{WALK}{RARE}path.reverse()\nz = path[c]",
    "after another": f"l = [1, 2]\n{RARE}l.append(0)\nl.sort()\nz = l[0]",
    "None at first": f"l = None\nif a != 50: l = [1]\n{RARE}l.append(2)\nz = len(l or ())",
    "key": f"d = {{'q': 5}}\n{RARE}d['q'] = 1\nz = d['q']",
    "view": f"m = np.zeros(4)\nv = m[1:]\n{RARE}v += 1\nz = m.sum()",
    "helper": f"m = np.zeros(4)\ndef bump(x):\n    y = x\n    y[0] += 1\n{RARE}bump(m)\nz = m.sum()",
    "held": f"row = [1]\nrows = [row]\n{RARE}[r.append(2) for r in rows]\nz = len(row)",
    "object": f"class Box:\n    n = 0\n    def up(self): self.n = 3\nbox = Box()\n{RARE}box.up()\nz = box.n",
    "generator": f"rng = np.random.default_rng(1)\n{RARE}rng.random()\nz = rng.random()",
    "legacy": f"np.random.seed(1)\n{RARE}np.random.rand()\nz = np.random.rand()",
}


@pytest.mark.parametrize("name", UNSEEN_CHANGES)
def test_a_change_in_place_that_no_sampled_state_makes(page, tmp_path, name):
    code, states, expected = SLIDERS + UNSEEN_CHANGES[name], [], []
    for c in (36, 37, 38):
        states.append({"a": 100, "b": 11, "c": c})
        (plain := Plain(states[-1])).run(code)
        expected.append([plain.text("z:.6f")])
    assert expected[0] != expected[1]
    assert shown(page, Project(tmp_path, probe("z:.6f"), code).url(), states) == expected


def test_a_traced_integer_wraps_though_no_sample_shows_it(page, tmp_path):
    code = "z = (b == 11) * int(np.array([7]).sum() * 2 ** (a // 2 + 10) * 16 % 1000)"
    url = Project(tmp_path, probe("z:d"), SLIDERS + code).url()
    assert shown(page, url, [{"a": 100, "b": 11}]) == [[str(7 * 2**64 % 2**64)]]


def test_a_line_that_no_sampled_state_prints(page, tmp_path):
    project = Project(tmp_path, block(f"print('always')\n{RARE}print('rare')"), SLIDERS)
    found = shown(page, project.url(), [{"a": 100, "b": 11, "c": c} for c in (36, 37)])
    assert [texts[0].split() for texts in found] == [["always"], ["always", "rare"]]


def test_what_a_compiled_step_only_reads_stays_fixed(tmp_path):
    code = (
        "t = np.linspace(0, 1, 9)\ndef run(times):\n    x, t = times[0], np.zeros(9)\n"
        "    for k, now in enumerate(times):\n        x += now if a > b + c else 1; t[k] = x\n"
        "    return t\nz = run(t).sum()\ntotal = t.sum()"
    )
    project = Project(tmp_path, "{{ z }} {{ total }}", SLIDERS + code)
    values = project.build().results["01-a"]["values"]
    assert [value["slot"] is None for value in values] == [False, True]


CONSTANTS = "BASES = list(np.arange(2, 5))\nGRID = np.meshgrid(np.arange(30.0), np.arange(30.0))[0]\nZEROS = 0 * (GRID - 3)\n"
# Where NumPy's integers and Python's part ways. No sampled state has k = 1.
INTEGERS = {
    "a sum wraps": "z = np.array([7]).sum() * 2 ** (5 + 57 * k) * 16 % 1000 + np.arange(a)[-1] * 3 ** (39 * k)",
    "Python's grow": "n = int(np.arange(a).max())\nz = (n ** (2 + 20 * k) + np.arange(9).tolist()[3] ** (60 * k)) % 1009",
    "a product": "import math\nz = math.prod(np.arange(1, 5 + 20 * k)) % 1009",
    "inside a run": "n = np.int64(3 + 10**7 * k)\nz = int(n * n * n / 1e19 > 1) + (n * n * n > 10**19)",
    "a constant": "z = BASES[1] ** (2 + 50 * k) % 1009",
    "by zero": "z = np.arange(a).sum() // (1 - k) + np.int64(b) % (1 - k)",
    "counted truths": "z = 3 ** (sum(x > 0 for x in np.linspace(1, 2, 5)) + 40 * k) % 1009",
    "Python's truths": "n = (np.arange(a).sum() > 9) * 2\nz = 1\nfor j in range(9 + 70 * k):\n    z = 2 * z + (j % 3 == 0)\nz = z % 1009 + int(n)",
    "as indices": "v, z = np.arange(5.0), 2**-k\nfor j in np.arange(4):\n    v[j], v[j + 1] = v[j + 1], v[j]\nz = int(z * v @ np.arange(5))",
    "on a grid": "z = int(sum((GRID * j).sum() for j in range(k + 2)))",
    "signed zeros": "z = int(sum(np.arctan2(ZEROS, -1 - j).sum() for j in range(k + 2)))",
    "kept from before": "if a > 0:\n    n = np.arange(a).sum()\nz = n ** (1 + 9 * k) % 1009",
    "a difference of squares": "n = 9 + 10**9 * k\nz = sum((m + 1) * (m + 1) > m * m + 2 * m for m in range(n, n + 50))",
}


@pytest.mark.parametrize("name", INTEGERS)
def test_an_integer_is_numpys_or_pythons_at_a_state_that_no_sample_met(page, tmp_path, name):
    code = f"{CONSTANTS}{SLIDERS}k = len(range(b))\nk = int(k == 11 and c == 37)\n"
    code, states, expected = f"{code}{INTEGERS[name]}\nz = z + len(str(a * b * c))", [], []
    for c in (36, 37, 38):
        states.append({"a": 100, "b": 11, "c": c})
        with np.errstate(all="ignore"):
            (plain := Plain(states[-1])).run(code)
        expected.append([plain.text("z:d")])
    assert shown(page, Project(tmp_path, probe("z:d"), code).url(), states) == expected
