"""Indexing by numbers, slices, arrays and masks, any of which may be live."""

import operator
from typing import Any

import numpy as np

from explorable.live.rules.base import axis_of, length, rule
from explorable.live.rules.shaping import (
    atleast_1d,
    broadcast,
    expand,
    one_axis,
    ravel,
    span,
    transpose,
    whole_number,
)
from explorable.live.value import Traced, apply, lift
from explorable.refusal import Untraceable


@rule(np.take)
def take(a: Any, indices: Any, axis: Any = None) -> Traced:
    a, axis = one_axis(a, axis)
    return apply("take", a, whole_number(indices), params=(axis,))


@rule(np.flatnonzero)
def flatnonzero(a: Any) -> Traced:
    return apply("nonzero", ravel(a), kind="int")


@rule(np.nonzero)
def nonzero(a: Any) -> tuple[Traced, ...]:
    a = lift(a)
    indices = [flatnonzero(a)]
    for axis in range(a.ndim - 1, 0, -1):
        indices[:1] = divmod(indices[0], length(a, axis))
    return tuple(indices)


@rule(operator.getitem)
def getitem(array: Any, key: Any) -> Traced:
    a = Traced(lift(array).node)
    if a.node.kind == "str" and not a.ndim:
        raise Untraceable("it looks into a live string")
    parts = _spelled_out(a, key if isinstance(key, tuple) else (key,))
    picks: dict[int, Traced] = {}
    for axis, part in enumerate(parts):
        if part is None:
            a = expand(a, axis)
        elif not isinstance(part, slice):
            picks[axis] = whole_number(part)
        elif any(bound is not None for bound in (part.start, part.stop, part.step)):
            a = take(a, span(length(a, axis), part), axis)
    if sum(pick.ndim for pick in picks.values()) and len(picks) > 1:
        return _take_together(a, picks)
    for axis in reversed(picks):
        a = take(a, picks[axis], axis)
    return a


def _spelled_out(a: Traced, key: tuple[Any, ...]) -> list[Any]:
    """Turn masks into indices and an ellipsis into slices, so that each part is one axis."""
    parts: list[Any] = []
    masks: dict[int, Traced] = {}
    for part in key:
        if part is None or part is Ellipsis or isinstance(part, slice):
            parts.append(part)
        elif (index := lift(part)).node.kind == "bool" and index.ndim:
            masks[sum(p is not None for p in parts)] = index
            parts += nonzero(index)
        else:
            parts.append(index)
    spare = a.ndim - sum(part is not None and part is not Ellipsis for part in parts)
    if spare < 0:
        raise IndexError(f"too many indices for an array with {a.ndim} dimensions")
    for position, part in enumerate(parts):
        if part is Ellipsis:
            return [*parts[:position], *[slice(None)] * spare, *parts[position + 1 :]]
    for axis, mask in masks.items():
        if mask.node.value.shape != a.node.value.shape[axis : axis + mask.ndim]:
            raise IndexError("the mask's shape does not match the array's")
    return parts


def _take_together(a: Traced, picks: dict[int, Traced]) -> Traced:
    """Index several axes at once, by finding each entry's place in the flattened array."""
    others = [axis for axis in range(a.ndim) if axis not in picks]
    places = lift(0)
    for axis, pick in picks.items():
        # Looking the index up in a range checks its bounds and turns a negative one around.
        places = places * length(a, axis) + take(span(length(a, axis)), pick)
    picked = list(range(places.ndim))
    for axis in others:
        places = expand(places, -1) * length(a, axis) + span(length(a, axis))
    result = take(transpose(a, [*picks, *others]), places)
    # NumPy leaves the picked axes in place if they were neighbours, and puts them first if not.
    before = min(picks) if max(picks) - min(picks) < len(picks) else 0
    rest = list(range(len(picked), result.ndim))
    return transpose(result, [*rest[:before], *picked, *rest[before:]])


def along(a: Traced, axis: Any, picked: slice) -> Traced:
    return getitem(a, (*[slice(None)] * axis_of(a, axis), picked))


@rule(np.diff)
def diff(a: Any, n: int = 1, axis: Any = -1, prepend: Any = None, append: Any = None) -> Any:
    a = lift(a)
    if prepend is not None or append is not None:
        edge = along(a, axis, slice(1))
        parts = (lift(part) for part in (prepend, a, append) if part is not None)
        a = np.concatenate([p if p.ndim else broadcast(p, edge) for p in parts], axis)
    for _ in range(n):
        later, earlier = along(a, axis, slice(1, None)), along(a, axis, slice(-1))
        a = later != earlier if a.node.kind == "bool" else later - earlier
    return a


@rule(np.flip)
def flip(m: Any, axis: Any = None) -> Any:
    m = lift(m)
    for flipped in range(m.ndim) if axis is None else [axis]:
        m = along(m, flipped, slice(None, None, -1))
    return m


@rule(np.roll)
def roll(a: Any, shift: Any, axis: Any = None) -> Any:
    a = lift(a)
    if axis is None:
        return roll(ravel(a), shift, 0).reshape(a.shape)
    count = length(a, axis_of(a, axis))
    return take(a, (span(count) - shift) % count, axis)


@rule(np.tile)
def tile(a: Any, reps: Any) -> Traced:
    if np.ndim(reps):
        raise Untraceable("np.tile is traced along the last axis")
    a = atleast_1d(a)
    count = length(a, a.ndim - 1)
    return take(a, span(count * whole_number(reps)) % count, -1)


@rule(np.repeat)
def repeat(a: Any, repeats: Any, axis: Any = None) -> Traced:
    a, axis = one_axis(a, axis)
    if np.ndim(repeats):
        return take(a, np.repeat(np.arange(len(repeats)), np.asarray(repeats)), axis)
    return take(a, span(length(a, axis) * repeats) // repeats, axis)
