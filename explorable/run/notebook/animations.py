"""A matplotlib animation as frames under a play control."""

import re
from itertools import islice
from typing import Any

from ipywidgets import Output, Play, VBox
from matplotlib.animation import Animation

from explorable.figures.backend import withdraw
from explorable.figures.panels import panel_of
from explorable.live.export import Outputs
from explorable.live.limits import MAX_FRAMES
from explorable.patches import Patch
from explorable.run.notebook.displays import note, publish
from explorable.run.notebook.widgets import hold_back
from explorable.run.steps.visit import current

MOST_BYTES = 30_000_000
# The page plays these itself, so matplotlib need not make a film.
_FILM = re.compile(r"\b(?:\w+\.)*HTML\(\s*([\w.]+)\.to_(?:jshtml|html5_video)\([^()\n]*\)\s*\)")


PLAYS = re.compile(r"""to_jshtml|to_html5_video|["']animation(?:\.html)?["']""")

_unshown: list[Animation] = []


def install() -> None:
    @Patch.NEW_ANIMATION.around
    def init(make: Any, self: Animation, /, *args: Any, **keywords: Any) -> None:
        make(self, *args, **keywords)
        _unshown.extend([self] * current().first)


def show_new(_: Any) -> None:
    """Some backends play an animation as soon as its figure is shown."""
    visit = current()
    for animation in visit.step.notes.setdefault(("animations",), _unshown.copy()):
        show(animation)


def played(code: str) -> str:
    return _FILM.sub(lambda found: f"({found[1]}{'\n' * found[0].count('\n')})", code)


def show(animation: Animation) -> None:
    """A frame may build on those before it, so all are drawn in turn, and the control picks one."""
    visit = current()
    key = ("film", visit.count("films"))
    if visit.first:
        _unshown[:] = [other for other in _unshown if other is not animation]
        visit.step.notes[key] = _frames(animation, f"film-{visit.step.index}-{key[1]}")
    frames, out = visit.step.notes[key], Output()
    play = Play(0, 0, len(frames) - 1)
    hold_back(_player(frames), {"frame": play}, out)
    publish(kind="widget", subject=VBox([play, out]))


def _player(frames: tuple[str, ...]) -> Any:
    def show_frame(frame: int) -> None:
        publish(frames[frame])

    return show_frame


def _frames(animation: Any, prefix: str) -> tuple[str, ...]:
    figure, frames, stride = animation._fig, list[str](), 1
    withdraw(figure)
    animation._blit = False
    animation._init_draw()
    for index, data in enumerate(islice(animation.new_saved_frame_seq(), MAX_FRAMES * 50)):
        animation._draw_frame(data)
        if index % stride == 0:
            for artist in figure.findobj(lambda artist: artist.get_animated()):
                artist.set_animated(False)
            frames.append(_html(panel_of(figure, prefix, Outputs())))
        if len(frames) > MAX_FRAMES or (len(frames) > 3 and sum(map(len, frames)) > MOST_BYTES):
            frames, stride = frames[::2], 2 * stride
    if stride > 1:
        note(f"the animation is thinned to one frame in {stride}, so that the page can carry it")
    return tuple(frames)


def _html(panel: Any) -> str:
    width = round(float(panel["view_box"].split()[2]))
    return (
        f'<div class="panel" style="--unit:{width}px"><svg viewBox="{panel["view_box"]}" '
        f'role="img"><title>Animation</title><desc>A frame of the animation that the code above '
        f"draws.</desc>{panel['markup']}</svg></div>"
    )
