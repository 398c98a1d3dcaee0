"""The first run of a page with cells. A widget's call becomes steps: its controls, then itself."""

import ast
import linecache
import re
import time
from collections.abc import Iterator
from functools import partial
from keyword import iskeyword
from typing import Any

from ipywidgets import Output, Widget
from matplotlib.animation import Animation
from matplotlib.figure import Figure

from explorable.cache import digest
from explorable.document.book import Block
from explorable.figures.backend import has_open_figures, shown_count
from explorable.live.value import nodes_in
from explorable.refusal import Place, Refusal
from explorable.run.jobs import Job
from explorable.run.notebook import animations, widgets
from explorable.run.notebook.dials import Dial, can_follow, options_of
from explorable.run.notebook.displays import as_html, publish
from explorable.run.notebook.shell import start_shell
from explorable.run.notebook.widgets import INSIDE, Call, as_variable, registry
from explorable.run.page.script import Script
from explorable.run.page.wording import Wording, is_drawing, result
from explorable.run.steps import bytecode
from explorable.run.steps.effort import Effort
from explorable.run.steps.files import Files
from explorable.run.steps.names import nested
from explorable.run.steps.runs import Binding
from explorable.run.steps.step import Step
from explorable.run.steps.visit import Visit, current

_TIMED = re.compile(r"\A(\s*)%%time[ \t]*(?=\n)")

widgets.install()
animations.install()


