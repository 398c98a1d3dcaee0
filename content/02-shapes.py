import math
from statistics import NormalDist

import example
import numpy as np
from penalties import absolute_fit, huber, huber_fit, pinball, squared_fit
from roles import (
    ABSOLUTE,
    AID,
    ERROR,
    OTHER,
    PREDICTION,
    REFERENCE,
    SQUARED,
    gaps,
    name_lines,
    set_height,
    targets,
)

from explorable import claim, exact, figure, slider

LOOKS = {"squared": SQUARED, "absolute": ABSOLUTE, "Huber": OTHER}
BOLD = {"linewidth": 2.4}

# Three penalties

e = slider(2, -3, 3, step=0.1, label="error $e$")
delta = slider(1.5, 0.5, 2.5, step=0.5, label=r"Huber’s $\delta$")
# `exact` has a claim about constants checked in fractions, as claims about sliders are.
start_error = exact(example.START_W) * example.x + example.START_B - example.y


def penalties(e):
    return np.array([e**2, abs(e), huber(e, delta)])


def pulls(e):
    return np.abs([2 * e, np.sign(e), np.clip(e, -delta, delta)])


claim(
    "CL-010",
    "The starting line’s mean absolute error is 1.5, and its mean squared error 3.75.",
    (abs(start_error).mean() == 1.5) & ((start_error**2).mean() == 3.75),
)
claim(
    "CL-011",
    "Away from zero, a penalty’s steepness is 2|e| (squared), 1 (absolute) or |e| capped at δ "
    "(Huber).",
    abs(abs(penalties(e + 0.001) - penalties(e - 0.001)) / 0.002 - pulls(e)) < 0.001,
    always=True,
)


@figure("FIG-005")
def shapes(cost, pull):
    """Penalty against error: a parabola, a V, and Huber’s curve, round at the bottom with straight
    sides. Then their steepness: a V, a flat line, and a V that levels off. At an error of
    {{ e }} the penalties are {{ penalties(e):.2f }} and the pulls {{ pulls(e):.1f }}."""
    sizes = np.append(0.001, np.arange(1, 33) / 10)
    grid = np.append(-sizes[::-1], sizes)
    for ax, curves in ((cost, penalties), (pull, pulls)):
        for (name, look), curve, now in zip(LOOKS.items(), curves(grid), curves(e), strict=True):
            ax.plot(grid, curve, **look, label=name)
            ax.plot(e, now, "o", color=look["color"])
        ax.axvline(e, color=ERROR, linewidth=1)
        ax.set(xlabel="error $e$", xlim=(-3.2, 3.2))
        ax.legend()
    pull.plot(0, 1, "o", color=ABSOLUTE["color"], markerfacecolor="white", markersize=5)
    set_height(220, cost, pull)
    cost.set(ylabel=r"penalty $\ell$", ylim=(-0.3, 11.5), yticks=[0, 3, 6, 9])
    pull.set(ylabel="strength of pull", ylim=(-0.2, 7.6), yticks=[0, 2, 4, 6])


# One outlier

outlier = slider(17, 1, 19, step=0.2, label="last point")
x = np.array([0.7, 1.8, 2.6, 3.9, 4.7, 5.8, 6.9, 7.7, 9.0])
ordinary = [4.3, 5.6, 5.5, 7.0, 7.0, 8.3, 8.5, 9.5]


def fits(y):
    return [fit(x, y) for fit in (squared_fit, absolute_fit, huber_fit)]


y = np.array([*ordinary, outlier])
lines = fits(y)
slopes = np.array([slope for slope, _ in lines])

# The same three fits at every position of the slider: one row per position.
heights = np.arange(5, 96) / 5
all_y = np.array([[*ordinary, height] for height in heights])
all_lines = np.array([fits(row) for row in all_y])
squared_slope = all_lines[:, 0, 0]
all_errors = all_lines[:, :, :1] * x + all_lines[:, :, 1:] - all_y[:, None]
huber_pulls = np.clip(all_errors[:, 2], -1.5, 1.5)
far = heights >= 13

