"""From the steps of a page, each on its rung, to the page's results."""

import inspect
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from html import escape
from textwrap import dedent
from typing import Any

from explorable.document.results import Figure, Output, Panel, Results, Text, no_results
from explorable.faults import Fault
from explorable.figures.drawing import Drawing
from explorable.live.calls import Source, sources_behind
from explorable.live.export import Outputs
from explorable.live.formatting import with_true_minus
from explorable.live.graph import serial_now
from explorable.live.limits import check_fit
from explorable.live.numbers import objects
from explorable.live.tables import Table
from explorable.refusal import Place
from explorable.run.compiled.deciding import Decider
from explorable.run.jobs import Job
from explorable.run.ladder import pictures
from explorable.run.ladder.forms import Computed, Form
from explorable.run.ladder.tabulation import Means, fill
from explorable.run.ladder.tracing import Part
from explorable.run.page import claims
from explorable.run.page.controls import inputs_of, query_of
from explorable.run.page.errors import fault_of
from explorable.run.page.explaining import explain
from explorable.run.page.figures import Declared, code_behind
from explorable.run.page.script import Script
from explorable.run.page.texts import Texts, fixed
from explorable.run.page.withholding import tabulated
from explorable.run.page.wording import Wording, portable
from explorable.run.steps.ambient import SHOWN
from explorable.run.steps.step import Step, Surprise, Thinned


