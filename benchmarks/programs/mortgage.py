import numpy as np

from explorable import figure, slider

principal = slider(300, 50, 900, step=10, label="loan in thousands")
rate = slider(4.0, 0.5, 9, step=0.1, label="rate in percent")
years = slider(25, 5, 40, step=1, label="years")

r = rate / 1200
payment = 1000 * principal * r / (1 - (1 + r) ** (-12 * years))
balance, interest, repaid = 1000 * principal, [], []
for _ in range(years):
    paid = 0
    for _ in range(12):
        paid += balance * r
        balance += balance * r - payment
    interest.append(paid)
    repaid.append(12 * payment - paid)


@figure("FIG-001")
def split(ax, share):
    ax.stackplot(np.arange(1, years + 1), interest, repaid, labels=["interest", "principal"])
    ax.legend()
    share.pie([sum(interest), sum(repaid)], labels=["interest", "principal"], autopct="%.0f%%")
