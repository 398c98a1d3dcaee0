"""One script: the values, functions and parts of the runtime that some compiled code needs."""

import ast
import dataclasses
import linecache
import re
import sys
from collections import ChainMap
from collections.abc import Callable, Set
from functools import _lru_cache_wrapper, cache
from inspect import ismodule
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import numpy as np
from rjsmin import jsmin  # type: ignore[import-untyped]

from explorable.compile.expressions import Expressions, number, quoted
from explorable.compile.natives import CLASSES, Native, counterpart, members
from explorable.compile.scopes import Scope, Uncompilable, identifier
from explorable.compile.statements import Function, Statements, defined, parameters_of
from explorable.library import basics, printing
from explorable.library.registry import CACHES, METHODS
from explorable.live.encoding import compacted, even_run
from explorable.refusal import authors_modules

MOST_ENTRIES = 20_000  # in all of one script's constants
_LITERALS = {None: "null", True: "true", False: "false", ...: "ELLIPSIS"}
_DTYPES: dict[Any, int] = {
    np.dtype(kind): rank for rank, kind in enumerate((bool, int, float, complex))
}
_SPECIAL = {
    *("init", "post_init", "call", "getitem", "setitem", "len", "iter", "contains", "bool", "str"),
    *("repr", "float", "eq", "lt", "le", "gt", "ge", "neg", "abs", "matmul"),
    *(side + name for side in ("", "r") for name in ("add", "sub", "mul", "truediv", "pow", "mod")),
}
_WORD = re.compile(r"(?<![\w$.])[A-Za-z]\w*|(?<=\.\.\.)[A-Za-z]\w*")


def is_ours(module: Any) -> bool:
    return str(module).startswith("explorable.library.")


