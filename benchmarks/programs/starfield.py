import numpy as np

from explorable import figure, slider

twist = slider(1.0, 0, 4, step=0.05, label="twist")
tilt = slider(30, 0, 80, step=1, label="tilt")

rng = np.random.default_rng(0)
radius = np.round(rng.exponential(1.0, 100_000), 2)
angle = np.round(rng.normal(0, 0.4, 100_000) + np.pi * rng.integers(2, size=100_000), 2)
x = radius * np.cos(angle + twist * radius)
y = radius * np.sin(angle + twist * radius) * np.cos(np.radians(tilt))


@figure("FIG-001")
def galaxy(ax):
    ax.scatter(x, y, s=1, alpha=0.3, linewidths=0)
    ax.set(xlim=(-5, 5), ylim=(-4, 4))
