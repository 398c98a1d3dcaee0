import numpy as np
from scipy.stats import norm

from explorable import choice, figure, slider

K = slider(100, 60, 140, step=1, label="strike")
vol = slider(0.25, 0.05, 0.8, step=0.01, label="volatility")
r = slider(0.03, 0, 0.1, step=0.005, label="rate")
kind = choice({"call": "call", "put": "put"}, label="option")


def price(S, T):
    d1 = (np.log(S / K) + (r + vol**2 / 2) * T) / (vol * np.sqrt(T))
    d2 = d1 - vol * np.sqrt(T)
    if kind == "call":
        return S * norm.cdf(d1) - K * np.exp(-r * T) * norm.cdf(d2)
    return K * np.exp(-r * T) * norm.cdf(-d2) - S * norm.cdf(-d1)


S, T = np.meshgrid(np.linspace(50, 150, 40), np.linspace(0.02, 2, 30))


@figure("FIG-001")
def prices(ax):
    filled = ax.contourf(S, T, price(S, T), 12, cmap="magma")
    ax.figure.colorbar(filled, ax=ax, label="price")
    ax.set(xlabel="spot", ylabel="years left", title=f"European {kind}")
