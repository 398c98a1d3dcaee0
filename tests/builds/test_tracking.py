"""What a page read is tracked, and a page that did what cannot be tracked is not cached."""

import os
import random
import shutil
import socket
import sqlite3
from contextlib import closing

import pytest
from books import Project, tree

UNTRACKED = {
    "import time; x = time.time()": "reads the clock",
    "from datetime import date; x = date.today()": "reads the clock",
    "x = np.datetime64('today')": "reads the clock",
    "import pandas as pd; x = pd.Timestamp.now()": "reads the clock",
    "import os; x = os.urandom(1)": "asks the system for random bytes",
    "import subprocess, sys; x = subprocess.call([sys.executable, '-c', ''])": "runs another process",
    "import socket; x = socket.socket().connect_ex(('127.0.0.1', PORT))": "uses the network",
}


@pytest.mark.parametrize("code", UNTRACKED)
def test_what_cannot_be_tracked_is_computed_every_time(tmp_path, code):
    with socket.create_server(("127.0.0.1", 0)) as server:
        project = Project(tmp_path, "{{ x }}", code.replace("PORT", str(server.getsockname()[1])))
        project.build()
        again = project.build()
    assert again.computed == 1
    assert again.results["01-a"]["uncached"] == f"content/01-a.py:2 {UNTRACKED[code]}"


def test_the_libraries_own_doings_cost_no_page_its_cache(tmp_path, monkeypatch):
    code = """
        import logging, tempfile, pandas as pd, scipy.stats, sympy, matplotlib.pyplot as plt
        from sklearn.cluster import KMeans
        from sklearn.linear_model import LogisticRegression
        n = slider(2, 1, 3, step=1)
        time, now = np.arange(9.0), 3
        x = KMeans(n).fit(time[:, None]).inertia_ + scipy.stats.norm.cdf(now)
        LogisticRegression().fit(time[:, None], time > 4)
        logging.warning("done"); pd.Series(time).plot()
        """
    project = Project(tmp_path, "{{ x }}", code)
    project.build()
    monkeypatch.setenv("OLDPWD", "elsewhere")
    assert project.build().computed == 0


def test_a_new_file_computes_only_the_pages_that_could_see_it(tmp_path):
    project = Project(tmp_path, "{{ x }}", "import colorsys; x = colorsys.__name__")
    project.chapter("{{ x }}", "import os; x = len(os.listdir())", name="02-b")
    project.build()
    project.write("photo.png", "")
    assert project.build().computed == 1
    project.write("colorsys.py", "__name__ = 'mine'")
    assert "mine" in project.text()


def test_a_secret_that_the_code_reads_is_not_written_to_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TOKEN", "swordfish")
    Project(tmp_path, "{{ x }}", "import os; x = len(os.environ['TOKEN'])").build()
    assert not any(b"swordfish" in data for data in tree(tmp_path).values())


def test_a_database_is_followed_into_its_log(tmp_path):
    code = "import sqlite3; x = sqlite3.connect('a' + '.db').execute('select max(x) from t').fetchone()[0]"
    project = Project(tmp_path, "Is {{ x }}.", code)
    with closing(sqlite3.connect(tmp_path / "content/a.db", autocommit=True)) as database:
        database.executescript("pragma journal_mode = wal; create table t (x)")
        for value in (1, 2):
            database.execute("insert into t values (?)", [value])
            assert f"Is {value}." in project.text()


def test_a_file_that_c_opens_under_a_computed_name_is_tracked(tmp_path):
    code = """
        import ctypes
        libc = ctypes.CDLL(None)
        def first_byte(name):
            buffer = ctypes.create_string_buffer(1)
            libc.read(libc.open(name.encode(), 0), buffer, 1)
            return buffer.value.decode()
        x = [first_byte(f"part{k}") for k in (1, 2)]
        """
    project = Project(tmp_path, "Is {{ x }}.", code, part1="a")
    for letter in "bc":
        project.write("part2", letter)
        assert f"Is a, {letter}." in project.text()


