import numpy as np
from scipy import signal

from explorable import figure, slider

order = slider(4, 1, 8, step=1, label="order")
cutoff = slider(60, 10, 200, step=5, label="cutoff in Hz")

b, a = signal.butter(order, cutoff, fs=500)
w, h = signal.freqz(b, a, fs=500)
zeros, poles, _ = signal.tf2zpk(b, a)


@figure("FIG-001")
def design(ax, plane):
    ax.plot(w, np.abs(h))
    ax.set(xlabel="frequency in Hz", ylabel="gain")
    angle = np.linspace(0, 2 * np.pi, 100)
    plane.plot(np.cos(angle), np.sin(angle), "k:", lw=0.8)
    plane.scatter(poles.real, poles.imag, marker="x")
    plane.set_aspect("equal")
