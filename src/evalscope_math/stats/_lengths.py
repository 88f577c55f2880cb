"""How long the responses are, and what a smaller token limit would have cost."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from ..data.responses import MISSING, GradedResponse
from ._estimates import Estimate, estimate
from ._marks import Mark


@dataclass(frozen=True)
class Lengths:
    """In the server's tokens where it counted every response, and otherwise in characters.

    `accuracy_by_limit` counts a response as wrong if it is longer than the limit. Its limits are the powers of two
    that some responses meet and some exceed.
    """

    unit: Literal["tokens", "characters"]
    mean: float
    mean_correct: float | None
    mean_wrong: float | None
    longest: int
    accuracy_by_limit: dict[int, Estimate]


def measure_lengths(by_problem: Sequence[Sequence[GradedResponse]], marks: tuple[Mark, ...]) -> Lengths | None:
    """None where nothing was written, or its length was not saved."""
    responses = [attempt for group in by_problem for attempt in group if attempt.reason != MISSING.reason]
    written = [response for response in responses if response.length or response.tokens]
    if not written:
        return None
    counted = all(response.tokens for response in written)
    size: Callable[[GradedResponse], int] = (lambda one: one.tokens or 0) if counted else (lambda one: one.length)
    right = [size(response) for response in responses if response.correct]
    wrong = [size(response) for response in responses if not response.correct]
    shortest, longest = min(map(size, written)), max(right + wrong)
    limits = [1 << power for power in range(longest.bit_length()) if shortest <= 1 << power < longest]
    solved = [(sorted(size(attempt) for attempt in group if attempt.correct), len(group)) for group in by_problem]
    return Lengths(
        unit="tokens" if counted else "characters",
        mean=fmean(right + wrong),
        mean_correct=fmean(right) if right else None,
        mean_wrong=fmean(wrong) if wrong else None,
        longest=longest,
        accuracy_by_limit={
            limit: estimate([bisect_right(sizes, limit) / attempts for sizes, attempts in solved], marks)
            for limit in limits
        },
    )
