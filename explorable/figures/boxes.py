"""Math that does not fit on one line, as boxes beside and above each other.

Lengths are in em, from the left end of a box's baseline, and heights go up.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np

from explorable.figures.runs import SCRIPT_SIZE, Run, width
from explorable.live.numbers import Array

AXIS = 0.3  # the height of a minus sign
RULE, GAP = 0.055, 0.12


class Line(NamedTuple):
    runs: Sequence[Run]
    share: float  # of its width that lies left of x, so live text grows away from its neighbours
    x: float
    y: float = 0
    size: float = 1
    stretch: float = 1  # upwards, of a bracket


class Box(NamedTuple):
    width: float
    top: float
    bottom: float
    lines: Sequence[Line] = ()
    rules: Sequence[Array] = ()  # filled polygons

    def placed(self, x: float = 0, y: float = 0, size: float = 1) -> Box:
        """Return the box scaled and then moved. Its width reaches from the origin."""
        lines = [
            line._replace(x=x + size * line.x, y=y + size * line.y, size=size * line.size)
            for line in self.lines
        ]
        rules = [size * rule + (x, y) for rule in self.rules]
        return Box(x + size * self.width, y + size * self.top, y + size * self.bottom, lines, rules)


type Parts = Sequence[Run | Box]


def row(parts: Parts, share: float = 0.5) -> Box:
    """Set parts side by side. `share` anchors them if they are all text."""
    groups = [
        list(group) for _, group in groupby(parts, lambda part: isinstance(part, Run) or object())
    ]
    boxes = []
    for index, group in enumerate(groups):
        if isinstance(group[0], Box):
            boxes.append(group[0])
        else:
            hugging = 1 if index == 0 else 0 if index == len(groups) - 1 else 0.5
            runs = [run for run in group if isinstance(run, Run)]
            boxes.append(_text(runs, hugging if groups[1:] else share))
    starts = accumulate((box.width for box in boxes), initial=0.0)
    return _together(*(box.placed(x) for box, x in zip(boxes, starts, strict=False)))


def fraction(numerator: Parts, denominator: Parts, ruled: bool) -> Box:
    over, under = _small(numerator), _small(denominator)
    span = max(over.width, under.width) + 3 * GAP
    # The usual heights, so that neighbouring fractions share their baselines.
    high, low = max(0.5, AXIS + GAP - over.bottom), min(-0.4, AXIS - GAP - under.top)
    bar = [_bar(GAP / 2, span - GAP / 2, AXIS)] * ruled
    box = _together(_centred(over, span, high), _centred(under, span, low), *bar)
    return box._replace(width=span)


def radical(content: Parts, index: Parts) -> Box:
    box, degree = row(content), row(index).placed(size=0.6)
    top, foot = max(box.top, 0.55) + GAP + RULE, min(box.bottom, -0.05)
    knee, right = foot + min(0.55, (top - foot) / 2), 0.62 + box.width + GAP / 2
    down = [(0.03, knee - 0.1), (0.19, knee), (0.34, foot + 0.16)]
    over = [(0.55, top), (right, top), (right, top - RULE), (0.59, top - RULE)]
    back = [(0.34, foot), (0.3, foot), (0.12, knee - 0.09), (0.05, knee - 0.13)]
    sign = Box(right + GAP / 2, top, foot, rules=[np.array(down + over + back)])
    indent = max(0, degree.width - 0.35)
    root = _together(sign, box.placed(0.65)).placed(indent)
    return (
        _together(root, degree.placed(indent + 0.35 - degree.width, knee + 0.1)) if index else root
    )


def lined(content: Parts, above: bool) -> Box:
    box = row(content)
    return _together(box, _bar(0, box.width, box.top + GAP if above else box.bottom - GAP))


def limits(base: Parts, below: Parts, above: Parts) -> Box:
    middle, under, over = row(base), _small(below), _small(above)
    span = max(middle.width, under.width, over.width)
    return _together(
        _centred(middle, span, 0),
        *[_centred(under, span, middle.bottom - GAP - under.top)] * bool(below),
        *[_centred(over, span, middle.top + GAP - over.bottom)] * bool(above),
    )


def scripts(base: Parts, below: Parts, above: Parts) -> Box:
    """Return the scripts alone, at heights that suit their base."""
    beside, under, over = row(base), _small(below, 0), _small(above, 0)
    high = max(0.4, beside.top - 0.4, 0.12 - over.bottom)
    low = min(
        -0.22, beside.bottom, high + over.bottom - GAP - under.top if above else 0.4 - under.top
    )
    return _together(
        *[under.placed(0.03, low)] * bool(below), *[over.placed(0.05, high)] * bool(above)
    )


def table(cells: Sequence[Sequence[Parts]]) -> Box:
    rows = [[row(cell) for cell in line] for line in cells]
    count = max(map(len, rows), default=0)
    spans = [max(line[k].width for line in rows if line[k:]) for k in range(count)]
    starts = [*accumulate((span + 0.6 for span in spans), initial=GAP)]
    box = _together()
    for line in rows:
        placed = zip(line, spans, starts, strict=False)
        new = _together(*(_centred(cell, span, 0).placed(x) for cell, span, x in placed))
        box = _together(box, new.placed(y=box.bottom - 2 * GAP - max(new.top, 0.7)))
    box = box._replace(top=-2 * GAP, width=box.width + GAP)
    return box.placed(y=AXIS - (box.top + box.bottom) / 2)


def bracket(sign: str, content: Parts) -> Run | Box:
    """Return a bracket that is as tall as what it holds."""
    inside = row(content)
    reach = max(inside.top - AXIS, AXIS - inside.bottom)
    if reach < 0.7:
        return Run(sign)
    stretch, span = reach / 0.44, width([Run(sign)])
    line = Line([Run(sign)], 0.5, span / 2, AXIS - 0.28 * stretch, stretch=stretch)
    return Box(span, AXIS + reach, AXIS - reach, [line])


def large(sign: str) -> Box:
    """Return a sum or the like, larger than the text."""
    size = 1.6 if sign in "∫∬∭∮" else 1.2
    box = _text([Run(sign)], 0.5)._replace(top=0.78, bottom=-0.26)
    return box.placed(y=AXIS - 0.26 * size, size=size)


def _text(runs: Sequence[Run], share: float) -> Box:
    tops, bottoms = zip(*map(_ink, runs), strict=True)
    span = width(runs)
    return Box(span, max(tops), min(bottoms), [Line(runs, share, share * span)])


def _ink(run: Run) -> tuple[float, float]:
    """Return about how high and how low a run's letters reach."""
    text = unicodedata.normalize("NFKC", run.text) if isinstance(run.text, str) else "0,"
    short = re.fullmatch(r"[acegmnopqrsuvwxyzαγεηικμνοπρστυχω\s.,+−=→∞]*", text)
    deep = re.search(r"[gjpqyQβγζημξρφχψ,;()\[\]{}|/]", text) or (run.italic and "f" in text)
    top = 0.5 if short else 0.7
    return run.rise + (run.accent or 0) + top * run.size, run.rise - 0.21 * bool(deep) * run.size


def _small(parts: Parts, share: float = 0.5) -> Box:
    return row(parts, share).placed(size=SCRIPT_SIZE)


def _centred(box: Box, span: float, y: float) -> Box:
    return box.placed((span - box.width) / 2, y)


def _bar(left: float, right: float, height: float) -> Box:
    top, bottom = height + RULE / 2, height - RULE / 2
    corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    return Box(right, top, bottom, rules=[corners])


def _together(*boxes: Box) -> Box:
    return Box(
        max((box.width for box in boxes), default=0),
        max((box.top for box in boxes), default=0),
        min((box.bottom for box in boxes), default=0),
        [line for box in boxes for line in box.lines],
        [rule for box in boxes for rule in box.rules],
    )
