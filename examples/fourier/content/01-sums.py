import numpy as np

from explorable import choice, claim, figure, slider


def square(x, k):
    """Return the wave at the points x, and the coefficients of its harmonics k."""
    return np.sign(x), 4 / (np.pi * k) * (k % 2)


def sawtooth(x, k):
    return x / np.pi, 2 / (np.pi * k) * (-1) ** (k + 1)


def triangle(x, k):
    return 2 / np.pi * np.arcsin(np.sin(x)), 8 / (np.pi * k) ** 2 * np.sin(k * np.pi / 2)


wave = choice({"square": square, "sawtooth": sawtooth, "triangle": triangle}, label="wave")
n = slider(5, 1, 40, step=1, label="terms $n$", play=True)

# The middles of 800 equal steps, so that no point falls on a jump.
x = (np.arange(-400, 400) + 0.5) * np.pi / 400
k = np.arange(1, n + 1)
target, b = wave(x, k)
partial_sum = b @ np.sin(np.outer(k, x))

# Rounded as the text shows them, so that its subtraction is right to the last digit.
power = round(np.mean(target**2), 4)
captured = round(np.sum(b**2) / 2, 4)
error = power - captured
measured_error = np.mean((target - partial_sum) ** 2)

near_jump = np.linspace(0, np.pi / 2, 401)
_, square_b = square(near_jump, k)
ripple = square_b @ np.sin(np.outer(k, near_jump))
crest_x = np.pi / (2 * np.ceil(n / 2))
crest = square_b @ np.sin(k * crest_x)

claim(
    "CL-001",
    "The mean squared error is the power that the terms leave out, to within 0.001.",
    abs(measured_error - error) < 0.001,
    always=True,
)
claim(
    "CL-002",
    "With up to 40 terms, the square wave's sum always rises above 1.178.",
    crest > 1.178,
    always=True,
)


@figure("FIG-001")
def sums(ax):
    """A {{ wave.name }} wave, and a sum of {{ n }} sines that winds around it."""
    ax.plot(x, target, color="grey", linewidth=1.2, label=f"{wave.name} wave")
    ax.plot(x, partial_sum, color="C0", label=f"$S_n$ for $n$ = {n}")
    ax.set(xlabel="$x$", xlim=(-np.pi, np.pi), ylim=(-1.4, 1.4), yticks=[-1, 0, 1])
    ax.set_xticks([-np.pi, 0, np.pi], [r"$-\pi$", "0", r"$\pi$"])
    ax.legend()


@figure("FIG-002")
def spectrum(ax):
    """One bar for each of {{ n }} coefficients. The first and tallest is {{ b[0]:.2f }}."""
    ax.bar(k, b, color="C0")
    ax.axhline(0, color="grey", linewidth=0.8)
    ax.set(xlabel="harmonic $k$", ylabel="coefficient $b_k$", xlim=(0, 41), ylim=(-0.4, 1.4))


@figure("FIG-003")
def overshoot(ax):
    """Beside the square wave's jump, the sum rises to {{ crest:.3f }} and then ripples about 1."""
    ax.axhline(1, color="grey", linewidth=1.2)
    ax.plot(near_jump, ripple, color="C0")
    ax.plot(crest_x, crest, "o", color="C1", label=f"crest, at a height of {crest:.3f}")
    ax.set(xlabel="$x$", ylabel="$S_n(x)$", xlim=(0, 1.6), ylim=(0, 1.4))
    ax.legend()
