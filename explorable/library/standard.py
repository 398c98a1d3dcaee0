"""The modules bisect, collections, heapq and statistics."""

import math
from typing import Any

from explorable.library.registry import member_of, stands_for


@stands_for("bisect.bisect_left")
def bisect_left(a: Any, x: Any) -> int:
    return _first(len(a), lambda k: not a[k] < x)


@stands_for("bisect.bisect_right", "bisect.bisect")
def bisect_right(a: Any, x: Any) -> int:
    return _first(len(a), lambda k: x < a[k])


def _first(high: int, holds: Any) -> int:
    low = 0
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle + 1, high)
    return low


def _rise(heap: Any, item: Any, at: int, top: int) -> None:
    while at > top and item < heap[(at - 1) // 2]:
        heap[at], at = heap[(at - 1) // 2], (at - 1) // 2
    heap[at] = item


def _settle(heap: Any, item: Any, top: int) -> None:
    """Move a gap down to a leaf, and let the item rise from there, as CPython does."""
    at = top
    while (child := 2 * at + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[at], at = heap[child], child
    _rise(heap, item, at, top)


@stands_for("heapq.heappush")
def heappush(heap: Any, item: Any) -> None:
    heap.append(item)
    _rise(heap, item, len(heap) - 1, 0)


@stands_for("heapq.heappop")
def heappop(heap: Any) -> Any:
    least, last = heap[0], heap.pop()
    if heap:
        _settle(heap, last, 0)
    return least


@stands_for("heapq.heapify")
def heapify(heap: Any) -> None:
    for top in range(len(heap) // 2 - 1, -1, -1):
        _settle(heap, heap[top], top)


@member_of("dict", "most_common")
def most_common(counts: Any, n: Any = None) -> Any:
    return sorted(counts.items(), key=lambda pair: pair[1], reverse=True)[:n]


@member_of("dict", "total")
def total(counts: Any) -> Any:
    return sum(counts.values())


@stands_for("collections.deque")
class Deque:
    def __init__(self, iterable: Any = (), maxlen: Any = None) -> None:
        self.held: list[Any] = []
        self.maxlen = maxlen
        self.extend(iterable)

    def __len__(self) -> int:
        return len(self.held)

    def __iter__(self) -> Any:
        return iter(self.held)

    def __getitem__(self, index: int) -> Any:
        return self.held[index]

    def __setitem__(self, index: int, item: Any) -> None:
        self.held[index] = item

    def append(self, item: Any) -> None:
        self.held.append(item)
        if self.maxlen is not None and len(self.held) > self.maxlen:
            self.held.pop(0)

    def appendleft(self, item: Any) -> None:
        self.held = [item, *self.held][: self.maxlen]

    def extend(self, items: Any) -> None:
        for item in list(items):
            self.append(item)

    def pop(self) -> Any:
        return self.held.pop()

    def popleft(self) -> Any:
        return self.held.pop(0)

    def rotate(self, n: int = 1) -> None:
        cut = -n % max(len(self.held), 1)
        self.held = self.held[cut:] + self.held[:cut]


def _ratio(top: Any, count: int) -> Any:
    """The module keeps an int where that is exact."""
    if count < 1:
        raise ValueError
    return top // count if isinstance(top, int) and not top % count else top / count


@stands_for("statistics.mean")
def mean(data: Any) -> Any:
    values = list(data)
    return _ratio(sum(values), len(values))


@stands_for("statistics.fmean")
def fmean(data: Any) -> float:
    return float(mean(data))


@stands_for("statistics.median")
def median(data: Any) -> Any:
    values = sorted(data)
    half = len(values) // 2
    return values[half] if len(values) % 2 else (values[half - 1] + values[half]) / 2


def _variance(data: Any, lost: int) -> Any:
    values = list(data)
    count, whole = len(values), sum(values)
    return _ratio(sum([(count * x - whole) ** 2 for x in values]), count * count * (count - lost))


@stands_for("statistics.variance")
def variance(data: Any) -> Any:
    return _variance(data, 1)


@stands_for("statistics.pvariance")
def pvariance(data: Any) -> Any:
    return _variance(data, 0)


@stands_for("statistics.stdev")
def stdev(data: Any) -> float:
    return math.sqrt(variance(data))


@stands_for("statistics.pstdev")
def pstdev(data: Any) -> float:
    return math.sqrt(pvariance(data))
