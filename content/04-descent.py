import numpy as np
from example import START_B, START_W, names, x, y
from roles import AID, ERROR, PREDICTION, REFERENCE, SQUARED, TARGET, gaps, predictions, targets

from explorable import choice, claim, figure, slider


def mse(w, b):
    return np.mean((w * x + b - y) ** 2)


def bowl(w, b):
    return 2 / 3 * (w - 2) ** 2 + (b - 1) ** 2


def gradient(w, b):
    error = w * x + b - y
    return np.mean(2 * error * x), np.mean(2 * error)


def descend(rate, steps):
    """Every (w, b) on the way from the starting line, as a row of w and a row of b."""
    path = [(START_W, START_B)]
    for _ in range(steps):
        w, b = path[-1]
        along_w, along_b = gradient(w, b)
        path.append((w - rate * along_w, b - rate * along_b))
    return np.array(path).T


def draw_map(ax):
    """The contours of the loss, on equal scales so that right angles look right."""
    turn = np.linspace(0, 2 * np.pi, 73)
    for level in (0.25, 1, 2, 4, 6, 9, 12):
        ring = 2 + np.sqrt(1.5 * level) * np.cos(turn), 1 + np.sqrt(level) * np.sin(turn)
        ax.fill(*ring, color=AID, alpha=0.045, linewidth=0)
        ax.plot(*ring, color=AID, alpha=0.5, linewidth=0.7)
    ax.plot(2, 1, "+", color=TARGET, markersize=9)
    ax.set(xlim=(-1.6, 5.6), ylim=(-1.5, 3.5), xlabel="slope $w$", ylabel="intercept $b$")
    ax.set(aspect="equal", xticks=range(-1, 6), yticks=range(-1, 4))
    ax.grid(False)


def draw_line(ax, w, b):
    ends = np.array([-1.4, 1.4])
    ax.plot(ends, w * ends + b, color=PREDICTION)
    targets(ax, x, y)
    predictions(ax, x, w * x + b)
    for name, at, target in zip(names, x, y, strict=True):
        below = 1 if w * at + b >= target else -1
        ax.text(at, target - 1.1 * below, name, ha="center", va="center")
    ax.set(xlim=ends, ylim=(-6, 8), xticks=x, xlabel="input $x$", ylabel="target / prediction")


def arrows(ax, tails, moves, color, width=0.006):
    to_scale = {"angles": "xy", "scale_units": "xy", "scale": 1, "minlength": 0}
    ax.quiver(*tails.T, *moves.T, **to_scale, color=color, width=width, headwidth=4, zorder=3)


def name_arrows(ax, corners):
    """Name the three sides of a path of arrows, each in the place beside it that has most room."""
    sides = [np.linspace(corners[k], corners[(k + 1) % 4], 16) for k in range(4)]
    for k, name in enumerate(names):
        across = np.array([1, -x[k]]) / np.hypot(1, x[k])
        places = np.array([sides[k][at] + by * across for at in (5, 9) for by in (0.3, -0.3)])
        others = np.concatenate(sides[:k] + sides[k + 1 :])
        to_arrows = np.linalg.norm(places[:, None] - others, axis=2).min(axis=1)
        to_ring = np.linalg.norm(places - corners[0], axis=1) - 0.25
        room = np.minimum(to_arrows, to_ring)
        fits = min(room.max(), np.linalg.norm(corners[k + 1] - corners[k])) > 0.2
        ax.text(*places[room.argmax()], name if fits else "", color=ERROR, ha="center", va="center")


# The landscape

w = slider(START_W, -0.5, 4.5, step=0.1, label="slope $w$")
b = slider(START_B, -1, 3, step=0.1, label="intercept $b$")
error = w * x + b - y
loss = mse(w, b)

claim(
    "CL-030",
    "The mean squared error of the three points is ⅔(w − 2)² + (b − 1)², "
    "which is zero only at w = 2, b = 1.",
    loss == bowl(w, b) and (loss == 0) == (w == 2 and b == 1),
    always=True,
)


@figure("FIG-015")
def landscape(ground, data):
    """Oval contours of the loss surround its lowest point, at slope 2 and intercept 1. A dot at
    slope {{ w }} and intercept {{ b }} stands for the line in the second panel, whose loss is
    {{ loss:.2f }}."""
    draw_map(ground)
    turn = np.linspace(0, 2 * np.pi, 73)
    ring = 2 + np.sqrt(1.5 * loss) * np.cos(turn), 1 + np.sqrt(loss) * np.sin(turn)
    ground.plot(*ring, **SQUARED, linewidth=1.4)
    for level in (1, 4, 6):
        ground.text(2.05 + np.sqrt(1.5 * level), 1, level, color=AID, va="center")
    predictions(ground, w, b)
    ground.set_title(f"Height of the ground: $L$ = {loss:.2f}")

    gaps(data, x, y, w * x + b)
    draw_line(data, w, b)
    data.set_title("The line that the dot stands for")


