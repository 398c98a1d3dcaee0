"""Telling which of a figure's variants a sketch is, in the build and in compiled code alike.

A stroke is what was called, its arguments and its keywords. What an earlier stroke gave is known by
that stroke's number, `base_`, and by the attributes and items that lead on from there, `route_`.
"""

from typing import Any

import numpy as np

from explorable.library.registry import member_of

_LABELS = ("title", "label", "text", "annotate", "legend")
_OF_SEVERAL = ("hist", "boxplot", "stackplot")  # these take a list of arrays of any lengths


def take_apart(stroke: Any, pinned: Any) -> tuple[str, list[int], list[Any]]:
    """Return a stroke's signature, the strokes that it refers to, and its other arguments.

    Strokes with one signature differ only in numbers, and in the words of their labels. For the
    calls that are `pinned`, single numbers and lengths are part of the signature too.
    """
    target, args, keywords = stroke
    words, bases, leaves = [target.route_], [target.base_], []
    name = target.route_.split(".")[-1]

    def walk(value: Any, label: Any) -> None:
        value = value.flat if isinstance(value, Grid) else value
        if value is None or isinstance(value, bool):
            words.append(str(value))
        elif isinstance(value, str):
            words.append(_skeleton(value) if label else "'" + value)
            leaves.append(value)
        elif is_result(value):
            words.append("@" + value.route_)
            bases.append(value.base_)
        elif isinstance(value, dict):
            for key, part in value.items():
                words.append(str(key) + "=")
                walk(part, key in ("s", "t") or str(key).endswith((*_LABELS, "labels")))
        elif is_structure(value, name, label):
            words.append("(")
            for part in value:
                walk(part, label)
            words.append(")")
        else:
            words.append(_kind(value, name in pinned))
            leaves.append(value)

    for value in args:
        walk(value, any(word in name for word in _LABELS))
    walk(keywords, False)
    return " ".join(words), bases, leaves


def is_result(value: Any) -> bool:
    return isinstance(getattr(value, "route_", None), str)


def is_structure(value: Any, name: str, label: bool) -> bool:
    """Whether a list or a tuple is several arguments, rather than one array."""
    if not isinstance(value, (list, tuple)) or not len(value):
        return False
    first = value[0]
    if first is None or is_result(first) or (isinstance(value, tuple) and len(value) <= 4):
        return True
    if isinstance(first, str):
        return label
    return name in _OF_SEVERAL and isinstance(first, (list, np.ndarray))


def _skeleton(label: Any) -> str:
    """Plain words can all be live, but in math and over several lines only the numbers can."""
    if "$" in label or "\n" in label:
        return "".join([letter for letter in label if letter not in "0123456789.-"])
    return "_" if not label or label.startswith("_") else "t"


def _kind(value: Any, pinned: bool) -> str:
    if isinstance(value, (int, float)):
        return str(value) if pinned else "#"
    if not isinstance(value, (list, tuple, range, np.ndarray)):
        name = getattr(value, "name", None)
        return "?" + (name if isinstance(name, str) else "")
    if len(value) and isinstance(value[0], str):
        return "w" + "|".join([str(word) for word in value]) * pinned
    return "[" + str(len(value)) * pinned


def fit(parts: Any, model: Any, period: int) -> list[int] | None:
    """Return each of a model's strokes' place among some others, or None if they are not alike.

    A stroke that is optional may be missing (-1), unless the colour of a later one shows it.
    """
    places: list[int] = []
    numbers: dict[int, int] = {}
    skipped: dict[str, int] = {}
    for signature, bases, optional, cycle in model:
        own = len(numbers)
        if (
            own < len(parts)
            and parts[own][0] == signature
            and bases == [numbers.get(base, base) for base in parts[own][1]]
        ):
            if cycle and any(n % period and _may_meet(cycle, key) for key, n in skipped.items()):
                return None
            numbers[own] = len(places)
            places.append(own)
        elif optional:
            skipped[cycle] = skipped.get(cycle, 0) + bool(cycle)
            places.append(-1)
        else:
            return None
    return places if len(numbers) == len(parts) else None


