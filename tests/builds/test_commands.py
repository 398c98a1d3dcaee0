"""The command line, from the checkout and from a wheel."""

import os
import subprocess
import sys
import zipfile

import pytest
from books import COMMAND, ROOT, Project, tree

from explorable.cli import main


def run(*arguments):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], cwd=ROOT, capture_output=True, text=True
    )


def test_a_fault_is_printed_with_status_one(tmp_path):
    Project(tmp_path, "{{ nothing }}")
    result = run("build", tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith("content/01-a.md:5: NameError")
    assert "Traceback" not in result.stderr


def test_a_folder_that_is_no_book_is_left_alone(tmp_path):
    assert "explorable new" in run("build", tmp_path).stderr
    assert list(tmp_path.iterdir()) == []


def test_new_refuses_a_folder_in_use(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    result = run("new", tmp_path)
    assert (result.returncode, tree(tmp_path)) == (1, {"thesis.txt": b"mine"})


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("name", ["my book", "Ann's $1 (draft)", "./-book"])
def test_the_command_that_new_prints_can_be_pasted(tmp_path, monkeypatch, capsys, name):
    monkeypatch.chdir(tmp_path)
    assert main(["new", name]) == 0
    command = capsys.readouterr().out.partition("with: ")[2]
    script = f'explorable() {{ printf "%s\\n" "$@"; }}; {command}'
    assert subprocess.check_output(["sh", "-c", script], text=True).splitlines() == ["serve", name]


def test_a_wheel_starts_and_builds_a_book(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    (wheel,) = tmp_path.glob("*.whl")
    target = tmp_path / "installed"
    subprocess.run(
        [
            sys.executable,
            "-m",
            "pip",
            "install",
            "-q",
            "--no-deps",
            "--no-index",
            "--target",
            target,
            wheel,
        ],
        check=True,
    )
    assert not [
        name for name in zipfile.ZipFile(wheel).namelist() if not name.startswith("explorable")
    ]
    (script,) = (target / "bin").glob("explorable*")
    for command in ("new", "build"):
        subprocess.run(
            [script, command, "book"],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(target)},
            check=True,
        )
    html = (tmp_path / "book/site/01-growth.html").read_text(encoding="utf-8")
    for part in (
        "<math",
        '<input type="range" name="rate"',
        '<figure id="FIG-001"',
        "notes.html#CL-001",
        "432",
    ):
        assert part in html
