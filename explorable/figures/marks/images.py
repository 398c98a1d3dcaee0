"""An image at the resolution of its data, which the browser stretches."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.image import AxesImage
lazy from PIL import Image as Bitmap

from explorable.figures.marks.flat import Flat
from explorable.figures.marks.groups import add_group
from explorable.figures.renderer import MAGNIFICATION, Renderer, png_address
from explorable.live.value import lift

SIDE = 100  # of the square that is stretched
_SHARP = ("nearest", "none")


@dataclass(eq=False)
class Image(Flat):
    """`x` and `y` run from the corner of its first pixel to the opposite one."""

    def draw(self, renderer: Renderer) -> None:
        artist = self.artists[0]
        colours = self.shading.colours() if self.shading else self.style["fill"]
        placed = self.placed(renderer, self.x, self.y)
        (left, right), (top, bottom) = placed.x.node.value, placed.y.node.value
        pixels = np.nan_to_num(colours.node.value).astype(">u4", order="C")
        zoom = np.abs([bottom - top, right - left]) * MAGNIFICATION / np.maximum(pixels.shape, 1)
        how = getattr(artist, "get_interpolation", lambda: "nearest")()
        sharp = how in _SHARP or (how in ("auto", "antialiased") and zoom.min() > 3)
        alpha = self.style.get("fill-opacity", lift(artist.get_alpha() or 1.0))
        matrix = np.array([right - left, 0, 0, bottom - top, SIDE * left, SIDE * top]) / SIDE
        markup = (
            f'<image width="{SIDE}" height="{SIDE}" preserveAspectRatio="none" '
            f'transform="matrix({" ".join(f"{entry:.6g}" for entry in matrix)})" '
            f'opacity="{alpha.node.value:.3g}"{' style="image-rendering:pixelated"' * bool(sharp)} '
            f'href="{png_address(_bitmap(pixels))}"/>'
        )
        hooks = ""
        if colours.node.controls or alpha.node.controls:
            slots = renderer.slot(colours.node, 1), renderer.slot(alpha.node, 1000)
            hooks = ' data-style="fill {} opacity {}"'.format(*slots)
        if hooks or placed.view or placed.x.node.controls or placed.y.node.controls:
            add_group(renderer, "image", placed, [markup], renderer.clip_of(artist), hooks)
        else:
            renderer.add(markup, renderer.clip_of(artist))


def _bitmap(pixels: Any) -> Bitmap.Image:
    pixels = pixels if pixels.size else np.zeros((1, 1), ">u4")
    palette, indices = np.unique(pixels, return_inverse=True)
    if len(palette) > 256:
        return Bitmap.fromarray(pixels[..., None].view(np.uint8))
    bitmap = Bitmap.fromarray(indices.reshape(pixels.shape).astype(np.uint8))
    bitmap.putpalette(palette.astype(">u4").tobytes(), "RGBA")
    return bitmap


def corners(image: Any, extent: Any) -> tuple[Any, Any]:
    left, right, bottom, top = extent
    return lift([left, right]), lift([top, bottom] if image.origin == "upper" else [bottom, top])


def mark_if_lighter(image: Any) -> None:
    """Have a fixed image drawn from its own pixels, if matplotlib would only repeat them."""
    axes, data = image.axes, image.get_array()
    usual = type(image) is AxesImage and image.get_transform() is axes.transData
    linear = axes.name == "rectilinear" and axes.get_xscale() == axes.get_yscale() == "linear"
    smooth = image.get_interpolation() not in (*_SHARP, "auto", "antialiased")
    if not (usual and linear) or smooth or np.ndim(image.get_alpha()) or data is None:
        return
    if (data.shape[1::-1] <= axes.bbox.size * MAGNIFICATION).all():
        rgba = np.ascontiguousarray(image.to_rgba(data, bytes=True))
        colours = lift(rgba.view(">u4")[..., 0].astype(float))
        Image([image], *corners(image, map(float, image.get_extent())), style={"fill": colours})
