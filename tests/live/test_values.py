"""Values in the text, at the starting state."""

import random
from fractions import Fraction

import numpy as np
import pytest
from books import Project

from explorable.live.formatting import format_entry
from explorable.live.numbers import meant

SHOWN = {
    "0.1 + 0.2": "0.3",
    "1 / 3": "0.333333",
    "1234567.891": "1234568",
    "10**25 + 1": "10000000000000000000000001",
    "999999.5": "1000000",
    "1.5e-7": "0.00000015",
    "1.25e-20": "1.25e−20",
    "[np.float64(3), np.float32(1.5), 0]": "3, 1.5, 0",
    "np.eye(2)": "1, 0; 0, 1",
    "0.125:.2f": "0.12",
    "2.675:.2f": "2.67",
    "-2.5:d": "−2",
    "-0.001:.2f": "−0.00",
    "-0.001:z.2f": "0.00",
    "2.5:.0f": "2",
    "1234567.89:,": "1,234,567.89",
    "255:#x": "0xff",
    "1 + 2j": "(1+2j)",
    "-0.0": "0",
    "1234.5:+,.0f": "+1,234",
    "0.0456:.1%": "4.6%",
    "np.array([1, -2]):.1e": "1.0e+00, −2.0e+00",
    "-np.inf": "−∞",
    "np.nan:.2f": "undefined",
    "'<b>&'": "<b>&",
    "['a', 0.1 + 0.2]": "a, 0.3",
    "np.arange(5)[1:3]": "1, 2",
    "{'a:b': 2}['a:b']": "2",
    "exact(0.7) + 0.1 - 0.8": "0",
    "np.floor(exact(0.3) / 0.1)": "3",
    "exact(2 / 3) * 3 == 2": "True",
    "np.datetime64('2020-01-02')": "2020-01-02",
    "np.where(w > 0, 'up', 'down') + '!'": "up!",
    "f'{w:.2f} wide'": "0.50 wide",
    "str([f'{w}'])": "['0.5']",
    "w.value": "0.5",
}


def test_values_read_as_the_reference_says(tmp_path):
    text = "\n\n".join(f"v{k}=({{{{ {source} }}}})" for k, source in enumerate(SHOWN))
    page = Project(tmp_path, text, 'w = slider(0.5, 0, 1, step=0.1, label="w")').text()
    wrong = [s for k, (s, shown) in enumerate(SHOWN.items()) if f"v{k}=({shown})" not in page]
    assert wrong == []


def test_formats_are_pythons_ties_included():
    rng = random.Random(0)
    for _ in range(3000):
        x = rng.choice(
            [rng.uniform(-1, 1) * 10.0 ** rng.randint(-12, 12), rng.randint(-999, 999) / 8]
        )
        spec = (
            f"{rng.choice(['', '+'])}{rng.choice(['', ','])}.{rng.randint(0, 8)}{rng.choice('feg')}"
        )
        assert format_entry(Fraction(x), spec) == format(x, spec).replace("-", "−")


def test_small_fractions_are_recognised_and_nothing_else():
    rng = random.Random(0)
    for _ in range(3000):
        fraction = Fraction(rng.randint(-50_000, 50_000), rng.randint(1, 9_000))
        assert meant(float(fraction)) == fraction
    assert all(isinstance(meant(x), float) for x in (np.pi, np.e, 2**0.5, 0.1 + 0.2))


def test_an_array_is_copied_when_it_is_captured(tmp_path):
    code = "table = np.array([1.0, 2.0])\ndoubled = exact(table) * 2\ntable[:] = 0"
    assert "Is 2, 4." in Project(tmp_path, "Is {{ doubled }}.", code).text()


@pytest.mark.parametrize(
    ("latex", "shown"), [(r"1 - \val{w}", "(−2)"), (r"\val{w}^2", "(−2)"), (r"x = \val{w}", "−2")]
)
def test_a_negative_value_in_math_gets_brackets_where_it_needs_them(tmp_path, latex, shown):
    html = Project(tmp_path, f"$${latex}$$", 'w = slider(-2, -3, 3, step=1, label="w")').html()
    assert f">{shown}</span></mn>" in html


def test_adding_into_a_plain_array_gives_a_live_sum(tmp_path):
    code = """
        w = slider(2, 0, 3, step=1, label="w")
        total = np.zeros(2)
        for k in (1, 2):
            total += k * w * np.array([1, 10])
        """
    project = Project(tmp_path, "Sum: {{ total }}.", code)
    assert "Sum: 6, 60." in project.text()
    assert 'name="w"' in project.html()


def test_a_heavy_array_is_left_out_if_a_table_is_smaller_and_else_pointed_out(tmp_path, capsys):
    code = "n = slider(1, 1, {}, step=1)\nz = (n * np.random.rand(30_000)).max()"
    assert len(Project(tmp_path / "few", "{{ z }}", code.format(9)).html()) < 20_000
    assert capsys.readouterr().out == ""
    Project(tmp_path / "many", "{{ z }}", code.format(90_000)).build()
    assert capsys.readouterr().out.startswith("content/01-a.py:3: note: the page carries 30,000")


def test_a_function_name_keeps_its_distance_from_a_value(tmp_path):
    html = Project(tmp_path, r"$\log \val{2} + \log{x} + \log(x)$").html()
    assert html.count('<mo lspace="0.1667em">&ApplyFunction;') == 2


def test_tables_and_choices_get_their_own_copy_of_an_argument(tmp_path):
    code = """
        import math
        n = slider(22, 20, 25, step=1)
        def grow(k, state):
            state += k
            return state.sum()
        total = tabulate(grow)(n, np.zeros(2))
        picked = choice({"same": lambda k, state: state.sum(), "grown": grow})
        count = tabulate(math.factorial)(n)
        """
    page = Project(
        tmp_path, "Is {{ total }} {{ picked(1, np.zeros(2)) }} {{ count }}.", code
    ).text()
    assert "Is 44 0 1124000727777607680000." in page


def test_a_tabulated_function_gets_live_text_as_the_page_shows_it(tmp_path):
    code = """
        import numpy as np
        n = slider(1, 1, 3, step=1)
        tiny = np.sum(n * np.full(20, 1e-15))
        power = tabulate(lambda text: text[:3])(f"{tiny:.1e}")
        """
    assert "Is 2.0." in Project(tmp_path, "Is {{ power }}.", code).text()


@pytest.mark.parametrize(
    ("latex", "read"),
    [
        (r"3\val{1}", "3⋅1"),
        (r"\val{1}\val{2} 3", "1⋅2⋅3"),
        (r"\frac1\val{2}", "12"),
        (r"\val{12}x", "12x"),
    ],
)
def test_numbers_side_by_side_in_math_do_not_run_together(tmp_path, latex, read):
    assert f"Is {read}." in Project(tmp_path, f"Is ${latex}$.").text().replace("·", "⋅")