# The gradient

along_w, along_b = gradient(w, b)
start = np.array([START_W, START_B])
start_gradient = np.array(gradient(*start))

claim(
    "CL-031",
    "The mean of 2ex and the mean of 2e are the slopes of the landscape along w and along b.",
    (along_w == (bowl(w + 0.1, b) - bowl(w - 0.1, b)) / 0.2)
    & (along_b == (bowl(w, b + 0.1) - bowl(w, b - 0.1)) / 0.2),
    always=True,
)
claim(
    "CL-032",
    "At the starting line the gradient is (−2, 3), and its opposite does not point at the bottom.",
    along_w == -2 and along_b == 3 and along_w * (1 - b) != along_b * (2 - w),
)


@figure("FIG-016")
def pulls(ground, data):
    """The errors of A, B and C are {{ error }}. Each gives an arrow on the contour map; laid end
    to end, they add up to a pull of {{ -along_w:.2f }} on the slope and {{ -along_b:.2f }} on
    the intercept."""
    draw_map(ground)
    shares = -2 / 3 * error[:, None] * np.column_stack([x, np.ones(3)])
    corners = np.cumsum([(w, b), *shares], axis=0)
    arrows(ground, corners[:3], shares, ERROR)
    arrows(ground, corners[0], shares.sum(axis=0), PREDICTION, width=0.009)
    name_arrows(ground, corners)
    predictions(ground, w, b)
    ground.set_title(f"Total pull: ({-along_w:.2f}, {-along_b:.2f})")

    arrows(data, np.column_stack([x, y + error]), np.outer(error, [0, -1]), ERROR)
    draw_line(data, w, b)
    data.set_title("Each target pulls the line towards itself")


# One step

eta = slider(0.1, 0, 1.3, step=0.05, label=r"learning rate $\eta$")
new_w, new_b = descend(eta, 1)[:, 1]
start_loss, new_loss = mse(*start), mse(new_w, new_b)
verdict = "lower than" if new_loss < start_loss else "higher than" if eta > 0 else "the same as"

claim(
    "CL-033",
    "One step at rate 0.1 reaches w = 0.7, b = 2.2, where the loss is 77/30.",
    new_w == 0.7 and new_b == 2.2 and new_loss == 77 / 30,
)
claim(
    "CL-034",
    "The first step lowers the loss just when the rate is between 0 and 39/35, "
    "and never reaches zero loss.",
    (new_loss < start_loss) == (eta > 0 and eta < 39 / 35) and new_loss > 0,
    always=True,
)


@figure("FIG-017")
def one_step(ground, cut):
    """A step at rate {{ eta }} leads from the start to slope {{ new_w:.2f }} and intercept
    {{ new_b:.2f }}. Against the rate, the loss after the step is a U-shaped curve; here it is
    {{ new_loss:.2f }}, {{ verdict }} before."""
    rates = np.linspace(0, 1.35, 55)
    way = START_W - rates * start_gradient[0], START_B - rates * start_gradient[1]
    draw_map(ground)
    ground.plot(*way, **REFERENCE)
    ground.plot([START_W, new_w], [START_B, new_b], color=PREDICTION)
    ground.plot(START_W, START_B, "o", color=PREDICTION, markersize=4)
    ground.text(START_W - 0.15, START_B + 0.1, "start", ha="right")
    predictions(ground, new_w, new_b)
    ground.set_title("The step, seen from above")

    cut.plot(rates, bowl(*way), **SQUARED)
    cut.axhline(start_loss, **REFERENCE)
    cut.text(0.56, start_loss + 0.25, "loss before the step", color=AID, ha="center")
    predictions(cut, eta, new_loss)
    cut.set(xlim=(-0.05, 1.35), ylim=(-0.5, 7.5), xlabel=r"learning rate $\eta$", ylabel="loss $L$")
    cut.set_title(f"The step, seen from the side: $L$ = {new_loss:.2f}")


# Many steps

STEPS = 20
rate = slider(0.1, 0.05, 1.2, step=0.05, label=r"learning rate $\eta$")
step = slider(STEPS, 0, STEPS, step=1, label="steps taken", play=True)
reduction = choice({"mean": 1, "sum": 3}, label="reduction")

felt_rate = rate * reduction
path = descend(felt_rate, STEPS)
if felt_rate < 1:
    fate = "closes in on the bottom"
elif felt_rate == 1:
    fate = "bounces for ever"
else:
    fate = "flies away"
slowest = max(abs(1 - 4 / 3 * felt_rate), abs(1 - 2 * felt_rate))
best_rate = 0.6  # where the two factors are equal and opposite
factor_w, factor_b = 1 - 4 / 3 * eta, 1 - 2 * eta
w_gap, b_gap = descend(eta, 3) - [[2], [1]]
worst = max(abs(factor_w), abs(factor_b))

