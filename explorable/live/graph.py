"""The graph of operations that tracing records, with each node's value at the starting state."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from explorable.document.results import Widget
from explorable.live.numbers import Array, Number, objects, to_floats, to_meant
from explorable.live.primitives import PRIMITIVES, having
from explorable.live.traits import Trait
from explorable.refusal import Place, Untraceable, authors_place

type Kind = Literal["bool", "int", "float", "str"]

MAX_OPERATIONS = 100_000  # behind one value
MAX_TRACED = 500_000  # in one step
LONGEST_INEXACT = 3_000  # a trace unrolls its loops, which only exactness makes worth their weight
# Comparisons and rounding in a figure use fractions unless an array behind them is larger.
MAX_EXACT_SIZE = 2_000

_serials = itertools.count(1)
_IRRATIONAL, _JUMPS, _RESIZES = map(having, (Trait.IRRATIONAL, Trait.JUMPS, Trait.RESIZES))
_PARTIAL = having(Trait.PARTIAL) | {"call"}


class Tally:
    """Counts what has been traced."""

    operations = 0
    only_integers = True
    partial = 0
    when_long: Callable[[], None] | None = None  # is told once of a long trace with no fractions


@dataclass(eq=False)
class Control:
    """Something that the reader moves: each entry stands on one of `count` steps."""

    label: str
    low: Number
    step: Number
    count: int
    start: tuple[int, ...]
    shape: tuple[int, ...] = ()
    options: tuple[str, ...] = ()
    play: bool = False
    widget: Widget = "slider"
    labels: tuple[str, ...] = ()  # of a list slider's entries
    values: tuple[Number, ...] = ()  # of a logarithmic slider, whose low and step are in decades
    name: str = ""
    place: Place | None = field(default_factory=authors_place)
    serial: int = field(default_factory=lambda: next(_serials))

    def at(self, steps: Iterable[int]) -> Array:
        return objects([self.value(k) for k in steps]).reshape(self.shape)

    def value(self, step: int) -> Number:
        return self.values[step] if self.values else self.low + step * self.step


@dataclass(eq=False, slots=True, repr=False)
class Node:
    op: str  # a primitive, "constant", "control" or "call"
    args: tuple[Node, ...]
    params: tuple[Any, ...]
    kind: Kind
    value: Array  # in floats
    controls: frozenset[Control] = frozenset()
    varying: frozenset[int] = frozenset()  # the axes whose length depends on the state
    largest: int = 1  # the size of the largest array behind this one
    called: bool = False  # whether real Python is behind it
    rounds: bool = False  # whether an irrational function is behind it
    wraps: bool = False  # whether it may be a product of NumPy's integers
    exact: Array | None = None  # filled on demand, since fractions are slow
    place: Place | None = None  # kept for what can fail at another state, or is large
    serial: int = field(default_factory=lambda: next(_serials))

    @property
    def jumps(self) -> bool:
        return self.op in _JUMPS and self.largest <= MAX_EXACT_SIZE

    @property
    def in_floats(self) -> bool:
        """Large arrays that are rounded anyway are not worth their fractions."""
        return self.rounds and self.largest > MAX_EXACT_SIZE and self.kind != "str"

    def rounded(self, exact: Array) -> Array:
        return exact if self.kind == "str" else to_floats(exact)


def constant(array: Array, kind: Kind) -> Node:
    """Record an array of words, floats or fractions, which the caller must not change again."""
    if kind == "str":
        return Node("constant", (), (), kind, array, exact=array)
    value = to_floats(array).astype(float, copy=False)
    place = authors_place() if array.size > MAX_EXACT_SIZE else None
    return Node("constant", (), (array,), kind, value, largest=array.size, place=place)


def control_node(control: Control, kind: Kind) -> Node:
    exact = control.at(control.start)
    return Node(
        "control", (), (control,), kind, to_floats(exact), frozenset([control]), exact=exact
    )


def operation(op: str, args: tuple[Node, ...], params: tuple[Any, ...], kind: Kind) -> Node:
    with np.errstate(all="ignore"):
        value = PRIMITIVES[op].compute(False, *[arg.value for arg in args], *params)
    node = Node(op, args, params, kind, value, args[0].controls, largest=value.size)
    for arg in args:
        if not arg.controls <= node.controls:
            node.controls |= arg.controls
        node.largest = max(node.largest, arg.largest)
        node.called = node.called or arg.called
        node.rounds = node.rounds or arg.rounds or op in _IRRATIONAL
    if node.in_floats:
        node.exact = value
    if node.controls and (op in _RESIZES or any(arg.varying for arg in args)):
        node.varying = frozenset(_varying_axes(node))
        node.place = authors_place()
    if node.jumps:
        node.value = to_floats(exact_value(node))
    return _counted(node)


def call_node(source: Any, index: int, start: Array, kind: Kind, varying: Iterable[int]) -> Node:
    """Record one result of a `calls.Source`."""
    value = start if kind == "str" else to_floats(start).astype(float)
    exact = value if kind == "float" else start.astype(object)
    if not source.controls:
        return Node("constant", (), (start,), kind, value, largest=start.size, exact=exact)
    node = Node("call", (), (source, index), kind, value, source.controls, frozenset(varying))
    node.largest, node.called, node.exact = start.size, True, exact
    return _counted(node)


def _counted(node: Node) -> Node:
    Tally.operations += 1
    Tally.partial += node.op in _PARTIAL and bool(node.controls)
    Tally.only_integers &= node.kind != "float"
    long = Tally.operations > LONGEST_INEXACT
    if long and (node.rounds or Tally.only_integers) and (tell := Tally.when_long):
        Tally.when_long = None
        tell()
    # A long loop is left to real Python well before it ends.
    if Tally.operations % (MAX_OPERATIONS // 4) == 0 and (
        Tally.operations >= MAX_TRACED or len(behind([node], has_controls)) > MAX_OPERATIONS
    ):
        raise Untraceable(f"it takes more than {MAX_OPERATIONS:,} operations")
    return node


def has_controls(node: Node) -> bool:
    return bool(node.controls)


def behind(roots: Iterable[Node], wanted: Callable[[Node], bool] = lambda _: True) -> list[Node]:
    """Return the wanted nodes that the roots are made from, each after its arguments."""
    found: set[Node] = set()
    pending = list(roots)
    while pending:
        node = pending.pop()
        if node not in found and wanted(node):
            found.add(node)
            pending += node.args
    return sorted(found, key=lambda node: node.serial)


def controls_behind(nodes: Iterable[Node]) -> list[Control]:
    found = {control for node in nodes for control in node.controls}
    return sorted(found, key=lambda control: control.serial)


def exact_value(root: Node) -> Array:
    """Return a node's value at the starting state, in fractions where it is rational."""
    if root.exact is None:
        with np.errstate(all="ignore"):
            for node in behind([root], lambda node: node.exact is None):
                if node.op == "constant":
                    node.exact = to_meant(node.params[0])
                else:
                    args = [arg.exact for arg in node.args]
                    node.exact = PRIMITIVES[node.op].compute(True, *args, *node.params)
    assert root.exact is not None
    return root.exact


