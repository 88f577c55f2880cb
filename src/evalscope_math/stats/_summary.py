"""Everything that is reported about one run."""

from collections import Counter
from dataclasses import dataclass

from ..data import RunProtocol
from ..data.responses import JUDGE_FAILED, MISSING
from ..grading import Reason
from ._estimates import Estimate, estimate, pass_at_k
from ._run import Run, by_level
from ._voting import majority_at_k

_UNANSWERED = (Reason.NO_ANSWER, Reason.UNFINISHED_REASONING)


@dataclass(frozen=True)
class Summary:
    """`accuracy` is avg@n with repeats. `attempts` counts `missing` too; `responses` does not."""

    model: str
    benchmark: str
    protocol: RunProtocol
    accuracy: Estimate
    breakdowns: dict[str, dict[str, Estimate]]
    pass_at_k: dict[int, Estimate]
    maj_at_k: dict[int, Estimate]
    attempts: int
    responses: int
    correct: int
    truncated: int
    truncated_correct: int
    no_answer: int
    missing: int
    unmatched: int
    reasons: dict[str, int]
    incomplete: bool
    notes: list[str]

    @property
    def levels(self) -> dict[str, Estimate]:
        return by_level(self.breakdowns)


def summarise(run: Run) -> Summary:
    scores = run.scores()
    by_problem = list(run.attempts.values())
    attempts = [attempt for group in by_problem for attempt in group]
    reasons = Counter(str(attempt.reason) for attempt in attempts)
    fewest, most = min(map(len, by_problem)), max(map(len, by_problem))
    ks = sorted({1 << power for power in range(fewest.bit_length())} | {fewest}) if fewest > 1 else []
    counts = [(len(group), sum(attempt.correct for attempt in group)) for group in by_problem]
    majorities = [majority_at_k(group, ks) for group in by_problem] if ks else []

    missing = reasons[MISSING.reason]
    notes = list(run.notes)
    if missing:
        notes.insert(
            0, f"The run is incomplete: {missing} of {len(attempts)} planned responses are missing and count as wrong."
        )
    elif run.incomplete:
        notes.insert(0, "The run is incomplete: it stopped before its report.")
    if reasons[JUDGE_FAILED]:
        notes.append(f"The LLM judge gave no verdict on {reasons[JUDGE_FAILED]} responses, so the grader's stands.")
    if fewest != most:
        notes.append(f"Problems have from {fewest} to {most} responses. Each problem weighs the same.")
    return Summary(
        model=run.model,
        benchmark=run.benchmark,
        protocol=run.protocol,
        accuracy=estimate(list(scores.values())),
        breakdowns={
            breakdown: {group: estimate([scores[key] for key in keys]) for group, keys in groups.items()}
            for breakdown, groups in run.groups(scores).items()
        },
        pass_at_k={k: estimate([pass_at_k(total, right, k) for total, right in counts]) for k in ks},
        maj_at_k={k: estimate([shares[position] for shares in majorities]) for position, k in enumerate(ks)},
        attempts=len(attempts),
        responses=len(attempts) - missing,
        correct=sum(right for _, right in counts),
        truncated=sum(bool(attempt.truncated) for attempt in attempts),
        truncated_correct=sum(bool(attempt.truncated and attempt.correct) for attempt in attempts),
        no_answer=sum(reasons[reason] for reason in _UNANSWERED),
        missing=missing,
        unmatched=run.unmatched,
        reasons=dict(sorted(reasons.items())),
        incomplete=bool(missing) or run.incomplete,
        notes=notes,
    )