claim(
    "CL-012",
    "Each step of the outlier changes the squared fit’s slope by the same amount. Once the outlier "
    "is above 13, the absolute and Huber fits stop changing.",
    np.allclose(np.diff(squared_slope), np.diff(squared_slope)[0])
    & (squared_slope[-1] > squared_slope[0])
    & np.allclose(all_lines[far, 1:], all_lines[-1, 1:]),
)
claim(
    "CL-013",
    "Wherever the outlier is, the pulls on the squared fit and on the Huber fit cancel: they "
    "neither lift nor turn the line.",
    np.all(np.round(all_errors[:, 0] @ np.vander(x, 2), 9) == 0)
    & np.all(np.round(huber_pulls @ np.vander(x, 2), 9) == 0),
)
claim(
    "CL-014",
    "A ninth point at (40, 0), far to the right of the rest, turns the absolute fit downhill.",
    absolute_fit(*exact([[*x[:-1], 40], [*ordinary, 0]]))[0] < 0,
)


@figure("FIG-006")
def one_outlier(data, trace):
    """Eight points along a rising line and a ninth at height {{ outlier }}. The squared, absolute
    and Huber fits have slopes {{ slopes:.2f }}. Plotted against the ninth point’s height, the
    squared fit’s slope keeps rising, while the other two are flat except near the trend."""
    ends, looks = np.array([0, 9.8]), LOOKS.values()
    for k, look in enumerate(looks):
        lowest, highest = (np.polyval(all_lines[end, k], ends) for end in (0, -1))
        data.fill_between(ends, lowest, highest, color=look["color"], alpha=0.09, linewidth=0)
        data.plot(ends, np.polyval(lines[k], ends), **look | BOLD)
        trace.plot(heights, all_lines[:, k, 0], **look | BOLD)
        trace.plot(outlier, slopes[k], "o", color=look["color"])
    name_lines(data, 10, [np.polyval(line, 9.8) for line in lines], LOOKS, looks, apart=1.5)
    data.vlines(x[-1], 1, 19, **REFERENCE)
    targets(data, x, y)
    data.text(8.3, 17, "drag me" if outlier == 17 else "", color=AID, ha="right", va="center")
    data.set(xlabel="input $x$", ylabel="target / prediction", xlim=(0, 11.9), ylim=(-0.5, 20.5))
    data.set(xticks=range(0, 11, 2), yticks=range(0, 21, 5), title="Three best lines")
    name_lines(trace, 19.7, all_lines[-1, :, 0], LOOKS, looks, apart=0.1)
    trace.axvline(outlier, **REFERENCE)
    trace.set(xlabel="height of the last point", ylabel="slope of the line")
    trace.set(xlim=(0, 23.5), ylim=(0, 1.6), xticks=range(0, 21, 5), yticks=[0, 0.5, 1])
    trace.set_title("How far each one follows")
    for ax in (data, trace):
        ax.grid(False)


# One prediction for every day

mon = slider(4, 0, 20, step=1, label="Monday")
tue = slider(5, 0, 20, step=1, label="Tuesday")
wed = slider(3, 0, 20, step=1, label="Wednesday")
thu = slider(13, 0, 20, step=1, label="Thursday")
fri = slider(15, 0, 20, step=1, label="Friday")
sales = np.array([mon, tue, wed, thu, fri])
mean, median = sales.mean(), np.median(sales)

# With 21 days, no τ on the slider falls exactly between two of them, so the best bake is unique.
demand = np.array([2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 6, 7, 8, 9, 10, 11, 12, 14, 16, 17, 19])
tau = slider(0.8, 0.05, 0.95, step=0.05, label=r"price of too few, $\tau$")
quantile = demand[math.ceil(21 * tau) - 1]
enough = np.sum(demand <= quantile)


