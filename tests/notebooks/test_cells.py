"""What a notebook's cells show, and what is said of those that fail."""

import base64
import io
import json
import re

import nbformat
import pytest
from cells import Single, built, code, markdown, notebook
from PIL import Image

from explorable.site.prose.fragments import markdown_fragment


def png():
    Image.new("RGB", (3, 2), "red").save(data := io.BytesIO(), "png")
    return data.getvalue()


def test_rich_outputs(tmp_path):
    (tmp_path / "dot.png").write_bytes(png())
    talk = built(
        tmp_path,
        "import pandas as pd, sympy, warnings\nfrom IPython.display import *",
        "pd.DataFrame({'a': ['<script>']})",
        "sympy.sqrt(sympy.Symbol('x'))",
        r"display(Markdown('**b** $y_1$'), Latex(r'\begin{align}u&=v\end{align}'), HTML('<i>$z^2$</i>'))",
        "Image('dot.png', width=30)",
        'HTML(\'<img src="dot.png" id="own">\')',
        "warnings.warn('old')\n{'a': int}",
        "1 + 1;  # quiet",
    )
    for part in (
        "<td>&lt;script&gt;</td>",
        "<msqrt>",
        "<strong>b</strong>",
        "<msub>",
        "<mtable",
        "<i><math",
    ):
        assert part in talk.main
    assert f'base64,{base64.b64encode(png()).decode()}" alt' in talk.main
    assert f'{base64.b64encode(png()).decode()}" id="own"' in talk.main
    assert talk.outputs == ["{'a': int}"]
    assert "UserWarning" not in talk.html


def test_prints_and_plots_keep_their_order_and_a_figure_can_be_shown_again(tmp_path, page):
    talk = built(
        tmp_path,
        "import matplotlib.pyplot as plt",
        "for k in 'ab':\n    print(k)\n    fig, ax = plt.subplots()\n    ax.set_title(k * 3)\n    plt.show()\nprint('c')",
        "ax.set_title('again')\nfig",
    )
    page.goto(talk.url)
    texts = page.locator(".output, .panel:has(desc)").all_text_contents()
    assert [re.search("aaa|bbb|again|^[abc]", text)[0] for text in texts] == [
        "a",
        "aaa",
        "b",
        "bbb",
        "c",
        "again",
    ]


def test_cleared_and_updated_outputs_show_their_last_state(tmp_path):
    talk = built(
        tmp_path,
        "from IPython.display import clear_output",
        "print('gone')\nfor k in range(3):\n    clear_output(wait=True)\n    print(k)",
        "handle = display('first', display_id=True)\nprint('below')\nhandle.update('last')",
    )
    assert talk.outputs == ["2", "'last'", "below"]


def test_magics_and_commands(tmp_path, capsys):
    talk = built(
        tmp_path,
        "%matplotlib notebook\n%config InlineBackend.figure_format = 'retina'\n%load_ext autoreload",
        "%pip install nothing\nimport sys\n!{sys.executable} -m pip install nothing",
        "%%writefile made.py\nword = 'hi'",
        "from made import word\n!echo {word}\nlines = !echo $word\nlines",
        "%%time\nx = 2\nx * 3",
        "%time y = x + 1",
        "%%capture\nprint('caught')",
        "y",
        "_ + 1",
    )
    assert talk.outputs[:4] == ["Writing made.py", "hi", "['hi']", "6"]
    assert ["Wall time" in text for text in talk.outputs[4:6]] == [True, True]
    assert talk.outputs[6:] == ["3", "4"]
    assert capsys.readouterr().out.count("installs nothing") == 2


def test_a_cell_may_await(tmp_path):
    first = "import asyncio\nasync def f():\n    return await asyncio.sleep(0, 4)"
    assert built(
        tmp_path, first, "task = asyncio.ensure_future(f())", "1 + await task"
    ).outputs == ["5"]


def test_tags_remove_and_fold(tmp_path, page):
    talk = built(
        tmp_path,
        code("secret1 = 5\nprint('secret' + '2')", "remove-cell"),
        code("print(secret1 + 1)  # secret3", "remove_input"),
        code("print('secret' + '4')", "remove-output"),
        markdown("secret5", metadata={"tags": ["remove-cell"]}),
        code("print('a' + '1')", "hide-input"),
        code("print('b' + '1')", "hide-output"),
        code("print('c' + '1')", "hide-cell"),
        code("print('so far')\n{}['k']\nprint('never' + '!')", "raises-exception"),
    )
    assert not re.search(r"secret\d", talk.html)
    assert talk.outputs == ["6", "a1", "b1", "c1", "so far", "KeyError: 'k'"]
    page.goto(talk.url)
    seen = page.inner_text("main")
    assert [part in seen for part in ("'a'", "a1", "'b'", "b1", "'c'", "c1")] == [0, 1, 1, 0, 0, 0]


