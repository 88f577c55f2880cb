"""A mean over problems, with its uncertainty."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

Z95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """`stderr` is None for a single problem, where it is undefined. `low` and `high` bound the 95% interval."""

    value: float
    stderr: float | None
    low: float
    high: float
    problems: int


def estimate(scores: Sequence[float], *, lowest: float = 0.0, padding: float = Z95**2 / 2) -> Estimate:
    """The mean of per-problem scores between `lowest` and 1.

    The interval is the normal one after adding `padding` imaginary problems at each extreme. With one
    response a problem that is Agresti and Coull's interval; it has width at 0% and 100%, and it narrows with
    repeats only as far as the problems really agree.
    """
    count = len(scores)
    mean = math.fsum(scores) / count
    squares = math.fsum((score - mean) ** 2 for score in scores)
    stderr = math.sqrt(squares / (count - 1) / count) if count > 1 else None

    padded = count + 2 * padding
    centre = (mean * count + padding * (lowest + 1)) / padded
    squares += count * (mean - centre) ** 2 + padding * ((lowest - centre) ** 2 + (1 - centre) ** 2)
    margin = Z95 * math.sqrt(squares / (padded - 1) / padded)
    return Estimate(mean, stderr, max(lowest, min(mean, centre - margin)), min(1.0, max(mean, centre + margin)), count)


def pass_at_k(attempts: int, correct: int, k: int) -> float:
    """The chance that k of the attempts, drawn without replacement, include a correct one (Chen et al., 2021)."""
    if attempts - correct < k:
        return 1.0
    return 1 - math.prod((attempts - max(k, correct) - drawn) / (attempts - drawn) for drawn in range(min(k, correct)))
