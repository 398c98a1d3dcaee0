import numpy as np
from scipy import signal

from explorable import figure, slider

Kp = slider(2.0, 0.1, 10, step=0.1, label="$K_p$")
Ki = slider(0.5, 0, 3, step=0.05, label="$K_i$")
Kd = slider(0.2, 0, 2, step=0.05, label="$K_d$")

numerator = [Kd, Kp, Ki]
denominator = np.polyadd(np.polymul([1, 0], [1, 2, 1]), numerator)
t, y = signal.step(signal.TransferFunction(numerator, denominator), T=np.linspace(0, 15, 300))
overshoot = max(0, y.max() - 1)


@figure("FIG-001")
def response(ax):
    ax.plot(t, y)
    ax.axhline(1, color="k", lw=0.8)
    ax.fill_between(t, 0.95, 1.05, alpha=0.15, color="C2")
    ax.set(xlabel="time in s", title=f"overshoot {overshoot:.1%}")
