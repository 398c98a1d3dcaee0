"""Names and numbers, as the script of the read-outs takes them."""

from typing import Any

import numpy as np
from matplotlib.text import Text

from explorable.figures.lettering import lettering_of
from explorable.figures.renderer import Renderer
from explorable.live.graph import Node

type Spec = dict[str, Any]

_SIGNS_OF_SCRIPTS = {-1: "_", 0: "", 1: "^"}


def name_of(label: str, renderer: Renderer) -> list[str | int]:
    """Return a label as words and the slots of live ones; nothing if it is not on one line."""
    text, has_math = label.replace("\n", " "), False
    if "$" in text:
        text, has_math = Text()._preprocess_math(text)  # type: ignore[attr-defined]
    lettering = lettering_of(text, bool(has_math))
    parts: list[Any] = []
    rise = 0.0
    for run in (run for line in lettering.box.lines if lettering.flows for run in line.runs):
        parts.append(_SIGNS_OF_SCRIPTS[int(np.sign(run.rise))] * (run.rise != rise))
        if run.accent is None:
            parts.append(renderer.slot(run.text) if isinstance(run.text, Node) else run.text)
        rise = run.rise
    parts = ["".join(parts)] if all(isinstance(part, str) for part in parts) else parts
    return [part for part in parts if part != ""]


def numbers(values: Any, digits: int = 6) -> list[float | None]:
    """Round to so many digits, and to more if the values lie close together. Whole ones stay."""
    flat = np.ma.filled(np.ravel(values).astype(float), np.nan)
    finite = flat[np.isfinite(flat)]
    with np.errstate(all="ignore"):
        closeness = np.log10(abs(finite).max() / np.ptp(finite) + 1) if finite.size else 0
    digits += int(closeness) if np.isfinite(closeness) else 0
    return [_number(value, digits) for value in flat.tolist()]


def _number(value: float, digits: int) -> float | None:
    if not (value.is_integer() and abs(value) < 1e15):
        value = float(f"{value:.{digits}g}")
    if value.is_integer() and abs(value) < 1e15:
        return int(value)
    return value if abs(value) < 1e300 else None