def loss(penalty, guess, sold):
    """Return the mean penalty of a constant prediction, or of each of several."""
    return penalty(np.array(guess)[..., None] - sold).mean(axis=-1)


def tilted(e):
    return pinball(e, tau)


claim(
    "CL-015",
    "At the mean the pulls of the squared errors cancel, so it is the bottom of their bowl.",
    np.sum(2 * (mean - sales)) == 0,
    always=True,
)
claim(
    "CL-016",
    "A step either way from the median raises the mean absolute error.",
    loss(abs, [median - 0.5, median + 0.5], sales) > loss(abs, median, sales),
    always=True,
)
claim(
    "CL-017",
    "A step either way from the τ-quantile raises the mean pinball loss: one more cake gains "
    "less than it costs.",
    (loss(tilted, [quantile - 0.5, quantile + 0.5], demand) > loss(tilted, quantile, demand))
    & (tau * (21 - enough) < (1 - tau) * enough),
    always=True,
    source="koenker1978",
)
# Mean minus median is linear in the sorted sales, so it is largest at one of these extreme weeks.
extremes = exact(20 * np.tri(6, 5, -1))
record = abs(extremes.mean(axis=1) - np.median(extremes, axis=1)).max()
claim(
    "CL-018",
    "With five days’ sales between 0 and 20, the mean and the median are at most 8 apart.",
    record == 8,
)


@figure("FIG-007")
def mean_or_median(data, valley):
    """Five days’ sales: {{ sales }}. Against the prediction, the squared loss is a smooth bowl,
    lowest at the mean, {{ mean:.1f }}. The absolute loss has corners, and is lowest at the median,
    {{ median }}."""
    grid, words = np.linspace(0, 20, 101), [f"mean {mean:.1f}", f"median {median:g}"]
    mean_side = 1 if mean >= median else -1
    for name, penalty, best, word, side in (
        ("squared", np.square, mean, "mean", mean_side),
        ("absolute", abs, median, "median", -mean_side),
    ):
        look = LOOKS[name] | BOLD
        data.plot([-0.4, 4.4], [best, best], **look)
        excess = loss(penalty, grid, sales) - loss(penalty, best, sales)
        valley.plot(grid, excess, **look, label=f"{name} error")
        valley.plot(best, 0, "o", color=look["color"], markerfacecolor="white", zorder=5)
        beside = side * max(0, 2 - abs(mean - median) / 2)
        valley.text(best + beside, -0.6, word, color=look["color"], ha="center")
    name_lines(data, 4.5, [mean, median], words, [SQUARED, ABSOLUTE], apart=2.2)
    targets(data, np.arange(5), sales)
    data.set_xticks(range(5), ["Mon", "Tue", "Wed", "Thu", "Fri"])
    data.set(ylabel="cakes sold", xlim=(-0.4, 5.8), ylim=(-2.4, 22.4), yticks=range(0, 21, 5))
    data.set_title("The best flat line, by each loss")
    valley.set(xlabel="cakes baked", ylabel="loss above its lowest", xticks=range(0, 21, 5))
    valley.set(xlim=(-4, 24), ylim=(-0.9, 4), yticks=range(5))
    valley.legend()
    set_height(220, data, valley)
    for ax in (data, valley):
        ax.grid(False)


