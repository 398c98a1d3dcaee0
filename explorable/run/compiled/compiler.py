"""Finding which steps can be compiled, and writing the page's script."""

import re
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from itertools import chain, filterfalse
from typing import Any

import numpy as np

from explorable.cache import digest
from explorable.compile.scopes import Uncompilable
from explorable.figures.backend import pyplot_figures
from explorable.figures.sketch import Sheet, drawing_on
from explorable.library import chance, draws
from explorable.live.calls import Source
from explorable.live.tables import FOLDER, Scripted
from explorable.run.compiled.auditing import Audit, Refused, check_result
from explorable.run.compiled.drawing import may_be_matplotlibs
from explorable.run.compiled.stages import Plan
from explorable.run.compiled.writing import Writer
from explorable.run.ladder.checking import essence, is_close
from explorable.run.ladder.forms import Computed
from explorable.run.ladder.samples import Outcome, Sample, snapshot
from explorable.run.steps import bytecode
from explorable.run.steps.ambient import is_variable
from explorable.run.steps.replay import Replay
from explorable.run.steps.runs import ABSENT
from explorable.run.steps.stamps import stamp
from explorable.run.steps.step import Step
from explorable.run.steps.visit import Visit

TOLERANCE = 1e-7
PRIVATE = "it would carry rows of a data file, which only publish_data = true in book.toml allows"


