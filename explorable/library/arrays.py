"""NumPy: making, joining and rearranging arrays."""

import math
from typing import Any

import numpy as np

from explorable.library.kernels import counting
from explorable.library.registry import METHODS, PROPERTIES, member_of, stands_for

METHODS |= {("array", name): getattr(np, name) for name in ("astype", "argsort", "nonzero")}
METHODS |= {("array", "searchsorted"): np.searchsorted}
PROPERTIES |= {
    ("array", name): getattr(np, name) for name in ("shape", "real", "imag", "ndim", "size")
}
PROPERTIES["array", "T"] = np.transpose


@member_of("array", "reshape")
def reshape(a: Any, *shape: Any) -> Any:
    return np.reshape(a, shape[0] if len(shape) == 1 else shape)


@member_of("array", "transpose")
def transpose(a: Any, *axes: Any) -> Any:
    return np.transpose(a, axes[0] if len(axes) == 1 else axes or None)


@stands_for("numpy.ravel", method=True)
def ravel(a: Any) -> Any:
    return np.reshape(a, -1)


@member_of("array", "flatten")
def flatten(a: Any) -> Any:
    return np.array(ravel(a))


@stands_for("numpy.copy", method=True)
def copy(a: Any) -> Any:
    return np.array(a)


@member_of("array", "item")
def item(a: Any) -> Any:
    return int(ravel(a)[0]) if np.asarray(a).dtype == int else ravel(a)[0]


@member_of("array", "tolist")
def tolist(a: Any) -> Any:
    if np.ndim(a) != 1:
        return [tolist(row) for row in a] if np.ndim(a) else item(a)
    return [int(entry) for entry in a] if a.dtype == int else list(a)


@member_of("array", "fill")
def fill(a: Any, value: Any) -> None:
    a[...] = value


@stands_for("numpy.zeros", "numpy.empty")
def zeros(shape: Any, dtype: Any = float) -> Any:
    return np.full(shape, 0, dtype)


@stands_for("numpy.ones")
def ones(shape: Any, dtype: Any = float) -> Any:
    return np.full(shape, 1, dtype)


@stands_for("numpy.full_like")
def full_like(a: Any, fill_value: Any, dtype: Any = None) -> Any:
    return np.full(np.shape(a), fill_value, np.asarray(a).dtype if dtype is None else dtype)


@stands_for("numpy.zeros_like", "numpy.empty_like")
def zeros_like(a: Any, dtype: Any = None) -> Any:
    return full_like(a, 0, dtype)


@stands_for("numpy.ones_like")
def ones_like(a: Any, dtype: Any = None) -> Any:
    return full_like(a, 1, dtype)


@stands_for("numpy.arange")
def arange(start: Any, stop: Any = None, step: Any = 1, dtype: Any = None) -> Any:
    if stop is None:
        start, stop = 0 * start, start
    steps = counting(max(math.ceil((stop - start) / step), 0))
    return np.asarray(start + steps * ((start + step) - start) + 0 * stop, dtype)


@stands_for("numpy.linspace")
def linspace(start: Any, stop: Any, num: int = 50, endpoint: bool = True, dtype: Any = None) -> Any:
    gaps = num - 1 if endpoint else num
    gap = np.subtract(stop, start) / max(gaps, 1)
    points = np.reshape(counting(num), [num] + [1] * np.ndim(gap)) * gap + start
    if endpoint and num > 1:
        points[-1] = stop
    return np.asarray(np.floor(points) if dtype is int else points, dtype)


@stands_for("numpy.logspace")
def logspace(start: Any, stop: Any, num: int = 50, endpoint: bool = True, base: Any = 10.0) -> Any:
    return base ** linspace(start, stop, num, endpoint)


@stands_for("numpy.geomspace")
def geomspace(start: Any, stop: Any, num: int = 50) -> Any:
    return start * (stop / start) ** linspace(0, 1, num)


def _outer(function: Any) -> Any:
    return lambda a, b: function(np.reshape(a, np.shape(a) + (1,) * np.ndim(b)), b)


for _name in ("add", "subtract", "multiply", "minimum", "maximum"):
    stands_for(f"numpy.{_name}.outer")(_outer(getattr(np, _name)))


