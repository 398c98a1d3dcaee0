import numpy as np

from explorable import figure, slider

R = slider(50, 5, 500, step=5, label="resistance in ohms")
L = slider(10, 1, 100, step=1, label="inductance in mH")
C = slider(1.0, 0.1, 10, step=0.1, label="capacitance in µF")

f = np.logspace(1, 5, 400)
s = 2j * np.pi * f
H = 1 / (1 + R * C * 1e-6 * s + L * 1e-3 * C * 1e-6 * s**2)
f0 = 1 / (2 * np.pi * np.sqrt(L * 1e-3 * C * 1e-6))


@figure("FIG-001")
def bode(top, bottom):
    top.semilogx(f, 20 * np.log10(np.abs(H)))
    top.axvline(f0, color="gray", ls=":")
    top.set(xlabel="frequency in Hz", ylabel="gain in dB")
    bottom.semilogx(f, np.degrees(np.unwrap(np.angle(H))))
    bottom.set(xlabel="frequency in Hz", ylabel="phase", yticks=[0, -90, -180])