claim(
    "CL-035",
    "Each step multiplies w − 2 by 1 − 4η/3, and b − 1 by 1 − 2η.",
    np.all(w_gap[1:] == factor_w * w_gap[:-1]) & np.all(b_gap[1:] == factor_b * b_gap[:-1]),
    always=True,
)
claim(
    "CL-036",
    "Both factors are smaller than 1 in size just when 0 < η < 1. At η = 1 the intercept’s is −1, "
    "and above that it is below −1. The larger size is least at η = 0.6, where it is 0.2.",
    ((worst < 1) == (eta > 0 and eta < 1))
    & (np.sign(factor_b + 1) == np.sign(1 - eta))
    & (worst == 0.2 if eta == best_rate else worst > 0.2),
    always=True,
)
start_error = start[0] * x + start[1] - y
sum_gradient = np.array([np.sum(2 * start_error * x), np.sum(2 * start_error)])
claim(
    "CL-037",
    "A step down the sum of the squared errors is a step down their mean at three times the rate.",
    start - eta * sum_gradient == descend(3 * eta, 1)[:, 1],
    always=True,
)


@figure("FIG-018")
def descent(ground, record):
    """The path of gradient descent on the {{ reduction.name }} of the squared errors at rate
    {{ rate }}, and the loss at each of its first {{ step }} steps. The path {{ fate }}."""
    so_far = path[:, : step + 1]
    draw_map(ground)
    ground.plot(*so_far, "o-", color=PREDICTION, linewidth=1.2, markersize=3.5)
    latest = path[:, step]
    at_edge = np.clip(latest, [-1.45, -1.35], [5.45, 3.35])
    predictions(ground, *at_edge)
    ground.set_title(f"The path {fate}" + (", off the map" if np.any(at_edge != latest) else ""))

    heights = bowl(*path)
    record.plot(np.arange(STEPS + 1), heights, **REFERENCE)
    record.plot(heights[: step + 1], **SQUARED)
    shown = np.clip(heights[step], 1.5e-6, 700)
    predictions(record, step, shown)
    record.set(yscale="log", xlim=(-0.5, STEPS + 0.5), ylim=(1e-6, 1e3), xticks=range(0, 21, 5))
    record.set_yticks([1e-6, 1e-4, 1e-2, 1, 100], ["$10^{-6}$", "$10^{-4}$", "0.01", "1", "100"])
    record.minorticks_off()
    record.set(xlabel="step", ylabel="loss $L$")
    beyond = ", off the chart" if shown != heights[step] else ""
    record.set_title(f"The loss along the way{beyond}")


# Held-out loss

noise = np.random.RandomState(52).normal
train_x, held_x = np.linspace(-1, 1, 10), np.linspace(-0.975, 0.975, 40)
train_y, held_y = (np.round(np.sin(3 * t) + noise(0, 0.3, t.size), 2) for t in (train_x, held_x))

degrees = np.arange(10)
fits = [np.polyfit(train_x, train_y, k) for k in degrees]
train_loss = np.round([np.mean((np.polyval(f, train_x) - train_y) ** 2) for f in fits], 6)
held_loss = np.round([np.mean((np.polyval(f, held_x) - held_y) ** 2) for f in fits], 6)
best_degree = np.argmin(held_loss)
degree = slider(1, 0, 9, step=1, label="degree")

claim(
    "CL-038",
    "The training loss falls with every degree, to zero at degree 9. The held-out loss is lowest "
    "at degree 3, and more than twice as high at degree 9.",
    np.all(np.diff(train_loss) < 0)
    & (train_loss[9] == 0)
    & (best_degree == 3)
    & (held_loss[9] > 2 * held_loss[3]),
)


@figure("FIG-019")
def overfitting(data, score):
    """A curve of degree {{ degree }} is fitted to ten points. Its loss is
    {{ train_loss[degree]:.3f }} on them and {{ held_loss[degree]:.3f }} on forty
    held-out points. As the degree rises the first falls to zero; the second falls, then rises."""
    inputs = np.arange(-100, 101, 2) / 100
    curve = np.polyval(np.polyfit(train_x, train_y, degree), inputs)
    data.plot(inputs, curve, color=PREDICTION)
    targets(data, train_x, train_y, label="training")
    data.plot(held_x, held_y, "D", color=AID, markersize=3, label="held out")
    data.set(xlim=(-1.08, 1.08), ylim=(-2.3, 2.3), xlabel="input $x$", ylabel="target / prediction")
    data.legend()

    trained, held = train_loss[degree], held_loss[degree]
    score.plot(train_loss, "o-", color=TARGET, markersize=4, label=f"training: {trained:.3f}")
    score.plot(held_loss, "D--", color=AID, markersize=4, label=f"held out: {held:.3f}")
    score.axvline(degree, color=PREDICTION, linewidth=1.2)
    score.set(xlim=(-0.4, 9.4), ylim=(-0.02, 0.9), xticks=degrees)
    score.set(xlabel="degree", ylabel="mean squared error")
    score.legend()