class Compiler:
    def __init__(
        self, replay: Replay, samples: list[Sample], private: Collection[Step], wanted: list[Step]
    ) -> None:
        self._wanted = wanted
        self._replay, self._samples, self._private = replay, samples, private
        self._writer = Writer(replay)
        self._plan = cache(lambda step: self._writer.plan([step]))

    def objection(self, step: Step) -> str | None:
        """Return why a step cannot be compiled, or None if it can."""
        if step not in self._wanted:  # it seemed too slow a moment ago
            return ""
        found = (
            self._objections.get(behind) for behind, task in self._plan(step).items() if task.made
        )
        if any(behind.removed for behind in self._plan(step)):
            return "the page would carry code that it must leave out"
        private = any(behind in self._private for behind in self._plan(step))
        return next(filter(None, found), PRIVATE if private else None)

    @cached_property
    def _objections(self) -> dict[Step, str]:
        """Compile and rehearse each wanted step, with all that it needs."""
        needed = self._writer.plan(self._wanted)
        live, found = [s for s in self._replay.live_steps if s in needed], dict[Step, str]()
        passed = set[tuple[Step, bool]]()  # as part of a later step's plan
        for step in reversed(live):
            drawn = _draws(plan := self._plan(step))
            if (step, drawn) in passed:
                continue
            if refusal := self._compile(step, plan):
                found |= refusal
            else:
                passed |= {(behind, drawn) for behind in plan}
        needs = {step: {s for s, task in self._plan(step).items() if task.made} for step in live}
        plan = self._writer.plan([step for step in live if needs[step].isdisjoint(found)])
        for sample in self._samples if plan else ():
            found = self._rehearse(plan, sample) | found
        return found

    def _compile(self, step: Step, plan: Plan) -> dict[Step, str]:
        try:
            self._writer.function(linker := self._writer.linker(), plan, {})
            lacking = linker.lacks()
            if _draws(plan):
                lacking = set(filterfalse(may_be_matplotlibs, lacking)) - {"base_", "route_"}
            if lacking:
                raise Uncompilable(f".{min(lacking)} is not compiled")
        except Uncompilable as refusal:
            return {step: f"{refusal} ({step.where})"}
        return {}

    def _rehearse(self, plan: Plan, sample: Sample) -> dict[Step, str]:
        page, audit, found = self._replay.page, Audit(), dict[Step, str]()
        values: dict[str, Any] = {}
        draws.seed(0)
        chance.seed(0)
        with self._replay.running(sample.state) as run, audit.hooks(), np.errstate(all="ignore"):
            for step, task in plan.items():
                if task.made:
                    page.open(values)
                    draws.UNSEEDED[0] = step.unseeded
                    visit = Visit(step, sample.state, choices=page.choices, copies=run.copies)
                    with drawing_on(run.sheet if step.in_block else None):
                        why = self._run(visit)
                    if not step.code:
                        run.sheet = Sheet()
                    values = {
                        name: value for name, value in page.namespace.items() if is_variable(name)
                    }
                    if truth := sample.outcomes.get(step):
                        read = set[str]().union(*(s.reads for s in page.steps[step.index + 1 :]))
                        truth = truth._replace(
                            values={n: truth.values[n] for n in truth.values.keys() & read}
                        )
                        why = _difference(
                            visit, values, truth, why, max(audit.tolerance, TOLERANCE)
                        )
                    found |= {step: f"{why} ({step.where})"} if why else {}
                values |= {
                    b.name: b.value
                    for b in task.given
                    if is_variable(b.name) and b.value is not ABSENT
                }
        pyplot_figures()
        self._writer.counting_lines |= audit.counting_lines
        return found

    def _run(self, visit: Visit) -> str:
        step, namespace = visit.step, self._replay.page.namespace
        functions = chain.from_iterable(
            stamp(namespace[n]).functions for n in step.reads & namespace.keys()
        )
        with (
            visit.going_on(),
            bytecode.twinned(functions, audited=True),
            self._replay.page.patience(step),
        ):
            try:
                value = step.code and eval(bytecode.twin(step.code, audited=True), namespace)
                if "result" in step.shows:
                    check_result(value)
                step.finish(value)
            except BaseException as error:
                visit.errors.append(error)
        refusals = [error for error in visit.errors if isinstance(error, Refused)]
        return str(refusals[0]) if refusals else ""

    def script(self, sources: Sequence[Computed]) -> tuple[dict[str, str], dict[Source, Scripted]]:
        """Return the script's file, and where in it each source's results come from."""
        groups: list[tuple[set[Step], list[Computed]]] = []
        for source in sources:
            own = {
                step
                for step, task in self._plan(source.step).items()
                if task.made and not step.made
            }
            joined = [group for group in groups if group[0] & own]
            groups = [group for group in groups if not group[0] & own]
            groups.append(
                (own.union(*(g[0] for g in joined)), [*chain(*(g[1] for g in joined)), source])
            )
        linker = self._writer.linker()
        for _ in range(2):  # the first pass finds which variables some function sees
            functions: list[str] = []
            places: list[Any] = []
            for number, (_, members) in enumerate(groups):
                outputs: dict[Step, list[str]] = {}
                for position, source in enumerate(members):
                    outputs.setdefault(source.step, []).append(
                        f"results[{position}]={source.script}"
                    )
                    for name in re.findall(r"\bg_(\w+)", source.script or ""):
                        linker.variable(name, False)
                code, controls = self._writer.function(linker, self._writer.plan(outputs), outputs)
                functions.append(code)
                places += [(source, controls, number, k) for k, source in enumerate(members)]
        body = linker.script(
            f"return untilDoubted([{',\n'.join(functions)}],()=>link(given,true))",
            "Object.assign(host,given);machine.wary=wary;",
        )
        text = f'document.currentScript.packed=function link(given,wary){{"use strict";\n{body}}}'
        name = digest(text.encode())[:10]
        return {f"{FOLDER}/{name}.js": text}, {s: Scripted(c, name, n, k) for s, c, n, k in places}


def _draws(plan: Plan) -> bool:
    return any(s.draws or "plots" in s.shows or s.notes.keys() & s.shows for s in plan)


def _difference(
    visit: Visit, values: dict[str, Any], truth: Outcome, why: str, tolerance: float
) -> str:
    if why or truth.failure:
        return why
    visit.shown |= {"printed": visit.printed} if visit.printed else {}
    ours = Outcome(
        {name: snapshot(values.get(name, ABSENT)) for name in truth.values}, visit.shown, []
    )
    if visit.errors or not is_close(essence(ours), essence(truth._replace(calls=[])), tolerance):
        return "the compiled library does not give what Python gives"
    return ""
