"""One audit hook for all listeners. Python calls it at every `id()`, so it does next to nothing."""

import sys
from collections.abc import Callable, Iterable
from typing import Any

type Listener = Callable[[str, tuple[Any, ...]], None]

_listeners: dict[str, list[Listener]] = {}


def listen(listener: Listener, events: Iterable[str]) -> None:
    if not _listeners:
        sys.addaudithook(_hear)
    for event in events:
        _listeners.setdefault(event, []).append(listener)


def _hear(event: str, args: tuple[Any, ...]) -> None:
    if event in _listeners:
        for listener in _listeners[event]:
            listener(event, args)
