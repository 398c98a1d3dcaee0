"""Which of the page's names a piece of code can read and write, from its bytecode."""

import dis
import re
from collections.abc import Iterator
from functools import cache
from types import CodeType, FrameType
from typing import NamedTuple

# Code that uses one of these can reach any name.
REFLECTIVE = frozenset({"globals", "locals", "vars", "dir", "eval", "exec"})
_LOADS = {"LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS", "DELETE_NAME", "DELETE_GLOBAL"}
_STORES = {"STORE_NAME", "STORE_GLOBAL", "DELETE_NAME", "DELETE_GLOBAL"}
_ENDS = {"RETURN_VALUE", "RAISE_VARARGS", "RERAISE"}
_GOTOS = {"JUMP_FORWARD", "JUMP_BACKWARD", "JUMP_BACKWARD_NO_INTERRUPT"}


class Names(NamedTuple):
    reads: frozenset[str]  # perhaps before the code has set them
    writes: frozenset[str]
    definite: frozenset[str]  # written on every way through the code
    branches: bool
    stores: bool  # into an attribute or an item
    imports: bool = False


def nested(code: CodeType) -> Iterator[CodeType]:
    """Yield a code object, and all that are defined inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


@cache
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))


@cache
def function_names(code: CodeType) -> Names:
    found = [i for part in nested(code) for i in _instructions(part)]
    return Names(
        frozenset(i.argval for i in found if i.opname in _LOADS) | _quoted(code),
        frozenset(i.argval for i in found if i.opname in ("STORE_GLOBAL", "DELETE_GLOBAL")),
        frozenset(),
        any(i.jump_target is not None for i in found) or bool(code.co_exceptiontable),
        any(i.opname in ("STORE_ATTR", "STORE_SUBSCR") for i in found),
    )


def statement_names(code: CodeType, only_defines: bool) -> Names:
    """`only_defines` says that the functions inside are not called here."""
    found = _instructions(code)
    defined = _defined_before(code, found)
    reads = set(_quoted(code))
    writes = {i.argval for i in found if i.opname in _STORES}
    branches = any(i.jump_target is not None for i in found) or bool(code.co_exceptiontable)
    for instruction in (i for i in found if i.offset in defined):
        if instruction.opname in _LOADS:
            reads |= {instruction.argval} - defined[instruction.offset]
        elif isinstance(inner := instruction.argval, CodeType):
            if only_defines:  # though the body of a class does run
                parts = (i for part in nested(inner) for i in _instructions(part))
                reads |= {i.argval for i in parts if i.opname == "LOAD_NAME"}
            else:
                names = function_names(inner)
                reads |= names.reads - defined[instruction.offset]
                writes |= names.writes
                branches = branches or names.branches
    ends = [defined[i.offset] for i in found if i.opname == "RETURN_VALUE" and i.offset in defined]
    definite = frozenset.intersection(*ends) if ends else frozenset()
    return Names(
        frozenset(reads),
        frozenset(writes),
        definite,
        branches,
        function_names(code).stores,
        any(i.opname == "IMPORT_NAME" for i in found),
    )


def _defined_before(code: CodeType, found: list[dis.Instruction]) -> dict[int, frozenset[str]]:
    """Return, for each instruction that can be reached, the names that are sure to be set."""
    handlers = dis.Bytecode(code).exception_entries  # type: ignore[attr-defined]
    position = {instruction.offset: k for k, instruction in enumerate(found)}
    defined: dict[int, frozenset[str]] = {}
    pending: list[tuple[int, frozenset[str]]] = [(0, frozenset())]
    while pending:
        offset, names = pending.pop()
        if offset in defined and defined[offset] <= names:
            continue
        names = defined[offset] = defined.get(offset, names) & names
        instruction = found[position[offset]]
        pending += [
            (entry.target, names) for entry in handlers if entry.start <= offset < entry.end
        ]
        if instruction.opname in _STORES:
            names |= {instruction.argval}
        if instruction.jump_target is not None:
            pending.append((instruction.jump_target, names))
        if instruction.opname not in _ENDS | _GOTOS:
            pending.append((found[position[offset] + 1].offset, names))
    return defined


def _quoted(code: CodeType) -> frozenset[str]:
    """Return the names in strings such as pandas's `query("size > @least")`."""
    strings = (c for part in nested(code) for c in part.co_consts if isinstance(c, str))
    return frozenset(name for string in strings for name in re.findall(r"@(\w+)", string))


def name_assigned(frame: FrameType) -> str:
    """Return the variable that takes the result of the call that a frame is making, if any."""
    after = next(i for i in _instructions(frame.f_code) if i.offset > frame.f_lasti)
    if not re.match("STORE_(NAME|GLOBAL|DEREF|FAST(_LOAD_FAST)?)$", after.opname):
        return ""
    return str(after.argval[0] if isinstance(after.argval, tuple) else after.argval)
