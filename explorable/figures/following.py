"""Having a figure's live parts drawn in place of the artists that matplotlib made for them."""

import json
from collections.abc import Callable
from typing import Any

from matplotlib.figure import Figure

from explorable.figures.house import all_axes
from explorable.figures.limits import settle
from explorable.figures.marks.groups import applicable, style_hook, without_outlines
from explorable.figures.marks.mark import Mark, is_shown, mark_of, marks_on
from explorable.figures.outlines import path_data
from explorable.figures.renderer import Renderer
from explorable.figures.views import move_with_views, spec_of
from explorable.live.value import is_live
from explorable.refusal import Refusal
lazy from explorable.figures.marks.solid import draw_furniture, turn_with_view


class Following:
    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        figure.suppressComposite = True  # or the images of one plot are merged, past their marks
        self._turning = [axes for axes in all_axes(figure) if is_live(vars(axes).get("angles"))]
        for axes in self._turning:
            turn_with_view(axes)
        self._views = settle(figure)

    @property
    def _marks(self) -> list[Mark]:
        return [mark for axes in all_axes(self._figure) for mark in marks_on(axes)]

    def take_over(self, renderer: Renderer) -> None:
        for axes in all_axes(self._figure):
            move_with_views(axes, renderer)
        for mark in self._marks:
            mark.handles.clear()
            for position, artist in enumerate(filter(is_shown, mark.artists)):
                artist.draw = (lambda _: None) if position else _drawing(mark, renderer)
            _restyle_legends(mark, renderer)
        for axes in all_axes(self._figure):
            for artist in (child for child in axes._children if "shown" in vars(child)):
                artist.draw = _sometimes(artist, renderer)
        for view in self._views:
            view.axis.draw = lambda _, view=view: view.draw(renderer)
        for axes in self._turning:
            draw_furniture(axes, renderer)

    def finish(self, renderer: Renderer) -> None:
        renderer.add(spec_of(self._views, renderer))
        for artist in (child for axes in all_axes(self._figure) for child in axes._children):
            vars(artist).pop("draw", None)

    def handles(self) -> list[Any]:
        found = (handle for mark in self._marks for handle in mark.handles)
        return list({json.dumps(handle["drags"]): handle for handle in found}.values())


def _drawing(mark: Mark, renderer: Renderer) -> Callable[[Any], None]:
    def draw(_: Any) -> None:
        try:
            mark.draw(renderer)
        except Refusal as refusal:
            refusal.place = refusal.place or mark.place
            raise

    return draw


def _sometimes(artist: Any, renderer: Renderer) -> Callable[[Any], None]:
    """Draw an artist that only some states have."""
    usual, node = artist.draw, artist.shown.node

    def draw(_: Any) -> None:
        first = len(renderer.elements)
        usual(renderer)
        if renderer.elements[first:]:
            hidden = ' display="none"' * (not node.value)
            renderer.wrap(first, f'data-shown="{renderer.slot(node, 1)}"{hidden}')
            if hidden:
                renderer.add(without_outlines(renderer.elements.pop().markup))

    return draw


def _restyle_legends(mark: Mark, renderer: Renderer) -> None:
    """Have a mark's key follow its colour, width and alpha."""
    style = {name: each for name, each in mark.style.items() if name != "scale" and is_live(each)}
    labels = {artist.get_label() for artist in mark.artists}
    labels |= {c.get_label() for c in mark.axes.containers if any(mark_of(a) is mark for a in c)}
    legends = [mark.axes.get_legend(), *mark.axes.get_figure(root=True).legends] if style else []
    for legend in filter(None, legends):
        for key, text in zip(legend.legend_handles, legend.get_texts(), strict=False):
            if key and text.get_text() in labels:
                key.draw = _restyled(key, style, renderer)


def _restyled(key: Any, style: Any, renderer: Renderer) -> Callable[[Any], None]:
    def draw(_: Any) -> None:
        for element in renderer.capture(lambda: type(key).draw(key, renderer)):
            markup, hook = element.markup, style_hook(renderer, applicable(style, element))
            if element.outline and markup.startswith("<use"):  # whose own style would win
                at = "translate({:.1f} {:.1f})".format(*element.origin)
                data = path_data(element.outline, 100)
                markup = f'<path d="{data}" style="{element.style}" transform="{at}"/>'
            renderer.add(f'<g data-mark="key"{hook}>{markup}</g>', element.clip)

    return draw
