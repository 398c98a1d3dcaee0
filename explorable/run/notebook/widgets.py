"""ipywidgets, with each call that a widget would make to its function held back for the page.

The statement that asks for a call only leaves the function and its fixed arguments in variables.
The script then makes the controls and the call as steps of their own.
"""

import sys
from base64 import b64encode
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from html import escape
from types import FunctionType
from typing import Any
from unicodedata import normalize

import ipywidgets
from IPython.display import display
from ipywidgets import Box, Output, Widget, interactive

from explorable.figures.backend import FigureManager
from explorable.patches import Patch
from explorable.run.notebook.dials import can_follow, ingredients
from explorable.run.notebook.displays import Display, as_html
from explorable.run.notebook.redrawing import figures_reached, redrawing
from explorable.run.steps.step import Step
from explorable.run.steps.visit import Visit, current
lazy from explorable.site.prose.fragments import html_with_math

INSIDE = "inside a widget"  # among the notes of a step that calls a widget's function
_ENDS = ("from", "to")
_MEDIA = (ipywidgets.Image, ipywidgets.Audio, ipywidgets.Video)


@dataclass(eq=False)
class Call:
    variable: str  # holds the function; with a parameter's name after it, what that is given
    widgets: dict[str, Any]
    out: Output
    owner: interactive | None
    shows_result: bool
    redraws: bool  # whether it may change a figure that was made before it
    steps: list[Step] = field(default_factory=list)


@dataclass
class Registry:
    """What the first run has found."""

    waiting: list[Call] = field(default_factory=list)
    captured: dict[Output, list[str]] = field(default_factory=dict)
    links: list[tuple[Widget, Widget]] = field(default_factory=list)
    ends: dict[Widget, list[Widget]] = field(default_factory=dict)

    def parts(self, widget: Any) -> dict[str, Any]:
        """Return a widget, or a choice for each end of a range, by the endings of their names."""
        if not isinstance(widget, ipywidgets.SelectionRangeSlider) or widget.disabled:
            return {"": widget}
        if widget not in self.ends:
            self.ends[widget] = [ipywidgets.Select(), ipywidgets.Select()]
        options = [(label, index) for index, label in enumerate(widget._options_labels)]
        for end, word, index in zip(self.ends[widget], _ENDS, widget.index, strict=True):
            end.options, end.index = options, index
            end.description = widget.description and f"{widget.description} {word}"
        return {f"_{word}": end for word, end in zip(_ENDS, self.ends[widget], strict=True)}

    def linked(self, widget: Widget) -> set[Widget]:
        """Return the widgets that have the same value as one, itself included."""
        found = {widget}
        while new := {w for pair in self.links if found & {*pair} for w in pair} - found:
            found |= new
        return found


registry = Registry()


def hold_back(
    function: Callable[..., Any],
    widgets: dict[str, Any],
    out: Output,
    owner: interactive | None = None,
) -> None:
    visit, shows_result = current(), bool(owner and owner.auto_display)
    if INSIDE in visit.step.notes:  # its widgets are made anew at each state of the outer ones
        result = function(**{name: w.get_interact_value() for name, w in widgets.items()})
        if shows_result and result is not None:
            display(result)
        return
    variable = f"_interact_{visit.step.index}_{visit.count('interactions')}"
    namespace = vars(sys.modules["__main__"])
    namespace[variable] = _without_widgets(function)
    namespace[f"{variable}_holding"], namespace[f"{variable}_redrawing"] = holding, redrawing
    for name, widget in widgets.items():
        stem = f"{variable}_{as_variable(name)}"
        parts = registry.parts(widget)
        for ending, part in parts.items():
            needs = ingredients(part) if can_follow(part) else {"": part.get_interact_value()}
            namespace |= {stem + ending + need: value for need, value in needs.items()}
        if len(parts) > 1:
            namespace[f"{stem}_between"] = partial(_between, widget._options_values)
        namespace[f"{stem}_widget"] = widget
    if visit.first:
        redraws = bool(figures_reached(function, (w.value for w in widgets.values())))
        if not redraws:
            FigureManager.pyplot_show()
        others = [call for call in registry.waiting if call.variable != variable]
        registry.waiting = [*others, Call(variable, widgets, out, owner, shows_result, redraws)]


def _between(values: tuple[Any, ...], *ends: int) -> tuple[Any, Any]:
    return values[min(ends)], values[max(ends)]


def as_variable(parameter: str) -> str:
    """A function that takes `**keywords` may be given any text as a name."""
    return "".join(c if f"_{c}".isidentifier() else "_" for c in normalize("NFKC", parameter))


def _without_widgets(function: Any) -> Any:
    """Return a copy that can be compiled: `interact` leaves its widget on the original."""
    if type(function) is not FunctionType:
        return function

    def unless_widget(default: Any) -> Any:
        return None if isinstance(default, Widget | ipywidgets.fixed) else default

    defaults = function.__defaults__ and tuple(map(unless_widget, function.__defaults__))
    keywords = function.__kwdefaults__ and {
        k: unless_widget(v) for k, v in function.__kwdefaults__.items()
    }
    parts = function.__code__, function.__globals__, function.__name__
    return FunctionType(*parts, defaults, function.__closure__, keywords)