class CellScript(Script):
    def __init__(self, job: Job, source: str, files: Files | None) -> None:
        super().__init__(job, source, files)
        self.dials: dict[Widget, Dial] = {}
        self.calls: dict[Output, Call] = {}
        self.visits: dict[Step, Visit] = {}
        self.drawn: dict[Step, int] = {}  # how many plots were finished after each step
        self.cells: dict[Step, Block] = {}  # by the last step of each
        self.costs: dict[Any, float] = {}  # of one state, for each source that has been timed
        self.removed = {
            (job.source, line)
            for cell in job.requests.blocks
            if {"remove-cell", "remove-input"} & {*cell.tags}
            for line in range(cell.line, cell.line + cell.code.count("\n") + 1)
        }
        self._shell = start_shell()
        self._started = 0.0, 0.0
        self._plays_films = any(animations.PLAYS.search(b.code) for b in job.requests.blocks)
        self._shows_more = any("ast_node_interactivity" in b.code for b in job.requests.blocks)
        self._done: list[Block] = []
        vars(registry).update(vars(widgets.Registry()))
        self.page.dunders |= self.page.namespace

    def _block(self, block: Block) -> list[Step]:
        if "cell" not in block.tags:
            return super()._block(block)
        code, timed = _TIMED.subn(r"\1", block.code)
        blank = code[: len(code) - len(code.lstrip())].count("\n")
        python = animations.played(self._shell.transform_cell(code.split("\n", blank)[-1]))
        try:
            steps = super()._block(block._replace(code="\n" * blank + python))
        except SyntaxError as error:
            # It counts the lines of all cells together.
            error.msg = re.sub(r" (?:on|\(detected at) line \d+\)?", "", error.msg)
            if "raises-exception" not in block.tags:
                raise
            steps = super()._block(
                block._replace(code=f"raise {type(error).__name__}({error.msg!r})")
            )
        for step in steps[:-1]:
            assert step.code
            if isinstance(bytecode.tree_of(step.code), ast.Expression):
                quiet = re.search(r";\s*(#[^'\"\n]*)?(\s*#.*)*\s*\Z", code)
                step.finish = (lambda _: None) if quiet else self._show_result
            if "get_ipython" in step.code.co_names:  # a magic's code is a string
                texts = (text for text in step.code.co_consts if isinstance(text, str))
                step.reads.update(*(re.findall(r"[^\W\d]\w*", text) for text in texts))
        if not self._plays_films and "Animation(" in code:
            place, nothing = steps[-1].place, bytecode.expression("None")
            steps.insert(-1, Step(place, block.line, nothing, animations.show_new, True))
        if timed:
            clock = partial(Step, steps[-1].place, block.line, bytecode.expression("None"))
            steps = [clock(self._start, True), *steps[:-1], clock(self._stop, True), steps[-1]]
        self.cells[steps[-1]] = block
        return steps

    def _parsed(self, block: Block) -> ast.Module:
        tree = super()._parsed(block)
        if self._shows_more and "cell" in block.tags:
            tree.body = list(_with_all_shown(tree.body))
        return ast.fix_missing_locations(_Awaits().visit(tree)) if "await" in block.code else tree

    def _report(self, error: BaseException, place: Place) -> None:
        """A fault quotes a cell as typed. All else needs the Python that its magics become."""
        lines = linecache.getlines(self._job.source)
        python = lines.copy()
        for block in self._job.requests.blocks:
            typed = [f"{line}\n" for line in block.code.split("\n")]
            lines[block.line - 1 : block.line - 1 + len(typed)] = typed
        super()._report(error, place)
        lines[:] = python

    def _start(self, _: Any) -> None:
        self._started = time.process_time(), time.perf_counter()

    def _stop(self, _: Any) -> None:
        used, passed = (
            time.process_time() - self._started[0],
            time.perf_counter() - self._started[1],
        )
        print(f"CPU times: total: {used:.3g} s\nWall time: {passed:.3g} s")

    def _show_result(self, value: Any) -> None:
        visit = current()
        # What `interact` and the plotting functions return is of no interest to a reader.
        is_interact = callable(value) and isinstance(getattr(value, "widget", None), Widget)
        if (
            value is None
            or is_interact
            or (is_drawing(value) and not isinstance(value, Figure | Animation))
        ):
            return
        if not any(nodes_in(value)):
            bundle, metadata = self._shell.display_formatter.format(value)
            if not self.page.files:
                self.page.namespace["_"] = self.page.namespace["Out"][len(self._done) + 1] = value
            if (html := as_html(bundle, metadata)) is not None:
                publish(html)
                return
            if visit.first or not bundle:
                visit.shown |= {"result": Wording(bundle["text/plain"])} if bundle else {}
                return
        visit.shown["result"] = Wording(result(value))

    def _run_block(self, block: Block, steps: list[Step]) -> bool:
        """`steps` is left with all that were run, in the order of their outputs."""
        planned, steps[:], failed = steps.copy(), [], False
        for step in planned:
            if failed and step is not planned[-1]:
                self._ahead.popleft()
                continue
            known = len(self.faults)
            steps.append(step)
            if not self._statement(step) or not self._make_calls(steps):
                if "raises-exception" not in block.tags or not self.visits[step].errors:
                    return False
                del self.faults[known:]
                error, failed = self.visits[step].errors[-1], True
                text = f"{type(error).__name__}: {error}"
                self.shown[step]["result"] = Wording(text)
        self._done.append(block)
        return True

    def _visit(self, step: Step) -> Visit:
        self.visits[step] = super()._visit(step)
        self.drawn[step] = shown_count()
        if self.removed and self.page.files and self.replay.influence(step):
            called = (f.__code__ for b in self._run.inputs(step) for f in b.stamp.functions)
            places = [(code.co_filename, code.co_firstlineno) for code in called]
            is_authors = step.code and not step.made and INSIDE not in step.notes
            step.removed = not self.removed.isdisjoint([*places, *[step.place] * bool(is_authors)])
        return self.visits[step]

    def _make_calls(self, steps: list[Step]) -> bool:
        calls, registry.waiting = registry.waiting, []
        place = steps[-1].place
        if calls and not calls[0].redraws:  # or else the open figure is the call's to show
            steps.append(self._closing(place, place[1]))
            if not self._insert(steps[-1]):
                return False
        return all(self._call(call, place) for call in calls)

    def _insert(self, step: Step) -> bool:
        self._ahead.appendleft(step)
        return self._statement(step)

    def _call(self, call: Call, place: Place) -> bool:
        variables = {}
        for name, widget in call.widgets.items():
            stem, given = f"{call.variable}_{as_variable(name)}", []
            for ending, part in registry.parts(widget).items():
                is_new = can_follow(part) and part not in self.dials
                if is_new and not self._add_dial(part, name + ending, stem + ending, place):
                    return False
                given.append(self.dials[part].variable if can_follow(part) else stem + ending)
            variables[name] = f"{stem}_between({', '.join(given)})" if given[1:] else given[0]
        arguments = ", ".join(
            f"{name}={variable}"
            if name.isidentifier() and not iskeyword(name)
            else f"**{{{name!r}: {variable}}}"
            for name, variable in variables.items()
        )
        step = Step(place, place[1], None, partial(self._finish_call, call), True, loops=True)
        step.notes[INSIDE], step.effort = True, Effort(keeps=True)
        callers = [*[f"{call.variable}_redrawing"] * call.redraws, call.variable]
        if call.redraws:
            step.untraced = "it changes a figure that was made before it"
        if pairs := self._looked_at(call, variables):
            step.untraced = "it reads a widget's value"
            callers[:0] = [f"{call.variable}_holding", f"[{pairs}]"]
        source = f"{callers[0]}({', '.join([*callers[1:], arguments])})"
        step.code = _compiled(source, place, "eval")
        call.steps = [step, self._closing(place, place[1])]
        if call.redraws and not has_open_figures():
            self._draw_for_real(call)
        self.calls[call.out] = call
        return all(map(self._insert, call.steps))

    def _finish_call(self, call: Call, value: Any) -> None:
        if call.owner and current().first:
            call.owner.result = value
            call.owner.kwargs = {name: w.get_interact_value() for name, w in call.widgets.items()}
        if call.shows_result:
            self._show_result(value)

    def _inputs(self, call: Call) -> list[Binding]:
        given = (f"{call.variable}_{as_variable(name)}" for name in call.widgets)
        return self._run.inputs(Step(("", 0), 0, None, reads={call.variable, *given}))

    def _draw_for_real(self, call: Call) -> None:
        """The sketch of an earlier cell's figure could not be drawn on again."""
        artists = {b.name for b in self._inputs(call) if "matplotlib" in b.stamp.sealed}
        for step in (step for step in self.page.steps if step.writes & artists):
            self.page.need_real_axes(step)
        for step in call.steps:
            step.real_axes = True

    def _looked_at(self, call: Call, variables: dict[str, str]) -> str:
        """Return the widgets whose `.value` a function may read, each with its variable."""
        inputs = self._inputs(call)
        codes = [f.__code__ for binding in inputs for f in binding.stamp.functions]
        if not any("value" in part.co_names for code in codes for part in nested(code)):
            return ""
        named = [(b.name, b.value) for b in inputs if isinstance(b.value, Widget)]
        named += [(f"{call.variable}_{as_variable(n)}_widget", w) for n, w in call.widgets.items()]
        values = {w: variables[name] for name, w in call.widgets.items() if w in registry.ends}
        values |= {widget: dial.variable for widget, dial in self.dials.items()}
        return ", ".join(f"({name}, {values[w]})" for name, w in named if w in values)

    def _add_dial(self, widget: Any, name: str, stem: str, place: Place) -> bool:
        dial = Dial(widget, name, f"_widget_{len(self.dials)}", stem)

        def finish(_: Any) -> None:
            if current().first:
                dial.control.name, dial.control.place = as_variable(name), place
                dial.dress()
                if options_of(widget):
                    self.page.namespace[dial.variable] = widget.value

        dial.step = Step(place, place[1], _compiled(dial.source(), place, "exec"), finish)
        self.dials[widget] = dial
        return self._insert(dial.step)

    def _name_controls(self) -> None:
        """By now each widget has the range and the value that the notebook leaves it with."""
        for widget in registry.ends:
            registry.parts(widget)
        for widget, dial in list(self.dials.items()):
            for other in registry.linked(widget):
                dial.play |= type(other).__name__ == "Play"
                self.dials.setdefault(other, dial)
            if not can_follow(widget) or tuple(options_of(widget)) != dial.control.options:
                raise Refusal(
                    f"the widget for {dial.name} is changed after `interact` has it; "
                    "give it its options and its range before that",
                    dial.step.place,
                )
            self.refresh(dial)
        super()._name_controls()

    def end_by(self, deadline: float) -> None:
        """A later cell may follow the widgets too, and be the slow one."""
        dialled = {dial.control for dial in self.dials.values()}
        for step in self.replay.live_steps:
            if dialled and dialled.issuperset(self.replay.influence(step).controls):
                step.effort = step.effort or Effort()
                step.effort.end_by(deadline)

    def refresh(self, dial: Dial) -> None:
        dial.step.code = _compiled(dial.source(), dial.step.place, "exec")
        dial.dress()

    def prefix(self, step: Step, key: str) -> str:
        own = f"plot-{digest(self._job.source.encode())[:6]}-{step.index}"
        return own if key == "plots" else key


