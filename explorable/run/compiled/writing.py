"""Some of a page's steps as one script, with a function for each group that shares its work."""

import ast
import builtins
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from inspect import ismodule
from types import FunctionType
from typing import Any

import explorable
from explorable.compile.expressions import Expressions
from explorable.compile.linking import Linker
from explorable.compile.scopes import UNKNOWN, Scope, Uncompilable, identifier
from explorable.compile.statements import Statements, imports
from explorable.library import chance, draws
from explorable.library.sketching import variant_of
from explorable.live.controls import kind_of_slider
from explorable.live.graph import Control
from explorable.run.compiled import drawing
from explorable.run.steps import compiling
from explorable.run.steps.ambient import NUMPYS_DRAWS, PYPLOT, PYTHONS_DRAWS, SHOWN, is_variable
from explorable.run.steps.replay import Replay, Task
from explorable.run.steps.runs import ABSENT
from explorable.run.steps.step import Step

type Plan = dict[Step, Task]

_RANKS = {"bool": 0, "int": 1, "float": 2}  # as the runtime numbers them


class Writer:
    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._fixed: dict[str, Any] = {}
        self._portable: dict[tuple[int, str], bool] = {}

    def linker(self) -> Linker:
        return Linker(self.fixed, _special, drawing.stand_in)

    def fixed(self, name: str) -> Any:
        """Return the module, function or class that a name stands for all through the page."""
        if name not in self._fixed:
            values = self._replay.constant_values(name)
            value = (
                vars(builtins).get(name, UNKNOWN)
                if values == []
                else values[0]
                if values
                else UNKNOWN
            )
            alone = all(other is value for other in values or ())
            self._fixed[name] = value if alone and (ismodule(value) or callable(value)) else UNKNOWN
        return self._fixed[name]

    def plan(self, steps: Iterable[Step]) -> Plan:
        """A constant that cannot be written as data, such as a generator, is made again."""
        replay, anew = self._replay, set(steps)
        wanted = [(step.index + 1, name) for step in anew for name in (*step.writes, SHOWN)]
        while True:
            plan = replay.plan(wanted, None, anew)
            lacking = {
                step for step, task in plan.items() if not all(map(self._is_portable, task.given))
            }
            if lacking <= anew:
                return plan
            anew |= lacking

    def _is_portable(self, binding: Any) -> bool:
        key = binding.writer, binding.name
        if key not in self._portable:
            try:
                if is_variable(binding.name) and self.fixed(binding.name) is UNKNOWN:
                    self.linker().constant(None if binding.value is ABSENT else binding.value)
                self._portable[key] = is_variable(binding.name)
            except Uncompilable:
                self._portable[key] = False
        return self._portable[key]

    def function(
        self, linker: Linker, plan: Plan, outputs: Mapping[Step, Sequence[str]]
    ) -> tuple[str, list[Control]]:
        """Return a function from some controls to a list with the results of each output."""
        controls = [control for step, task in plan.items() if task.made for control in step.made]
        writers: dict[str, Step] = {}
        scope, code = Scope(in_page=True), ""
        for step, task in plan.items():
            if task.made:
                earlier = {
                    writers[n] for n in step.reads | (step.writes - step.definite) if n in writers
                }
                ready = "&&".join(
                    f"done{other.index}" for other in sorted(earlier, key=lambda s: s.index)
                )
                given = ",".join(
                    f"[controls[{controls.index(c)}],{_RANKS[kind_of_slider(c)]}]"
                    for c in step.made
                )
                body = f"begin({given});{self.body(linker, scope, step)}done{step.index}=true;"
                body += "".join(f"try{{{store}}}catch{{}}" for store in outputs.get(step, ()))
                code += f"let done{step.index}=false;if({ready or 'true'})try{{{body}}}catch{{}}\n"
                writers |= dict.fromkeys(step.writes, step)
            for binding in task.given:
                writers.pop(binding.name, None)
                if is_variable(binding.name) and self.fixed(binding.name) is UNKNOWN:
                    value = (
                        "undefined" if binding.value is ABSENT else linker.constant(binding.value)
                    )
                    code += f"{linker.variable(binding.name, False)}={value};"
        for shared, seed in ((NUMPYS_DRAWS, draws.seed), (PYTHONS_DRAWS, chance.seed)):
            if any(shared in step.writes for step, task in plan.items() if task.made):
                code = f"begin();{linker.constant(seed)}(0);{code}"
        linker.finish()
        names = [
            f"g_{identifier(name)}" for name, captured in linker.variables.items() if not captured
        ]
        resets = (
            f"g_{identifier(name)}=undefined;"
            for name in sorted(writers)
            if linker.variables.get(name)
        )
        head = f"let {','.join(['shown', *names])};{scope.declarations()}{''.join(resets)}"
        return (
            f"function(controls){{const results=[];visit.strokes=[];{head}\n{code}return results}}",
            controls,
        )

    def body(self, linker: Linker, scope: Scope, step: Step) -> str:
        if odd := {
            name for name in step.reads | step.writes if not is_variable(name) and name[0] == "<"
        } - {NUMPYS_DRAWS, PYTHONS_DRAWS, PYPLOT}:
            raise Uncompilable(f"{min(odd).strip('<>').split()[0]} is not compiled")
        if step.real_axes:
            raise Uncompilable("this figure needs matplotlib itself")
        if not step.code and step.in_block:
            return f"finishSheet({linker.constant(variant_of)});"
        if not step.code:
            raise Uncompilable("a plot that waits is not compiled")
        tree, writer = compiling.tree_of(step.code), Statements(linker, scope)
        linker.stores(tree)
        if isinstance(tree, ast.Expression):
            return f"shown={writer.expression(tree.body)};"
        scope.known = imports(tree.body)
        node = tree.body[0]
        decorator = next(iter(getattr(node, "decorator_list", ())), None)
        if isinstance(decorator, ast.Call) and writer.static(decorator.func) is explorable.figure:
            if any(step.notes.get(key) for key in step.notes if isinstance(key, str)):
                raise Uncompilable("a plot that waits is not compiled")
            bare = ast.FunctionDef(**{**vars(node), "decorator_list": node.decorator_list[1:]})
            count = len(node.args.args) - len(node.args.defaults)
            drawn = f"{writer.name(node.name)},{count},{linker.constant(variant_of)}"
            return f"{writer.block([bare])}sketchFigure({drawn});"
        seeding = f"{linker.constant(draws.UNSEEDED)}[0]={step.unseeded};" * step.seeds
        return seeding + writer.block(tree.body)


def _special(function: Any, node: ast.Call, writer: Expressions) -> str | None:
    if drawing.is_made_ahead(function):
        return drawing.made_ahead(function, node, writer)
    write = _specials().get(function) if type(function) is FunctionType else None
    return str(write(node, writer)) if write else None


@cache
def _specials() -> dict[Any, Any]:
    def choice(node: ast.Call, writer: Expressions) -> str:
        options = [*node.args, *(k.value for k in node.keywords if k.arg == "options")][0]
        return f"choiceValue({writer.expression(options)})"

    def exact(node: ast.Call, writer: Expressions) -> str:
        return f"(x=>Array.isArray(x)?asArray(x):x)({writer.expression(node.args[0])})"

    return {
        explorable.slider: lambda node, writer: "sliderValue()",
        explorable.button: lambda node, writer: "sliderValue()",
        explorable.toggle: lambda node, writer: "sliderValue()",
        explorable.choice: choice,
        explorable.exact: exact,
        explorable.claim: lambda node, writer: "null",
    }