def test_markdown_is_read_as_jupyter_reads_it(tmp_path):
    talk = built(
        tmp_path,
        markdown(
            r"# Title"
            "\n\n"
            r"Pay \\$5 or \\$6 for {{ x }}, FIG-001 and [@me]. $\newcommand{\R}{\mathbb{R}}$"
        ),
        markdown(
            "## Two Words\n\n$ PV $ in $\\R$, [up](#Two-Words)\n\n<font color=red>red\n\n```\nopen"
        ),
        markdown(
            "![a dot](attachment:my dot.png)",
            attachments={"my dot.png": {"image/png": base64.b64encode(png()).decode()}},
        ),
        markdown("```python run\n1 / 0\n```"),
    )
    assert "Pay $5 or $6 for {{ x }}, FIG-001 and [@me]." in talk.text
    assert talk.main.count("<math") == 2
    for part in ("ℝ", 'href="#two-words">up', "red</font>", '<img alt="a dot" src="data:image/png'):
        assert part in talk.main


def test_math_that_only_mathjax_forgives(tmp_path):
    formulas = [
        r"\\(\alpha\\)",
        r"$\small x$",
        r"$\text{a_b}$",
        r"$$\boxed{\\G}$$",
        "$$p = $40$$",
        "$x % y$",
    ]
    talk = built(tmp_path, markdown("\n\n".join(formulas)))
    assert (talk.notes, talk.main.count("<math")) == ([], len(formulas))
    assert "a_b" in talk.text


def test_slips_in_the_text_are_named_and_do_not_stop_the_build(tmp_path):
    talk = built(tmp_path, "1", markdown("One\n\n$\\nosuch{x}$ ![](gone.png) [next](2.ipynb)"))
    assert "<code>\\nosuch{x}</code>" in talk.main
    assert [note.partition(";")[0] for note in talk.notes] == [
        "talk.ipynb, cell 2, line 3: note: 2.ipynb is no part of this page",
        "talk.ipynb, cell 2, line 3: note: missing image: there is no gone.png",
        "talk.ipynb, cell 2, line 3: note: unknown LaTeX command \\nosuch",
    ]


def test_a_notebook_that_imports_us_has_values_and_sliders(tmp_path, page):
    talk = built(
        tmp_path,
        "from explorable import slider\nn = slider(2, 1, 5, step=1)",
        markdown("Twice is {{ 2 * n }}."),
        "print(n + 1)",
    )
    page.goto(f"{talk.url}?n=5")
    assert "Twice is 10." in page.inner_text("main")
    assert page.inner_text(".output").strip() == "6"


def test_an_old_notebook_is_converted(tmp_path):
    old = nbformat.v3
    cells = [old.new_heading_cell("Old", level=1), old.new_code_cell(input="6 * 7")]
    text = old.writes_json(old.new_notebook(worksheets=[old.new_worksheet(cells=cells)]))
    talk = Single(tmp_path, text).build()
    assert (talk.outputs, talk.text[:3]) == (["42"], "Old")


def test_stored_outputs_are_never_shown(tmp_path):
    cell = code("'fresh'")
    cell.outputs = [nbformat.v4.new_output("stream", text="stale" * 2_000_000)]
    assert built(tmp_path, cell).outputs == ["'fresh'"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            notebook(markdown("a"), "x = 1", "\n%time y = 2\n1 / 0"),
            "talk.ipynb, cell 3, line 2: ZeroDivisionError",
        ),
        (notebook("1", "x = 1\nif x\n"), "talk.ipynb, cell 2, line 2: SyntaxError"),
        (notebook("%%time\nx = 1\nnope"), "talk.ipynb, cell 1, line 3: NameError"),
        (notebook("import skimage_not"), "pip install skimage_not"),
        (notebook("import cv2"), "pip install opencv-python"),
        (
            notebook("%nosuch"),
            "cell 1, line 1: UsageError: Line magic function `%nosuch` not found",
        ),
        (notebook("x = input('?')"), "cell 1, line 1: this waits for someone to type"),
        (
            notebook("1", kernelspec={"name": "ir", "display_name": "R", "language": "R"}),
            "kernel runs R",
        ),
        (notebook("1")[:-20], "talk.ipynb: the file is not valid JSON"),
        ("", "not valid JSON"),
        ("[1]", "not a notebook"),
        (
            json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": 3}]}),
            "not a notebook",
        ),
        (json.dumps({"nbformat": 9, "cells": []}), "not a notebook"),
    ],
    ids=lambda value: value[-30:],
)
def test_faults(tmp_path, text, fault):
    (found,) = Single(tmp_path, text).faults()
    assert fault in found
    assert not (tmp_path / "talk.html").exists()


