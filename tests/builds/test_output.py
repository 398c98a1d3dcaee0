"""The output folder: the build touches only its own files, and never leaves one half-written."""

import errno
import io
import itertools
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from books import COMMAND, ROOT, Project, tree

from explorable.site.publish import MANIFEST, publish


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "book", "First.")


def test_other_peoples_files_survive_and_our_old_ones_go(project):
    project.write("pictures/a.png", b"png")
    project.write("private.csv", "secret")
    project.chapter("![a](pictures/a.png)", name="02-b")
    project.build()
    for name in ("CNAME", "assets/notes.txt"):
        (project.site / name).write_text("mine")
    assert "private.csv" not in tree(project.site)
    (project.path / "content/02-b.md").unlink()
    project.build()
    files = tree(project.site)
    assert files["CNAME"] == files["assets/notes.txt"] == b"mine"
    assert "02-b.html" not in files
    assert not (project.site / "pictures").exists()


@pytest.mark.parametrize(
    "out", [".", "..", "content", "content/site", "templates", ".cache", "link", "theirs"]
)
def test_a_folder_that_is_not_ours_is_refused_untouched(project, out):
    (project.path / "link").symlink_to(project.path / "content")
    (project.path / "theirs").mkdir()
    (project.path / "theirs/index.html").write_text("mine")
    before = tree(project.path)
    (fault,) = project.faults(project.path / out)
    assert "overlaps" in fault or "did not write" in fault
    assert {k: v for k, v in tree(project.path).items() if not k.startswith(".cache")} == before


def test_a_link_in_the_output_is_not_written_through(project, tmp_path):
    project.site.mkdir()
    (tmp_path / "elsewhere").mkdir()
    (project.site / "assets").symlink_to(tmp_path / "elsewhere")
    assert "plain folder" in project.faults()[0]
    assert tree(tmp_path / "elsewhere") == {}


def test_a_damaged_manifest_deletes_nothing_outside(project):
    project.build()
    with (project.site / MANIFEST).open("a") as manifest:
        manifest.write(f"../content/01-a.md\n{project.path}/content/book.toml\n")
    project.build()
    assert {"01-a.md", "book.toml"} <= set(tree(project.path / "content"))


