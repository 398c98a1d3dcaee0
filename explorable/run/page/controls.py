"""Controls as the page offers them: their inputs, and the links that move them."""

import re
from collections.abc import Sequence
from fractions import Fraction
from urllib.parse import urlencode

from explorable.document import results
from explorable.faults import suggestion
from explorable.live.controls import step_of
from explorable.live.graph import Control, control_node
from explorable.live.numbers import Number, is_short
from explorable.live.strings import shown
from explorable.live.value import Traced
from explorable.refusal import Refusal
from explorable.run.page.texts import Texts


def inputs_of(control: Control, texts: Texts) -> results.Control:
    has_number = control.widget in ("slider", "button")
    entries = list(Traced(control_node(control, "float")).ravel()) if has_number else []
    file, line = control.place or ("content", 0)
    spec = _readout_spec(control)
    # Where decimals cannot hold the step, a little slack keeps the last one within reach.
    slack = 0 if is_short(float(control.step)) and is_short(float(control.low)) else 1e-6
    return results.Control(
        name=control.name,
        file=file,
        line=line,
        widget=control.widget,
        label=control.label or ("" if control.labels else f"`{control.name}`"),
        labels=list(control.labels),
        options=list(control.options),
        min=_decimal(control.low),
        max=_decimal(control.low + (control.count - 1 + slack) * control.step),
        step=_decimal(control.step),
        starts=[_decimal(control.low + k * control.step) for k in control.start],
        readouts=[texts.of(Traced(shown(entry, spec)), number=True) for entry in entries],
        play=control.play,
    )


def _readout_spec(control: Control) -> str:
    """Show all the digits of a slider whose steps are finer than the usual six."""
    if control.values:  # three digits, where they need no exponent
        return ".3g" if control.values[0] >= 9e-5 and control.values[-1] < 999 else ""
    return ".12g" if abs(float(control.low / control.step)) + control.count > 1e5 else ""


def _decimal(number: Number) -> str:
    return repr(float(number)).removesuffix(".0")


def query_of(assignments: str, controls: Sequence[Control]) -> str:
    """Check what a `set:` link or a step sets, and return it as the query of an address."""
    known = {control.name: control for control in controls}
    query = {}
    for assignment in re.split(r"[,&](?=\s*\w+\s*=)", assignments):
        name, _, value = (part.strip() for part in assignment.partition("="))
        if name not in known:
            remedy = suggestion(name, known, "show a value or a figure that depends on it")
            raise Refusal(f"this sets '{name}', but nothing on this page follows that; {remedy}")
        control = known[name]
        read = {"choice": _option, "toggle": _truth}.get(control.widget, _numbers)
        query[name] = read(control, value)
    return urlencode(query, safe=",")


def _option(control: Control, value: str) -> str:
    if value not in control.options:
        remedy = suggestion(value, control.options, f"use one of {', '.join(control.options)}")
        raise Refusal(f"{control.name} has no option '{value}'; {remedy}")
    return value


def _truth(control: Control, value: str) -> str:
    if value.lower() not in ("true", "false", "1", "0"):
        raise Refusal(f"this sets {control.name} to '{value}'; give it True or False")
    return "true" if value.lower() in ("true", "1") else "false"


def _numbers(control: Control, value: str) -> str:
    try:
        parts = re.split(r"[,;\s]+", value.replace("−", "-").strip("[] "))
        numbers = [float(Fraction(part)) for part in parts]
    except ValueError, ArithmeticError:
        numbers = []
    if len(numbers) != len(control.start):
        wanted = (
            f"{len(control.start)} numbers with commas between" if control.shape else "a number"
        )
        raise Refusal(f"this sets {control.name} to '{value}'; give it {wanted}")
    steps = [step_of(control, number) for number in numbers]
    return ",".join(map(_decimal, control.at(steps).flat))
