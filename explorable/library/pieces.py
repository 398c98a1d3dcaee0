"""NumPy: cutting arrays into pieces, and putting pieces together."""

from typing import Any

import numpy as np

from explorable.library.arrays import on_axis
from explorable.library.registry import member_of, stands_for


@stands_for("numpy.array_split")
def array_split(ary: Any, indices_or_sections: Any, axis: int = 0) -> Any:
    cuts, count = indices_or_sections, np.shape(ary)[axis]
    if not np.ndim(cuts):
        cuts = [k * (count // cuts) + min(k, count % cuts) for k in range(1, cuts)]
    ends = [0, *cuts, count]
    return [
        np.asarray(ary)[on_axis(axis, slice(ends[k], ends[k + 1]))] for k in range(len(cuts) + 1)
    ]


@stands_for("numpy.split")
def split(ary: Any, indices_or_sections: Any, axis: int = 0) -> Any:
    if not np.ndim(indices_or_sections) and np.shape(ary)[axis] % indices_or_sections:
        raise ValueError
    return array_split(ary, indices_or_sections, axis)


@stands_for("numpy.dstack")
def dstack(tup: Any) -> Any:
    return np.concatenate(
        [part if np.ndim(part) > 2 else np.atleast_2d(part)[..., None] for part in tup], 2
    )


@stands_for("numpy.block")
def block(arrays: Any) -> Any:
    if not isinstance(arrays[0], list):
        return np.hstack(arrays)
    return np.vstack([np.hstack([np.atleast_2d(part) for part in row]) for row in arrays])


@stands_for("numpy.fliplr")
def fliplr(m: Any) -> Any:
    return np.flip(m, 1)


@stands_for("numpy.flipud")
def flipud(m: Any) -> Any:
    return np.flip(m, 0)


@stands_for("numpy.diagonal", method=True)
def diagonal(a: Any, offset: int = 0) -> Any:
    assert np.ndim(a) == 2
    return np.diag(a, offset)


@stands_for("numpy.triu_indices")
def triu_indices(n: int, k: int = 0) -> Any:
    return np.nonzero(np.triu(np.ones((n, n)), k))


@stands_for("numpy.lib.stride_tricks.sliding_window_view")
def sliding_window_view(x: Any, window_shape: int) -> Any:
    assert np.ndim(x) == 1
    if window_shape > len(x):
        raise ValueError
    return np.asarray(x)[np.arange(len(x) - window_shape + 1)[:, None] + np.arange(window_shape)]


@stands_for("numpy.apply_along_axis")
def apply_along_axis(func1d: Any, axis: int, arr: Any, *args: Any) -> Any:
    runs = np.moveaxis(arr, axis, -1)
    found = [np.array(func1d(run, *args)) for run in runs.reshape(-1, runs.shape[-1])]
    whole = np.array(found, found[0].dtype).reshape(runs.shape[:-1] + found[0].shape)
    outer, at = list(range(runs.ndim - 1)), axis % runs.ndim
    return np.transpose(whole, [*outer[:at], *range(len(outer), whole.ndim), *outer[at:]])


@stands_for("numpy.piecewise")
def piecewise(x: Any, condlist: Any, funclist: Any) -> Any:
    assert np.ndim(x)
    x, conditions = np.asarray(x), list(np.reshape(condlist, (-1, *np.shape(x))))
    found = np.zeros_like(x)
    for where, piece in zip([*conditions, ~np.any(conditions, 0)], funclist, strict=False):
        if np.any(where):
            found[where] = piece(x[where]) if callable(piece) else piece
    return found


class Flat:
    def __init__(self, whole: Any) -> None:
        self.whole = whole

    def __len__(self) -> int:
        return int(self.whole.size)

    def __iter__(self) -> Any:
        return iter(np.ravel(self.whole))

    def __getitem__(self, key: Any) -> Any:
        return np.array(np.ravel(self.whole)[key])[()]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.whole[np.unravel_index(np.arange(self.whole.size)[key], self.whole.shape)] = value


@member_of("array", "flat", called=False)
def flat(a: Any) -> Any:
    return Flat(a)
