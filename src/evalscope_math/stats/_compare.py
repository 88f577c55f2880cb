"""Is B really better than A? A comparison paired by problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from ..data import DataError
from ..data.problems import Join, Problem, pair_problems
from ._estimates import Estimate, average, moments, standard_error
from ._marks import Mark, merged
from ._paired import SIGNIFICANCE, PairedTest, average_test, paired_test
from ._protocols import ProtocolDifference, protocol_differences
from ._run import Run, by_level
from ._summary import group_marks, run_marks


class Change(NamedTuple):
    problem: Problem
    before: float
    after: float


@dataclass(frozen=True)
class Difference:
    """Accuracies on the same problems, and `change` = B minus A, whose interval is that of the `test`."""

    a: float
    b: float
    marks_a: tuple[Mark, ...]
    marks_b: tuple[Mark, ...]
    change: Estimate
    test: PairedTest

    def p_value(self, comparisons: int = 1) -> float:
        """With Bonferroni's correction where this is one of several `comparisons`."""
        return min(1.0, self.test.p_value() * comparisons)

    def interval(self, comparisons: int = 1) -> tuple[float, float]:
        """It leaves out zero exactly when the difference is significant."""
        return self.test.interval(SIGNIFICANCE / comparisons)

    def significant(self, comparisons: int = 1) -> bool:
        return self.p_value(comparisons) < SIGNIFICANCE


@dataclass(frozen=True)
class RunComparison:
    """`only_a` and `only_b` count the problems without a partner, which are left out."""

    a: str
    b: str
    benchmark: str
    overall: Difference
    levels: dict[str, Difference]
    gained: list[Change]
    lost: list[Change]
    only_a: int
    only_b: int
    paired_by_similarity: int
    protocol_differences: list[ProtocolDifference]

    @property
    def like_for_like(self) -> bool:
        """Whether, as far as the runs say, nothing but the model accounts for a difference."""
        unlike = any(found.stated and not found.only_noise for found in self.protocol_differences)
        return not (unlike or self.only_a or self.only_b or Mark.INCOMPLETE in self.overall.change.marks)


def compare(a: Run, b: Run) -> RunComparison:
    pairs, similar = _pair(a, b)
    if not pairs:
        raise DataError(f"{a.model} and {b.model} have no problem in common")
    scores_a, scores_b = a.scores(), b.scores()
    changes = {key: Change(a.problems[key], scores_a[key], scores_b[other]) for key, other in pairs.items()}
    # Where problems are left out, each score is on a part of its benchmark.
    marks_a, marks_b = (merged(run_marks(run), [Mark.PARTIAL] * (len(pairs) < len(run.problems))) for run in (a, b))

    def difference(keys: Sequence[str]) -> Difference:
        return _difference(
            [changes[key] for key in keys],
            group_marks(a, keys, marks_a),
            group_marks(b, [pairs[key] for key in keys], marks_b),
        )

    by_size = sorted(changes.values(), key=lambda change: -abs(change.after - change.before))
    return RunComparison(
        a=a.model,
        b=b.model,
        benchmark=a.benchmark,
        overall=difference(list(pairs)),
        levels={level: difference(keys) for level, keys in _levels(a, b, pairs).items()},
        gained=[change for change in by_size if change.after > change.before],
        lost=[change for change in by_size if change.after < change.before],
        only_a=len(a.problems) - len(pairs),
        only_b=len(b.problems) - len(pairs),
        paired_by_similarity=similar,
        protocol_differences=protocol_differences([a.protocol, b.protocol]),
    )


def average_difference(parts: Sequence[Difference]) -> Difference:
    """The mean of differences on several benchmarks, each weighing the same."""
    mean, test = average([part.change for part in parts]), average_test([part.test for part in parts])
    return Difference(
        a=fmean(part.a for part in parts),
        b=fmean(part.b for part in parts),
        marks_a=merged(*(part.marks_a for part in parts)),
        marks_b=merged(*(part.marks_b for part in parts)),
        change=Estimate(mean.value, mean.stderr, *test.interval(), mean.problems, mean.marks),
        test=test,
    )


def _pair(a: Run, b: Run) -> tuple[dict[str, str], int]:
    """A's key -> B's key, and how many of these pairs rest on similar wording."""
    if a.problems.keys() == b.problems.keys():
        return {key: key for key in a.problems}, 0
    found = pair_problems(list(a.problems.values()), list(b.problems.values()))
    similar = sum(match.by is Join.SIMILARITY for _, match in found)
    return {problem.key: match.problem.key for problem, match in found}, similar


def _levels(a: Run, b: Run, pairs: dict[str, str]) -> dict[str, list[str]]:
    """A's keys by level, from whichever run states levels."""
    back = {other: key for key, other in pairs.items()}
    return by_level(a.groups(pairs)) or {
        level: [back[key] for key in keys] for level, keys in by_level(b.groups(back)).items()
    }


def _difference(changes: list[Change], marks_a: tuple[Mark, ...], marks_b: tuple[Mark, ...]) -> Difference:
    differences = [change.after - change.before for change in changes]
    count, mean, squares = moments(differences)
    test = paired_test(differences)
    return Difference(
        a=fmean(change.before for change in changes),
        b=fmean(change.after for change in changes),
        marks_a=marks_a,
        marks_b=marks_b,
        change=Estimate(mean, standard_error(count, squares), *test.interval(), count, merged(marks_a, marks_b)),
        test=test,
    )
