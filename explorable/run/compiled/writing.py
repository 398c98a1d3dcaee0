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
from explorable.run.compiled.stages import Plan, stages_of
from explorable.run.steps import bytecode
from explorable.run.steps.ambient import NUMPYS_DRAWS, PYPLOT, PYTHONS_DRAWS, SHOWN, is_variable
from explorable.run.steps.replay import Replay
from explorable.run.steps.runs import ABSENT
from explorable.run.steps.step import Step

_RANKS = {"bool": 0, "int": 1, "float": 2}  # as the runtime numbers them


class Writer:
    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self.counting_lines = set[int]()  # as the rehearsal finds them
        self._fixed: dict[str, Any] = {}
        self._portable: dict[tuple[int, str], bool] = {}

    def linker(self) -> Linker:
        return Linker(self.fixed, _special, drawing.stand_in, self.counting_lines)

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
                if self._varies(binding.name):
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
        stages, done = stages_of(plan), list[str]()
        held, followed = dict[str, None](), list[str]()  # by the stages so far
        for number, stage in enumerate(stages):
            if number:
                code = _kept(code, number, followed, [*held, *done])
            for step, task in stage.items():
                if task.made:
                    places = [f"controls[{controls.index(control)}]" for control in step.made]
                    code += self._guarded(linker, scope, step, places, writers, outputs.get(step))
                    writers |= dict.fromkeys(step.writes, step)
                    followed += places
                    done.append(f"done{step.index}")
                for binding in task.given:
                    writers.pop(binding.name, None)
                    if self._varies(binding.name):
                        absent = binding.value is ABSENT
                        value = "undefined" if absent else linker.constant(binding.value)
                        code += f"{linker.variable(binding.name, False)}={value};"
                if number < len(stages) - 1:
                    names = sorted(filter(self._varies, step.writes))
                    held |= dict.fromkeys(linker.variable(name, False) for name in names)
        for shared, seed in ((NUMPYS_DRAWS, draws.seed), (PYTHONS_DRAWS, chance.seed)):
            if any(shared in step.writes for step, task in plan.items() if task.made):
                code = f"begin();{linker.constant(seed)}(0);{code}"
        linker.finish()
        own = [
            f"g_{identifier(name)}" for name, captured in linker.variables.items() if not captured
        ]
        resets = (
            f"g_{identifier(name)}=undefined;"
            for name in sorted(writers)
            if linker.variables.get(name)
        )
        declared = ",".join(["shown", "results=[]", *own, *done])
        head = f"let {declared};{scope.declarations()}{''.join(resets)}"
        function = f"function(controls){{visit.strokes=[];{head}\n{code}return results}}"
        return f"(kept=>{function})([])" if len(stages) > 1 else function, controls

    def _varies(self, name: str) -> bool:
        return is_variable(name) and self.fixed(name) is UNKNOWN

    def _guarded(
        self,
        linker: Linker,
        scope: Scope,
        step: Step,
        places: Sequence[str],
        writers: Mapping[str, Step],
        stores: Sequence[str] | None,
    ) -> str:
        """Return a step that runs if those behind it did, and whose failure stops no other."""
        needed = step.reads | (step.writes - step.definite)
        earlier = sorted({writers[name].index for name in needed & writers.keys()})
        ready = "&&".join(f"done{index}" for index in earlier) or "true"
        given = ",".join(
            f"[{place},{_RANKS[kind_of_slider(control)]}]"
            for place, control in zip(places, step.made, strict=True)
        )
        body = f"begin({given});{self.body(linker, scope, step)}done{step.index}=true;"
        body += "".join(f"try{{{store}}}catch{{}}" for store in stores or ())
        return f"if({ready})try{{{body}}}catch{{}}\n"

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
        tree, writer = bytecode.tree_of(step.code), Statements(linker, scope)
        linker.stores(tree)
        if isinstance(tree, ast.Expression):
            return writer.counting(tree.body, f"shown={writer.expression(tree.body)};")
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


def _kept(code: str, number: int, controls: Sequence[str], variables: Sequence[str]) -> str:
    """Return code that is skipped, and its variables restored, while some controls stand still."""
    memory, names = f"kept[{number}]", ",".join(variables)
    return (
        f"if(({memory}??=new Memory()).holds([{','.join(controls)}]))"
        f"{{[results,{names}]={memory}.values;results=results.slice()}}"
        f"else{{{code}{memory}.keep([results.slice(),{names}])}}\n"
    )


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
