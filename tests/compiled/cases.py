"""Calls of every function that compiled code can use. Each is run by the real library too.

The arguments are seeded: `x` and `y` are numbers, `u` lies between 0 and 1 and `k` is a small int;
`v` and `w` are vectors, `n` is one of ints and `z` of complex numbers; `m` is a matrix, `q` a square
one, `s` is positive definite and `t` is 2 by 2. `edges` holds zero, infinities and NaN.
"""

PRELUDE = """
import bisect, cmath, collections, fractions, functools, heapq, itertools, math, random, statistics
import numpy as np
from scipy import integrate, interpolate, linalg, ndimage, optimize, signal, special, stats
import scipy.fft, scipy.spatial.distance
rng = np.random.default_rng(SEED)
x, y, u, k = *rng.normal(0, 3, 2).tolist(), float(rng.random()), int(rng.integers(2, 7))
v, w, n = rng.normal(0, 2, 6), rng.normal(0, 2, 6), rng.integers(0, 5, 6)
z, m, q, t = v + 1j * w, rng.normal(size=(4, 3)), rng.normal(size=(4, 4)), rng.normal(size=(2, 2))
s, grid = m.T @ m, np.linspace(0, 3, 7)
edges = np.array([0, 1, -1, 0.5, 2, -2.5, 30, np.inf, -np.inf, np.nan])
shares = np.array([0, 1e-9, 0.025, u, 0.5, 0.975, 1, 2])
noisy = 2 * np.exp(-0.7 * grid) + rng.normal(0, 0.02, 7)
def swing(t, y, drag=0.3): return [y[1], -drag * y[1] - k * np.sin(y[0])]
def lands(t, y): return y[0]
lands.terminal, lands.direction = 2, -1
def after(action, value): action(value); return value
def drawn(rng, *more): return [*more, rng.random(2), rng.normal()]
def solved(found): return found.t, found.y, found.status, found.nfev, found.success, found.t_events
def best(found): return found.x, found.fun + 1, found.success
def either(g): return [
    g.random(), g.random((2, 2)), g.uniform(x, x + 2, 3), g.normal(v, 2), g.standard_normal(3000), g.exponential(2, 3000),
    g.lognormal(0, u, 3), g.weibull(2, 3), g.gamma(u, 2, 50), g.gamma(k, size=50), g.chisquare(k, 9), g.standard_t(k, 9),
    g.beta(u, 0.5, 9), g.beta(k, 2, 9), g.poisson(k, 50), g.poisson(40 * k, 200), g.binomial(k, u, 50), g.binomial(200 * k, u, 200),
    g.binomial(0, u), g.permutation(9), g.permutation(v), after(g.shuffle, list(range(9))), after(g.shuffle, m.copy()), g.choice(v),
    g.choice(9, 4), g.choice(v, 4, replace=False), g.choice(20000, 500, replace=False), g.choice(3, 9, p=[0.2, 0.5, 0.3]), g.random()]
holed, long, words = np.where(m > 0.8, np.nan, m), rng.normal(size=90), np.array(["b", "ab", "c"])
Pair = collections.namedtuple("Pair", "a b", defaults=[2])
def rarer(g): return [
    g.standard_exponential(2), g.laplace(x, 2, 9), g.geometric(u / 3, 9), g.geometric(0.5, 9), g.dirichlet([1, k, u], 2), g.multinomial(20 * k, [0.2, 0, 0.5, 0.3], 4),
    g.multivariate_normal(v[:2], t @ t.T, 3), g.multivariate_normal([0, 0], [[1, u - 0.5], [u - 0.5, 1]]), g.multivariate_normal([0, 0], np.diag([k, 4]), 2),
    g.multivariate_normal([0, 0], [[1, u], [u, k]]), g.multivariate_normal(v, 2 * np.eye(6)), g.choice(["H", "T"], 5).tolist(), g.random()]
def pythons(g): return [
    g.random(), g.uniform(x, y), [g.randint(1, j) for j in range(1, 20)], g.randrange(2, 99, k), g.choice("abc"), g.choices(range(9), k=k), g.choices("ab", [u, 1], k=9),
    after(g.shuffle, list(range(9))), g.sample(range(9), k), g.sample(range(200), 3 * k), g.gauss(x, 2), g.gauss(), g.normalvariate(1, u), g.expovariate(k)]
def sampled(d): return [d.rvs(4, random_state=k), d.rvs(random_state=np.random.default_rng(k))]
def put(a, key, value): a[key] = value
def described(d): return [d.cdf(edges), d.sf(edges), d.ppf(shares), d.isf(0.1), d.mean(), d.var(), d.std(), d.median(), d.stats(), d.interval(0.9)]
def dense(d): return [d.pdf(edges[:7]), d.logpdf(u), *described(d)]
def counted(d): return [d.pmf(edges[:7]), d.logpmf(1), *described(d)]
"""
# Cases are parted by semicolons. The key is the tolerance, where the call asks for one.
CASES = {
    1e-9: """
    round(x); round(x, 2); round(2.5); round(2.675, 2); round(1250, -2); sum([0.1] * 10); sum(n); sum([[1], [2]], []); math.fsum(v);
    max(x, k); max([], default=1); max([]); min(v, key=abs); sorted(v, reverse=True); sorted([(1, "b"), (1, "a"), (0, "c")]); any(v > 9);
    all(v < 9); list(enumerate("ab", 1)); list(zip(v, n)); list(zip([1], [], strict=True)); list(map(pow, [2, 3], [k, 2]));
    list(filter(None, n)); list(reversed(range(k))); divmod(-7, k); divmod(x, 0.3); pow(3, 99, 101); len("añ"); abs(-k); abs(z[0]); repr("a'b");
    next(iter([]), 3); format(x, ">9.2f"); isinstance(k, (float, int)); [1, 2, 3][slice(1, None)]; callable(abs); chr(ord("a") + k);
    bool(x); int(x); int("12"); float("1e3"); float(k); np.float64(2**60 * k); np.int64(v); np.int64("7"); np.zeros(np.array(m.shape) // 2); m.reshape(np.array([2, 6])); m.transpose(np.arange(2)[::-1]); v**0.0 / 2; math.gcd(n[0], 10**30); n.sum().item(); complex(x, k); str(x); list("ab"); tuple(n); len(set(n)); dict([(1, 2)], a=3); list(range(9, 0, -k));
    after(lambda a: [a.extend(n), a.insert(1, 7), a.remove(7), a.reverse(), a.append(a.pop(0)), a.sort(key=abs)], [3, -9]);
    [1, 2, 1].count(1); [1, 2].index(2); [1].index(5); [1].copy(); {1: 2}.copy(); {1: 2}.get(3, 4); {1: 2}.pop(1); list({1: 2}.keys());
    after(lambda d: [d.setdefault(1, []).append(2), d.update({3: 4}, a=5)], {}); list({1: 2}.values()); list({1: 2}.items());
    sorted(after(lambda a: [a.add(3), a.discard(1)], {1, 2})); "-".join(["a", "b"]); "{} {a:.1f}".format(k, a=x); "aB".upper(); "aB".lower();
    " a ".strip(); "a b".split(); "a,b".split(","); "aa".replace("a", "$&"); "ab".startswith("a"); "ab".endswith(("x", "b"));
    functools.cache(abs)(x); functools.lru_cache(maxsize=None)(abs)(x); functools.reduce(max, v); functools.partial(round, ndigits=1)(x);
    next(itertools.count(k)); list(itertools.accumulate(v)); list(itertools.product("ab", range(2))); list(itertools.combinations(range(4), 2));
    math.prod(v); math.factorial(25); math.perm(9, k); math.comb(60, 5 * k); math.comb(2, 5); math.gcd(12, k); math.isqrt(10**k); math.isinf(x);
    math.isclose(0.1 + 0.2, 0.3); math.radians(x); math.degrees(x); math.log(8, 2); math.log(0); math.sqrt(-1); math.exp(999); math.hypot(x, y);
    math.fmod(x, 0.7); math.copysign(k, x); math.isnan(x); math.isfinite(x); math.floor(x); math.ceil(x); math.trunc(x); math.fabs(k); math.exp2(x);
    math.atan2(x, y); math.pow(u, x); math.gamma(x); math.lgamma(x); math.erf(x); math.erfc(x);
    [math.cbrt(u), math.expm1(u), math.log2(u), math.log10(u), math.log1p(u), math.tan(u), math.sinh(u), math.cosh(u), math.tanh(u), math.sin(u), math.cos(u)];
    [math.asin(u), math.acos(u), math.atan(u), math.asinh(u), math.acosh(k), math.atanh(u)];
    cmath.phase(z[0]); cmath.polar(z[0]); cmath.rect(u, x); [cmath.sqrt(-k), cmath.exp(z[0]), cmath.log(z[0]), cmath.sin(z[0]), cmath.cos(z[0])];
    [np.cbrt(edges), np.expm1(edges), np.log2(edges), np.log10(edges), np.log1p(edges), np.tan(edges), np.sinh(edges), np.cosh(edges), np.tanh(edges)];
    [np.arcsin(edges), np.arccos(edges), np.arctan(edges), np.arcsinh(edges), np.arccosh(edges), np.arctanh(edges), np.sqrt(edges), np.exp(edges), np.log(edges)];
    [np.sin(edges), np.cos(edges), np.floor(edges), np.ceil(n), np.trunc(edges), np.sign(edges), np.rint(edges), np.abs(n), np.isnan(edges), np.isinf(edges)];
    [np.sqrt(z), np.exp(z), np.log(z), np.sin(z), np.cos(z), np.abs(z), np.angle(z), np.real(z), np.imag(z), np.conj(z), z.conj(), z**2, z**u, 1 / z];
    [np.add(v, n), np.subtract(n, k), np.multiply(m, 2), np.divide(n, k), np.floor_divide(v, 0.7), np.remainder(n - 2, k), np.power(n, 2), np.divmod(v, 2)];
    [np.minimum(edges, 0), np.maximum(n, k), np.fmin(edges, 1), np.fmax(edges, 1), np.arctan2(v, w), np.hypot(v, w), np.fmod(v, 0.7), np.copysign(v, w)];
    [np.negative(n), np.square(n), np.exp2(v), np.fabs(n), np.isfinite(edges), np.iscomplexobj(z), np.radians(v), np.deg2rad(x), np.degrees(v), np.rad2deg(x)];
    [np.logical_not(n), np.logical_and(n, v > 0), np.logical_or(n, v > 0), np.logical_xor(n, v > 0), ~(v > 0) | (w > 0) & (n == 1), n << 2, n ^ 3, ~n, n // 0];
    np.clip(v, -1, 1); v.clip(min=0); np.round(v, 2); np.around(v * 99, -1); n.round(); np.isclose(edges, edges + 1e-9); np.select([v > 1, v > 0], [2, v], -1);
    np.heaviside(edges, 0.5); np.sinc(n / 2); np.logaddexp(v, w); np.nan_to_num(edges[:8]); np.where(v > 0, n, 0.5); np.where(m > 0); np.nonzero(n);
    np.array([[1, 2.5], v[:2]]); np.asarray(v, int); np.full((2, 3), k); np.astype(v, bool); n.astype(float); np.shape(m); m.shape; np.ndim(m); m.size; np.size(x);
    np.reshape(m, -1); m.reshape(2, -1); m.T.reshape((2, 6)); np.transpose(m); m.reshape(2, 2, 3).transpose(1, 0, 2); m.ravel(); m.T.flatten(); np.copy(v);
    v[:1].item(); m.tolist(); after(lambda a: a.fill(k), v.copy()); np.isscalar(x); isinstance(v, np.ndarray); [np.float64(k), np.int64(x), np.bool(x), np.complex128(x)];
    np.zeros(k); np.empty((0, 2)); np.ones((2, k), int); np.full_like(n, 2.5); np.zeros_like(z); np.empty_like(v[:0]); np.ones_like(m); np.zeros(2, v.dtype);
    np.arange(k); np.arange(x, x + 2, 0.3); np.arange(2.0); np.arange(9, 0, -k); np.linspace(x, y, k); np.linspace(0, 1, 4, endpoint=False); np.linspace(v, w, 3); np.linspace(0, 1, 1);
    np.logspace(0, 2, k); np.geomspace(1, 9, k); np.eye(k); np.eye(2, 3, 1); np.identity(2); np.diag(v); np.diag(m, -1); np.diag(n, 1); np.triu(m); np.tril(m, 1);
    after(lambda a: np.fill_diagonal(a, 9), m.copy()); np.broadcast_to(v, (2, 6)); np.broadcast_arrays(m, 1); np.meshgrid(v, n[:2]); np.meshgrid(v, n[:2], indexing="ij");
    np.expand_dims(m, -1); np.squeeze(m[None]); np.atleast_1d(x); np.atleast_2d(v); np.moveaxis(m[None], 0, -1); m.swapaxes(0, 1); np.concatenate([v, n]); np.concatenate([m, m], 1);
    np.concatenate([m, q]); np.stack([v, w], -1); np.vstack([v, w]); np.hstack([x, v]); np.column_stack([v, n]); np.r_[x, v]; np.c_[v, w]; np.append(n, k); v.take([0, -1]);
    np.take_along_axis(m, np.argsort(m, 0), 0); np.delete(m, 1, 0); np.insert(v, 2, x); np.flip(m); np.flip(m, 1); np.roll(m, k); np.roll(m, -1, 0); np.repeat(v, n); m.repeat(2, 0);
    np.tile(v, 2); np.tile(v, (2, 2)); np.pad(v, (1, 2)); [np.pad(m, 5, mode) for mode in ("edge", "wrap", "reflect", "symmetric")]; np.flatnonzero(m > 0); np.argwhere(m > 0);
    np.unravel_index(k, m.shape); [np.add.outer(v, n), np.subtract.outer(v, n), np.multiply.outer(v, n), np.minimum.outer(v, n), np.maximum.outer(v, n)];
    [np.add.reduce(m), np.multiply.reduce(n), np.minimum.reduce(m, 1), np.maximum.reduce(v), np.add.accumulate(m), np.multiply.accumulate(v), np.minimum.accumulate(v), np.maximum.accumulate(n)];
    [m[1], m[-1, 2], m[::-1, 1:], m[..., None], m[m > 0], m[[0, 2], [1, 2]], m[:, [2, 0]], m[m[:, 0] > 0], m[None, n[:2] % 3, :2], m.reshape(2, 2, 3)[[0, 1], :, [1, 2]]]; m[9]; v[n > 9];
    m.sum(); np.sum(m, (0, 1)); np.sum(n > 1); z.sum(); m.prod(0); m.min(1, keepdims=True); np.amin(v); np.max(edges); np.amax(n); v[:0].max(); np.ptp(v); np.count_nonzero(n);
    (m > 0).any(0); np.all(n); np.allclose(v, v + 1e-9); np.array_equal(n, n * 1.0); m.mean(0); np.mean([]); np.average(m, 0, [1, 2, 3, 4]); m.var(1, ddof=1); z.std();
    [np.nansum(edges[[1, 4, 9]]), np.nanmean(edges[[1, 4, 9]]), np.nanmax(edges), np.nanmin(edges)]; m.cumsum(); np.cumprod(m, 1); m.argmin(); np.argmax(m, 0); np.argmax(edges);
    np.sort(edges); np.sort(m, 0); v.argsort(); after(lambda a: a.sort(), v.copy()); np.quantile(m, [0, u, 1], 0); np.percentile(v, 30); np.median(n); np.median(edges);
    grid.searchsorted(v); np.searchsorted(grid, 1, side="right"); np.digitize(v, grid); np.bincount(n); np.bincount(n, v, 9); np.histogram(v, k); np.histogram(n, grid, density=True);
    np.histogram(v, 3, range=(-1, 1), weights=w); np.unique(n); np.unique(n, return_index=True, return_inverse=True, return_counts=True); np.isin(n, [1, 2]);
    np.diff(m, axis=0); np.diff(v, 2, prepend=0); np.diff(v > 0); np.gradient(v, 0.5); np.gradient(v, grid[:6] ** 2); np.gradient(m); np.trapezoid(v, w); integrate.trapezoid(m, dx=2);
    integrate.cumulative_trapezoid(v, w, initial=0); np.interp(edges, grid, grid**2); np.interp(x, [0, 1], [2, 3], -1, 9); np.cov(v, w); np.cov(m, rowvar=False); np.cov(v); np.corrcoef(m);
    np.vectorize(lambda a, b: a if a > b else 0.0)(v, w); m @ m.T; v @ w; np.matmul(z, z); m.dot(v[:3]); np.dot(x, v); np.outer(v, n); np.cross(m, m[::-1]); np.kron(t, m); q.trace();
    np.einsum("ij,kj->ik", m, m); np.einsum("ii", q); np.einsum("i,i", v, w); np.einsum("ij->j", m); np.einsum("ji", m);
    [np.linalg.norm(m), np.linalg.norm(m, axis=1), np.linalg.norm(v, 1), np.linalg.norm(v, np.inf), np.linalg.norm(m, 2), np.linalg.norm(m, 1), linalg.norm(z)];
    np.linalg.det(q); linalg.det(t); np.linalg.solve(q, m); linalg.solve(q, z[:4]); np.linalg.solve(np.ones((2, 2)), v[:2]); np.linalg.inv(q); linalg.inv(t); np.linalg.cholesky(s);
    np.linalg.cholesky(-s); np.linalg.matrix_power(q, k); np.linalg.matrix_power(t, -2); np.linalg.pinv(m); np.linalg.pinv(np.outer(v, w)); np.linalg.matrix_rank(m @ m.T);
    np.linalg.lstsq(m, v[:4]); np.linalg.lstsq(m.T, s); linalg.expm(k * q); linalg.expm(1j * t); np.vander(v, 3); np.polyfit(v, w, 3); np.polyfit(v[:2], w[:2], 3); np.polyval(v, w); np.polyder(v);
    np.roots(v[:3]); np.sort(np.roots(v).round(9)); np.roots([1, -3, 2, 0]); np.linalg.eigvalsh(q); np.linalg.eigh(t + t.T); np.linalg.eigh([[x, y], [y, x]]); np.linalg.eigh(s); np.linalg.eigh(long[:81].reshape(9, 9)); np.linalg.eigh(np.diag(v));
    linalg.eigh(q[:3, :3], s); linalg.eigvalsh(q); np.partition(long, k)[k]; np.sort(long.argpartition(k)[:k]);
    np.linalg.svd(m, compute_uv=False); [abs(part) for part in np.linalg.svd(m)]; [abs(part) for part in np.linalg.svd(m.T, full_matrices=False)];
    np.linalg.eigvals(t); np.sort(np.linalg.eigvals(q).round(9)); np.linalg.eig(abs(t)); np.linalg.eig(np.tril(t)); np.sort(abs(np.linalg.eig(q)[1]).ravel());
    np.fft.fft(v); np.fft.fft(z, 8); np.fft.ifft(m, axis=0); np.fft.rfft(v, 7); np.fft.irfft(z); np.fft.irfft(z, 9); np.fft.fft2(m); np.fft.ifft2(m); np.fft.fftfreq(k, 0.1); np.fft.rfftfreq(k);
    np.fft.fftshift(m); np.fft.ifftshift(m); [scipy.fft.fft(v), scipy.fft.ifft(v), scipy.fft.rfft(v), scipy.fft.irfft(z), scipy.fft.fft2(m), scipy.fft.ifft2(m), scipy.fft.fftfreq(k), scipy.fft.rfftfreq(k)];
    np.hanning(k); np.hamming(k); [np.convolve(v, w[:k], mode) for mode in ("full", "same", "valid")]; np.correlate(z, z[:k], "same"); signal.lfilter([1, x], [2, u, 0.1], v);
    [ndimage.gaussian_filter1d(v, 2 * u + 0.1, mode=mode) for mode in ("reflect", "mirror", "nearest", "wrap", "constant")]; ndimage.gaussian_filter(m, u); ndimage.gaussian_filter(m, (0, 2));
    [interpolate.CubicSpline(grid**2, noisy, bc_type=ends)(v) for ends in ("not-a-knot", "natural", "clamped")]; interpolate.CubicSpline(grid, noisy)(v, 1);
    either(np.random.default_rng(k)); either(np.random.RandomState(k)); drawn(np.random.default_rng([k, 2**40])); np.random.default_rng(k).normal(0, -1);
    [(g.integers(9), g.integers(-5, 2**31, 9), g.integers(n, 9, endpoint=True)) for g in [np.random.default_rng(k)]];
    [np.random.seed(k), np.random.rand(), np.random.randn(2, 2), np.random.randint(5, size=9), np.random.random_sample(2), either(np.random.RandomState(1))[0]];
    [special.gamma(edges[:8]), special.gammaln(edges[:8]), special.digamma(v), special.betaln(u, k), special.beta(u, k), special.factorial(n), special.comb(9, n), special.xlogy(n, u)];
    [special.gammainc(k * u, edges), special.gammaincc(99 * u, edges), special.gammaincinv(k * u, shares), special.gammainccinv(k, shares), special.betainc(u, 30, shares), special.betaincinv(k, u + 0.3, shares)];
    [special.erf(edges), special.erfc(3 * v), special.erfinv(shares), special.erfcinv(shares), special.ndtr(3 * v), special.ndtri(shares), special.expit(edges), special.logit(shares)];
    special.logsumexp(m, 1); special.softmax(v); [special.jv(k, 9 * v), special.jv(u, 20 * abs(v)), special.yv(u, 9 * abs(v)), special.yn(k, abs(v)), special.iv(k, 9 * v), special.kv(u, abs(v)), special.kn(k, 9 * u)];
    [f(5 * abs(v)) for f in (special.j0, special.j1, special.y0, special.y1, special.i0, special.i1, special.k0, special.k1)];
    dense(stats.norm(x, k)); dense(stats.t(k + u)); dense(stats.chi2(k)); dense(stats.f(k, 9)); dense(stats.beta(k, u + 1)); dense(stats.gamma(k * u, scale=2)); dense(stats.expon(scale=k));
    dense(stats.uniform(x, k)); dense(stats.lognorm(u, scale=k)); dense(stats.weibull_min(k)); counted(stats.binom(9 * k, u)); counted(stats.poisson(9 * u));
    stats.norm.pdf(v, w, scale=k); stats.t.ppf(0.975, df=n); stats.binom.pmf(n, 4, [[0], [1]]); stats.gamma.mean(k, 1, 2); stats.norm.cdf(x, 0, -1);
    np.unwrap(9 * m, axis=0); np.unwrap(99 * v, period=360); m[np.s_[::2, 1:]]; np.mgrid[:2, x : x + 1 : 0.3]; np.mgrid[0:1:5j]; np.ogrid[-k:k, 0:1:3j]; np.r_[:k, 0:1:3j];
    np.indices((2, k)); m[np.ix_([0, 2], m[0] > 0)]; np.fromfunction(lambda i, j: i - j, (2, k)); np.meshgrid(v, w, sparse=True);
    np.polyadd(v, n[:2]); np.polysub([1], n); np.polymul([0, 1, k], v); np.polydiv(v, w[:3]); np.polyint(n, 2, k); np.polyder(v, 2); np.poly(v); np.poly([1j, -1j]); np.polyfit(v, w, 1, cov=True);
    [(p(w), p.c, p.order, p[1], (2 * p * p - p**3 + 1).coeffs, p.deriv().c, p.integ()(x), p.roots) for p in [np.poly1d([0, *v[:3]])]]; np.poly1d(v, r=True).c;
    np.polynomial.polynomial.polyval(w, n); np.polynomial.polynomial.polyfit(v, w, 2);
    [(p(w), p.coef, p.convert().coef, p.deriv()(x), p.integ()(x), p.roots(), p.degree(), (p * p - 2 * p + 1).coef) for p in [np.polynomial.Polynomial.fit(v, w, 2)]];
    signal.step(signal.TransferFunction([0, u, 1], [2, 1, k]), T=grid); signal.step(([1], [1, u, k])); signal.lti([1, 2], [1, k]).impulse(N=9); signal.step(([], [-1, -k], 2), N=5);
    signal.lsim(signal.StateSpace(t, [[0], [1]], [[1, u]], [[2]]), noisy, grid, v[:2]); signal.bode(([1, k], [1, u, 9, 0])); signal.freqresp(([1], [1, k]), grid); signal.freqs([1], [1, u], 9);
    signal.tf2zpk([2, k], [1, u, 9]); signal.zpk2tf([x], v[:2], k); signal.lti([1], [1, u, 9]).poles;
    rarer(np.random.default_rng(k)); rarer(np.random.RandomState(k)); np.random.default_rng(k).multivariate_normal(v[:3], s, 2, method="cholesky");
    pythons(random.Random(k)); pythons(random.Random(-(2**40) - k)); [random.seed(k), random.random(), random.randint(1, 6), random.choices("ab", k=3)];
    [statistics.mean(n.tolist()), statistics.mean([1, 3]), statistics.fmean(v), statistics.median(v), statistics.median([k]), statistics.variance(n.tolist()), statistics.pvariance(v.tolist()), statistics.stdev(v.tolist()), statistics.pstdev([k, 9])];
    [bisect.bisect(grid, 1), bisect.bisect_left(grid, 1), bisect.bisect_right(grid, x)]; after(lambda h: [heapq.heapify(h), heapq.heappush(h, heapq.heappop(h) + 1)], long.tolist());
    [(c.most_common(2), c[9], c.total(), len(c)) for c in [collections.Counter(n.tolist())]]; dict(after(lambda d: d[k].append(1), collections.defaultdict(list)));
    list(after(lambda d: [d.append(d.popleft()), d.appendleft(9), d.rotate(k), d.extend([1, 2]), d.pop()], collections.deque(range(7), 5)));
    [Pair(k).b, Pair(b=x, a=1).a, Pair(1, 3)[1], isinstance(Pair(1), Pair), isinstance((1, 2), Pair)];
    np.where(v > 0, "C0", "C1").tolist(); words[n % 3] == "ab"; np.unique(words[n % 3], return_counts=True)[1]; np.sort(words).tolist(); np.select([v > 1], ["a"], "b").tolist();
    after(lambda a: put(a, a != "b", "xy"), words.copy()).tolist(); np.repeat(["a", "b"], k).tolist(); np.isin(words, ["c"]);
    [np.nanvar(holed, 0), np.nanstd(holed, ddof=1), np.nancumsum(holed), np.nanargmax(holed), np.nanargmin(holed), np.nanquantile(holed, [u, 1], 1), np.nanpercentile(holed, 30), np.nanmedian(holed, 0)];
    np.histogram2d(v, w, k); np.histogram2d(v, w, [grid, 3], density=True); np.array_split(long, k + 5); np.split(m, [1], 1); np.split(v, 4); np.dstack([m, m]); np.block([[t, t], [m.T]]);
    np.fliplr(m); np.flipud(m); m.diagonal(); np.triu_indices(k, 1); np.lib.stride_tricks.sliding_window_view(v, k); np.apply_along_axis(np.sum, 1, m); np.apply_along_axis(np.outer, 0, m, v);
    np.piecewise(v, [v < -1, v > 1], [2, np.sin, np.abs]); [m.T.flat[k], list(m.flat), m.flat[::5]]; after(lambda a: put(a.T.flat, slice(0, 9, 4), 7), m.copy()); np.real_if_close(v + 0j); np.isreal(z);
    np.searchsorted(np.sort(edges), edges); np.searchsorted(np.sort(edges), edges, "right"); np.linalg.cond(q); np.linalg.qr(m); np.linalg.qr(m.T); [scipy.spatial.distance.cdist(m, s, how) for how in ("euclidean", "sqeuclidean", "cityblock", "chebyshev")];
    integrate.simpson(noisy, x=grid**2); integrate.simpson(v, x=grid[1:] ** 2); integrate.simpson(m, dx=u, axis=0); interpolate.PchipInterpolator(grid[1:] ** 2, w)(3 * v);
    [interpolate.interp1d(v, w, kind, fill_value="extrapolate")(grid) for kind in ("linear", "nearest", "cubic")]; interpolate.interp1d(grid, noisy)(9); interpolate.interp1d(grid, noisy, bounds_error=False, fill_value=(0, 1))(v);
    [signal.butter(k, edge, kind) for kind, edge in [("low", u), ("highpass", u), ("band", [u / 2, 0.6]), ("bandstop", [0.2, 0.5])]]; signal.butter(k, 9 * u, analog=True);
    [signal.butter(k, edge, kind, fs=2, output="sos") for kind, edge in [("low", u), ("high", u), ("band", [u / 2, 0.6]), ("stop", [0.2, 0.5])]];
    signal.filtfilt(*signal.butter(3, 0.1 + u / 2), long); signal.lfilter([1, x], [2, u, 0.1], v, zi=signal.lfilter_zi([1, x], [2, u, 0.1])); signal.freqz(v, [1, u], 9); signal.freqz(v, worN=grid, fs=9);
    [(signal.sosfilt(sos, long), signal.sosfiltfilt(sos, long), signal.freqz_sos(sos, 8), signal.sosfreqz(sos, 4)) for sos in [signal.butter(k, 0.3, output="sos")]];
    signal.firwin(2 * k, u); signal.firwin(9, [1, 2 + u], pass_zero=False, fs=9, window=("kaiser", k)); signal.firwin(9, u, pass_zero="highpass"); signal.square(9 * v, u); signal.sawtooth(9 * v, u); signal.sawtooth(v); signal.chirp(grid, 1, 2, k);
    [np.blackman(k + 1), np.bartlett(k), np.kaiser(k, 5), signal.windows.hann(k, sym=False), signal.windows.boxcar(k), signal.get_window("hamming", k)]; signal.hilbert(long[: 9 + k]);
    signal.welch(long, 9, nperseg=5 * k); signal.periodogram(long, window="hann", scaling="spectrum"); signal.find_peaks(n); signal.find_peaks(long, 0, distance=k, prominence=1.5);
    [(signal.convolve(v[:k], w[:4], mode), signal.fftconvolve(n, n[:k], mode), signal.correlate(z, z[:k], mode)) for mode in ("full", "same", "valid")];
    [signal.convolve2d(q, m[:2], mode, edge) for mode in ("full", "same", "valid") for edge in ("fill", "wrap", "symm")]; ndimage.convolve(q, m[:2], mode="wrap"); ndimage.uniform_filter(q, k); ndimage.uniform_filter1d(v, k, mode="nearest");
    [(tuple(fit), fit.intercept_stderr) for fit in [stats.linregress(v, w)]]; tuple(stats.pearsonr(v, w)); tuple(stats.ttest_1samp(v, u, alternative="less")); tuple(stats.ttest_rel(v, w)); tuple(stats.ttest_ind(v, long));
    stats.ttest_ind(v, long, equal_var=False, alternative="greater").pvalue; [stats.sem(m), stats.zscore(m), stats.skew(v), stats.kurtosis(m), stats.entropy(n + [1, 0, 0, 0, 0, 0], base=2), stats.entropy(abs(v), abs(w))];
    stats.gaussian_kde(long)(v); stats.gaussian_kde(v, u).pdf(x); stats.multivariate_normal(v[:3], s).pdf(m); stats.multivariate_normal.logpdf(v[:2], w[:2], [1, k]); stats.multivariate_normal.rvs([0, 1], t @ t.T, 3, k);
    dense(stats.laplace(x, k)); dense(stats.cauchy(x, k)); dense(stats.logistic(x, k)); dense(stats.gumbel_r(x, k)); dense(stats.rayleigh(0, k)); dense(stats.pareto(k));
    counted(stats.bernoulli(u)); counted(stats.geom(u)); counted(stats.nbinom(k, u)); stats.hypergeom(20, 7, 3 * k).pmf(n); stats.hypergeom.cdf(n, 20, 7, 3 * k); stats.hypergeom.sf(n, 20, 7, k); stats.hypergeom.stats(20, 7, k); stats.hypergeom.ppf(u, 20, 7, 3 * k);
    [sampled(d) for d in (stats.norm(x, k), stats.t(k), stats.chi2(k), stats.beta(k, u), stats.gamma(u), stats.expon(1, k), stats.uniform(x, k), stats.lognorm(u), stats.weibull_min(k), stats.binom(9, u), stats.poisson(k))];
    [sampled(d) for d in (stats.laplace(), stats.logistic(), stats.gumbel_r(), stats.rayleigh(), stats.pareto(k), stats.bernoulli(u), stats.geom(u))]; [np.random.seed(k), stats.norm.rvs(v, 2), stats.norm.rvs(0, 1, 3), stats.binom.rvs(n=9, p=u, size=2)];
    [special.eval_hermite(k, v), special.eval_legendre(k, v), special.eval_chebyt(k, v), special.eval_genlaguerre(k, u, v), special.hermite(k)(v), special.legendre(k)(x), special.genlaguerre(k, 1)(v)];
    special.erfc(np.linspace(-3, 9, 99) + u) * np.exp((np.linspace(-3, 9, 99) + u).clip(0) ** 2); special.ndtri(10 ** -(u * np.arange(1, 300, 7)));
    optimize.bisect(lambda a: math.sin(k * a) + a / 9 - u, -20, 20); optimize.newton(lambda a: a**3 - k, 1); optimize.newton(np.cos, u + 0.5, lambda a: -np.sin(a)); optimize.root_scalar(np.cos, bracket=[u, 3]).root;
    best(optimize.minimize_scalar(lambda a: np.sin(k * a) + (a - u) ** 2 / 9, bounds=(-4, 5), method="bounded"));
    [(str(2 - a * 3 / (a + 1) ** -2), float(1 / a), a + x, abs(-a) < 1, a >= u, a == k, str(fractions.Fraction(x).limit_denominator(9 * k)), math.sqrt(a)) for a in [fractions.Fraction(-k, -6)]];
    optimize.brentq(lambda a, b: math.sin(k * a) + a / 9 - b, -20, 20, args=(u,)); optimize.brentq(abs, 1, 2)""",
    1e-7: """
    integrate.quad(lambda a: math.exp(-a * a * k), -np.inf, np.inf)[0]; integrate.quad(lambda a, b: a**b, 0, 1, args=-0.5)[0]; integrate.quad(np.cos, x, 40)[0];
    solved(integrate.solve_ivp(swing, (0, 9), [u, 0])); solved(integrate.solve_ivp(swing, (3, 0), [u, 0], t_eval=grid[::-1], args=(0.1,), rtol=1e-8, max_step=0.2));
    solved(integrate.solve_ivp(swing, (0, 30), [1, 0], events=lands)); integrate.solve_ivp(lambda t, y: -y * u, (0, 3), v, dense_output=True).sol(grid);
    optimize.fsolve(lambda a: [a[0] ** 3 + a[1] - k, a[1] - a[0] / 2], [1, 1]); optimize.fsolve(lambda a: np.exp(a) - k, 0)""",
    1e-4: """
    best(optimize.minimize_scalar(lambda a: np.cosh(a - x))); optimize.least_squares(lambda p: p[0] * np.exp(-p[1] * grid) - noisy, [1, 0.1], bounds=(0, [9, 0.5])).x;
    optimize.curve_fit(lambda t, a, b: a * np.exp(-b * t), grid, noisy, [1, 1], bounds=(0, 9)); integrate.solve_ivp(swing, (0, 3), [1, 0], "LSODA", grid, rtol=1e-8, atol=1e-9).y + 9;
    best(optimize.minimize(lambda p: (p[0] - k) ** 2 + 9 * (p[1] - p[0] / 2) ** 2, [1, 1], bounds=[(0, 3.5), (None, 1.5)]));
    optimize.least_squares(lambda p: p[0] * grid / (p[1] + grid) - 2 * grid / (0.5 + grid), [1, 1]).x;
    integrate.odeint(lambda y, t: swing(t, y), [1, 0.5], grid) + 9; optimize.curve_fit(lambda t, a, b: a * np.exp(-b * t), grid, noisy);
    best(optimize.minimize(lambda p: (p[0] - k) ** 2 + 9 * (p[1] - p[0] ** 2 / 9) ** 2, [0, 0]));
    best(optimize.minimize(lambda p, a: abs(p[0] - a) + (p[1] - 2) ** 2, [1, 0], args=(k,), method="Nelder-Mead"))""",
}
