import numpy as np
from roles import (
    ABSOLUTE,
    AID,
    ERROR,
    HINGE,
    OTHER,
    PREDICTION,
    REFERENCE,
    SQUARED,
    gaps,
    predictions,
    set_height,
    targets,
)

from explorable import choice, claim, figure, slider


def brier(p, y):
    return (p - y) ** 2


def absolute(p, y):
    return abs(p - y)


def log_loss(p, y):
    return -y * np.log(p) - (1 - y) * np.log(1 - p)


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


# One forecast

p = slider(0.7, 0.01, 0.99, step=0.01, label="forecast $p$")
rain = choice({"rain": 1, "dry": 0}, label="what happened")
given = p if rain else 1 - p

claim(
    "CL-021",
    "The Brier score is at most 1. Log loss grows by log 10 each time that the probability given "
    "to the outcome is divided by 10, and so has no upper limit.",
    (brier(p, rain) <= 1) & np.isclose(log_loss(given / 10, 1) - log_loss(p, rain), np.log(10)),
    always=True,
)


@figure("FIG-010")
def one_forecast(ax):
    """Two penalties against the forecast chance of rain. Both fall to zero as the forecast nears
    what happened. At the wrong end the Brier score reaches 1 and log loss shoots upwards. At
    {{ p }} they are {{ brier(p, rain):.2f }} and {{ log_loss(p, rain):.2f }}."""
    grid = sigmoid(np.linspace(-5.5, 5.5, 89))
    for score, look, name in ((brier, SQUARED, "Brier score"), (log_loss, OTHER, "log loss")):
        ax.plot(grid, score(grid, rain), **look, label=name)
        ax.plot(p, score(p, rain), "o", color=look["color"])
    ax.axvline(p, color=PREDICTION, linewidth=1)
    targets(ax, rain, 0)
    ax.axhline(1, **REFERENCE)
    paper = {"color": "white", "pad": 0}
    ax.text(0.5, 1.2, "Brier ceiling", color=AID, ha="center", bbox=paper)
    ax.set(xlabel="forecast chance of rain, $p$", ylabel=r"penalty $\ell$")
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.2, 5.5), yticks=range(6))
    ax.legend()


# Many forecasts

r = slider(0.7, 0.05, 0.95, step=0.05, label="true chance $r$")
said = slider(0.9, 0.01, 0.99, step=0.01, label="your forecast $p$")


def expected(score, p):
    return r * score(p, 1) + (1 - r) * score(p, 0)


forecasts = np.arange(1, 100) / 100
certainties = np.array([0, 1])
boldest = certainties[abs(certainties - r) < 0.5]  # the nearer one; at even chances, neither

claim(
    "CL-022",
    "The expected Brier score and the expected log loss are lowest when the forecast is the "
    "true chance.",
    (forecasts[expected(brier, forecasts).argmin()] == r)
    & (forecasts[expected(log_loss, forecasts).argmin()] == r),
    always=True,
    source="gneiting2007",
)
claim(
    "CL-023",
    "The expected absolute error falls all the way to a forecast of 1 if rain is more likely than "
    "not, and to 0 if it is less likely. At even chances, every forecast scores the same.",
    np.sign(np.diff(expected(absolute, np.arange(21) / 20))) == np.sign(0.5 - r),
    always=True,
)


@figure("FIG-011")
def honesty(ax):
    """Three expected penalties against the forecast, when the true chance is {{ r }}. Log loss
    and the Brier score are bowls with their lowest points at {{ r }}. Absolute error is a
    straight line."""
    grid = np.concatenate([[0.001], forecasts, [0.999]])
    top = max(1.9, 1.25 * expected(log_loss, said))  # a bad forecast needs more room
    for score, look, name, best in (
        (brier, SQUARED, "Brier", r),
        (log_loss, OTHER, "log loss", r),
        (absolute, ABSOLUTE, "absolute", boldest),
    ):
        ax.plot(grid, expected(score, grid), **look, label=name)
        ax.plot(said, expected(score, said), "o", color=look["color"], markersize=5)
        ax.plot(best, expected(score, best) - 0.037 * top, "^", color=look["color"])
    ax.vlines(r, -0.08 * top, 0.82 * top, **REFERENCE)
    ax.plot(r, 0.82 * top, "D", color=AID, markersize=5)
    ax.text(np.clip(r, 0.1, 0.9), 0.92 * top, "true chance", color=AID, ha="center")
    ax.axvline(said, ymax=0.75, color=PREDICTION, linewidth=1)
    ax.set(xlabel="forecast chance of rain, $p$", ylabel="expected penalty")
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.08 * top, top))
    ax.legend()


