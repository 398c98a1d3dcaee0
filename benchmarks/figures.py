"""Ordinary programs, unchanged: their build, weight and moves, beside plain Python's."""

import gzip
import io
import random
import runpy
import shutil
import sys
from inspect import signature
from pathlib import Path
from statistics import median
from timeit import repeat
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

from benchmarks.running import cold_seconds, heading, project, row, seconds

PROGRAMS = Path(__file__).with_name("programs")
# For each slider, the median time from an input until its frame has been drawn.
MOVES = """async (shares) => {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const settled = async () => {
    do await frame();
    while (document.querySelector("main").ariaBusy);
  };
  const medians = [];
  await settled();
  for (const input of document.querySelectorAll("input[type=range]")) {
    const times = [];
    for (const share of shares) {
      const started = performance.now();
      input.value = +input.min + share * (input.max - input.min);
      input.dispatchEvent(new Event("input", {bubbles: true}));
      await settled();
      times.push(performance.now() - started);
    }
    input.value = input.defaultValue;
    input.dispatchEvent(new Event("input", {bubbles: true}));
    medians.push(times.sort((a, b) => a - b)[times.length >> 1]);
  }
  return medians;
}"""
UNTHROTTLED = ["--disable-frame-rate-limit", "--disable-gpu-vsync"]


def redraw(script: Path) -> None:
    """Do what a kernel does at each move: run the code, and draw with Agg."""
    import matplotlib.pyplot as plt

    def figure(tag: str) -> Any:
        def draw(function: Any) -> None:
            made, axes = plt.subplots(1, len(signature(function).parameters), squeeze=False)
            function(*axes[0])
            made.savefig(io.BytesIO(), format="png")
            plt.close(made)

        return draw

    plt.switch_backend("agg")
    with patch("explorable.figure", figure):
        runpy.run_path(str(script))


def measure(script: Path, browser: Browser) -> list[float]:
    files = {
        "content/book.toml": 'title = "Book"',
        "content/1-a.py": script.read_text(encoding="utf-8"),
        "content/1-a.md": "# A\n\nB.\n\n" + script.with_suffix(".md").read_text(encoding="utf-8"),
    }
    with project(files) as folder:
        build = cold_seconds(folder) / seconds(
            [sys.executable, "-m", __name__, str(script)], folder
        )
        page, asked = browser.new_page(viewport={"width": 1280, "height": 1600}), set[str]()
        page.on("request", lambda request: asked.add(urlsplit(request.url).path))
        page.goto((folder / "site/1-a.html").as_uri())
        page.evaluate(MOVES, [])
        loaded = (Path(path) for path in asked if path.endswith((".html", ".js")))
        weight = sum(len(gzip.compress(file.read_bytes())) for file in loaded) / 1000
        rng = random.Random(0)
        move = max(page.evaluate(MOVES, [rng.random() for _ in range(11)]))
        page.close()
    return [
        build,
        weight,
        move,
        1000 * min(repeat(lambda: redraw(script), number=1, repeat=4)) / move,
    ]


def main() -> None:
    heading(
        "Program",
        "Build, in plain runs",
        "kB gzipped",
        "Slowest slider, ms",
        "Times a kernel's speed",
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=UNTHROTTLED
        )
        rows = []
        for script in sorted(PROGRAMS.glob("*.py")):
            rows.append(measure(script, browser))
            row(script.stem, *(f"{figure:.1f}" for figure in rows[-1]))
    row("median", *(f"{median(column):.1f}" for column in zip(*rows, strict=True)))


if __name__ == "__main__":
    redraw(Path(sys.argv[1]))
