"""IPython's shell, for its syntax, its magics and its formatters. The page's steps run the code."""

import asyncio
import builtins
import re
import shlex
import subprocess
import sys
from types import SimpleNamespace
from typing import Any, NoReturn

from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.pylabtools import import_pylab
from IPython.display import display
from IPython.utils.text import LSString, SList
from ipywidgets import Widget
from matplotlib.animation import Animation
from matplotlib.figure import Figure
from traitlets.config import Config

from explorable.figures.backend import show_again
from explorable.patches import Patch
from explorable.refusal import Refusal
from explorable.run.notebook import animations
from explorable.run.notebook.displays import IMAGES, Bundle, as_html, note, publish, text_html
from explorable.run.page.wording import is_drawing
from explorable.run.steps.visit import current

_INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv")
_INSTALLS = re.compile(
    r"\b(?:pip[\d.]*|conda|(?:micro)?mamba|apt(?:-get)?|brew|npm|poetry|pixi|uv)\s[^;&|\n]*?"
    r"\b(?:(?:un)?install|add|sync|update|upgrade)\b"
)
_NOT_INSTALLED = "the build installs nothing, so this command was skipped"


class _Formatter(DisplayFormatter):
    def format(self, obj: Any, include: Any = None, exclude: Any = None) -> tuple[Any, Any]:
        if isinstance(obj, Widget):
            publish(kind="widget", subject=obj)
        elif isinstance(obj, Figure):
            show_again(obj)
        elif isinstance(obj, Animation):
            animations.show(obj)
        else:
            # For a picture that HTML outranks, SymPy would run LaTeX and a video fetch its poster.
            is_math = type(obj).__module__.startswith(("sympy", "builtins"))
            data, metadata = super().format(obj, include, [*IMAGES, *(exclude or ())])
            pictures = [kind for kind in IMAGES if kind in (include or IMAGES)]
            if data and pictures and not is_math and not {"text/html", *IMAGES} & {*data}:
                more, sizes = super().format(obj, pictures, exclude)
                data, metadata = data | more, metadata | sizes
            return data, metadata
        return {}, {}


class _Publisher(DisplayPublisher):
    def publish(self, data: Bundle, metadata: Any = None, *_: Any, **options: Any) -> None:
        html, name = (
            as_html(data, metadata or {}),
            (options.get("transient") or {}).get("display_id"),
        )
        if html is None and not name:
            print(data.get("text/plain", ""))
        else:
            publish(html or text_html(data.get("text/plain", "")), subject=name)

    def clear_output(self, wait: bool = False) -> None:
        publish(kind="clear")


class Shell(InteractiveShell):
    @property
    def kernel(self) -> Any:
        """By this, pandas and others tell a notebook from a terminal."""
        return SimpleNamespace(shell=self)

    db: Any = {}  # noqa: RUF012

    def init_ipython_dir(self, ipython_dir: Any) -> None:
        """A page owes nothing to the author's profile, and leaves nothing there."""

    init_profile_dir = init_ipython_dir

    def init_virtualenv(self) -> None:
        pass

    def init_completer(self) -> None:
        pass

    def init_display_formatter(self) -> None:
        self.display_formatter = _Formatter(parent=self)
        self.configurables.append(self.display_formatter)

    def atexit_operations(self) -> None:
        pass

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def enable_matplotlib(self, gui: Any = None) -> tuple[Any, Any]:
        """Whichever backend a notebook names, its plots go to the page."""
        return None, "inline"

    def enable_pylab(self, gui: Any = None, import_all: bool = True) -> tuple[Any, Any, Any]:
        import_pylab(self.user_ns, import_all)
        return None, "inline", []

    def showtraceback(self, *_: Any, **__: Any) -> NoReturn:
        raise

    showsyntaxerror = showtraceback

    def show_in_mode(self, value: Any, mode: str) -> None:
        if self.ast_node_interactivity == mode and value is not None and not is_drawing(value):
            display(value)

    def wait_for(self, awaitable: Any) -> Any:
        return asyncio.get_event_loop().run_until_complete(awaitable)

    def system(self, cmd: str) -> None:
        print(self._output_of(cmd), end="")

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        text = self._output_of(cmd)
        return SList(text.splitlines()) if split else LSString(text)

    def _output_of(self, command: str) -> str:
        """A command has its effects in the first run, and later runs are told what it said."""
        visit = current()
        key = ("command", visit.count("commands"))
        if _INSTALLS.search(command := self.var_expand(command, depth=2)):
            note(_NOT_INSTALLED)
            return ""
        if visit.first:
            ran = subprocess.run(
                command,
                shell=True,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
            )
            visit.step.notes[key] = command, ran.stdout
        known, text = visit.step.notes.get(key, (None, ""))
        if known != command:
            raise Refusal("a shell command cannot follow a control; do this in Python")
        return str(text)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name in ("bash", "sh"):
            escaped = cell.replace("$", "$$").replace("{", "{{").replace("}", "}}")
            return self.system(shlex.join([magic_name, "-c", escaped]))
        return super().run_cell_magic(magic_name, line, cell)


def start_shell() -> Shell:
    """Return the shell, with the page's own module for its namespace."""
    config = Config(HistoryManager={"enabled": False, "hist_file": ":memory:"})
    Shell.clear_instance()
    shell: Shell = Shell.instance(
        config=config, user_module=sys.modules["__main__"], display_pub_class=_Publisher
    )
    for name in ("open", "exit", "quit", "get_ipython"):
        del shell.user_ns[name]
    for name in _INSTALLERS:
        shell.register_magic_function(lambda _: note(_NOT_INSTALLED), "line", name)
    shell.register_magic_function(_ask, "line", "debug")
    shell.set_hook("show_in_pager", lambda *_, **__: None)  # in Jupyter, it is no cell's output
    vars(builtins).update(get_ipython=shell.get_ipython)
    Patch.ASK.replace(_ask)
    Patch.USE_BACKEND.replace(lambda *_, **__: None)  # as with %matplotlib, plots go to the page
    asyncio.set_event_loop(asyncio.new_event_loop())  # a kernel always has one
    return shell


def _ask(*_: Any, **__: Any) -> NoReturn:
    raise Refusal(
        "this waits for someone to type, and a build has no one to ask; put the answer in the "
        "code, or offer the choices with `interact`"
    )
