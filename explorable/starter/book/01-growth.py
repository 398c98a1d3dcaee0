import numpy as np

from explorable import claim, figure, slider

rate = slider(5, 0, 10, step=0.5, label="interest, % a year")

years = np.arange(31)
factor = 1 + rate / 100
balance = 100 * factor**years

claim("CL-001", "The balance never falls.", np.diff(balance) >= 0, always=True)


@figure("FIG-001")
def growth(ax):
    """A curve that rises from 100 to {{ balance[-1]:,.0f }} over thirty years."""
    ax.plot(years, balance)
    ax.set(xlabel="years $t$", ylabel="balance", ylim=(0, 1800))
