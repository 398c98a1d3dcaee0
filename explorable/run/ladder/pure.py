"""One call that the tracer cannot follow, as a table over the controls behind its arguments."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from explorable.live.calls import Results, Source
from explorable.live.graph import Node, controls_behind
from explorable.live.numbers import Array
from explorable.live.program import Program
from explorable.live.states import State
from explorable.live.value import Traced, plain, replaced, traced_in
from explorable.refusal import Untraceable, authors_place
from explorable.run.ladder.forms import Computed, layout_of
from explorable.run.steps.ambient import GENERATORS
from explorable.run.steps.bytecode import twinned
from explorable.run.steps.effort import Overdue, limited
from explorable.run.steps.names import function_names
from explorable.run.steps.replay import Replay
from explorable.run.steps.stamps import stamp
from explorable.run.steps.step import Failure, Surprise
from explorable.run.steps.visit import Visit, current

MOST_CALLS = 32  # in one step; past that, one table for the whole step is smaller
TABLE_ASKED_FOR = "@tabulate asks for one"
_FAILED = object()


class Impure(Untraceable):
    """The call does more than return a value."""


class PureCall:
    def __init__(self, replay: Replay, function: Callable[..., Any], given: Any, why: str) -> None:
        self._replay, self._function, self._why = replay, function, why
        self._step = current().step
        # Copies, since an array that is updated later changes its node.
        self._given = replaced(given, Traced.__copy__)
        self._nodes = list(
            dict.fromkeys(
                node
                for value in traced_in(self._given)
                for node in (value.node, value.loose)
                if isinstance(node, Node)
            )
        )
        self._globals = _globals_of([function, plain(given)], replay.page.namespace)
        self._fixed = [function, self._globals, replaced(given, lambda _: None)]
        self._stamp = stamp(self._fixed)
        self._seconds = float("inf")

    def traced(self, states: list[State]) -> Any:
        """Return the call's result, which has the form that it takes at these states."""
        loose = any(value.loose is True for value in traced_in(self._given))
        if loose or self._stamp.controls or self._stamp.sealed:
            raise Untraceable(self._why)
        program = Program.faithful(self._nodes, [n for n in self._nodes if n.kind != "float"])
        sampled: dict[Any, tuple[State, Any]] = {}
        for state, args in zip(states, program.run(states), strict=True):
            key = tuple(state[control] for control in program.controls)
            if key not in sampled:
                sampled[key] = state, self._call(state, args)
            if len(sampled) == 1 and not layout_of([sampled[key][1]]):
                raise Untraceable(self._why)
        values = [value for _, value in sampled.values() if value is not _FAILED]
        if not (layout := layout_of(values)):
            raise Untraceable(self._why)

        def compute(states: list[State]) -> Iterator[Results]:
            for state, args in zip(states, program.run(states), strict=True):
                try:
                    value = self._call(state, args)
                except Impure:
                    self._step.untraced = self._why
                    raise Surprise(state, self._step) from None
                yield None if value is _FAILED else layout.arrays(value)

        controls = frozenset(controls_behind(self._nodes))
        like = Source(controls, authors_place() or self._step.place, self._why, "table")
        like.seconds = self._seconds
        source = Computed(self._step, like, compute)
        for state, value in sampled.values():
            source.remember(state, None if value is _FAILED else layout.arrays(value))
        return layout.traced(source, values[0])

    def _call(self, state: State, args: list[Array | None]) -> Any:
        if any(arg is None for arg in args):
            return _FAILED
        at: dict[Node, Any] = dict(zip(self._nodes, args, strict=True))
        positional, keywords = given = replaced(self._given, lambda value: _typed(value, at))
        visit, started = Visit(self._step, state), time.perf_counter()
        twins = self._stamp.functions if self._step.lenient else ()
        with self._replay.running(state) as run, visit.going_on(), twinned(twins):
            visit.copies = run.copies
            self._replay.page.open(self._globals)
            self._replay.use_settings(self._step)
            before = _surroundings(given)
            try:
                with limited(visit):
                    value = self._function(*positional, **keywords)
            except (Exception, Overdue) as error:
                self._replay.page.note_failure(Failure.of(error, state, self._step.place))
                value = _FAILED
            unchanged = _surroundings(given) == before and stamp(self._fixed)[0] == self._stamp[0]
            rebound = any(
                self._replay.page.namespace.get(k) is not v for k, v in self._globals.items()
            )
            if (
                not unchanged
                or rebound
                or visit.printed
                or visit.shown
                or visit.given
                or run.copies
                or visit.reads
            ):
                raise Impure(self._why)
        self._seconds = min(self._seconds, time.perf_counter() - started)
        return value


def _typed(value: Traced, at: dict[Node, Array]) -> Any:
    found = value.as_plain(at[value.node])
    if not isinstance(value.loose, Node) or not at[value.loose]:
        return found
    return int(found) if value.python else found.astype(int)


def _surroundings(given: Any) -> Any:
    return stamp(given).digest, [shared.get() for shared in GENERATORS.values()]


def _globals_of(value: Any, namespace: dict[str, Any]) -> dict[str, Any]:
    """Return the page's variables that the functions inside a value can read."""
    found: dict[str, Any] = {}
    pending = [value]
    while pending:
        for code in stamp(pending.pop()).codes:
            names = function_names(code)
            if names.writes:
                raise Untraceable("it calls a function that sets a global name")
            new = {
                name: namespace[name] for name in (names.reads & namespace.keys()) - found.keys()
            }
            found |= new
            pending += new.values()
    return found
