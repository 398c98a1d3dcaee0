"""Small seeded programs, and their pages held to plain Python at every state.

To try more than the tests do: PYTHONPATH=.:tests python tests/live/programs.py FIRST LAST [compiled]
"""

import random
import re
import shutil
import sys
import tempfile
from pathlib import Path

from books import Project
from oracle import Plain, ascii_of, block, every, probe, shown

PRELUDE = """import contextlib, functools, itertools, math, random, re
n = slider(3, 1, 6, step=1)
w = slider(0.5, -1, 1, step=0.5)
c = choice({"two": 2, "five": 5, "none": 0})
rng = np.random.default_rng(1)
count = 0
def bump(by):
    global count
    count += by
    return count
def scale(array, by):
    array *= by
    return array.sum()
def steps(k):
    k, taken = abs(int(k)) % 50 + 1, 0
    while k > 1:
        k, taken = (3 * k + 1 if k % 2 else k // 2), taken + 1
    return taken
@functools.cache
def memo(k):
    return k * n
class Box:
    def __init__(self, size):
        self.size = size
    @property
    def label(self):
        return f"box {self.size}"
a0, l0, d0, b0, t0, s0 = np.array([1.0, -2, 0.5]), [1, 2], {"k": 1}, Box(2), iter(range(99)), "ab"
"""
STATES = every(n=range(1, 7), w=[-1.0, -0.5, 0.0, 0.5, 1.0], c=["two", "five", "none"])
# I is an integer, F a float, B a truth value, A an array, L a list, D a dictionary, O a Box, T an
# iterator and S a string. The floats stay exact, so that fractions and floats give the same.
PARTS = {
    "I": """I + I; I - I; I * I % 97; I // 2; -I; abs(I); max(I, I); int(F); round(F); B + B; len(L);
        sum(L); steps(I); I if B else I; L[I % len(L)]; D.get("k", I); O.size; len(S); math.floor(F);
        int(np.argmax(A)); len([0, 1] * n); len(range(n)); I ** 2 % 11; memo(2); I & 3; B * I;
        int((A > F).sum()); divmod(I, 4)[1]; 1 if isinstance(I, int) else 2; sorted(L)[-1];
        int(np.array([200], dtype=np.uint8)[0] + 20 * n); int(np.int8(100) * np.int8(n));
        int(np.array([7]).sum() * 2 ** (11 * n - 6) * 16 % 1000); 3 ** (700 * n) % 101""",
    "F": """F + F; F - I; F * 2; F / 4; float(I); float(A.sum()); float(A[I % 3]); min(F, 0.25);
        abs(F); F if B else F; float(np.clip(F, -1, 1)); float(np.floor(F)); F % 2; F // 0.5;
        float(np.float32(2**24) + n); float(A[A > F].sum()); float(A[: n % 4].sum())""",
    "B": """I > I; F <= F; I == 4; n == 5; w == 0; not B; B and B; B or B; I in L; bool(I); B & B;
        bool((A > F).any()); "3" in S; S == "ab"; bool(np.isscalar(I)); 1 < I < 4""",
    "A": "A + F; A * w; np.where(A > F, A, 0.0); np.array([F, F, I]); A[::-1]; A.copy(); np.sort(A); A",
    "L": "[I, I]; L + [I]; L[:] * 2; list(range(n)); [k * I for k in L]; L; sorted(L); L if B else L",
    "S": """f"{I}"; f"{F:.2f}|{I:3d}"; "%d" % I; str(F); S + S; S.upper(); O.label; str(B); "{}".format(I);
        re.sub("[0-3]", "x", S); ",".join(map(str, L)); f"{B!r:>6}"; S[:2]""",
    "D": '{"k": I}; {**D, "j": I}; D',
    "O": "Box(I); O",
    "T": "iter(range(I, I + 999)); (k * n for k in itertools.count()); T",
}
# A lower-case letter is the new variable of that kind.
STATEMENTS = """i = I; i = I; f = F; f = F; a = A; a = A; l = L; s = S; d = D; o = O; t = T; i = next(T);
    A += F; A[I % 3] = F; A[1:] *= 2; a = A[:]; f = float(scale(A, w)); L.append(I); L += [I]; L[0] = I;
    L.sort(); D["k"] = I; D[S] = I; O.size += I; i = bump(I); i = count;
    if B: L.append(I); if B: A[0] = F; if B: O.size = I; if B: bump(1); if B: next(T);
    i = 0 | if B: i = I; i = 0 | for k in range(n): i += k * I % 5; f = 0.0 | for k in L: f += k * w;
    i = 0 | while i < n + c: i += 2; i = 0 | for k in L: |  if k > n: break |  i += 1;
    match I: |  case 1 @ 2: i = 10 |  case int(): i = I |  case _: i = -1;
    try: i = I // (n - 2) | except ZeroDivisionError: i = 0; try: i = L[n] | except: i = -1;
    i = 0 | with contextlib.suppress(KeyError): i = {1: 5, 3: 7}[n];
    i = int(rng.integers(9, size=n).sum()); i = int(rng.integers(99)); if B: rng.random();
    i = int(np.random.randint(9, size=n).sum()); i = int(np.random.randint(99)); np.random.seed(n);
    if B: np.random.rand(); i = random.randrange(10 * n); random.seed(4); rng.shuffle(A);
    i = (4, 5, 6, 7, 8)[n]; i = int(np.arange(5)[n]); i = int(math.sqrt(5 - n) * 0); i = {1: 1, 3: 2}[n]"""