@figure("FIG-008")
def tilt(cost, data):
    """A V-shaped penalty whose left arm has steepness {{ tau }} and whose right arm has
    {{ 1 - tau }}. Beside it are 21 days’ sales in rising order. The best prediction is
    {{ quantile }}, which is enough on {{ enough }} of them."""
    corners, days = np.array([-10, 0, 10]), np.arange(21)
    cost.plot(corners, tilted(corners), **OTHER)
    cost.fill_between(corners, tilted(corners), color=OTHER["color"], alpha=0.12, linewidth=0)
    cost.text(-4.5, 10, f"too few: {tau:.2f} each", ha="center")
    cost.text(4.5, 10, f"too many: {1 - tau:.2f} each", ha="center")
    cost.set(xlabel="error $e$, in cakes", ylabel=r"penalty $\ell$", xticks=range(-8, 9, 4))
    cost.set(xlim=(-10, 10), ylim=(0, 11.5), yticks=[0, 4, 8], title="The price of a miss")
    data.axvspan(-0.7, enough - 0.5, color=PREDICTION, alpha=0.08, linewidth=0)
    gaps(data, days, demand, quantile)
    targets(data, days, demand, markersize=5)
    data.axhline(quantile, color=PREDICTION, **BOLD)
    data.set(xlabel="21 days, from quietest to busiest", ylabel="cakes wanted", xticks=[])
    data.set(xlim=(-0.7, 20.7), ylim=(0, 21), yticks=range(0, 21, 5))
    data.set_title(f"Bake {quantile}: enough on {enough / 21:.0%} of days")
    set_height(240, cost, data)
    for ax in (cost, data):
        ax.grid(False)


# Noise

miss = slider(3, -4, 4, step=0.1, label="error $e$")


def gaussian(e):
    return np.exp(-(e**2) / 2)


def laplace(e):
    return np.exp(-abs(e))


claim(
    "CL-019",
    "Minus the logarithm of the Gaussian curve is e²/2, and of the Laplace curve |e|. The first is "
    "the standard normal density, scaled to a peak of 1.",
    np.isclose(-np.log(gaussian(miss)), miss**2 / 2)
    & np.isclose(-np.log(laplace(miss)), abs(miss))
    & all(np.isclose(gaussian(k), NormalDist().pdf(k) / NormalDist().pdf(0)) for k in range(5)),
    always=True,
)


at_start = np.array([*ordinary, 17])


def likeliest(curve):
    """Try slopes and intercepts 0.01 apart for the line that makes the nine points most likely."""
    tried = np.stack(np.meshgrid(np.arange(50, 150), np.arange(150, 450)), -1).reshape(-1, 2) / 100
    return tried[curve(tried @ np.vander(x, 2).T - at_start).prod(axis=1).argmax()]


claim(
    "CL-020",
    "For the nine points with the outlier, a search for the likeliest line finds the squared fit "
    "under Gaussian noise and the absolute fit under Laplace noise, to within 0.05.",
    np.allclose([likeliest(gaussian), likeliest(laplace)], fits(at_start)[:2], atol=0.05),
)


@figure("FIG-009")
def noise(likely, cost):
    """A Gaussian bell, and a Laplace curve with a sharp peak and heavier tails. Minus their
    logarithms are a parabola and a V. At an error of {{ miss }} these are {{ miss**2 / 2:.2f }}
    and {{ abs(miss):.2f }}."""
    grid = np.linspace(-4.2, 4.2, 85)
    for curve, look, name, formula in (
        (gaussian, SQUARED, "Gaussian", "$e^2/2$"),
        (laplace, ABSOLUTE, "Laplace", "$|e|$"),
    ):
        likely.plot(grid, curve(grid), **look, label=name)
        likely.plot(miss, curve(miss), "o", color=look["color"])
        cost.plot(grid, -np.log(curve(grid)), **look, label=f"{name}: {formula}")
        cost.plot(miss, -np.log(curve(miss)), "o", color=look["color"])
    set_height(220, likely, cost)
    for ax in (likely, cost):
        ax.axvline(miss, color=ERROR, linewidth=1)
        ax.set(xlabel="error $e$", xlim=(-4.2, 4.2))
        ax.legend()
    likely.set(ylabel="relative likelihood", ylim=(-0.04, 1.25), yticks=[0, 0.5, 1])
    cost.set(ylabel="surprise", ylim=(-0.35, 10.5), yticks=range(0, 9, 2))
