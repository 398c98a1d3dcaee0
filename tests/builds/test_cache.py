"""After any edit, a warm build is a cold build."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from books import ROOT, Project, tree

from explorable import pipeline

CODE = """
import glob, os, sqlite3, subprocess, sys
import outer
data = np.loadtxt("data/" + "values." + "csv")
beside = open("../beside.txt").read()
extra = os.path.exists("extra.flag"), os.path.exists("../far.flag"), len(glob.glob("../pile/*"))
stored = sqlite3.connect("file:store." + "db?mode=ro", uri=True).execute("select x from t").fetchone()[0]
@figure("FIG-001")
def draw(ax): ax.plot(data)
"""
TEXT = "Say {{ outer.inner.k }} {{ data }} {{ beside }} {{ extra }} {{ stored }}.\n\nFIG-001"


def store(project, value):
    with closing(sqlite3.connect(project.path / "content/store.db")) as database, database:
        database.executescript(
            f"create table if not exists t(x); delete from t; insert into t values({value})"
        )


def replace(path, old, new):
    """Edit a file without changing its size or its time."""
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def template(project):
    (project.path / "templates").mkdir()
    (project.path / "templates/404.html").write_text("Lost")


EDITS = {
    "prose": lambda p: replace(p.path / "content/01-a.md", "Say", "See"),
    "format": lambda p: replace(p.path / "content/01-a.md", "{{ data }}", "{{data:e}}"),
    "code": lambda p: replace(p.path / "content/01-a.py", "ax.plot(data)", "ax.plot([1,5])"),
    "deep module": lambda p: replace(p.path / "content/pack/inner.py", "1", "2"),
    "data": lambda p: replace(p.path / "content/data/values.csv", "2", "7"),
    "data outside": lambda p: replace(p.path / "beside.txt", "old", "new"),
    "database": lambda p: store(p, 8),
    "file added": lambda p: p.write("extra.flag", ""),
    "file added outside": lambda p: (p.path / "far.flag").touch(),
    "file removed outside": lambda p: (p.path / "pile/one").unlink(),
    "chapter added": lambda p: p.chapter("First.", name="00-z"),
    "chapter removed": lambda p: (p.path / "content/02-b.md").unlink(),
    "title elsewhere": lambda p: replace(p.path / "content/02-b.md", "Title", "Other"),
    "settings": lambda p: p.write("book.toml", 'title = "Tome"'),
    "template": template,
}


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path, TEXT, CODE, outer_py="from pack import inner")
    project.chapter("See FIG-001.", name="02-b")
    project.write("pack/inner.py", "k = 1")
    project.write("data/values.csv", "1\n2\n")
    (tmp_path / "beside.txt").write_text("old")
    (tmp_path / "pile").mkdir()
    (tmp_path / "pile/one").touch()
    store(project, 3)
    project.build()
    return project


def cold(project):
    shutil.rmtree(project.path / ".cache")
    shutil.rmtree(project.site)
    project.build()
    return tree(project.site)


@pytest.mark.parametrize("edit", EDITS)
def test_warm_equals_cold(project, edit):
    before = tree(project.site)
    EDITS[edit](project)
    project.build()
    assert before != tree(project.site) == cold(project)


def test_what_another_program_reads_is_tracked(tmp_path):
    code = """
        import subprocess, sys
        x = subprocess.check_output([sys.executable, "-c", "print(open('n' + '.txt').read())"], text=True)
        """
    project = Project(tmp_path, "Is {{ x.strip() }}.", code)
    for value in "12":
        project.write("n.txt", value)
        assert f"Is {value}." in project.text()


def test_only_what_changed_is_computed_or_written(project):
    times = {path: path.stat().st_mtime_ns for path in project.site.rglob("*")}
    assert project.build()[1:3] == (0, 0)
    assert times == {path: path.stat().st_mtime_ns for path in project.site.rglob("*")}
    project.write(".01-a.md.swp", "")
    project.chapter(f"A new line.\n\n{TEXT}")
    assert project.build().computed == 0


def test_a_value_that_is_moved_into_math_is_shown_anew(tmp_path):
    project = Project(tmp_path, "Is {{ A }}.", "A = np.eye(2)")
    assert "<mtable" not in project.html()
    project.write("01-a.md", "# A\n\nIs $\\val{A}$.")
    assert "<mtable" in project.html()


def test_a_library_upgrade_computes_again(project, monkeypatch):
    (project.path / "lib/numpy-9.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(project.path / "lib")
    monkeypatch.setattr(pipeline, "toolchain", pipeline.toolchain.__wrapped__)
    assert project.build().computed == 1


@pytest.mark.parametrize(
    "damage", [lambda b: b[:-9], lambda b: b"", lambda b: b.replace(b"old", b"bad")]
)
def test_a_damaged_cache_is_rebuilt(project, damage):
    before = tree(project.site)
    for entry in (project.path / ".cache").iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert project.build().computed == 1
    assert tree(project.site) == before


def test_the_cache_does_not_grow(tmp_path):
    project, counts = Project(tmp_path), []
    for k in range(3):
        project.chapter(f"{{{{ {k} }}}}", name=f"02-v{k}")
        project.build()
        counts.append(len(list((tmp_path / ".cache").iterdir())))
        (tmp_path / f"content/02-v{k}.md").unlink()
    assert len(set(counts)) == 1


def test_a_prose_edit_loads_neither_numpy_nor_matplotlib(tmp_path):
    project = Project(tmp_path, "{{ x }}", "x = 1")
    probe = "import sys; from explorable.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    for text in ("It is {{ x }}", "Now it is {{ x }}"):
        project.chapter(text)
        loaded = subprocess.check_output(
            [sys.executable, "-c", probe, "build", tmp_path], cwd=ROOT, text=True
        )
    assert "0 computed" in loaded
    assert not {"numpy", "matplotlib", "multiprocessing"} & set(loaded.split())


def test_a_module_that_appears_on_the_path_is_found(tmp_path):
    code = "import sys; sys.path.insert(0, '../lib')\ntry: from optional import k\nexcept ImportError: k = 0"
    project = Project(tmp_path, "Is {{ k }}.", code)
    (tmp_path / "lib").mkdir()
    assert "Is 0." in project.text()
    (tmp_path / "lib/optional.py").write_text("k = 1")
    assert "Is 1." in project.text()
