"""Compiled steps keep their results while a later control moves, unless that would show."""

import random

import pytest
from books import Project
from oracle import Plain, probe, shown

SLIDERS = "".join(f"{name} = slider(50, 1, 100, step=1)\n" for name in "cab")
PATH = "path = [a]\nwhile len(path) < 101 + b:\n    path.append((path[-1] * b + 1) % 997)\n"
PROGRAMS = {
    "looked up": PATH + "z = path[c]",
    "filled in": "u = np.zeros(101)\nfor k in range(100):\n    u[k + 1] = (u[k] * a + b) % 997\nz = u[c] if c else 0",
    "bound again": PATH + "path = path[c:]\nz = len(path) + path[0]",
    "changed": PATH + "path[0] += c\nz = path[0]",
    "changed at times": PATH + "if c > 30:\n    path.reverse()\nz = path[c]",
    "through a view": PATH + "u = np.array(path)\nv = u[::2]\nif c > 30:\n    v += 1\nz = u[0] + c",
    "in a dict": PATH + "d = {'p': path}\nif c > 30:\n    d['q'] = 1\nz = len(d) + d['p'][c]",
    "a generator": PATH + "g = (k for k in path)\nz = [next(g) for _ in range(c)][-1]",
    "a closure": PATH
    + "def counter(n):\n    def add(k):\n        nonlocal n\n        n += k\n        return n\n    return add\n"
    "add = counter(path[9])\nz = add(c)",
    "draws": PATH + "rng = np.random.default_rng(path[9])\nz = rng.integers(1000, size=c).sum()",
    "shared draws": PATH + "np.random.seed(path[9])\nz = np.random.randint(1000, size=c).sum()",
}
COUNT_CALLS = """() => {
    const tanh = Math.tanh;
    window.calls = 0;
    Math.tanh = (x) => (window.calls++, tanh(x));
}"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("stages"))
    for number, code in enumerate(PROGRAMS.values(), 2):
        project.chapter(probe("z:.0f"), SLIDERS + code, f"{number}-p")
    project.build()
    return project


@pytest.mark.parametrize("name", PROGRAMS)
def test_what_is_kept_never_shows(page, book, name):
    rng, file = random.Random(0), book.site / f"{list(PROGRAMS).index(name) + 2}-p.html"
    pairs = [(rng.randint(1, 100), rng.randint(1, 100)) for _ in range(4)]
    states, expected = [{"a": a, "b": b, "c": c} for a, b in pairs for c in (5, 9, 37, 2, 37)], []
    for state in states:
        (plain := Plain(state)).run(SLIDERS + PROGRAMS[name])
        expected.append([plain.text("z:.0f")])
    assert '"compiled"' in file.read_text(encoding="utf-8")
    assert shown(page, file.as_uri(), states) == expected


def test_a_simulation_is_not_run_again_for_a_control_that_only_looks_into_it(page, tmp_path):
    code = "path = [a / 99]\nwhile len(path) < 100 + b:\n    path.append(np.tanh(path[-1]))\nz = path[c]"
    url = Project(tmp_path, probe("z:.5f"), SLIDERS + code).url()
    page.add_init_script(f"({COUNT_CALLS})()")
    shown(page, url, [{"a": 9}])
    once = page.evaluate("calls")
    assert len({text for (text,) in shown(page, url, [{"a": 9}, {"c": 1}, {"c": 2}])}) == 3
    assert page.evaluate("calls") == once > 0
