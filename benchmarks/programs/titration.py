import numpy as np
from scipy.optimize import brentq

from explorable import figure, slider

pKa = slider(4.8, 2, 9, step=0.1, label="p$K_a$")
acid = slider(0.1, 0.02, 0.2, step=0.01, label="acid in mol/L")
base = slider(0.1, 0.05, 0.2, step=0.01, label="base in mol/L")


def pH(added):
    volume = 25 + added

    def charge(p):
        h = 10**-p
        return h + base * added / volume - 1e-14 / h - 25 * acid / volume / (1 + h * 10**pKa)

    return brentq(charge, 0, 14)


volumes = np.linspace(0, 60, 121)
curve = [pH(v) for v in volumes]
equivalence = 25 * acid / base


@figure("FIG-001")
def titration(ax):
    ax.plot(volumes, curve)
    ax.annotate(
        "equivalence",
        (equivalence, pH(equivalence)),
        (equivalence + 6, 5),
        arrowprops={"arrowstyle": "->"},
    )
    ax.set(xlabel="base added in mL", ylabel="pH", ylim=(0, 14))
