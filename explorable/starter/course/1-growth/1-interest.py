import numpy as np

from explorable import figure, slider, toggle

rate = slider(5, 1, 10, step=0.5, label="interest, % a year")
start = slider(100, 10, 1000, step=0.5, log=True, label="deposit")
simple = toggle(False, label="simple interest")

years = np.arange(31)
balance = start * (1 + years * rate / 100 if simple else (1 + rate / 100) ** years)
doubling = np.log(2) / np.log(1 + rate / 100)


@figure("FIG-balance")
def growth(ax):
    """A curve that rises to {{ balance[-1]:,.0f }} over thirty years."""
    ax.plot(years, balance)
    ax.set(xlabel="years $t$", ylabel="balance", yscale="log", ylim=(10, 20_000))
