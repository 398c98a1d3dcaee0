from itertools import product

import numpy as np
from scipy.integrate import solve_ivp

from explorable import claim, figure, slider

R0 = slider(2.5, 0.5, 5, step=0.1, label="reproduction number $R_0$")
duration = slider(7, 3, 14, step=1, label="days infectious $D$")
vaccinated = slider(0, 0, 90, step=5, label="vaccinated, %")

N = 100_000
first_cases = 10
days = np.arange(366)


def outbreak(R0, duration, vaccinated):
    """Return the size of each group on each day. The solver takes steps as short as it needs."""

    def change(t, groups):
        s, i, _ = groups
        infections, recoveries = R0 / duration * s * i / N, i / duration
        return [-infections, infections - recoveries, recoveries]

    immune = N * vaccinated / 100
    start = [N - immune - first_cases, first_cases, immune]
    return solve_ivp(change, (0, 365), start, t_eval=days, rtol=1e-7).y


susceptible, infectious, removed = outbreak(R0, duration, vaccinated)
peak_day = np.argmax(infectious)
peak = infectious[peak_day]
cases = susceptible[0] - susceptible[-1] + first_cases
reproduction = R0 * susceptible / N
threshold = 100 * max(0, 1 - 1 / R0)

if peak_day == 0:
    course = "never takes off"
elif peak_day == 365:
    course = "is still growing when the year ends"
else:
    course = "rises and then falls"

towns = {town: outbreak(*town) for town in product([0.5, 1.1, 2.5, 5], [3, 7, 14], [0, 30, 90])}
claim(
    "CL-001",
    "In 36 towns that span the sliders, the three groups add up to the whole town on every day.",
    all(np.allclose(groups.sum(axis=0), N) for groups in towns.values()),
)
claim(
    "CL-002",
    "In the same towns, the number infectious peaks within a day of the last day with $R_t > 1$.",
    all(abs(i.argmax() - np.sum(r0 * s > N)) <= 1 for (r0, *_), (s, i, _) in towns.items()),
)
claim(
    "CL-003",
    "With a share of at least $1 - 1/R_0$ vaccinated, $R_t$ starts below 1.",
    (vaccinated < threshold) | (R0 * (1 - vaccinated / 100 - first_cases / N) < 1),
    always=True,
)


@figure("FIG-001")
def groups(ax):
    """Three curves over a year. The infectious peak at {{ peak:,.0f }} on day {{ peak_day }}."""
    ax.plot(days, susceptible / 1000, label="susceptible")
    ax.plot(days, infectious / 1000, label="infectious")
    ax.plot(days, removed / 1000, label="removed")
    ax.fill_between(days, infectious / 1000, color="C1", alpha=0.15)
    ax.plot(peak_day, peak / 1000, "o", color="C1")
    ax.set(xlabel="day", ylabel="thousands of people", xlim=(0, 365), ylim=(0, 102))
    ax.legend()


@figure("FIG-002")
def turning_point(ax):
    """A curve that falls from {{ reproduction[0]:.2f }} to {{ reproduction[-1]:.2f }}."""
    ax.plot(days, reproduction)
    ax.axhline(1, color="grey", linestyle="--", linewidth=1)
    ax.plot(peak_day, reproduction[peak_day], "o", color="C1", label=f"peak, on day {peak_day}")
    ax.set(xlabel="day $t$", ylabel="$R_t$", xlim=(0, 365), ylim=(0, 5.2))
    ax.legend()


@figure("FIG-003")
def herd_immunity(ax):
    """A rising curve parts the towns where cases grow from those where they fade."""
    grid = np.linspace(0.5, 5, 91)
    needed = 100 * np.maximum(0, 1 - 1 / grid)
    ax.fill_between(grid, needed, color="C1", alpha=0.15)
    ax.plot(grid, needed, color="C1")
    ax.text(0.7, 82, "cases fade")
    ax.text(3.6, 25, "cases grow")
    ax.plot(R0, vaccinated, "o", color="black", markersize=9, clip_on=False)
    ax.set(xlabel="$R_0$", ylabel="vaccinated, %", xlim=(0.5, 5), ylim=(0, 100))
    ax.set_title(f"cases in the year: {cases:,.0f}")
