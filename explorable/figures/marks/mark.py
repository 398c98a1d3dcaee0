"""What all marks share."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection
from matplotlib.transforms import IdentityTransform, Transform

from explorable.figures.marks.channels import Channels, Shading, varying_style
from explorable.figures.marks.scales import as_plotted, in_data
from explorable.figures.renderer import Element, Renderer
from explorable.live.value import Traced, is_live
from explorable.refusal import Place, Untraceable, authors_place


@dataclass(eq=False)
class Mark:
    """Live coordinates, with the artists that matplotlib made for their starting values."""

    artists: Sequence[Any]
    x: Traced
    y: Traced
    _: KW_ONLY
    style: Channels = field(default_factory=dict)
    shading: Shading | None = None
    bounds: tuple[Traced, Traced] | None = None  # what the axes make room for, if not x and y
    tight: bool = False  # with no margin
    counts: tuple[bool, bool] = (False, False)  # towards the limits of each axis
    locators: tuple[Any, Any] = (None, None)  # that the axes had when it was added
    place: Place | None = field(default_factory=authors_place)
    handles: list[dict[str, Any]] = field(default_factory=list)

    def __post_init__(self) -> None:
        for artist in self.artists:
            artist.mark = self

    @property
    def axes(self) -> Any:
        return next(artist.axes for artist in self.artists if artist.axes)

    @property
    def transform(self) -> Transform:
        artist = self.artists[0]
        transform: Transform = getattr(artist, "get_data_transform", artist.get_transform)()
        return transform

    def draw(self, renderer: Renderer) -> None:
        raise NotImplementedError

    def make_room(self) -> None:
        """Count towards the limits that are still free. Fixed coordinates do so at once."""
        axes = self.axes
        free = axes.get_autoscalex_on(), axes.get_autoscaley_on()
        across, down = (a and b for a, b in zip(free, in_data(axes, self.transform), strict=True))
        self.counts = across, down
        self.locators = axes.xaxis.get_major_locator(), axes.yaxis.get_major_locator()
        for axis, values in enumerate(self._reached()):
            if self.counts[axis] and not values.node.controls:
                include(axes, axis, values.node.value)

    def reach(self, axis: int) -> Traced | None:
        values = self._reached()[axis] if self.counts[axis] else None
        return values if is_live(values) else None

    def _reached(self) -> Any:
        return as_plotted(self.axes, self.transform, *(self.bounds or (self.x, self.y)))

    def is_dragged(self, axis: int) -> bool:
        return False

    def channels(self, renderer: Renderer) -> Channels:
        """Return all of the style that one look cannot hold."""
        artist = self.artists[0]
        own = isinstance(artist, Collection) and varying_style(artist, self.shading, renderer)
        return (own or {}) | self.style


def include(axes: Any, axis: int, values: Any) -> None:
    points = np.column_stack([np.ravel(values)] * 2)
    axes.dataLim.update_from_data_xy(points, ignore=False, updatex=axis == 0, updatey=axis == 1)
    axes.ignore_existing_data_limits = False
    axes.autoscale(None, "xy"[axis])


def mark_of(artist: Any) -> Any:
    return vars(artist).get("mark") if isinstance(artist, Artist) else None


def marks_on(axes: Any) -> Iterator[Mark]:
    shown = filter(is_shown, axes.get_children())
    return iter(dict.fromkeys(filter(None, map(mark_of, shown))))


def is_shown(artist: Artist) -> bool:
    """Whether the author has neither hidden nor removed an artist."""
    return artist.get_visible() and artist.axes is not None


def stand_in_for(artist: Any) -> Any:
    stand_in = copy(artist)
    stand_in.set_transform(IdentityTransform())
    return stand_in


def looks_of(renderer: Renderer, stand_in: Artist) -> list[Element]:
    if stand_in.get_path_effects():
        raise Untraceable("a live mark has path effects")
    return renderer.capture(lambda: type(stand_in).draw(stand_in, renderer))
