"""What a computation learnt from the world, and whether that still holds.

A dependency is a question, its subject and the answer that was given:

    bytes, exists, times   about a file
    names                  about a folder: all that is in it
    modules a b            about a folder: what it holds that `import a` or `import b` would find
    environment            about a variable
"""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
lazy import hashlib

lazy from explorable.cache import digest
lazy from explorable.run.jobs import Dependency

# Every worker has these, whatever the build was started with.
WORKERS_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # sets iterate alike in every build
    "PYTHONSAFEPATH": "1",  # no file in the current folder shadows a library
    "PYTHONUTF8": "1",
    "MPLBACKEND": "module://explorable.figures.backend",
    # Threads would fight the other workers for cores, and change the order of sums.
    **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
}
ALL_VARIABLES = "="  # which no variable can be called
HOME = Path(__file__).resolve().parents[2]


def environment() -> dict[str, str]:
    """Return the environment that a worker gets."""
    found = dict(os.environ) | WORKERS_ENVIRONMENT
    # A checkout that was never installed is on this process's path, but not on a worker's.
    paths = list(filter(None, found.get("PYTHONPATH", "").split(os.pathsep)))
    if (HOME / "pyproject.toml").exists() and str(HOME) not in paths:
        found["PYTHONPATH"] = os.pathsep.join([str(HOME), *paths])
    return found


def setting(name: str, variables: Mapping[str, str]) -> str:
    """Return a digest, since a variable may hold a secret."""
    value = sorted(variables.items()) if name == ALL_VARIABLES else variables.get(name)
    return digest(ascii(value).encode())


def answer(question: str, subject: str) -> str:
    if question == "environment":
        return setting(subject, environment())
    target, (question, *modules) = Path(subject), question.split()
    try:
        if question in ("names", "modules"):
            return listing(os.listdir(target), modules if question == "modules" else None)  # noqa: PTH208
        if question == "times":
            return f"{(status := target.stat()).st_mtime_ns} {status.st_ctime_ns}"
        if question == "bytes" and target.is_file():
            with target.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        return "folder" if target.is_dir() else str(target.stat().st_size)
    except OSError, ValueError:
        return listing([], modules) if question == "modules" else "missing"


def listing(names: Iterable[str], modules: Iterable[str] | None) -> str:
    if modules is not None:
        wanted = set(modules)
        names = (name for name in names if name.partition(".")[0] in wanted and _is_module(name))
    return digest(ascii(sorted(set(names) - {"__pycache__"})).encode())


def _is_module(name: str) -> bool:
    return "." not in name or name.endswith((".py", ".pyc", ".so", ".pyd"))


def unchanged(
    dependencies: Iterable[Dependency],
    variables: Mapping[str, str] | None = None,
    ask: Callable[[str, str], str] = answer,
) -> bool:
    variables = variables or environment()
    return all(
        known
        == (setting(subject, variables) if question == "environment" else ask(question, subject))
        for question, subject, known in dependencies
    )
