"""A cell's outputs in their order: text, HTML, plots, and the controls of its widgets."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

import ipywidgets

from explorable.document.results import Item, Output, Results
from explorable.faults import Fault
from explorable.live.calls import Source, sources_behind
from explorable.live.graph import Node
from explorable.live.limits import TooMany
from explorable.live.states import count_states
from explorable.live.tables import Table
from explorable.refusal import Place
from explorable.run.ladder.forms import Computed, Misfit
from explorable.run.notebook import widgets
from explorable.run.notebook.dials import Dial, Grid
from explorable.run.notebook.displays import Display, is_display, since_cleared, whole_html
from explorable.run.notebook.script import CellScript
from explorable.run.notebook.thinning import (
    NEGLIGIBLE,
    PROBES,
    SECONDS,
    affordable,
    seconds_across,
    seconds_so_far,
    thin,
    thrifty,
)
from explorable.run.page.presenting import Presenter
from explorable.run.page.wording import portable
from explorable.run.steps.printing import PLOTS_BEFORE
from explorable.run.steps.step import Step, Thinned
lazy from explorable.site.prose.fragments import markdown_fragment


def _item(kind: Any, **parts: Any) -> Item:
    return Item(**{"kind": kind, "texts": [], "plots": [], "controls": [], **parts})  # type: ignore[typeddict-item]


class CellPresenter(Presenter):
    _script: CellScript

    def _results(self) -> Results:
        self._thinned: set[Dial] = set()
        results = super()._results()
        self._replan()
        followed = {control["name"] for control in results["controls"]}
        for output in (output for output in results["outputs"] if "items" in output):
            for item in output["items"]:
                item["controls"] = [name for name in item["controls"] if name in followed]
            output["items"] = _merged(output["items"])
        self._note_steps(followed)
        self._drop_removed_code(results)
        # The step that gives a widget's value is none of the author's.
        for dial in set(self._script.dials.values()):
            own = [p for p in results["parts"] if p["controls"] == [dial.control.name]]
            results["parts"] = [part for part in results["parts"] if not own or part is not own[0]]
        return results

    def _drop_removed_code(self, results: Results) -> None:
        """Notes & sources quotes the code of each figure and claim."""
        removed = self._script.removed
        for figure in (f for f in results["figures"] if (f["file"], f["line"]) in removed):
            figure["code"] = figure["preamble"] = ""
        for claim in (c for c in results["claims"] if (c["file"], c["line"]) in removed):
            claim["condition"], claim["compared"] = "", []

    def _output(self, steps: list[Step]) -> Output:
        if not (cell := self._script.cells.get(steps[-1])):
            return super()._output(steps)
        removed = {"remove-cell", "remove-output"} & {*cell.tags}
        items = [] if removed else _merged(self._items(steps))
        for item in items if "asis" in cell.tags else ():
            if item["kind"] == "text" and all(text["slot"] is None for text in item["texts"]):
                html, _ = markdown_fragment("".join(text["text"] for text in item["texts"]))
                item["kind"], item["texts"] = "html", [self._texts.of(html)]
        return Output(printed=[], value=[], plots=[], controls=[], items=items)

    def _items(self, steps: list[Step]) -> Iterator[Item]:
        """The plots since the last step that shows any go where `plt.show()` was called."""
        entries: list[tuple[int, Step, Any]] = []  # each with the count of the plots before it
        for step in steps:
            if step.code:
                entries += [(count, step, piece) for count, piece in self._pieces(step)]
                continue
            bookmark = len(self._outputs)
            panels, done = self._panels(step, "plots"), 0
            names = [control.name for control in self._outputs.controls_since(bookmark)]
            kept = since_cleared([piece for *_, piece in entries])
            if len(kept) < len(entries):
                done, entries = entries[-len(kept) - 1][0], entries[len(entries) - len(kept) :]
            for count, run in groupby(_updated(entries), lambda entry: entry[0]):
                yield _item("plots", plots=panels[done:count], controls=names)
                done, same = max(done, count), list(run)
                yield from self._run_of([piece for *_, piece in same], same[0][1].place)
            yield _item("plots", plots=panels[done:], controls=names)
            entries = []

    def _pieces(self, step: Step) -> Iterator[tuple[int, Any]]:
        part, first = self._parts.get(step), self._script.visits[step]
        counts = [*step.notes.get(PLOTS_BEFORE, [])[: len(first.printed)], self._script.drawn[step]]
        if not part or not part.controls:
            yield from zip(counts, first.printed, strict=False)
        else:
            placed = zip(counts, first.printed, strict=False)
            if widgets.INSIDE not in step.notes:
                yield from (entry for entry in placed if _is_widget(entry[1]))
            yield from ((counts[0], piece) for piece in self._live_pieces(step))
        if "result" in step.shows or "result" in self._shown(step):
            words = self._words(step, "result", lambda item: _portable(item.essence), "")
            yield counts[-1], _item("result", texts=self._texts.printed([words]))

    def _live_pieces(self, step: Step) -> list[Any]:
        part, inside = self._parts[step], widgets.INSIDE in step.notes

        def settled(pieces: list[Any]) -> list[Any]:
            """The first run has placed a statement's widgets. Those of a call stand still."""
            pieces = since_cleared(pieces)
            return [
                Display(_still(piece.subject) * inside) if _is_widget(piece) else piece
                for piece in pieces
            ]

        def text(pieces: list[Any]) -> str:
            if any(type(piece) is Display and piece for piece in settled(pieces)):
                raise Misfit
            return portable("".join(since_cleared(pieces)))

        if part.traced:
            return settled(part.traced.shown.get("printed", []))
        if "printed" not in step.shows:
            return []
        sampled = (settled(outcome.shown.get("printed", [])) for outcome in part.outcomes)
        if not any(type(piece) is Display and piece for pieces in sampled for piece in pieces):
            return [self._words(step, "printed", text, "")]
        html = self._words(step, "printed", lambda pieces: whole_html(settled(pieces)), "")
        return [_item("html", texts=[self._texts.of(html)])]

    def _run_of(self, pieces: list[Any], place: Place) -> Iterator[Item]:
        for is_text, run in groupby(pieces, lambda piece: type(piece) not in (Display, dict)):
            if is_text:
                yield _item("text", texts=self._texts.printed(run))
            for piece in () if is_text else run:
                if type(piece) is dict:
                    yield piece  # type: ignore[misc]
                elif _is_widget(piece):
                    yield from self._widget(piece.subject, place)
                elif piece:
                    yield _item("html", texts=[self._texts.of(whole_html([piece]))])

    def _widget(self, widget: Any, place: Place) -> Iterator[Item]:
        script, stuck = self._script, []
        for leaf in widgets.leaves(widget):
            if type(leaf) is Display:
                yield from self._run_of([leaf], place)
                continue
            if call := script.calls.get(leaf):
                yield from self._items(call.steps)
            elif isinstance(leaf, ipywidgets.Output):
                yield from self._run_of(since_cleared(widgets.contents(leaf)), place)
            elif dial := script.dials.get(leaf):
                yield _item("controls", controls=[dial.control.name])
            else:
                yield from self._run_of([Display(widgets.still_html(leaf))], place)
                stuck += [type(leaf).__name__] * (not widgets.only_shows(leaf))
            if widgets.has_callbacks(leaf):
                self._note(place, "a callback needs a kernel, so the page never calls it")
        if stuck:
            names = ", ".join(dict.fromkeys(stuck))
            self._note(place, f"the reader cannot change this {names}, which stays as it starts")

    def _note(self, place: Place, message: str) -> None:
        if (note := Fault(*place, f"note: {message}")) not in self.notes:
            self.notes.append(note)

    def _note_steps(self, followed: set[str]) -> None:
        for dial in dict.fromkeys(self._script.dials.values()):
            name, place = dial.control.name, dial.step.place
            if name not in followed:
                self._note(place, f"nothing that the page shows follows {name}, so it is left out")
            elif dial.is_slider and (all_steps := Grid.of(dial.widget).count) > dial.control.count:
                kept = f"{dial.control.count:,} of its {all_steps:,} steps"
                self._note(place, f"{name} is thinned to {kept}, so that the page can carry them")

    def _recovers(self, error: BaseException) -> bool:
        return isinstance(error, TooMany) and self._fit(error.source, error.limit)

    def _fit(self, source: Source, most: int, row_bytes: int = 0) -> bool:
        """Thin the widgets behind a source, if it has too many states. Return whether it had."""
        most = min(most, affordable(source, self._share(), row_bytes))
        if count_states(source.controls) <= most:
            return False
        changed = thin(dict.fromkeys(self._script.dials.values()), source.controls, thrifty(most))
        self._thinned.update(changed)
        return bool(changed)

    def _share(self) -> float:
        """Return the seconds that a source may take. Quick functions leave theirs to the slow."""
        left = (self._means.deadline - time.monotonic()) * self._means.workers
        parts = (self._parts.get(call.steps[0]) for call in self._script.calls.values())
        tabled = (p for p in parts if p and not p.compiled and (p.why or p.calls))
        costly = sum(p.step.pace * count_states(p.controls) > NEGLIGIBLE for p in tabled)
        return min(SECONDS, left / 3 / max(costly, 1))

    def _weigh(self, tables: Mapping[Node, Table]) -> None:
        sizes: Counter[Any] = Counter()
        for node, table in tables.items():
            sizes[node.controls] += len(table.row(node.value))
        sources = dict.fromkeys([*sources_behind(list(tables)), *self._drawn])
        tabled = [source for source in sources if not source.script]
        for source in tabled:
            self._time(source)
            self._fit(source, count_states(source.controls), sizes[source.controls])
        self._replan()
        # What cannot be thinned enough is no fault: it gets the states that there is time for.
        for source in (s for s in tabled if isinstance(s, Computed) and s.step.effort):
            source.seconds = min(source.seconds, self._share() / count_states(source.controls))
        self._script.page.forget_endless()

    def _time(self, source: Source) -> None:
        script, key = self._script, (source.place, source.rung, source.controls)
        if key not in script.costs and (known := seconds_so_far(source, script.replay)):
            script.costs[key] = known
        if key not in script.costs and script.dials and count_states(source.controls) > 4 * PROBES:
            script.page.patient = True
            try:
                script.costs[key] = seconds_across(source)
            finally:
                script.page.patient = False
        source.seconds = max(source.seconds, script.costs.get(key, 0))

    def _replan(self) -> None:
        for dial in self._thinned:
            self._script.refresh(dial)
        if self._thinned:
            self._script.page.failures.clear()
            raise Thinned