# The margin

m = slider(-1, -3, 3, step=0.1, label="margin $m$")


def zero_one(m):
    return np.where(m > 0, 0, 1)


def hinge(m):
    return np.maximum(0, 1 - m)


def logistic(m):
    return np.log(1 + np.exp(-m))


claim(
    "CL-024",
    "A small gain in margin leaves the 0–1 loss alone except at zero, lowers the hinge loss only "
    "below a margin of 1, and always lowers the logistic loss.",
    ((zero_one(m + 0.05) == zero_one(m)) == (m != 0))
    & ((hinge(m + 0.05) < hinge(m)) == (m < 1))
    & (logistic(m + 0.05) < logistic(m)),
    always=True,
)
claim(
    "CL-025",
    "For either class, the logistic loss of the margin is the log loss of the score’s sigmoid.",
    np.isclose(logistic(m), log_loss(sigmoid(m), 1))
    & np.isclose(logistic(m), log_loss(sigmoid(-m), 0)),
    always=True,
)


@figure("FIG-012")
def margins(ax):
    """Three penalties against the margin. The 0–1 loss is a step down at zero, the hinge loss a
    slope that reaches the floor at 1, and the logistic loss a curve that never quite does. At
    {{ m }} they are {{ zero_one(m) }}, {{ hinge(m):.2f }} and {{ logistic(m):.2f }}."""
    grid = np.sort(np.append(np.arange(-32, 33) / 10, 0.001))
    ax.axvspan(-3.2, 0, color=AID, alpha=0.08, linewidth=0)
    ax.text(-0.15, 4.95, "wrong answer", color=AID, ha="right")
    ax.text(0.15, 4.95, "right answer", color=AID)
    for penalty, look, name in (
        (zero_one, {"color": "black"}, "0–1"),
        (hinge, HINGE, "hinge"),
        (logistic, OTHER, "logistic"),
    ):
        ax.plot(grid, penalty(grid), **look, label=f"{name}: {penalty(m):.2f}")
        ax.plot(m, penalty(m), "o", color=look["color"])
    ax.axvline(m, ymax=0.89, color=PREDICTION, linewidth=1)
    ax.set(xlabel="margin $m$", ylabel=r"penalty $\ell$", xlim=(-3.2, 3.2), ylim=(-0.2, 5.4))
    ax.set_yticks(range(5))
    ax.legend()


# Several classes

animals = ["cat", "dog", "fox"]
cat = slider(1, -4, 4, step=0.1, label="cat’s logit")
dog = slider(2, -4, 4, step=0.1, label="dog’s logit")
fox = slider(0, -4, 4, step=0.1, label="fox’s logit")
z = np.array([cat, dog, fox])
truth = choice({"cat": 0, "dog": 1, "fox": 2}, label="the photo shows a")


def softmax(z):
    return np.exp(z) / np.exp(z).sum()


def cross_entropy(z):
    return -np.log(softmax(z)[truth])


shares = softmax(z)
wanted = np.eye(3)[truth]
nudged = np.array([cross_entropy(z + 1e-6 * one) for one in np.eye(3)])

