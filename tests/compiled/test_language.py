"""Compiled Python gives what CPython gives."""

import random

import pytest

from explorable.compile.scopes import Uncompilable
from tests.compiled.running import (
    agree,
    in_browser,
    in_python,
    module_of,
    script_for,
    with_numpys_integers,
)

SOURCE = """
import dataclasses, math
import numpy as np

def loops():
    found = []
    for k in range(9, 0, -2):
        if k == 5: continue
        while k > 0:
            k -= 4
            if k == 3: break
        else:
            found.append("else")
        found.append(k)
    else:
        found.append(k)
    return found

def leaving_a_loop_from_the_else_of_another():
    found = []
    for k in range(5):
        found.append(k)
        for j in range(k):
            if j == 2: break
        else:
            continue
        break
    return found

def floats_in_loops():
    x, y, z, seen, shared = 0.5, 1, np.ones(2), [], 0.25
    peek = lambda: shared
    try:
        for k in range(9):
            x, y = x * 2, y + x / 2
            z = z * x - y
            shared += x
            for x in [x / 3, x * 3][: k % 3]: y -= x
            seen.append((x, y, peek()))
            x = [x - 0.25][k // 7]
    except IndexError:
        return x, y, z, seen

class Kept:
    def __init__(self): self.last = np.ones(3)
    def __mul__(self, other): return self.last
    def __neg__(self): return self.last

def temporaries():
    a, kept = np.arange(6.0).reshape(2, 3), Kept()
    return (a + 1) * (a[0] - 1) - np.sin(a[:, :1]) / -a.T.T, kept * 2 + 1, -kept + 1, kept.last, (a > 2) * 2 + 0.5, a

def recursion(n=30): return 1 if n < 2 else n * recursion(n - 1)

def closures():
    count = 0
    def bump(by=1):
        nonlocal count
        count += by
        return count
    late, early = [lambda: k for k in range(3)], [lambda k=k: k for k in range(3)]
    return count + bump() * 2, bump(by=5), [f() for f in late + early]

def arguments():
    def f(a, /, b=2, *rest, c=3, **more): return a, b, rest, c, more
    return f(1), f(1, 2, 3, c=4, d=5), f(*[1, 2], **{"c": 0, "constructor": 1}), (lambda *a: a)()

def unpacking():
    a, (b, *c), d = 1, "xyz", [2]
    *e, = range(2)
    a, b = b, a
    return a, b, c, d, e, [*e, *"ab"], {**{1: 2}, 1.0: 3}

def comprehensions():
    rows = (k * k for k in range(9) if k % 2)
    for first in rows: break
    return first, list(rows), {k: [j for j in range(k)] for k in range(3)}, sorted({k % 3 for k in range(9)})

def generators():
    def walk(tree):
        for part in tree:
            if isinstance(part, list): yield from walk(part)
            else: yield part
    return list(walk([1, [2, [3]], 4]))

def containers():
    a, d = [1, 2, 3, 4], {(1, "a"): None}
    b = a
    b += [5]; a[::2] = "xyz"; del a[1]; d[True] = 1; d[1] += 1
    return a, a[-2:], (1,) + (2,) * 2, d, (1, "a") in d, [1, 2] < [1, 3], [1] == (1,), sorted({1, 2} ^ {2, 3}), "añb"[::-1]

def integers():
    return 7 // -2, -7 % 3, 2**64 // 3, -2**63 % 1000, 2**-1, 10**20 / 3, 1 << 40, -9 >> 1, ~5, True + True, 3**40 == 3.0**40, 94906267**2 - 1

def floats():
    return 4 / 2, 2.0 * 3, 7.5 // 2, -7.5 % 2, 0.1 + 0.2, 1e300 * 1e300, round(-0.5), int(-2.7), 2 ** 0.5, 1e22, -(2.0), 3 - 1.0 * 3

def strings():
    x = 1234.5
    return f"{x:,.1f}|{x!r:>9}|{3:03d}|{'a':^5}|{x:{9}.{2}e}|{x=}", "%5.2f %s %d%%" % (x, [1.0, "a"], 2.9), str({1: (2,)}), str(1 + 2j), f"{1e16} {1e-5}"

def complexes():
    z = 0j
    for _ in range(5): z = z * z + (0.1 + 0.6j)
    return z, abs(z), z.conjugate() / 2, z.real, (1j) ** 2

def exceptions():
    found = []
    for act in (lambda: 1 // 0, lambda: [][0], lambda: {}[1], lambda: math.log(-1), lambda: 1):
        try: act()
        except (ZeroDivisionError, IndexError): found.append("first")
        except LookupError: found.append("second")
        except Exception: found.append("third")
        else: found.append("none")
        finally: found.append(0)
    return found

def raising(): raise ValueError("no")

def matching():
    def kind(x):
        match x:
            case 1 | 2: return "small"
            case int() if x > 9: return "large"
            case [a, _]: return a
            case None: return "none"
            case other: return other
    return [kind(x) for x in (2, 10, (7, 8), None, "s")]

def logic(): return 0 or [] or "a", 1 and 0.0, not "", 1 < 2 <= 2 < 1, (y := 3) + y, None is not None

class Shape:
    sides = 0
    def __init__(self, size): self.size = size
    @property
    def edge(self): return self.size * self.sides
    @classmethod
    def unit(cls): return cls.sides
    def __add__(self, other): return Square(self.size + other.size)
    def __call__(self, by=1): return self.size * by
    def __repr__(self): return f"Shape({self.size})"

class Square(Shape):
    sides = 4
    def __init__(self, size, name="s"):
        super().__init__(size)
        self.name = name

@dataclasses.dataclass
class Body:
    mass: float
    path: list = dataclasses.field(default_factory=list)
    def move(self, to): self.path.append(to)

def classes():
    a, b = Square(2) + Square(size=1), Body(mass=2.0)
    a.size *= 2
    moved = b.move
    moved(to=3)
    return a.edge, a(by=2), str([a]), isinstance(a, Shape), Square.unit(), b.path, b == Body(2, [3]), Body(1).path

def views():
    a = np.zeros((3, 4))
    row, column = a[1], a.T[2]
    row += 1; column[:] = [5, 6, 7]; a[a > 5] *= -1; a[[0, 0], [1, 1]] += 1; a[1:] = a[:-1]
    counts = np.arange(3)
    counts[0] = 2.9
    return a, row, counts

def widening():
    counts = np.arange(3)
    counts += 0.5
"""
MODULE = module_of(SOURCE)
NAMES = [name for name, value in vars(MODULE).items() if type(value).__name__ == "function"]


