import numpy as np
from lossmath import (
    Absolute,
    Entropy,
    GridBelief,
    Linex,
    Precautionary,
    Relative,
    Squared,
    SquaredLog,
    Weighted,
)
from roles import (
    ABSOLUTE,
    AID,
    ERROR,
    OTHER,
    PREDICTION,
    REFERENCE,
    SQUARED,
    TARGET,
    predictions,
    set_height,
)
from scipy import optimize, special

from explorable import choice, claim, figure, slider

TRUE_RATE = 1.5
times = np.loadtxt("data/exponential.csv", skiprows=1)
running_time = np.append(0, np.cumsum(times))
A, B = 2 + len(times), 1 + running_time[-1]

# Candidate rates from 0.04 to 30, evenly spaced in their logarithm.
nodes = np.exp(0.03 * np.arange(-107, 114))
rates = np.arange(0, 501, 4) / 100
RATE_AXIS = r"failure rate $\theta$, per year"


def gamma(a, b):
    """Gamma(a, b) on the nodes. A node’s cell is as wide as θ, hence θ^a and not θ^(a − 1)."""
    return GridBelief(nodes, nodes**a * np.exp(-b * nodes))


def density(theta, a, b):
    return b**a * theta ** (a - 1) * np.exp(-b * theta) / special.gamma(a)


def linex_formula(c, a, b):
    return a / c * np.log1p(c / b) if c else a / b


def formulas(a, b):
    """The estimates under Gamma(a, b) in closed form, for the losses that have no setting."""
    return {
        "precautionary": np.sqrt(a * (a + 1)) / b,
        "squared": a / b,
        "absolute": special.gammaincinv(a, 0.5) / b,
        "squared log": np.exp(special.digamma(a)) / b,
        "weighted": (a - 1) / b,
        "relative": (a - 2) / b,
    }


def entropy_formula(q):
    return special.poch(A, -q) ** (-1 / q) / B if q else formulas(A, B)["squared log"]


LOSSES = {
    "precautionary": Precautionary(),
    "squared": Squared(),
    "absolute": Absolute(),
    "squared log": SquaredLog(),
    "weighted": Weighted(),
    "relative": Relative(),
}
posterior = gamma(A, B)
known = formulas(A, B)
mean, median = known["squared"], known["absolute"]


# From prior to posterior

n = slider(20, 0, 20, step=1, label="pumps tested", play=True)
guess = slider(2, 1, 3, step=0.1, label="prior’s guess")
worth = slider(2, 2, 10, step=1, label="prior’s weight")
years = running_time[n]
a, b = worth + n, worth / guess + years

points = np.array([0.5, 1, 2, 4])
by_bayes = points * np.exp(-points) * np.prod([points * np.exp(-points * t) for t in times], axis=0)
by_formula = points ** (A - 1) * np.exp(-B * points)
claim(
    "CL-039",
    "The Gamma(2, 1) prior, times the likelihood of each of the 20 lifetimes, "
    "is the Gamma(22, 11.815635) posterior.",
    np.allclose(np.log(by_bayes), np.log(by_formula)) & np.allclose([A, B], [22, 11.815635]),
)


@figure("FIG-020")
def learning(data, belief):
    """Bars show the lifetimes of {{ n }} pumps, {{ years:.2f }} years in all. Beside them are
    the prior, with a mean of {{ guess }} failures a year, and the posterior, with a mean of
    {{ a / b:.2f }} and a standard deviation of {{ np.sqrt(a) / b:.2f }}."""
    pumps = np.arange(1, 21)
    data.bar(pumps, times, color=AID, alpha=0.18)
    data.bar(pumps[:n], times[:n], color=TARGET)
    data.set(xlim=(0.2, 20.8), ylim=(0, 3), xticks=[1, 5, 10, 15, 20], yticks=range(4))
    data.set(xlabel="pump", ylabel="lifetime, in years", title=f"Running time: {years:.2f} years")

    prior = density(rates, worth, worth / guess)
    belief.plot(rates, prior, color=AID, linestyle="--", label="prior")
    belief.plot(rates, density(rates, a, b), color=TARGET, label="posterior")
    belief.fill_between(rates, density(rates, a, b), color=AID, alpha=0.15, linewidth=0)
    belief.set(xlim=(0, 5), ylim=(0, 1.65), yticks=[], xlabel=RATE_AXIS, ylabel="plausibility")
    belief.legend()
    set_height(220, data, belief)