class Linker:
    def __init__(
        self,
        fixed: Callable[[str], Any],
        special: Callable[[Any, ast.Call, Expressions], str | None],
        foreign: Callable[[Any], Any],
        counting_lines: Set[int] = frozenset(),
    ) -> None:
        """`fixed` gives a page's name its one value. `special` writes some functions' calls, and
        `foreign` gives what stands for some values that the library does not know.
        """
        self.fixed, self.counting_lines = fixed, counting_lines
        self._foreign = foreign
        self.variables: dict[str, bool] = {}  # the page's, and whether a function sees each
        self._special = special
        self._definitions: list[str] = []
        self._names: dict[Any, str] = {}
        self._alive: list[Any] = []  # so that no id is used twice
        self._building: set[Any] = set()
        self._bodies: list[tuple[str, FunctionType]] = []
        self._asked: set[str] = set()  # attributes
        self._provided: set[str] = set()
        self._waiting: list[tuple[str, str, Any]] = []  # members of classes, until they are named
        self._entries = 0
        self._stand_ins: dict[int, tuple[Any, Any]] = {}

    def variable(self, name: str, captured: bool) -> str:
        self.variables[name] = captured or self.variables.get(name, False)
        return f"g_{identifier(name)}"

    def member(self, name: str) -> str:
        if name not in self._asked:
            self._asked.add(name)
            for kind, (member, is_method) in members(name).items():
                self._provided.add(name)
                adder, code = "addMethod" if is_method else "addProperty", self.constant(member)
                self._definitions += [
                    f'{adder}({each},"${name}",{code});' for each in CLASSES[kind]
                ]
        return f"${identifier(name)}"

    def special(self, function: Any, node: ast.Call, writer: Expressions) -> str | None:
        if code := self._special(function, node, writer):
            return code
        if (
            function is getattr
            and len(node.args) == 3
            and isinstance(name := writer.static(node.args[1]), str)
        ):
            whole, _, otherwise = map(writer.expression, node.args)
            return f"(({whole})?.{self._provide(name)}??{otherwise})"
        owner = getattr(node.func, "value", None)
        if (
            isinstance(owner, ast.Call)
            and writer.static(owner.func) is super
            and isinstance(node.func, ast.Attribute)
        ):
            kind, self_name = (
                writer.scope.value("__class__", self.fixed),
                writer.scope.value("__self__", self.fixed),
            )
            method = next(
                (
                    vars(base)[node.func.attr]
                    for base in kind.__mro__[1:-1]
                    if node.func.attr in vars(base)
                ),
                None,
            )
            call = ast.Call(
                ast.Constant(method), [ast.Name(self_name, ast.Load()), *node.args], node.keywords
            )
            return writer.expression(call) if method else "null"
        return None

    def constant(self, value: Any) -> str:
        """Return an expression for a value that exists at build time."""
        if type(value) is np.int64:
            return f"entryOf({number(int(value))},INT)"
        if isinstance(value, np.generic) and (value.dtype in _DTYPES or isinstance(value, str)):
            value = value.item()
        if value is None or value is ... or type(value) is bool:
            return _LITERALS[value]
        if type(value) is int or (type(value) is float and not value.is_integer()):
            return number(value)
        if type(value) is str:
            return quoted(value)
        value = counterpart(value) or self._standing_for(value)
        key = repr(value) if type(value) in (float, complex, Native) else id(value)
        if key in self._building:
            raise Uncompilable("a value that holds itself is not compiled")
        if key not in self._names:
            self._alive.append(value)
            name = self._names[key] = f"k{len(self._alive)}"
            self._building.add(key)
            try:
                self._definitions.append(f"const {name}={self._made(value, name)};")
            finally:
                self._building.discard(key)
            if isinstance(value, type) and not _is_named_tuple(value):
                self._add_members(value, name)
        return self._names[key]

    def _standing_for(self, value: Any) -> Any:
        if id(value) not in self._stand_ins:
            if (found := self._foreign(value)) is None:
                return value
            self._stand_ins[id(value)] = found, value
            if ("sketch", name := getattr(value, "__name__", "")) in METHODS:
                self.member(name)
        return self._stand_ins[id(value)][0]

    def _made(self, value: Any, name: str) -> str:
        kind = type(value)
        if kind is Native:
            names = ",".join(map(quoted, (value.parameters or "").split()))
            return f"define({value.script},[{names}])" if names else str(value.script)
        if kind in (float, complex):
            return f"new Whole({number(value)})" if kind is float else _complex(value)
        if kind is np.ndarray and value.dtype in _DTYPES:
            least = value if value.dtype == complex else compacted(value)
            made = f"new NdArray({self._entries_of(least)},{[*least.shape]},{_DTYPES[value.dtype]})"
            return made if least is value else f"copied({made},{[*value.shape]})"
        if kind is np.ndarray and value.dtype.kind == "U":
            return f"new NdArray({self.constant(value.ravel().tolist())},{list(value.shape)},WORDS)"
        if _is_named_tuple(value):
            names = ",".join(quoted(self._provide(field)[1:]) for field in value._fields)
            given = value._field_defaults
            defaults = (
                self.constant(given[f]) if f in given else "undefined" for f in value._fields
            )
            return f"namedTuple([{names}],[{','.join(defaults)}])"
        if _is_named_tuple(kind):
            return f"{self.constant(kind)}({','.join(map(self.constant, value))})"
        if id(value) in map(id, CACHES):
            return "[]"
        if kind in (list, tuple, set, frozenset):
            self._count(len(value))
            items = f"[{','.join(map(self.constant, value))}]"
            return items if kind is list else f"{'tuple' if kind is tuple else 'setOf'}({items})"
        if kind is dict:
            return f"new Dict({self.constant([[*pair] for pair in value.items()])})"
        if kind is slice:
            return (
                f"new Slice({','.join(map(self.constant, (value.start, value.stop, value.step)))})"
            )
        if kind is range:
            return f"new Range({value.start},{value.stop},{value.step})"
        if kind is _lru_cache_wrapper:
            return f"{self.constant(basics.cache)}({self.constant(value.__wrapped__)})"
        if kind is FunctionType and _is_source(value.__globals__.get("__name__")):
            self._bodies.append((f"{name}body", value))
            code = defined(_tree(value.__code__), f"{name}body")
            return f"Object.assign({code},{self._fields(value)})" if vars(value) else code
        if isinstance(value, type) and _is_plain_class(value):
            return f"newClass({','.join(map(self.constant, value.__mro__[1:-1]))})"
        if _is_plain_class(kind) and hasattr(value, "__dict__"):
            blank = f"Object.create({self.constant(kind)}.prototype)"
            return f"Object.assign({blank},{self._fields(value)})"
        what = getattr(value, "__name__", None) if callable(value) or ismodule(value) else None
        raise Uncompilable(
            f"{what or f'a value of type {getattr(value, "dtype", kind.__name__)}'} is not compiled"
        )

    def _fields(self, value: Any) -> str:
        fields = (
            f"{self._provide(key)}:{self.constant(part)}" for key, part in vars(value).items()
        )
        return f"{{{','.join(fields)}}}"

    def _count(self, entries: int) -> None:
        self._entries += entries
        if self._entries > MOST_ENTRIES:
            raise Uncompilable(f"it would carry more than {MOST_ENTRIES:,} numbers")

    def _entries_of(self, array: Any) -> str:
        flat = array.ravel()
        if array.dtype == complex:
            self._count(2 * flat.size)
            return f"[{','.join(map(_complex, flat.tolist()))}]"
        if array.dtype == int and flat.size and abs(flat).max() >= 2**53:
            raise Uncompilable("an array holds integers past 2**53")
        if run := even_run(flat := flat.astype(float)):
            first, step, last = map(number, run)
            entry = f"k<{flat.size - 1}?k*{step}+{first}:{last}"
            return f"Array.from({{length:{flat.size}}},(_,k)=>{entry})"
        self._count(flat.size)
        return f"[{','.join(number(x).strip('()') for x in flat.tolist())}]"

    def _provide(self, name: str) -> str:
        self._provided.add(name)
        return f"${identifier(name)}"

    def _add_members(self, kind: type, name: str) -> None:
        """A member is left out unless some code names it."""
        found = dict(ChainMap(*(dict(vars(base)) for base in kind.__mro__[:-1])))
        if dataclasses.is_dataclass(kind):
            self._add_fields(kind, name)
        for key, member in found.items():
            function = (
                member.fget if isinstance(member, property) else getattr(member, "__func__", member)
            )
            generated = isinstance(function, FunctionType) and not _has_source(function)
            if key.startswith("__") and (
                generated or not isinstance(function, FunctionType) or "annotate" in key
            ):
                continue
            if key.startswith("__") and key.strip("_") not in _SPECIAL:
                raise Uncompilable(f"{kind.__name__}.{key} is not compiled")
            self._waiting.append((name, key, member))
            self._provide(key)

    def _add_fields(self, kind: Any, name: str) -> None:
        fields, missing = dataclasses.fields(kind), dataclasses.MISSING
        if kind.__dataclass_params__.order or any(
            not f.init or f.kw_only or not f.compare for f in fields
        ):
            raise Uncompilable(f"the options of the dataclass {kind.__name__} are not compiled")
        names = ",".join(quoted(self._provide(field.name)[1:]) for field in fields)
        defaults = ",".join(
            self.constant(f.default_factory)
            if f.default_factory is not missing
            else "halt"
            if f.default is missing
            else f"()=>{self.constant(f.default)}"
            for f in fields
        )
        self._definitions.append(
            f'addMethod({name},"$__init__",fieldSetter([{names}],[{defaults}]));'
        )
        self._definitions.append(f'addMethod({name},"$__eq__",fieldComparer([{names}]));')

    def _add_member(self, name: str, key: str, member: Any) -> None:
        label = self._provide(key)
        if isinstance(member, property):
            accessors = f"{self.constant(member.fget)},{self.constant(member.fset)}"
            self._definitions.append(f'addProperty({name},"{label}",{accessors});')
            return
        code = self.constant(getattr(member, "__func__", member))
        code = f"bound({name},{{unbound:{code}}})" if isinstance(member, classmethod) else code
        if isinstance(member, FunctionType):
            self._definitions.append(f'addMethod({name},"{label}",{name}.{label}={code});')
        else:
            self._definitions.append(f"{name}.prototype.{label}={name}.{label}={code};")

    def finish(self) -> None:
        """Compile all that has been asked for."""
        while True:
            while self._bodies:
                self._compile(*self._bodies.pop())
            waiting, self._waiting = self._waiting, []
            due = [each for each in waiting if each[1] in self._asked or each[1].startswith("__")]
            self._waiting = [each for each in waiting if not any(each is other for other in due)]
            for each in due:
                self._add_member(*each)
            if not due:
                return

    def lacks(self) -> set[str]:
        """Return the attributes that the code names, and that no value has."""
        return self._asked - self._provided

    def stores(self, tree: ast.AST) -> None:
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                self._provide(node.attr)

    def _compile(self, name: str, function: FunctionType) -> None:
        node, module = _tree(function.__code__), function.__globals__.get("__name__")
        in_page = function.__globals__ is vars(sys.modules["__main__"])
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        known = {key: cell.cell_contents for key, cell in cells} | {
            "__self__": next(iter(parameters_of(node)), "")
        }
        scope = Scope(
            known=known if in_page else function.__globals__ | known,
            in_page=in_page,
            in_library=is_ours(module),
        )
        positional = parameters_of(node)[: function.__code__.co_argcount][::-1]
        given = dict(zip(positional, (function.__defaults__ or ())[::-1], strict=False)) | (
            function.__kwdefaults__ or {}
        )
        defaults = {key: self.constant(value) for key, value in given.items()}
        self.stores(node)
        self._definitions.append(Statements(self, scope).function(node, defaults, name))

    def script(self, code: str, first: str = "") -> str:
        """Return some code, after all that it needs. Only the runtime comes before `first`."""
        if printing.OPTIONS:
            self.member("__str__")
        self.finish()
        shared = [f"g_{identifier(name)}" for name, captured in self.variables.items() if captured]
        body = "\n".join(
            [first, *([f"let {','.join(shared)};"] if shared else []), *self._definitions, code]
        )
        return f"{_runtime_for(body)}\n{body}"


