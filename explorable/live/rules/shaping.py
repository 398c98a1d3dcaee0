"""Making, joining and rearranging arrays."""

import math
from typing import Any

import numpy as np

from explorable.live.rules.base import as_kind, axis_of, common_kind, length, rule
from explorable.live.value import RULES, Traced, apply, is_live, lift, plain
from explorable.refusal import Untraceable


@rule(np.shape)
def shape(a: Any) -> tuple[Any, ...]:
    a = lift(a)
    return tuple(length(a, axis) for axis in range(a.ndim))


@rule(np.size)
def size(a: Any, axis: Any = None) -> Any:
    a = lift(a)
    return math.prod(shape(a)) if axis is None else length(a, axis_of(a, axis))


RULES[np.ndim] = lambda a: lift(a).ndim


@rule(np.array, np.asarray)
def array(a: Any, dtype: Any = None) -> Any:
    a = Traced(lift(a).node)
    return a if dtype is None else a.astype(dtype)


@rule(np.reshape)
def reshape(a: Any, shape: Any) -> Traced:
    a = lift(a)
    lengths = tuple(
        -1 if is_live(n) else int(n) for n in (shape if np.iterable(shape) else [shape])
    )
    if a.node.varying and lengths.count(-1) != 1:
        raise Untraceable("it reshapes an array whose length is live")
    if is_live(shape) and not a.node.varying:
        raise Untraceable("it reshapes to a live shape")
    return apply("reshape", a, params=(lengths,))


@rule(np.ravel)
def ravel(a: Any) -> Traced:
    a = lift(a)
    return a if a.ndim == 1 else reshape(a, -1)


def one_axis(a: Any, axis: Any) -> tuple[Traced, int]:
    """Return an array and the axis to work along; with no axis, the flattened array and its own."""
    a = lift(a)
    return (ravel(a), 0) if axis is None else (a, axis_of(a, axis))


@rule(np.expand_dims)
def expand(a: Any, axis: Any) -> Traced:
    a = lift(a)
    return apply("expand", a, params=(axis_of(a, axis, added=1),))


@rule(np.squeeze)
def squeeze(a: Any) -> Traced:
    a = lift(a)
    return reshape(a, [n for n in shape(a) if is_live(n) or n != 1])


@rule(np.atleast_1d)
def atleast_1d(a: Any) -> Traced:
    a = lift(a)
    return a if a.ndim else ravel(a)


@rule(np.atleast_2d)
def atleast_2d(a: Any) -> Traced:
    a = atleast_1d(a)
    return a if a.ndim > 1 else expand(a, 0)


@rule(np.transpose)
def transpose(a: Any, axes: Any = None) -> Traced:
    a = lift(a)
    order = [axis_of(a, axis) for axis in (reversed(range(a.ndim)) if axes is None else axes)]
    return a if order == sorted(order) else apply("transpose", a, params=(tuple(order),))


@rule(np.moveaxis)
def moveaxis(a: Any, source: Any, destination: Any) -> Traced:
    a = lift(a)
    order = list(range(a.ndim))
    order.insert(axis_of(a, destination), order.pop(source))
    return transpose(a, order)


@rule(np.swapaxes)
def swapaxes(a: Any, axis1: Any, axis2: Any) -> Traced:
    a = lift(a)
    order = list(range(a.ndim))
    order[axis1], order[axis2] = order[axis2], order[axis1]
    return transpose(a, order)


@rule(np.concatenate)
def concatenate(arrays: Any, axis: Any = 0) -> Traced:
    parts = [ravel(part) if axis is None else lift(part) for part in arrays]
    return apply(
        "concatenate", *parts, params=(axis_of(parts[0], axis or 0),), kind=common_kind(parts)
    )


@rule(np.stack)
def stack(arrays: Any, axis: Any = 0) -> Traced:
    return concatenate([expand(part, axis) for part in arrays], axis)


@rule(np.column_stack)
def column_stack(tup: Any) -> Traced:
    return concatenate([p if p.ndim > 1 else reshape(p, (-1, 1)) for p in map(lift, tup)], 1)


@rule(np.vstack)
def vstack(tup: Any) -> Traced:
    return concatenate([atleast_2d(part) for part in tup])


@rule(np.hstack)
def hstack(tup: Any) -> Traced:
    parts = [atleast_1d(part) for part in tup]
    return concatenate(parts, int(parts[0].ndim > 1))


@rule(np.append)
def append(arr: Any, values: Any, axis: Any = None) -> Traced:
    return concatenate([arr, values], axis)


def broadcast(a: Any, like: Any) -> Traced:
    """Stretch `a` over the shape that it shares with `like`, whatever the state."""
    value, like = lift(a), lift(like)
    if not like.node.varying:
        if like.ndim == 0 or like.node.value.shape == value.node.value.shape:
            return value
        like = np.zeros(like.shape)
    return apply("where", True, value, like, kind=value.node.kind)


@rule(np.broadcast_arrays)
def broadcast_arrays(*args: Any) -> tuple[Traced, ...]:
    whole = lift(0)
    for arg in args:
        whole = broadcast(whole, arg)
    return tuple(broadcast(arg, whole) for arg in args)


@rule(np.broadcast_to)
def broadcast_to(array: Any, shape: Any) -> Traced:
    return broadcast(array, np.zeros(shape))


@rule(np.full_like)
def full_like(a: Any, fill_value: Any, dtype: Any = None) -> Any:
    return broadcast(fill_value, a).astype(dtype or lift(a).node.kind)


RULES[np.zeros_like] = lambda a, dtype=None: full_like(a, 0, dtype)
RULES[np.ones_like] = lambda a, dtype=None: full_like(a, 1, dtype)


@rule(np.meshgrid)
def meshgrid(x: Any, y: Any, /) -> tuple[Traced, ...]:
    return broadcast_arrays(expand(ravel(x), 0), expand(ravel(y), 1))


def span(count: Any, picked: slice = slice(None)) -> Traced:
    """Return the indices that a slice picks out of `count`."""
    bounds = [picked.start, picked.stop, picked.step]
    if not is_live([count, bounds]):
        return lift(np.arange(*plain(picked).indices(plain(count))))
    bounds = [np.nan if bound is None else whole_number(bound) for bound in bounds]
    return apply("span", whole_number(count), *bounds, kind="int")


def whole_number(value: Any) -> Traced:
    index = lift(value)
    if index.node.kind != "int" and index.node.value.size:
        raise Untraceable("an index or a count may not be an integer")
    return index


@rule(np.arange)
def arange(start: Any, stop: Any = None, step: Any = 1) -> Any:
    start, stop = (0, start) if stop is None else (start, stop)
    return start + step * span(np.ceil((lift(stop) - start) / step).astype(int))


@rule(np.full)
def full(shape: Any, fill_value: Any) -> Traced:
    filled = lift(fill_value)
    for later, count in enumerate(reversed([*shape] if np.iterable(shape) else [shape])):
        filled = broadcast(filled, span(count)[(..., *[None] * later)])
    return filled


RULES[np.zeros] = lambda shape: full(shape, 0.0)
RULES[np.ones] = lambda shape: full(shape, 1.0)


@rule(np.linspace)
def linspace(start: Any, stop: Any, num: Any = 50, endpoint: bool = True) -> Any:
    start, stop = lift(start), lift(stop)
    along = span(num) / np.maximum(lift(num) - int(endpoint), 1)
    along = along[(..., *[None] * max(start.ndim, stop.ndim))]
    return as_kind(start * (1 - along) + stop * along, "float")
