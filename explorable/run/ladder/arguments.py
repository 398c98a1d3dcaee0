"""How each argument of a sketch varies, so that a table or compiled code can give it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from matplotlib.colors import Normalize

from explorable.figures.sketch import Stroke
from explorable.library.sketching import take_apart
from explorable.live.value import lift, loose_kind
from explorable.refusal import Untraceable
from explorable.run.ladder.forms import Form, Misfit, data_form
from explorable.run.steps.stamps import stamp

_NUMBERS = re.compile(r"((?:(?<![\w)}])-)?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")
_WORD = Form("str", (), None)
SHORT_LABEL = 36  # characters, which need no wrapping


class Leaf(NamedTuple):
    forms: list[Form]
    split: Callable[[Any], Sequence[Any]]  # gives a value for each form, or raises Misfit
    join: Callable[[Sequence[Any]], Any]
    plan: dict[str, Any]  # says the same to compiled code


def leaf_of(values: Sequence[Any], compiled: bool, pinned: bool) -> Leaf:
    start, identity = values[0], _identity(values[0])
    if identity is not None and all(v is start or _identity(v) == identity for v in values[1:]):

        def same(value: Any) -> Sequence[Any]:
            if value is not start and _identity(value) != identity:
                raise Misfit
            return []

        return Leaf([], same, lambda _: start, _fingerprint(start))
    if all(isinstance(value, str) for value in values):
        return _phrase(values, compiled)
    form = data_form(values)
    if not form or not all(map(_is_bare, values)):
        raise Untraceable(f"it draws a {type(start).__name__} that depends on a live value")
    if form.kind == "str":
        return _picks(values)
    if counts := all(type(value) is int for value in values):  # as of bins
        form = form._replace(kind="int")

    def whole(value: Any) -> Sequence[Any]:
        if not _is_bare(value) or (counts and type(value) is not int):
            raise Misfit
        return [value]

    form = form.loosened() if compiled and not pinned else form
    return Leaf([form], whole, lambda pieces: pieces[0], {"lengths": form.shape})


def with_leaves(stroke: Stroke, leaves: Iterator[Any]) -> Stroke:
    """Return a stroke with other values for the arguments that are not in its signature."""
    old = take_apart(stroke, ())[2][::-1]

    def changed(value: Any) -> Any:
        if old and value is old[-1]:
            old.pop()
            return next(leaves)
        if type(value) is dict:
            return {key: changed(part) for key, part in value.items()}
        return type(value)(map(changed, value)) if type(value) in (list, tuple) else value

    return Stroke(stroke.target, tuple(map(changed, stroke.args)), changed(stroke.keywords))


def _fingerprint(value: Any) -> dict[str, Any]:
    if (kind := loose_kind(value)) in ("bool", "int", "float"):
        sizes = abs(np.asarray(value, float))
        return {"total": float(sizes[np.isfinite(sizes)].sum())}
    return {"is": ",".join(np.ravel(value))} if kind == "str" else {}


def _identity(value: Any) -> Any:
    """Return something that is equal only for equal values, or None where that cannot be told."""
    if isinstance(value, Normalize):  # whose callbacks cannot be looked into
        own = {name: part for name, part in vars(value).items() if loose_kind(part) or part is None}
        return type(value), stamp(own).digest
    found = stamp(value)
    if found.digest is None:
        return type(value), repr(value)
    return None if found.sealed or found.functions else found.digest


def _is_bare(value: Any) -> bool:
    """Whether data is no more than its numbers. matplotlib also reads the index of a Series."""
    index = getattr(value, "index", None)
    return index is None or callable(index) or np.array_equal(index, np.arange(len(value)))


def _picks(lists: Sequence[Any]) -> Leaf:
    """Give lists of words, such as the names of colours, as numbers."""
    words = sorted({str(word) for each in lists for word in np.ravel(each)})

    def split(value: Any) -> Sequence[Any]:
        if np.ndim(value) != 1 or not set(value) <= set(words):
            raise Misfit
        return [np.searchsorted(words, value)]

    form = Form("int", (None,), None)
    return Leaf([form], split, lambda pieces: lift(words)[pieces[0]], {"words": words})


def _phrase(texts: Sequence[str], compiled: bool) -> Leaf:
    """Let only the numbers in a label be live if that will do, so that it may hold math."""
    rows = [_NUMBERS.split(text) for text in texts]
    # Compiled code may come to words that no sample had.
    short = compiled and all(len(t) <= SHORT_LABEL and not re.search(r"[$\n]", t) for t in texts)
    if short or any(row[::2] != rows[0][::2] for row in rows):
        rows = [["", text, ""] for text in texts]
    fixed = [found[0] if len(set(found)) == 1 else None for found in zip(*rows, strict=True)]
    pattern = "".join(r"([^$\n]*?)" if piece is None else re.escape(piece) for piece in fixed)

    def split(text: Any) -> Sequence[Any]:
        if not isinstance(text, str) or not (found := re.fullmatch(pattern, text)):
            raise Misfit
        return found.groups()

    def join(pieces: Sequence[Any]) -> Any:
        live = iter(pieces)
        parts = [next(live) if piece is None else lift(piece) for piece in fixed if piece != ""]
        return reduce(lambda left, right: left + right, parts)

    if not all(re.fullmatch(pattern, text) for text in texts):
        raise Untraceable("the math or the lines of a label depend on a live value")
    plan = {"pattern": re.sub(r"\\([ &~#-])", r"\1", f"^{pattern}$")}
    return Leaf([_WORD] * fixed.count(None), split, join, plan)
