"""Each library function, compiled and run in a browser, against the one that it stands for."""

import re

import numpy as np
import pytest

from explorable import library
from explorable.compile.natives import FUNCTIONS
from explorable.library import printing
from explorable.library.registry import STAND_INS
from tests.compiled.cases import CASES, PRELUDE
from tests.compiled.running import agree, in_browser, in_python, module_of, with_numpys_integers

CALLS = [(call.strip(), near) for near, text in CASES.items() for call in text.split(";")]


def disagreements(page, seed, calls=CALLS, wary=False, prelude=PRELUDE):
    bodies = "".join(f"def case{k}(): return {call}\n" for k, (call, _) in enumerate(calls))
    module = module_of(prelude.replace("SEED", str(seed)) + bodies)
    functions = [getattr(module, f"case{k}") for k in range(len(calls))]
    pairs = zip(calls, in_browser(page, functions, wary), map(in_python, functions), strict=True)
    return [
        (call, got, wanted)
        for (call, near), got, wanted in pairs
        if not agree(got, wanted, near, wary)
    ]


@pytest.mark.parametrize("seed", range(6))
def test_each_function_gives_what_the_original_gives(page, seed):
    assert [call for call, _, _ in disagreements(page, seed)] == []


def test_a_wary_run_knows_which_integers_are_numpys(page):
    assert [call for call, _, _ in disagreements(page, 6, wary=True)] == []


def test_each_function_takes_numpys_integers_in_a_wary_run(page):
    calls = [(with_numpys_integers(call), near) for call, near in CALLS if "isinstance" not in call]
    found = disagreements(page, 6, calls, True, f"{PRELUDE}k = np.int64(k)\n")
    # Where Python itself refuses them, the build does not compile the call.
    assert [call for call, _, wanted in found if not isinstance(wanted, set)] == []


def test_a_slightly_wrong_function_is_caught(page, monkeypatch):
    library.load()
    monkeypatch.setattr(library.special, "_STIRLING", (1 / 12, -1 / 361))
    assert (
        len(disagreements(page, 0, [("special.gamma(u)", 1e-9), ("special.expit(u)", 1e-9)])) == 1
    )


def test_each_function_has_a_case():
    library.load()
    words = set(re.findall(r"\w+", PRELUDE + "".join(CASES.values())))
    paths = (path for path in STAND_INS | FUNCTIONS if not path.startswith("explorable."))
    names = {path.rpartition(".")[2] for path in paths}
    assert {name for name in names - words if not re.search("Error|Exception|Stop", name)} <= {
        "print",
        "absolute",
        "conjugate",
    }


@pytest.mark.parametrize(("precision", "suppress"), [(8, False), (3, True)])
def test_the_text_of_an_array_is_numpys(page, monkeypatch, precision, suppress):
    monkeypatch.setattr(printing, "OPTIONS", [precision, suppress])
    arrays = "v, n - 2, v > 0, m.round(2), long, long.reshape(2, 3, 15).round(1), edges, shares, v * 1e9, v[:0], 10.0 ** (40 * n)"
    calls = [(f"[str(a) for a in ({arrays})]", 0)]
    with np.printoptions(precision=precision, suppress=suppress):
        assert [found for seed in range(4) for found in disagreements(page, seed, calls)] == []
