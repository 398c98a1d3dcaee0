import matplotlib.pyplot as plt
import numpy as np
from scipy.integrate import odeint

from explorable import figure, slider

k1 = slider(1.0, 0.05, 3, step=0.05, label="$k_1$")
k2 = slider(0.4, 0.05, 3, step=0.05, label="$k_2$")
end = slider(10, 2, 40, step=1, label="time shown")


def rates(c, t):
    A, B, _ = c
    return [-k1 * A, k1 * A - k2 * B, k2 * B]


t = np.linspace(0, end, 200)
c = odeint(rates, [1, 0, 0], t)


@figure("FIG-001")
def concentrations(ax):
    for column, name in zip(c.T, "ABC", strict=True):
        plt.plot(t, column, label=f"[{name}]")
    plt.xlim(0, end)
    plt.xlabel("time")
    plt.legend()
