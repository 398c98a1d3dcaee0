"""scipy.integrate: quadrature, and differential equations by Dormand and Prince's pair."""

import math
from typing import Any

import numpy as np

from explorable.library.registry import stands_for
from explorable.library.roots import brentq

_GAUSS = list(zip(*(part.tolist() for part in np.polynomial.legendre.leggauss(10)), strict=True))
# The weight of each stage in the solution between two steps, as a polynomial in the fraction gone.
_BETWEEN = np.array(
    [
        [1, -8048581381 / 2820520608, 8663915743 / 2820520608, -12715105075 / 11282082432],
        [0, 131558114200 / 32700410799, -68118460800 / 10900136933, 87487479700 / 32700410799],
        [0, -1754552775 / 470086768, 14199869525 / 1410260304, -10690763975 / 1880347072],
        [0, 127303824393 / 49829197408, -318862633887 / 49829197408, 701980252875 / 199316789632],
        [0, -282668133 / 205662961, 2019193451 / 616988883, -1453857185 / 822651844],
        [0, 40617522 / 29380423, -110615467 / 29380423, 69997945 / 29380423],
    ]
).tolist()


@stands_for("scipy.integrate.quad", tolerance=1e-5)
def quad(
    func: Any,
    a: float,
    b: float,
    args: Any = (),
    epsabs: float = 0,
    epsrel: float = 0,
    limit: int = 0,
) -> Any:
    """Keep halving the piece on which Gauss's rule and its two halves differ most."""
    extra = args if isinstance(args, tuple) else (args,)
    low, high, endless = a, b, math.isinf(a) or math.isinf(b)
    centre = a if math.isfinite(a) else b if math.isfinite(b) else 0
    if endless:
        low, high = (math.copysign(1, end) if math.isinf(end) else 0 for end in (a, b))

    def height(t: float) -> Any:
        rest = 1 - abs(t)
        return (
            float(func(centre + t / rest, *extra)) / (rest * rest)
            if endless
            else float(func(t, *extra))
        )

    def area(p: float, q: float) -> float:
        return float(
            sum(weight * height((p + q) / 2 + x * (q - p) / 2) for x, weight in _GAUSS)
            * (q - p)
            / 2
        )

    def piece(p: float, q: float, whole: float) -> Any:
        left, right = area(p, (p + q) / 2), area((p + q) / 2, q)
        return abs(left + right - whole), p, q, left, right

    pieces = [piece(low, high, area(low, high))]
    for _ in range(300):
        total, error = sum(p[3] + p[4] for p in pieces), sum(p[0] for p in pieces)
        worst = max(range(len(pieces)), key=lambda k: pieces[k][0])
        _, p, q, left, right = pieces[worst]
        if not error > 1e-11 * abs(total) + 1e-14 or abs(q - p) < 1e-12 * abs(q):
            break
        pieces[worst : worst + 1] = [piece(p, (p + q) / 2, left), piece((p + q) / 2, q, right)]
    return total, error


def _size(values: Any, scale: Any) -> float:
    total = 0.0
    for k in range(len(values)):
        total += (values[k] / scale[k]) ** 2
    return math.sqrt(total / len(values)) if total < math.inf else total


def _first_step(rate: Any, t: float, y: Any, f: Any, span: float, scale: Any) -> float:
    """Hairer, Nørsett and Wanner's guess."""
    size, speed = _size(y, scale), _size(f, scale)
    trial = math.copysign(
        min(1e-6 if min(size, speed) < 1e-5 else 0.01 * size / speed, abs(span)), span
    )
    later = rate(t + trial, [y[k] + trial * f[k] for k in range(len(y))])
    most = max(speed, _size([later[k] - f[k] for k in range(len(y))], scale) / abs(trial))
    guess = max(1e-6, abs(trial) * 1e-3) if most <= 1e-15 else (0.01 / most) ** 0.2
    return float(min(100 * abs(trial), guess, abs(span)))


