"""`interact` and its kin, in a browser, against the same functions called by plain Python."""

import json
import random
import re
from fractions import Fraction
from hashlib import md5
from itertools import product

import nbformat
import numpy as np
import pytest
from books import move
from cells import WIDGETS, Single, built, code, notebook
from oracle import ascii_of, every, shown
from playwright.sync_api import expect

from explorable.run.notebook.dials import Grid


def sliders(page):
    script = "all => all.map(i => [i.name, +i.min, +i.max, +i.step, +i.value])"
    return {name: rest for name, *rest in page.eval_on_selector_all("[type=range]", script)}


def test_abbreviations_become_controls_named_after_their_parameters(tmp_path, page):
    function = """
def f(n, x, kind="b", size=None, on=True, k=0):
    print(n * 2, f"{x:.2f}", type(x).__name__, kind * n, size, on, k)
"""
    call = "interact(f, n=(1, 3), x=(0.0, 2.0, 1.0), kind=['a', 'b'], size={'S': 1, 'L': [2]}, k=fixed(7));"
    talk = built(tmp_path, WIDGETS, function, call)
    assert talk.outputs == ["4 1.00 float bb None True 7"]
    states = every(n=[1, 3], x=[0, 2], kind=["a", "b"], size=["S", "L"])
    assert shown(page, talk.url, states) == [
        [
            f"{s['n'] * 2} {s['x']:.2f} float {s['kind'] * s['n']} {1 if s['size'] == 'S' else [2]} True 7\n"
        ]
        for s in states
    ]
    page.goto(f"{talk.url}?n=1&kind=a&on=false")
    expect(page.locator("pre.output")).to_have_text("2 1.00 float a None False 7")


@pytest.mark.parametrize(
    "cell",
    [
        "@interact(a=(1, 5))\ndef f(a):\n    return a * a",
        "@interact\ndef f(a=IntSlider(3, 1, 5)):\n    print(a * a)",
        "interact_manual(lambda a: a * a, a=(1, 5))",
        "w = interactive(lambda a: print(a * a), a=(1, 5))\nw",
        "s = BoundedIntText(3, 1, 5)\nHBox([VBox([s]), interactive_output(lambda a: print(a * a), {'a': s})])",
        "def make(power):\n    return interact(lambda a: a**power, a=(1, 5))\nmake(2)",
        "s = IntSlider(3, 1, 5)\ninteract(lambda a: s.value * s.value, a=s)",
        "s = IntSlider(1, 1, 4)\ninteract(lambda a: a * a, a=s)\ns.max = 5\ns.value = 3",
    ],
)
def test_each_way_to_call_follows_its_control(tmp_path, page, cell):
    talk = built(tmp_path, WIDGETS, cell)
    assert talk.outputs == ["9"]
    found = shown(page, talk.url, every(a=[1, 2, 5]))
    assert [[text.strip() for text in texts] for texts in found] == [["1"], ["4"], ["25"]]


def test_ranges_logarithms_selections_and_play(tmp_path, page):
    talk = built(
        tmp_path,
        WIDGETS,
        "interact(lambda span: span, span=IntRangeSlider(value=[2, 4], min=0, max=5));",
        "interact(lambda rate: f'{rate:g}', rate=FloatLogSlider(4, base=2, min=0, max=4, step=1));",
        "interact(lambda a, b: a + b, a=RadioButtons(options='xy'), b=ToggleButtons(options='uv', value='v'));",
        "play, s = Play(0, 0, 3), IntSlider(0, 0, 3)\njslink((play, 'value'), (s, 'value'))",
        "VBox([HBox([play, s]), interactive_output(lambda t: print(t), {'t': s})])",
    )
    page.goto(f"{talk.url}?span=5,1&rate=16&a=y")
    expect(page.locator("pre.output")).to_contain_text(["(1, 5)", "'16'", "'yv'", "0"])
    assert page.locator("[name=t]").count() == 1
    page.click("[data-play=t]")
    expect(page.locator("pre.output").last).to_have_text("3")


