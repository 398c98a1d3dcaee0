"""fractions.Fraction."""

import math
from typing import Any

from explorable.library.registry import stands_for


def _parts(x: Any) -> Any:
    if isinstance(x, Fraction):
        return x.numerator, x.denominator
    assert isinstance(x, (int, float))
    below = 1
    while x != math.floor(x):
        x, below = 2 * x, 2 * below
    return int(x), below


def _rule(exact: Any, plain: Any) -> Any:
    """`exact` takes a/b and c/d. With a float, Python's own arithmetic takes over."""

    def method(self: Any, other: Any) -> Any:
        if isinstance(other, float):
            return plain(float(self), other)
        c, d = _parts(other)
        return exact(self.numerator, self.denominator, c, d)

    return method


def _gap(first: Any, second: Any) -> Any:
    """Return a number with the sign of the difference."""
    (a, b), (c, d) = _parts(first), _parts(second)
    return a * d - c * b


@stands_for("fractions.Fraction")
class Fraction:
    def __init__(self, numerator: Any = 0, denominator: Any = 1) -> None:
        (a, b), (c, d) = _parts(numerator), _parts(denominator)
        if not c:
            raise ZeroDivisionError
        common = math.gcd(a * d, b * c) * (1 if c > 0 else -1)
        self.numerator, self.denominator = a * d // common, b * c // common

    __add__ = __radd__ = _rule(
        lambda a, b, c, d: Fraction(a * d + c * b, b * d), lambda x, y: x + y
    )
    __sub__ = _rule(lambda a, b, c, d: Fraction(a * d - c * b, b * d), lambda x, y: x - y)
    __rsub__ = _rule(lambda a, b, c, d: Fraction(c * b - a * d, b * d), lambda x, y: y - x)
    __mul__ = __rmul__ = _rule(lambda a, b, c, d: Fraction(a * c, b * d), lambda x, y: x * y)
    __truediv__ = _rule(lambda a, b, c, d: Fraction(a * d, b * c), lambda x, y: x / y)
    __rtruediv__ = _rule(lambda a, b, c, d: Fraction(b * c, a * d), lambda x, y: y / x)

    def __pow__(self, power: Any) -> Any:
        assert isinstance(power, int)
        found = Fraction(self.numerator ** abs(power), self.denominator ** abs(power))
        return found if power >= 0 else 1 / found

    def __neg__(self) -> Any:
        return Fraction(-self.numerator, self.denominator)

    def __abs__(self) -> Any:
        return Fraction(abs(self.numerator), self.denominator)

    def __eq__(self, other: Any) -> bool:
        return bool(_gap(self, other) == 0)

    def __lt__(self, other: Any) -> Any:
        return _gap(self, other) < 0

    def __le__(self, other: Any) -> Any:
        return _gap(self, other) <= 0

    def __gt__(self, other: Any) -> Any:
        return _gap(self, other) > 0

    def __ge__(self, other: Any) -> Any:
        return _gap(self, other) >= 0

    def __bool__(self) -> bool:
        return bool(self.numerator)

    def __float__(self) -> float:
        return float(self.numerator / self.denominator)

    def __str__(self) -> str:
        return str(self.numerator) + (f"/{self.denominator}" if self.denominator > 1 else "")

    def limit_denominator(self, max_denominator: int = 1_000_000) -> Any:
        """Return the last convergent that is allowed, or the step beyond it if that is nearer."""
        if self.denominator <= max_denominator:
            return self
        p, q, r, s, above, below = 0, 1, 1, 0, self.numerator, self.denominator
        while q + (whole := above // below) * s <= max_denominator:
            p, q, r, s = r, s, p + whole * r, q + whole * s
            above, below = below, above - whole * below
        steps = (max_denominator - q) // s
        last, beyond = Fraction(r, s), Fraction(p + steps * r, q + steps * s)
        return last if abs(last - self) <= abs(beyond - self) else beyond
