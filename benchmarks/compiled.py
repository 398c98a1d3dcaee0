"""In Chromium: how long compiled code takes at each move, beside CPython on the same code."""

import gzip
import json
import shutil
from itertools import batched
from statistics import mean, median
from time import thread_time
from timeit import repeat

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.running import BUILD, heading, project, row, seconds

IMPORTS = "import math\nimport numpy as np\nfrom scipy import integrate, stats\n"
SLIDERS = "from explorable import slider\n" + "".join(
    f"{name} = slider(0.5, 0.01, 1, step=0.01)\n" for name in "abc"
)
CASES = {
    "next to nothing": "z = sum(k for k in range(int(9 * a)) if k < b + c)",
    "2,000 Euler steps": """
x, v = 1.0, 0.0
for _ in range(2000):
    v -= 0.01 * (a * v + (b + c) * x)
    x += 0.01 * v
    if x < -2:
        break
z = x""",
    "an FFT of 1,024 points": """
t = np.arange(1024) / 1024
z = np.abs(np.fft.fft(np.sin(99 * a * t) + b * np.cos(200 * c * t))).max()""",
    "`solve_ivp`, a pendulum for 20 s": """
swing = lambda t, y: [y[1], -a * y[1] - 9.81 * b * np.sin(y[0])]
times = np.linspace(0, 20, 500)
z = integrate.solve_ivp(swing, (0, 20), [c, 0], rtol=1e-6, t_eval=times).y[0, -1]""",
    "scalars: a logistic map, 1,000,000 steps": """
def orbit(r, x):
    total = 0.0
    for _ in range(1_000_000):
        x = r * x * (1 - x)
        if x > 0.5:
            total += x
    return total
z = orbit(2.5 + a / 3, (b + c) / 3)""",
    "scalars: Collatz chains of 10,000 starts": """
def steps(n):
    count = 0
    while n > 1:
        n = 3 * n + 1 if n % 2 else n // 2
        count += 1
    return count
z = max(steps(k + int(100 * (a + b + c))) for k in range(10_000))""",
    "scalars: a Mandelbrot row of 2,000 points": """
z = 0
for k in range(2000):
    x = y = 0.1 * c
    for _ in range(100):
        x, y = x * x - y * y + k / 1000 - 1.5 - a / 9, 2 * x * y + b / 9
        if x * x + y * y > 4:
            break
    else:
        z += 1""",
    "scalars: a sieve to 500,000": """
n = 500_000 + int(100 * (a + b + c))
prime, z = [True] * n, 0
for k in range(2, n):
    if prime[k]:
        z += 1
        for multiple in range(k * k, n, k):
            prime[multiple] = False""",
    "scalars: a knapsack of 100 items": """
best = [0] * 4001
for item in range(1, 101):
    weight, worth = 7 + item * 37 % 91, int(100 * (a + b + c)) + item
    for room in range(4000, weight - 1, -1):
        best[room] = max(best[room], best[room - weight] + worth)
z = best[-1]""",
    "scalars: an orbit, 100,000 steps kept in a list": """
x, y, u, v, path = 1.0, 0.0, 0.0, 0.6 + a / 2, []
for _ in range(100_000):
    r = math.sqrt(x**2 + y**2 + b * c / 100)
    u -= 0.001 * x / r**3
    v -= 0.001 * y / r**3
    x += 0.001 * u
    y += 0.001 * v
    if r < 0.01:
        break
    path.append(r)
z = max(path)""",
    "scalars: a random walk, from a congruential generator": """
state, place, z = int(100 * (a + b + c)), 0, 0
for _ in range(300_000):
    state = state * 16807 % 2147483647
    place += 1 if state / 2147483647 < 0.5 else -1
    if abs(place) > z:
        z = abs(place)""",
    "scalars: 250,000 recursive calls": """
def ways(n):
    return int(9 * (a + b + c)) if n < 2 else ways(n - 1) + ways(n - 2)
z = ways(25)""",
    "10,000 normal draws": "z = np.random.default_rng(int(100 * a)).normal(b, c, 10_000).std()",
    "a beta density at 300 points": """
d = stats.beta(1 + 9 * a, 1 + 9 * b)
z = d.pdf(np.linspace(0, 1, 300)).max() + d.ppf(c / 2)""",
    "1,000 Runge-Kutta steps on arrays of 2": """
rate = lambda y: np.array([y[1], b * (1 - y[0] ** 2) * y[1] - a * y[0]])
y, h = np.array([c, 0]), 0.02
for _ in range(1000):
    p = rate(y)
    q = rate(y + h / 2 * p)
    r = rate(y + h / 2 * q)
    y = y + h / 6 * (p + 2 * q + 2 * r + rate(y + h * r))
    if y[0] > 9:
        break
z = y[0]""",
    "a surface of 200 by 200, and its gradient": """
X, Y = np.mgrid[-3:3:200j, -3:3:200j]
Z = np.exp(-a * (X**2 + Y**2)) * np.cos(5 * b * X) + c * np.where(X > Y, X, 0)
z = np.gradient(Z)[0].max() + Z.mean(axis=0).std()""",
    "the heat equation, 200 by 500": """
u = np.zeros(200)
u[100] = b + c
for _ in range(500):
    u[1:-1] += a / 2 * (u[2:] - 2 * u[1:-1] + u[:-2])
z = u.max()""",
}
# Marks the time of each input, and the time when the page's text has followed it.
MOVES = """async () => {
  while (document.querySelector("main").ariaBusy) await new Promise((done) => setTimeout(done));
  const input = document.querySelector("input[name=a]");
  for (let k = 1; k <= 41; k++) {
    await new Promise(requestAnimationFrame);
    console.timeStamp("move");
    input.value = 0.02 * k;
    input.dispatchEvent(new Event("input", {bubbles: true}));
    await null;
    console.timeStamp("move");
  }
}"""


