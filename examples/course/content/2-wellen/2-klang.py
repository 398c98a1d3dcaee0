import numpy as np

from explorable import button, choice, claim, figure, slider

a = slider(
    [1, 0.5, 0.3],
    0,
    1,
    step=0.1,
    label="Amplituden",
    labels=["Grundton", "Oktave", "Duodezime"],
)
wurf = button("Phasen würfeln", count=6)
stelle = choice({"Drittel": 1 / 3, "Mitte": 1 / 2, "am Steg": 1 / 10}, label="Zupfstelle")

k = np.arange(1, 4)
phasen = np.random.default_rng(wurf).uniform(0, 2 * np.pi, 3)
t = np.arange(240) / 120
klang = a @ np.cos(2 * np.pi * np.outer(k, t) + phasen[:, None])
mittel = np.mean(klang**2)

claim(
    "CL-003",
    "Das mittlere Quadrat des Klangs ist die halbe Summe der Amplitudenquadrate.",
    abs(mittel - np.sum(a**2) / 2) < 1e-12,
    always=True,
)

n = np.arange(1, 9)
teiltoene = np.abs(np.sin(n * np.pi * stelle)) / (n**2 * np.sin(np.pi * stelle))


@figure("FIG-klang")
def summe(ax):
    """Zwei gleiche Perioden einer Kurve, deren größter Ausschlag {{ abs(klang).max():.2f }} ist."""
    ax.plot(t, klang)
    ax.set(xlabel="Zeit in Grundperioden", ylabel="Auslenkung", ylim=(-3, 3))


@figure("FIG-spektrum")
def spektrum(ax):
    """Acht Balken, die nach rechts rasch kleiner werden."""
    ax.bar(n, teiltoene)
    ax.set(xlabel="Ordnung $n$", ylabel="Amplitude", xticks=n, ylim=(0, 1.05))
