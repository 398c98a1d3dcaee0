"""Starting a book."""

import shlex
import subprocess
import sys
from pathlib import Path

from explorable.faults import BuildFailed, Fault

STARTERS = Path(__file__).with_name("starter")


def new(project: Path, course: bool = False) -> str:
    """Write the starter book or course, and return the command that previews it, ready for a shell.

    The folder must be new or empty, or hold only hidden files.
    """
    try:
        if project.exists() and any(not entry.name.startswith(".") for entry in project.iterdir()):
            message = "this folder is in use; name a new or an empty one"
            raise BuildFailed([Fault(str(project), 0, message)])
        starter = STARTERS / ("course" if course else "book")
        for file in starter.rglob("*.*"):
            if "__pycache__" not in file.parts:  # an installer compiles the scripts
                copy = project / "content" / file.relative_to(starter)
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(file.read_bytes())
        if not (project / ".gitignore").exists():
            (project / ".gitignore").write_bytes(b".cache/\nsite/\n")
    except OSError as error:
        message = f"the book could not be written: {error.strerror}; name another folder"
        raise BuildFailed([Fault(str(project), 0, message)]) from None
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(["explorable", "serve", "./" * str(project).startswith("-") + str(project)])