# Expected loss

d = slider(1.2, 1, 2.8, step=0.01, label="your estimate $d$")
kind = choice({"squared": 2, "absolute": 1}, label="loss")


def penalty(d, theta):
    return abs(d - theta) ** kind


def expected_losses(d):
    """The expected absolute and squared errors under the posterior, in closed form."""
    below, moment = special.gammainc(A, B * d), mean * special.gammainc(A + 1, B * d)
    return d * (2 * below - 1) + mean - 2 * moment, (d - mean) ** 2 + A / B**2


tried = np.arange(100, 281) / 100
curve = np.round(expected_losses(tried), 5)[kind - 1]
expected = np.interp(d, tried, curve)
lowest = tried[curve.argmin()]
advice = "Go higher." if d < lowest else "Go lower." if d > lowest else "That is the lowest."

claim(
    "CL-040",
    "The penalty, averaged over the grid of rates, is the expected loss to within 0.001. "
    "Squared loss is lowest at the posterior mean, and absolute loss at the median.",
    np.isclose(posterior.expect(lambda theta: penalty(d, theta)), expected, atol=0.001)
    & (lowest == round(mean if kind == 2 else median, 2)),
    always=True,
)


@figure("FIG-021")
def expected_loss(belief, score):
    """The {{ kind.name }} penalty for an estimate of {{ d }} is drawn over the posterior. Their
    product has an area of {{ expected:.5f }}, the expected loss. Against the estimate, expected
    loss is a valley with its floor at {{ lowest }}."""
    theta = np.arange(40, 361, 2) / 100
    height, cost = density(theta, A, B), penalty(d, theta)
    belief.plot(theta, height, color=TARGET)
    colour = SQUARED["color"] if kind == 2 else ABSOLUTE["color"]
    belief.plot(theta, cost, color=colour)
    belief.fill_between(theta, height * cost, color=ERROR, alpha=0.3, linewidth=0)
    belief.axvline(d, color=PREDICTION)
    belief.set(xlim=(0.4, 3.6), ylim=(0, 1.6), yticks=[], xticks=[1, 2, 3], xlabel=RATE_AXIS)
    belief.spines["left"].set_visible(False)
    belief.set_title("Posterior × penalty = shaded shape")

    score.plot(tried, curve, color=colour)
    predictions(score, d, expected)
    score.set(xlim=(0.9, 2.9), ylim=(0, 1.15), xlabel="your estimate $d$", ylabel="expected loss")
    score.set_title(f"Shaded area: {expected:.5f}. {advice}")
    set_height(240, belief, score)


# Unequal prices


def chance_below(estimate):
    return np.interp(estimate, nodes, np.cumsum(posterior.weights) - posterior.weights / 2)


def dearer(tilt, high, low, ratio):
    """Say which of two mistakes costs more, given the ratio of the high one’s price to the low."""
    which, times = high if tilt > 0 else low, max(ratio, 1 / ratio)
    return f"{which} costs {times:.1f} times as much" if tilt else "Both cost the same"


def draw_prices(ax, cost, miss, tilt, top):
    """A penalty, and the prices of two equal and opposite misses, with the dearer one coloured."""
    errors = miss * np.linspace(-1.6, 1.6, 81)
    ax.plot(errors, cost(errors), **OTHER)
    for side in (-1, 1):
        colour = ERROR if side * tilt > 0 else AID
        ax.bar(side * miss, cost(side * miss), 0.3 * miss, color=colour, alpha=0.45)
    ax.set(xlim=(-1.6 * miss, 1.6 * miss), ylim=(0, top), xlabel="your estimate")
    ax.set(ylabel=r"penalty $\ell$", yticks=[])
    set_height(250, ax)


