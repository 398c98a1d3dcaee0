"""Single draws from distributions, by the published methods that NumPy uses."""

import math
from typing import Any

from explorable.library.kernels import pcg_bits, pcg_draw
from explorable.library.registry import new_cache
from explorable.library.special import log_gamma

_NORMAL_EDGE, _EXPONENTIAL_EDGE = 3.6541528853610088, 7.69711747013105
_NORMAL_TAIL = math.sqrt(math.pi / 2) * math.erfc(_NORMAL_EDGE / math.sqrt(2))
_NORMAL, _EXPONENTIAL = new_cache(), new_cache()


def _lay(layers: list[Any], edge: float) -> Any:
    """Note the width, the inner share and the height of each of a ziggurat's 256 layers."""
    normal = edge == _NORMAL_EDGE
    height = math.exp(-0.5 * edge * edge if normal else -edge)
    area = edge * height + (_NORMAL_TAIL if normal else height)
    widths, heights = [edge], [height]
    for _ in range(254):
        heights.append(area / widths[-1] + heights[-1])
        widths.append(math.sqrt(-2 * math.log(heights[-1])) if normal else -math.log(heights[-1]))
    widths, heights = [area / height, *widths[::-1]], [1.0, *heights[::-1]]
    inner = [edge / widths[0], 0.0] + [widths[k - 1] / widths[k] for k in range(2, 256)]
    layers += [widths, inner, heights]
    return layers


def ziggurat_normal(stream: Any) -> float:
    widths, inner, heights = _NORMAL or _lay(_NORMAL, _NORMAL_EDGE)
    while True:
        pcg_draw(stream)
        layer, sign = pcg_bits(stream, 0, 8), 1 - 2 * pcg_bits(stream, 8, 1)
        share = pcg_bits(stream, 9, 52) / 4503599627370496
        x = share * widths[layer]
        if share < inner[layer]:
            return float(sign * x)
        sign = sign if layer else 1 - 2 * pcg_bits(stream, 17, 1)
        while not layer:
            x = -math.log1p(-pcg_draw(stream)) / _NORMAL_EDGE
            if -2 * math.log1p(-pcg_draw(stream)) > x * x:
                return float(sign * (_NORMAL_EDGE + x))
        if (heights[layer - 1] - heights[layer]) * pcg_draw(stream) + heights[layer] < math.exp(
            -0.5 * x * x
        ):
            return float(sign * x)


def ziggurat_exponential(stream: Any) -> float:
    widths, inner, heights = _EXPONENTIAL or _lay(_EXPONENTIAL, _EXPONENTIAL_EDGE)
    while True:
        share = pcg_draw(stream)
        layer = pcg_bits(stream, 3, 8)
        x = share * widths[layer]
        if share < inner[layer]:
            return float(x)
        if not layer:
            return _EXPONENTIAL_EDGE - math.log1p(-pcg_draw(stream))
        if (heights[layer - 1] - heights[layer]) * pcg_draw(stream) + heights[layer] < math.exp(-x):
            return float(x)


def gamma(bits: Any, shape: float) -> float:
    """Marsaglia and Tsang's method, and below 1 a rejection from a Weibull and an exponential."""
    if shape in (0, 1):
        return float(shape and bits.exponential())
    while shape < 1:
        u, v = bits.double(), bits.exponential()
        y = 0 if u <= 1 - shape else -math.log((1 - u) / shape)
        x = (u if u <= 1 - shape else 1 - shape + shape * y) ** (1 / shape)
        if x <= v + y:
            return float(x)
    b = shape - 1 / 3
    while True:
        x = bits.normal()
        if (v := 1 + x / math.sqrt(9 * b)) > 0:
            v, u = v * v * v, bits.double()
            if u < 1 - 0.0331 * x**2 * x**2 or math.log(u) < 0.5 * x * x + b * (
                1 - v + math.log(v)
            ):
                return float(b * v)


def beta(bits: Any, a: float, b: float) -> float:
    while a <= 1 and b <= 1:  # Jöhnk's method
        x, y = bits.double() ** (1 / a), bits.double() ** (1 / b)
        if 0 < x + y <= 1:
            return float(x / (x + y))
    first = gamma(bits, a)
    return first / (first + gamma(bits, b))


