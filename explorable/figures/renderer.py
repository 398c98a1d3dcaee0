"""A matplotlib backend that writes lean SVG, with real text and the theme's colours."""

import base64
import io
from collections.abc import Callable, Sequence
from itertools import groupby, product
from typing import Any, NamedTuple, Protocol, cast

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.collections import Collection, QuadMesh, TriMesh
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.patheffects import AbstractPathEffect
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform
lazy from matplotlib.backends.backend_mixed import MixedModeRenderer
lazy from PIL import Image

from explorable.figures.lettering import MIDLINE, lettering_of
from explorable.figures.outlines import coordinates, path_data
from explorable.figures.style import css_colour
from explorable.live.graph import Node

MAGNIFICATION = 2  # pixels of an image per unit
# Past this many markers or polygons, an image is lighter and quicker than the shapes.
MAX_SHAPES = 3_000
_SHARES = {"left": 0, "right": 1}  # of a text's width, before its anchor


class Element(NamedTuple):
    markup: str
    clip: str
    outline: Path | None = None  # of a plain path, in the SVG's units
    style: str = ""
    origin: Any = None  # the point that a marker or a text stands on
    view: str = ""  # the hook of a fixed element that moves when its axes are rescaled


class Slot(Protocol):
    def __call__(self, node: Node, fineness: int = 10, /) -> int: ...


