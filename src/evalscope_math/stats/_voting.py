"""maj@k: the chance that the right answer wins a vote among k of the attempts.

It is the average over all ways to pick k attempts, with ties split evenly, so their order cannot matter.
"""

import math
from collections import Counter
from collections.abc import Sequence

from ..data.responses import GradedResponse
from ..grading import group_answers
from ._estimates import pass_at_k

MAX_EXACT_ATTEMPTS = 128
_DRAWS = 400


def majority_at_k(attempts: Sequence[GradedResponse], ks: Sequence[int]) -> list[float]:
    total = len(attempts)
    right = sum(attempt.correct for attempt in attempts)
    wrong = Counter(attempt.answer for attempt in attempts if attempt.answer and not attempt.correct)
    if not right or not wrong:
        return [pass_at_k(total, right, k) for k in ks]
    # Correct answers all equal the gold, so they are one candidate already.
    rivals = sorted(sum(wrong[answer] for answer in group) for group in group_answers(wrong))
    return (_exact if total <= MAX_EXACT_ATTEMPTS else _sampled)(total, right, rivals, ks)


def _exact(total: int, right: int, rivals: list[int], ks: Sequence[int]) -> list[float]:
    """Count the winning picks with generating functions.

    A polynomial in "attempts picked" is one big integer, `width` bits a coefficient, so that Python multiplies it.
    """
    width = total + 1
    one_attempt = 1 + (1 << width)
    wins = [0.0] * len(ks)
    for votes in range(1, min(right, max(ks)) + 1):
        contenders = [size for size in rivals if size >= votes]
        by_ties = [1]  # by_ties[t]: picks in which t rivals tie with the right answer and none beats it
        for size in contenders:
            behind = sum(math.comb(size, picked) << (width * picked) for picked in range(votes))
            level = math.comb(size, votes)
            by_ties = [
                same * behind + (fewer * level << (width * votes))
                for same, fewer in zip([*by_ties, 0], [0, *by_ties], strict=True)
            ]
        harmless = one_attempt ** (total - right - sum(contenders))
        for ties, picks in enumerate(by_ties):
            picks *= harmless
            for position, k in enumerate(ks):
                if k >= votes:
                    count = (picks >> (width * (k - votes))) & ((1 << width) - 1)
                    wins[position] += math.comb(right, votes) * count / (ties + 1)
    return [min(1.0, won / math.comb(total, k)) for won, k in zip(wins, ks, strict=True)]


def _sampled(total: int, right: int, rivals: list[int], ks: Sequence[int]) -> list[float]:
    """Too many picks to count: average over draws, seeded by the counts alone."""
    import numpy

    sizes = [total - right - sum(rivals), right, *rivals]
    generator = numpy.random.default_rng(sizes[:8])
    shares = []
    for k in ks:
        votes = generator.multivariate_hypergeometric(
            sizes, k, _DRAWS, method="count" if k < 4 * len(sizes) else "marginals"
        )[:, 1:]
        leaders = (votes == votes.max(axis=1, keepdims=True)) & (votes > 0)
        shares.append(
            right / total if k == 1 else float((leaders[:, 0] / numpy.maximum(leaders.sum(axis=1), 1)).mean())
        )
    return shares