def test_a_range_of_options_is_a_choice_for_each_end(tmp_path, page):
    talk = built(
        tmp_path,
        WIDGETS,
        "s = SelectionRangeSlider(options=[('a', 10), ('b', [20]), ('c', 30)], index=(0, 1))",
        "interact(lambda span: print(span, s.value == span), span=s)\ns.index = 1, 2",
    )
    assert talk.outputs == ["([20], 30) True"]
    states = [{"span_from": "a", "span_to": "a"}, {"span_from": "c", "span_to": "a"}]
    assert shown(page, talk.url, states) == [["(10, 10) True\n"], ["(10, 30) True\n"]]


def test_a_repeated_name_gets_a_suffix_and_a_shared_widget_is_one_control(tmp_path, page):
    talk = built(
        tmp_path,
        WIDGETS,
        "s = IntSlider(1, 0, 3, description='$\\\\alpha$')\ninteract(lambda x: x + 10, x=s);",
        "interact(lambda x: x + 20, x=(0, 2));",
        "interact(lambda y: y + 30, y=s);",
    )
    assert shown(page, talk.url, [{"x": 3, "x2": 0}]) == [["13", "20", "33"]]
    assert page.locator(".controls math").count() == 2


def test_a_start_between_steps_is_kept(tmp_path, page):
    talk = built(tmp_path, WIDGETS, "interact(lambda k: k, k=(0.5, 2));")
    page.goto(talk.url)
    assert talk.outputs == ["1.25"]
    assert sliders(page) == {"k": [0.5, 2, 0.05, 1.25]}


def test_plots_tables_and_prints_follow_in_their_order(tmp_path, page):
    talk = built(
        tmp_path,
        f"{WIDGETS}\nimport pandas as pd\nfrom IPython.display import Math",
        """
        @interact(n=(1, 3))
        def f(n):
            plt.bar(range(n), range(1, n + 1))
            plt.title(f"{n} bars")
            plt.show()
            print("before")
            display(pd.DataFrame({"<b>": ["<i>"] * n}), Math(f"x^{n}"))
            print("after")
        """,
    )
    page.goto(talk.url)
    move(page, n=3)
    expect(page.locator("tbody td")).to_have_text(["<i>"] * 3)
    expect(page.locator(".panel")).to_contain_text("3 bars")
    expect(page.locator("msup mn")).to_have_text("3")
    order = page.eval_on_selector_all(
        ".cell :is(.panel, .output, table)", "a => a.map(e => e.localName)"
    )
    assert order == ["div", "pre", "table", "pre"]


def test_a_display_at_one_state_alone_is_not_lost(tmp_path, page):
    cell = "interact(lambda n: display(Bold('<b>yes</b>')) if n == 37 else print('no'), n=(0, 99));"
    page.goto(
        built(tmp_path, f"{WIDGETS}\nfrom IPython.display import HTML as Bold", cell).url + "?n=37"
    )
    expect(page.locator(".display b")).to_have_text("yes")


def test_too_many_steps_are_thinned_and_the_rest_are_right(tmp_path, page, capsys):
    talk = built(
        tmp_path,
        f"{WIDGETS}\nimport hashlib",
        "def f(a, b, c):\n    print(hashlib.md5(repr((a, b, c)).encode()).hexdigest())",
        "interact(f, a=(0, 1000), b=(0.0, 1.0, 0.01), c=(0, 1000));",
    )
    assert "talk.ipynb, cell 3, line 1: note: a is thinned to" in capsys.readouterr().out
    page.goto(talk.url)
    grids, rng = sliders(page), random.Random(0)
    assert [grid[3] for grid in grids.values()] == [500, 0.5, 500]
    states = [
        {
            n: round(lo + step * rng.randrange(round((hi - lo) / step) + 1), 9)
            for n, (lo, hi, step, _) in grids.items()
        }
        for _ in range(8)
    ]

    wanted = [md5(repr((s["a"], float(s["b"]), s["c"])).encode()).hexdigest() for s in states]
    assert shown(page, talk.url, states) == [[f"{digest}\n"] for digest in wanted]


