"""The output folder: the build touches only its own files, and never leaves one half-written."""

import errno
import subprocess
from pathlib import Path

import pytest
from books import COMMAND, ROOT, Project, tree

from explorable.site.publish import MANIFEST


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


@pytest.mark.parametrize("moves", [0, 1, 3, 6])
def test_the_next_build_repairs_an_interrupted_one(project, monkeypatch, moves, tmp_path):
    project.build()
    project.chapter("More.", name="02-b")
    budget, replace = iter(range(moves)), Path.replace

    def interrupted(path, target):
        if next(budget, None) is None:
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", interrupted)
        patch.setattr("shutil.rmtree", lambda *args, **keywords: None)  # as after a kill
        with pytest.raises(KeyboardInterrupt):
            project.build()
    assert all(
        page.read_text("utf-8").rstrip().endswith("</html>") for page in project.site.glob("*.html")
    )
    (project.path / "content/02-b.md").unlink()
    project.build()
    project.build(tmp_path / "fresh")
    assert tree(project.site) == tree(tmp_path / "fresh")


def test_builds_that_race_all_succeed(project, tmp_path):
    project.chapter("{{ 6 * 7 }}")
    racers = [subprocess.Popen([*COMMAND, "build", project.path], cwd=ROOT) for _ in range(3)]
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    project.build(tmp_path / "fresh")
    assert tree(project.site) == tree(tmp_path / "fresh")