@pytest.mark.parametrize(
    ("mode", "shown"), [("all", ["2", "3\n4"]), ("last_expr_or_assign", ["2", "4", "5"])]
)
def test_the_shell_can_be_told_to_show_more(tmp_path, mode, shown):
    setting = f"%config InteractiveShell.ast_node_interactivity = {mode!r}"
    outputs = built(tmp_path, "1\n2", setting, "3\nNone\n4", "x = 5").outputs
    assert "\n".join(outputs) == "\n".join(shown)


def test_a_syntax_error_names_only_the_line_in_its_cell(tmp_path):
    (fault,) = Single(tmp_path, notebook("x = 1", "for k in x:\ny = 2")).faults()
    assert fault.startswith("talk.ipynb, cell 2, line 2: IndentationError")
    assert fault.count("line") == 1


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (r"\pmatrix{1 & 2 \cr 3 & 4}", r"\begin{pmatrix}1 & 2 \\ 3 & 4\end{pmatrix}"),
        (r"\eqalign{a &= b \\ c &= d}", r"\begin{aligned}a &= b \\ c &= d\end{aligned}"),
        (r"\begin{array}{@{}r@{}}a\end{array}", r"\begin{array}{r}a\end{array}"),
        ("a \\\\\\\n b", r"a \\ b"),
        (r"\pmb x \dotsc \bbox[red]{y} \unicode{x3b1}", r"\boldsymbol{x} \ldots \boxed{y} {α}"),
    ],
)
def test_mathjaxs_own_commands(theirs, ours):
    assert markdown_fragment(f"$${theirs}$$") == (markdown_fragment(f"$${ours}$$")[0], [])


def test_a_loose_table_and_a_loose_link_are_read_and_stray_markup_is_named(tmp_path):
    text = "|a|b|\n|--| |\n|1|2|\n\n[rose](https://a.org/R_(x) [b](https://a.org/(b)_c)\n\nIt is $$x$ y"
    talk = built(tmp_path, markdown(text))
    assert "<td>2</td>" in talk.main
    assert re.findall(r'href="(https[^"]*)"', talk.main) == [
        "https://a.org/R_%28x",
        "https://a.org/(b)_c",
    ]
    assert talk.notes == [
        "talk.ipynb, cell 1, line 7: note: `$$` has no meaning here, so it is shown as typed"
    ]


def test_an_outputs_styles_reach_its_own_cells_and_not_the_pages(tmp_path, page):
    html = "<style>div.cell {width: 20px} h1 {width: 30px}</style><div class='cell' id='own'></div>"
    page.goto(built(tmp_path, f"%%html\n{html}").url)
    widths = [page.locator(s).first.bounding_box()["width"] for s in ("#own", "h1", "main .cell")]
    assert widths[:2] == [20, 30] and widths[2] > 500


def test_a_syntax_error_may_be_the_point_of_a_cell(tmp_path):
    talk = built(tmp_path, code("x[(:, 1)]", "raises-exception"), "1 + 1")
    assert talk.outputs == ["SyntaxError: invalid syntax", "2"]


def test_plots_reach_the_page_whichever_backend_is_chosen(tmp_path):
    cell = "import matplotlib.pyplot as plt\nplt.matplotlib.use('TkAgg')\nplt.plot([1, 2]);"
    assert built(tmp_path, cell).main.count("<desc") == 1


def test_no_picture_is_made_of_what_has_html(tmp_path):
    kind = "class Film:\n  def _repr_html_(self): return '<b>film</b>'\n  def _repr_jpeg_(self): print('fetched')"
    talk = built(tmp_path, kind, "Film()")
    assert "<b>film</b>" in talk.main and talk.outputs == []


def test_points_in_space_may_have_complex_coordinates(tmp_path):
    scatter = "plt.axes(projection='3d').scatter(*np.eye(3) + 0j, color='r');"
    talk = built(tmp_path, "import numpy as np, matplotlib.pyplot as plt", scatter)
    assert "#ff0000" in talk.main


def test_a_saved_picture_has_room_for_its_labels(tmp_path):
    title = "One Compartment Model with Known Initial Condition, and more"
    cell = f"import matplotlib.pyplot as plt\nplt.title({title!r})\nplt.xlabel('y')\nplt.savefig('plot.png')"
    built(tmp_path, cell)
    with Image.open(tmp_path / "plot.png") as saved:
        left, top, right, bottom = saved.getchannel("A").getbbox()
        assert saved.size == (400, 280) and left > 0 < top and 380 < right < 400 and bottom < 280