def test_a_loop_is_compiled_and_keeps_all_its_steps(tmp_path, page):
    function = (
        "def f(r, x, n):\n    for _ in range(n):\n        x += r * x / 100\n    print(f'{x:.3f}')"
    )
    talk = built(tmp_path, WIDGETS, function, "interact(f, r=(0, 100), x=(0.0, 10.0), n=(0, 200));")
    assert "compiled" in {part["rung"] for part in talk.summary.results["talk"]["parts"]}
    assert shown(page, talk.url, [{"r": 3, "x": 0.7, "n": 41}]) == [[f"{0.7 * 1.03**41:.3f}\n"]]


def test_random_draws_are_those_of_a_run_from_the_top(tmp_path, page):
    cell = "interact(lambda n: print(f'{np.random.rand(n).sum():.6f}'), n=(1, 4));"
    talk = built(tmp_path, f"{WIDGETS}\nnp.random.seed(3)", cell)
    wanted = [[ascii_of(f"{np.random.RandomState(3).rand(n).sum():.6f}\n")] for n in (1, 4)]
    assert shown(page, talk.url, every(n=[1, 4])) == wanted


def test_thinning_keeps_the_start_and_only_the_widgets_own_steps():
    rng = random.Random(1)
    for _ in range(500):
        count, most = rng.randrange(3, 3000), rng.randrange(2, 60)
        step, start = Fraction(1, rng.choice([1, 4, 10])), rng.randrange(count)
        own = Grid(Fraction(-2), step, count, [-2 + start * step])
        kept = own.thinned(most)
        positions = [kept.low + k * kept.step for k in range(kept.count)]
        assert 2 <= len(positions) <= most
        assert own.starts[0] in positions
        assert all(p == own.low + own.position(p) * step for p in positions)


def test_other_widgets_show_their_start_and_the_build_says_so(tmp_path, capsys):
    talk = built(
        tmp_path,
        WIDGETS,
        "interact(lambda name: print('Hello', name), name='<you>');",
        "b, out = Button(description='Go'), Output()\nb.on_click(print)\nwith out:\n    print('in')\nVBox([b, out])",
    )
    assert talk.outputs == ["Hello <you>", "in"]
    said = capsys.readouterr().out
    assert "cell 2, line 1: note: the reader cannot change this Text" in said
    assert "cell 3, line 5: note: a callback needs a kernel" in said


def test_an_output_shows_the_plain_text_that_was_appended_to_it(tmp_path):
    talk = built(tmp_path, WIDGETS, "out = Output()\nout.append_display_data([1, 2])\nout")
    assert talk.outputs == ["[1, 2]"]


def test_a_later_cell_sees_the_result(tmp_path):
    talk = built(
        tmp_path, WIDGETS, "w = interactive(lambda a: a + 1, a=(1, 3))", "w.result, w.kwargs"
    )
    assert talk.outputs == ["(3, {'a': 2})"]


def test_a_fault_in_the_function_names_its_own_cell(tmp_path):
    text = notebook(WIDGETS, "def f(a):\n    return [][a]", "interact(f, a=(1, 3))")
    assert Single(tmp_path, text).faults() == [
        "talk.ipynb, cell 2, line 2: IndexError: list index out of range\n"
        "    return [][a]\n  called from talk.ipynb, cell 3, line 1"
    ]


def test_an_animation_plays_and_each_frame_builds_on_the_last(tmp_path, page):
    talk = built(
        tmp_path,
        """
        import matplotlib.pyplot as plt
        from IPython.display import HTML
        from matplotlib.animation import FuncAnimation
        fig, ax = plt.subplots()
        seen = []
        def update(k):
            seen.append(k)
            return [ax.set_title(f"sum {sum(seen)}")]
        film = FuncAnimation(fig, update, frames=4, init_func=lambda: [], blit=True)
        HTML(film.to_html5_video())
        """,
    )
    page.goto(talk.url)
    expect(page.locator(".panel")).to_contain_text(["sum 0"])
    page.click("[data-play=frame]")
    expect(page.locator(".panel")).to_contain_text(["sum 6"])


