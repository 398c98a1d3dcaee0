"""A figure that is not traced, from the arguments of its calls: in a table, or by compiled code."""

import json
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import numpy as np

from explorable.figures.drawing import Drawing
from explorable.live.calls import Results
from explorable.live.limits import MAX_FRAMES
from explorable.live.states import State, count_states, in_order
from explorable.live.value import Traced
from explorable.refusal import Untraceable
from explorable.run.ladder.arguments import Leaf, leaf_of, with_leaves
from explorable.run.ladder.forms import Computed, Form, Misfit
from explorable.run.ladder.tracing import Part
from explorable.run.ladder.variants import Variants
from explorable.run.steps.ambient import SHOWN
from explorable.run.steps.step import Failure

# Past the first of these, frames are lighter if the figure can have them.
FEW_VARIANTS, MOST_VARIANTS = 12, 200
MOST_HANDLES, _DRAGGED = 500, ("plot", "scatter", "axvline", "axhline")
_NUMBER = Form("int", (), None)


class Geometry(NamedTuple):
    drawings: list[Drawing]  # with live arguments, one for each variant
    variant: Traced
    source: Computed


def geometry_of(part: Part, key: Any, pinned: Collection[str]) -> Geometry:
    variants = _variants(part, key, pinned)
    rows = variants.regroup()
    states, count = count_states(part.controls), len(rows)
    if count > MOST_VARIANTS or (count > FEW_VARIANTS and states <= min(MAX_FRAMES, 8 * count)):
        raise Untraceable("the calls that it makes depend on a live value")
    leaves = [
        [
            _leaves(versions, part.compiled, stroke.name in pinned)
            for stroke, *versions in zip(drawing.strokes, *found, strict=True)
        ]
        for drawing, found in zip(variants.drawings, rows, strict=True)
    ]

    def convert(shown: dict[Any, Any]) -> Results:
        if not (drawing := _drawing(shown, key)):
            return None
        if not (found := variants.match(drawing)):
            raise Misfit
        return [_NUMBER.array(found[0]), *_arrays(variants, leaves, *found)]

    plans = [
        [
            [stroke[2], [leaf.plan | {"count": len(leaf.forms)} for leaf in own]]
            for stroke, own in zip(model, each, strict=True)
        ]
        for model, each in zip(variants.models, leaves, strict=True)
    ]
    given = ",".join(map(json.dumps, (variants.models, variants.pinned, variants.period)))
    source = part.source(SHOWN, convert, f"geometry(visit.variant({given}),{json.dumps(plans)})")
    start, starts = variants.match(_drawing(part.outcomes[0].shown, key) or variants.drawings[0])
    indices = iter(range(1, 2**31))
    drawings = []
    for number, (drawing, model) in enumerate(zip(variants.drawings, variants.models, strict=True)):
        usual = [own for *_, own in variants.parts(drawing)]
        strokes, shown = [], {}
        for k, stroke in enumerate(drawing.strokes):
            own = starts[k] if number == start else usual[k]
            if model[k][2]:
                shown[k] = _NUMBER.traced(source, next(indices), own is not None)
            values = [
                leaf.join(
                    [
                        form.traced(source, next(indices), piece)
                        for form, piece in zip(leaf.forms, leaf.split(value), strict=True)
                    ]
                )
                for leaf, value in zip(
                    leaves[number][k], usual[k] if own is None else own, strict=True
                )
            ]
            strokes.append(with_leaves(stroke, iter(values)))
        drawings.append(Drawing(drawing.panels, strokes=strokes, style=drawing.style, shown=shown))
    if len(drawings) == 1:
        _note_copies(source, drawings[0], rows[0], variants)
    return Geometry(drawings, _NUMBER.traced(source, 0, start), source)


def _note_copies(source: Computed, drawing: Drawing, rows: list[Any], variants: Variants) -> None:
    """Find the coordinates that are a slider's own value in every run, so they can be dragged."""
    sliders = {
        column.tobytes(): (control, entry)
        for control in in_order(source.controls)
        if control.widget == "slider"
        for entry, column in enumerate(
            np.array(
                [control.at(s.get(control, control.start)).ravel() for s in variants.states], float
            ).T.copy()
        )
    }
    for stroke, *versions in zip(drawing.strokes, *rows, strict=True):
        if stroke.name not in _DRAGGED or None in versions:
            continue
        for position, value in enumerate(stroke.args[:2]):
            own = [arguments[position] for arguments in versions if len(arguments) > position]
            node = value.node if type(value) is Traced else None
            if (
                node
                and node.op == "call"
                and node.kind != "str"
                and {np.shape(v) for v in own} == {node.value.shape}
            ):
                columns = np.array(own, float).reshape(len(own), -1).T[:MOST_HANDLES].copy()
                if len(columns) == node.value.size:
                    source.copies[node.params[1]] = [sliders.get(c.tobytes()) for c in columns]


def _leaves(versions: list[Any], compiled: bool, pinned: bool) -> list[Leaf]:
    present = (arguments for arguments in versions if arguments is not None)
    return [leaf_of(values, compiled, pinned) for values in zip(*present, strict=True)]


def _drawing(shown: Any, key: Any) -> Drawing | None:
    """A block may draw nothing at some state."""
    found: Drawing | None = shown.get(key, Drawing(0) if key == "plots" else None)
    return found


def _variants(part: Part, key: Any, pinned: Collection[str]) -> Variants:
    step, replay = part.step, part.replay

    def draw(state: State) -> Drawing | None:
        (shown,) = replay.values([(step.index + 1, SHOWN)], state)
        return None if isinstance(shown, Failure) else _drawing(shown, key)

    met = [
        (s.state, d)
        for s in part.samples
        if not s.outcomes[step].failure and (d := _drawing(s.outcomes[step].shown, key))
    ]
    variants = Variants(pinned, met[0][1])
    origins = [state for state, drawing in met if variants.meet(drawing, state)]
    # A table meets every state anyway, but each new variant then costs it a fresh start.
    if part.compiled or variants.shapes() > 1:
        drawers = [s for s in replay.steps_behind(step) if s is step or s.draws]
        branches = any(each.branches for each in drawers)
        variants.explore(in_order(part.controls), origins, draw, replay.seconds(step), branches)
    return variants


def _arrays(
    variants: Variants, leaves: list[list[list[Leaf]]], met: int, row: Any
) -> Iterator[Any]:
    """Yield a result for each live argument of each variant: None for all that a state lacks."""
    for number, model in enumerate(variants.models):
        for k, own in enumerate(leaves[number]):
            values = row[k] if number == met else None
            if model[k][2]:
                yield _NUMBER.array(values is not None)
            elif number == met and values is None:
                raise Misfit
            for position, leaf in enumerate(own):
                if values is None:
                    yield from [None] * len(leaf.forms)
                else:
                    yield from map(
                        Form.array, leaf.forms, leaf.split(values[position]), strict=True
                    )
