import numpy as np

from explorable import button, figure, slider

rates = slider([-10, 20], -20, 30, step=5, label="return, %", labels=["bad year", "good year"])
seed = button("Toss again", count=5)

good = np.random.default_rng(seed).random(30) < 0.5
balance = 100 * np.cumprod(1 + np.where(good, rates[1], rates[0]) / 100)


@figure("FIG-luck")
def luck(ax):
    """A jagged curve that ends at {{ balance[-1]:,.0f }}."""
    ax.plot(np.arange(1, 31), balance)
    ax.set(xlabel="years $t$", ylabel="balance", yscale="log")