def moves(browser: Browser, page: Page) -> list[float]:
    """Return the milliseconds of processor time that each move takes."""
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate(MOVES)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    marks = sorted(event["tts"] for event in events if event["name"] == "TimeStamp")
    return [(end - start) / 1000 for start, end in batched(marks, 2, strict=True)]


def in_python(code: str) -> float:
    names = {"a": 0.42, "b": 0.5, "c": 0.5}
    exec(IMPORTS, names)
    compiled = compile(code, "case", "exec")
    return 1000 * median(
        repeat(lambda: exec(compiled, names), timer=thread_time, number=1, repeat=7)
    )


def main() -> None:
    files = {"content/book.toml": 'title = "Book"'}
    for number, code in enumerate(CASES.values(), 1):
        files[f"content/{number}-a.py"] = IMPORTS + SLIDERS + code
        files[f"content/{number}-a.md"] = "# A\n\nB.\n\n{{ z }}"
    heading(
        "Code",
        "The first 5 moves, ms",
        "A move, ms",
        "CPython, ms",
        "Ratio",
        "Its script, kB gzipped",
    )
    with project(files) as folder, sync_playwright() as playwright:
        seconds(BUILD, folder)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for number, (name, code) in enumerate(CASES.items(), 1):
            page = browser.new_page()
            with page.expect_request("**/tables/*") as request:
                page.goto((folder / "site" / f"{number}-a.html").as_uri())
            script = folder / "site/assets/tables" / request.value.url.rpartition("/")[2]
            times, theirs = moves(browser, page), in_python(code)
            first, ours = mean(times[:5]), median(times)
            size = len(gzip.compress(script.read_bytes())) / 1000
            row(
                name,
                f"{first:.1f}",
                f"{ours:.1f}",
                f"{theirs:.2f}",
                f"{theirs / ours:.1f}",
                f"{size:.1f}",
            )
            page.close()
