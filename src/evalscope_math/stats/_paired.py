"""The paired test, whose p-value and interval are two readings of one statistic."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean, median, median_high, median_low
from typing import NamedTuple

from ._estimates import moments

SIGNIFICANCE = 0.05
_AS_GOOD_AS_NORMAL = 10_000  # degrees of freedom; more only slow the beta function down
_SEARCH_STEPS = 2**40


class PairedTest(NamedTuple):
    """A difference's `centre` and `error`, whose ratio follows Student's t with this many degrees of `freedom`."""

    centre: float
    error: float
    freedom: int

    def p_value(self) -> float:
        """Two-sided, against no difference."""
        return _tails(self.centre / self.error, self.freedom) if self.freedom else 1.0

    def interval(self, significance: float = SIGNIFICANCE) -> tuple[float, float]:
        """The differences that the test would not reject."""
        margin = _critical_ratio(significance, self.freedom) * self.error if self.freedom else math.inf
        return max(-1.0, self.centre - margin), min(1.0, self.centre + margin)


def paired_test(differences: Sequence[float]) -> PairedTest:
    """The paired t test, after adding two imaginary problems that lie a typical step to either side.

    With one response a problem the step is 1, and they are one gain and one loss. That is Bonett and Price's
    adjustment, which keeps a handful of changes from passing for proof. Repeats make the step small, and the two then
    move in among the real differences, where they change little.
    """
    differences = [round(difference, 12) for difference in differences]  # 2/3 - 1/3 is the same as 1 - 2/3
    middle = median([median_low(differences), median_high(differences), 0.0])  # of two, the one nearer zero
    distances = [abs(difference - middle) for difference in differences if difference != middle] or [abs(middle) or 1.0]
    step = min(1.0, math.fsum(distance**2 for distance in distances) / math.fsum(distances))
    anchor = middle * (1 - step)
    count, centre, squares = moments([*differences, anchor - step, anchor + step])
    return PairedTest(centre, math.sqrt(squares / (count - 1) / count), len(differences) - 1)


def average_test(tests: Sequence[PairedTest]) -> PairedTest:
    """The test of the mean difference over benchmarks, with Welch and Satterthwaite's degrees of freedom."""
    error = math.hypot(*(test.error for test in tests))
    testable = all(test.freedom for test in tests)
    freedom = error**4 / math.fsum(test.error**4 / test.freedom for test in tests) if testable else 0
    return PairedTest(fmean(test.centre for test in tests), error / len(tests), round(freedom))


def _tails(ratio: float, freedom: int) -> float:
    """The chance that Student's t is further from zero than `ratio`."""
    import mpmath  # only comparisons pay for the import

    freedom = min(freedom, _AS_GOOD_AS_NORMAL)
    return min(1.0, float(mpmath.betainc(freedom / 2, 0.5, 0, freedom / (freedom + ratio**2), regularized=True)))


@lru_cache(maxsize=256)
def _critical_ratio(significance: float, freedom: int) -> float:
    """The inverse of `_tails`. The search is over the ratio's angle, which is bounded."""
    step = math.pi / 2 / _SEARCH_STEPS
    found = bisect_left(range(_SEARCH_STEPS), True, key=lambda at: _tails(math.tan(at * step), freedom) < significance)
    return math.tan(found * step)