claim(
    "CL-026",
    "Softmax gives positive numbers that add up to 1, and adding the same amount to every logit "
    "changes none of them. Lowering the other logits lowers the true class’s penalty.",
    (cross_entropy(z - (1 - wanted)) < cross_entropy(z))
    & (shares > 0)
    & np.isclose(shares.sum(), 1)
    & (np.isclose(softmax(z + 2), shares, rtol=1e-12, atol=0)),
    always=True,
)
claim(
    "CL-027",
    "The slope of the cross-entropy along each logit is that class’s probability minus its target.",
    abs((nudged - cross_entropy(z)) / 1e-6 - (shares - wanted)) < 1e-5,
    always=True,
)


@figure("FIG-013")
def classes(logits, chances):
    """Logits of {{ z }} for cat, dog and fox become probabilities of {{ shares:.2f }}. The photo
    shows a {{ truth.name }}, so the penalty is {{ cross_entropy(z):.2f }}."""
    at = np.arange(3)
    logits.axhline(0, color=AID, linewidth=0.7)
    logits.vlines(at, 0, z, color=PREDICTION)
    predictions(logits, at, z)
    logits.set(title="Before softmax", ylabel="logit $z$", ylim=(-5, 5))
    logits.set_yticks(range(-4, 5, 2))
    chances.bar(at, shares, 0.4, color=PREDICTION, alpha=0.2)
    gaps(chances, at, wanted, shares)
    targets(chances, at, wanted, markersize=8.5)
    predictions(chances, at, shares)
    for k in at:
        chances.text(k + 0.24, shares[k], f"{shares[k]:.2f}", color=PREDICTION, va="center")
    chances.set(ylabel="probability $p$", ylim=(-0.08, 1.08), yticks=[0, 0.5, 1])
    chances.set_title(f"After softmax: penalty {cross_entropy(z):.2f}")
    set_height(220, logits, chances)
    for ax in (logits, chances):
        ax.set_xticks(at, animals)
        ax.set_xlim(-0.5, 2.6)


# Loss and accuracy

k = slider(0.3, 0.1, 5, step=0.1, label="confidence $k$")
scores = np.array([-2.6, -2.0, -1.4, -0.5, 0.4, 1.0, 1.7, 2.4])
spam = np.array([0, 0, 0, 0, 1, 0, 1, 1])


def mean_log_loss(k):
    return log_loss(sigmoid(k * scores), spam).mean()


right = np.sum((sigmoid(k * scores) > 0.5) == (spam == 1))
confidences = np.arange(1, 51) / 10
losses = np.array([mean_log_loss(one) for one in confidences])
best_k = confidences[losses.argmin()]

claim(
    "CL-028", "At every confidence, 7 of the 8 emails are sorted rightly.", right == 7, always=True
)
claim(
    "CL-029",
    "As the confidence grows, the log loss falls to a single lowest point and then rises.",
    np.array_equal(np.diff(losses) < 0, confidences[:-1] < best_k) & (0.3 < best_k < 5),
)


@figure("FIG-014")
def same_accuracy(emails, curve):
    """Eight emails, and an S-shaped curve that gives each a chance of being spam. As the curve
    steepens, the log loss falls and then rises, while one email in eight stays wrong. At a
    confidence of {{ k }} the loss is {{ mean_log_loss(k):.3f }}."""
    grid, chance = np.linspace(-3, 3, 81), sigmoid(k * scores)
    emails.axvline(0, **REFERENCE)
    emails.plot(grid, sigmoid(k * grid), color=PREDICTION)
    gaps(emails, scores, spam, chance)
    targets(emails, scores, spam, markersize=8.5)
    predictions(emails, scores, chance)
    emails.text(1.2, 0.04, "the mistake", color=ERROR)
    emails.set(xlabel="score $z$", ylabel="chance of spam", xlim=(-3, 3), ylim=(-0.08, 1.08))
    emails.set(title=f"Accuracy: {right} of 8", yticks=[0, 0.5, 1])
    curve.plot(confidences, losses, **OTHER)
    curve.plot(k, mean_log_loss(k), "o", color=OTHER["color"])
    curve.set(xlabel="confidence $k$", ylabel="log loss $L$", xlim=(-0.1, 5.2), ylim=(0, 0.8))
    curve.set_title(f"Log loss: {mean_log_loss(k):.3f}")
    set_height(220, emails, curve)