def draw_estimate(ax, estimate, tilt):
    """The posterior, cut at the estimate, with the side of the dearer mistake coloured."""
    too_high = chance_below(estimate)
    for ends, dear, edge, align, words in (
        ((0.6, estimate), tilt > 0, 0.6, "left", f"{too_high:.0%} risk of\nbeing too high"),
        ((estimate, 3.4), tilt < 0, 3.4, "right", f"{1 - too_high:.0%} risk of\nbeing too low"),
    ):
        theta = np.linspace(*ends, 60)
        height = density(theta, A, B)
        ax.plot(theta, height, color=TARGET)
        colour = ERROR if dear else AID
        ax.fill_between(theta, height, color=colour, alpha=0.45 if dear else 0.15, linewidth=0)
        ax.text(edge, 0.8, words, ha=align)
    ax.vlines(mean, 0, 1.22, **REFERENCE)
    beside = 0.17 if estimate < mean + 1e-6 else -0.17
    ax.text(mean + beside, 1.12, "mean", color=AID, ha="center")
    ax.vlines(estimate, 0, 1.3, color=PREDICTION, linewidth=2.6)
    ax.text(estimate, 1.36, f"best estimate {estimate:.2f}", color=PREDICTION, ha="center")
    ax.spines["left"].set_visible(False)
    ax.set(xlim=(0.6, 3.4), ylim=(0, 1.5), yticks=[], xticks=[1, 1.5, 2, 2.5, 3])
    ax.set_xlabel(r"true failure rate $\theta$, per year")
    ax.grid(False)
    set_height(250, ax)


c = slider(3, -5, 5, step=0.25, label="tilt $c$")
linex = Linex(c)
linex_best = linex.estimator(posterior)
under, over = linex.scaled_penalty(np.array([-0.5, 0.5]), 0)

claim(
    "CL-041",
    "A positive c makes overestimates dearer and puts the LINEX estimate below the mean; a "
    "negative c does the opposite. The grid’s estimate is (a/c) log(1 + c/b), the mean at c = 0.",
    np.isclose(linex_best, linex_formula(c, A, B))
    & (np.sign(np.round(over - under, 9)) == np.sign(c))
    & (np.sign(np.round(mean - linex_best, 6)) == np.sign(c)),
    always=True,
)
claim(
    "CL-042",
    "Varian proposed the LINEX loss for valuing property; Zellner developed its Bayes estimates.",
    source=["varian1975", "zellner1986"],
)


@figure("FIG-022")
def prices(cost, belief):
    """With a tilt of {{ c }}, an estimate 0.5 too low costs {{ under:.2f }} and one 0.5 too high
    costs {{ over:.2f }}. On the unchanged posterior, whose mean is {{ mean:.2f }}, the best
    estimate is {{ linex_best:.2f }}."""
    draw_prices(cost, lambda error: linex.scaled_penalty(error, 0), 0.5, c, top=0.42)
    cost.set_xticks([-0.5, 0, 0.5], ["0.5 too low", "exact", "0.5 too high"])
    cost.set_title(dearer(c, "Too high", "Too low", over / under))
    draw_estimate(belief, linex_best, c)


q = slider(2, -4, 4, step=0.25, label="tilt $q$")
entropy = Entropy(q)
entropy_best = entropy.estimator(posterior)
half, double = entropy.scaled_penalty(np.array([0.5, 2]), 1)

claim(
    "CL-043",
    "A positive q makes doubling dearer than halving and puts the entropy estimate below the "
    "geometric mean; a negative q does the opposite. The grid’s estimate matches the closed form.",
    np.isclose(entropy_best, entropy_formula(q))
    & (np.sign(np.round(double - half, 9)) == np.sign(q))
    & (np.sign(np.round(known["squared log"] - entropy_best, 6)) == np.sign(q)),
    always=True,
)
claim(
    "CL-044",
    "The entropy estimate is the mean at q = −1, the precautionary estimate at q = −2, "
    "and the weighted estimate at q = 1.",
    np.allclose(
        [Entropy(each).estimator(posterior) for each in (-1, -2, 1)],
        [mean, known["precautionary"], known["weighted"]],
    ),
)


@figure("FIG-023")
def ratios(cost, belief):
    """With a tilt of {{ q }}, an estimate of half the truth costs {{ half:.2f }} and one of double
    the truth costs {{ double:.2f }}. The best estimate is {{ entropy_best:.2f }}, against a
    posterior mean of {{ mean:.2f }}."""
    draw_prices(cost, lambda doublings: entropy.scaled_penalty(2.0**doublings, 1), 1, q, top=0.9)
    cost.set_xticks([-1, 0, 1], ["half the truth", "exact", "double"])
    cost.set_title(dearer(q, "Double", "Half", double / half))
    draw_estimate(belief, entropy_best, q)


