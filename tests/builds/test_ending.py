"""A page's code ends as a script does."""

import gzip
import zipfile

import pytest
from books import Project
from oracle import N, block

from explorable.run.steps.printing import as_on_a_terminal

CODE = """
import atexit, gzip, threading, time, zipfile
left_open = open("out.csv", "w"); left_open.write("a,b")
packed = gzip.open("out.gz", "wt"); packed.write("packed")
archive = zipfile.ZipFile("out.zip", "w"); archive.writestr("inner", "zipped")
for _ in range(n): atexit.register(lambda: open("exit.txt", "a").write(f"{n}"))
def late():
    time.sleep(0.2)
    open("thread.txt", "w").write("late")
threading.Thread(target=late).start()
"""


@pytest.mark.parametrize(("before", "after"), [("n = 3", ""), (N, ""), ("n = 3", "1 / 0")])
def test_files_are_flushed_handlers_run_and_threads_joined(tmp_path, before, after):
    project, content = Project(tmp_path, "{{ n }}", before + CODE + after), tmp_path / "content"
    project.faults() if after else project.build()
    texts = [(content / name).read_text() for name in ("out.csv", "exit.txt", "thread.txt")]
    assert texts == ["a,b", "333", "late"]
    assert gzip.decompress((content / "out.gz").read_bytes()) == b"packed"
    assert zipfile.Path(content / "out.zip", "inner").read_text() == "zipped"


def test_an_exception_in_a_thread_is_a_fault_at_its_line(tmp_path):
    code = "import threading\ndef work():\n    {}['k']\nthreading.Thread(target=work).start()"
    assert Project(tmp_path, "", code).faults()[0].startswith("content/01-a.py:4: KeyError")


def test_a_generator_of_any_kind_starts_from_a_fixed_seed(tmp_path):
    code = """
        import random
        kinds = np.random.RandomState(), np.random.Generator(np.random.Philox()), np.random.default_rng()
        np.random.seed(); random.seed()
        x = [each.random() for each in (*kinds, random.Random(), random.Random(), np.random, random)]
        assert len(set(x)) == 7
        """
    first, second = (Project(tmp_path / name, "{{ x }}", code).text() for name in "ab")
    assert first == second


def test_output_is_shown_as_a_terminal_shows_it(tmp_path):
    code = r"""
print("\x1b[1;31mred\x1b[0m")
for k in range(101): print(f"\r{k}% done", end="")
print()"""
    html = Project(tmp_path, block(code)).html()
    assert "<samp>red\n100% done\n</samp>" in html


@pytest.mark.parametrize(
    ("printed", "seen"),
    [
        ("long line\rshort", "shortline"),
        ("long line\r\x1b[Kshort", "short"),
        ("a\r\nb\r\n", "a\nb\n"),
        ("ab\bc", "ac"),
        ("1\n2\x1b[A\r3\n\n", "3\n2\n"),
        ("\x1b]8;;address\x1b\\link\x1b]8;;\x1b\\", "link"),
    ],
)
def test_control_codes(printed, seen):
    assert as_on_a_terminal(printed) == seen