@pytest.mark.parametrize(("writer", "reader"), [("01-a", "02-b"), ("02-b", "01-a")])
def test_a_chapter_sees_what_another_writes(tmp_path, writer, reader):
    project = Project(tmp_path)
    project.chapter("Is {{ x }}.", "x = open('shared.txt').read()", reader)
    for word in ("one", "two"):
        project.chapter(
            "", f"import time; time.sleep(0.2); open('shared.txt', 'w').write('{word}')", writer
        )
        project.build()
        assert f"Is {word}." in (project.site / f"{reader}.html").read_text(encoding="utf-8")


def test_a_chapter_never_shows_half_of_a_file_that_another_writes_again(tmp_path):
    wait = "import os, threading\nwhile not os.path.exists({!r}): threading.Event().wait(0.01)\n"
    writer = f"f = open('made.txt', 'w'); open('begun', 'w')\n{wait.format('read')}f.write('whole')"
    project = Project(tmp_path, "Text.", wait.format("noted") + writer, **{"made.txt": "whole"})
    # The reader opens the file before the writer does, and reads it while it is empty.
    reader = f"f = open('made.txt'); open('noted', 'w')\n{wait.format('begun')}x = f.read(); open('read', 'w')"
    project.chapter("It is {{ x }}.", reader, "02-b")
    project.build(workers=2)
    assert "It is whole." in project.text("02-b")


def test_chapters_that_keep_overwriting_each_other_are_a_fault(tmp_path):
    project = Project(tmp_path, **{"a.txt": "", "b.txt": ""})
    code = "x = open('{}.txt').read()\nimport time; time.sleep(0.2)\nopen('{}.txt', 'w').write(x + '.')"
    project.chapter("", code.format("a", "b"))
    project.chapter("", code.format("b", "a"), "02-b")
    assert "keep changing a file" in project.faults()[0]


SCRIPTS = {
    "01-a": "import os, helper; x = [os.environ.get('LEVEL'), helper.k, np.loadtxt('data.csv').sum()]",
    "02-b": "import os, far; x = [far.k, os.path.getmtime('stamp'), sorted(os.listdir('pile'))]",
    "03-c": "open('made.txt', 'w').write(open('data.csv').read()); x = np.random.RandomState().rand()",
    "04-d": "n = slider(0, 0, 1, step=1); x = [open('made.txt').read(), open(f'state{n}').read()]",
}


def test_after_random_edits_a_warm_build_is_a_cold_one(tmp_path, monkeypatch):
    rng, project, content = random.Random(0), Project(tmp_path / "book"), tmp_path / "book/content"
    for name, code in SCRIPTS.items():
        project.chapter("Is {{ str(x) }}.", code, name)

    def far_module(k):
        folder = tmp_path / f"path{k % 2}"
        folder.mkdir(exist_ok=True)
        (folder / "far.py").write_text(f"k = {k}")
        monkeypatch.setenv("PYTHONPATH", str(folder))
        monkeypatch.syspath_prepend(folder)

    edits = [
        far_module,
        lambda k: monkeypatch.setenv("LEVEL", str(k)),
        lambda k: project.write("helper.py", f"k = {k}"),
        lambda k: project.write("data.csv", f"1\n{k}\n"),
        lambda k: project.write(f"pile/{k}", ""),
        lambda k: project.write("state0", str(k)),
        lambda k: project.write("state1", str(k)),
        lambda k: (project.write("stamp", ""), os.utime(content / "stamp", (k, k))),
    ]
    for edit in edits:
        edit(1)
    rare = [
        lambda k: (content / "made.txt").unlink(),
        lambda k: project.write("far.py", f"k = -{k}"),
    ]
    project.build()
    for k, edit in enumerate(rng.sample(2 * edits + rare, 18), 2):
        edit(k)
        project.build()
        warm = tree(project.site)
        (project.path / ".cache").rename(kept := tmp_path / "kept")
        project.build()
        assert tree(project.site) == warm, k
        shutil.rmtree(project.path / ".cache")
        kept.rename(project.path / ".cache")
