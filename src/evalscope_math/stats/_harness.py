"""Another harness's own verdicts, beside ours."""

from dataclasses import dataclass
from statistics import fmean

from ._run import Run


@dataclass(frozen=True)
class HarnessScore:
    """Its `accuracy` and `our_accuracy` are on the same responses: those that it `judged`.

    `only_ours` counts the responses that we accept and it rejects, and `only_harness` the reverse.
    """

    name: str
    accuracy: float
    our_accuracy: float
    judged: int
    correct: int
    only_ours: int
    only_harness: int


def harness_score(run: Run) -> HarnessScore | None:
    by_problem = [[one for one in group if one.harness_correct is not None] for group in run.attempts.values()]
    judged = [one for group in by_problem for one in group]
    if not judged:
        return None
    return HarnessScore(
        name=run.harness,
        accuracy=fmean(fmean([bool(one.harness_correct) for one in group]) for group in by_problem if group),
        our_accuracy=fmean(fmean([one.correct for one in group]) for group in by_problem if group),
        judged=len(judged),
        correct=sum(1 for one in judged if one.harness_correct),
        only_ours=sum(1 for one in judged if one.correct and not one.harness_correct),
        only_harness=sum(1 for one in judged if one.harness_correct and not one.correct),
    )
