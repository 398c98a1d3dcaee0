"""In Chromium: what a page weighs with all that it loads, and how soon it follows an input."""

import gzip
import shutil
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Browser, sync_playwright

from benchmarks import workload
from benchmarks.running import BUILD, ROOT, copy_of, heading, project, row, seconds

# For each slider, the 95th percentile of the time from an input until its frame has been drawn.
SLOWEST_SLIDER = """async () => {
  const drawn = () => new Promise((done) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = done;
    channel.port2.postMessage(0);
  });
  const inputs = new Map([...document.querySelectorAll("[type=range]")].map((i) => [i.name, i]));
  let slowest = [0, ""];
  for (const [name, input] of inputs) {
    (input.closest("figure") ?? input).scrollIntoView({block: "center", behavior: "instant"});
    const times = [];
    for (let k = 0; k < 60; k++) {
      await new Promise(requestAnimationFrame);
      const started = performance.now();
      input.value = +input.min + ((k * 0.618) % 1) * (input.max - input.min);
      input.dispatchEvent(new Event("input", {bubbles: true}));
      await drawn();
      times.push(performance.now() - started);
    }
    const time = times.sort((a, b) => a - b)[56];
    if (time > slowest[0]) slowest = [time, name];
  }
  return slowest;
}"""


def gzipped(file: Path) -> float:
    content = file.read_bytes()
    return min(len(content), len(gzip.compress(content))) / 1000


def measure(browser: Browser, name: str, file: Path) -> None:
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    loaded = set()
    page.on("request", lambda request: loaded.add(request.url))
    page.goto(file.as_uri(), wait_until="networkidle")
    files = [Path(url2pathname(urlsplit(url).path)) for url in loaded if url.startswith("file")]
    time, slider = page.evaluate(SLOWEST_SLIDER)
    row(name, f"{sum(map(gzipped, files)):.0f}", f"{time:.1f} (`{slider}`)" if slider else "")
    page.close()


def main() -> None:
    books = {
        "benchmark book": project(workload.explorable(1)),
        "epidemic": copy_of(ROOT / "examples" / "epidemic"),
        "guide": copy_of(ROOT),
    }
    heading("Page", "With all that it loads, kB gzipped", "Slowest slider, ms")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, book in books.items():
            with book as folder:
                seconds(BUILD, folder)
                for file in sorted((folder / "site").glob("[0p]*.html")):
                    measure(browser, f"{name}, {file.stem}", file)
                scripts = {js.name: gzipped(js) for js in (folder / "site" / "assets").glob("*.js")}
    print(
        f"\nScripts, kB gzipped: live.js {scripts['live.js']:.1f}, page.js {scripts['page.js']:.1f}"
    )