@stands_for("numpy.eye", "numpy.identity")
def eye(N: int, M: Any = None, k: int = 0, dtype: Any = float) -> Any:
    return np.astype(counting(N)[:, None] + k == counting(N if M is None else M), dtype)


@stands_for("numpy.diag")
def diag(v: Any, k: int = 0) -> Any:
    v = np.asarray(v)
    if np.ndim(v) == 2:
        along = counting(max(min(len(v) + min(k, 0), v.shape[1] - max(k, 0)), 0))
        return v[along + max(-k, 0), along + max(k, 0)]
    matrix, along = zeros((len(v) + abs(k),) * 2, v.dtype), counting(len(v))
    matrix[along + max(-k, 0), along + max(k, 0)] = v
    return matrix


@stands_for("numpy.fill_diagonal")
def fill_diagonal(a: Any, val: Any) -> None:
    along = counting(min(a.shape))
    a[along, along] = val


@stands_for("numpy.triu")
def triu(m: Any, k: int = 0) -> Any:
    rows, columns = np.shape(m)
    return np.where(counting(rows)[:, None] + k <= counting(columns), m, zeros_like(m))


@stands_for("numpy.tril")
def tril(m: Any, k: int = 0) -> Any:
    return triu(np.transpose(m), -k).T


@stands_for("numpy.broadcast_to")
def broadcast_to(array: Any, shape: Any) -> Any:
    return np.full(shape, array)


@stands_for("numpy.broadcast_arrays")
def broadcast_arrays(*args: Any) -> Any:
    shape = np.shape(sum(zeros(np.shape(arg)) for arg in args))
    return tuple(np.full(shape, arg) for arg in args)


def on_axis(axis: int, key: Any) -> Any:
    """Return the key that applies another along one axis."""
    if axis == 0:
        return key if isinstance(key, (slice, np.ndarray)) else (key,)
    whole = slice(None)
    return (whole,) * axis + (key,) if axis >= 0 else (..., key) + (whole,) * (-1 - axis)


@stands_for("numpy.expand_dims")
def expand_dims(a: Any, axis: int) -> Any:
    return np.asarray(a)[on_axis(axis, None)]


@stands_for("numpy.squeeze", method=True)
def squeeze(a: Any) -> Any:
    return np.reshape(a, [n for n in np.shape(a) if n != 1])


@stands_for("numpy.atleast_1d")
def atleast_1d(a: Any) -> Any:
    return np.asarray(a) if np.ndim(a) else ravel(a)


@stands_for("numpy.atleast_2d")
def atleast_2d(a: Any) -> Any:
    return np.asarray(a) if np.ndim(a) > 1 else np.reshape(a, (1, -1))


@stands_for("numpy.moveaxis")
def moveaxis(a: Any, source: int, destination: int) -> Any:
    a = np.asarray(a)
    if (source - destination) % a.ndim == 0:
        return a
    order = list(range(a.ndim))
    order.insert(destination % a.ndim, order.pop(source))
    return np.transpose(a, order)


@stands_for("numpy.swapaxes", method=True)
def swapaxes(a: Any, axis1: int, axis2: int) -> Any:
    order = list(range(np.ndim(a)))
    order[axis1], order[axis2] = order[axis2], order[axis1]
    return np.transpose(a, order)


@stands_for("numpy.concatenate")
def concatenate(arrays: Any, axis: Any = 0) -> Any:
    parts = [ravel(part) if axis is None else np.asarray(part) for part in arrays]
    axis, shape = axis or 0, list(parts[0].shape)
    shape[axis] = sum(part.shape[axis] for part in parts)
    whole, at = zeros(shape, np.array([zeros(1, part.dtype) for part in parts]).dtype), 0
    for part in parts:
        target = whole[on_axis(axis, slice(at, at + part.shape[axis]))]
        if target.shape != part.shape:
            raise ValueError
        target[...] = part
        at += part.shape[axis]
    return whole


@stands_for("numpy.stack")
def stack(arrays: Any, axis: int = 0) -> Any:
    return moveaxis(np.array(list(arrays)), 0, axis)


@stands_for("numpy.vstack")
def vstack(tup: Any) -> Any:
    return concatenate([atleast_2d(part) for part in tup])


@stands_for("numpy.hstack")
def hstack(tup: Any) -> Any:
    parts = [atleast_1d(part) for part in tup]
    return concatenate(parts, int(np.ndim(parts[0]) > 1))


