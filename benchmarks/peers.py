"""Zensical and this generator, in turns, on the same book."""

import subprocess
import sys
import venv
from pathlib import Path
from statistics import median

from benchmarks import workload
from benchmarks.running import BUILD, ROOT, clear, edit, heading, project, row, seconds

PEER = ("zensical==0.1.9", "markdown-exec[ansi]==1.15.0", "matplotlib")
RUNS = {5: 7, 50: 3}
CASES = ("cold", "one word of prose changed", "one figure changed", "nothing changed")


def zensical() -> list[str]:
    """Return the peer's build command, installing it in an environment of its own."""
    home = ROOT / ".venv" / "zensical"
    scripts = home / ("Scripts" if sys.platform == "win32" else "bin")
    if not list(scripts.glob("zensical*")):
        venv.create(home, with_pip=True)
        subprocess.run([scripts / "python", "-m", "pip", "install", "-q", *PEER], check=True)
    return [str(scripts / "zensical"), "build"]


def prepare(case: str, folder: Path, prose: Path, code: Path) -> None:
    if case == "cold":
        clear(folder)
    elif "prose" in case:
        edit(prose, "This is the ", "This is the very ")
    elif "figure" in case:
        edit(code, 'title="Fit ', 'title="Fit 1')


def main() -> None:
    peer = zensical()
    heading("Chapters", "Build", "Zensical, s", "explorable, s", "Ratio")
    for chapters, runs in RUNS.items():
        with (
            project(workload.zensical(chapters)) as theirs,
            project(workload.explorable(chapters)) as ours,
        ):
            page, chapter = theirs / "docs" / "002-chapter.md", ours / "content" / "002-chapter.md"
            rivals = [
                (peer, theirs, page, page),
                (BUILD, ours, chapter, chapter.with_suffix(".py")),
            ]
            for command, folder, *_ in rivals:
                seconds(command, folder)  # so that both have their bytecode and font lists
            for case in CASES:
                times: list[list[float]] = [[], []]
                for _run in range(runs):
                    for found, (command, folder, prose, code) in zip(times, rivals, strict=True):
                        prepare(case, folder, prose, code)
                        found.append(seconds(command, folder))
                slow, fast = map(median, times)
                row(chapters, case, f"{slow:.2f}", f"{fast:.2f}", f"{slow / fast:.1f}")
