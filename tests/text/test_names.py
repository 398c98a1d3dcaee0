"""Odd names and links among a book's files."""

import os
import sys

import pytest
from books import Project, tree

LATIN_1 = os.fsdecode(b"caf\xe9") if sys.platform == "linux" else ""
bytes_as_names = pytest.mark.skipif(not LATIN_1, reason="other systems allow no such name")


def place(project, name):
    path = project.path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


@bytes_as_names
@pytest.mark.parametrize(
    "name", ["content/2-{}.md", "content/2-{}.py", "templates/images/{}.png", "templates/{}.html"]
)
def test_a_name_that_is_not_utf_8(tmp_path, name):
    project = Project(tmp_path)
    place(project, name.format(LATIN_1)).touch()
    shown = name.format(r"caf\xe9")
    assert project.faults() == [f"{shown}: the file's name is not UTF-8; rename it"]


@bytes_as_names
def test_such_a_name_does_no_harm_where_it_is_not_published(tmp_path):
    project = Project(tmp_path / LATIN_1, "{{ n }}", "n = 41 + 1")
    project.write(f"{LATIN_1}.csv", "")
    project.write(f"{LATIN_1}/a.md", "")
    assert "42" in project.text()


@pytest.mark.parametrize("name", ["base.html", "styles/custom.css", "images/a.png"])
@pytest.mark.parametrize("loops", [False, True])
def test_a_link_in_the_theme_that_leads_nowhere(tmp_path, name, loops):
    project = Project(tmp_path)
    link = place(project, f"templates/{name}")
    link.symlink_to(link if loops else "gone")
    (fault,) = project.faults()
    assert fault.startswith(f"templates/{name}: the file cannot be read")


def test_what_editors_leave_behind_changes_nothing(tmp_path):
    clean, littered = Project(tmp_path / "clean"), Project(tmp_path / "littered")
    for name in ("~$a.png", "a.png.tmp", "a.png.swp", "a.png~", "4913", "a.png___jb_old___"):
        place(littered, f"templates/images/{name}").touch()
    place(littered, "templates/.#base.html").symlink_to("me@host.1")  # as Emacs locks a file
    clean.build()
    littered.build()
    assert tree(littered.site) == tree(clean.site)


def test_litter_is_never_suggested(chapter):
    fault = chapter("![a](plot.png)", {"plot.png~": "", ".cache/plot.png": ""}).fault()
    assert "did you mean" not in fault
