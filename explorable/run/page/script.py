"""The first run: the page's code in order, at the starting state. It makes the steps as it goes."""

import ast
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from typing import Any

from explorable.cache import digest
from explorable.document.book import Block, Shown
from explorable.document.results import Panel
from explorable.faults import Fault
from explorable.figures.backend import pyplot_figures
from explorable.figures.drawing import Drawing
from explorable.figures.sketch import Sheet
from explorable.live.export import Outputs
from explorable.refusal import Place
from explorable.run.jobs import Job
from explorable.run.ladder.pictures import render
from explorable.run.page.errors import fault_of
from explorable.run.page.figures import Declared, draw, undefined_names
from explorable.run.page.rich import rich
from explorable.run.page.values import Unwatched
from explorable.run.page.wording import Wording, result, split_spec, wording
from explorable.run.steps import bytecode, printing
from explorable.run.steps.ambient import is_variable
from explorable.run.steps.files import Files
from explorable.run.steps.names import nested, statement_names
from explorable.run.steps.replay import Replay
from explorable.run.steps.runs import PageSteps, Run, needs_leniency
from explorable.run.steps.stamps import stamp
from explorable.run.steps.step import Step
from explorable.run.steps.visit import Visit, current


class Script:
    def __init__(self, job: Job, source: str, files: Files | None) -> None:
        # The script runs as it would by itself, so dataclasses and pickle find their module.
        sys.modules["__main__"] = ModuleType("__main__")
        namespace = vars(sys.modules["__main__"])
        namespace |= {"__builtins__": sys.modules["builtins"]}
        namespace |= {"__file__": str(job.path(job.script))} if job.script else {}
        self.page = PageSteps(namespace, files)
        self.replay = Replay(self.page)
        self.faults: list[Fault] = []
        self.shown: dict[Step, dict[Any, Any]] = {}
        self.panels: dict[tuple[Step, Any], list[Panel]] = {}  # of the drawings that are not live
        self.plotted: dict[Step, set[float]] = {}  # the coordinates in those drawings
        self.figures: list[Declared] = []
        self.blocks: list[list[Step]] = []
        self._job, self._source = job, source
        self._run = Run(self.page, {}, whole=True, first=True)
        self._ahead: deque[Step] = deque()  # the statements that have not run yet
        self._waiting: list[tuple[set[str], Step]] = []  # for names that these will define

    def run(self) -> bool:
        """Return whether the code got to its end."""
        job = self._job
        with self._reporting((job.script or job.source, 0)):
            script = self._statements(bytecode.parse(self._source, job.script), job.script)
            self.blocks = list(map(self._block, job.requests.blocks))
            self._ahead.extend([*script, *(step for block in self.blocks for step in block)])
        if self.faults or not all(map(self._statement, script)):
            return False
        values = deque(enumerate(job.requests.values))
        self._catch_up(last=not self.blocks)
        for block, steps in zip(job.requests.blocks, self.blocks, strict=True):
            while values and values[0][1].line < block.line:
                self._value(*values.popleft())
            pyplot_figures()  # what was drawn outside a block is not for the page
            if not self._run_block(block, steps):
                return False
        for index, shown in values:
            self._value(index, shown)
        self._catch_up(last=True)
        self._name_controls()
        self.replay.share(self._run)
        self.replay.forget()
        return True

    def end_by(self, deadline: float) -> None:
        """A notebook gives up on the states that there is no time for. Other pages get a fault."""

    @contextmanager
    def _reporting(self, place: Place) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self._report(error, place)

    def _report(self, error: BaseException, place: Place) -> None:
        if isinstance(error, Unwatched):
            raise error
        self.faults.append(fault_of(error, place, self.page.namespace))

    def _statements(self, tree: ast.Module, name: str, in_block: bool = False) -> list[Step]:
        steps: list[Step] = []
        for position, node in enumerate(_flattened(tree.body)):
            if position and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                continue  # by itself it would be taken for the docstring
            code = bytecode.compiled(
                ast.Module([node], []), name, steps[-1].code if steps else None
            )
            decorators = getattr(node, "decorator_list", [])
            line = min(part.lineno for part in (node, *decorators))
            step = Step((name, line), node.end_lineno or line, code, in_block=in_block)
            function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
            step.defines = isinstance(node, ast.ClassDef) or (function and not decorators)
            step.loops = not function
            steps.append(step)
        return steps

    def _block(self, block: Block) -> list[Step]:
        name = self._job.source
        tree = self._parsed(block)
        last = tree.body[-1] if tree.body else None
        gives = isinstance(last, ast.Expr) and not block.code.rstrip().endswith(";")
        steps = self._statements(ast.Module(tree.body[: -1 if gives else None], []), name, True)
        end = block.line + block.code.rstrip().count("\n")
        if gives and isinstance(last, ast.Expr):
            code = bytecode.compiled(ast.Expression(last.value), name)
            steps.append(Step((name, last.lineno), end, code, _show_result, True, loops=True))
        return [*steps, self._closing((name, block.line), end)]

    def _parsed(self, block: Block) -> ast.Module:
        return bytecode.parse(block.code, self._job.source, block.line)

    def _closing(self, place: Place, last_line: int) -> Step:
        """Return the step that shows the plots of the steps before it."""
        return Step(place, last_line, None, _show_plots, True)

    def _run_block(self, block: Block, steps: list[Step]) -> bool:
        return all(map(self._statement, steps))

    def _statement(self, step: Step) -> bool:
        self._ahead.popleft()
        visit = self._visit(step)
        self._report_errors(visit)
        for declared in visit.declared:
            self.figures.append(declared)
            if missing := step.notes[declared.tag]:
                drawing = Step(
                    declared.place, declared.place[1], None, partial(_draw_waiting, declared)
                )
                drawing.reads.add(declared.variable)
                self._waiting.append((missing, drawing))
            for position, source in list(enumerate(declared.description))[1::2]:
                if not visit.stopped and (declared.tag, position) not in visit.shown:
                    key, shown = (declared.tag, position), Shown(source, declared.place[1])
                    self._value(key, shown, declared.place[0], step.in_block, missing)
        return not visit.stopped

    def _value(
        self, key: Any, shown: Shown, file: str = "", in_block: bool = False, missing: Any = None
    ) -> None:
        place, (source, spec) = (file or self._job.source, shown.line), split_spec(shown.source)

        def finish(value: Any) -> None:
            current().shown[key] = wording(value, spec, shown.bracket, shown.setting)

        with self._reporting(place):
            code = bytecode.expression(source)
            if not (missing := self._comes_later(undefined_names(code)) | (missing or set())):
                visit = self._visit(
                    Step(place, shown.line, code, finish, in_block, (spec, shown.bracket))
                )
                error = visit.errors[-1] if visit.errors else None
                if not (
                    isinstance(error, NameError) and (missing := self._comes_later({error.name}))
                ):
                    return self._report_errors(visit)
            self._waiting.append(
                (missing, Step(place, shown.line, code, finish, False, (spec, shown.bracket)))
            )
        return None

    def _catch_up(self, last: bool) -> None:
        waiting, self._waiting = self._waiting, []
        for names, step in waiting:
            if last or names <= self.page.namespace.keys():
                self._report_errors(self._visit(step))
            else:
                self._waiting.append((names, step))

    def _comes_later(self, names: Iterable[Any]) -> set[str]:
        """Return those of some missing names that a statement further down may define."""
        codes = (
            [part for step in self._ahead if step.code for part in nested(step.code)]
            if names
            else []
        )
        anything = any(("*",) in code.co_consts for code in codes)
        return {name for name in names if anything or any(name in code.co_names for code in codes)}

    def _report_errors(self, visit: Visit) -> None:
        for error in visit.errors:
            self._report(error, visit.step.place)

    def _visit(self, step: Step) -> Visit:
        page, run = self.page, self._run
        step.index = len(page.steps)
        page.steps.append(step)
        if page.files and step.code:
            names = statement_names(step.code, step.defines)
            step.reads |= names.reads
            step.writes |= set(filter(is_variable, names.writes))
            step.definite |= step.writes & names.definite
            step.branches, step.stores, step.imports = names.branches, names.stores, names.imports
        visit = (
            self._attempts(step) if page.files else run.visit(step, None, True, self._comes_later)
        )
        step.broken = bool(visit.errors)
        self.shown[step] = visit.shown
        self._name_by_value(visit)
        if not (page.files and self.replay.influence(step)):
            self._render(visit)
        return visit

    def _attempts(self, step: Step) -> Visit:
        """Run a step, and again if it turns out to need hooks or real axes."""
        run = self._run
        held, lines = dict(run.held), len(printing.terminal)
        codes = [f.__code__ for binding in run.inputs(step) for f in binding.stamp.functions]
        names = {
            name
            for code in (*codes, step.code)
            if code
            for c in nested(code)
            for name in c.co_names
        }
        live = self.replay.would_be_live(step)
        step.lenient = live and "value" in names
        # A live figure is drawn again later, so a sketch will do, if trying costs no effect.
        real_axes = not live or step.loops or "open" in names
        while True:
            visit = run.visit(step, None, real_axes, self._comes_later)
            known = step.lenient, step.real_axes
            if live or step.made or step.exact:
                step.lenient |= any(map(needs_leniency, visit.errors))
                step.real_axes |= bool(visit.errors) and not visit.real_axes
            if known == (step.lenient, step.real_axes):
                return visit
            self._undo(step, held)
            del printing.terminal[lines:]

    def _undo(self, step: Step, held: dict[str, Any]) -> None:
        """Put all back as it was before a step. What it changed in place is made again."""
        page, run = self.page, self._run
        spoiled = [
            name
            for name, b in held.items()
            if (b.writer, name) in page.spoiled and name in step.writes
        ]
        if names := list(filter(is_variable, spoiled)):
            self.replay.share(run)
            values = self.replay.values([(step.index, name) for name in names], {})
            for name, value in zip(names, values, strict=True):
                held[name] = held[name]._replace(value=value, stamp=stamp(value))
        run.take_back(held)

    def _render(self, visit: Visit) -> None:
        for key, item in visit.shown.items():
            if isinstance(item, Drawing):
                with self._reporting(visit.step.place):
                    self.panels[visit.step, key] = render(
                        item, self.prefix(visit.step, key), Outputs()
                    )
                if self.page.files and any(step.reads_data for step in self.page.steps):
                    self.plotted.setdefault(visit.step, set()).update(item.fixed_numbers())
                item.figures = []

    def prefix(self, step: Step, key: str) -> str:
        """Return what the ids in a drawing start with."""
        if key != "plots":
            return key
        number = next(k for k, steps in enumerate(self.blocks) if steps[-1] is step)
        return f"plot-{digest(self._job.source.encode())[:6]}-{number}"

    def _name_by_value(self, visit: Visit) -> None:
        """Name the controls that are not assigned at once, as in `a, b = slider(), slider()`."""
        taken = {control.name for control in visit.step.made}
        for control, value in visit.given:
            names = visit.step.code.co_names if visit.step.code else ()
            found = (
                n
                for n in names
                if n in visit.step.writes - taken and self.page.namespace.get(n) is value
            )
            control.name = control.name or next(found, "")
            taken.add(control.name)

    def _name_controls(self) -> None:
        taken: set[str] = set()
        for control in (control for step in self.page.steps for control in step.made):
            words = re.sub(r"\W+", "_", re.sub(r"\\[a-z]*|\$", lambda m: m[0][1:], control.label))
            stem = control.name or words.strip("_") or ("choice" if control.options else "slider")
            suffixes = ("", *map(str, range(2, len(taken) + 3)))
            control.name = next(stem + suffix for suffix in suffixes if stem + suffix not in taken)
            taken.add(control.name)


def _flattened(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        if isinstance(node, ast.If) and _is_main_test(node.test):
            yield from node.body
        else:
            yield node


def _is_main_test(test: ast.expr) -> bool:
    return isinstance(test, ast.Compare) and ast.unparse(test) == "__name__ == '__main__'"


def _show_result(value: Any) -> None:
    if not isinstance(text := result(value), str) or text:
        current().shown["result"] = Wording(text, rich=rich(value, "", False, False))


def _show_plots(_: Any) -> None:
    if (sheet := Sheet.current) and sheet.strokes:
        current().shown["plots"] = Drawing(0, strokes=sheet.strokes, style=sheet.style)
    elif figures := [figure for figure in pyplot_figures() if figure.axes]:
        current().shown["plots"] = Drawing(len(figures), figures)


def _draw_waiting(declared: Declared, _: Any) -> None:
    draw(vars(sys.modules["__main__"])[declared.variable])
