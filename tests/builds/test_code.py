"""The author's code: run blocks, faults, isolation, and code that misbehaves."""

import pytest
from books import Project, tree
from oracle import block

from explorable.run import starting


def test_blocks_run_in_order_after_the_script_and_show_what_they_give(tmp_path):
    text = (
        block("print('<b>', x)\nx += 1\ny = 10\nx * 100")
        + "Then {{ x }} and {{ y }}.\n\n"
        + block(
            "y = 20\nimport matplotlib.pyplot as plt\nplt.plot([1, y]); plt.show()\nplt.plot([2])"
        )
        + block("import warnings; warnings.warn('w'); print(np, __file__)\nobject()")
    )
    project = Project(tmp_path, text, "x = 1")
    assert "<b> 1 200 Then 2 and 10." in project.text()
    assert project.html().count('class="panel"') == 2
    assert "Line2D" not in project.text()
    assert "from '…/numpy/__init__.py'> content/01-a.py <object object>" in project.text()


def test_an_exception_in_a_block_is_a_fault_at_its_markdown_line(tmp_path):
    (fault,) = Project(tmp_path, block("a = 1\na / 0") + block("print(b)")).faults()
    assert fault.startswith("content/01-a.md:7: ZeroDivisionError")


def test_a_traceback_shows_only_the_authors_frames(tmp_path):
    project = Project(
        tmp_path,
        "",
        "import tools\ntools.f()",
        tools_py="import numpy\ndef f():\n    numpy.linalg.inv([[0]])",
    )
    assert project.faults() == [
        "content/tools.py:3: LinAlgError: Singular matrix\n"
        "    numpy.linalg.inv([[0]])\n"
        "  called from content/01-a.py:3"
    ]


def test_all_faults_of_a_run_come_together_and_the_last_site_stays(tmp_path):
    project = Project(tmp_path, "{{ total }}", "total = 1")
    project.build()
    before = tree(project.site)
    project.chapter(
        "{{ totl }}\n\n{{ total:q }}\n\n[x](gone.md)",
        "total = 1\nclaim('CL-001', 'S.', total > 1)",
    )
    project.chapter("", "def broken(:", name="02-b")
    faults = project.faults()
    assert [fault.partition(": ")[0] for fault in faults] == [
        *(f"content/01-a.md:{line}" for line in (5, 7, 9)),
        "content/01-a.py:3",
        "content/02-b.py:2",
    ]
    assert "did you mean total?" in faults[0]
    assert tree(project.site) == before


@pytest.mark.parametrize(
    ("code", "start"),
    [
        ("while True: pass", "content/01-a.py:2: the code was stopped after 1 seconds"),
        ("sum(range(10**13))", "content/01-a.py: the code was stopped"),
        ("import sys; sys.exit(0)", "content/01-a.py:2: the code calls exit()"),
        ("import os; os._exit(3)", "content/01-a.py: the code ended its process (status 3)"),
        ("import os; os.kill(os.getpid(), 9)", "content/01-a.py: the code ended its process"),
        ("while True: print('x' * 999)", "content/01-a.py:2: the code prints more than 1,000,000"),
        ("s = slider(0, 0, 1e9, step=1e-3)", "content/01-a.py:2: this slider may have at most"),
        ("input()", "content/01-a.py:2: EOFError"),
        ("def f(): f()\nf()", "content/01-a.py:2: RecursionError"),
    ],
)
def test_code_that_misbehaves_gets_a_fault_that_names_the_file(tmp_path, code, start):
    project = Project(tmp_path, "", code)
    if "stopped" in start:
        project.write("book.toml", 'title = "Book"\ntimeout = 1')
    (fault,) = project.faults()
    assert fault.startswith(start)


def test_a_script_saved_with_a_byte_order_mark_and_crlf_builds_the_same(tmp_path):
    code = (
        'from explorable import *\n@figure("FIG-001")\ndef f(ax):\n    """é"""\n    ax.plot([1])\n'
    )
    sites = []
    for name, saved in (("clean", code), ("windows", "\ufeff" + code.replace("\n", "\r\n"))):
        project = Project(tmp_path / name, "FIG-001")
        project.write("01-a.py", saved.encode())
        project.build()
        sites.append(tree(project.site))
    assert sites[0] == sites[1]
    project.write("01-a.py", code.encode("latin-1"))
    assert project.faults() == ["content/01-a.py: the file is not UTF-8 text; save it as UTF-8"]


def meddling_book(path):
    project = Project(
        path, "", "import shared, math; shared.k = math.e = 9; np.random.seed(5)", shared_py="k = 1"
    )
    code = "import shared, math; r = np.random.rand() + np.random.default_rng().random(); s = list({'p', 'q', 'r'})"
    for name in ("02-b", "03-c"):
        project.chapter("Got {{ shared.k }} {{ math.e:.1f }} {{ r }} {{ s }}.", code, name)
    return project


def test_no_chapter_changes_another_whatever_runs_them(tmp_path, monkeypatch):
    first, second, spawned = (meddling_book(tmp_path / name) for name in ("a", "b c", "d"))
    first.build(workers=1)
    second.build(workers=3)
    assert "Got 1 2.7" in first.text("02-b")
    monkeypatch.setattr(starting, "START_METHOD", "spawn")
    spawned.build()
    assert tree(first.site) == tree(second.site) == tree(spawned.site)
    assert not any(str(tmp_path).encode() in content for content in tree(first.site).values())


def test_a_fault_in_a_label_gives_the_sliders_line(tmp_path):
    (fault,) = Project(
        tmp_path, "{{ w }}", r'w = slider(0, 0, 1, step=1, label=r"$\alhpa$")'
    ).faults()
    assert fault.startswith("content/01-a.py:2: ")
