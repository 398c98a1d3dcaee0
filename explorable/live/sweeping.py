"""Evaluating the graph at very many states, which lie along the last axis of every array."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import Any

import numpy as np

from explorable.live import ratios
from explorable.live.arithmetic import RULES, in_floats
from explorable.live.calls import sources_behind
from explorable.live.graph import Control, Node, behind, controls_behind, exact_value, has_controls
from explorable.live.limits import MAX_STATES
from explorable.live.numbers import Array, objects, rational_entries, to_floats
from explorable.live.program import Program
from explorable.live.ratios import Ratio
from explorable.live.states import count_states, every_state

type Value = Ratio | Array  # fractions, or floats

MOST_TABLES, MOST_TABLE_ENTRIES, HIGHEST_POWER = 32, 2_000_000, 16
MOST_SECONDS = 60
_PAIRED = {"add": np.add, "subtract": np.subtract, "minimum": np.minimum, "maximum": np.maximum}


class Unswept(Exception):
    """An operation can only be done state by state."""


class Sweep:
    def __init__(self, root: Node, exact: bool) -> None:
        """Unless it must be `exact`, a fraction that grows long becomes a float."""
        self._keeps_fractions = exact
        self.nodes = behind([root], has_controls)
        self.controls = controls_behind([root])
        self.counts = [control.count for control in self.controls for _ in control.start]
        self.exact = True  # no float has been met
        self._constants: dict[Node, Value] = {}
        self._tables: dict[Node, Value] = {}
        self._last_use = {arg: node for node in self.nodes for arg in node.args}

    def run(self, steps: Array, wanted: Sequence[Node]) -> tuple[list[Array], Array]:
        """Return some nodes in floats, and which states must be looked at one by one.

        `steps` has a row for each entry of each control, and a column for each state.
        """
        rows = np.split(steps, np.cumsum([len(control.start) for control in self.controls]))
        self._steps = dict(zip(self.controls, rows, strict=False))
        self._odd = np.zeros(steps.shape[1], bool)
        values: dict[Node, Value | None] = {}
        with np.errstate(all="ignore"):
            for node in self.nodes:
                values[node] = self._value(node, values)
                for arg in node.args:  # so that the memory is used again while it is in the cache
                    if self._last_use[arg] is node and arg not in wanted:
                        values.pop(arg, None)
            found = [values[node] if node.controls else self._constant(node) for node in wanted]
            if any(value is None for value in found):
                raise Unswept
            return [_floats(value) for value in found if value is not None], self._odd

    def _value(self, node: Node, values: dict[Node, Value | None]) -> Value | None:
        if node.varying or node.kind == "str":
            return None
        args = [values[arg] if arg.controls else self._constant(arg) for arg in node.args]
        if node not in self._tables and all(arg is not None for arg in args):
            with suppress(Unswept, ratios.TooLong):
                value = self._attempt(node, args)
                self.exact &= isinstance(value, Ratio)
                return value
        return self._looked_up(node)

    def _attempt(self, node: Node, args: list[Any]) -> Value:
        try:
            return self._apply(node, args)
        except ratios.TooLong:
            if self._keeps_fractions:
                raise
            return self._apply(node, list(map(_floats, args)))

    def _constant(self, node: Node) -> Value | None:
        if node.kind != "str" and node not in self._constants:
            self._constants[node] = _packed(exact_value(node)[..., None])
        return self._constants.get(node)

    def _looked_up(self, node: Node) -> Value | None:
        """Work a node out the slow way, at each state of its own controls, if those are few."""
        controls = controls_behind([node])
        if node not in self._tables:
            program, count = Program.faithful([node], [node]), count_states(controls)
            seconds = count * sum(source.seconds for source in sources_behind([node]))
            if (
                count > MAX_STATES
                or count * program.entries > MOST_TABLE_ENTRIES
                or seconds > MOST_SECONDS
            ):
                return None
            rows = [value for (value,) in program.run(list(every_state(controls)))]
            if len(self._tables) == MOST_TABLES or any(row is None for row in rows):
                raise Unswept
            try:
                self._tables[node] = _packed(np.stack(rows, -1))
            except ratios.TooLong:
                raise Unswept from None
            self.exact &= isinstance(self._tables[node], Ratio)
        counts = [control.count for control in controls for _ in control.start]
        numbers = np.ravel_multi_index(tuple(np.vstack([self._steps[c] for c in controls])), counts)
        return _moved(lambda table: table[..., numbers], [self._tables[node]])

    def _apply(self, node: Node, args: list[Any]) -> Value:
        op, params, shape = node.op, node.params, node.value.shape
        if op == "control":
            return _positions(params[0], self._steps[params[0]])
        if op in RULES:
            return self._arithmetic(op, *args)
        if op in ("fold", "scan", "sort"):
            return self._along(op, args[0], *params)
        if op == "checked":
            self._set_aside(~np.isfinite(_floats(args[0])))
            return args[0]  # type: ignore[no-any-return]
        if op == "where":
            test = _tops(args[0]) != 0
            return _moved(partial(np.where, test), args[1:])
        if op == "select":
            index = _tops(args[0])
            return _moved(lambda *o: np.select([index == k for k in range(len(o))], o), args[1:])
        if op == "take":
            return self._take(node, args[0], _tops(args[1]).astype(int))
        moves: dict[str, Any] = {
            "reshape": lambda array: array.reshape(*shape, -1),
            "expand": lambda array: np.expand_dims(array, params[0]),
            "transpose": lambda array: array.transpose(*params[0], len(shape)),
            "concatenate": lambda *parts: np.concatenate(
                list(map(self._at_each, parts)), params[0]
            ),
        }
        if op not in moves or not node.value.size:
            raise Unswept
        return _moved(moves[op], args)

    def _at_each(self, array: Array) -> Array:
        return np.broadcast_to(array, (*array.shape[:-1], len(self._odd)))

    def _set_aside(self, mask: Array) -> None:
        self._odd |= mask.reshape(-1, mask.shape[-1]).any(axis=0)

    def _take(self, node: Node, array: Value, indices: Array) -> Value:
        (axis,), shape = node.params, node.args[0].value.shape
        if not node.args[1].controls:
            return _moved(lambda whole: whole.take(indices[..., 0], axis), [array])
        if len(shape) > 1:
            raise Unswept
        self._set_aside((indices >= shape[0]) | (indices < -shape[0]))
        where = indices % shape[0], np.arange(len(self._odd))
        return _moved(lambda whole: self._at_each(whole)[where], [array])

    def _along(self, op: str, array: Value, *params: Any) -> Value:
        name, axis = params if op != "sort" else ("", params[0])
        ufunc = getattr(np, name or "add")
        function: Any = {"fold": ufunc.reduce, "scan": ufunc.accumulate, "sort": np.sort}[op]
        if not (count := _tops(array).shape[axis]):
            raise Unswept
        if not isinstance(array, Ratio):
            return np.asarray(function(array, axis))
        if array.uniform and name != "multiply":
            (array,) = ratios.alike([array], room=count)
            return array._replace(top=function(array.top, axis))
        if op != "fold":
            raise Unswept
        slices = (_moved(lambda a: a.take(k, axis), [array]) for k in range(count))  # noqa: B023
        return reduce(lambda a, b: self._arithmetic(name, a, b), slices)

    def _arithmetic(self, op: str, *args: Any) -> Value:
        a, b = args[0], args[-1]
        if all(isinstance(arg, Ratio) for arg in args):
            if op in _PAIRED:
                return ratios.paired(_PAIRED[op], a, b)
            if op in ("less", "less_equal", "equal"):
                return ratios.compared(getattr(np, op), a, b)
            if op in ("divide", "floor_divide", "remainder"):
                self._set_aside(b.top == 0)
                quotient = ratios.multiplied(a, ratios.inverted(b))
                if op != "remainder":
                    return quotient if op == "divide" else ratios.floored(quotient)
                return ratios.paired(np.subtract, a, ratios.multiplied(b, ratios.floored(quotient)))
            if op == "power" and np.any(b.top % b.bottom == 0):
                return self._power(a, b)
            rules: dict[str, Callable[[], Ratio]] = {
                "multiply": lambda: ratios.multiplied(a, b),
                "absolute": lambda: a._replace(top=abs(a.top)),
                "floor": lambda: ratios.floored(a),
                "rint": lambda: ratios.rounded(a),
                "isnan": lambda: ratios.whole(np.zeros(a.top.shape, bool)),
                "bitwise_and": lambda: ratios.whole(ratios.floored(a).top & ratios.floored(b).top),
            }
            if op in rules:
                return rules[op]()
        if op in ("less", "less_equal", "equal", "isnan"):
            return ratios.whole(getattr(np, op)(*map(_floats, args)))
        return in_floats(op, *map(_floats, args))

    def _power(self, base: Ratio, exponent: Ratio) -> Value:
        if (
            exponent.top.size > 1
            or not 0 < abs(power := int(exponent.floats().item())) <= HIGHEST_POWER
        ):
            raise Unswept
        if power < 0:
            self._set_aside(base.top == 0)
        return reduce(
            ratios.multiplied, [ratios.inverted(base) if power < 0 else base] * abs(power)
        )


def _positions(control: Control, steps: Array) -> Value:
    steps = steps.reshape(*control.shape, -1)
    if control.values:
        return _moved(lambda values: values[steps], [_packed(objects(control.values))])
    if isinstance(control.low, float) or isinstance(control.step, float):
        return float(control.low) + steps * float(control.step)
    low, step = (ratios.ratio(objects([x])) for x in (control.low, control.step))
    return ratios.paired(np.add, low, ratios.multiplied(Ratio(steps, 1, control.count), step))


def _packed(array: Array) -> Value:
    return ratios.ratio(array) if rational_entries(array).all() else to_floats(array).astype(float)


def _floats(value: Value) -> Array:
    return value.floats() if isinstance(value, Ratio) else value


def _tops(value: Value) -> Array:
    """Return whole numbers or truth values."""
    if not isinstance(value, Ratio):
        return value
    return value.top if value.uniform and value.bottom == 1 else value.floats()


def _moved(move: Callable[..., Any], values: Sequence[Any]) -> Value:
    if all(isinstance(value, Ratio) for value in values):
        return ratios.rearranged(move, values)
    return np.asarray(move(*map(_floats, values)))
