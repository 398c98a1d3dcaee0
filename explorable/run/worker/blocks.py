"""`python run` blocks."""

import ast
import os
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from matplotlib.artist import Artist
from matplotlib.container import Container

from explorable.document.book import Block
from explorable.run.worker.printing import Printed
from explorable.run.worker.watching import is_library


def run_block(
    block: Block, tree: ast.Module, project: Path, name: str, namespace: dict[str, Any]
) -> tuple[str, str]:
    """Return what a block prints, and the value of its last expression."""
    last = tree.body[-1] if tree.body else None
    value = None
    with redirect_stdout(Printed()) as printed:
        if isinstance(last, ast.Expr) and not block.code.rstrip().endswith(";"):
            tree.body.pop()
        else:
            last = None
        exec(compile(tree, name, "exec", dont_inherit=True), namespace)
        if last:
            value = eval(compile(ast.Expression(last.value), name, "eval"), namespace)
    shown = Printed()
    shown.write("" if value is None or _is_drawing(value) else repr(value))
    return _portable(printed.getvalue(), project), _portable(shown.getvalue(), project)


def _portable(text: str, project: Path) -> str:
    """Leave out what belongs to this machine: addresses in memory, and local paths."""
    text = re.sub(r" at 0x[0-9a-fA-F]+(?=>)", "", text).replace(f"{project}{os.sep}", "")
    libraries = filter(is_library, (f"{path}{os.sep}" for path in sys.path))
    for folder in sorted(libraries, key=len, reverse=True):
        text = text.replace(folder, f"…{os.sep}")
    return text


def _is_drawing(value: Any) -> bool:
    """Whether a value is only what a plotting call happens to return."""
    if isinstance(value, list | tuple):
        return isinstance(value, Container) or any(map(_is_drawing, value))
    return isinstance(value, Artist) or type(value).__module__.startswith("matplotlib.")