def _step(rate: Any, t: float, y: Any, a: Any, h: float) -> Any:
    """Return the new state, its error, and the stages that the states between are made from."""
    each = range(len(y))
    b = rate(t + h / 5, [y[k] + a[k] / 5 * h for k in each])
    c = rate(t + 0.3 * h, [y[k] + (3 / 40 * a[k] + 9 / 40 * b[k]) * h for k in each])
    d = rate(
        t + 0.8 * h, [y[k] + (44 / 45 * a[k] - 56 / 15 * b[k] + 32 / 9 * c[k]) * h for k in each]
    )
    e = rate(
        t + 8 / 9 * h,
        [
            y[k]
            + (19372 / 6561 * a[k] - 25360 / 2187 * b[k] + 64448 / 6561 * c[k] - 212 / 729 * d[k])
            * h
            for k in each
        ],
    )
    f = rate(
        t + h,
        [
            y[k]
            + (
                9017 / 3168 * a[k]
                - 355 / 33 * b[k]
                + 46732 / 5247 * c[k]
                + 49 / 176 * d[k]
                - 5103 / 18656 * e[k]
            )
            * h
            for k in each
        ],
    )
    new = [
        y[k]
        + (
            35 / 384 * a[k]
            + 500 / 1113 * c[k]
            + 125 / 192 * d[k]
            - 2187 / 6784 * e[k]
            + 11 / 84 * f[k]
        )
        * h
        for k in each
    ]
    g = rate(t + h, new)
    error = [
        (
            71 / 16695 * c[k]
            - 71 / 57600 * a[k]
            - 71 / 1920 * d[k]
            + 17253 / 339200 * e[k]
            - 22 / 525 * f[k]
            + g[k] / 40
        )
        * h
        for k in each
    ]
    return new, error, [a, c, d, e, f, g]


def _between(piece: Any, t: float) -> Any:
    start, h, y, stages = piece
    x, found = (t - start) / h, y[:]
    for stage in range(6):
        p, q, r, s = _BETWEEN[stage]
        weight, slopes = h * x * (p + x * (q + x * (r + x * s))), stages[stage]
        for k in range(len(y)):
            found[k] = found[k] + weight * slopes[k]
    return found


class Solution:
    def __init__(self, events: int) -> None:
        self.t: Any = []
        self.y: Any = []
        self.t_events: Any = [[] for _ in range(events)] or None
        self.y_events: Any = [[] for _ in range(events)] or None
        self.pieces: list[Any] = []
        self.status, self.nfev, self.success = 0, 0, True

    def sol(self, t: Any) -> Any:
        sign = math.copysign(1, self.pieces[0][1])
        places = np.searchsorted([sign * piece[0] for piece in self.pieces], sign * np.ravel(t))
        states = [
            _between(self.pieces[max(k - 1, 0)], at)
            for k, at in zip(places, np.ravel(t), strict=True)
        ]
        return np.transpose(states) if np.ndim(t) else np.array(states[0])


