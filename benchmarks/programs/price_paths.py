import numpy as np

from explorable import figure, slider

mu = slider(0.05, -0.2, 0.3, step=0.01, label="drift")
sigma = slider(0.2, 0.05, 0.8, step=0.01, label="volatility")
paths = slider(20, 1, 60, step=1, label="paths")

np.random.seed(4)
days = 252
shocks = np.random.randn(days, paths)
prices = 100 * np.exp(
    np.cumsum((mu - sigma**2 / 2) / days + sigma * shocks / np.sqrt(days), axis=0)
)


@figure("FIG-001")
def simulated(ax, side):
    for k in range(paths):
        ax.plot(prices[:, k], lw=0.8, alpha=0.6)
    ax.plot(prices.mean(axis=1), "k", lw=2)
    ax.set(xlabel="day", ylabel="price")
    side.hist(prices[-1], bins=12, orientation="horizontal")
