"""NumPy, the exact evaluator and the script must agree on every supported operation."""

import json
import math
import random
import re
from fractions import Fraction

import numpy as np
import pytest

from explorable import exact
from explorable.live import arithmetic
from explorable.live.controls import new_slider, traced_slider
from explorable.live.export import Outputs
from explorable.live.graph import behind
from explorable.live.primitives import PRIMITIVES
from explorable.live.program import Program
from explorable.live.states import state_of
from explorable.live.strings import field, shown
from explorable.live.sweeping import Sweep, Unswept
from explorable.live.value import lift
from explorable.run.ladder import hooks
from explorable.run.steps import bytecode
from explorable.run.steps.step import Step
from explorable.run.steps.visit import Visit
from explorable.site.assets import BUILT_IN
from explorable.site.bundle import bundle_scripts

# Quarters are exact in floats too, so NumPy is an oracle even where a result jumps.
SLIDERS = {
    "s": (0.5, -2, 2, 0.25),
    "n": (2, 0, 4, 1),
    "v": ([1, -0.5, 2, 0.25], -3, 3, 0.25),
    "m": ([[1, 0.5, -2, 0], [0.25, 3, 1, -1], [2, -1, 0.5, 1.5]], -3, 3, 0.25),
}
# Each rule makes a scalar S, a vector V or a matrix M from others. These keep quarters exact.
EXACT = {
    "S": """s; n; 0.75; V[n - 1]; V[-1]; M[1, n - 2]; np.sum(V); M.sum(); V.min(); np.max(M);
        np.argmin(V); M.argmax(); np.median(V); np.median(M); V @ V; np.dot(V, V); np.ptp(V);
        np.sum(V[:n]); V[n:].size; np.sum(V[V > S]); np.prod(V[::2]); np.quantile(V, n / 4);
        np.trapezoid(V); np.trapezoid(V, V); np.polyval(V, S); np.count_nonzero(M > S);
        np.any(V > S) * 1; np.all(M < S) * 1; np.linalg.norm(V, 1); np.linalg.norm(V, np.inf);
        n & 3; n | 1; n ^ 6; ~n; n << 2; 9 >> n; np.sum(M[:, :n][1:]); np.sum(V[n::-1][:2]);
        np.polyval(V[: n + 1], S); np.sum(M[M > S]); np.percentile(M, 25); np.sum(np.diff(V[:n]));
        np.max([S, S]); np.sum(np.arange(n)); np.ones((n, 2)).sum(); np.sum(np.arange(-1, s, 0.75))""",
    "V": """v; exact([1, -2, 0.5, 0]); np.array([1, -2, 0.5, 0]) * v; exact([S, S, 1, S]); M[n % 3]; M.sum(axis=0); V[::-1];
        np.min(M, axis=0); M.argmin(axis=0); np.cumsum(V); np.cumprod(V); np.sort(V); V[:3] @ M;
        np.append(V[1:], S); np.concatenate([V[n:], V[:n]]); np.roll(V, n); np.flip(V); V[[3, 0, 0, 1]];
        np.median(M, axis=0); np.quantile(V, [0, 0.25, 0.5, 1]); np.diff(np.append(V, S));
        np.ones_like(V); np.zeros_like(V); np.linspace(S, S, 5)[1:]; M.T[:, 1]; np.hstack([S, V[1:]]);
        M[[0, 1, 2, 0], [0, -1, 2, 3]]; np.repeat(V[:2], 2); np.maximum.accumulate(V); M.ravel()[2:6];
        np.interp(V, [-2, 0, 1, 3], V); np.full_like(v, S); np.full(4, S); np.polyval([S, 1, S], [0, 1, 2, 3]); (M > S).any(axis=0) * 1; M[..., None][1, :, 0]""",
    "M": """m; np.outer(V[:3], V); np.stack([V, V, V]); np.column_stack([V, V, V]).T; M + V; S * M;
        M.reshape(4, 3).T; np.sort(M, axis=0); M.cumsum(axis=1); V[:3, None] - V; (M @ M.T) @ M;
        np.vstack([M[1:], V]); M - M.max(axis=1, keepdims=True); M[::-1, [1, 0, 3, 2]];
        np.stack([M, M], axis=1)[:, n % 2]; np.stack([M, M])[[0, 1, 0], [2, 1, 0]]; np.add.outer(V[1:], V)""",
    "X": """X + X; X - X; X * X; -X; abs(X); X ** 2; X // 0.75; X % -1.5; np.fmod(X, 0.75); np.floor(X);
        np.ceil(X); np.trunc(X); np.round(X * 1.0); np.rint(X); np.sign(X); np.minimum(X, X); np.fmax(X, S);
        np.clip(X, -1, n); np.where(X > X, X, S); np.where((X <= S) & (X != 0) | ~(X >= 1), 1, X);
        np.heaviside(X, 0.5); np.square(X); (X == X) * 2; np.isclose(X, X) * 1; np.copysign(X, X + 0.125)""",
}
# These round, so nothing that jumps is built on top of them.
ROUNDING = """X / (X + 0.0); np.mean(V); M.mean(axis=1); np.var(M, axis=0); V.std(ddof=1); np.mean(V[:n]); np.std([S, S, 1]); np.linspace(0, 1, n); np.polyfit([0, 1, 2, 4], [1, 0, 2, 2], n % 4);
    np.exp(-abs(X)); np.log(X); np.log2(X); np.log10(X); np.log1p(X); np.expm1(-abs(X)); np.sqrt(X);
    np.cbrt(X); np.sin(X); np.cos(X); np.tan(X); np.arcsin(X); np.arccos(X); np.arctan(X); np.tanh(X);
    np.arctan2(X + 0.0, X + 0.0); np.sinh(S); np.cosh(S); np.arcsinh(X); np.arccosh(X); np.arctanh(X);
    np.hypot(X, X); np.logaddexp(X, X); np.exp2(s); (abs(X) + 1.0) ** s; (X + 0.0) ** -2.0; np.sinc(X); np.sum(np.exp(exact(np.arange(300)) / 300) * S); np.diff(V > 0); (M > 0) @ (V > 0); np.full_like(np.arange(3), s); np.diff(M, prepend=S, append=1); np.linalg.norm([1, 2], n + 1); np.arange(4).clip(0, s + 2); np.polyfit([0, 1, 2, 4], V, 1, w=[1, 2, 3, 1]); np.linalg.det(m[:, 1:]); np.gradient(V, 0.5); np.gradient(V, [0, 1, 3, 7]); np.tile(V, n);
    np.deg2rad(X); np.linalg.norm(M); np.linalg.norm(M, axis=1); np.linalg.norm(V, 3); np.round(X / 3, 2);
    np.linalg.solve(m[:, :3] + 10 * np.eye(3), V[:3]); np.polyfit([0, 1, 2, 4], V, 2); np.average(V, weights=[1, 2, 3, 4]);
    np.polyfit([0, 1, 2, 4], V, n % 4); np.linalg.inv(m[:, :3] + 10 * np.eye(3)); np.linspace(S, 3, n + 2);
    np.isnan(np.log(X)); np.isinf(1 / (X + 0.0)); np.isfinite(np.sqrt(X)); np.sort(np.sqrt(V)); np.max(np.log(V));
    np.argmax(np.log(v)); np.median(np.sqrt(V)); np.interp(V, [-1, 0.5, 2], [1, 4, 2], left=9, right=s);
    np.argsort(v + [0, 0.01, 0.02, 0.03]); np.where(X > 0, "up", "down");
    np.array_equal(v[:n], v[:2]); np.array_equal(v[: n + 1], v[: 4 - n]); np.array_equal(m[:, :n], m);
    np.histogram(V, n + 1)[0]; np.histogram(M, [-1, 0, 0.5, 9], weights=M)[0]; np.histogram(m, 3, (-2, 2), density=True)[1];
    np.array_equal(v[:n], v[:3]); np.array_equal(V, V); np.array_equal(v, m)"""
