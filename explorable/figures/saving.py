"""A picture that the author saves. Unlike a panel, it does not grow around what sticks out."""

from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

PAD = 0.02  # of the picture


def zoomed_out(figure: Figure, options: dict[str, Any]) -> dict[str, Any]:
    """Return options for `savefig` that fit the house style's large labels in as many pixels."""
    is_laid_out = figure.get_constrained_layout() or figure.get_tight_layout()
    if is_laid_out or options.get("bbox_inches") or rcParams["savefig.bbox"]:
        return options
    own, renderer = figure.bbox, RendererAgg(1, 1, figure.dpi)  # type: ignore[no-untyped-call]
    boxes = (axes.get_tightbbox(renderer, bbox_extra_artists=[]) for axes in figure.axes)
    needed = Bbox.union([own, *filter(None, boxes)])
    if (zoom := max(needed.width / own.width, needed.height / own.height)) < 1.001:
        return options
    zoom += PAD
    dpi = options.get("dpi") or rcParams["savefig.dpi"]
    size = np.array(own.size) * zoom + 1e-6  # pixels are counted by rounding down
    box = Bbox.from_bounds(*(needed.p0 - (size - needed.size) / 2), *size)
    return options | {
        "bbox_inches": box.transformed(figure.dpi_scale_trans.inverted()),
        "dpi": (figure.dpi if dpi == "figure" else dpi) / zoom,
    }
