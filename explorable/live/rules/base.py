"""What the rules share."""

from collections.abc import Callable, Iterable
from typing import Any

from numpy.lib.array_utils import normalize_axis_index

from explorable.live.graph import Kind
from explorable.live.value import RULES, Traced, apply, lift
from explorable.refusal import Refusal


def rule[Rule: Callable[..., Any]](*functions: Any) -> Callable[[Rule], Rule]:
    """Register a rule for NumPy functions. It takes only the keywords that it names."""

    def register(implementation: Rule) -> Rule:
        RULES.update(dict.fromkeys(functions, implementation))
        return implementation

    return register


def common_kind(values: Iterable[Traced]) -> Kind:
    kinds = {value.node.kind for value in values}
    if "str" in kinds and len(kinds) > 1:
        raise Refusal('words and numbers cannot be mixed here; make the number a word: f"{x}"')
    order: tuple[Kind, ...] = ("str", "float", "int", "bool")
    return next(kind for kind in order if kind in kinds)


def numeric_kind(*values: Traced) -> Kind:
    """Return the kind of a sum or product, in which truth values count as 0 and 1."""
    if any(value.node.kind == "str" for value in values):
        raise Refusal("this is arithmetic on words; they can only be joined, compared or chosen")
    return "float" if common_kind(values) == "float" else "int"


def as_kind(a: Any, kind: Kind) -> Traced:
    """Relabel numbers that are already of that kind."""
    a = lift(a)
    return a if a.node.kind == kind else apply("multiply", a, 1, kind=kind)


def axis_of(a: Traced, axis: Any, added: int = 0) -> int:
    return normalize_axis_index(axis, a.ndim + added)


def length(a: Traced, axis: int) -> Any:
    """Return the length of an axis: an int, or a live value where it varies."""
    if axis in a.node.varying:
        return apply("length", a, params=(axis,), kind="int")
    return a.node.value.shape[axis]
