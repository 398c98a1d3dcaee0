"""Running one page: its script, then all that its text asks for."""

import inspect
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from textwrap import dedent
from types import ModuleType

from explorable.cache import digest
from explorable.document.book import Block
from explorable.document.results import Figure, Output, Results, Text, no_results
from explorable.faults import Fault
from explorable.figures import registry
from explorable.figures.backend import pyplot_figures
from explorable.figures.drawing import draw_figure
from explorable.figures.panels import panel_of
from explorable.live import escapes
from explorable.live.controls import control_of
from explorable.live.export import Outputs
from explorable.refusal import Place
from explorable.run.jobs import Job
from explorable.run.worker import claims
from explorable.run.worker.blocks import run_block
from explorable.run.worker.controls import check_names, inputs_of, query_of
from explorable.run.worker.errors import fault_of
from explorable.run.worker.instrumenting import named
from explorable.run.worker.loading import AuthorsFinder
from explorable.run.worker.texts import Texts, fixed, split_spec


class Chapter:
    def __init__(self, job: Job, finder: AuthorsFinder) -> None:
        self.faults: list[Fault] = []
        self._job = job
        self._finder = finder
        self._outputs = Outputs()
        self._texts = Texts(self._outputs)
        self._results = no_results()
        self._values: dict[int, Text] = {}
        # The script runs as it would by itself, so dataclasses and pickle find their module.
        sys.modules["__main__"] = ModuleType("__main__")
        self._namespace = vars(sys.modules["__main__"])

    def run(self) -> Results | None:
        """Return the results, with blanks where there are faults; None if the code broke off."""
        job, results = self._job, self._results
        with self._reporting((job.script, 0)):
            if job.script:
                self._namespace["__file__"] = str(job.project / job.script)
                exec(self._finder.compile_file(job.project / job.script), self._namespace)
        if self.faults:
            return None
        self._show_values(before=sys.maxsize)
        self._catch_up()
        for index, block in enumerate(job.requests.blocks):
            self._show_values(before=block.line)
            with self._reporting((job.source, block.line)):
                results["outputs"].append(self._run_block(block))
            if len(results["outputs"]) == index:  # later blocks would only fail because of it
                return None
        self._show_values(before=sys.maxsize, last_chance=True)
        self._catch_up()
        self._finish()
        return results

    @contextmanager
    def _reporting(self, place: Place) -> Iterator[None]:
        """Turn whatever the author's code raises into a fault, and go on."""
        try:
            with escapes.watching():
                yield
        except BaseException as error:
            self.faults.append(fault_of(error, place, self._namespace))

    def _catch_up(self) -> None:
        """Deal with the controls, figures and claims that have been made so far."""
        for name, value in list(self._namespace.items()):
            named(name, value)
        pyplot_figures()  # what the script drew outside a figure is not for the page
        while registry.declared:
            self._draw(registry.declared.pop(0))
        while claims.made:
            self._check(claims.made.pop(0))

    def _show_values(self, before: int, last_chance: bool = False) -> None:
        """Evaluate the values above a line. One that names what a block defines must wait."""
        for index, shown in enumerate(self._job.requests.values):
            if index not in self._values and shown.line < before:
                with self._reporting((self._job.source, shown.line)):
                    self._values[index] = fixed("")
                    try:
                        self._values[index] = self._evaluate(shown.source, shown.bracket)
                    except NameError:
                        if last_chance:
                            raise
                        del self._values[index]

    def _evaluate(self, source: str, bracket: bool = False) -> Text:
        expression, spec = split_spec(source)
        value = eval(self._finder.compile_value(expression), self._namespace)
        return self._texts.of(value, spec, bracket)

    def _run_block(self, block: Block) -> Output:
        source = self._job.source
        tree = self._finder.parse(block.code, source, block.line)
        printed, value = run_block(block, tree, self._job.project, source, self._namespace)
        prefix = f"plot-{digest(source.encode())[:6]}-{len(self._results['outputs'])}"
        figures = [figure for figure in pyplot_figures() if figure.axes]
        return Output(
            printed=self._texts.within(printed),
            value=self._texts.within(value),
            plots=[panel_of(f, f"{prefix}-{k}", self._outputs) for k, f in enumerate(figures)],
        )

    def _draw(self, declared: registry.Declared) -> None:
        file, line = declared.place or (self._job.script, 0)
        figure = Figure(
            tag=declared.tag, file=file, line=line, code="", description=[], panels=[], controls=[]
        )
        self._results["figures"].append(figure)
        with self._reporting((file, line)):
            with suppress(OSError, TypeError):  # a function that has no source of its own
                figure["code"] = dedent(inspect.getsource(declared.function)).rstrip()
            first = len(self._outputs)
            figure["description"] = self._describe(declared.function.__doc__ or "")
            figure["panels"] = draw_figure(declared, self._outputs)
            figure["controls"] = [control.name for control in self._outputs.controls_since(first)]

    def _describe(self, docstring: str) -> list[Text]:
        parts = enumerate(re.split(r"\{\{(.+?)\}\}(?!\})", " ".join(docstring.split())))
        return [self._evaluate(part) if k % 2 else fixed(part) for k, part in parts if part]

    def _check(self, claim: claims.Made) -> None:
        entry = claims.entry(claim)
        self._results["claims"].append(entry)
        with self._reporting(claim.place):
            if claim.condition:
                entry["kind"], entry["scope"] = claims.check(claim, claim.condition)

    def _finish(self) -> None:
        job, results, controls = self._job, self._results, self._outputs.controls
        results["values"] = [text for _, text in sorted(self._values.items())]
        # After a fault, a control may go unused only because its figure failed.
        unused = filter(None, map(control_of, self._namespace.values()))
        known = [*unused, *controls] if self.faults else controls
        for link in job.requests.links:
            results["links"].append("")
            with self._reporting((job.source, link.line)):
                results["links"][-1] = query_of(link.assignments, known)
        with self._reporting((job.script or job.source, 0)):
            check_names(controls)
            results["controls"] = [inputs_of(control, self._texts) for control in controls]
            results["graph"] = self._outputs.as_json()
            self._outputs.check_other_states()
            self._texts.finish()
            for place, size in self._outputs.heavy_constants():
                note = f"note: the page carries {size:,} numbers from here; use fewer to lighten it"
                print(Fault(*(place or (job.script, 0)), note))
