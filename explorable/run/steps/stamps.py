"""A value's fingerprint, by which a change in place is noticed, and what the value holds."""

import gc
import pickle
import sys
import types
from abc import ABC
from collections.abc import Iterable
from functools import _lru_cache_wrapper, cache
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from matplotlib.artist import Artist

from explorable.figures.sketch import Sketch
from explorable.live.graph import Control
from explorable.live.value import StandIn, Traced
from explorable.refusal import authors_modules, is_authors_class
from explorable.run.steps.names import nested

_IMMUTABLE = {bool, int, float, complex, str, bytes, range, type(None), types.LazyImportType}
# These cannot be pickled, but hide nothing.
_TRANSPARENT: tuple[type, ...] = (
    *(property, staticmethod, classmethod, types.MappingProxyType, types.MethodType),
    *(type({}.keys()), type({}.values()), type({}.items()), types.CellType),
)
_INERT = {types.CodeType, types.GetSetDescriptorType, types.MemberDescriptorType, np.ufunc}
_INERT |= {type(vars(ABC)["_abc_impl"]), types.LazyImportType}


class Stamp(NamedTuple):
    digest: int | None = None  # None for a value that cannot change
    size: int = 0
    functions: tuple[types.FunctionType, ...] = ()  # the author's, which it can call
    codes: tuple[types.CodeType, ...] = ()  # those of them that see the page's names
    # The packages of the objects in it that cannot be looked into, such as an open file. All
    # such objects of one package are taken to change together, whenever one is used.
    sealed: frozenset[str] = frozenset()
    controls: frozenset[Control] = frozenset()
    modules: bool = False  # whether it holds a part of one of the author's modules


FIXED = Stamp()


def stamp(value: Any) -> Stamp:
    if type(value) in _IMMUTABLE or isinstance(value, np.number | np.bool_):
        return FIXED
    if type(value) is np.ndarray and not value.dtype.hasobject:
        return Stamp(_checksum(value), value.nbytes)
    if isinstance(value, types.ModuleType) and value.__name__ not in authors_modules:
        return FIXED
    sink = _Sink()
    stamper = _Stamper(sink)
    try:
        stamper.dump(value)
    except Exception:  # nested too deeply, say
        stamper.sealed.add("")
    return Stamp(
        sink.digest,
        sink.size + stamper.size,
        tuple(stamper.functions),
        tuple(stamper.codes),
        frozenset(stamper.sealed),
        frozenset(stamper.controls),
        stamper.modules,
    )


def _checksum(array: Any) -> int:
    return crc32(array.ravel("K").view(np.uint8), hash((array.shape, array.dtype.num)) & 0xFFFF)


class _Sink:
    digest = size = 0

    def write(self, data: Any) -> None:
        self.digest = crc32(data, self.digest)
        self.size += memoryview(data).nbytes


def _part() -> None:
    """Stands in the pickle for whatever is described instead of pickled."""


class _Stamper(pickle.Pickler):
    """Pickling walks any library's objects, in C; this teaches it the rest."""

    def __init__(self, sink: _Sink) -> None:
        super().__init__(sink, pickle.HIGHEST_PROTOCOL)
        self.size = 0
        self.functions: list[types.FunctionType] = []
        self.codes: list[types.CodeType] = []
        self.sealed: set[str] = set()
        self.controls: set[Control] = set()
        self.modules = False

    def reducer_override(self, value: Any) -> Any:
        if value is _part:
            return NotImplemented
        if (parts := self._parts(value)) is not None:
            return _part, (), parts
        try:
            reduced = value.__reduce_ex__(pickle.HIGHEST_PROTOCOL)
        except Exception:
            return _part, (), self._seal(value)
        return (_part, (), reduced) if isinstance(reduced, str) else reduced

    def _parts(self, value: Any) -> Any:
        kind = type(value)
        if kind is np.ndarray and not value.dtype.hasobject:
            self.size += value.nbytes
            return _checksum(value)
        if _is_widget(value):  # what counts of it is in variables of its own
            return 0
        if kind is Traced:
            self.controls |= value.node.controls
            return value.node.serial
        if issubclass(kind, StandIn):
            self.controls |= value.controls
            return [*vars(value).get("options", ())]
        if kind is types.FunctionType:
            return self._function(value)
        if issubclass(kind, type):
            return self._class(value)
        if issubclass(kind, types.ModuleType):
            authors = value.__name__ in authors_modules
            self.modules |= authors
            return _public(vars(value)) if authors else id(value)
        if kind is _lru_cache_wrapper:
            return value.cache_info().currsize, value.__wrapped__
        if issubclass(kind, Artist | Sketch):
            self.sealed.add("matplotlib")
            return 0
        if issubclass(kind, _TRANSPARENT):
            return gc.get_referents(value)
        shared = value is np.random.mtrand._rand  # which is followed under its own name
        unwritable = kind is np.memmap and value.mode == "r"
        return 0 if shared or unwritable or kind in _INERT else None

    def _function(self, function: types.FunctionType) -> Any:
        module = function.__globals__.get("__name__")
        if module not in authors_modules:
            wraps = "<locals>" in function.__code__.co_qualname
            return (wraps and function.__closure__) or id(function)
        self.functions.append(function)
        held: list[Any] = [function.__closure__, function.__defaults__, function.__kwdefaults__]
        if function.__globals__ is vars(sys.modules["__main__"]):
            self.codes.append(function.__code__)
        else:
            self.modules = True
            held.append(_public(function.__globals__, _mentioned(function.__code__)))
        return held, [item for item in vars(function).items() if not _is_widget(item[1])]

    def _class(self, kind: type) -> Any:
        if not is_authors_class(kind):
            return id(kind)
        methods = [
            m
            for name, m in vars(kind).items()
            if type(m) is types.FunctionType and "__annotate" not in name
        ]
        return kind.__bases__, methods, _public(vars(kind))

    def _seal(self, value: Any) -> Any:
        """Return the functions, and the other sealed objects, that can be seen from outside."""
        self.sealed.add(type(value).__module__.partition(".")[0])
        seen = (types.FunctionType, types.GeneratorType, Traced)
        return [part for part in gc.get_referents(value) if issubclass(type(part), seen)]


def _is_widget(value: Any) -> bool:
    return type(value).__module__.startswith("ipywidgets.")


@cache
def _mentioned(code: types.CodeType) -> list[str]:
    return sorted({name for part in nested(code) for name in part.co_names})


def _public(members: Any, names: Iterable[str] | None = None) -> list[Any]:
    wanted = members if names is None else (name for name in names if name in members)
    return [(name, members[name]) for name in wanted if not name.startswith(("__", "_abc_"))]
