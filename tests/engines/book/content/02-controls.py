import zlib

import numpy as np

from explorable import button, choice, figure, slider, toggle

w = slider(1, 0, 4, step=0.5, label="slope")
ys = slider([1, 2], 0, 4, step=1, label="targets")
shape = choice({"square": np.square, "root": np.sqrt}, label="shape")
grid = toggle(False, label="grid")
draw = button("Again", count=3)
rate = slider(0.01, 0.001, 1, step=1, log=True, label="rate")
start = slider(6, 1, 100_000, step=1, label="start")
k = slider(1, 1, 4, step=1, label="petals", play=True)

n, steps = start, 0
while n != 1:
    n = n // 2 if n % 2 == 0 else 3 * n + 1
    steps += 1
crc = zlib.crc32(bytes(k))


@figure("FIG-001")
def line(ax):
    x = np.linspace(0, 4, 9)
    ax.plot(x, shape(x))
    ax.plot(w, 3, "o")
    ax.scatter([1, 3], ys)
    ax.set(xlim=(0, 4), ylim=(0, 4))


@figure("FIG-002", frames=True)
def frames(ax):
    ax.pie([1] * k)
    ax.set_title(f"{k} slices")
