"""A network with one hidden layer, the losses that train it, and invented data to train it on."""

import numpy as np

STEPS = 200

START = np.random.default_rng(0).normal(size=(3, 16))


def forward(weights, x):
    w, b, v, c = weights
    hidden = np.tanh(x @ w + b)
    return hidden, hidden @ v + c


def predict(weights, x):
    return forward(weights, x)[1]


def train(x, y, loss, rate, width):
    """Go downhill with momentum, and return the weights at every step."""
    weights = [START[: x.shape[1], :width], START[2, :width], np.zeros(width), 0.0]
    velocity, history = [0, 0, 0, 0], [weights]
    for _ in range(STEPS):
        hidden, output = forward(weights, x)
        slope = loss(output, y)[1] / len(y)
        back = np.outer(slope, weights[2]) * (1 - hidden**2)
        gradient = x.T @ back, back.sum(axis=0), slope @ hidden, slope.sum()
        velocity = [0.9 * v - rate * g for v, g in zip(velocity, gradient, strict=True)]
        weights = [w + v for w, v in zip(weights, velocity, strict=True)]
        history.append(weights)
    return history


def mean_loss(history, x, y, loss):
    return np.array([loss(predict(weights, x), y)[0].mean() for weights in history])


# A loss gives each example's penalty, and the slope of that penalty along the output.


def squared(output, y):
    return (output - y) ** 2 / 2, output - y


def absolute(output, y):
    return abs(output - y), np.sign(output - y)


def huber(output, y):
    slope = np.clip(output - y, -0.2, 0.2)
    return slope * (output - y - slope / 2), slope


def probability(output):
    return (1 + np.tanh(output / 2)) / 2


def log_loss(output, y):
    return np.logaddexp(0, output) - y * output, probability(output) - y


def weighted(output, y):
    penalty, slope = log_loss(output, y)
    weight = 0.5 / np.where(y == 1, y.mean(), 1 - y.mean())
    return weight * penalty, weight * slope


def missed(output, y):
    p = probability(output)
    return abs(p - y), (1 - 2 * y) * p * (1 - p)


def wave(n, seed, outliers=False):
    """Return noisy points on a sine wave."""
    x = np.linspace(-2.5, 2.5, n)
    y = np.sin(1.5 * x) + np.random.default_rng(seed).normal(0, 0.1, n)
    if outliers:
        y[[7, 9, 22]] = 2.2, 2.4, -2.3
    return x[:, None], y.round(2)


def moons(n, seed, share=0.5, wrong=0):
    """Return two noisy arcs, with a `share` in class 1 and a share of `wrong` labels."""
    rng = np.random.default_rng(seed)
    y = np.where(np.arange(n) < share * n, 1, 0)
    angle = rng.uniform(0, np.pi, n)
    arc = 1.5 * np.column_stack([np.cos(angle), np.sin(angle)]) - [0.75, 0.4]
    x = arc * (2 * y - 1)[:, None] + rng.normal(0, 0.4, (n, 2))
    return x.round(2), np.where(rng.permutation(n) < wrong * n, 1 - y, y)