def _may_meet(first: str, second: str) -> bool:
    """A cycle of colours is named by its axes, a star if those are not known, and a call."""
    one, other = first.split()[0], second.split()[0]
    return one == other or "*" in (one, other)


def matched(parts: Any, models: Any, period: int) -> Any:
    """Return the number of the first model that fits, and the arguments for each of its strokes."""
    for number, model in enumerate(models):
        places = fit(parts, model, period)
        if places is not None:
            return number, [parts[k][2] if k >= 0 else None for k in places]
    return None


def variant_of(strokes: Any, models: Any, pinned: Any, period: int) -> Any:
    return matched([take_apart(stroke, pinned) for stroke in strokes], models, period)


class Grid:
    """Stands for an array of Axes."""

    def __init__(self, rows: Any) -> None:
        self.rows = rows
        nested = isinstance(rows[0], list)
        self.flat = [each for row in rows for each in row] if nested else rows
        self.shape = (len(rows), len(rows[0])) if nested else (len(rows),)
        self.size = len(self.flat)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Any:
        return iter([self[k] for k in range(len(self.rows))])

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, tuple):
            found = self.rows[key]
        elif isinstance(key[0], int):
            found = self.rows[key[0]][key[1]]
        else:
            found = [row[key[1]] for row in self.rows[key[0]]]
        return Grid(found) if isinstance(found, list) else found

    def ravel(self) -> Grid:
        return Grid(self.flat)

    def flatten(self) -> Grid:
        return Grid(self.flat)

    def tolist(self) -> Any:
        return self.rows


@member_of("sketch", "subplots")
def subplots(made: Any, route: str, args: Any, keywords: Any) -> Any:
    rows = args[0] if args else keywords.get("nrows", 1)
    columns = args[1] if len(args) > 1 else keywords.get("ncols", 1)
    axes = made[1] if route == "subplots" else made
    if not keywords.get("squeeze", True) or (rows > 1 and columns > 1):
        axes = Grid([[axes[row, column] for column in range(columns)] for row in range(rows)])
    elif rows * columns > 1:
        axes = Grid([axes[k] for k in range(rows * columns)])
    return (made[0], axes) if route == "subplots" else axes


@member_of("sketch", "values")
def spines(made: Any, route: str, args: Any, keywords: Any) -> Any:
    return [made[k] for k in range(4)] if route.endswith("spines.values") else made


class Binned:
    """What hist gives. The counts and the edges are worked out if the code takes them."""

    def __init__(self, made: Any, args: Any, keywords: Any) -> None:
        self.made, self.args, self.keywords = made, args, keywords

    def __iter__(self) -> Any:
        args, given = self.args, self.keywords
        counts, edges = np.histogram(
            args[0],
            args[1] if len(args) > 1 else given.get("bins", 10),
            given.get("range"),
            density=given.get("density"),
            weights=given.get("weights"),
        )
        return iter([counts * 1.0, edges, self.made[2]])

    def __getitem__(self, key: Any) -> Any:
        return list(self)[key]


@member_of("sketch", "hist")
def hist(made: Any, route: str, args: Any, keywords: Any) -> Any:
    simple = len(args) in (1, 2) and not keywords.get("cumulative") and "bottom" not in keywords
    listed = simple and isinstance(args[0], (list, tuple)) and len(args[0])
    several = simple and (np.ndim(args[0][0]) > 0 if listed else np.ndim(args[0]) > 1)
    return Binned(made, args, keywords) if simple and not several else made


class Colours:
    """Stands for a colour map, given its colours, and then those for under, over and bad."""

    def __init__(self, name: str, table: Any) -> None:
        self.name, self.table = name, table

    def __call__(self, shares: Any) -> Any:
        count, shares = len(self.table) - 3, np.asarray(shares)
        whole = shares.dtype == int
        steps = shares if whole else np.where(shares == 1, count - 1, np.floor(shares * count))
        steps = np.where(steps < 0, count, np.where(steps >= count, count + 1, steps))
        found = self.table[np.where(np.isnan(steps), count + 2, steps).astype(int)]
        return found if shares.ndim else tuple(found)
