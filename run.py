"""Set up a virtual environment in .venv, with the pinned versions, and run one task in it.

python run.py build    build the guide into site/
python run.py serve    preview the guide while you edit it
python run.py test     run the tests; further arguments go to pytest
python run.py bench    run the benchmarks
"""

import subprocess
import sys
import venv
from pathlib import Path

# This file keeps to old syntax, so that an old Python gets this far.
if sys.version_info < (3, 15):  # noqa: UP036
    sys.exit(f"explorable needs Python 3.15 or later, and this is {sys.version.split()[0]}")

import tomllib

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
# Each task's optional dependencies, and its command.
TASKS = {
    "build": (["guide"], ["build.py"]),
    "serve": (["guide"], ["-m", "explorable", "serve"]),
    "test": (["guide", "test"], ["-m", "pytest", "-n", "auto", "--dist", "loadfile"]),
    "bench": (["guide", "test"], ["-m", "benchmarks"]),
}


def set_up(extras: list[str]) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + [
        name for extra in extras for name in project["optional-dependencies"][extra]
    ]
    record = HOME / f"installed-{extras[-1]}.txt"
    state = "\n".join([*wanted, (ROOT / "constraints.txt").read_text(encoding="utf-8")])
    if PYTHON.exists() and record.exists() and record.read_text(encoding="utf-8") == state:
        return
    if not PYTHON.exists():
        venv.create(HOME, with_pip=True)
    elif subprocess.run(
        [PYTHON, "-c", "import sys; sys.exit(sys.version_info < (3, 15))"]
    ).returncode:
        sys.exit(f"{HOME} has an older Python; delete that folder, and run this again")
    print(f"Installing what this needs into {HOME}", flush=True)
    install = [str(PYTHON), "-m", "pip", "install", "-q", "-c", "constraints.txt", *wanted]
    if subprocess.run(install, cwd=ROOT).returncode:
        sys.exit("pip could not install the dependencies; its message above says why")
    record.write_text(state, encoding="utf-8")


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    extras, command = TASKS[sys.argv[1]]
    set_up(extras)
    try:
        return subprocess.run([str(PYTHON), *command, *sys.argv[2:]], cwd=ROOT).returncode
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
