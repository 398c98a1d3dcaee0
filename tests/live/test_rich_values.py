"""Tables, matrices and SymPy's expressions follow the controls."""

import pytest
from books import Project
from oracle import N, block, shown

CELLS = "rows => rows.map(row => [...row.children].map(cell => cell.textContent))"


@pytest.mark.parametrize("text", ["{{ table }}", block("table")])
def test_a_data_frame_is_a_table_of_text(page, axe, tmp_path, text):
    code = (
        N
        + "import pandas as pd\ntable = pd.DataFrame({'<b>': ['<i>'] * n, 'x': -np.arange(n) / 4 - 1})"
    )
    project = Project(tmp_path, text, code)
    assert "<td>&lt;i&gt;</td><td>−1.50</td>" in project.html()
    shown(page, project.url(), [{"n": 2}])
    rows = [["", "<b>", "x"], ["0", "<i>", "−1.00"], ["1", "<i>", "−1.25"]]
    assert page.locator("main tr").evaluate_all(CELLS) == rows
    assert page.locator("main p:empty").count() == 0
    assert axe(page) == []


def test_a_series_is_a_table_only_when_it_stands_alone(tmp_path):
    code = "import pandas as pd\ns = pd.Series([1 / 3, 2], index=['a', 'b'], name='share')"
    project = Project(tmp_path, "It is {{ s:.1f }}.\n\n{{ s:.2f }}", code)
    assert "It is 0.3, 2.0. sharea0.33b2.00" in project.text()


@pytest.mark.parametrize(
    "matrix", ["np.array([[-n, 0.5], [2, n * n]])", "np.array([[-n, 0.5], [2, n * n if n else 0]])"]
)
@pytest.mark.parametrize(("language", "half"), [("en", "0.5"), ("de", "0,5")])
def test_a_two_dimensional_array_in_math_is_a_matrix(new_page, tmp_path, matrix, language, half):
    project = Project(tmp_path, r"$x + \val{A}$", f"{N}A = {matrix}")
    project.write("book.toml", f'title = "Book"\nlanguage = "{language}"')
    built, moved = new_page(java_script_enabled=False), new_page()
    built.goto(project.url())
    assert built.locator("mtr").evaluate_all(CELLS) == [["−3", half], ["2", "9"]]
    shown(moved, project.url(), [{"n": 5}])
    assert moved.locator("mtr").evaluate_all(CELLS) == [["−5", half], ["2", "25"]]


def test_a_sympy_expression_is_math(page, tmp_path):
    code = N + "import sympy\nx = sympy.Symbol('x')\ne = sympy.diff(x**n + x, x)"
    project = Project(tmp_path, "{{ e }}\n\nSo $2 \\cdot \\val{e}$, or {{ e }}.", code)
    shown(page, project.url(), [{"n": 5}])
    assert page.locator("main math").all_text_contents() == ["5x4+1", "2⋅(5x4+1)"]
    assert page.locator("main msup").count() == 2
    assert "or 5*x**4 + 1." in page.locator("main").text_content()