def test_each_part_of_the_language(page):
    functions = [getattr(MODULE, name) for name in NAMES]
    found = dict(zip(NAMES, in_browser(page, functions), strict=True))
    assert found.pop("widening") == {"TypeError"}
    assert [
        name
        for name, got in found.items()
        if not agree(got, in_python(getattr(MODULE, name)), 1e-14)
    ] == []


def test_each_part_with_numpys_integers_in_a_wary_run(page):
    module = module_of(with_numpys_integers(SOURCE))
    # The build refuses their text in a list, a test of their type, and catching their division.
    names = set(NAMES) - {"strings", "matching", "exceptions"}
    functions = {name: getattr(module, name) for name in sorted(names)}
    found = zip(functions.items(), in_browser(page, [*functions.values()], True), strict=True)
    outcomes = ((name, got, in_python(function)) for (name, function), got in found)
    assert [o for o in outcomes if not isinstance(o[2], set) and not agree(*o[1:], 1e-14)] == []


def test_generated_arithmetic(page):
    rng = random.Random(0)
    leaves = [
        "0",
        "1",
        "-3",
        "7",
        "46341",
        "2**31",
        "2**53",
        "10**30",
        "0.5",
        "-2.0",
        "1e9",
        "True",
    ]

    def grown(depth):
        if not depth:
            return rng.choice("abc")
        return f"({grown(depth - 1)} {rng.choice(['+', '-', '*', '+', '-', '*', '/', '//', '%', '<', '=='])} {grown(rng.randrange(depth))})"

    template = (
        "def f{}():\n a, b, c = {}\n try: return {}\n except ZeroDivisionError: return None\n"
    )
    cases = [(", ".join(rng.choices(leaves, k=3)), grown(rng.randint(1, 3))) for _ in range(1500)]
    module = module_of("".join(template.format(k, *case) for k, case in enumerate(cases)))
    functions = [getattr(module, f"f{k}") for k in range(len(cases))]
    pairs = zip(cases, in_browser(page, functions), map(in_python, functions), strict=True)
    assert [
        (case, got, wanted) for case, got, wanted in pairs if not agree(got, wanted, 1e-14)
    ] == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("return open('a')", "open is not compiled"),
        ("return np.zeros(3, np.float32)", "float32 is not compiled"),
        ("return np.sum([1], where=[True])", "this form of np.sum() is not compiled"),
        ("return f'{1:#x}'", "the format '#x' is not compiled"),
        ("class A: pass", "`class` is not compiled"),
    ],
)
def test_what_is_not_compiled_is_named(line, cause):
    with pytest.raises(Uncompilable) as refusal:
        script_for([module_of(f"import numpy as np\ndef f():\n {line}").f])
    assert cause in str(refusal.value)


def test_generated_loops_of_numbers(page):
    rng = random.Random(0)
    starts = ["0", "1", "-3", "7", "46341", "2**52", "0.5", "-2.0", "1e9", "0.0", "True", "10**20"]
    forms = [
        "{} + {}",
        "{} - {}",
        "{} * {}",
        "{} % ({} + 0.25)",
        "{} // 3",
        "{} % -5",
        "{} / 4",
        "-{}",
    ]
    forms += ["abs({})", "int({})", "float({})", "{} ** 2", "math.sqrt({})", "{} if a < b else {}"]
    lines = [
        "a = {}", "b += {}", "a, c = {}, a", "c = d = {}", "if {} > c: break", "if not {}: continue",
        "if a < {} <= 9 or k == 2: d = 1", "if {} == 7: return a, b, k",
        "while c > 1 and k < 4: c, k = c // 2, k + 1", "for j in range(k, 0, -2): b = {}",
    ]  # fmt: skip

    def grown(depth):
        if not depth:
            return rng.choice(["a", "b", "c", "k", "2", "1.5"])
        return f"({rng.choice(forms).format(grown(depth - 1), grown(rng.randrange(depth)))})"

    def function(number):
        body = "".join(f"  {line.format(grown(2))}\n" for line in rng.choices(lines, k=3))
        head = f"def f{number}():\n a, b, c, d = {', '.join(rng.choices(starts, k=3))}, None\n"
        return f"{head} for k in range(4):\n{body} else:\n  b = -b\n return a, b, c, d, k\n"

    sources = [function(number) for number in range(600)]
    module = module_of("import math\n" + "".join(sources))
    functions = [getattr(module, f"f{k}") for k in range(len(sources))]
    assert script_for(functions).count("attempt:") == len(sources)
    trios = zip(sources, in_browser(page, functions), map(in_python, functions), strict=True)
    silent = [{"OverflowError"}, {"ZeroDivisionError"}]  # outside a try, these give inf or NaN
    wrong = [trio for trio in trios if trio[2] not in silent and not agree(*trio[1:], 1e-12)]
    assert wrong == []
