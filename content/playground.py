import numpy as np
from network import (
    STEPS,
    absolute,
    huber,
    log_loss,
    mean_loss,
    missed,
    moons,
    predict,
    squared,
    train,
    wave,
    weighted,
)
from roles import AID, ERROR, PREDICTION, TARGET, gaps, targets

from explorable import choice, claim, figure, slider


def draw_losses(ax, training, held_out, step):
    steps = np.arange(STEPS + 1)
    for losses, name, dash, color in [
        (training, "training", "-", TARGET),
        (held_out, "held out", "--", AID),
    ]:
        label = f"{name}: {losses[step]:.3f}"
        ax.plot(steps, losses, dash, color=color, linewidth=1, alpha=0.3)
        ax.plot(steps[: step + 1], losses[: step + 1], dash, color=color, label=label)
    ax.set(xlabel="step", ylabel="loss", xlim=(0, STEPS))
    ax.legend()


# A curve

curves = {"outliers": wave(30, 1, outliers=True), "clean": wave(30, 1)}
points = choice(curves, label="data")
loss = choice({"squared": squared, "absolute": absolute, "Huber": huber}, label="loss")
rate = slider(0.1, 0.01, 10**-0.5, step=0.25, log=True, label="rate")
width = slider(12, 1, 16, step=1, label="width")
step = slider(STEPS, 0, STEPS, step=1, label="step", play=True)
ring = slider([0.5, 0.7], -2.5, 2.5, step=0.1, label="ringed point", labels=["$x$", "$y$"])

x, y = np.vstack([points[0], [ring[0]]]), np.append(points[1], ring[1])
held_x, held_y = wave(100, 2)
history = train(x, y, loss, rate, width)
training, held_out = mean_loss(history, x, y, loss), mean_loss(history, held_x, held_y, loss)

grid = np.linspace(-2.7, 2.7, 109)[:, None]
weights = history[step]
fit, fitted = predict(weights, grid), predict(weights, x)
miss = np.mean(abs(predict(weights, held_x) - held_y))


@figure("FIG-026")
def curve(data, record):
    """A curve fitted to 31 points misses held-out points by {{ miss:.2f }} on average. The second
    panel has the training and held-out losses up to step {{ step }}."""
    gaps(data, x[:, 0], y, fitted, linewidth=1)
    data.plot(grid[:, 0], fit, color=PREDICTION)
    targets(data, x[:-1, 0], y[:-1], markersize=4)
    targets(data, *ring)
    data.set(xlim=(-2.7, 2.7), ylim=(-2.7, 2.7), xlabel="input $x$", ylabel="target / prediction")
    data.set_title(f"Mean miss on held-out points: {miss:.2f}")
    draw_losses(record, training, held_out, step)
    record.set(yscale="log", ylim=(1e-3, 2))


# Two classes

samples = {
    "mislabelled": (*moons(100, 2, wrong=0.2), *moons(200, 9)),
    "unequal": (*moons(100, 2, share=0.1), *moons(200, 9, share=0.1)),
    "clean": (*moons(100, 2), *moons(200, 9)),
}
sample = choice(samples, label="data")
score = choice({"log": log_loss, "weighted": weighted, "absolute": missed}, label="loss")
pace = slider(1, 0.01, 1, step=0.25, log=True, label="rate")
units = slider(16, 1, 16, step=1, label="width")
taken = slider(STEPS, 0, STEPS, step=1, label="step", play=True)
spot = slider([-1, 1], -2.5, 2.5, step=0.1, label="ringed dot", labels=["$x_1$", "$x_2$"])

known, kinds, unseen, truth = sample
places, labels = np.vstack([known, spot]), np.append(kinds, 1)
run = train(places, labels, score, pace, units)
seen_loss, unseen_loss = mean_loss(run, places, labels, score), mean_loss(run, unseen, truth, score)

