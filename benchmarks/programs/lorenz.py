import numpy as np
from scipy.integrate import solve_ivp

from explorable import figure, slider

rho = slider(28, 1, 50, step=0.5, label=r"$\rho$")
sigma = slider(10, 2, 20, step=0.5, label=r"$\sigma$")
angle = slider(30, 0, 360, step=5, label="view")


def lorenz(t, u):
    x, y, z = u
    return [sigma * (y - x), x * (rho - z) - y, x * y - 8 / 3 * z]


x, y, z = solve_ivp(lorenz, (0, 8), [1, 1, 1], t_eval=np.linspace(0, 8, 1500), rtol=1e-7).y


@figure("FIG-001")
def attractor(ax):
    fig = ax.figure
    ax.remove()
    ax = fig.add_subplot(projection="3d")
    ax.plot(x, y, z, lw=0.7)
    ax.scatter(x[-1], y[-1], z[-1], color="C1")
    ax.view_init(25, angle)