SPECS = ["", ".2f", "+.0f", ",.1f", ".3e", ".3g", "+,g", ".1%", "d", "0.1f"]


def rules(text):
    return [rule.strip() for rule in text.split(";")]


def grown(rule, rng, depth):
    same = rng.choice("SVM")
    return re.sub(
        r"(?<![.\w])[SVMX]\b", lambda m: f"({part(m[0].replace('X', same), rng, depth)})", rule
    )


def part(kind, rng, depth):
    if depth == 0:
        return rules(EXACT[kind])[0]
    rule = rng.choice(rules(EXACT[kind]) + rules(EXACT["X"].replace("X", kind)))
    return grown(rule, rng, depth - 1)


def expressions():
    """Every rule on the sliders themselves, then every rule on random subexpressions."""
    rng = random.Random(1)
    every = [rule for text in (*EXACT.values(), ROUNDING) for rule in rules(text)]
    return [grown(rule, rng, depth) for depth in (0, 1, 2) for rule in every]


def slider(start, low, high, step, label):
    return traced_slider(new_slider(start, low, high, step, label, False))


def control_of(value):
    return value.node.params[0]


def trace(source, live):
    """No call may be left to real Python here."""

    def refuse(function, given, why):
        raise AssertionError(f"{source}: {why}")

    hooks.install()
    with Visit(Step(("", 0), 0, None), {}, traced=True, tabulate=refuse).going_on():
        code = bytecode.twin(bytecode.expression(source))
        return lift(eval(code, {"np": np, "exact": exact, **live}))


