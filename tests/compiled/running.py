"""Compiling some Python, running it in the browser, and reading back what it gave."""

import ast
import json
import linecache
import sys
import types
import warnings
from itertools import count

import numpy as np

from explorable.compile.linking import Linker
from explorable.compile.scopes import UNKNOWN
from explorable.refusal import authors_modules
from explorable.site.assets import BUILT_IN
from explorable.site.bundle import bundle_scripts

_serials = count()
DESCRIBE = """const described = (x) => {
    if (x instanceof NdArray) return {shape: x.shape, kind: x.kind, data: valuesOf(x).map(described)};
    if (x instanceof Complex) return {re: described(x.re), im: described(x.im)};
    if (x instanceof Whole) return {float: `${x.value}`};
    if (x instanceof Int64) return {int64: `${x.value}`};
    if (typeof x === "bigint") return {int: `${x}`};
    if (typeof x === "number" && !Number.isInteger(x)) return {float: `${x}`};
    if (x instanceof Dict) return {pairs: pairsOf(x).map(described)};
    return Array.isArray(x) ? {[x.isTuple ? "tuple" : "list"]: x.map(described)} : x;
};
Object.assign(host, {asPython: window.asPython});
return [CALLS].map((call) => {
    begin();
    try { return {gives: described(call())} }
    catch (error) { return machine.doubted ? (machine.doubted = false, "doubted") : {raises: error instanceof Raised ? error.kinds[0] : `${error.constructor.name} ${error.message}`} }
});"""


def module_of(source):
    """Return a module of the author's, with some source."""
    module = types.ModuleType(name := f"sample{next(_serials)}")
    sys.modules[name], file = module, f"content/{name}.py"
    authors_modules.add(name)
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(ast.parse(source), file, "exec"), vars(module))
    return module


def script_for(functions, wary=False):
    linker = Linker(lambda name: UNKNOWN, lambda *call: None, lambda value: None)
    code = DESCRIBE.replace("CALLS", ",".join(map(linker.constant, functions)))
    return linker.script(code, "machine.wary=true;" * wary)


def prepare(page):
    entry = 'import { asPython } from "./format.js";\nwindow.asPython = asPython;'
    read = lambda file: entry if file.endswith("test.js") else (BUILT_IN / file).read_text("utf-8")  # noqa: E731
    page.evaluate(bundle_scripts("scripts/live/test.js", read)[""])


def in_browser(page, functions, wary=False):
    """Return what each function gives, or the name of what it raises in a set of its own."""
    prepare(page)
    script = script_for(functions, wary)
    found = json.loads(page.evaluate(f'JSON.stringify((() => {{"use strict";{script}}})())'))
    doubted = [f for f, one in zip(functions, found, strict=True) if one == "doubted"]
    again = iter(in_browser(page, doubted, wary=True) if doubted else ())
    return [next(again) if one == "doubted" else _outcome(one) for one in found]


def _outcome(one):
    return {one["raises"]} if "raises" in one else _read(one.get("gives"))


def in_python(function):
    try:
        with warnings.catch_warnings(action="ignore"):
            return function()
    except Exception as error:
        return {type(error).__name__}


def _read(x):
    if not isinstance(x, dict):
        return x
    if "shape" in x:
        return np.array([*map(_read, x["data"])], (bool, int, float, complex)[x["kind"]]).reshape(
            x["shape"]
        )
    if "re" in x:
        return complex(_read(x["re"]), _read(x["im"]))
    ((kind, value),) = x.items()
    if kind in ("float", "int", "int64"):
        return {"float": float, "int": int, "int64": np.int64}[kind](value)
    return {"pairs": dict, "tuple": tuple, "list": list}[kind](map(_read, value))


def agree(got, expected, tolerance=1e-9, wary=False):
    """The same types and shapes, and floats within a share of the largest among them."""
    if wary and isinstance(got, np.integer) != isinstance(expected, np.integer):
        return False
    got, expected = (x.item() if isinstance(x, np.generic) else x for x in (got, expected))
    if isinstance(expected, tuple):
        expected = tuple(expected)
    if isinstance(expected, np.ndarray | float | complex):
        got, expected = np.asarray(got), np.asarray(expected)
        if (got.shape, got.dtype.kind) != (expected.shape, expected.dtype.kind):
            return False
        scale = abs(expected[np.isfinite(expected)] * 1.0).max(initial=0)
        return np.allclose(
            got, expected, tolerance, 1e-4 * tolerance * scale + 1e-300, equal_nan=True
        )
    if type(got) is not type(expected):
        return False
    if isinstance(expected, dict):
        return agree(list(got.items()), list(expected.items()), tolerance, wary)
    if isinstance(expected, list | tuple):
        return len(got) == len(expected) and all(
            agree(a, b, tolerance, wary) for a, b in zip(got, expected, strict=True)
        )
    return got == expected


def with_numpys_integers(source):
    """Return some code with each small integer in it made one of NumPy's."""

    class Boxing(ast.NodeTransformer):
        def visit_Constant(self, node):
            small = type(node.value) is int and node.value < 2**31
            return ast.parse(f"np.int64({node.value})", mode="eval").body if small else node

        def visit_MatchValue(self, node):
            return node

    return ast.unparse(Boxing().visit(ast.parse(source)))