PROBES = {"i": "{}", "f": "{}:.3f", "s": "{}", "a": "str({}.tolist())", "l": "str({})"}
PROBES |= {"d": "str({})", "o": "{}.label"}


def choices(text):
    return [part.strip() for part in text.split(";")]


def program(seed):
    """Return statements, and the variables that each adds."""
    rng = random.Random(seed)
    names = {"I": ["n", "n", "c", "3"], "F": ["w", "w", "0.25"], "B": ["n > 2", "n == 4", "c == 5"]}
    names |= {kind: [f"{'b' if kind == 'O' else kind.lower()}0"] for kind in "ALDOTS"}

    def grown(rule, depth):
        def part(found):
            kind = found[0]
            if not depth or rng.random() < 0.45:
                return f"({rng.choice(names[kind])})"
            return f"({grown(rng.choice(choices(PARTS[kind])), depth - 1)})"

        return re.sub(r"(?<![.\w])[IFBALDOTS]\b", part, rule)

    found = []
    for number in range(1, rng.randint(4, 10)):
        rule = rng.choice(choices(STATEMENTS)).replace(" | ", "\n").replace("@", "|")
        kinds = set(re.findall(r"\b([ifalsdot]) = ", rule))
        rule = re.sub(r"(?<![.\w])([ifalsdot])\b", rf"\g<1>{number}", rule)
        rule = re.sub(r"^[AL](?= \+=)", lambda m: rng.choice(names[m[0]]), rule)
        found.append((grown(rule, 2), [f"{kind}{number}" for kind in kinds]))
        for kind in kinds:
            names[kind.upper()] += [f"{kind}{number}"] * 2
    return found


def probes(statements):
    names = ["a0", "l0", "d0", *(name for _, new in statements for name in new)]
    return {name: PROBES[name[0]].format(name) for name in names if name[0] in PROBES}


def split(seed):
    """The last statements of every other program stand in a block, and print."""
    statements = program(seed)
    cut = len(statements) - seed % 2 * 2
    printing = "".join(
        f"{code}\nprint(n, {', '.join(new)})\n"
        for code, new in statements[cut:]
        if "t" not in "".join(new) and "o" not in "".join(new)
    )
    return statements[:cut], printing


def expected(seed, state):
    """Return what Python shows. If it raises: what came before, and undefined for the culprit."""
    (statements, printing), plain = split(seed), Plain(state)
    wanted = probes(statements)
    plain.run(PRELUDE)
    for position, (code, new) in enumerate(statements):
        try:
            plain.run(code)
        except Exception:
            sure = {
                n: plain.text(e) for n, e in probes(statements[:position]).items() if n[0] in "ifs"
            }
            sure |= dict.fromkeys(new, "undefined")
            return [sure.get(name) for name in wanted], False
    before = list(map(plain.text, wanted.values()))
    try:
        printed = [ascii_of(plain.run(printing))] if printing else []
    except Exception:
        return before, False
    return before + printed + list(map(plain.text, wanted.values())) * bool(printing), True


def differences(page, folder, seeds, compiled=False):
    """Return how many programs were tried, and each that differs somewhere, with its first state."""
    seeds = [seed for seed in seeds if expected(seed, {})[1]]
    project = Project(folder)
    # With so few states, a table would be chosen.
    eager = "from explorable.run.compiled import deciding; deciding.LIGHT_STATES = 0\n" * compiled
    for seed in seeds:
        statements, printing = split(seed)
        text = "".join(map(probe, probes(statements).values()))
        text += block(printing) + text if printing else ""
        project.chapter(
            text, eager + PRELUDE + "\n".join(code for code, _ in statements), f"{seed + 2}-p"
        )
    project.build()
    found = []
    for seed in seeds:
        texts = shown(page, (project.site / f"{seed + 2}-p.html").as_uri(), STATES)
        for state, got in zip(STATES, texts, strict=True):
            truth, whole = expected(seed, state)
            if any(b is not None and a != b for a, b in zip(got, truth, strict=whole)):
                found.append((seed, state, got, truth))
                break
    return len(seeds), found


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for first in range(int(sys.argv[1]), int(sys.argv[2]), 50):
            with tempfile.TemporaryDirectory() as path:
                print(
                    first,
                    *differences(tab, Path(path), range(first, first + 50), "compiled" in sys.argv),
                    flush=True,
                )