def _is_widget(piece: Any) -> bool:
    return is_display(piece, "widget")


def _still(widget: Any) -> str:
    return " ".join(
        leaf if type(leaf) is Display else widgets.still_html(leaf)
        for leaf in widgets.leaves(widget)
        if not isinstance(leaf, ipywidgets.Output)
    )


def _portable(words: Any) -> Any:
    return portable(words) if isinstance(words, str) else words


def _updated(entries: list[tuple[int, Step, Any]]) -> Iterator[tuple[int, Step, Any]]:
    """A display that has an id shows its last version, in the place of its first."""

    def name(piece: Any) -> Any:
        return piece.subject if is_display(piece, "html") else None

    last = {name(piece): piece for *_, piece in entries}
    for count, step, piece in entries:
        if not name(piece):
            yield count, step, piece
        elif name(piece) in last:
            yield count, step, last.pop(name(piece))


def _is_empty(item: Item) -> bool:
    return not (item["controls"] if item["kind"] == "controls" else item["texts"] or item["plots"])


def _merged(items: Iterable[Item]) -> list[Item]:
    merged: list[Item] = []
    for item in (item for item in items if not _is_empty(item)):
        if not merged or merged[-1]["kind"] != item["kind"] or item["kind"] == "result":
            merged.append(_item(item["kind"]))
        merged[-1]["texts"] += item["texts"]
        merged[-1]["plots"] += item["plots"]
        merged[-1]["controls"] += [c for c in item["controls"] if c not in merged[-1]["controls"]]
    return merged
