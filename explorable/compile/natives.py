"""What the hand-written runtime provides: for each Python name, its JavaScript and parameters."""

import sys
from functools import cache
from typing import Any, NamedTuple

from explorable import library
from explorable.library.registry import METHODS, PROPERTIES, STAND_INS


class Native(NamedTuple):
    script: str
    parameters: str | None = None  # None if it takes no keywords


_REAL = {
    **{name: f"Math.{name}" for name in ("cbrt", "expm1", "log2", "log10", "log1p", "tan")},
    **{name: f"Math.{name}" for name in ("sinh", "cosh", "tanh")},
    **{f"arc{name}": f"Math.a{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
}
_COMPLEX = ("sqrt", "exp", "log", "sin", "cos")
_FOLDS = {"add": "ADD", "multiply": "MULTIPLY", "minimum": "LEAST", "maximum": "MOST"}
_OPERATORS = {"add": "ADD", "subtract": "SUBTRACT", "multiply": "MULTIPLY", "divide": "DIVIDE"}
_OPERATORS |= {"floor_divide": "FLOOR_DIVIDE", "remainder": "MODULO", "power": "POWER"}
_TYPES = ("bool", "int", "float", "complex", "str", "list", "tuple", "set", "dict", "range")
_EXCEPTIONS = (
    *(Exception, ArithmeticError, LookupError, ValueError, TypeError, RuntimeError, KeyError),
    *(ZeroDivisionError, OverflowError, IndexError, StopIteration, AssertionError),
    NotImplementedError,
)


def _ufunc(rule: str, *rest: str) -> Native:
    """Each has a loop of its own. `rest` is its complex rule, and the kinds of its results."""
    loop = f"d=>{{for(let k=0;k<d.length;k++)d[k]={rule}(d[k])}}"
    quick = f'typeof x==="number"?asFloat({rule}(x)):' * (len(rest) < 2)
    return Native(f"(loop=>x=>{quick}ufunc({','.join(['x', 'loop', *rest])}))({loop})")


def _strict(rule: str) -> Native:
    """Each has a quick way of its own, for a result that is not whole."""
    quick = f"const y={rule}(raw(x));return y-Math.floor(y)>0?y:slow(x)"
    return Native(f"(slow=>x=>{{{quick}}})(strict({rule}))")


FUNCTIONS: dict[str, Native] = {
    **{f"builtins.{name}": Native(f"{name}Type") for name in _TYPES},
    **{
        f"builtins.{kind.__name__}": Native(
            f"exception({', '.join(repr(base.__name__) for base in kind.__mro__[:-2])})"
        )
        for kind in _EXCEPTIONS
    },
    "collections.Counter": Native("counterOf"),
    "collections.defaultdict": Native("(make,x=[])=>withDefault(dictType(x),make)"),
    "builtins.len": Native("lengthOf"),
    "builtins.abs": Native("absolute"),
    "builtins.iter": Native("cursorOver"),
    "builtins.next": Native("nextOf"),
    "builtins.repr": Native("repr"),
    "builtins.format": Native("formatted"),
    "builtins.isinstance": Native("isInstance"),
    "builtins.slice": Native("sliceType"),
    "builtins.callable": Native('x=>typeof x==="function"||Boolean(x?.$__call__)'),
    "builtins.print": Native('define(print,["sep","end","flush"],0)'),
    "builtins.ord": Native("x=>x.codePointAt(0)"),
    "builtins.chr": Native("x=>String.fromCodePoint(x)"),
    **{f"math.{name.replace('arc', 'a')}": _strict(rule) for name, rule in _REAL.items()},
    **{f"math.{name}": _strict(f"Math.{name}") for name in ("sqrt", "exp", "sin", "cos")},
    **{f"math.{name}": Native(f"strict(Math.{name})") for name in ("atan2", "pow")},
    "math.log": Native("strict((x,base)=>Math.log(x)/(base===undefined?1:Math.log(base)))"),
    "math.fabs": Native("strict(Math.abs)"),
    "math.hypot": Native("(...all)=>asFloat(Math.hypot(...all.map(real)))"),
    "math.fmod": Native("strict((a,b)=>a%b)"),
    "math.copysign": Native("strict((a,b)=>Math.abs(a)*(b<0||Object.is(b,-0)?-1:1))"),
    "math.isnan": Native("x=>Number.isNaN(real(x))"),
    "math.isfinite": Native("x=>Number.isFinite(real(x))"),
    **{f"math.{name}": Native(f"toWhole(Math.{name})") for name in ("floor", "ceil", "trunc")},
    **{f"numpy.{name}": _ufunc(rule) for name, rule in _REAL.items()},
    **{f"numpy.{n}": _ufunc(f"Math.{n}", f"complex{n.title()}") for n in _COMPLEX},
    **{
        f"numpy.{n}": _ufunc(f"Math.{n}", "halt", "null")
        for n in ("floor", "ceil", "trunc", "sign")
    },
    **{f"numpy.{name}": Native(f"(a,b)=>onArrays({op},a,b)") for name, op in _OPERATORS.items()},
    **{f"numpy.{n}.reduce": Native(f"reducer({op})", "array axis") for n, op in _FOLDS.items()},
    **{
        f"numpy.{n}.accumulate": Native(f"accumulator({op})", "array axis")
        for n, op in _FOLDS.items()
    },
    "numpy.rint": _ufunc("halfEven", "z=>new Complex(halfEven(z.re),halfEven(z.im))"),
    "numpy.absolute": Native("absoluteEntries"),
    "numpy.real": _ufunc("", "z=>z.re", "null", "FLOAT"),
    "numpy.imag": Native("imaginaryPart"),
    "numpy.isnan": _ufunc("+Number.isNaN", "z=>+Number.isNaN(z.re+z.im)", "BOOL", "BOOL"),
    "numpy.minimum": Native("ufuncOfTwo(LEAST.loop)"),
    "numpy.maximum": Native("ufuncOfTwo(MOST.loop)"),
    "numpy.arctan2": Native("ufuncOfTwo(loopOf(Math.atan2),FLOAT)"),
    "numpy.hypot": Native("ufuncOfTwo(loopOf(hypotenuse),FLOAT)"),
    "numpy.array": Native("newArray", "object dtype"),
    "numpy.asarray": Native("asArray", "a dtype"),
    "numpy.full": Native("filled", "shape fill_value dtype"),
    "numpy.astype": Native("asType"),
    "numpy.shape": Native("shapeOf"),
    "numpy.ndim": Native("axesOf"),
    "numpy.size": Native("x=>asArray(x).size", "a"),
    "numpy.searchsorted": Native("placesAmong", "a v side"),
    "numpy.reshape": Native("reshaped", "a shape"),
    "numpy.transpose": Native("transposed", "a axes"),
    "numpy.nonzero": Native("nonzero"),
    "numpy.where": Native("(c,x,y)=>x===undefined?nonzero(c):chosen(c,x,y)"),
    "numpy.matmul": Native("matrixProduct"),
    "numpy.argsort": Native("sortingOrder", "a axis kind"),
    "numpy.vectorize": Native("vectorized", "pyfunc otypes"),
    "numpy.isscalar": Native('x=>rankOf(x)<OTHER||typeof x==="string"'),
    "numpy.ndarray": Native("arrayType"),
    "numpy.float64": Native("floatType"),
    "numpy.int64": Native("intType"),
    "numpy.bool": Native("boolType"),
    "numpy.complex128": Native("complexType"),
    "numpy.linalg.LinAlgError": Native("exception('LinAlgError','ValueError','Exception')"),
    "explorable.library.kernels.arity": Native("f=>f.names.length"),
    "explorable.library.kernels.counting": Native("counting"),
    "explorable.library.kernels.sorted_by": Native("sortedBy"),
    "explorable.library.kernels.rounded_to": Native("roundedTo"),
    "explorable.library.kernels.nearest": Native("toWhole(halfEven)"),
    "explorable.library.kernels.sorted_reals": Native("sortedReals"),
    "explorable.library.kernels.by_halves": Native("byHalves"),
    "explorable.library.kernels.word_product": Native("wordProduct"),
    "explorable.library.kernels.word_xor": Native("(a,b)=>(a^b)>>>0"),
    "explorable.library.kernels.pcg_stream": Native("pcgStream"),
    "explorable.library.kernels.pcg_draw": Native("pcgDraw"),
    "explorable.library.kernels.pcg_bits": Native("pcgBits"),
    "explorable.library.kernels.twister_stream": Native("twisterStream"),
    "explorable.library.kernels.twister_word": Native("twisterWord"),
    "explorable.library.kernels.twister_double": Native("twisterDouble"),
}

# The JavaScript classes whose instances stand for a kind of Python value.
CLASSES = {
    "list": ["Array"],
    "str": ["String"],
    "dict": ["Dict"],
    "set": ["PySet"],
    "slice": ["Slice"],
    "sketch": ["Answers"],
    "array": ["NdArray", "Number", "Whole", "Int64", "Complex", "Boolean"],
}
NATIVE_METHODS: dict[tuple[str, str], Native] = {
    ("list", "append"): Native("(a,x)=>(a.push(x),null)"),
    ("list", "pop"): Native("(a,k=-1)=>a.splice(inside(k,a.length),1)[0]"),
    ("dict", "items"): Native("pairsOf"),
    ("set", "add"): Native("(a,x)=>(a.set(x,null),null)"),
    ("set", "discard"): Native("(a,x)=>(a.delete(x),null)"),
    ("str", "join"): Native("(a,x)=>listOf(x).join(a)"),
    ("str", "format"): Native("define((a,args,keywords)=>filledIn(a,args,keywords),['0'],1,true)"),
    ("str", "upper"): Native("a=>a.toUpperCase()"),
    ("str", "lower"): Native("a=>a.toLowerCase()"),
    ("str", "strip"): Native("(a,b)=>b===undefined?a.trim():halt()"),
    ("str", "split"): Native(r"(a,b,c)=>c!==undefined?halt():b?a.split(b):a.match(/\S+/g)??[]"),
    ("str", "replace"): Native("(a,b,c,d)=>d===undefined?a.replaceAll(b,()=>c):halt()"),
    ("str", "startswith"): Native(
        "(a,b,c)=>c===undefined?[b].flat().some(x=>a.startsWith(x)):halt()"
    ),
    ("str", "endswith"): Native("(a,b,c)=>c===undefined?[b].flat().some(x=>a.endsWith(x)):halt()"),
}
NATIVE_PROPERTIES = {("array", "dtype"): Native("a=>dtypeOf(asArray(a))")}
NATIVE_PROPERTIES |= {("slice", name): Native(f"a=>a.{name}") for name in ("start", "stop", "step")}


def counterpart(value: Any) -> Any:
    """Return the Native, or the library's own function or object, that stands for a value."""
    return _counterparts(len(sys.modules)).get(_identity(value))


def _identity(value: Any) -> Any:
    """A bound method, such as np.add.reduce, is made anew each time that it is asked for."""
    if type(value).__name__ in ("method", "builtin_function_or_method"):
        return id(value.__self__), value.__name__
    return id(value)


@cache
def _counterparts(_loaded: int) -> dict[Any, Any]:
    """Only the modules that the author has imported are looked into."""
    library.load()
    found = {}
    for path, stand_in in (STAND_INS | FUNCTIONS).items():
        if (value := _named(path)) is not None:
            found[_identity(value)] = stand_in
    return found


def _named(path: str) -> Any:
    parts = path.split(".")
    count = max(k for k in range(len(parts)) if not k or ".".join(parts[:k]) in sys.modules)
    value: Any = sys.modules.get(".".join(parts[:count]))
    for name in parts[count:]:
        # A package may load a module when it is asked for it.
        lookup = (
            vars(value).get
            if type(value) is type(sys)
            else getattr(value, "__getattribute__", None)
        )
        value = lookup(name) if lookup and value is not None else None
    return value


@cache
def members(name: str) -> dict[str, tuple[Any, bool]]:
    """Return, for each kind of value that has an attribute, what gives it and if it is a method."""
    library.load()
    methods, properties = METHODS | NATIVE_METHODS, PROPERTIES | NATIVE_PROPERTIES
    return {kind: (methods[kind, name], True) for kind in CLASSES if (kind, name) in methods} | {
        kind: (properties[kind, name], False) for kind in CLASSES if (kind, name) in properties
    }
