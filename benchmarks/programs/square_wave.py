import numpy as np

from explorable import figure, slider

terms = slider(5, 1, 40, step=1, label="terms")
duty = slider(0.5, 0.05, 0.95, step=0.01, label="duty cycle")
height = slider(1.0, 0.2, 3, step=0.1, label="height")

t = np.linspace(-1, 1, 600)
n = np.arange(1, terms + 1)
coefficients = 2 * height * duty * np.sinc(n * duty)
total = np.full_like(t, height * duty)
for k, c in zip(n, coefficients, strict=True):
    total += c * np.cos(2 * np.pi * k * t)


@figure("FIG-001")
def series(ax, spectrum):
    ax.plot(
        t, height * (np.abs((t + 0.5) % 1 - 0.5) < duty / 2), color="0.6", drawstyle="steps-mid"
    )
    ax.plot(t, total)
    spectrum.stem(n, np.abs(coefficients))
    spectrum.set_title(rf"$N = {terms}$")