class Presenter:
    def __init__(
        self,
        job: Job,
        script: Script,
        means: Means,
        private: set[Step],
        parts: dict[Step, Part],
        decider: Decider,
    ) -> None:
        self.faults: list[Fault] = []
        self.notes: list[Fault] = []
        self._job, self._script, self._parts, self._means = job, script, parts, means
        self._outputs = Outputs()
        self._texts = Texts(self._outputs)
        self._drawn: list[Computed] = []
        self._steps = {key: step for step, shown in script.shown.items() for key in shown}
        self._private, self._decider = private, decider
        self.results = self._results()

    def _results(self) -> Results:
        job, script, results = self._job, self._script, no_results()
        unshown = job.unshown
        results["values"] = [
            fixed("") if index in unshown.values else self._text(index)
            for index in range(len(job.requests.values))
        ]
        results["figures"] = [
            self._figure(f) for f in script.figures if f.tag not in unshown.figures
        ]
        results["outputs"] = [
            Output(printed=[], value=[], plots=[], controls=[])
            if index in unshown.blocks
            else self._output(steps)
            for index, steps in enumerate(script.blocks)
        ]
        # A control may go unused only because its figure failed, or is left out of a handout.
        made = [control for step in script.page.steps for control in step.made]
        controls = made if script.faults or self.faults or any(unshown) else self._outputs.controls
        for link in job.requests.links:
            results["links"].append("")
            with self._reporting((job.source, link.line)):
                results["links"][-1] = query_of(link.assignments, controls)
        results["controls"] = [
            inputs_of(control, self._texts) for control in self._outputs.controls
        ]
        sources = dict.fromkeys([*sources_behind(self._outputs.nodes), *self._drawn])
        for source in sources:
            with self._reporting(source.place):
                check_fit(source)
        for step, shown in script.shown.items():
            for key in (key for key, item in shown.items() if isinstance(item, claims.Made)):
                self._claim(step, key, results)
        if not script.faults and not self.faults:
            with self._reporting((job.script or job.source, 0)):
                self._carry(list(sources), results)
        return results

    @contextmanager
    def _reporting(self, place: Place) -> Iterator[None]:
        try:
            yield
        except Surprise, Thinned:
            raise
        except BaseException as error:
            if not self._recovers(error):
                self.faults.append(fault_of(error, place, ()))

    def _recovers(self, error: BaseException) -> bool:
        """A notebook's presenter thins its widgets, here and in `_weigh`."""
        return False

    def _weigh(self, tables: dict[Any, Table]) -> None:
        pass

    def _shown(self, step: Step) -> dict[Any, Any]:
        """Return what a step shows: live if it is traced, and else as it is at the start."""
        part = self._parts.get(step)
        return (part.traced or part.outcomes[0]).shown if part else self._script.shown[step]

    def _words(self, step: Step, key: Any, read: Callable[[Any], Any], absent: Any = None) -> Any:
        """Return a text of a step, from a table if the step is not traced."""
        part, item = self._parts.get(step), self._shown(step).get(key)
        if not part or part.traced or not part.controls:
            return absent if item is None else read(item)

        def text(shown: dict[Any, Any]) -> Any:
            return read(shown[key]) if key in shown else absent

        source = part.source(
            SHOWN,
            lambda shown: None if (found := text(shown)) is None else [objects(found)],
            f"[words({_script_for(step, key)})]",
        )
        return Form("str", (), None).traced(source, 0, text(self._shown(step)))

    def _text(self, key: Any) -> Text:
        if not (step := self._steps.get(key)):
            return fixed("")
        live = step in self._parts and bool(self._parts[step].controls)

        def read(item: Wording) -> Any:
            words = item.essence
            return with_true_minus(words) if live and isinstance(words, str) else words

        start = self._shown(step)[key]
        if start.rich:
            return self._rich(step, key)
        text = self._texts.of(self._words(step, key, read), start.number)
        return text | {"form": "matrix"} if start.matrix else text

    def _rich(self, step: Step, key: Any) -> Text:
        start = self._shown(step)[key]

        def markup(item: Wording) -> str:
            if item.rich and item.rich.form == start.rich.form:
                return item.rich.markup
            words = escape(str(item.essence))  # at another state it may be of another kind
            return f"<mtext>{words}</mtext>" if start.rich.form == "math" else words

        text = self._texts.of(self._words(step, key, markup, ""))
        text["markup"], text["text"], text["form"] = text["text"], start.essence, start.rich.form
        return text

    def _output(self, steps: list[Step]) -> Output:
        printed, result, displays = [], [], []
        for step in steps:
            if not (part := self._parts.get(step)) or part.traced:
                printed += self._shown(step).get("printed", [])
            elif "printed" in step.shows:
                printed.append(self._words(step, "printed", lambda p: portable("".join(p)), ""))
            if getattr(self._shown(step).get("result"), "rich", None):
                displays.append(self._rich(step, "result"))
            elif "result" in step.shows or "result" in self._shown(step):
                result.append(self._words(step, "result", _portable_result, ""))
        bookmark = len(self._outputs)
        plots = self._panels(steps[-1], "plots")
        return Output(
            controls=[control.name for control in self._outputs.controls_since(bookmark)],
            plots=plots,
            printed=self._texts.printed(printed),
            value=displays or self._texts.printed(result),
        )

    def _panels(self, step: Step, key: str) -> list[Panel]:
        if not (part := self._parts.get(step)):
            return self._script.panels.get((step, key), [])
        with self._reporting(step.place):
            if key in step.shows:
                first, prefix = serial_now(), self._script.prefix(step, key)
                panels, source = pictures.carry(part, key, prefix, self._outputs)
                part.serials.append(range(first, serial_now()))
                self._drawn += [source] if source else []
                return panels
        return []

    def _figure(self, declared: Declared) -> Figure:
        (file, line), tag, code = declared.place, declared.tag, ""
        with suppress(OSError, TypeError):  # a function that has no source of its own
            code = dedent(inspect.getsource(declared.function)).rstrip()
        bookmark = len(self._outputs)
        parts = enumerate(declared.description)
        description = [self._text((tag, k)) if k % 2 else fixed(part) for k, part in parts if part]
        panels = self._panels(self._steps[tag], tag) if tag in self._steps else []
        controls = [control.name for control in self._outputs.controls_since(bookmark)]
        return Figure(
            tag=tag,
            file=file,
            line=line,
            code=code,
            preamble=self._preamble(declared) if self._job.show_code else "",
            description=description,
            panels=panels,
            controls=controls,
        )

    def _preamble(self, declared: Declared) -> str:
        quiet = [step for step in self._script.page.steps if not self._script.shown.get(step)]
        return code_behind(self._steps.get(declared.tag), quiet, declared.place)

    def _claim(self, step: Step, key: Any, results: Results) -> None:
        made, part = self._shown(step)[key], self._parts.get(step)
        results["claims"].append(entry := claims.entry(made, private=bool(self._private)))
        with self._reporting(made.place):
            if made.essence is not None:
                untraced = part if part and not part.traced else None
                entry["kind"], entry["scope"] = claims.check(made, key, untraced)

    def _carry(self, sources: list[Any], results: Results) -> None:
        """Do the long work: fill the tables, and write the graph."""
        outputs = self._outputs
        self._texts.finish()
        nodes = tabulated(outputs.nodes, self._parts, self._private, cache(self._on_view))
        exact, shown = outputs.in_fractions(), set(outputs.nodes)
        tables = {
            node: Table(node, node in exact, outputs.fineness[node] if node in shown else 0)
            for node in nodes
        }
        self._weigh(tables)
        idle = [s for s in self._drawn if not s.script and s not in sources_behind(list(tables))]
        page, steps = self._script.page, outputs.steps(tables)
        page.patient = True
        if page.gave_up:  # a table must wait for a slow state
            self._script.replay.forget()
            page.forget_endless()
            for source in sources:
                source.forget()
        fill(
            list(tables.values()),
            [*idle, *self._unseen(sources)],
            exact,
            self._script.page,
            self._means,
        )
        compiled = list(dict.fromkeys(node.params[0] for node in steps if node.op == "call"))
        results["files"], outputs.scripted = (
            self._decider.compiler.script(compiled) if compiled else ({}, {})
        )
        script_bytes = sum(map(len, results["files"].values()))
        results["graph"] = outputs.as_json(tables)
        results["files"] |= {path: text for t in tables.values() for path, text in t.files.items()}
        results["parts"] = explain(
            self._parts, steps, tables, self._drawn, results["graph"], script_bytes
        )
        for place, size in dict.fromkeys(outputs.heavy_constants(tables)):
            note = f"note: the page carries {size:,} numbers from here; use fewer to lighten it"
            self.notes.append(Fault(*(place or (self._job.script, 0)), note))

    def _on_view(self) -> set[float]:
        """Return the numbers that the figures show at every state."""
        numbers: set[float] = set()
        for step in self._private:
            traced = self._parts[step].traced if step in self._parts else None
            drawings = (
                [item for item in traced.shown.values() if isinstance(item, Drawing)]
                if traced
                else []
            )
            numbers |= self._script.plotted.get(step, set())
            if not any(source.step is step for source in self._drawn):
                numbers.update(*(drawing.fixed_numbers() for drawing in drawings))
        return numbers

    def _unseen(self, sources: list[Any]) -> Iterator[Source]:
        """Yield the steps that no table runs, though at some state they may do what matters."""
        replay = self._script.replay
        whole = {s.step for s in sources if not (self._parts[s.step].traced and s.rung == "table")}
        run = {earlier for step in whole for earlier in replay.steps_behind(step)}
        for step, part in self._parts.items():
            if part.why and step.branches and step not in run and part.is_quick_to_exhaust:
                yield part.source(SHOWN, lambda _: [])


def _portable_result(item: Wording) -> Any:
    return portable(item.essence) if isinstance(item.essence, str) else item.essence


def _script_for(step: Step, key: Any) -> str:
    """Return the JavaScript for a text of a compiled step."""
    if key in ("printed", "result"):
        return "visit.printed" if key == "printed" else 'shown===null?"":repr(shown)'
    spec, bracket = step.format
    return f"wording(shown,{json.dumps(spec)},{int(bracket)})"
