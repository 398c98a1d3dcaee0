"""Every attribute of Python or of a library that a worker replaces, and the only code that does.

What takes an attribute's place stays with its feature. Nothing is imported until it is patched.
"""

import builtins
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from functools import reduce, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import FunctionType, ModuleType
from typing import Any

type Wrapper = Callable[[Any], Any]  # from the original, makes its replacement


class Patch(Enum):
    """Each is the `module:path` of some attributes that are replaced alike."""

    # run/worker/warm.py skips the help texts while matplotlib loads.
    PROPERTY_HELP = "matplotlib.artist:kwdoc"
    SETTER_HELP = "matplotlib.artist:Artist._update_set_signature_and_docstring"

    # figures/intercepting.py, with `wrap_pyplot`
    NEW_ARTIST = "matplotlib.artist:Artist.__new__"

    # figures/adjustments.py
    GRID = "matplotlib.axis:Axis.grid"
    SET_LIMITS = "matplotlib.axis:Axis._set_lim"
    SET_WORDS = "matplotlib.artist:Artist.set_label matplotlib.text:Text.set_text"
    SET_DEPTHS = "mpl_toolkits.mplot3d.art3d:Path3DCollection.set_3d_properties"
    SAVE_FIGURE = "matplotlib.figure:Figure.savefig"
    TEXT_WITH_EFFECTS = "matplotlib.patheffects:PathEffectRenderer.draw_text"

    # run/page/seeding.py
    DEFAULT_RNG = "numpy.random:default_rng"
    NUMPYS_ENTROPY = "numpy.random.bit_generator:randbits"
    NUMPYS_SEED = "numpy.random:seed"
    PYTHONS_SEED = "random:seed"
    SEED_METHOD = "random:Random.seed"

    # run/page/ending.py
    AT_EXIT = "atexit:register"
    THREAD_FAILURE = "threading:excepthook"

    # run/watching.py hears what raises no audit event.
    PROBE_FILE = "os:stat os:lstat os:access"
    READ_VARIABLE = "os:_Environ.__getitem__ os:_Environ.__iter__"

    # run/steps/files.py, with `replace_open`
    NUMPYS_OPENERS = "numpy.lib._datasource:_file_openers._file_openers"
    OPEN_DESCRIPTOR = "os:open"
    STAT = "os:stat"
    MOVE_FILE = "os:rename os:replace"
    CHANGE_FILE = (
        "shutil:rmtree os:mkdir os:rmdir os:remove os:unlink os:chmod os:utime os:truncate "
        "os:link os:symlink"
    )
    OPEN_DATABASE = "sqlite3:connect"

    # run/notebook/shell.py
    ASK = "builtins:input getpass:getpass"
    USE_BACKEND = "matplotlib:use"

    # run/notebook/animations.py
    NEW_ANIMATION = "matplotlib.animation:Animation.__init__"

    # run/notebook/widgets.py
    NEW_INTERACTIVE = "ipywidgets:interactive.__init__"
    UPDATE_INTERACTIVE = "ipywidgets:interactive.update"
    INTERACTIVE_OUTPUT = (
        "ipywidgets:interactive_output ipywidgets.widgets:interactive_output "
        "ipywidgets.widgets.interaction:interactive_output"
    )
    ENTER_OUTPUT = "ipywidgets:Output.__enter__"
    LEAVE_OUTPUT = "ipywidgets:Output.__exit__"
    NEW_LINK = (
        "traitlets:link.__init__ traitlets:directional_link.__init__ "
        "ipywidgets.widgets.widget_link:Link.__init__"
    )

    def homes(self) -> list[tuple[Any, str]]:
        """Return the owner and the name of each attribute."""
        return [_home(address) for address in self.value.split()]

    def wrap(self, wrapper: Wrapper) -> None:
        for owner, name in self.homes():
            setattr(owner, name, wrapper(getattr(owner, name)))

    def replace(self, replacement: Any) -> None:
        self.wrap(lambda _: replacement)

    def around(self, function: Callable[..., Any]) -> None:
        """Have a function called instead, with the original as its first argument."""
        self.wrap(lambda original: wraps(original)(lambda *a, **k: function(original, *a, **k)))

    @contextmanager
    def meanwhile(self, wrapper: Wrapper) -> Iterator[None]:
        originals = [(owner, name, vars(owner)[name]) for owner, name in self.homes()]
        self.wrap(wrapper)
        try:
            yield
        finally:
            for owner, name, original in originals:
                setattr(owner, name, original)


def _home(address: str) -> tuple[Any, str]:
    """An attribute that has moved would be patched where nothing looks for it."""
    module, _, path = address.partition(":")
    *owners, name = path.split(".")
    try:
        getattr(owner := reduce(getattr, owners, import_module(module)), name)
    except (ImportError, AttributeError) as error:
        raise ImportError(f"explorable replaces {address}, which this release lacks") from error
    return owner, name


def replace_open(wrapper: Wrapper, everywhere: bool) -> None:
    """`everywhere` reaches the libraries that keep `open` under a name of their own."""
    original, homes = io.open, [vars(builtins), vars(io)]
    if everywhere:
        homes += [getattr(module, "__dict__", {}) for module in list(sys.modules.values())]
        homes += [getattr(*home) for home in Patch.NUMPYS_OPENERS.homes()]
    replacement = wrapper(original)
    for home in homes:
        home.update({name: replacement for name, value in home.items() if value is original})


def wrap_pyplot(wrapper: Wrapper) -> None:
    """Wrap each public function of pyplot, which is loaded only by the pages that use it."""

    def wrap_all(pyplot: ModuleType) -> None:
        for name, function in list(vars(pyplot).items()):
            own = type(function) is FunctionType and function.__module__ == pyplot.__name__
            if own and not name.startswith("_"):
                setattr(pyplot, name, wrapper(function))

    if pyplot := sys.modules.get("matplotlib.pyplot"):
        wrap_all(pyplot)
    sys.meta_path.insert(0, _AfterImport("matplotlib.pyplot", wrap_all))


class _AfterImport:
    def __init__(self, name: str, amend: Callable[[ModuleType], None]) -> None:
        self._name, self._amend = name, amend

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name != self._name or not (spec := PathFinder.find_spec(name, path)):
            return None
        loader: Any = spec.loader
        run = loader.exec_module

        def exec_module(module: ModuleType) -> None:
            run(module)
            self._amend(module)

        loader.exec_module = exec_module
        return spec
