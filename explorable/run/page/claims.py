"""Claims: statements in the text that the build checks."""

import builtins
import re
from collections.abc import Sequence
from copy import copy
from fractions import Fraction
from typing import Any, Literal, NamedTuple

import numpy as np

from explorable.document.results import Claim, Saying
from explorable.live.formatting import MINUS, format_entry
from explorable.live.graph import Node, behind, controls_behind, exact_value, starting_value
from explorable.live.numbers import SHORT_DIGITS, Array, is_exact, is_short
from explorable.live.primitives import having
from explorable.live.program import Program
from explorable.live.states import State, count_states, describe
from explorable.live.traits import Trait
from explorable.live.value import Traced, as_data, nodes_in, plain
from explorable.refusal import Place, Refusal, Untraceable, authors_place
from explorable.run.ladder.forms import Form
from explorable.run.ladder.tracing import Part
from explorable.run.steps.ambient import SHOWN
from explorable.run.steps.visit import Visit
lazy from explorable.live.verdicts import verdict

SHOWN_ENTRIES = 12
SIDES = {"left side": "left_side", "right side": "right_side"}  # with their keys in the catalogue
_UNSET: Any = object()


class Made(NamedTuple):
    tag: str
    statement: str
    essence: Any  # the condition, traced or plain; None if there is only a source
    source_text: str
    operands: list[tuple[str, Node]]
    always: bool
    sources: list[str]
    place: Place


def install() -> None:
    vars(builtins)["__seen__"] = _seen


def _seen(source_text: str, value: Any) -> Any:
    """Note an operand of the condition that is being evaluated, or last of all the whole."""
    if Visit.current:
        Visit.current.operands.append(
            (source_text, copy(value) if isinstance(value, Traced) else value)
        )
    return value


def claim(
    tag: str,
    statement: str,
    condition: Any = _UNSET,
    *,
    always: bool = False,
    source: str | Sequence[str] | None = None,
) -> None:
    """Enter a statement in the ledger, with a condition that must hold, a source, or both."""
    if not (visit := Visit.current):
        return
    noted, visit.operands = visit.operands if condition is not _UNSET else [], []
    if not isinstance(tag, str) or not re.fullmatch(r"CL-\d{3,}", tag):
        raise Refusal('a claim needs a tag of CL- and three digits, as in claim("CL-001", ...)')
    if not isinstance(statement := plain(statement), str):
        raise Refusal(f"{tag} needs its statement, in quotes, before its condition")
    if condition is _UNSET and not source:
        raise Refusal(f"nothing backs {tag}; give it a condition or a source")
    truth = None if condition is _UNSET else _truth(tag, condition, visit)
    operands = [(text, node) for text, value in dict(noted[:-1]).items() if (node := _node(value))]
    if isinstance(truth, Traced) and not operands and truth.node.op in having(Trait.TEST):
        operands = list(zip(SIDES, truth.node.args, strict=False))
    sources = [source] if isinstance(source, str) else list(source or [])
    text, place = noted[-1][0] if noted else "", authors_place() or visit.step.place
    made = Made(tag, statement, truth, text, operands, always, sources, place)
    visit.shown[tag, visit.step.index, visit.count(tag)] = made


def _truth(tag: str, condition: Any, visit: Visit) -> Any:
    node = _node(condition)
    if node and node.kind == "bool" and (node.value.size or not visit.first):
        return Traced(node) if any(nodes_in(condition)) else node.value != 0
    if condition is None:
        raise Refusal(
            f"{tag}'s condition is None; if it calls a function, see that it has a return"
        )
    raise Refusal(f"{tag}'s condition is neither true nor false; compare something with ==, < or >")


def _node(value: Any) -> Node | None:
    try:
        return as_data(value).node
    except Untraceable:  # only numbers and words are worth showing
        return None


def entry(claim: Made, private: bool) -> Claim:
    """Return a claim's entry in the ledger, as far as it is known before the check."""

    def operand(node: Node) -> Saying | str:
        count = f"{node.value.size:,}"
        if private and node.value.size > 1:
            return _saying("entries", count=count)
        values = _shown(node, starting_value(node).ravel()[:SHOWN_ENTRIES])
        is_cut = node.value.size > SHOWN_ENTRIES
        return _saying("first_entries", values=values, count=count) if is_cut else values

    return Claim(
        tag=claim.tag,
        file=claim.place[0],
        line=claim.place[1],
        statement=claim.statement,
        kind="cited",
        condition=claim.source_text,
        compared=[
            (_saying(SIDES[text]) if text in SIDES else text, operand(node))
            for text, node in claim.operands
        ],
        scope="",
        sources=claim.sources,
    )


def _saying(word: str, controls: str = "", **numbers: str) -> Saying:
    return Saying(word=word, numbers=numbers, names={"controls": controls})


def check(
    claim: Made, key: Any, untraced: Part | None
) -> tuple[Literal["exact", "numerical", "sampled"], Saying | str]:
    """Return how a condition was checked, and where; refuse it if it is false."""
    condition = as_data(claim.essence).node
    if untraced:

        def holds(shown: dict[Any, Any]) -> list[Array]:
            return [np.array(int(key not in shown or np.all(shown[key].essence)))]

        source, start = untraced.source(SHOWN, holds), bool(np.all(claim.essence))
        condition = Form("bool", (), None).traced(source, 0, start).node
    controls = controls_behind([condition])
    start_state: State = {control: control.start for control in controls}
    if not np.all(exact_value(condition) != 0):
        raise _false(claim, start_state)
    nodes = behind([condition])
    exact = isinstance(claim.essence, Traced) and not condition.called
    exact = exact and all(is_exact(exact_value(node)) for node in nodes)
    if not claim.always or not controls:
        scope = _saying("checked_at_start", state=describe(start_state)) if controls else ""
        return "exact" if exact else "numerical", scope
    found, count = verdict(condition, exact), count_states(controls)
    if found.false_at is not None:
        if untraced:
            (shown,) = untraced.replay.values([(untraced.step.index + 1, SHOWN)], found.false_at)
            claim = shown[key] if isinstance(shown, dict) else claim._replace(operands=[])
        raise _false(claim, found.false_at)
    names = ", ".join(control.name for control in controls)
    if found.checked < count:
        return (
            "sampled",
            _saying("checked_at_some", names, checked=f"{found.checked:,}", count=f"{count:,}"),
        )
    scope = _saying("checked_at_all", names, count=f"{count:,}")
    return "exact" if exact and found.exact else "numerical", scope


def _false(claim: Made, state: State) -> Refusal:
    nodes = [node for _, node in claim.operands]
    values = Program.faithful(nodes, nodes).at(state)
    found = "".join(
        f"; {text} is {'undefined' if value is None else _shown(node, value, 17)}"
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
        if node.kind in ("bool", "str"):
            return format_entry(x, "", node.kind)
        return format_entry(x, f"z.{float_digits if isinstance(x, float) else SHORT_DIGITS}g")

    more = f", … ({array.size:,} in all)" if array.size > SHOWN_ENTRIES else ""
    return ", ".join(map(number, array.ravel()[:SHOWN_ENTRIES].tolist())) + more
