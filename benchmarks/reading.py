"""In Chromium: a keystroke in the search of a long book, and a move on a long page."""

import random
import shutil
import time
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks import workload
from benchmarks.pages import SLOWEST_SLIDER
from benchmarks.running import BUILD, heading, project, row, seconds

CHAPTERS = 500
LINES = 5000
QUERIES = ("the mean square error", "section 250.3", "pattren of nosie", "datacurve", "e")
# The time from each keystroke until the frame with its results has been drawn.
KEYSTROKES = """async (query) => {
  const input = document.querySelector("#site-search input"), times = [];
  for (let k = 1; k <= query.length; k++) {
    await new Promise(requestAnimationFrame);
    const started = performance.now();
    input.value = query.slice(0, k);
    input.dispatchEvent(new Event("input"));
    await new Promise((done) => setTimeout(done));
    times.push(performance.now() - started);
  }
  return times;
}"""
SCRIPT = """from explorable import figure, slider
w = slider(1, 0, 100, step=1)
@figure("FIG-001")
def line(ax):
    ax.plot([0, 1], [0, w])
"""


def search(page: Page) -> None:
    with project(workload.explorable(CHAPTERS)) as folder:
        seconds(BUILD, folder)
        page.goto((folder / "site" / "001-chapter.html").as_uri())
        started = time.perf_counter()
        page.keyboard.type("/e")
        page.wait_for_selector("#site-search li")
        opening = time.perf_counter() - started
        times = [t for query in QUERIES for t in page.evaluate(KEYSTROKES, query)]
    heading("Chapters", "First results, s", "Keystroke, median ms", "Slowest, ms")
    row(CHAPTERS, f"{opening:.2f}", f"{median(times):.0f}", f"{max(times):.0f}")


def long_pages(page: Page) -> None:
    rng = random.Random(0)
    lines = [" ".join(rng.choices(workload.WORDS.split(), k=12)) for _ in range(LINES)]
    texts = {
        "paragraphs": "\n\n".join(lines),
        "paragraphs, each with a live number": "\n\n".join(f"{line} {{{{ w }}}}" for line in lines),
        "printed lines, each with a live number": (
            f"```python run\nfor k in range({LINES}):\n    print(k, w)\n```"
        ),
    }
    heading(f"A figure and {LINES:,}", "A move, ms")
    for name, text in texts.items():
        files = {"book.toml": 'title = "Book"', "1.md": f"FIG-001\n\n{text}", "1.py": SCRIPT}
        with project({f"content/{file}": text for file, text in files.items()}) as folder:
            seconds(BUILD, folder)
            page.goto((folder / "site" / "1.html").as_uri())
            row(name, f"{page.evaluate(SLOWEST_SLIDER)[0]:.1f}")


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        search(page)
        print()
        long_pages(page)