@stands_for("scipy.integrate.solve_ivp", tolerance=1e-6)
def solve_ivp(
    fun: Any,
    t_span: Any,
    y0: Any,
    method: str = "RK45",
    t_eval: Any = None,
    dense_output: bool = False,
    events: Any = None,
    *,
    args: Any = (),
    rtol: float = 1e-3,
    atol: Any = 1e-6,
    max_step: float = math.inf,
) -> Any:
    """It takes SciPy's steps for RK45. With a fine tolerance, it stands for other methods."""
    if method != "RK45":
        assert rtol <= 1e-6
        rtol, atol = rtol / 10, np.divide(atol, 10)
    assert not np.iscomplexobj(y0)
    watched = [] if events is None else [events] if callable(events) else list(events)
    found, extra = Solution(len(watched)), args or ()

    def rate(t: float, y: Any) -> Any:
        found.nfev += 1
        slope = fun(t, np.array(y), *extra)
        return slope if isinstance(slope, list) else list(np.full(len(y), slope, float))

    t, end, y = float(t_span[0]), float(t_span[1]), list(np.asarray(y0, float))
    floor, sign, f = list(np.full(len(y), atol, float)), math.copysign(1, end - t), rate(t, y)
    wanted = None if t_eval is None else list(t_eval)
    found.t, found.y = ([t], [y]) if wanted is None else ([], [])
    size = _first_step(rate, t, y, f, end - t, [floor[k] + abs(y[k]) * rtol for k in range(len(y))])
    levels, retried = [event(t, np.array(y), *extra) for event in watched], False
    while t != end and not found.status:
        reached = t + sign * min(size, max_step)
        reached = end if sign * (reached - end) > 0 else reached
        h = reached - t
        if retried and abs(h) < 2e-15 * abs(t) + 1e-300:
            found.status, found.success = -1, False
            break
        new, errors, stages = _step(rate, t, y, f, h)
        scale = [
            floor[k] + rtol * (abs(y[k]) if abs(y[k]) > abs(new[k]) else abs(new[k]))
            for k in range(len(y))
        ]
        error = _size(errors, scale)
        growth = 0.9 * error**-0.2 if error else 10
        if not error < 1:
            size, retried = abs(h) * (growth if growth > 0.2 else 0.2), True
            continue
        size, retried, piece = abs(h) * min(1 if retried else 10, growth), False, (t, h, y, stages)
        found.pieces.append(piece)
        if watched:
            before, levels = levels, [event(reached, np.array(new), *extra) for event in watched]
            stop = _note_events(found, watched, before, levels, piece, extra)
            reached, new = (stop, _between(piece, stop)) if found.status else (reached, new)
        t, y, f = reached, new, stages[-1]
        if wanted is None:
            found.t.append(t)
            found.y.append(y)
        while wanted and len(found.t) < len(wanted) and sign * (wanted[len(found.t)] - t) <= 0:
            found.y.append(_between(piece, wanted[len(found.t)]))
            found.t.append(wanted[len(found.t)])
    found.t, found.y = np.array(found.t), np.transpose(found.y)
    if watched:
        found.t_events, found.y_events = (
            [np.array(x) for x in kind] for kind in (found.t_events, found.y_events)
        )
    return found


def _note_events(
    found: Solution, events: Any, before: Any, after: Any, piece: Any, extra: Any
) -> Any:
    """Note each crossing in a step, up to one that ends the run; return the time of that one."""
    start, h, crossings = piece[0], piece[1], []
    for k, event in enumerate(events):
        direction = getattr(event, "direction", 0)
        if (before[k] <= 0 <= after[k] and direction >= 0) or (
            before[k] >= 0 >= after[k] and direction <= 0
        ):
            at = brentq(
                lambda t, event=event: event(t, np.array(_between(piece, t)), *extra),
                start,
                start + h,
                xtol=9e-16,
            )
            crossings.append((at * h, at, k))
    for _, at, k in sorted(crossings):
        found.t_events[k].append(at)
        found.y_events[k].append(_between(piece, at))
        if 0 < getattr(events[k], "terminal", 0) <= len(found.t_events[k]):
            found.status = 1
            return at
    return None


@stands_for("scipy.integrate.odeint", tolerance=1e-5)
def odeint(
    func: Any,
    y0: Any,
    t: Any,
    args: Any = (),
    *,
    rtol: float = 1.5e-8,
    atol: float = 1.5e-8,
    tfirst: bool = False,
) -> Any:
    """SciPy's takes other steps, so the two agree as far as its tolerance goes."""
    rate = func if tfirst else lambda t, y, *extra: func(y, t, *extra)
    found = solve_ivp(
        rate, (t[0], t[-1]), np.atleast_1d(y0), t_eval=t, args=args, rtol=rtol / 10, atol=atol / 10
    )
    if not found.success:
        raise ValueError
    return found.y.T