class _Awaits(ast.NodeTransformer):
    """A cell may use `await` outside any function."""

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.AST:
        return node

    def visit_Await(self, node: ast.Await) -> ast.AST:
        shell = ast.Call(ast.Name("get_ipython"), [], [])
        call = ast.Call(ast.Attribute(shell, "wait_for"), [self.visit(node.value)], [])
        return ast.copy_location(call, node)


def _with_all_shown(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Offer the shell each value that `ast_node_interactivity` may ask it to show."""

    def offer(value: ast.expr, mode: str, node: ast.stmt) -> ast.stmt:
        method = ast.Attribute(ast.Call(ast.Name("get_ipython"), [], []), "show_in_mode")
        call = ast.Expr(ast.Call(method, [value, ast.Constant(mode)], []))
        return ast.fix_missing_locations(ast.copy_location(call, node))

    for node in body[:-1]:
        yield offer(node.value, "all", node) if isinstance(node, ast.Expr) else node
    yield from body[-1:]
    match body[-1:]:
        case [ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)) as node]:
            yield offer(ast.Name(name), "last_expr_or_assign", node)


def _compiled(source: str, place: Place, mode: str) -> Any:
    tree: Any = ast.increment_lineno(ast.parse(source, mode=mode), place[1] - 1)
    return bytecode.compiled(tree, place[0])