def poisson(bits: Any, mean: float) -> int:
    """A product of uniforms, and from 10 on Hörmann's transformed rejection."""
    if mean < 10:
        count, product = 0, bits.double() if mean else 0
        while product > math.exp(-mean):
            count, product = count + 1, product * bits.double()
        return count
    b = 0.931 + 2.53 * math.sqrt(mean)
    a = -0.059 + 0.02483 * b
    while True:
        u, v = bits.double() - 0.5, bits.double()
        rest = 0.5 - abs(u)
        k = math.floor((2 * a / rest + b) * u + mean + 0.43)
        if rest >= 0.07 and v <= 0.9277 - 3.6224 / (b - 2):
            return int(k)
        if k >= 0 and (rest >= 0.013 or v <= rest):
            height = math.log(v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (rest * rest) + b))
            if height <= k * math.log(mean) - mean - log_gamma(k + 1):
                return int(k)


def geometric(bits: Any, p: float) -> int:
    """A search, and for a small chance inversion."""
    if p < 1 / 3:
        return math.ceil(float(-bits.exponential()) / math.log1p(-p))
    count, total, chance, u = 1, p, p, bits.double()
    while u > total:
        chance *= 1 - p
        count, total = count + 1, total + chance
    return count


def binomial(bits: Any, n: int, p: float) -> int:
    """Inversion, and past a mean of 30 Kachitvichyanukul and Schmeiser's BTPE."""
    if p > 0.5:
        return int(n) - binomial(bits, n, 1 - p)
    if n * p > 30:
        return _triangle_and_tails(bits, n, p)
    q = 1 - p
    bound = min(n, n * p + 10 * math.sqrt(n * p * q + 1))
    while True:
        count, chance, u = 0, math.exp(n * math.log(q)), bits.double()
        while u > chance and count <= bound:
            count, u = count + 1, u - chance
            chance = (n - count + 1) * p * chance / (count * q)
        if count <= bound:
            return count


def _triangle_and_tails(bits: Any, n: int, p: float) -> int:
    q, peak = 1 - p, n * p + p
    mode = math.floor(peak)
    half = math.floor(2.195 * math.sqrt(n * p * q) - 4.6 * q) + 0.5
    middle, c = mode + 0.5, 0.134 + 20.5 / (15.3 + mode)
    left, right = middle - half, middle + half
    a, b = (peak - left) / (peak - left * p), (right - peak) / (right * q)
    left_rate, right_rate, sides = a * (1 + a / 2), b * (1 + b / 2), half * (1 + 2 * c)
    left_tail = sides + c / left_rate
    while True:
        u, v = bits.double() * (left_tail + c / right_rate), bits.double()
        if u <= half:
            return int(middle - half * v + u)
        if u <= sides:
            x = left + (u - half) / c
            y, v = math.floor(x), v * c + 1 - abs(mode - x + 0.5) / half
        elif u <= left_tail:
            y, v = math.floor(left + math.log(v) / left_rate), v * (u - sides) * left_rate
        else:
            y, v = math.floor(right - math.log(v) / right_rate), v * (u - left_tail) * right_rate
        if 0 <= y <= n and math.log(v) <= _log_share(bits, n, p, mode, y):
            return int(y)


def _log_share(bits: Any, n: int, p: float, mode: int, y: int) -> float:
    """Return the log of the chance of y over that of the mode.

    Far from the mode, the older generator has a slip in Stirling's series, which NumPy keeps.
    """
    ways = log_gamma(mode + 1) + log_gamma(n - mode + 1) - log_gamma(y + 1) - log_gamma(n - y + 1)
    share, variance, far = ways + (y - mode) * math.log(p / (1 - p)), n * p * (1 - p), abs(y - mode)
    if not bits.legacy or not 20 < far < variance / 2 - 1:
        return share
    slip = (1 / (y + 1) + 1 / (n - y + 1)) * 27540 / 166320
    slip -= (1 / (mode + 1) + 1 / (n - mode + 1)) * 180 / 166320
    room = far / variance * ((far * (far / 3 + 0.625) + 1 / 6) / variance + 0.5)
    centre = -far * far / (2 * variance)
    return min(max(share + slip, centre - room), centre + room)