@stands_for("numpy.column_stack")
def column_stack(tup: Any) -> Any:
    return concatenate(
        [part if np.ndim(part) > 1 else np.reshape(part, (-1, 1)) for part in tup], 1
    )


@stands_for("numpy.append")
def append(arr: Any, values: Any, axis: Any = None) -> Any:
    return concatenate([arr, values], axis)


@stands_for("numpy.take", method=True)
def take(a: Any, indices: Any, axis: Any = None) -> Any:
    return ravel(a)[indices] if axis is None else np.asarray(a)[on_axis(axis, indices)]


@stands_for("numpy.take_along_axis")
def take_along_axis(arr: Any, indices: Any, axis: int = -1) -> Any:
    count = np.ndim(arr)
    key = [counting(n).reshape((-1,) + (1,) * (count - 1 - k)) for k, n in enumerate(arr.shape)]
    key[axis] = indices
    return arr[tuple(key)]


@stands_for("numpy.delete")
def delete(arr: Any, obj: Any, axis: Any = None) -> Any:
    kept = ones(np.size(arr) if axis is None else np.shape(arr)[axis], bool)
    kept[obj] = False
    return take(arr, kept, axis)


@stands_for("numpy.insert")
def insert_(arr: Any, obj: int, values: Any) -> Any:
    flat = ravel(arr)
    return hstack([flat[:obj], np.asarray(values, flat.dtype), flat[obj:]])


@stands_for("numpy.flip")
def flip(m: Any, axis: Any = None) -> Any:
    backwards = slice(None, None, -1)
    return np.asarray(m)[(backwards,) * np.ndim(m) if axis is None else on_axis(axis, backwards)]


@stands_for("numpy.roll")
def roll(a: Any, shift: int, axis: Any = None) -> Any:
    count = np.size(a) if axis is None else np.shape(a)[axis]
    return np.reshape(take(a, (counting(count) - shift) % max(count, 1), axis), np.shape(a))


@stands_for("numpy.repeat", method=True)
def repeat(a: Any, repeats: Any, axis: Any = None) -> Any:
    counts = np.full(np.size(a) if axis is None else np.shape(a)[axis], repeats)
    return take(a, np.array([k for k, n in enumerate(counts) for _ in range(n)], int), axis)


@stands_for("numpy.tile")
def tile(A: Any, reps: Any) -> Any:
    counts = list(atleast_1d(reps))
    tiled = np.reshape(A, (1,) * (len(counts) - np.ndim(A)) + np.shape(A))
    for axis, count in enumerate(counts, -len(counts)):
        tiled = take(tiled, counting(tiled.shape[axis] * count) % tiled.shape[axis], axis)
    return tiled


@stands_for("numpy.pad")
def pad(array: Any, pad_width: Any, mode: str = "constant", constant_values: Any = 0) -> Any:
    padded = np.asarray(array)
    for axis, (before, after) in enumerate(np.full((np.ndim(array), 2), pad_width)):
        count = padded.shape[axis]
        places = counting(count + before + after) - before
        padded = take(padded, folded_in(places, count, mode), axis)
        if mode == "constant":
            padded[on_axis(axis, (places < 0) | (places >= count))] = constant_values
    return padded


def folded_in(places: Any, count: int, mode: str) -> Any:
    """Return the index inside an axis that each place beyond its ends takes its value from."""
    if mode in ("constant", "edge"):
        return np.minimum(np.maximum(places, 0), count - 1)
    if mode == "wrap":
        return places % count
    period = {"symmetric": 2 * count, "reflect": max(2 * count - 2, 1)}[mode]
    places = places % period
    return np.where(places < count, places, period - places - int(mode == "symmetric"))


@stands_for("numpy.flatnonzero")
def flatnonzero(a: Any) -> Any:
    return np.nonzero(ravel(a))[0]


@stands_for("numpy.argwhere")
def argwhere(a: Any) -> Any:
    return stack(np.nonzero(a), 1)


@stands_for("numpy.unravel_index")
def unravel_index(indices: Any, shape: Any) -> Any:
    return tuple(np.asarray(indices) // math.prod(shape[k + 1 :]) % n for k, n in enumerate(shape))
