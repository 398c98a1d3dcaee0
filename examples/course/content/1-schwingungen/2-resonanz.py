import numpy as np

from explorable import claim, figure, slider

d = slider(0.1, 0.01, 1, step=0.25, log=True, label="Dämpfungsgrad $d$")
eta = slider(0.2, 0.1, 2.5, step=0.05, label=r"Antrieb $\eta$")


def verstaerkung(eta, d):
    return 1 / np.sqrt((1 - eta**2) ** 2 + (2 * d * eta) ** 2)


V = verstaerkung(eta, d)
antriebe = np.linspace(0, 2.5, 501)

claim(
    "CL-002",
    r"Oberhalb von $\eta = \sqrt 2$ schwingt der Körper schwächer als die Aufhängung.",
    (eta**2 <= 2) | (V < 1),
    always=True,
)


@figure("FIG-resonanz")
def resonanzkurve(ax):
    """Die Kurve beginnt bei 1 und fällt rechts gegen null. Der Punkt liegt bei {{ V:.2f }}."""
    ax.plot(antriebe, verstaerkung(antriebe, d))
    ax.plot([eta], [V], "o", color="C1")
    ax.set(xlabel=r"Antrieb $\eta$", ylabel="Verstärkung $V$", xlim=(0, 2.5), ylim=(0, 6))