def test_a_full_disk_leaves_the_last_site(project, monkeypatch):
    project.build()
    before, write = tree(project.site), Path.write_bytes

    def fill_up(path, data):
        write(path, data[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    project.chapter("Second.")
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert "No space left" in project.faults()[0]
    assert tree(project.site) == before


# Each file names those that it links.
OLD = {
    "index.html": b"1-old.html assets/style.css",
    "1-old.html": b"index.html pictures/deep/old.png",
    "assets/style.css": b"",
    "pictures/deep/old.png": b"",
    "was-file": b"",
    "was-folder/inner/a.csv": b"",
}
NEW = {
    "index.html": b"1-new.html assets/style.css",
    "1-new.html": b"index.html photos/new.png",
    "assets/style.css": b" ",
    "photos/new.png": b"",
    "was-file/b.csv": b"",
    "was-folder": b"",
}
KILLED_AT_A_STEP = """
import ast, itertools, os, signal, sys
from pathlib import Path
from explorable.site.publish import publish
files, out, last = map(ast.literal_eval, sys.argv[1:])
steps = itertools.count()
def hear(event, args):
    writes = event == "open" and args[2] & os.O_WRONLY
    if (writes or event in ("os.rename", "os.remove", "os.rmdir", "os.mkdir")) and next(steps) == last:
        os.kill(os.getpid(), signal.SIGTERM)
sys.addaudithook(hear)
publish(files, Path(out))
"""


def listing(folder):
    return {
        path.relative_to(folder): path.is_dir() or path.read_bytes() for path in folder.rglob("*")
    }


def test_killed_at_each_step_it_leaves_every_page_of_one_site_and_is_repaired(tmp_path):
    for name, files in (("old", OLD), ("new", NEW)):
        publish(files, tmp_path / name)
    for step in itertools.count():
        out = shutil.copytree(tmp_path / "old", tmp_path / str(step))
        command = [sys.executable, "-c", KILLED_AT_A_STEP, *map(repr, (NEW, str(out), step))]
        if not (status := subprocess.run(command, cwd=ROOT).returncode):
            break
        assert abs(status) == signal.SIGTERM
        left = {name: data for name, data in tree(out).items() if not name.startswith(".")}
        assert {"index.html", "1-old.html"} <= set(left) or {"index.html", "1-new.html"} <= set(
            left
        )
        for name, data in left.items():
            assert data in (OLD.get(name), NEW.get(name))
            assert set(data.decode().split()) <= set(left), f"a dead link at step {step}"
        for name, files in (("old", OLD), ("new", NEW)):
            publish(files, repaired := shutil.copytree(out, tmp_path / f"{step}-{name}"))
            assert listing(repaired) == listing(tmp_path / name), step
    assert step > len(OLD) + len(NEW)
    assert listing(out) == listing(tmp_path / "new")


@pytest.mark.parametrize("name", ["01-b.html", "index.html"])
def test_a_folder_in_the_way_of_a_renamed_chapter_leaves_the_last_site(project, name):
    project.build()
    (project.site / name).unlink(missing_ok=True)
    (project.site / name).mkdir()
    before = listing(project.site)
    (project.path / "content/01-a.md").rename(project.path / "content/01-b.md")
    (fault,) = project.faults()
    assert re.search(f"{name}: .* folder", fault)
    assert listing(project.site) == before


def test_a_page_that_cannot_be_deleted_is_a_fault_and_goes_next_time(project, monkeypatch):
    project.chapter("Withdrawn.", name="02-b")
    project.build()
    (project.path / "content/02-b.md").unlink()
    unlink = Path.unlink

    def refuse(path, **keywords):
        if path.suffix == ".html":
            raise PermissionError(errno.EACCES, "Permission denied")
        unlink(path, **keywords)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", refuse)
        assert "Permission denied" in project.faults()[0]
    project.build()
    assert "02-b.html" not in tree(project.site)


@pytest.fixture
def caseless(tmp_path, monkeypatch):
    """Return a folder in which names are kept as given, and found in any case."""
    root = tmp_path / "caseless"

    def found(path):
        if isinstance(path, int) or not Path(path).is_relative_to(root):
            return path
        real = root
        for part in Path(path).relative_to(root).parts:
            names = os.listdir(real) if os.access(f"{real}/.", os.F_OK) else []  # noqa: PTH208
            real /= next((name for name in names if name.lower() == part.lower()), part)
        return real

    def finding(call):
        return lambda path, *args, **keywords: call(found(path), *args, **keywords)

    def move(source, target, rename=os.rename):
        # A file that is replaced keeps its spelling; one that is renamed to itself takes the new.
        itself = found(source) == found(target)
        rename(found(source), found(target.parent) / target.name if itself else found(target))

    for name in ("stat", "lstat", "unlink", "mkdir", "rmdir"):
        monkeypatch.setattr(os, name, finding(getattr(os, name)))
    monkeypatch.setattr(io, "open", finding(io.open))
    monkeypatch.setattr(os, "rename", move)
    monkeypatch.setattr(os, "replace", move)
    return root


@pytest.mark.parametrize("content", [b"same", b"edited"])
@pytest.mark.parametrize("ignores_case", [True, False])
def test_a_name_that_changes_only_its_case_stays(tmp_path, caseless, ignores_case, content):
    out = caseless if ignores_case else tmp_path / "site"
    publish(dict.fromkeys(["1-Waves.html", "Plots/A.png", "Plots/old.png"], b"same"), out)
    assert (out / "1-WAVES.html").exists() or not ignores_case
    new = dict.fromkeys(["1-waves.html", "plots/a.png", "plots/new.png"], content)
    publish(new, out)
    assert {name: data for name, data in tree(out).items() if name != MANIFEST} == new
    assert publish(new, out) == 0


@pytest.mark.parametrize("out", ["site", "site/inner"])
def test_a_link_that_loops_is_a_fault_before_any_code_runs(project, out):
    project.chapter(code="open('../ran', 'w')")
    project.site.symlink_to("site")
    (fault,) = project.faults(project.path / out)
    assert "site: this link leads back to itself" in fault
    assert not (project.path / "ran").exists()


def test_the_manifest_of_the_first_release_is_understood(tmp_path):
    (tmp_path / MANIFEST).write_bytes(
        b"# explorable wrote the files below, and may replace or delete them.\nindex.html\nold page.html\n"
    )
    for name in ("index.html", "old page.html", "CNAME"):
        (tmp_path / name).write_text("before")
    publish({"index.html": b"after"}, tmp_path)
    assert set(tree(tmp_path)) == {MANIFEST, "index.html", "CNAME"}
    assert (tmp_path / "index.html").read_bytes() == b"after"


def test_builds_that_race_all_succeed(project, tmp_path):
    project.chapter("{{ 6 * 7 }}")
    racers = [subprocess.Popen([*COMMAND, "build", project.path], cwd=ROOT) for _ in range(3)]
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    project.build(tmp_path / "fresh")
    assert tree(project.site) == tree(tmp_path / "fresh")