def starting_value(node: Node) -> Array:
    """Return a node's value at the start: exact, unless that takes large arrays of fractions."""
    return exact_value(node) if node.largest <= MAX_EXACT_SIZE else node.value


def _varying_axes(node: Node) -> Iterable[int]:
    first, ndim = node.args[0], node.value.ndim
    match node.op:
        case "span" | "nonzero" | "levels":
            return [0]
        case "contours":
            return [1, 2]
        case "histogram":
            return node.args[1].varying
        case "take":
            (axis,), indices = node.params, node.args[1]
            shift = indices.value.ndim - 1
            kept = [a + shift * (a > axis) for a in first.varying if a != axis]
            return [*kept, *(axis + a for a in indices.varying)]
        case "select":
            options = node.args[1:]
            lengths = zip(*(option.value.shape for option in options), strict=True)
            unequal = [axis for axis, found in enumerate(lengths) if len(set(found)) > 1]
            return [*unequal, *(a for option in options for a in option.varying)]
        case "fold":
            return [a - (a > node.params[1]) for a in first.varying if a != node.params[1]]
        case "expand":
            return [a + (a >= node.params[0]) for a in first.varying]
        case "transpose":
            return [node.params[0].index(a) for a in first.varying]
        case "reshape":
            return [node.params[0].index(-1)]
        case "search":
            return node.args[1].varying
        case "least_squares":
            return [axis for axis, arg in enumerate(node.args) if 1 in arg.varying]
        case "length" | "format" | "extent":
            return []
    return [a + ndim - arg.value.ndim for arg in node.args for a in arg.varying]


def serial_now() -> int:
    """Return a number that is above the serial of every node so far, and below all to come."""
    return next(_serials)
