"""A label as SVG text: words, live values and math."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from matplotlib.font_manager import FontProperties

from explorable.document.results import FONT_SIZE
from explorable.figures import boxes
from explorable.figures.formulas import Typesetter
from explorable.figures.outlines import coordinates
from explorable.figures.runs import Run, markup
from explorable.live import tokens
from explorable.live.graph import Node, exact_value
from explorable.refusal import Untraceable

ASCENT, DESCENT = 0.76, 0.24
# The theme shrinks text in a wide panel; it does so about this height above the baseline.
MIDLINE = 0.33
_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}


class Lettering(NamedTuple):
    box: boxes.Box
    flows: bool  # whether it is one line of text, which the browser can set by itself

    def svg(
        self,
        anchor: tuple[float, float],
        share: float,
        angle: float,
        font: FontProperties,
        paint: str,
        slot: Callable[[Node], int],
    ) -> str:
        """`anchor` lies on the midline, with a `share` of the width before it."""
        x, y = (f"{value:.1f}" for value in anchor)
        size = font.get_size_in_points()
        if self.flows:
            turn = f' transform="rotate({-angle:.4g} {x} {y})"' if angle else ""
            style = f"{paint};text-anchor:{_ANCHORS[share]}{_size(size)}{_face(font)}"
            text = "".join(markup(line.runs, slot) for line in self.box.lines)
            return f'<text x="{x}" y="{y}" dy="{MIDLINE}em"{turn} style="{style}">{text}</text>'
        # The parts have fixed places, so they shrink as a whole.
        shrink = f"min(1,var(--shrink,1)*{max(1, FONT_SIZE / size):.3g})"
        place = f"translate({x}px,{y}px) rotate({-angle:.4g}deg) scale({shrink})"
        box = self.box.placed(-share * self.box.width, -MIDLINE).placed(size=size)
        parts = [_line(line, _face(font), slot) for line in box.lines]
        parts += [f'<path d="M{" ".join(coordinates(r * (1, -1), 100))}Z"/>' for r in box.rules]
        return f'<g style="{paint};transform:{place}">{"".join(parts)}</g>'


@cache
def lettering_of(label: str, has_math: bool) -> Lettering:
    pieces = tokens.split(label)
    live = (exact_value(piece).item() for piece in pieces if isinstance(piece, Node))
    if has_math and any(text.count("$") > 1 for text in live):
        raise Untraceable("a live word in a label holds math")
    parts = [*Typesetter(pieces).parts()] if has_math else [Run(piece) for piece in pieces]
    box, flows = boxes.row(parts), all(isinstance(part, Run) for part in parts)
    top, bottom = (0, 0) if flows else (box.top + 0.06, box.bottom - 0.06)
    return Lettering(box._replace(top=max(top, ASCENT), bottom=min(bottom, -DESCENT)), flows)


def _line(line: boxes.Line, face: str, slot: Callable[[Node], int]) -> str:
    place = f'x="{line.x:.1f}" y="{-line.y / line.stretch:.1f}"'
    if line.stretch != 1:
        place += f' transform="scale(1 {line.stretch:.3g})"'
    style = f"text-anchor:{_ANCHORS[line.share]};font-size:{line.size:.3g}px{face}"
    return f'<text {place} style="{style}">{markup(line.runs, slot)}</text>'


def _size(size: float) -> str:
    if size > FONT_SIZE:
        return f";font-size:calc(var(--shrink,1)*{size:.3g}px)"
    return f";font-size:min({size:.3g}px,var(--shrink,1)*{FONT_SIZE}px)" * (size < FONT_SIZE)


def _face(font: FontProperties) -> str:
    """Return the declarations by which a typeface differs from the theme's."""
    weight, style = font.get_weight(), ""
    if weight in ("bold", "semibold", "demibold", "heavy", "black") or "6" <= str(weight) <= "999":
        style += ";font-weight:600"
    if font.get_style() != "normal":
        style += ";font-style:italic"
    if (family := font.get_family()[0]) in ("serif", "monospace"):
        style += f";font-family:{family}"
    return style
