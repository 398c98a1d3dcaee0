"""One notebook as one file, against nbconvert."""

import gzip
import subprocess
import sys
import venv
from statistics import median

from nbformat import v4, writes

from benchmarks.running import BUILD, ROOT, heading, project, row, seconds

PEER = ("nbconvert==7.18.0", "ipykernel==7.4.0", "matplotlib", "pandas")
RUNS = 5
PROSE = (
    "## Step {k}\n\nThe curve $y = \\sin({k} x)$ has *{k}* peaks in each turn. " + "Words. " * 60
)
SETUP = "import numpy as np\nimport matplotlib.pyplot as plt\nx = np.linspace(0, 6, 200)"
PLOT = "plt.plot(x, np.sin({k} * x))\nplt.title('k = {k}')\nprint(np.sin({k} * x).mean())"
TABLE = "import pandas as pd\npd.DataFrame({{'x': x, 'y': {k} * x}}).describe()"


def nbconvert() -> list[str]:
    """Return the peer's command, installing it in an environment of its own."""
    home = ROOT / ".venv" / "nbconvert"
    scripts = home / ("Scripts" if sys.platform == "win32" else "bin")
    if not list(scripts.glob("jupyter-nbconvert*")):
        venv.create(home, with_pip=True)
        pinned = ["-c", str(ROOT / "constraints.txt")]
        subprocess.run(
            [scripts / "python", "-m", "pip", "install", "-q", *pinned, *PEER], check=True
        )
    return [str(scripts / "jupyter-nbconvert"), "--execute", "--to", "html", "--output", "theirs"]


def notebook(setup: str, codes: list[str], stored: int = 0) -> str:
    cells = [v4.new_code_cell(setup)]
    for k, code in enumerate(codes, 1):
        cells += [v4.new_markdown_cell(PROSE.format(k=k)), v4.new_code_cell(code.format(k=k))]
        if stored:
            image = {"image/png": "AAAA" * (stored // len(codes) // 4)}
            cells[-1].outputs = [v4.new_output("display_data", image)]
    return str(writes(v4.new_notebook(cells=cells)))


def main() -> None:
    peer = nbconvert()
    cases = {
        "10 cells of plain Python": notebook("x = 2", ["x ** {k}"] * 10),
        "5 plots": notebook(SETUP, [PLOT] * 5),
        "5 plots, with 50 MB of stored outputs": notebook(SETUP, [PLOT] * 5, 50_000_000),
        "5 plots and 2 DataFrames": notebook(SETUP, [PLOT] * 5 + [TABLE] * 2),
    }
    heading("Notebook", "nbconvert, s", "explorable, s", "Ratio", "Our file, kB gzipped")
    for name, text in cases.items():
        with project({"a.ipynb": text}) as folder:
            commands = [*peer, "a.ipynb"], [*BUILD, "a.ipynb"]
            runs = [[seconds(command, folder) for command in commands] for _ in range(RUNS + 1)]
            slow, fast = map(median, zip(*runs[1:], strict=True))
            size = len(gzip.compress((folder / "a.html").read_bytes())) // 1000
            row(name, f"{slow:.2f}", f"{fast:.2f}", f"{slow / fast:.1f}", size)
