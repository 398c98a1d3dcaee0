import numpy as np
from matplotlib.patches import Circle

from explorable import figure, slider

q = slider(-1.0, -3, 3, step=0.1, label="second charge")
gap = slider(2.0, 0.5, 4, step=0.1, label="separation")
lift = slider(0.0, -1.5, 1.5, step=0.1, label="offset")

charges = [(1.0, -gap / 2, 0.0), (q, gap / 2, lift)]
X, Y = np.meshgrid(np.linspace(-3.03, 3.03, 60), np.linspace(-2.03, 2.03, 40))
V = sum(c / np.hypot(X - x, Y - y) for c, x, y in charges)
Ey, Ex = np.gradient(-V)
size = np.hypot(Ex, Ey)


@figure("FIG-001")
def field(ax):
    ax.contour(X, Y, V, np.linspace(-2, 2, 13), cmap="coolwarm")
    every = np.s_[::4, ::4]
    ax.quiver(X[every], Y[every], (Ex / size)[every], (Ey / size)[every], color="0.4")
    for c, x, y in charges:
        ax.add_patch(Circle((x, y), 0.15, color="red" if c > 0 else "blue"))
    ax.set_aspect("equal")