def disagreements(page, sources, script_edit=("", "")):
    live = {name: slider(a, b, c, step=d, label=name) for name, (a, b, c, d) in SLIDERS.items()}
    controls = {name: control_of(value) for name, value in live.items()}
    rng = random.Random(2)
    states = [
        {
            control: tuple(rng.randrange(control.count) for _ in control.start)
            for control in controls.values()
        }
        for _ in range(5)
    ]
    traced = [trace(source, live) for source in sources]
    texts = [shown(t, "" if t.node.kind == "str" else rng.choice(SPECS)) for t in traced]
    # Shown as text, a value is worked out in fractions; shown only in a figure, in floats.
    numbers = [value.node for value in traced]
    in_fractions = replayed(page, [*numbers, *texts], states, script_edit)
    in_floats = replayed(page, numbers, states, script_edit)
    program = Program.faithful([*numbers, *texts], texts)
    found = set()
    for state, ours, fractions, floats in zip(
        states, program.run(states), in_fractions, in_floats, strict=True
    ):
        names = {
            name: live[name].as_plain(control.at(state[control]))
            for name, control in controls.items()
        }
        names["s"] = np.float64(names["s"])
        for k, source in enumerate(sources):
            with np.errstate(all="ignore"):
                expected = np.asarray(eval(source, {"np": np, "exact": np.array, **names}))
            results = {
                "evaluator": numbers[k].rounded(ours[k]),
                "script": fractions[k],
                "floats": floats[k],
            }
            found |= {
                f"{side}: {source}" for side, got in results.items() if not alike(got, expected)
            }
            if ours[len(sources) + k].item() != fractions[len(sources) + k].item():
                found.add(f"text: {source}")
    return sorted(found)


def alike(got, expected):
    if got.shape != expected.shape or expected.dtype.kind == "U":
        return got.tolist() == expected.tolist()
    return np.allclose(got.astype(float), expected, rtol=1e-9, atol=1e-9, equal_nan=True)


def load(page, name, module, edit=("", "")):
    """Make one export of the real script a global of the page."""
    entry = f'import {{ {name} }} from "./{module}";\nwindow.{name} = {name};'
    script = bundle_scripts(
        "scripts/live/test.js",
        lambda file: entry if file.endswith("test.js") else (BUILT_IN / file).read_text("utf-8"),
    )[""]
    assert edit[0] in script
    page.evaluate(script.replace(*edit))


def replayed(page, nodes, states, edit=("", "")):
    """Return the nodes' values at each state, from the real script in the browser."""
    outputs = Outputs()
    slots = [outputs.slot(node) for node in nodes]
    load(page, "replayer", "graph.js", edit)
    steps = [[state[control] for control in outputs.controls] for state in states]
    runs = page.evaluate(
        """([graph, states]) => JSON.stringify(JSON.parse(states).map(replayer(JSON.parse(graph), () => {})),
            (_, x) => (typeof x === "number" && !Number.isFinite(x) ? String(x) : x))""",
        [outputs.as_json({}), json.dumps(steps)],
    )
    return [
        [np.array(run[slot]["data"], object).reshape(run[slot]["shape"]) for slot in slots]
        for run in json.loads(runs)
    ]


@pytest.mark.filterwarnings("ignore:Mean of empty")
def test_numpy_the_evaluator_and_the_script_agree(page):
    assert disagreements(page, expressions()) == []


def test_a_wrong_rule_in_the_script_is_caught(page):
    found = disagreements(page, ["v % -1.5", "v + s"], ("quotient(a,b)*b.n", "quotient(b,b)*b.n"))
    assert "script: v % -1.5" in found
    assert not any("v + s" in line for line in found)


def test_a_wrong_rule_in_the_evaluator_is_caught(page, monkeypatch):
    half_up = arithmetic.Rule(lambda x: math.floor(x + Fraction(1, 2)))
    monkeypatch.setitem(arithmetic.RULES, "rint", half_up)
    arithmetic.exact_ufunc.cache_clear()
    found = disagreements(page, ["np.rint(m)"])
    arithmetic.exact_ufunc.cache_clear()
    assert "evaluator: np.rint(m)" in found


