"""Plain Python as the judge of a page: run from the top, with numbers for the controls."""

import ast
import contextlib
import io
import itertools
import random
import re
import sys
import warnings

import numpy as np

SHOWN = """async (states) => {
    const found = [];
    for (const state of states) {
        for (const [name, value] of Object.entries(state)) {
            const inputs = [...document.getElementsByName(name)];
            const input = inputs.find((i) => i.type === "range" || i.value === value);
            if (!input) continue;
            if (input.type === "range") input.value = value;
            else input.checked = true;
            for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, {bubbles: true}));
        }
        await null;
        while (document.querySelector("main").ariaBusy) await new Promise((done) => setTimeout(done));
        found.push([...document.querySelectorAll(".probe, pre.output")].map((p) => p.textContent));
    }
    return found;
}"""
N = "n = slider(3, 1, 6, step=1)\n"


def probe(expression):
    return f'Is <span class="probe">{{{{ {expression} }}}}</span>.\n\n'


def block(code):
    return f"```python run\n{code}\n```\n\n"


def every(**positions):
    return [
        dict(zip(positions, row, strict=True)) for row in itertools.product(*positions.values())
    ]


def shown(page, url, states):
    """Return the text of each probe and each block's output, at each state."""
    page.goto(url)
    return [list(map(ascii_of, texts)) for texts in page.evaluate(SHOWN, states)]


def ascii_of(text):
    """Leave out the two things that a page sets differently: the minus sign, and zero's sign."""
    return re.sub(r"-(0(\.0*)?)(?![.\d])", r"\1", text.replace("−", "-"))


class Plain:
    """A namespace in which the controls are what a state says."""

    def __init__(self, state):
        def name():
            return sys._getframe(2).f_globals["__line__"].partition("=")[0].strip()

        random.seed(0)
        np.random.seed(0)
        self.names = {
            "__name__": "plain",
            "np": np,
            "slider": lambda start, *_, **__: state.get(name(), start),
            "choice": lambda options, **_: options[state.get(name(), next(iter(options)))],
            "exact": np.array,
            "tabulate": lambda function: function,
        }

    def __enter__(self):
        self._printing = np.get_printoptions()
        return self

    def __exit__(self, *_):
        np.set_printoptions(**self._printing)

    def run(self, code):
        """Return what some code prints."""
        with (
            contextlib.redirect_stdout(io.StringIO()) as printed,
            warnings.catch_warnings(action="ignore"),
        ):
            for statement in ast.parse(code).body:
                self.names["__line__"] = ast.unparse(statement)
                exec(compile(ast.Module([statement], []), "plain", "exec"), self.names)
        return printed.getvalue()

    def text(self, expression):
        with warnings.catch_warnings(action="ignore"):
            return ascii_of(eval(f"f'''{{ {expression}}}'''", self.names))
