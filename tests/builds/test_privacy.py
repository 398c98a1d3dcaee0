"""A data file's rows reach the site only if the page shows them."""

import base64
import gzip
import re

import numpy as np
import pytest
from books import Project, tree
from oracle import Plain, every, probe, shown

MARKS = np.random.default_rng(0).uniform(10, 90, 30).round(4)
CUT = "cut = slider(50, 0, 100, step=1)\n"
FINE = "cut = slider(50, 0, 100, step=0.001)\n"
LOAD = "marks = np.loadtxt('marks.csv')\n"
SUMMARIES = [
    "z = np.mean(marks > cut)",
    "z = sum(m > cut for m in marks)",
    "z = np.median(np.maximum(marks, cut)) // 1",
    "z = np.exp(-((marks - cut) ** 2) / 99).sum() // 0.01",
    "k = slider(1, 1, 2, step=1)\nscaled = np.array([m * k if k else 0 for m in marks])\nz = (scaled > cut).sum()",
    "def load(): return marks[marks > 20]\nz = (load() > cut).sum()",
]


def book(path, text, code):
    return Project(path, text, code, **{"marks.csv": "\n".join(map(str, MARKS))})


def published(project):
    """Return how many of the marks are anywhere in the site."""
    project.build()
    files = b"".join(tree(project.site).values())
    files += b"".join(
        gzip.decompress(base64.b64decode(p)) for p in re.findall(b'packed="([^"]+)"', files)
    )
    return sum(str(mark).encode() in files for mark in MARKS)


@pytest.mark.parametrize("code", SUMMARIES)
def test_a_summary_is_carried_without_its_rows(page, tmp_path, monkeypatch, code):
    project = book(tmp_path, probe("z:.3f"), CUT + LOAD + code)
    assert published(project) == 0
    monkeypatch.chdir(tmp_path / "content")
    states, expected = every(cut=[0, 37, 81]), []
    for state in states:
        (plain := Plain(state)).run(CUT + LOAD + code)
        expected.append([plain.text("z:.3f")])
    assert shown(page, project.url(), states) == expected


def test_where_no_table_fits_the_build_stops_and_names_the_setting(tmp_path):
    project = book(tmp_path, "{{ z }}", FINE + LOAD + SUMMARIES[0])
    (fault,) = project.faults()
    assert fault.startswith("content/01-a.py:4: ")
    assert "publish_data = true" in fault
    project.write("book.toml", 'title = "Book"\npublish_data = true')
    assert published(project) == len(MARKS)


@pytest.mark.parametrize(
    "drawing",
    ["ax.plot(marks, 'o')", "ax.plot(marks - cut)", "ax.scatter(marks, marks); ax.axvline(cut)"],
)
def test_rows_that_the_page_shows_need_no_setting(tmp_path, drawing):
    code = f'{FINE}{LOAD}{SUMMARIES[0]}\n@figure("FIG-001")\ndef draw(ax): {drawing}'
    assert published(book(tmp_path, "{{ z }}\n\nFIG-001", code)) == len(MARKS)


def test_arrays_that_owe_nothing_to_the_file_are_carried_as_ever(tmp_path):
    code = FINE + LOAD + "z = np.mean(np.array([3.1415, 2.7, 60]) > cut)"
    assert "3.1415" in book(tmp_path, "{{ z }} {{ marks.mean() }}", code).html()


def test_the_ledger_prints_no_entries(tmp_path):
    project = book(tmp_path, "CL-001", LOAD + 'claim("CL-001", "All pass.", marks > 5)')
    assert published(project) == 0
    assert "30 entries" in project.html("notes")


@pytest.mark.parametrize("guard", ["pass", "assert cut >= 0"])
@pytest.mark.parametrize(
    "call",
    [
        "ax.hist(marks, bins=2 + cut // 20)",
        "ax.hist(marks[marks > cut / 2], bins=np.arange(0, 101, 20))",
        "ax.hist(marks + cut, bins=4, histtype='step')",
        "ax.boxplot(marks + cut)",
    ],
)
def test_a_plot_that_sums_rows_up_is_carried_without_them(tmp_path, guard, call):
    code = f'{CUT}{LOAD}@figure("FIG-001")\ndef draw(ax): {guard}; {call}'
    # A histogram's edges and a box's whiskers show the least and the greatest.
    assert published(book(tmp_path, "FIG-001", code)) <= 2
