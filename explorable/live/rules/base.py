"""What the rules share."""

from collections.abc import Callable, Iterable
from typing import Any

from numpy.lib.array_utils import normalize_axis_index

from explorable.live.graph import Kind
from explorable.live.value import RULES, Traced, apply, lift
from explorable.refusal import Untraceable


def rule[Rule: Callable[..., Any]](*functions: Any) -> Callable[[Rule], Rule]:
    """Register a rule for NumPy functions. It takes only the keywords that it names."""

    def register(implementation: Rule) -> Rule:
        RULES.update(dict.fromkeys(functions, implementation))
        return implementation

    return register


def common_kind(values: Iterable[Traced]) -> Kind:
    kinds = {value.node.kind for value in values}
    if "str" in kinds and len(kinds) > 1:
        raise Untraceable("it mixes words and numbers")
    order: tuple[Kind, ...] = ("str", "float", "int", "bool")
    return next(kind for kind in order if kind in kinds)


def numeric_kind(*values: Traced) -> Kind:
    """Return the kind of a sum or product, in which truth values count as 0 and 1."""
    if any(value.node.kind == "str" for value in values):
        raise Untraceable("it does arithmetic on words")
    return "float" if common_kind(values) == "float" else "int"


def as_kind(a: Any, kind: Kind) -> Traced:
    """Relabel numbers that are already of that kind."""
    a = lift(a)
    return a if a.node.kind == kind else apply("multiply", a, 1, kind=kind)


def as_numpy(a: Any) -> Traced:
    """Return a value whose operators are NumPy's, even if it was one of Python's scalars."""
    a = lift(a)
    return Traced(a.node, loose=a.loose) if a.python else a


def checked(a: Any) -> Traced:
    """Return a result that Python gives only if it is finite, and raises for if not."""
    return apply("checked", a)


def axis_of(a: Traced, axis: Any, added: int = 0) -> int:
    return normalize_axis_index(axis, a.ndim + added)


def length(a: Traced, axis: int) -> Any:
    """Return the length of an axis: an int, or a live value where it varies."""
    if axis in a.node.varying:
        return apply("length", a, params=(axis,), kind="int")
    return a.node.value.shape[axis]
