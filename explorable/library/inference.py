"""scipy.stats: summaries of samples, tests and estimates of densities."""

import math
from typing import Any

import numpy as np

from explorable.library.draws import generator_for, multivariate_normal
from explorable.library.registry import stands_for
from explorable.library.special import beta_share


class Result:
    """It unpacks as a tuple of its `parts` does."""

    parts: Any

    def __iter__(self) -> Any:
        return iter(self.parts)

    def __getitem__(self, key: Any) -> Any:
        return self.parts[key]


class Tested(Result):
    def __init__(self, statistic: Any, t: Any, df: Any, alternative: str = "two-sided") -> None:
        assert not np.ndim(t)
        both = beta_share(df / 2, 0.5, np.divide(df, df + t * t))
        above = both / 2 if t > 0 else 1 - both / 2
        below = both / 2 if t < 0 else 1 - both / 2
        self.pvalue = {"two-sided": both, "greater": above, "less": below}[alternative]
        self.statistic, self.df, self.parts = statistic, df, (statistic, self.pvalue)


@stands_for("scipy.stats.pearsonr")
def pearsonr(x: Any, y: Any) -> Any:
    r = np.corrcoef(x, y)[0, 1]
    assert len(x) > 2
    return Tested(r, r * np.sqrt(np.divide(len(x) - 2, (1 - r) * (1 + r))), len(x) - 2)


@stands_for("scipy.stats.linregress")
class Line(Result):
    def __init__(self, x: Any, y: Any) -> None:
        (across, both), (_, up) = np.cov(x, y, bias=True)
        if np.ptp(x) == 0:
            raise ValueError
        self.slope = both / across
        self.intercept = np.mean(y) - self.slope * np.mean(x)
        self.rvalue, self.pvalue = pearsonr(x, y)
        self.stderr = np.sqrt((1 - self.rvalue**2) * up / across / (len(x) - 2))
        self.intercept_stderr = self.stderr * np.sqrt(across + np.mean(x) ** 2)
        self.parts = (self.slope, self.intercept, self.rvalue, self.pvalue, self.stderr)


@stands_for("scipy.stats.sem")
def sem(a: Any, axis: int = 0, ddof: int = 1) -> Any:
    return np.std(a, axis, ddof=ddof) / math.sqrt(np.shape(a)[axis])


@stands_for("scipy.stats.ttest_1samp")
def ttest_1samp(a: Any, popmean: float, *, alternative: str = "two-sided") -> Any:
    t = (np.mean(a, 0) - popmean) / sem(a)
    return Tested(t, t, len(a) - 1, alternative)


@stands_for("scipy.stats.ttest_rel")
def ttest_rel(a: Any, b: Any, *, alternative: str = "two-sided") -> Any:
    return ttest_1samp(np.subtract(a, b), 0, alternative=alternative)


@stands_for("scipy.stats.ttest_ind")
def ttest_ind(a: Any, b: Any, *, equal_var: bool = True, alternative: str = "two-sided") -> Any:
    m, n, p, q = len(a), len(b), sem(a) ** 2, sem(b) ** 2
    df = m + n - 2.0 if equal_var else (p + q) ** 2 / (p * p / (m - 1) + q * q / (n - 1))
    pooled = (m * (m - 1) * p + n * (n - 1) * q) / df * (1 / m + 1 / n)
    t = (np.mean(a, 0) - np.mean(b, 0)) / np.sqrt(pooled if equal_var else p + q)
    return Tested(t, t, df, alternative)


@stands_for("scipy.stats.zscore")
def zscore(a: Any, axis: Any = 0, ddof: int = 0) -> Any:
    return (a - np.mean(a, axis, keepdims=True)) / np.std(a, axis, ddof=ddof, keepdims=True)


@stands_for("scipy.stats.skew")
def skew(a: Any, axis: Any = 0) -> Any:
    return np.mean(zscore(a, axis) ** 3, axis)


@stands_for("scipy.stats.kurtosis")
def kurtosis(a: Any, axis: Any = 0, fisher: bool = True) -> Any:
    return np.mean(zscore(a, axis) ** 4, axis) - 3 * fisher


@stands_for("scipy.stats.entropy")
def entropy(pk: Any, qk: Any = None, base: float = math.e, axis: int = 0) -> Any:
    p = np.divide(pk, np.sum(pk, axis, keepdims=True))
    odds = 1 / p if qk is None else p / qk * np.sum(qk, axis, keepdims=True)
    return np.sum(np.where(p == 0, 0, p * np.log(odds)), axis) / math.log(base)


@stands_for("scipy.stats.gaussian_kde")
class Kernels:
    def __init__(self, dataset: Any, bw_method: Any = "scott") -> None:
        assert np.ndim(dataset) == 1
        self.points, self.factor = np.array(dataset), bw_method
        if bw_method is None or isinstance(bw_method, str):
            self.factor = (len(dataset) * (0.75 if bw_method == "silverman" else 1)) ** -0.2
        self.width = self.factor * np.std(dataset, ddof=1)

    def __call__(self, points: Any) -> Any:
        gaps = (np.ravel(points)[:, None] - self.points) / self.width
        return np.mean(np.exp(-0.5 * gaps * gaps), 1) / (self.width * math.sqrt(math.tau))

    evaluate = pdf = __call__


class Gaussian:
    def __init__(self, mean: Any = None, cov: Any = 1) -> None:
        assert mean is not None or np.ndim(cov) == 2
        self.mean = np.zeros(len(np.atleast_1d(cov))) if mean is None else np.atleast_1d(mean) * 1.0
        self.cov = np.asarray(cov, float) if np.ndim(cov) == 2 else np.eye(len(self.mean)) * cov
        self.lower = np.linalg.cholesky(self.cov)

    def logpdf(self, x: Any) -> Any:
        assert len(self.mean) > 1
        gaps = (x - self.mean) @ np.linalg.inv(self.lower).T
        scale = np.sum(np.log(np.diag(self.lower) * math.sqrt(math.tau)))
        return np.squeeze(-0.5 * np.sum(gaps * gaps, -1) - scale)[()]

    def pdf(self, x: Any) -> Any:
        return np.exp(self.logpdf(x))

    def rvs(self, size: Any = 1, random_state: Any = None) -> Any:
        return np.squeeze(
            multivariate_normal(generator_for(random_state), self.mean, self.cov, size)
        )


class Gaussians:
    def __call__(self, mean: Any = None, cov: Any = 1) -> Any:
        return Gaussian(mean, cov)

    def pdf(self, x: Any, mean: Any = None, cov: Any = 1) -> Any:
        return Gaussian(mean, cov).pdf(x)

    def logpdf(self, x: Any, mean: Any = None, cov: Any = 1) -> Any:
        return Gaussian(mean, cov).logpdf(x)

    def rvs(self, mean: Any = None, cov: Any = 1, size: Any = 1, random_state: Any = None) -> Any:
        return Gaussian(mean, cov).rvs(size, random_state)


stands_for("scipy.stats.multivariate_normal")(Gaussians())
