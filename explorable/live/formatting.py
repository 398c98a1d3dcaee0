"""Numbers as text. The script's format.js gives the same characters."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

from explorable.live.numbers import Array, Number, is_short, to_float

MINUS = "−"
SIGNIFICANT = 6
# With no spec, a number with more leading zeros than this gets an exponent.
LOWEST_PLAIN_EXPONENT = -9
# The part of Python's format language that the script knows.
_KNOWN = re.compile(r"(?:[^-]?[<>=^])?[-+ ]?z?(?:0\d*|(?:[1-9]\d*)?[,_]?)(?:\.\d\d?)?[defgEG%]?")


def script_knows(spec: str) -> bool:
    return bool(_KNOWN.fullmatch(spec))


def as_python(x: Number | str, spec: str, kind: str) -> str:
    """Return what Python's `format` gives for an entry of the graph."""
    return format(_typed(x, kind), spec)


def format_array(array: Array, spec: str, kind: str, bracket: bool = False) -> str:
    """Return an array as the page shows it; `bracket` wraps a negative value."""

    def entries(part: Array) -> str:
        if part.ndim > 1:
            return "; ".join(map(entries, part))
        return ", ".join(format_entry(x, spec, kind) for x in part.ravel().tolist())

    text = entries(array)
    return f"({text})" if bracket and text.startswith(MINUS) else text


def format_entry(x: Number | str, spec: str, kind: str = "float") -> str:
    if isinstance(x, str) or (kind == "bool" and not spec):
        return as_python(x, spec, kind)
    if x != x:
        return "undefined"
    if abs(x) == math.inf:
        return (MINUS if x < 0 else "+" * ("+" in spec)) + "∞"
    if not spec:
        return MINUS * (x < 0) + _short(-x if x < 0 else x)
    if spec.endswith("d") and kind == "float":
        spec = f"{spec[:-1]}.0f"
    return as_python(x, spec, kind).replace("-", MINUS)


def with_true_minus(text: str) -> str:
    """Set the signs of the numbers in a string as the page's own are set."""
    return re.sub(r"(?<![0-9A-Za-z)])-(?=\.?[0-9])", MINUS, text)


def _typed(x: Number | str, kind: str) -> Any:
    if isinstance(x, str) or (isinstance(x, float) and not math.isfinite(x)):
        return x
    return {"bool": bool, "int": int}.get(kind, to_float)(x)


def _short(number: Number) -> str:
    """Return six digits, or all those before the point, without trailing zeros."""
    # Python's own format is many times as quick, and differs only at a tie.
    if (
        type(number) is float
        and 1e-4 <= number < 1e5
        and not f"{number:.6e}".partition("e")[0].endswith("5")
    ):
        return f"{number:.6g}"
    x = Fraction(repr(number) if isinstance(number, float) and is_short(number) else number)
    exponent = Decimal(x.numerator).adjusted() - Decimal(x.denominator).adjusted() - 1 if x else 0
    while _rounded(x, SIGNIFICANT - 1 - exponent) >= 10**SIGNIFICANT:
        exponent += 1
    if exponent >= LOWEST_PLAIN_EXPONENT:
        return _decimals(x, max(SIGNIFICANT - 1 - exponent, 0))
    return f"{_decimals(x / Fraction(10) ** exponent, SIGNIFICANT - 1)}e{MINUS}{-exponent}"


def _rounded(x: Fraction, places: int) -> int:
    return math.floor(x * Fraction(10) ** places + Fraction(1, 2))


def _decimals(x: Fraction, places: int) -> str:
    whole, part = divmod(_rounded(x, places), 10**places)
    # Unlike an int, a Decimal of any length can be written out.
    return f"{Decimal(whole)}.{part:0{places}}".rstrip("0").rstrip(".")
