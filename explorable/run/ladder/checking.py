"""The build's check of itself: what was traced must give what plain Python gave."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from explorable.live.formatting import MINUS
from explorable.live.graph import Node, behind, controls_behind, has_controls
from explorable.live.numbers import Array, to_floats
from explorable.live.program import Program
from explorable.live.states import State, describe, sample_states
from explorable.live.strings import joined
from explorable.live.value import Traced, kind_of, nodes_in, stored
from explorable.run.ladder.samples import Outcome, Sample, snapshot
from explorable.run.steps.step import Step

TOLERANCE = 1e-8
NOISE, NOISY_RUNS = 1e-13, 12
MOST_PROBES, PROBED_ENTRIES, PROBED_OPERATIONS = 256, 2_000_000, 20_000
_NUMBER = re.compile(r"[-+]?(?:\d[\d,_]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")


def disagreement(
    traced: Mapping[Step, Outcome], samples: Sequence[Sample]
) -> tuple[Step, str] | None:
    """Return the first step whose trace is not what Python gives at some state, and why."""
    essences = {step: essence(outcome) for step, outcome in traced.items()}
    nodes = list(dict.fromkeys(nodes_in(list(essences.values()))))
    runs = Program(nodes, exact=set()).run([sample.state for sample in samples])
    in_floats = [dict(zip(nodes, values, strict=True)) for values in runs]
    for step, mine in essences.items():
        own = list(dict.fromkeys(nodes_in(mine)))
        for sample, values in zip(samples, in_floats, strict=True):
            truth = sample.outcomes[step]
            if truth.failure:
                right = not truth.reached or any(_undefined(values[node]) for node in own)
            else:
                right = _matches(mine, essence(truth), values, sample.state)
            if not right:
                return step, f"its trace is not what Python gives when {describe(sample.state)}"
    return None


def traced_nodes(traced: Mapping[Step, Outcome]) -> list[Node]:
    return list(nodes_in([essence(outcome) for outcome in traced.values()]))


def _matches(traced: Any, truth: Any, values: dict[Node, Any], state: State) -> bool:
    doubtful: list[tuple[Node, Any]] = []
    if not _alike(traced, truth, doubtful):
        return False
    doubtful = [(node, plain) for node, plain in doubtful if not _near([values[node]], plain)]
    if not doubtful:
        return True
    # Rounding may be to blame: see what fractions give, and what small errors on the way do.
    nodes = [node for node, _ in doubtful]
    exact = Program.faithful(nodes, nodes).at(state)
    if all(_near([value], plain) for value, (_, plain) in zip(exact, doubtful, strict=True)):
        return True
    shaky = Program(nodes, exact=set(), wanted=lambda node: node.op != "constant")
    runs = [exact, shaky.at(state), *shaky.run([state] * NOISY_RUNS, NOISE)]
    return all(_near([run[k] for run in runs], plain) for k, (_, plain) in enumerate(doubtful))


def essence(outcome: Outcome) -> Any:
    shown = {key: getattr(item, "essence", item) for key, item in outcome.shown.items()}
    shown.pop("errors", None)
    shown["printed"] = joined(shown.get("printed", []))
    return [
        sorted(outcome.values.items()),
        snapshot(sorted(shown.items(), key=lambda pair: str(pair[0])), copying=False, depth=-4),
        snapshot(outcome.calls, copying=False),
    ]


def same_shown(first: dict[Any, Any], second: dict[Any, Any]) -> bool:
    return _alike(essence(Outcome({}, first, [])), essence(Outcome({}, second, [])), [])


def _alike(traced: Any, truth: Any, doubtful: list[tuple[Node, Any]]) -> bool:
    """Compare all that is plain, and list the nodes with what each should be."""
    if traced is truth:
        return True
    if isinstance(traced, Traced):
        kind = kind_of(truth)
        doubtful.append((traced.node, truth))
        scalars_agree = traced.loose or (traced.node.kind == "bool") == (kind == "bool")
        return bool(kind) and scalars_agree and not isinstance(truth, list | tuple | range)
    if isinstance(traced, list | tuple):
        if type(truth) is not type(traced) or len(traced) != len(truth):
            return False
        return all(_alike(a, b, doubtful) for a, b in zip(traced, truth, strict=True))
    if not kind_of(traced) or not kind_of(truth):
        if isinstance(traced, frozenset | complex | bytes):
            return bool(traced == truth)
        return (
            type(traced).__name__ == type(truth).__name__
            or type(traced).__name__ == "FunctionChoice"
        )
    return _near([np.asarray(stored(traced, kind_of(traced) or "float"))], truth)


def is_close(ours: Any, truth: Any, tolerance: float) -> bool:
    """Compare the numbers and words in two plain values. Other objects are of different makes."""
    if type(truth) in (float, int, bool, str) and type(ours) is type(truth) and ours == truth:
        return True
    if isinstance(truth, list | tuple) and isinstance(ours, list | tuple):
        return len(ours) == len(truth) and all(
            map(is_close, ours, truth, repeat(tolerance), strict=False)
        )
    if isinstance(truth, complex | np.ndarray) and np.iscomplexobj(truth):
        first, second = (np.stack([np.real(value), np.imag(value)]) for value in (ours, truth))
        return is_close(first, second, tolerance)
    if isinstance(truth, list | tuple) or not (kind := kind_of(truth)):
        return not kind_of(ours) or isinstance(ours, list | tuple)
    if kind_of(ours) != kind:
        return False
    return _near([np.asarray(stored(ours, kind))], truth, tolerance)


def _undefined(value: Array | None) -> bool:
    return value is None or (value.dtype == float and not np.isfinite(value).all())


def _near(versions: list[Array | None], truth: Any, tolerance: float = 0) -> bool:
    """Whether each entry of the truth is that of some version, or lies among them."""
    kind = kind_of(truth) or "float"
    if versions[0] is not None and np.array_equal(versions[0], truth):
        return True
    frame, wanted = _numbers(stored(truth, kind))
    found = [_numbers(version) for version in versions if version is not None]
    rows = np.array([numbers for words, numbers in found if words == frame])
    if not len(rows):
        return False
    finite = np.isfinite(wanted)
    with np.errstate(all="ignore"):
        scale = abs(wanted) + 1e-4 * abs(wanted[finite]).max(initial=0)
        spread = np.nan_to_num(np.fmax.reduce(rows) - np.fmin.reduce(rows))
        room = (1e-15 if kind in ("int", "bool") else TOLERANCE) * scale + 2 * spread
        if tolerance and kind in ("float", "str"):  # of a solver, or of another way to sum
            room = room + tolerance * (abs(wanted[finite]).max(initial=0) + 1e-3)
            room = room + (
                _last_digits(stored(truth, kind)) if kind == "str" and tolerance > 1e-7 else 0
            )
        close = np.where(finite, abs(rows - wanted) <= room, ~np.isfinite(rows))
    return bool(close.any(axis=0).all())


def _numbers(array: Array) -> tuple[Any, Array]:
    """Split a value into what must be the same, and the numbers that must be near."""
    if not (array.size and isinstance(array.flat[0], str)):
        return array.shape, to_floats(array).astype(float).ravel()
    text = _plain_text(array)
    numbers = [float(re.sub("[,_]", "", found)) for found in _NUMBER.findall(text)]
    return (
        array.shape,
        _NUMBER.sub(lambda found: "#" * (1 + found[0].strip("+-").isdigit()), text),
    ), np.array(numbers)


def _plain_text(array: Array) -> str:
    text = "\0".join(array.flat).replace(MINUS, "-")
    text = re.sub(r"[-+]?(∞|\binf\b)|\bnan\b|undefined", "1e999", text)
    return re.sub(r"\((-[^()]*)\)", r"\1", text)  # a zero may have a sign, and so brackets


def _last_digits(text: Array) -> Array:
    found = _NUMBER.findall(_plain_text(text))
    return np.array(
        [
            1.001 * 10.0 ** int(Decimal(re.sub("[,_]", "", n)).as_tuple().exponent)
            if "." in n
            else 0
            for n in found
        ]
    )


class Hazards(NamedTuple):
    states: list[State]  # at which the graph gives up, or leaves 64 bits, as it does at no sample
    wrapping: set[Node]  # NumPy's integers that leave 64 bits


def hazards(nodes: Sequence[Node], sampled: Sequence[State]) -> Hazards:
    found = Hazards([], set())
    risky = [node for node in behind(nodes, has_controls) if not node.called and _is_risky(node)]
    if not risky:
        return found
    program = Program(risky, exact=set())
    size = min(
        MOST_PROBES, PROBED_ENTRIES // program.entries, PROBED_OPERATIONS // len(program.nodes)
    )
    states = [*sampled, *sample_states(controls_behind(risky), max(size, 2))]
    met: set[Node] = set()
    for position, (state, values) in enumerate(zip(states, program.run(states), strict=True)):
        pairs = list(zip(risky, values, strict=True))
        failing = {
            n
            for n, v in pairs
            if v is None or not np.all(abs(v) < 2.0**63 if n.kind == "int" else np.isfinite(v))
        }
        if position >= len(sampled) and not failing <= met:
            found.states.append(state)
        met |= failing
        products = ((n, v) for n, v in pairs if n.wraps and v is not None)
        found.wrapping.update(n for n, v in products if np.any(abs(v) >= 2.0**63))
    return found


def _is_risky(node: Node) -> bool:
    if node.op in ("multiply", "power", "floor_divide", "remainder"):
        return node.kind == "int" or node.wraps
    return node.op == "checked" or (
        node.op == "take" and node.kind != "str" and has_controls(node.args[1])
    )
