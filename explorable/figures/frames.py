"""Figures drawn once per state, in which any call at all takes live data."""

from collections.abc import Callable
from functools import cache, wraps
from inspect import isfunction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from explorable.document.results import Panel
from explorable.figures.house import HouseAxes
from explorable.figures.limits import extent, widened
from explorable.figures.panels import panel_of
from explorable.figures.registry import Declared
from explorable.live.export import Outputs
from explorable.live.graph import Control, Node, controls_behind
from explorable.live.numbers import Array
from explorable.live.states import State, check_count, describe, every_state
from explorable.live.tables import plain_program, state_number
from explorable.live.value import pinned, plain

MAX_FRAMES = 200


def draw_frames(
    paint: Callable[[type[HouseAxes]], list[Figure]], declared: Declared, outputs: Outputs
) -> list[Panel]:
    """`paint` runs the author's function on new axes of a class, and returns their figures."""
    tag, rewind = declared.tag, _rewinder(declared.function)
    programs = cache(lambda node: plain_program([node]))
    read: set[Node] = set()

    def frame(state: State) -> list[Figure]:
        def pin(node: Node) -> Array:
            read.add(node)
            return programs(node).at(state)[0]

        rewind()
        try:
            with pinned(pin):
                return paint(_frame_axes())
        except Exception as error:
            error.add_note(f"when {describe(state)}" if state else "at the start")
            raise

    frames = [frame({})]
    controls: list[Control] = []
    # A branch taken only at some state may read a control that the start did not.
    while controls != (needed := controls_behind(read)):
        controls = needed
        check_count(controls, MAX_FRAMES, f"frames=True on {tag}")
        frames = [frame(state) for state in every_state(controls)]
    number = state_number(controls)
    panels = []
    for index, versions in enumerate(zip(*frames, strict=True)):
        _hold_limits(versions, number.value)
        drawn = [
            panel_of(figure, f"{tag}-{index}-{k}", outputs) for k, figure in enumerate(versions)
        ]
        panel = drawn[number.value].copy()
        if controls:
            # The starting frame is in the page already, so its template stays empty.
            markups = ["" if k == number.value else d["markup"] for k, d in enumerate(drawn)]
            panel["frames"] = [f"<svg>{markup}</svg>" for markup in markups]
            panel["view_box"] = _union([d["view_box"] for d in drawn])
            panel["hooks"] = {"data-frames": str(outputs.slot(number.node))}
        panels.append(panel)
    return panels


def _rewinder(function: Any) -> Callable[[], None]:
    """Return a function that takes the random generators back, so each frame draws one sample."""
    visible = getattr(function, "__globals__", {}).values()
    generators = [
        value.bit_generator for value in visible if isinstance(value, np.random.Generator)
    ]
    states, shared = [generator.state for generator in generators], np.random.get_state()

    def rewind() -> None:
        np.random.set_state(shared)
        for generator, state in zip(generators, states, strict=True):
            generator.state = state

    return rewind


def _hold_limits(versions: tuple[Figure, ...], start: int) -> None:
    """Give all frames the same limits, on each axis that the author left to matplotlib."""
    for layers in zip(*(figure.axes for figure in versions), strict=False):
        for name in "xy":
            if all(getattr(axes, f"get_autoscale{name}_on")() for axes in layers):
                log = getattr(layers[start], f"get_{name}scale")() == "log"
                bounds = [getattr(axes, f"get_{name}bound")() for axes in layers]
                held = widened(bounds[start], extent(bounds, log), log)
                for axes in layers:
                    getattr(axes, f"set_{name}bound")(*held)


def _union(view_boxes: list[str]) -> str:
    boxes = [[float(number) for number in box.split()] for box in view_boxes]
    left, top = (min(box[k] for box in boxes) for k in (0, 1))
    right, bottom = (max(box[k] + box[k + 2] for box in boxes) for k in (0, 1))
    return f"{left:g} {top:g} {right - left:g} {bottom - top:g}"


@cache
def _frame_axes() -> type[HouseAxes]:
    """Return an Axes whose every public method gets plain NumPy in place of traced values."""

    def unwrapping(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def call(self: Axes, *args: Any, **keywords: Any) -> Any:
            return method(self, *plain(args), **plain(keywords))

        return call

    members = {name: getattr(HouseAxes, name) for name in dir(HouseAxes) if name[0] != "_"}
    methods = {
        name: unwrapping(member)
        for name, member in members.items()
        if isfunction(member) and not name.startswith(("get_", "add_", "draw"))
    }
    return type("FrameAxes", (HouseAxes,), methods)
