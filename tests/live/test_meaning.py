"""At every state, a page shows what plain Python would."""

import sqlite3
from textwrap import dedent

import pytest
from books import Project
from oracle import N, Plain, block, every, probe, shown

from tests.live.programs import differences

STATES = every(n=range(1, 7))
PANDAS = "import pandas as pd\n"
# Each gives `z`.
PROGRAMS = {
    "isscalar": "z = 1 if np.isscalar(n) else 2",
    "isinstance": "z = [isinstance(n, int), isinstance(n / 2, float), type(n > 1) is bool]",
    "match": "match n:\n case int() if n > 4: z = 'big'\n case int(): z = 'small'\n case _: z = '?'",
    "conditional": "z = [1 if n > 3 else 0.5, 'a' if n % 2 else f'{n}', n - 3 and k, n - 3 or 2.5, not n - 2]",
    "skipped fault": "z = [6 // (n - 3) if n != 3 else 0, n < 3 and np.arange(3)[n].item(), 1 if n else never]",
    "skipped call": "z = []\nn > 3 and z.append(1)\nz.append(2) if n % 2 else None",
    "picked list": "a, b = [1], [2]\n(a if n > 3 else b).append(0)\nz = a + b",
    "class body": "class C:\n a = 2\n b = a if n > 3 else -a\nz = C.b",
    "list times": "z = [0, 1] * n",
    "truths": "z = (n > 0) + (n > 1)",
    "alias": "z = n * np.ones(2); b = z; b += 1",
    "slice": "z = n * np.ones(2); b = z[:1]; b += 1",
    "argument": "z = n * np.ones(2)\ndef grow(v): v += 1\ngrow(z)",
    "plain alias": "x = np.zeros(2); z = x; x += n - 3",
    "alias at one state": "a = [1]\nz = a if n * k == 35 else [0]\na.append(n)",
    "append at one state": "z = [1]\nif n * k == 35: z.append(n)",
    "draw at one state": "if n * k == 35: np.random.rand()\nz = np.random.rand()",
    "series": PANDAS + "z = (n * pd.Series([1.0, 2, 6])).std()",
    "series first": PANDAS + "z = type(pd.Series([1.0, 2, 6]) * n).__name__",
    "query": PANDAS
    + "t = pd.DataFrame({'a': range(9)})\nt['b'] = t.a * n\nz = t.query('a > @n').b.sum()",
    "masked": "z = (n * np.ma.array([1.0, 2, 6], mask=[0, 1, 0])).mean()",
    "matrix": "m = n * np.matrix([[1, 2], [3, 4]]); z = (m * m).tolist()",
    "uint8": "z = np.array([200], dtype=np.uint8) + 20 * n",
    "float32": "z = float((np.float32(2**24) + n) - 2**24)",
    "int64": "z = np.array([3]) ** (10 * n)",
    "huge": "z = 3 ** (1000 * n) % 1000",
    "try": "try: z = 1 / (n - 3)\nexcept ZeroDivisionError: z = 0",
    "bare except": "try: z = [4, 5][n]\nexcept: z = 0",
    "re": "import re; z = re.sub('[24]', 'even', f'n is {n}')",
    "key": "z = {'n2': 'two'}.get(f'n{n}', 'other')",
    "sqlite": "import sqlite3; db = sqlite3.connect(':memory:'); db.execute('create table t (a)')\n"
    "db.execute(f'insert into t values ({n})')\nz = db.execute('select sum(a * a) from t').fetchone()[0]",
    "generator": "rng = np.random.default_rng(0)\n@tabulate\ndef f(k): return rng.random(k).sum()\n"
    "z = [float(f(n)), rng.random()]",
    "appends": "seen = []\n@tabulate\ndef f(k): seen.append(k); return len(seen)\nz = [f(n), f(2 * n), seen]",
    "cache": "import functools\n@functools.cache\ndef f(k): return k * n\nz = f(2) + f(2)",
    "iterator": "rest = (k * k for k in range(99))\nfor _ in range(n): next(rest)\nz = next(rest)",
    "next at one state": "rest = iter(range(9))\nif n * k == 35: next(rest)\nz = next(rest)",
    "polyfit": "z = np.polyfit([0, 1, 2, 4], [1, 0, 2, 2], n).round(5).tolist()",
    "pool": "import multiprocessing\ndef f(k): return k * n\n"
    "with multiprocessing.get_context('fork').Pool(1) as pool: z = pool.map(abs, [f(1), -2])",
    "long loop": "z = 0\nfor k in range(150_000): z = (z + n) % 7",
    "scipy": "import scipy.special; z = round(scipy.special.gamma(n / 2) * k, 6)",
    "sklearn": "from sklearn.linear_model import Ridge\n"
    "z = Ridge(n).fit([[0], [1], [3]], [1, 2, 9]).predict([[2]]).round(6).tolist()",
    "sympy": "import sympy; x = sympy.Symbol('x'); z = sympy.expand((x + 1) ** n)",
    "class": "class Tally:\n total = 0\n def add(self): Tally.total += n\nTally().add()\nTally().add()\nz = Tally.total",
    "settings": "np.set_printoptions(precision=n)\nz = str(np.array([np.pi]))",
    "eval": "z = eval('n' + ' + 1')",
    "inside a library": "import string\nstring.kept = n\nz = string.kept",
    "file": "open('n.txt', 'w').write('x' * n)\nz = len(open('n.txt').read())",
    "open file": "f = open('m.txt', 'w')\nf.write('x' * n)\nf.close()\nz = open('m.txt').read()",
    "main": "def main():\n global z\n z = sum(range(n))\nif __name__ != '':\n main()",
}
K = "k = slider(1, 1, 9, step=1)\n"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("meaning"))
    for number, code in enumerate(PROGRAMS.values(), 2):
        project.chapter(probe("str(z)") + "{{ n }} {{ k }}", N + K + code, f"{number}-p")
    project.build()
    return project


