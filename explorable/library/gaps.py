"""NumPy: statistics that pass over NaN."""

import math
from typing import Any

import numpy as np

from explorable.library.registry import stands_for


@stands_for("numpy.nansum")
def nansum(a: Any, axis: Any = None) -> Any:
    return np.sum(np.where(np.isnan(a), 0, a), axis)


@stands_for("numpy.nanmean")
def nanmean(a: Any, axis: Any = None) -> Any:
    return nansum(a, axis) / np.sum(~np.isnan(a), axis)


@stands_for("numpy.nanmax")
def nanmax(a: Any, axis: Any = None) -> Any:
    return np.where(np.all(np.isnan(a), axis), math.nan, np.max(np.fmax(a, -math.inf), axis))[()]


@stands_for("numpy.nanmin")
def nanmin(a: Any, axis: Any = None) -> Any:
    return -nanmax(np.negative(a), axis)


@stands_for("numpy.nanvar")
def nanvar(a: Any, axis: Any = None, *, ddof: int = 0) -> Any:
    centre = nanmean(a, axis) if axis is None else np.expand_dims(nanmean(a, axis), axis)
    free = np.sum(~np.isnan(a), axis) - ddof
    return nansum(np.subtract(a, centre) ** 2, axis) / np.where(free > 0, free, math.nan)


@stands_for("numpy.nanstd")
def nanstd(a: Any, axis: Any = None, *, ddof: int = 0) -> Any:
    return np.sqrt(nanvar(a, axis, ddof=ddof))


@stands_for("numpy.nancumsum")
def nancumsum(a: Any, axis: Any = None) -> Any:
    return np.cumsum(np.where(np.isnan(a), 0, a), axis)


@stands_for("numpy.nanargmax")
def nanargmax(a: Any, axis: Any = None) -> Any:
    if np.any(np.all(np.isnan(a), axis)):
        raise ValueError
    return np.argmax(np.where(np.isnan(a), -math.inf, a), axis)


@stands_for("numpy.nanargmin")
def nanargmin(a: Any, axis: Any = None) -> Any:
    return nanargmax(np.negative(a), axis)


@stands_for("numpy.nanquantile")
def nanquantile(a: Any, q: Any, axis: Any = None) -> Any:
    def of(run: Any) -> Any:
        known = run[~np.isnan(run)]
        return np.quantile(known, q) if len(known) else np.multiply(q, math.nan)

    if axis is None or np.ndim(a) == 1:
        return of(np.ravel(a))
    return np.apply_along_axis(of, 0, np.moveaxis(a, axis, 0))


@stands_for("numpy.nanpercentile")
def nanpercentile(a: Any, q: Any, axis: Any = None) -> Any:
    return nanquantile(a, np.divide(q, 100), axis)


@stands_for("numpy.nanmedian")
def nanmedian(a: Any, axis: Any = None) -> Any:
    return nanquantile(a, 0.5, axis)
