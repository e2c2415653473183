"""The standard error of a mean of task means, with and without the rare-loss guard.

Sums use `math.fsum`, which rounds once, so no figure depends on the order of tasks or scenarios.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from simulator.kernel.errors import InputError

Differences = Mapping[str, Sequence[float]]

LARGEST_VALUE = 1e100  # its square, summed over any sample, is still a float

# 0.3 − 0.2 and 0.4 − 0.3 differ in their last bit. That is not variance, and would give p = 0.
_ROUNDING = 1e-9
_OUT_OF_RANGE = f"Every value must be a number between ±{LARGEST_VALUE:g}."


@dataclass(frozen=True, slots=True)
class Sample:
    """The size, mean and variance of one task's paired differences."""

    n: int
    mean: float
    variance: float


@dataclass(frozen=True, slots=True)
class StandardError:
    size: float
    df: float

    def half_width(self, alpha: float) -> float:
        from scipy.special import stdtrit  # slow to import

        return -float(stdtrit(self.df, alpha / 2)) * self.size

    def chance_above(self, distance: float) -> float:
        """The one-sided p-value of an estimate that lies `distance` above the null value."""
        from scipy.special import stdtr

        return float(stdtr(self.df, -distance / self.size))


def mean(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values)


def summarize(values: Sequence[float]) -> Sample:
    if not all(abs(value) <= LARGEST_VALUE for value in values):
        raise InputError(_OUT_OF_RANGE)
    n, centre = len(values), mean(values)
    if max(values) - min(values) <= _ROUNDING * abs(centre):
        return Sample(n, centre, 0.0)
    return Sample(n, centre, math.fsum((value - centre) ** 2 for value in values) / (n - 1))


class RunningSample:
    """What `summarize` gives, to within rounding, for values that come one at a time (Welford)."""

    __slots__ = ("_highest", "_lowest", "_mean", "_n", "_squares")

    def __init__(self) -> None:
        self._n, self._mean, self._squares = 0, 0.0, 0.0
        self._lowest, self._highest = math.inf, -math.inf

    def add(self, value: float) -> None:
        if not abs(value) <= LARGEST_VALUE:
            raise InputError(_OUT_OF_RANGE)
        self._n += 1
        step = value - self._mean
        self._mean += step / self._n
        self._squares += step * (value - self._mean)
        if value < self._lowest:
            self._lowest = value
        if value > self._highest:
            self._highest = value

    def sample(self) -> Sample:
        varies = self._highest - self._lowest > _ROUNDING * abs(self._mean)
        return Sample(self._n, self._mean, self._squares / (self._n - 1) if varies else 0.0)


def plain_error(samples: Sequence[Sample]) -> StandardError | None:
    """The standard error of plain t. None when a task has one scenario or nothing varies."""
    if any(sample.n < 2 for sample in samples):
        return None
    return welch([(s.variance / (s.n * len(samples) ** 2), s.n - 1) for s in samples])


def guarded_error(samples: Sequence[Sample], loss_size: float) -> StandardError | None:
    """The error after adding +R and −R to each of T tasks, at a weight of 1/T."""
    if not loss_size or any(sample.n < 2 for sample in samples):
        return None
    return welch([_guarded_term(sample, loss_size, len(samples)) for sample in samples])


def _guarded_term(sample: Sample, loss_size: float, tasks: int) -> tuple[float, float]:
    weight = 1 / tasks
    count = sample.n + 2 * weight
    centre = sample.n * sample.mean / count
    observed = (sample.n - 1) * sample.variance + sample.n * (sample.mean - centre) ** 2
    added = weight * ((loss_size - centre) ** 2 + (loss_size + centre) ** 2)
    return (observed + added) / ((count - 1) * count * tasks**2), count - 1


def welch(terms: Sequence[tuple[float, float]]) -> StandardError | None:
    """Add up independent (variance, degrees of freedom) terms by Welch–Satterthwaite."""
    total = math.fsum(variance for variance, _ in terms)
    if not total:
        return None
    df = 1 / math.fsum((variance / total) ** 2 / df for variance, df in terms)
    return StandardError(math.sqrt(total), df)


def widest(alpha: float, *errors: StandardError | None) -> StandardError | None:
    return max(filter(None, errors), key=lambda error: error.half_width(alpha), default=None)
