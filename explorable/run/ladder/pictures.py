"""The rungs for a drawing: its marks traced, their coordinates in a table, or frames."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial, reduce
from timeit import timeit
from typing import Any, NamedTuple

import numpy as np

from explorable.document.results import Panel
from explorable.figures.drawing import Drawing, paint, styled
from explorable.figures.frames import hold_limits, shared_limits
from explorable.figures.panels import panel_of
from explorable.figures.sketch import Result, Stroke, play
from explorable.figures.style import HEIGHT, WIDTH
from explorable.live.calls import Results
from explorable.live.export import Outputs
from explorable.live.graph import Node, call_node, exact_value
from explorable.live.limits import check_fit
from explorable.live.numbers import objects
from explorable.live.program import survey
from explorable.live.states import State
from explorable.live.value import lift, loose_kind
from explorable.refusal import Refusal, Untraceable
from explorable.run.ladder.forms import Computed, Form, Misfit, data_form
from explorable.run.ladder.tracing import Part
from explorable.run.steps.ambient import SHOWN
from explorable.run.steps.stamps import stamp
from explorable.run.steps.step import Failure

ASKED_FOR = "frames=True asks for them"
_NUMBERS = re.compile(r"((?:(?<![\w)}])-)?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")
_WORD = Form("str", (), None)


def render(drawing: Drawing, prefix: str, outputs: Outputs) -> list[Panel]:
    with styled(drawing.style):
        if drawing.strokes:
            drawing = paint(lambda *panels: play(drawing.strokes, panels), drawing.panels)
        return [panel_of(f, f"{prefix}-{k}", outputs) for k, f in enumerate(drawing.figures)]


def carry(
    part: Part, key: Any, prefix: str, outputs: Outputs
) -> tuple[list[Panel], Computed | None]:
    """Return a live drawing's panels, and the source that must be run at every state, if any."""
    why, bookmark, source = part.why, len(outputs), None
    try:
        if part.traced:
            part.replay.page.open(part.namespace)  # for what matplotlib calls as it draws
            panels = render(part.traced.shown.get(key, Drawing(0)), prefix, outputs)
            _check_words(outputs.nodes_since(bookmark))
            return panels, None
        if key != "plots" and not part.step.real_axes:
            drawing, source = _geometry(part, key)
            return render(drawing, prefix, outputs), source
    except Untraceable as refusal:
        why = str(refusal)
    except Refusal as refusal:
        if not refusal.place:  # on real axes it is met again, with the author's line
            part.replay.values([(part.step.index + 1, SHOWN)], {}, drawn=part.step)
        raise
    except Exception:
        why = "matplotlib cannot take a live value there"
    outputs.forget_since(bookmark)
    return _frames(part, key, prefix, outputs, why)


def _check_words(nodes: list[Node]) -> None:
    words = [
        node for node in nodes if node.kind == "str" and node.args[0].op not in ("string", "format")
    ]
    if any(re.search(r"\$.*\$|\n", value.item()) for values in survey(words) for value in values):
        raise Untraceable("the math or the lines of a label depend on a live value")


class _Leaf(NamedTuple):
    """How one argument of a sketch varies."""

    forms: list[Form]
    split: Callable[[Any], Sequence[Any]]  # gives a value for each form, or raises Misfit
    join: Callable[[Sequence[Any]], Any]
    plan: dict[str, Any]  # says the same to compiled code


def _geometry(part: Part, key: Any) -> tuple[Drawing, Computed]:
    """Tabulate the arguments that vary, if the same calls are made at every state."""
    drawings: list[Drawing] = [o.shown[key] for o in part.outcomes if key in o.shown]
    outlines, rows = zip(*map(_taken_apart, drawings), strict=True)
    if any(outline != outlines[0] for outline in outlines):
        raise Untraceable("the calls that it makes depend on a live value")
    leaves = [_leaf(values, part.compiled) for values in zip(*rows, strict=True)]

    def convert(shown: dict[Any, Any]) -> Results:
        if key not in shown:
            return None
        outline, row = _taken_apart(shown[key])
        if outline != outlines[0]:
            raise Misfit
        pairs = zip(leaves, row, strict=True)
        found = [
            map(Form.array, leaf.forms, leaf.split(value), strict=True) for leaf, value in pairs
        ]
        return [array for arrays in found for array in arrays]

    names = "".join(f"${stroke.name}" for stroke in drawings[0].strokes if stroke.name)
    script = f"geometry({json.dumps(names)},{json.dumps([leaf.plan for leaf in leaves])})"
    source, values, index = part.source(SHOWN, convert, script), [], 0
    for leaf, start in zip(leaves, rows[0], strict=True):
        pieces = enumerate(zip(leaf.forms, leaf.split(start), strict=True), index)
        values.append(leaf.join([form.traced(source, k, piece) for k, (form, piece) in pieces]))
        index += len(leaf.forms)
    given = iter(values)
    strokes = [_mapped(stroke, lambda _: next(given)) for stroke in drawings[0].strokes]
    return Drawing(drawings[0].panels, strokes=strokes, style=drawings[0].style), source


def _taken_apart(drawing: Drawing) -> tuple[Any, list[Any]]:
    leaves: list[Any] = []
    return [_mapped(stroke, leaves.append) for stroke in drawing.strokes], leaves


