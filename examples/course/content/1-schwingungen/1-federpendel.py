import numpy as np

from explorable import claim, figure, slider, toggle

m = slider(0.5, 0.1, 2, step=0.1, label="Masse in kg")
D = slider(20, 5, 40, step=1, label="Federkonstante in N/m")
A = slider(4, 1, 5, step=0.5, label="Amplitude in cm")
summe = toggle(False, label="Summe zeigen")

omega = np.sqrt(D / m)
T = 2 * np.pi / omega
t = np.linspace(0, 3, 301)
x = A * np.cos(omega * t)

weite = A / 100
energie = D * weite**2 / 2
winkel = np.linspace(0, 2 * np.pi, 97)
spannung = D * (weite * np.cos(winkel)) ** 2 / 2
bewegung = m * (weite * omega * np.sin(winkel)) ** 2 / 2

claim(
    "CL-001",
    "Spannenergie und Bewegungsenergie ergeben zu jeder Zeit $D A^2 / 2$.",
    np.max(np.abs(spannung + bewegung - energie)) < 1e-12,
    always=True,
)


@figure("FIG-auslenkung")
def auslenkung(ax):
    """Eine Kosinuskurve, die sich alle {{ T:.2f }} Sekunden wiederholt."""
    ax.plot(t, x)
    ax.set(xlabel="Zeit $t$ in s", ylabel="Auslenkung $x$ in cm", ylim=(-5.5, 5.5))


@figure("FIG-energie")
def energien(ax):
    """Zwei Kurven im Gegentakt: Wo die eine null ist, ist die andere am größten."""
    anteil = winkel / (2 * np.pi)
    ax.plot(anteil, 1000 * spannung, label="Feder")
    ax.plot(anteil, 1000 * bewegung, label="Bewegung")
    ax.plot(anteil, np.where(summe, 1000 * (spannung + bewegung), np.nan), "k--")
    ax.set(xlabel="Zeit in Perioden", ylabel="Energie in mJ", ylim=(0, 52))
    ax.legend()