# Every loss at once

fine = np.arange(1, 6001) / 1000
fine_posterior = GridBelief(fine, fine ** (A - 1) * np.exp(-B * fine))


def search(penalty):
    """The estimate with the least expected penalty, found without any formula for it."""

    def risk(d):
        return fine_posterior.expect(lambda theta: penalty(d, theta))

    return round(optimize.minimize_scalar(risk, bounds=(1, 3), options={"xatol": 1e-7}).x, 3)


every_loss = [*LOSSES.values(), Linex(0.5), Linex(-0.5), Entropy(0.5), Entropy(-0.5)]
linex_known = [linex_formula(each, A, B) for each in (0.5, -0.5)]
entropy_known = [entropy_formula(each) for each in (0.5, -0.5)]
searched = [search(loss.penalty) for loss in every_loss]
estimators = [round(loss.estimator(fine_posterior), 3) for loss in every_loss]
closed_forms = np.round([*known.values(), *linex_known, *entropy_known], 3)

claim(
    "CL-045",
    "For each loss (precautionary, squared, absolute, squared log, weighted, relative, and LINEX "
    "and entropy at ±0.5), a numerical search for the least posterior expected loss lands on its "
    "estimator and on the closed form, to three decimals.",
    np.allclose(searched, estimators) & np.allclose(searched, closed_forms),
)

size = slider(5, 3, 20, step=1, label="pumps tested", play=True)
tilt = slider(0.5, -2, 2, step=0.25, label="LINEX tilt $c$")
size_a, size_b = 2 + size, 1 + running_time[size]
early = gamma(size_a, size_b)
estimates = np.array([loss.estimator(early) for loss in LOSSES.values()])
tilted = Linex(tilt).estimator(early)
sizes = np.arange(3, 21)
by_size = np.transpose(list(formulas(2 + sizes, 1 + running_time[sizes]).values()))
spread = by_size.max(axis=1) / by_size.min(axis=1) - 1

claim(
    "CL-046",
    "At every sample size, the grid’s estimates match the closed forms to within 0.001.",
    np.allclose(estimates, by_size[size - 3], atol=0.001)
    & np.isclose(tilted, linex_formula(tilt, size_a, size_b), atol=0.001),
    always=True,
)
claim(
    "CL-047",
    "Among the six losses without a tilt, the ratio of the highest estimate to the lowest falls "
    "with every pump. With all 20 pumps, every one of the six is above the true rate.",
    np.all(np.diff(spread) < 0) & np.all(by_size[-1] > TRUE_RATE),
)


@figure("FIG-024")
def agreement(bars, sweep):
    """After {{ size }} pumps, the precautionary, squared, absolute, squared log, weighted and
    relative losses give {{ estimates:.2f }}; the true rate is 1.5. The LINEX estimate falls as
    its tilt rises, crosses the mean at zero, and is {{ tilted:.2f }} at a tilt of {{ tilt }}."""
    values = np.append(estimates, tilted)
    bars.barh(np.arange(7), values, height=0.62, color=PREDICTION, alpha=0.35)
    for row, value in enumerate(values):
        bars.text(0.08, row, f"{value:.2f}", va="center")
    bars.axvline(TRUE_RATE, color=TARGET, linewidth=1.2)
    bars.text(TRUE_RATE + 0.07, -0.8, "true rate", va="center")
    bars.set_yticks(np.arange(7), [*LOSSES, "LINEX"])
    bars.set(xlim=(0, 4.6), ylim=(6.6, -1.2), xticks=range(5), xlabel="best estimate")
    bars.grid(False)

    across = np.arange(-8, 9) / 4
    sweep.plot(
        across, [linex_formula(each, size_a, size_b) for each in across], **OTHER, label="LINEX"
    )
    sweep.axhline(size_a / size_b, **SQUARED, linewidth=1, label="mean")
    predictions(sweep, tilt, tilted)
    sweep.set(xlim=(-2.15, 2.15), ylim=(1, 4.6), yticks=range(1, 5))
    sweep.set(xlabel="LINEX tilt $c$", ylabel="best estimate")
    sweep.legend()
    set_height(250, bars, sweep)


# Statements that are often got wrong

