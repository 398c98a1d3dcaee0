import example
import numpy as np
from example import START_B, START_W, names
from roles import AID, ERROR, PREDICTION, gaps, predictions, set_height, targets

from explorable import claim, exact, figure, slider

x, y = exact([example.x, example.y])  # so that the claims are checked in fractions

w = slider(START_W, 0, 3, step=0.1, label="slope $w$")
b = slider(START_B, 0, 3, step=0.1, label="intercept $b$")
tip = slider(0, -2, 5, step=0.1, label="prediction for C")
copies = slider(1, 1, 4, step=1, label="copies")


def errors(w, b):
    return w * x + b - y


prediction = w * x + b
error = prediction - y
square = error**2
total = square.sum()
mse = square.mean()

start_prediction = START_W * x + START_B
start_error = start_prediction - y
start_square = start_error**2

seesaw_error = errors(tip - 1, 1)

count = 3 * copies
copied = np.tile(start_square, copies)

claim("CL-001", "A, B and C lie on one straight line.", y[1] - y[0] == y[2] - y[1])
claim("CL-002", "The starting line predicts 2, 2.5 and 3.", start_prediction == [2, 2.5, 3])
claim(
    "CL-003",
    "The starting line is 3 too high at A, 1.5 too high at B and right at C.",
    start_error == [3, 1.5, 0],
)
claim(
    "CL-004",
    "Adding 1 to the slope takes 1 from A’s error, leaves B’s alone and adds 1 to C’s.",
    errors(w + 1, b) - error == [-1, 0, 1],
    always=True,
)
claim(
    "CL-005",
    "The starting line’s predictions are 2, 2.5 and 3, its errors 3, 1.5 and 0, and their "
    "squares 9, 2.25 and 0, with a sum of 11.25 and a mean of 3.75.",
    np.all(prediction == [2, 2.5, 3])
    & np.all(error == [3, 1.5, 0])
    & np.all(square == [9, 2.25, 0])
    & (total == 11.25)
    & (mse == 3.75),
)
claim(
    "CL-006",
    "The errors of a line through B add up to zero, whatever its slope.",
    seesaw_error.sum() == 0,
    always=True,
)
claim(
    "CL-007",
    "On the starting line, A has twice the error of B and four times the squared error.",
    start_error[0] == 2 * start_error[1] and start_square[0] == 4 * start_square[1],
)
claim(
    "CL-008",
    "The mean squared error is zero at w = 2, b = 1, and positive for every other line.",
    mse == 0 if w == 2 and b == 1 else mse > 0,
    always=True,
)
claim(
    "CL-009",
    "Counting every example k times multiplies the sum by k and leaves the mean alone.",
    (copied.sum() == copies * start_square.sum()) & (copied.mean() == start_square.mean()),
    always=True,
)


def scene(ax, slope, intercept, guesses, **style):
    """Draw a line, the targets with their names, the predictions and the gaps."""
    ends = np.array([-1.6, 2.4])
    ax.plot(ends, slope * ends + intercept, color=PREDICTION)
    gaps(ax, x, y, guesses)
    targets(ax, x, y, markersize=8.5, label="target")
    predictions(ax, x, guesses, label="prediction", **style)
    for name, at, target, guess in zip(names, x, y, guesses, strict=True):
        clear_of_line = -1.4 if guess >= target else 1.3
        ax.text(at, target + clear_of_line, name, ha="center", va="center")
    ax.set(xlabel="input $x$", ylabel="target / prediction", xticks=x)
    ax.set(xlim=(-1.6, 1.6), ylim=(-3.6, 6.6), yticks=range(-2, 7, 2))


def label_gaps(ax, slope, error):
    for at, target, e in zip(x, y, error, strict=True):
        side = 1 if e >= 0 else -1
        height = target + e - side * max(abs(e) / 2, 0.6)
        beside = at + side * (0.26 if slope >= 0 else -0.26)
        ax.text(beside, height, f"{e:+.1f}" if e else "0", color=ERROR, ha="center", va="center")


def adjustable_line(ax):
    """The reader lifts the line by its height at B, which is b, and tilts it by that at C."""
    scene(ax, w, b, [b - w, b, w + b], picker=True)


@figure("FIG-001")
def misses(ax):
    """Three targets, A, B and C, and a line with slope {{ w }} and intercept {{ b }}.
    Vertical gaps join the targets to the line. The errors are {{ error }}."""
    adjustable_line(ax)
    label_gaps(ax, w, error)
    ax.legend()


@figure("FIG-002")
def seesaw(ax):
    """A line that pivots on target B. Its errors are {{ seesaw_error }}, and add up to zero."""
    scene(ax, tip - 1, 1, [2 - tip, 1, tip])
    label_gaps(ax, tip - 1, seesaw_error)
    ax.set_title(f"Sum of the errors: {seesaw_error.sum():g}")


@figure("FIG-003")
def squares(ax):
    """The same line and targets, with a square built on each gap. The areas are {{ square }}.
    A fourth square has their mean area, {{ mse:.2f }}."""
    adjustable_line(ax)
    aspect = 0.27  # one unit up is drawn as long as this many units across
    ax.bar(x, error, abs(error) * aspect, y, align="edge", color=ERROR, alpha=0.25)
    side = np.sqrt(mse)
    ax.bar(1.55, side, side * aspect, -3.2, align="edge", color=AID, alpha=0.35)
    ax.text(1.48, -3.1, f"mean area {mse:.2f}", ha="right")
    ax.set(xlim=(-1.6, 2.4), aspect=aspect)
    ax.set_title(f"Total area: {square[0]:.2f} + {square[1]:.2f} + {square[2]:.2f} = {total:.2f}")


@figure("FIG-004")
def reductions(ax):
    """Two bars. The sum of {{ count }} squared errors is {{ copied.sum() }}, and grows with each
    copy of the data. Their mean stays at {{ copied.mean() }}."""
    set_height(140, ax)
    left = 0
    for name, area in zip(names * copies, copied, strict=True):
        if area > 0:
            ax.barh(1, area, 0.6, left, color=ERROR, alpha=0.25, edgecolor=ERROR)
            ax.text(left + area / 2, 1, name, ha="center", va="center")
        left += area
    ax.barh(0, copied.mean(), 0.6, color=AID, alpha=0.35)
    for row, value in enumerate([copied.mean(), copied.sum()]):
        ax.text(value + 0.8, row, f"{value:.2f}", va="center")
    ax.set_yticks([0, 1], ["mean", "sum"])
    ax.set(xlabel="squared error", xlim=(0, 52), xticks=range(0, 51, 10), ylim=(-0.55, 1.5))
    ax.grid(False)
