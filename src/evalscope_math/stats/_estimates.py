"""A mean over problems, with its uncertainty."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

from ._marks import Mark, merged

Z95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """`stderr` is None for a single problem, where it is undefined. `low` and `high` bound the 95% interval.

    The `marks` travel with the number, so that whatever shows one can show the other.
    """

    value: float
    stderr: float | None
    low: float
    high: float
    problems: int
    marks: tuple[Mark, ...] = ()


def moments(values: Iterable[float]) -> tuple[int, float, float]:
    """The count, the mean and the sum of squared deviations."""
    counts = Counter(values)  # scores take few values, and counting is the quickest pass over them
    count = counts.total()
    mean = math.fsum(value * times for value, times in counts.items()) / count
    return count, mean, math.fsum((value - mean) ** 2 * times for value, times in counts.items())


def standard_error(count: int, squares: float) -> float | None:
    return math.sqrt(squares / (count - 1) / count) if count > 1 else None


def estimate(scores: Iterable[float], marks: tuple[Mark, ...] = ()) -> Estimate:
    """The mean of per-problem scores between 0 and 1.

    The interval is the normal one after adding z²/2 imaginary problems at each extreme. With one response a
    problem that is Agresti and Coull's interval; it has width at 0% and 100%, and it narrows with repeats only
    as far as the problems really agree.
    """
    count, mean, squares = moments(scores)
    padding = Z95**2 / 2
    padded = count + 2 * padding
    centre = (mean * count + padding) / padded
    padded_squares = squares + count * (mean - centre) ** 2 + padding * (centre**2 + (1 - centre) ** 2)
    margin = Z95 * math.sqrt(padded_squares) / padded
    low, high = max(0.0, min(mean, centre - margin)), min(1.0, max(mean, centre + margin))
    return Estimate(mean, standard_error(count, squares), low, high, count, marks)


def average(parts: Sequence[Estimate]) -> Estimate:
    """The mean of estimates on different problems, each weighing the same. Their errors add in quadrature."""
    value, count = fmean(part.value for part in parts), len(parts)
    errors = [part.stderr for part in parts if part.stderr is not None]
    return Estimate(
        value,
        math.hypot(*errors) / count if len(errors) == count else None,
        value - math.hypot(*(part.value - part.low for part in parts)) / count,
        value + math.hypot(*(part.high - part.value for part in parts)) / count,
        sum(part.problems for part in parts),
        merged(*(part.marks for part in parts)),
    )


def rerun_stderr(counts: Sequence[tuple[int, int]]) -> float | None:
    """How much the score varies between runs on these same problems, from each one's (attempts, correct)."""
    if any(attempts < 2 for attempts, _ in counts):
        return None
    variances = (right * (attempts - right) / (attempts**2 * (attempts - 1)) for attempts, right in counts)
    return math.sqrt(math.fsum(variances)) / len(counts)


def pass_at_k(attempts: int, correct: int, k: int) -> float:
    """The chance that k of the attempts, drawn without replacement, include a correct one (Chen et al., 2021)."""
    if attempts - correct < k:
        return 1.0
    return 1 - math.prod((attempts - max(k, correct) - drawn) / (attempts - drawn) for drawn in range(min(k, correct)))