claim(
    "CL-048",
    "Under the relative loss, 1/E[1/θ] has a higher expected loss than E[1/θ]/E[1/θ²]. "
    "Under the weighted loss, √E[θ²] has a higher one than 1/E[1/θ].",
    fine_posterior.expect(lambda theta: Relative().penalty(known["weighted"], theta))
    > fine_posterior.expect(lambda theta: Relative().penalty(known["relative"], theta))
    and fine_posterior.expect(lambda theta: Weighted().penalty(known["precautionary"], theta))
    > fine_posterior.expect(lambda theta: Weighted().penalty(known["weighted"], theta)),
    source="tkapprox2026",
)
claim(
    "CL-049",
    "The general entropy penalty of a wrong estimate is positive, so divided by a negative q it "
    "is negative. The posterior’s geometric mean is below its median.",
    np.all(Entropy(-0.5).penalty(np.array([0.5, 0.9, 1.1, 2]), 1) / -0.5 < 0)
    & (known["squared log"] < median),
)

# Over repeated tests, the running time of 20 pumps follows Gamma(20, the true rate).
totals = np.arange(1, 601) / 10
repeats = GridBelief(totals, totals**19 * np.exp(-TRUE_RATE * totals))
average_estimate = repeats.expect(lambda total: A / (1 + total))
claim(
    "CL-050",
    "Over repeated tests of 20 pumps with a true rate of 1.5, the posterior mean averages 1.60.",
    round(average_estimate, 2) == 1.6,
)


# Two unknowns

lives = np.loadtxt("data/weibull.csv", skiprows=1)


def log_height(shape, scale):
    """The log of the Weibull likelihood times two Gamma(2, 1) priors."""
    prior = np.log(shape * scale) - shape - scale
    return prior + sum(
        np.log(shape / t) + shape * np.log(t / scale) - (t / scale) ** shape for t in lives
    )


shapes, scales = np.arange(4, 61) / 15, np.arange(12, 161) / 40
top = optimize.minimize(lambda pair: -log_height(*pair), [2, 1], bounds=[(1, 3), (0.5, 2)])
peak = np.round(top.x, 3)
hill = np.exp(log_height(shapes, scales[:, None]) - log_height(*peak))
shape_belief = GridBelief(shapes, hill.sum(axis=0))
scale_belief = GridBelief(scales, hill.sum(axis=1))
means = [Squared().estimator(belief) for belief in (shape_belief, scale_belief)]

shape = slider(1.2, 0.8, 3, step=0.02, label="shape")
scale = slider(1.2, 0.55, 1.5, step=0.01, label="scale")
plausibility = np.exp(log_height(shape, scale) - log_height(*peak))

claim(
    "CL-051",
    "The Weibull posterior has means 1.7575 and 0.9502. Its peak is at a smaller scale, 0.912.",
    np.allclose(means, [1.757497, 0.950192], atol=5e-5) & (peak[1] == 0.912),
)


@figure("FIG-025")
def two_unknowns(belief, data):
    """Contours mark a hill of plausibility over shape and scale, with its mean at
    {{ means[0]:.2f }} and {{ means[1]:.2f }}. A dot at shape {{ shape }} and scale {{ scale }}, at
    {{ plausibility:.0%}} of the peak’s height, gives the survival curve drawn over the data."""
    rings = belief.contour(shapes, scales, hill, [0.01, 0.1, 0.4, 0.8], colors=AID, linewidths=0.5)
    for (ring,) in rings.allsegs:
        belief.fill(*ring.T, color=AID, alpha=0.08, linewidth=0)
    belief.plot(*means, "x", color=PREDICTION, markeredgewidth=1.6)
    belief.plot(*peak, "+", color=TARGET, markersize=8)
    predictions(belief, shape, scale)
    belief.set(xlim=(0.7, 3.1), ylim=(0.5, 1.55), xlabel="shape", ylabel="scale")
    belief.set_title(f"Plausibility: {plausibility:.0%} of the peak")
    belief.grid(False)

    age = np.arange(0, 101) / 40
    still_running = np.append(np.arange(20, -1, -1), 0) / 20
    data.step([0, *np.sort(lives), 2.5], still_running, where="post", color=TARGET, label="data")
    data.plot(age, np.exp(-((age / scale) ** shape)), color=PREDICTION, label="model")
    data.set(xlim=(0, 2.5), ylim=(-0.02, 1.02), xlabel="age, in years", ylabel="share running")
    data.legend()