@pytest.mark.parametrize("ending", [["plt.show()"], ["", "HTML(film.to_jshtml())"], ["film"]])
def test_other_ways_to_show_an_animation(tmp_path, page, ending):
    first = (
        f"{WIDGETS}\nfrom IPython.display import HTML\nfrom matplotlib.animation import FuncAnimation\n"
        "fig, ax = plt.subplots()\nfilm = FuncAnimation(fig, lambda k: ax.set_title(f'at {k}'), frames=3)\n"
    )
    page.goto(built(tmp_path, first + ending[0], *ending[1:]).url + "?frame=2")
    expect(page.locator(".panel").last).to_contain_text("at 2")
    assert page.locator(".panel").count() == len(ending)


def test_removed_code_is_not_published_as_a_script(tmp_path, page):
    function = "def f(a, b):\n    hush = 0\n    while hush < a:\n        hush += b\n    print(hush)"
    talk = built(
        tmp_path, WIDGETS, code(function, "remove-cell"), "interact(f, a=(1, 30), b=(1, 30));"
    )
    assert "hush" not in talk.html
    assert shown(page, talk.url, [{"a": 29, "b": 4}]) == [["32\n"]]


def test_data_stays_out_of_a_page_that_only_sums_it_up(tmp_path):
    marks = np.random.default_rng(0).uniform(0, 100, 50).round(4)
    np.savetxt(tmp_path / "marks.csv", marks)
    cells = (
        WIDGETS,
        "m = np.loadtxt('marks.csv')",
        "interact(lambda cut: (m > cut).mean(), cut=(0, 100));",
    )
    graph = re.search(r'id="site-graph".*?>(.*?)</script>', built(tmp_path, *cells).html)[1]
    assert json.loads(graph)["controls"]
    assert not any(str(mark) in graph for mark in marks)


def test_a_function_is_compiled_in_a_notebook_with_magics(tmp_path, page):
    function = "  def f(a, b, c):\n      print(sum(k % 7 for k in range(a + b + c)))"
    talk = built(
        tmp_path,
        f"%matplotlib inline\n{WIDGETS}",
        "%%capture\n1\n2",
        nbformat.v4.new_code_cell(function),
        "interact(f, a=(0, 99), b=(0, 99), c=(0, 99));",
    )
    assert talk.notes == []
    assert shown(page, talk.url, [{"a": 1, "b": 98, "c": 37}]) == [
        [f"{sum(k % 7 for k in range(136))}\n"]
    ]


def test_a_parameter_may_have_any_name(tmp_path, page):
    cell = "interact(lambda **k: sorted(k.items()), **{'wave length': (0, 2), 'lambda': (0, 2)});"
    found = shown(page, built(tmp_path, WIDGETS, cell).url, [{"wave_length": 2, "lambda": 0}])
    assert found == [["[('lambda', 0), ('wave length', 2)]"]]


def test_media_widgets_show_their_media(tmp_path):
    talk = built(
        tmp_path, WIDGETS, "HBox([Audio(value=b'abc'), Image.from_url('https://a.org/b.png')])"
    )
    assert '<audio src="data:audio/mp3;base64,YWJj" controls>' in talk.main
    assert '<img src="https://a.org/b.png"' in talk.main


FIGURE = "fig, ax = plt.subplots()\nline, = ax.plot([0, 1], [0, 1])\ntitle = ax.set_title('')\n"
UPDATE = "def f(n):\n    line.set_ydata([0, 1 / n])\n    title.set_text(f'n is {n}')\n    fig.canvas.draw_idle()\n"


@pytest.mark.parametrize(
    ("cells", "figures"),
    [
        ([f"{FIGURE}{UPDATE}interact(f, n=(1, 3));"], 1),
        ([FIGURE, f"{UPDATE}interact(f, n=(1, 3));"], 2),
        ([f"{FIGURE}plt.close()\n{UPDATE}    display(fig)\ninteract(f, n=(1, 3));"], 1),
        (
            [
                f"{FIGURE}@interact(n=(1, 3), on=fixed(ax))\ndef f(n, on):\n    on.clear()\n    on.set_title(f'n is {{n}}')"
            ],
            1,
        ),
    ],
)
def test_a_function_may_change_a_figure_that_was_made_before(tmp_path, page, cells, figures):
    page.goto(built(tmp_path, f"%matplotlib widget\n{WIDGETS}", *cells).url)
    expect(page.locator(".panel")).to_have_count(figures)
    expect(page.locator(".panel").last).to_contain_text("n is 2")
    move(page, n=3)
    expect(page.locator(".panel").last).to_contain_text("n is 3")


