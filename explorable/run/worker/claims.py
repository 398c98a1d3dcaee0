"""Claims: statements in the text that the build checks."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, Literal, NamedTuple

import numpy as np

from explorable.document.results import Claim
from explorable.live.arithmetic import TESTS
from explorable.live.formatting import MINUS, format_array, parse_spec
from explorable.live.graph import (
    Node,
    behind,
    controls_behind,
    exact_value,
    is_live,
    starting_value,
)
from explorable.live.numbers import SHORT_DIGITS, Array, is_exact, is_short
from explorable.live.program import Program
from explorable.live.states import State, count_states, describe, sample_states
from explorable.live.tokens import has_token
from explorable.live.value import Traced, lift
from explorable.refusal import Place, Refusal, authors_place

# `always` visits every state while that takes no more than this many operations on numbers.
BUDGET = 2_000_000
FEWEST_STATES, SAMPLED_STATES, MOST_STATES = 200, 1_000, 20_000
SHOWN_ENTRIES = 12


class Made(NamedTuple):
    tag: str
    statement: str
    condition: Node | None
    traced: bool
    source_text: str
    operands: list[tuple[str, Node]]
    always: bool
    sources: list[str]
    place: Place


made: list[Made] = []
_seen: list[tuple[str, Node]] = []


def seen(source_text: str, value: Any) -> Any:
    """Note an operand of the condition that is being evaluated, or last of all the whole."""
    with suppress(Refusal, ValueError):  # only numbers and words are worth showing
        _seen.append((source_text, lift(value).node))
    return value


def claim(
    tag: str,
    statement: str,
    condition: Any = None,
    *,
    always: bool = False,
    source: str | Sequence[str] | None = None,
) -> None:
    """Enter a statement in the ledger, with a condition that must hold, a source, or both."""
    noted = _seen.copy() if condition is not None else []
    operands, source_text = noted[:-1], noted[-1][0] if noted else ""
    _seen.clear()
    if not isinstance(tag, str) or not re.fullmatch(r"CL-\d{3,}", tag):
        raise Refusal('a claim needs a tag of CL- and three digits, as in claim("CL-001", ...)')
    if not isinstance(statement, str):
        raise Refusal(f"{tag} needs its statement, in quotes, before its condition")
    if has_token(statement):
        raise Refusal(f"{tag}'s statement cannot follow a live value; use .value for its start")
    if condition is None and not source:
        raise Refusal(f"nothing backs {tag}; give it a condition or a source")
    node = None if condition is None else lift(condition).node
    if node and (node.kind != "bool" or not node.value.size):
        raise Refusal(
            f"{tag}'s condition is neither true nor false; compare something with ==, < or >"
        )
    if node and not operands and node.op in TESTS:
        operands = list(zip(("left side", "right side"), node.args, strict=False))
    sources = [source] if isinstance(source, str) else list(source or [])
    traced, place = isinstance(condition, Traced), authors_place() or ("content", 0)
    unique: Any = list(dict(operands).items())
    made.append(Made(tag, statement, node, traced, source_text, unique, always, sources, place))


def entry(claim: Made) -> Claim:
    """Return a claim's entry in the ledger, as far as it is known before the check."""
    return Claim(
        tag=claim.tag,
        file=claim.place[0],
        line=claim.place[1],
        statement=claim.statement,
        kind="cited",
        condition=claim.source_text,
        compared=[[text, _shown(node, starting_value(node))] for text, node in claim.operands],
        scope="",
        sources=claim.sources,
    )


def check(claim: Made, condition: Node) -> tuple[Literal["exact", "numerical"], str]:
    """Return how a condition was checked, and where; refuse it if it is false."""
    start: State = {control: control.start for control in controls_behind([condition])}
    if not np.all(exact_value(condition) != 0):
        raise _false(claim, start)
    exact = claim.traced and all(is_exact(exact_value(node)) for node in behind([condition]))
    scope = f"Checked at the starting state: {describe(start)}." if start else ""
    if claim.always and start:
        compared = [
            arg for node in behind([condition], is_live) if node.op in TESTS for arg in node.args
        ]
        program = Program.faithful([condition, *compared], [condition])
        states, scope = _states(program)
        for state, (holds, *values) in zip(states, program.run(states), strict=True):
            if not holds.all():
                raise _false(claim, state)
            exact = exact and all(
                is_exact(v) for v, node in zip(values, compared, strict=True) if node.controls
            )
    return "exact" if exact else "numerical", scope


def _states(program: Program) -> tuple[list[State], str]:
    count = count_states(program.controls)
    affordable = int(np.clip(BUDGET // program.entries, FEWEST_STATES, MOST_STATES))
    states = sample_states(
        program.controls, count if count <= affordable else min(affordable, SAMPLED_STATES)
    )
    names = ", ".join(control.name for control in program.controls)
    positions = f"{count:,} positions of {names}"
    if len(states) == count:
        return states, f"Checked at all {positions}."
    sample = f"a seeded sample of {len(states):,}"
    return states, f"Checked at {sample} of the {positions}, corners included."


def _false(claim: Made, state: State) -> Refusal:
    nodes = [node for _, node in claim.operands]
    values = Program.faithful(nodes, nodes).at(state)
    found = "".join(
        f"; {text} is {_shown(node, value if node.controls else exact_value(node), 17)}"
        for (text, node), value in zip(claim.operands, values, strict=True)
    )
    when = f" when {describe(state)}" if state else ""
    return Refusal(
        f"{claim.tag} is false{when}: {claim.source_text or 'its condition'} does not hold{found}. "
        "Mend the statement or the calculation",
        claim.place,
    )


def _shown(node: Node, array: Array, float_digits: int = 8) -> str:
    """Return an operand. The ledger leaves out a float's last digits, which vary by machine."""

    def number(x: Any) -> str:
        if isinstance(x, Fraction) and x.denominator < 10**6 and not is_short(float(x)):
            return str(x).replace("-", MINUS)
        spec = parse_spec(f".{float_digits if isinstance(x, float) else SHORT_DIGITS}g")
        return format_array(np.array(x, object), spec, node.kind == "bool", bracket=False)

    more = f", … ({array.size:,} in all)" if array.size > SHOWN_ENTRIES else ""
    return ", ".join(map(number, array.ravel()[:SHOWN_ENTRIES].tolist())) + more