def test_the_expressions_reach_every_primitive():
    live = {name: slider(a, b, c, step=d, label=name) for name, (a, b, c, d) in SLIDERS.items()}
    nodes = [trace(source, live).node for source in expressions()]
    # The tests of controls, of words and of figures cover the rest.
    assert set(PRIMITIVES) - {node.op for node in behind(nodes)} == {
        "format",
        "string",
        "true_minus",
        "select",
        "join",
        "same",
        *("shade", "levels", "contours"),
    }


def test_long_fractions_and_every_format_print_alike(page):
    rate = slider(0.07, -0.99, 0.99, step=0.01, label="rate")
    control = control_of(rate)
    growth, chaos = lift(100), rate
    for _ in range(700):
        growth = growth * (1 + rate) + 1 / 3
    for _ in range(14):
        chaos = 3.9 * chaos * (1 - chaos)
    values = [growth, chaos, rate / 8, rate * 1e-11, rate * 1e22, np.sqrt(rate**2), 1 / rate]
    texts = [shown(value, spec, bracket=True) for value in values for spec in SPECS]
    states = [{control: (step,)} for step in (0, 37, 99, 100, 114, 198)]
    program = Program.faithful(texts, texts)
    expected = [[text.item() for text in run] for run in program.run(states)]
    assert [[text.item() for text in run] for run in replayed(page, texts, states)] == expected


def test_the_script_formats_as_python_does(page):
    rng = random.Random(4)
    k = slider(0, -400, 400, step=1, label="k")
    signs, widths = ["", "+", " ", "z"], ["", "9", "012", ","]
    specs = [
        f"{rng.choice(['', '', '>', '*^', '<'])}{rng.choice(signs)}{rng.choice(widths)}"
        f"{rng.choice(['', '.0', '.2', '.11'])}{rng.choice(['', *'efgEG%'])}"
        for _ in range(150)
    ]
    formulas = [
        lambda k: k / 8 + 2**-20,
        lambda k: (k + 0.5) * 2.0**60,
        lambda k: (k + 0.5) / 2**30,
    ]
    cases = [(formula, spec) for formula in formulas for spec in specs]
    cases += [(lambda k: k * 7777, spec) for spec in ("", "d", "+08d", ",d", "_>12", ".1f")]
    cases += [(lambda k: k / 8, ".2f"), (lambda k: k > 0, ""), (lambda k: k > 0, "d")]
    steps = [*range(401, 420), *rng.sample(range(800), 20)]
    texts = [field(formula(k), spec).node for formula, spec in cases]
    found = replayed(page, texts, [{control_of(k): (step,)} for step in steps])
    for step, run in zip(steps, found, strict=True):
        assert [text.item() for text in run] == [format(f(step - 400), spec) for f, spec in cases]


def test_the_script_reduces_long_fractions_as_python_does(page):
    rng = random.Random(3)
    shared = [rng.getrandbits(rng.choice([1, 40, 900])) + 1 for _ in range(300)]
    pairs = [[k * (rng.getrandbits(rng.choice([3, 60, 3000])) + 1) for _ in "ab"] for k in shared]
    load(page, "gcd", "numbers.js")
    found = page.evaluate(
        "pairs => pairs.map(([a, b]) => `${gcd(-BigInt(a), BigInt(b))}`)",
        [[str(a), str(b)] for a, b in pairs],
    )
    assert list(map(int, found)) == [math.gcd(*pair) for pair in pairs]


def test_a_sweep_gives_what_fractions_give():
    live = {name: slider(a, b, c, step=d, label=name) for name, (a, b, c, d) in SLIDERS.items()}
    rng, swept, sources = np.random.default_rng(0), 0, expressions()
    for source in sources:
        node = trace(source, live).node
        if not node.controls or node.kind == "str":
            continue
        sweep = Sweep(node, exact=True)
        steps = rng.integers(np.array(sweep.counts)[:, None], size=(len(sweep.counts), 6))
        try:
            (found,), odd = sweep.run(steps, [node])
        except Unswept:
            continue
        swept += 1
        states = [state_of(sweep.controls, column) for column in steps.T.tolist()]
        for k, (exact_one,) in enumerate(Program.faithful([node], [node]).run(states)):
            got = found[..., k % found.shape[-1]]
            assert odd[k] or alike(got, node.rounded(exact_one).astype(float)), source
    assert swept > len(sources) / 2