u, v = np.meshgrid(np.linspace(-3.5, 3.5, 43), np.linspace(-2.7, 2.7, 33))
net = run[taken]
log_odds = predict(net, np.column_stack([u.ravel(), v.ravel()])).reshape(u.shape)
wrong = (predict(net, places) >= 0) != labels
right = (predict(net, unseen) >= 0) == truth
accuracy, found = right.mean(), right[truth == 1].mean()


@figure("FIG-027")
def classes(ground, record):
    """Two interlocking arcs, of dots and of crosses, and the region that the network gives to the
    dots. At step {{ taken }} it gets {{ accuracy:.1% }} of the held-out points right."""
    for odds in (1, 9):
        ground.contourf(u, v, log_odds, [np.log(odds), 1000], colors=PREDICTION, alpha=0.15)
    ground.plot(*known[kinds == 1].T, "o", color=PREDICTION, markersize=4)
    ground.plot(*known[kinds == 0].T, "x", color=TARGET, markersize=4, markeredgewidth=1)
    ground.plot(*places[wrong].T, "s", color=ERROR, fillstyle="none", markersize=9, mew=1)
    ground.plot(*spot, "o", color=PREDICTION)
    ground.set(xlim=(-3.5, 3.5), ylim=(-2.7, 2.7), xlabel="input $x_1$", ylabel="input $x_2$")
    ground.set_title(f"Held out: {accuracy:.1%} right, {found:.0%} of dots found")
    ground.grid(False)
    draw_losses(record, seen_loss, unseen_loss, taken)
    record.set(ylim=(0, 1))


# The three experiments, with the ringed points where they start


def final_miss(data, loss):
    x, y = curves[data]
    history = train(np.vstack([x, [0.5]]), np.append(y, 0.7), loss, rate=0.1, width=12)
    return np.mean(abs(predict(history[-1], held_x) - held_y))


def trial(data, loss, rate, width, step=STEPS):
    """Return the held-out losses, and at one step the accuracy and the share of dots found."""
    x, y, unseen, truth = samples[data]
    history = train(np.vstack([x, [-1, 1]]), np.append(y, 1), loss, rate, width)
    right = (predict(history[step], unseen) >= 0) == truth
    return mean_loss(history, unseen, truth, loss), right.mean(), right[truth == 1].mean()


clean_miss, squared_miss = final_miss("clean", squared), final_miss("outliers", squared)
huber_miss = final_miss("outliers", huber)
claim(
    "CL-070",
    "At rate 0.1 and width 12, the three outliers make the held-out miss more than five times as "
    "large under squared error. Under Huber’s loss it stays below 0.12.",
    squared_miss > 5 * clean_miss and huber_miss < 0.12,
)

log_losses, log_right, _ = trial("mislabelled", log_loss, rate=1, width=16)
capped_losses, capped_right, _ = trial("mislabelled", missed, rate=1, width=16)
best_step = log_losses.argmin()
_, early_right, _ = trial("mislabelled", log_loss, rate=1, width=16, step=best_step)
claim(
    "CL-071",
    "With a fifth of the labels wrong, at rate 1 and width 16, the held-out log loss is lowest "
    "at step 16 and ends over 90% higher. The held-out absolute error ends within 5% of its "
    "lowest, and its network ends with more of the held-out points right. Log loss stopped at "
    "step 16 beats both.",
    best_step == 16
    and log_losses[-1] > 1.9 * log_losses.min()
    and capped_losses[-1] < 1.05 * capped_losses.min()
    and early_right > capped_right > log_right,
)

_, plain_right, plain_found = trial("unequal", log_loss, rate=0.1, width=8)
_, weighted_right, weighted_found = trial("unequal", weighted, rate=0.1, width=8)
claim(
    "CL-072",
    "With one dot in ten, at rate 0.1 and width 8, the weighted loss finds more of the held-out "
    "dots than the plain log loss, and gets fewer points right in all.",
    weighted_found > plain_found and weighted_right < plain_right,
)