@pytest.mark.parametrize("name", PROGRAMS)
def test_ordinary_code_gives_what_python_gives(page, book, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    states, expected = every(n=range(1, 7), k=[1, 7]), []
    for state in states:
        with Plain(state) as plain:
            plain.run(N + K + PROGRAMS[name])
            expected.append([plain.text("str(z)")])
    url = (book.site / f"{list(PROGRAMS).index(name) + 2}-p.html").as_uri()
    assert shown(page, url, states) == expected


@pytest.mark.parametrize("compiled", [False, True])
def test_generated_programs_give_what_python_gives(page, tmp_path, compiled):
    tried, found = differences(page, tmp_path, range(30), compiled)
    assert tried > 20
    assert found == []


def test_a_value_is_read_where_it_stands(page, tmp_path):
    text = (
        probe("k")
        + probe("late")
        + block("k += 5\nprint(k, [n] * 2)")
        + probe("k")
        + block("late = 2 * k")
    )
    url = Project(tmp_path, text, N + "k = n").url()
    assert shown(page, url, [{"n": 3}, {"n": 1}]) == [
        ["3", "16", "8 [3, 3]\n", "8"],
        ["1", "12", "6 [1, 1]\n", "6"],
    ]


def test_a_block_may_print_only_at_some_state(page, tmp_path):
    project = Project(tmp_path, block("if n * k == 35: print('now')"), N + K)
    assert shown(page, project.url(), [{"n": 3}, {"n": 5, "k": 7}]) == [[""], ["now\n"]]


def test_a_figure_is_drawn_where_it_is_defined(tmp_path):
    code = """
        x = "first"
        @figure("FIG-001")
        def one(ax): ax.set_title(x)
        x = "second"
        @figure("FIG-002")
        def two(ax): ax.set_title(x + helper())
        for k in (3, 4):
            @figure(f"FIG-00{k}")
            def each(ax):
                "Told of {{ k }}."
                ax.set_title(f"loop {k}")
        def helper(): return " waits"
        """
    text = Project(tmp_path, "\n\n".join(f"FIG-00{k}" for k in range(1, 5)), code).text()
    places = [
        text.index(words)
        for words in ("first", "second waits", "Told of 3", "loop 3", "Told of 4", "loop 4")
    ]
    assert places == sorted(places)


def test_an_error_at_another_state_costs_only_what_depends_on_it(page, tmp_path, capsys):
    code = (
        N
        + "z = [4, 5, 6, 7][n]\nfirst = np.arange(5)[n]\nhalf = 1 / (n - 2)\nshare = sum(range(n)) / (n - 2)"
    )
    text = "".join(map(probe, ["z + 1", "first", "2 * n", "half", "share"]))
    found = shown(page, Project(tmp_path, text, code).url(), [{"n": 2}, {"n": 5}])
    assert found == [
        ["7", "2", "4", "∞", "∞"],
        ["undefined", "undefined", "10", "0.333333", "3.33333"],
    ]
    assert "content/01-a.py:3: note: when n = " in capsys.readouterr().out


def test_dividing_by_zero_at_the_start_is_no_fault(tmp_path):
    code = N + "parts = [0]\nfor k in (1, 3): parts.append(6 / (k - n) * -1)"
    assert "Is 0, 3, −∞." in Project(tmp_path, "Is {{ parts }}.", code).text()


@pytest.mark.parametrize(
    "code",
    [
        '@figure("FIG-001")\ndef f(ax):\n    x = n\n    [][x]',
        "@tabulate\ndef f(k):\n    x = k\n    [][x]\nf(n)",
    ],
)
def test_a_fault_inside_a_function_gives_its_own_line(tmp_path, code):
    faults = Project(tmp_path, "FIG-001" * ("FIG" in code), N + code).faults()
    assert faults[0].startswith("content/01-a.py:6: IndexError")


def test_effects_happen_once_at_the_start(tmp_path, capfd):
    code = """
        import os, pathlib, shutil, sqlite3, sys
        sys.stdout.reconfigure(encoding="utf-8")
        for _ in range(n):
            print("drawn", n)
            with open("log.txt", "a") as log: log.write(f"{n} ")
        np.savetxt("row.txt", np.arange(n), fmt="%d")
        os.makedirs(f"folder{n}")
        pathlib.Path("part.txt").write_text(str(n)); os.replace("part.txt", "whole.txt")
        if n == 6: os.remove("kept.txt"); shutil.rmtree("folder3")
        db = sqlite3.connect("data.db")
        with db: db.execute("insert into t values (?)", [n])
        z = [db.execute("select sum(a) from t").fetchone()[0], len(open("log.txt").read())]
        """
    project = Project(
        tmp_path, "Is {{ z }}.", N + dedent(code), **{"kept.txt": "", "log.txt": "old "}
    )
    content = tmp_path / "content"
    with sqlite3.connect(content / "data.db") as db:
        db.executescript("create table t (a); insert into t values (100)")
    project.build()
    assert "103, 10" in (project.site / "01-a.html").read_text(encoding="utf-8")
    assert capfd.readouterr().out == "drawn 3\n" * 3
    texts = [(content / f"{name}.txt").read_text() for name in ("log", "row", "whole", "kept")]
    assert texts == ["old 3 3 3 ", "0\n1\n2\n", "3", ""]
    assert [path.name for path in content.glob("folder*")] == ["folder3"]
    assert db.execute("select * from t").fetchall() == [(100,), (3,)]
    db.close()


def test_a_pool_maps_a_function_of_the_script(tmp_path):
    code = "import multiprocessing\ndef square(k): return k * k\nz = multiprocessing.Pool(2).map(square, [2, 3])"
    assert "Is 4, 9." in Project(tmp_path, "Is {{ z }}.", code).text()


def test_a_module_may_hold_controls_and_state(page, tmp_path):
    module = "from explorable import slider\nn = slider(3, 1, 6, step=1)\nseen = []\ndef note(): seen.append(n)"
    code = "import common\nfrom common import note\nfor _ in range(common.n): note()"
    project = Project(tmp_path, probe("sum(common.seen)"), code, common_py=module)
    assert shown(page, project.url(), STATES) == [[str(n * n)] for n in range(1, 7)]


def test_a_choice_may_be_among_any_objects(page, tmp_path):
    code = "c = choice({'few': {'k': [1]}, 'many': {'k': [1, 2]}, 'none': None})\nz = c and len(c['k'])"
    url = Project(tmp_path, probe("str(z)") + probe("c.name"), code).url()
    assert shown(page, url, every(c=["many", "none"])) == [["2", "many"], ["None", "none"]]


def test_every_control_gets_a_name(tmp_path):
    code = """
        a, b = slider(1, 0, 2, step=1), slider(1, 0, 2, step=1)
        rest = [slider(1, 0, 2, step=1, label=text) for text in ("mean size", "", "")]
        """
    html = Project(tmp_path, "{{ a + b + sum(rest) }}", code).html()
    assert [
        name
        for name in ("a", "b", "mean_size", "slider", "slider2")
        if f'name="{name}"' not in html
    ] == []


def test_outside_a_build_a_script_runs_at_its_start():
    from explorable import choice, exact, slider

    assert (slider(3, 1, 6, step=1), choice({"a": 5, "b": 6}), exact([1, 2]).sum()) == (3, 5, 3)
