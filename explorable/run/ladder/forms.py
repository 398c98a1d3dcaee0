"""What a value looks like across the states, so that a `call` node can stand for it."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from explorable.live.calls import Results, Source
from explorable.live.graph import Kind, call_node
from explorable.live.numbers import Array
from explorable.live.states import State, in_order, numbered_state, state_number
from explorable.live.value import PYTHON_SCALARS, Traced, kind_of, loose_kind, stored
from explorable.run.steps.step import Step, Surprise

MOST_REMEMBERED = 5_000_000  # entries


class Misfit(Exception):
    """A state gives a value unlike all those that were sampled."""


class Form(NamedTuple):
    kind: Kind
    shape: tuple[int | None, ...]  # None where the length varies
    types: frozenset[Any] | None  # None for data that is only shown, whose type is of no account

    def array(self, value: Any) -> Array:
        kind = loose_kind(value) if self.types is None else kind_of(value)
        if not kind or (self.types is not None and (type(value), kind) not in self.types):
            raise Misfit
        array = stored(value, kind)
        lengths = zip(self.shape, array.shape, strict=False)
        if array.ndim != len(self.shape) or any(a not in (None, b) for a, b in lengths):
            raise Misfit
        if array.size and (kind == "str") != (self.kind == "str"):
            raise Misfit
        return array

    def handed(self, value: str) -> str:
        """Return JavaScript that gives the graph a compiled value of this form."""
        return (
            f"handed({value},{json.dumps(self.shape)},{ {'bool': 0, 'int': 1}.get(self.kind, 2) })"
        )

    def loosened(self) -> Form:
        """Compiled code is not run at every state, so a length that never varied still may."""
        return self._replace(shape=(None, *self.shape[1:])) if self.shape else self

    def traced(self, source: Source, index: int, start: Any) -> Traced:
        varying = [axis for axis, length in enumerate(self.shape) if length is None]
        node = call_node(source, index, self.array(start), self.kind, varying)
        python = all(kind in PYTHON_SCALARS for kind, _ in self.types or ())
        return Traced(node, python and not self.shape, loose=len(self.types or ()) > 1)


def form_of(values: Sequence[Any]) -> Form | None:
    """Return the form of values that compute just as the graph does."""
    if not all(
        type(v) in (*PYTHON_SCALARS, np.ndarray) or isinstance(v, np.generic) for v in values
    ):
        return None
    types = frozenset((type(value), kind_of(value)) for value in values)
    kinds = {kind for _, kind in types}
    if None in kinds or (len(kinds) > 1 and (kinds != {"int", "float"} or np.ndim(values[0]))):
        return None
    if any(type(value) is np.ndarray and not value.ndim for value in values):
        return None
    return _form(values, "float" if len(kinds) > 1 else kinds.pop(), types)


def data_form(values: Sequence[Any]) -> Form | None:
    """Return the form of values that will only be drawn, whatever their class or width."""
    kinds = {loose_kind(value) for value in values}
    if None in kinds or ("str" in kinds and len(kinds) > 1):
        return None
    return _form(values, "float" if len(kinds) > 1 or "int" in kinds else kinds.pop(), None)


def _form(values: Sequence[Any], kind: Any, types: frozenset[Any] | None) -> Form | None:
    shapes = {np.shape(value) for value in values}
    if len(set(map(len, shapes))) > 1:
        return None
    lengths = zip(*shapes, strict=True)
    return Form(kind, tuple(found[0] if len(set(found)) == 1 else None for found in lengths), types)


class Computed(Source):
    """Some results of a step, or of one call in it."""

    def __init__(
        self, step: Step, like: Source, compute: Callable[[list[State]], Iterable[Results]]
    ) -> None:
        super().__init__(like.controls, like.place, like.why, like.rung)
        self.step = step
        self.seconds = like.seconds
        self._compute = compute
        self._order = in_order(like.controls)
        self._known: dict[int, Results] = {}
        self._entries = 0

    def forget(self) -> None:
        self._known, self._entries = {}, 0

    def remember(self, state: State, results: Results) -> None:
        self._known[state_number(self._order, state)] = results
        self._entries += 100 + sum(_weight(array) for array in results or () if array is not None)

    def results(self, states: Sequence[State]) -> list[Results]:
        if self._entries > MOST_REMEMBERED:
            self.forget()
        numbers = [state_number(self._order, state) for state in states]
        new = [
            numbered_state(self._order, k) for k in dict.fromkeys(numbers) if k not in self._known
        ]
        computed = iter(self._compute(new))
        for state in new:
            try:
                self.remember(state, next(computed))
            except Misfit:
                raise Surprise(state) from None
        return [self._known[number] for number in numbers]


def _weight(array: Array) -> int:
    return (
        sum(len(str(entry)) for entry in array.flat) // 8 if array.dtype == object else array.size
    )


class Layout(NamedTuple):
    """The forms of one value, or of each part of a tuple."""

    forms: list[Form]
    packed: bool

    def arrays(self, value: Any) -> list[Array]:
        if self.packed and (type(value) is not tuple or len(value) != len(self.forms)):
            raise Misfit
        return list(map(Form.array, self.forms, value if self.packed else [value], strict=True))

    def traced(self, source: Source, start: Any) -> Any:
        parts = enumerate(zip(self.forms, start if self.packed else [start], strict=True))
        values = tuple(form.traced(source, index, part) for index, (form, part) in parts)
        return values if self.packed else values[0]


def layout_of(values: Sequence[Any]) -> Layout | None:
    packed = all(type(v) is tuple and 0 < len(v) == len(values[0]) for v in values)
    forms = list(map(form_of, zip(*values, strict=True) if packed else [values]))
    return Layout([form for form in forms if form], packed) if all(forms) else None
