"""The house style, whose colours stand for the theme's CSS variables."""

from collections.abc import Sequence
from typing import Any

import matplotlib
from cycler import cycler

from explorable.document.results import FONT_SIZE
from explorable.figures.adjustments import adjust_matplotlib

WIDTH, HEIGHT = 400, 280

INK, MUTED, RULE, PAPER = "#1f2328", "#5b626b", "#dfe1e4", "#fffffe"
PALETTE = ("#0b6bb5", "#c8480b", "#067a5b", "#a2469b", "#7a7000", "#0e7c93", "#c2335e", "#6b7280")
_VARIABLES = {INK: "ink", MUTED: "muted", RULE: "rule", PAPER: "paper"} | {
    colour: f"c{index}" for index, colour in enumerate(PALETTE)
}


def use_house_style() -> None:
    adjust_matplotlib()
    # Not by rcdefaults(), which reads every style sheet.
    defaults = dict(dict.items(matplotlib.rcParamsDefault))
    dict[Any, Any].update(
        matplotlib.rcParams, {k: v for k, v in defaults.items() if k != "backend"}
    )
    matplotlib.rcParams.update(
        {
            "figure.figsize": (WIDTH / 72, HEIGHT / 72),
            "figure.dpi": 72,
            "figure.facecolor": "none",
            "figure.edgecolor": "none",
            "figure.max_open_warning": 0,
            "font.size": FONT_SIZE,
            "text.color": INK,
            "text.hinting": "no_hinting",  # so that a saved picture scales evenly
            "axes.prop_cycle": cycler(color=PALETTE),
            "axes.facecolor": "none",
            "axes.edgecolor": MUTED,
            "axes.linewidth": 0.7,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.labelcolor": MUTED,
            "axes.labelpad": 4,
            "axes.titlesize": FONT_SIZE,
            "axes.titlelocation": "left",
            "axes.titley": 1.0,
            "axes.titlepad": 9,
            "axes.axisbelow": True,
            "axes.grid": True,
            "axes.grid.axis": "y",
            "axes.formatter.limits": (-5, 7),
            "axes.formatter.useoffset": False,
            "grid.color": RULE,
            "grid.linewidth": 0.6,
            "xtick.color": MUTED,
            "ytick.color": MUTED,
            "xtick.major.size": 3,
            "ytick.major.size": 3,
            "xtick.major.width": 0.7,
            "ytick.major.width": 0.7,
            "xtick.major.pad": 2.5,
            "ytick.major.pad": 2.5,
            "lines.linewidth": 1.8,
            "lines.markersize": 6.5,
            "lines.markeredgewidth": 1.4,
            "lines.solid_capstyle": "round",
            "patch.edgecolor": INK,
            "hatch.linewidth": 0.7,
            "legend.facecolor": PAPER,
            "legend.edgecolor": "none",
            "legend.borderpad": 0.25,
            "legend.labelspacing": 0.2,
            "legend.handlelength": 1.4,
            "legend.handletextpad": 0.45,
            "legend.columnspacing": 1.1,
        }
    )


def css_colour(rgb: Sequence[float], follow_greys: bool) -> str:
    """Return a colour as CSS. Black, white and the greys between follow the colour scheme."""
    red, green, blue = (round(255 * part) for part in rgb[:3])
    code = f"#{red:02x}{green:02x}{blue:02x}"
    if code in _VARIABLES:
        return f"var(--{_VARIABLES[code]})"
    if not (follow_greys and red == green == blue):
        return code
    if red in (0, 255):
        return "var(--paper)" if red else "var(--ink)"
    return f"color-mix(in srgb,var(--paper) {red / 255:.0%},var(--ink))"
