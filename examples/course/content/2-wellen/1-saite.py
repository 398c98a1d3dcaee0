import numpy as np

from explorable import figure, slider

n = slider(2, 1, 6, step=1, label="Ordnung $n$")
zeit = slider(0, 0, 1, step=0.01, label="Zeit in Grundperioden", play=True)
kraft = slider(55, 40, 120, step=1, label="Spannkraft in N")

laenge = 0.65  # m
belag = 0.0034  # kg/m
c = np.sqrt(kraft / belag)
grundton = c / (2 * laenge)

ort = np.linspace(0, laenge, 181)
form = np.sin(n * np.pi * ort / laenge)


@figure("FIG-saite")
def saite(ax):
    """Eine an beiden Enden feste Saite. Zahl der Bäuche: {{ n }}."""
    ax.fill_between(ort, -form, form, color="C0", alpha=0.12, linewidth=0)
    ax.plot(ort, form * np.cos(2 * np.pi * n * zeit))
    ax.set(xlabel="Ort $x$ in m", ylabel="Auslenkung $u$", ylim=(-1.2, 1.2))