def holding(pairs: list[tuple[Any, Any]], function: Any, /, *given: Any, **arguments: Any) -> Any:
    """Call a function that looks at the widgets themselves, with each set to its value."""
    before = [(widget, widget.value) for widget, _ in pairs]
    try:
        for widget, value in pairs:
            widget._trait_values["value"] = value
        return function(*given, **arguments)
    finally:
        for widget, value in before:
            widget._trait_values["value"] = value


def install() -> None:
    opened: list[int] = []
    Patch.UPDATE_INTERACTIVE.replace(lambda self, *_: None)

    @Patch.NEW_INTERACTIVE.around
    def init(make: Any, self: interactive, /, *args: Any, **keywords: Any) -> None:
        make(self, *args, **keywords)
        self.children = [c for c in self.children if c is not getattr(self, "manual_button", None)]
        hold_back(self.f, {w._kwarg: w for w in self.kwargs_widgets}, self.out, self)

    @Patch.INTERACTIVE_OUTPUT.replace
    def interactive_output(f: Callable[..., Any], controls: dict[str, Any]) -> Output:
        hold_back(f, dict(controls), out := Output())
        return out

    @Patch.ENTER_OUTPUT.replace
    def enter(self: Output) -> None:
        opened.append(len(Visit.current.printed) if Visit.current else 0)

    @Patch.LEAVE_OUTPUT.replace
    def leave(self: Output, *_: Any) -> None:
        start, visit = opened.pop(), Visit.current
        if visit and INSIDE not in visit.step.notes:
            if visit.first:
                registry.captured.setdefault(self, []).extend(visit.printed[start:])
            del visit.printed[start:]

    @Patch.NEW_LINK.around
    def note_link(make: Any, self: Any, source: Any, target: Any, *args: Any, **more: Any) -> None:
        make(self, source, target, *args, **more)
        if source[1] == target[1] == "value" and not (args or more):
            registry.links.append((source[0], target[0]))


def leaves(widget: Widget) -> Iterator[Widget | Display]:
    """Yield what a widget shows, in order: the widgets in its boxes, and the titles of its tabs."""
    if not isinstance(widget, Box):
        yield from registry.ends.get(widget, [widget])
        return
    titles = getattr(widget, "titles", ())
    for index, child in enumerate(widget.children):
        if index < len(titles) and titles[index]:
            yield Display(f"<strong>{escape(titles[index])}</strong>")
        yield from leaves(child)


def has_callbacks(widget: Widget) -> bool:
    """Whether the author has hung a function on a widget, which only a kernel could call."""
    observers = [f for kinds in widget._trait_notifiers.values() for f in kinds.get("change", ())]
    observers += getattr(getattr(widget, "_click_handlers", None), "callbacks", [])
    modules = (getattr(function, "__module__", None) or "" for function in observers)
    return any(not module.startswith(("ipywidgets", "traitlets", __name__)) for module in modules)


def only_shows(widget: Widget) -> bool:
    showing = (ipywidgets.Label, ipywidgets.HTML, ipywidgets.HTMLMath, Output, *_MEDIA)
    return isinstance(widget, showing)


def contents(out: Output) -> list[str]:
    pieces = registry.captured.get(out, []).copy()
    for output in out.outputs:
        html = as_html(output["data"], output["metadata"]) if "data" in output else None
        text = output.get("text") or f"{output.get('data', {}).get('text/plain', '')}\n"
        pieces.append(text if html is None else Display(html))
    return pieces


def still_html(widget: Any) -> str:
    """Return a widget that the reader cannot move, as it stands."""
    label, value = html_with_math(escape(getattr(widget, "description", ""))), ""
    if isinstance(widget, ipywidgets.HTML | ipywidgets.HTMLMath):
        return f"{label} {html_with_math(widget.value)}"
    if isinstance(widget, _MEDIA):
        return _media_html(widget)
    if isinstance(widget, ipywidgets.Label):
        return f"{label} {html_with_math(escape(widget.value))}"
    if isinstance(widget, ipywidgets.Password):
        value = "•••"
    elif hasattr(widget, "value"):
        value = str(getattr(widget, "label", None) or widget.value)[:1000]
    shown = f"<samp>{escape(value)}</samp>" if value else ""
    return f'<span class="still">{f"{label} {shown}".strip() or type(widget).__name__}</span>'


def _media_html(widget: Any) -> str:
    kind = next(known.__name__.lower() for known in _MEDIA if isinstance(widget, known))
    data = bytes(widget.value)
    if widget.format == "url":
        address = escape(data.decode())
    else:
        address = escape(f"data:{kind}/{widget.format};base64,{b64encode(data).decode()}")
    if kind == "image":
        return f'<img src="{address}" alt="The image that the code displays">'
    return f'<{kind} src="{address}" controls></{kind}>'
