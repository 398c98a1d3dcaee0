"""The time from saving a file until the preview has rebuilt and told its pages."""

import subprocess
import time
from statistics import median

from benchmarks import workload
from benchmarks.running import ENVIRONMENT, EXPLORABLE, edit, heading, project, row

EDITS = (
    ("002-chapter.md", "This is the ", "This is the very "),
    ("002-chapter.py", 'title="Fit ', 'title="Fit 1'),
)


def main() -> None:
    heading("Chapters", "Prose, ms", "Figure, ms")
    for chapters in (5, 50):
        with (
            project(workload.explorable(chapters)) as folder,
            subprocess.Popen(
                [*EXPLORABLE, "serve", "--port", "0"],
                cwd=folder,
                env=ENVIRONMENT,
                stdout=subprocess.PIPE,
            ) as server,
        ):
            assert server.stdout
            for _ in ("the first build", "the address"):
                server.stdout.readline()
            medians = []
            for name, old, new in EDITS:
                times = []
                for _ in range(7):
                    time.sleep(0.3)
                    started = time.perf_counter()
                    edit(folder / "content" / name, old, new)
                    server.stdout.readline()
                    times.append(time.perf_counter() - started)
                medians.append(f"{1000 * median(times):.0f}")
            server.terminate()
        row(chapters, *medians)
