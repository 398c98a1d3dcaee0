"""The rungs for a drawing: its marks traced, their coordinates in a table, or frames."""

import re
from functools import partial
from itertools import zip_longest
from timeit import timeit
from typing import Any

from explorable.document.results import Panel
from explorable.figures.drawing import Drawing, styled
from explorable.figures.panels import panel_of
from explorable.figures.style import HEIGHT, WIDTH
from explorable.live.calls import Results
from explorable.live.export import Outputs
from explorable.live.graph import Node, call_node, exact_value
from explorable.live.limits import check_fit
from explorable.live.numbers import objects
from explorable.live.program import survey
from explorable.live.states import State
from explorable.live.value import apply, lift
from explorable.refusal import Refusal, Untraceable
from explorable.run.ladder.forms import Computed, Misfit
from explorable.run.ladder.tracing import Part
from explorable.run.steps.ambient import SHOWN
from explorable.run.steps.step import Failure, Surprise
lazy from explorable.figures.frames import hold_limits, shared_limits
lazy from explorable.figures.marks.groups import without_outlines
lazy from explorable.run.ladder.geometry import geometry_of

ASKED_FOR = "frames=True asks for them"
_CANNOT = "matplotlib cannot take a live value there"


def render(drawing: Drawing, prefix: str, outputs: Outputs, live: bool = False) -> list[Panel]:
    with styled(drawing.style):
        return [panel_of(f, f"{prefix}-{k}", outputs, live) for k, f in enumerate(drawing.made())]


def carry(
    part: Part, key: Any, prefix: str, outputs: Outputs
) -> tuple[list[Panel], Computed | None]:
    """Return a live drawing's panels, and the source that must be run at every state, if any."""
    why, bookmark, pinned = part.why, len(outputs), set[str]()
    while part.traced or not part.step.real_axes:
        try:
            if not part.traced:
                return _from_arguments(part, key, prefix, outputs, pinned)
            part.replay.page.open(part.namespace)  # for what matplotlib calls as it draws
            panels = render(part.traced.shown.get(key, Drawing(0)), prefix, outputs, live=True)
            _check_words(outputs.nodes_since(bookmark))
            return panels, None
        except (Untraceable, Exception) as error:
            why = str(error) if isinstance(error, Untraceable) else _CANNOT
            calls = vars(error).get("calls", set())
        except Refusal as refusal:
            if not refusal.place:  # on real axes it is met again, with the author's line
                part.replay.values([(part.step.index + 1, SHOWN)], {}, drawn=part.step)
            raise
        outputs.forget_since(bookmark)
        if part.traced and not part.step.real_axes:  # its variants may each take live arguments
            part.step.untraced = why
            raise Surprise({}, part.step, afresh=False)
        if part.traced or calls <= pinned:
            break
        pinned |= calls
    return _frames(part, key, prefix, outputs, why)


def _from_arguments(
    part: Part, key: Any, prefix: str, outputs: Outputs, pinned: set[str]
) -> tuple[list[Panel], Computed]:
    drawings, variant, source = geometry_of(part, key, pinned)
    versions = [render(drawing, prefix, outputs, live=True) for drawing in drawings]
    if len(versions) == 1:
        slot = str(outputs.slot(variant.node, 1))  # for the states at which the code fails
        return [p | {"hooks": p["hooks"] | {"data-needs": slot}} for p in versions[0]], source
    panels = []
    for each in zip_longest(*versions, fillvalue=Panel(view_box="", markup="", hooks={})):
        built = each[int(variant.node.value)]  # which the script keeps, so it is carried once
        options = (
            [p["view_box"], "" if p is built else without_outlines(p["markup"])] for p in each
        )
        node = apply("select", variant, *map(lift, options), kind="str").node
        panels.append(_switching(node, outputs) | {"markup": built["markup"]})
    return panels, source


def _switching(node: Node, outputs: Outputs) -> Panel:
    """Return a panel whose whole drawing is given by a node."""
    box, markup = exact_value(node)
    hooks = {"data-frames": str(outputs.slot(node))} if node.controls else {}
    hooks |= {} if box else {"hidden": ""}
    return Panel(view_box=box or f"0 0 {WIDTH} {HEIGHT}", markup=markup, hooks=hooks)


def _check_words(nodes: list[Node]) -> None:
    words = [
        node
        for node in nodes
        if node.kind == "str"
        and node.op == "true_minus"
        and node.args[0].op not in ("string", "format")
    ]
    if any(re.search(r"\$.*\$|\n", value.item()) for values in survey(words) for value in values):
        raise Untraceable("the math or the lines of a label depend on a live value")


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
    starts: Any = source.results([{}])[0]
    nodes = [call_node(source, k, start, "str", ()) for k, start in enumerate(starts or ())]
    return [_switching(node, outputs) for node in nodes], source