def _mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    if type(value) is Stroke:
        return value._replace(
            args=_mapped(value.args, change), keywords=_mapped(value.keywords, change)
        )
    if type(value) is dict:
        return {name: _mapped(item, change) for name, item in value.items()}
    if type(value) is tuple:
        return tuple(_mapped(item, change) for item in value)
    return value if type(value) is Result else change(value)


def _leaf(values: Sequence[Any], compiled: bool) -> _Leaf:
    start, identity = values[0], _identity(values[0])
    if identity is not None and all(_identity(value) == identity for value in values[1:]):

        def same(value: Any) -> Sequence[Any]:
            if value is not start and _identity(value) != identity:
                raise Misfit
            return []

        return _Leaf([], same, lambda _: start, _fingerprint(start))
    if all(isinstance(value, str) for value in values):
        return _phrase(values)
    form = data_form(values)
    if not form or form.kind == "str" or not all(map(_is_bare, values)):
        raise Untraceable(f"it draws a {type(start).__name__} that depends on a live value")

    def whole(value: Any) -> Sequence[Any]:
        if not _is_bare(value):
            raise Misfit
        return [value]

    form = form.loosened() if compiled else form
    return _Leaf([form], whole, lambda pieces: pieces[0], {"lengths": form.shape})


def _fingerprint(value: Any) -> dict[str, Any]:
    if loose_kind(value) in ("bool", "int", "float"):
        sizes = abs(np.asarray(value, float))
        return {"total": float(sizes[np.isfinite(sizes)].sum())}
    return {"is": value} if isinstance(value, str) else {}


def _identity(value: Any) -> Any:
    """Return something that is equal only for equal values, or None where that cannot be told."""
    found = stamp(value)
    if found.digest is None:
        return type(value), repr(value)
    return None if found.sealed or found.functions else found.digest


def _is_bare(value: Any) -> bool:
    """Whether data is no more than its numbers. matplotlib also reads the index of a Series."""
    index = getattr(value, "index", None)
    return index is None or callable(index) or np.array_equal(index, np.arange(len(value)))


def _phrase(texts: Sequence[str]) -> _Leaf:
    """Let only the numbers in a label be live if that will do, so that it may hold math."""
    rows = [_NUMBERS.split(text) for text in texts]
    if any(row[::2] != rows[0][::2] for row in rows):
        rows = [["", text, ""] for text in texts]
    fixed = [found[0] if len(set(found)) == 1 else None for found in zip(*rows, strict=True)]
    pattern = "".join(r"([^$\n]*?)" if piece is None else re.escape(piece) for piece in fixed)

    def split(text: Any) -> Sequence[Any]:
        if not isinstance(text, str) or not (found := re.fullmatch(pattern, text)):
            raise Misfit
        return found.groups()

    def join(pieces: Sequence[Any]) -> Any:
        live = iter(pieces)
        parts = [next(live) if piece is None else lift(piece) for piece in fixed if piece != ""]
        return reduce(lambda left, right: left + right, parts)

    if not all(re.fullmatch(pattern, text) for text in texts):
        raise Untraceable("the math or the lines of a label depend on a live value")
    return _Leaf(
        [_WORD] * fixed.count(None),
        split,
        join,
        {"pattern": re.sub(r"\\([ &~#-])", r"\1", f"^{pattern}$")},
    )


def _frames(
    part: Part, key: Any, prefix: str, outputs: Outputs, why: str
) -> tuple[list[Panel], Computed]:
    step, replay = part.step, part.replay

    def draw(state: State) -> Drawing | None:
        (shown,) = replay.values([(step.index + 1, SHOWN)], state, drawn=step)
        if isinstance(shown, Failure):
            return None
        drawing: Drawing | None = shown.get(key, Drawing(0) if key == "plots" else None)
        return drawing

    def frame(state: State) -> Results:
        if not (drawing := draw(state)):
            return None
        if drawing.panels > count:
            raise Misfit
        hold_limits(drawing.figures, limits)
        try:
            panels = render(drawing, prefix, Outputs())
        except Exception as error:
            if all(steps == control.start for control, steps in state.items()):
                raise
            replay.page.note_failure(Failure.of(error, state, step.place))
            return None
        found = [objects([panel["view_box"], panel["markup"]]) for panel in panels]
        return found + [objects(["", ""])] * (count - len(found))

    (first,) = replay.values([(step.index + 1, SHOWN)], {}, drawn=step)
    if key != "plots" and key not in first:  # a sketch does not show what matplotlib rejects
        raise first["errors"][-1]
    source = part.computed(frame, why)
    source.rung = "frames"
    check_fit(source)
    states = {
        tuple(sample.state[c] for c in part.controls): sample.state for sample in part.samples
    }
    versions = list(filter(None, map(draw, states.values())))
    count = max(drawing.panels for drawing in versions)
    limits = shared_limits([drawing.figures for drawing in versions])
    source.seconds += min(
        timeit(partial(source.results, [state]), number=1) for state in list(states.values())[:2]
    )
    (starts,) = source.results([{}])
    nodes = [call_node(source, k, start, "str", ()) for k, start in enumerate(starts or ())]
    panels = []
    for node in nodes:
        box, markup = exact_value(node)
        hooks = {"data-frames": str(outputs.slot(node))} if node.controls else {}
        hooks |= {} if box else {"hidden": ""}
        panels.append(Panel(view_box=box or f"0 0 {WIDTH} {HEIGHT}", markup=markup, hooks=hooks))
    return panels, source