class Renderer(RendererBase):
    """Collects SVG elements, and the extent of all that no clip holds in."""

    takes_text_effects = True  # see adjustments.py

    def __init__(self, size: Any, prefix: str, slot: Slot) -> None:
        super().__init__()
        self.width, self.height = map(float, size)
        self.slot = slot
        self.elements: list[Element] = []
        self.corners: list[Any] = []
        self.scaled: dict[Any, Any] = {}  # so that marks with the same coordinates share them
        self.whole = False  # keep what lies outside the panel, since it may come into view
        self._alignment = ""
        self.follow_greys = True
        self.to_svg = Affine2D().scale(1, -1).translate(0, self.height)
        self._prefix = prefix
        self._definitions: dict[str, str] = {}

    def capture(self, draw: Callable[[], object]) -> list[Element]:
        """Return what `draw` draws, and leave it out of the picture."""
        kept = self.elements, self.corners
        self.elements, self.corners = [], []
        try:
            draw()
            return self.elements
        finally:
            self.elements, self.corners = kept

    def add(self, markup: str, clip: str = "") -> None:
        self.elements.append(Element(markup, clip))

    def wrap(self, first: int, hooks: str) -> None:
        """Put all that was drawn since some element in a group."""
        self.elements[first:] = [
            Element(f"<g{' ' * bool(hooks)}{hooks}>{_joined(self.elements[first:])}</g>", "")
        ]

    def rasterize(self, artists: Sequence[Any]) -> None:
        figure, kind = artists[0].get_figure(root=True), cast(Any, MixedModeRenderer)
        mixed = kind(figure, *figure.get_size_inches(), 72 * MAGNIFICATION, self)
        mixed.start_rasterizing()
        for artist in artists:
            type(artist).draw(artist, mixed._raster_renderer)
        mixed.stop_rasterizing()

    def draw_fixed(self, artist: Any) -> None:
        if is_dense(artist):
            self.rasterize([artist])
        else:
            type(artist).draw(artist, self)

    def markup(self) -> str:
        parts = [text.replace(" id=", f' id="{id_}"', 1) for text, id_ in self._definitions.items()]
        return f"<defs>{''.join(parts)}</defs>" * bool(parts) + _joined(self.elements)

    def clip_of(self, artist: Any) -> str:
        artist._set_gc_clip(gc := self.new_gc())
        return self._clip(gc)

    def open_group(self, s: str, gid: str | None = None) -> None:
        """A text's id tells what its lines come without: see `mark_text`."""
        if s == "text":
            self._alignment = gid or ""

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def get_image_magnification(self) -> float:
        return MAGNIFICATION

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        hollow = rgbFace is None and gc.get_hatch() is None and not self.whole
        outline: Any = path.cleaned(
            transform + self.to_svg,
            remove_nans=True,
            clip=(-self.width, -self.height, 2 * self.width, 2 * self.height) if hollow else None,
            simplify=hollow and path.should_simplify,
            curves=True,
        )
        if len(outline.vertices) < 3:  # the last one only says stop
            return
        clip, style = self._clip(gc), self._style(gc, rgbFace)
        if style == "fill:none":
            return
        if not clip:
            self.corners.append(outline.vertices[(outline.codes > 0) & (outline.codes < 5)])
        markup = f'<path d="{path_data(outline)}" style="{style}"/>'
        across, up = transform.get_affine().get_matrix()[:2, 2].tolist()
        self.elements.append(Element(markup, clip, outline, style, (across, self.height - up)))

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        shape = marker_path.cleaned(marker_trans + Affine2D().scale(1, -1), curves=True)
        style, clip = self._style(gc, rgbFace), self._clip(gc)
        marker = self._define(f'<path id= d="{path_data(shape, 100)}" style="{style}"/>')
        points = (trans + self.to_svg).transform(path.vertices)
        reach = np.inf if self.whole else 2 * max(self.width, self.height)
        points = points[(abs(points) < reach).all(axis=1)]
        numbers = coordinates(points)
        self.elements += [
            Element(f'<use href="#{marker}" x="{x}" y="{y}"/>', clip, shape, style, point)
            for x, y, point in zip(numbers[::2], numbers[1::2], points, strict=True)
        ]

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None
    ) -> None:
        height, width = (length / MAGNIFICATION for length in im.shape[:2])
        if not im.size:
            return
        markup = (
            f'<image x="{x:.1f}" y="{self.height - y - height:.1f}" width="{width:g}" '
            f'height="{height:g}" href="{png_address(Image.fromarray(im[::-1]))}"/>'
        )
        self.elements.append(Element(markup, self._clip(gc)))

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        box = lettering_of(s, bool(ismath)).box.placed(size=prop.get_size_in_points())
        return box.width, box.top - box.bottom, -box.bottom

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
        effects: Sequence[AbstractPathEffect] = (),
    ) -> None:
        label, size = lettering_of(s, bool(ismath)), prop.get_size_in_points()
        box = label.box
        place = Affine2D().scale(size, -size).rotate_deg(-angle).translate(x, y)
        clip = self._clip(gc)
        if not clip:
            self.corners.append(place.transform([*product((0, box.width), (box.top, box.bottom))]))
        align = mtext.get_horizontalalignment() if mtext else self._alignment
        if mtext and angle and mtext.get_rotation_mode() == "xtick":
            align = "right" if angle < 180 else "left"
        share = _SHARES.get(align, 0.5)
        anchor = place.transform((share * box.width, MIDLINE))
        filled = [((0, 0), self._paint("fill", gc.get_rgb(), gc))]
        for offset, paint in self._layers(gc, effects) if effects else filled:
            markup = label.svg(anchor + offset, share, angle, prop, paint, self.slot)
            self.elements.append(Element(markup, clip, None, paint, anchor + offset))

    def repeat(self, element: Element, shift: Any) -> None:
        """Draw a path or a marker again, some way off."""
        assert element.outline
        origin, outline = element.origin + shift, element.outline
        if element.markup.startswith("<use"):
            x, y = coordinates(origin)
            markup = f'{element.markup.partition(" x=")[0]} x="{x}" y="{y}"/>'
        else:
            outline = Path(outline.vertices + shift, outline.codes)
            markup = f'<path d="{path_data(outline)}" style="{element.style}"/>'
        self.elements.append(Element(markup, element.clip, outline, element.style, origin))

    def reword(self, element: Element, shift: Any, text: Text, words: str) -> None:
        """Draw a level line of plain text again, some way off and in other words."""
        label, font = lettering_of(words, False), text.get_fontproperties()
        share, anchor = _SHARES.get(text.get_horizontalalignment(), 0.5), element.origin + shift
        across = (-share * label.box.width, (1 - share) * label.box.width)
        down = (MIDLINE - label.box.top, MIDLINE - label.box.bottom)
        self.corners.append(anchor + np.array([*product(across, down)]) * font.get_size_in_points())
        markup = label.svg(anchor, share, 0, font, element.style, self.slot)
        self.elements.append(Element(markup, "", None, element.style, anchor))

    def _layers(
        self, gc: GraphicsContextBase, effects: Sequence[AbstractPathEffect]
    ) -> list[tuple[Any, str]]:
        """Return the offset and the paint of each copy of a text, from those of a square."""

        def draw() -> None:
            for effect in effects:
                effect.draw_path(self, gc, Path.unit_rectangle(), self.to_svg, gc.get_rgb())

        gc.set_linewidth(0)
        follow_greys = self.follow_greys
        # An outline must change with the scheme if the text inside it does.
        self.follow_greys |= css_colour(gc.get_rgb(), follow_greys).startswith("var")
        copies = self.capture(draw)
        self.follow_greys = follow_greys
        return [(np.asarray(c.outline.vertices)[0], c.style) for c in copies if c.outline]

    def _define(self, markup: str) -> str:
        """Return the id of a definition, whose own `id=` is left blank."""
        return self._definitions.setdefault(markup, f"{self._prefix}-{len(self._definitions)}")

    def _clip(self, gc: GraphicsContextBase) -> str:
        path, transform = cast(tuple[Path | None, Transform | None], gc.get_clip_path())
        if path is not None and transform is not None:
            data = path_data(path.cleaned(transform + self.to_svg, curves=True))
        elif (box := gc.get_clip_rectangle()) is not None:
            x0, y0, x1, y1 = box.extents
            data = f"M{x0:.1f} {self.height - y0:.1f}H{x1:.1f}V{self.height - y1:.1f}H{x0:.1f}Z"
        else:
            return ""
        return self._define(f'<clipPath id=><path d="{data}"/></clipPath>')

    def _paint(self, part: str, colour: Any, gc: GraphicsContextBase) -> str:
        opacity = gc.get_alpha() if gc.get_forced_alpha() or len(colour) < 4 else colour[3]
        paint = f"{part}:{css_colour(colour, self.follow_greys)}"
        return paint if opacity == 1 else f"{paint};{part}-opacity:{opacity:.3g}"

    def _style(self, gc: GraphicsContextBase, face: Any) -> str:
        filled = face is not None and (len(face) < 4 or face[3] > 0)
        style = self._paint("fill", face, gc) if filled else "fill:none"
        if (hatch := gc.get_hatch_path()) is not None:
            lines = hatch.cleaned(Affine2D().scale(72, -72).translate(0, 72), curves=True)
            *rgb, opacity = to_rgba(gc.get_hatch_color())
            colour = css_colour(rgb, self.follow_greys)
            ink = f"fill:{colour};stroke:{colour};stroke-width:{gc.get_hatch_linewidth():g}"
            if opacity < 1:
                ink += f";fill-opacity:{opacity:.3g};stroke-opacity:{opacity:.3g}"
            pattern = self._define(
                '<pattern id= patternUnits="userSpaceOnUse" width="72" height="72">'
                f'<path d="M0 0H72V72H0Z" style="{style}"/>'
                f'<path d="{path_data(lines)}" style="{ink}"/></pattern>'
            )
            style = f"fill:url(#{pattern})"
        if filled and not gc.get_antialiased():  # or seams would show between neighbours
            style += ";shape-rendering:crispEdges"
        if gc.get_linewidth() > 0 and gc.get_rgb()[3] > 0:
            style += (
                f";{self._paint('stroke', gc.get_rgb(), gc)};stroke-width:{gc.get_linewidth():.3g}"
            )
            if (cap := gc.get_capstyle()) != "butt":
                style += f";stroke-linecap:{'square' if cap == 'projecting' else cap}"
            if (join := gc.get_joinstyle()) != "miter":
                style += f";stroke-linejoin:{join}"
            offset, dashes = gc.get_dashes()
            if dashes is not None:
                style += f";stroke-dasharray:{' '.join(f'{dash:.3g}' for dash in np.ravel(dashes))}"
                style += f";stroke-dashoffset:{offset:.3g}" if offset else ""
        return style


def is_dense(artist: Any) -> bool:
    """Whether an artist is lighter as an image, or the author asked for one."""
    if artist.get_rasterized() or isinstance(artist, QuadMesh | TriMesh):
        return True
    if isinstance(artist, Collection):
        return max(len(artist.get_paths()), len(np.asarray(artist.get_offsets()))) > MAX_SHAPES
    marked = getattr(artist, "get_marker", lambda: "None")() != "None"
    return marked and len(artist.get_xydata()) > MAX_SHAPES


def _joined(elements: Sequence[Element]) -> str:
    parts = []
    for (clip, view), same in groupby(elements, lambda element: (element.clip, element.view)):
        run = "".join(element.markup for element in same)
        hooks = f' clip-path="url(#{clip})"' * bool(clip) + view
        parts.append(f"<g{hooks}>{run}</g>" if hooks else run)
    return "".join(parts)


def png_address(image: Image.Image) -> str:
    image.save(png := io.BytesIO(), "png")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"


def mark_text(text: Text) -> None:
    """Pass on a text's alignment."""
    text.set_gid(text.get_horizontalalignment())