def test_any_slider_can_be_thinned_to_any_count():
    for count, start, most in product(range(3, 14), range(13), range(2, 13)):
        if start < count and most < count:
            grid = Grid(Fraction(0), Fraction(1), count, [Fraction(start)]).thinned(most)
            kept = {grid.low + k * grid.step for k in range(grid.count)}
            assert 2 <= len(kept) <= most and start in kept and kept <= {*range(count)}


def test_a_function_that_is_quick_only_at_its_start_is_thinned(tmp_path, capsys):
    cell = "import time\ninteract(lambda n: time.sleep(0.1 * (0 < n < 999)) or n, n=IntSlider(0, 0, 999));"
    Single(tmp_path, notebook(WIDGETS, cell), timeout=30).build()
    assert "n is thinned" in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    "shows", ["print(n * n)", "return n * n", "plt.bar([0], [n]); plt.title(f'{n * n}')"]
)
def test_a_slow_state_is_worked_out_once_for_all_plans(tmp_path, page, capsys, shows):
    cell = f"""
        import os, time
        @interact(n=IntSlider(0, 0, 999))
        def f(n):
            if int(n):
                os.write(os.sys.log, b"%d " % n)
                time.sleep(0.4)
            {shows}
    """
    opening = f"os.open({str(tmp_path / 'log')!r}, os.O_CREAT | os.O_WRONLY | os.O_APPEND)"
    log = f"import os\nvars(os.sys).setdefault('log', {opening});"  # the build copies other files
    talk = Single(tmp_path, notebook(WIDGETS, log, cell), timeout=60).build()
    assert "n is thinned" in "".join(capsys.readouterr())
    runs = (tmp_path / "log").read_text().split()
    assert 8 <= len(runs) <= len(set(runs)) + 1  # one more run checks the page from its top
    page.goto(talk.url)
    last = int(sliders(page)["n"][1])
    move(page, n=last)
    expect(page.locator(".cell").last).to_contain_text(str(last * last))


def test_a_state_that_there_is_no_time_for_does_not_fail_the_page(tmp_path, page, capsys):
    cell = "import time\ninteract(lambda n: time.sleep(999 * (n == 3)) or n * n, n=[1, 2, 3, 4]);"
    talk = Single(tmp_path, notebook(WIDGETS, cell), timeout=30).build()
    assert "the page has no time for this state" in "".join(capsys.readouterr())
    assert shown(page, talk.url, every(n=["2", "3", "4"])) == [["4"], ["undefined"], ["16"]]


def test_nor_does_one_in_a_later_cell(tmp_path, page):
    first = "import time\nseen = {}\ninteract(lambda n: seen.update(n=n), n=[1, 2, 3]);"
    later = "print(time.sleep(999 * (seen['n'] == 2)) or seen['n'])"
    talk = Single(tmp_path, notebook(WIDGETS, first, later), timeout=30).build()
    assert shown(page, talk.url, every(n=["2", "3"])) == [["undefined"], ["3\n"]]


def test_another_program_reads_the_file_that_each_state_writes(tmp_path, page):
    cell = """
        import pathlib, subprocess, sys
        @interact(n=(1, 9))
        def f(n):
            job = "job.py" if n < 8 else "other.py"
            pathlib.Path(job).write_text(f"open('out.txt', 'w').write(str({n} ** 2))")
            subprocess.run([sys.executable, "-S", job], check=True)
            print(pathlib.Path("out.txt").read_text())
    """
    (tmp_path / "other.py").write_text("stale")
    found = shown(page, built(tmp_path, WIDGETS, cell).url, every(n=range(1, 10)))
    assert found == [[f"{n * n}\n"] for n in range(1, 10)]
    assert (tmp_path / "out.txt").read_text() == "25"
    assert (tmp_path / "other.py").read_text() == "stale"