def _complex(value: complex) -> str:
    return f"new Complex({number(value.real)},{number(value.imag)})"


def _is_source(module: Any) -> bool:
    return module in authors_modules or is_ours(module)


def _is_plain_class(kind: type) -> bool:
    return (
        type(kind) is type
        and kind is not object
        and all(_is_source(base.__module__) for base in kind.__mro__[:-1])
    )


def _is_named_tuple(kind: Any) -> bool:
    """Whether it is a class of the author's named tuples, with no methods of its own."""
    return (
        type(kind) is type
        and kind.__bases__ == (tuple,)
        and hasattr(kind, "_fields")
        and _is_source(kind.__module__)
        and not any(
            isinstance(member, FunctionType) and "annotate" not in key and _has_source(member)
            for key, member in vars(kind).items()
        )
    )


def _has_source(function: FunctionType) -> bool:
    return _is_source(
        function.__globals__.get("__name__")
    ) and not function.__code__.co_filename.startswith("<")


def _tree(code: CodeType) -> Function:
    """Find the source of a function. Of two lambdas on a line, its body tells them apart."""
    starts = [(line, column) for line, _, column, end in code.co_positions() if line and end]
    for node in _functions("".join(linecache.getlines(code.co_filename))).get(
        code.co_firstlineno, ()
    ):
        if isinstance(node, ast.FunctionDef):
            if node.name == code.co_name:
                return node
        elif code.co_name == "<lambda>":
            body = node.body
            span = (body.lineno, body.col_offset), (body.end_lineno or 0, body.end_col_offset or 0)
            if all(span[0] <= (line, column or 0) <= span[1] for line, column in starts):
                return node
    raise Uncompilable(f"the source of {code.co_name} cannot be found")


@cache
def _functions(source: str) -> dict[int, list[Function]]:
    found: dict[int, list[Function]] = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
            found.setdefault(first, []).insert(0, node)  # the innermost first
    return found


@cache
def _runtime() -> dict[str, str]:
    """Return the runtime's declarations by name, in an order in which each can be evaluated."""
    order = (
        "errors",
        "scalars",
        "containers",
        "arrays",
        "broadcasting",
        "folding",
        "kernels",
        "indexing",
        "text",
        "operators",
        "comparing",
        "objects",
        "steps",
        "sketches",
    )
    source = "".join(
        (Path(__file__).with_name("runtime") / f"{name}.js").read_text("utf-8") for name in order
    )
    parts = re.split(r"(?m)^export ", re.sub(r"(?ms)^import .*?;$", "", source))[1:]
    return {part.split()[1]: jsmin(part) for part in parts}


def _runtime_for(code: str) -> str:
    declarations, needed, pending = _runtime(), set[str](), [code]
    while pending:
        new = (set(_WORD.findall(pending.pop())) & declarations.keys()) - needed
        needed |= new
        pending += map(declarations.__getitem__, new)
    return "\n".join(text for name, text in declarations.items() if name in needed)
