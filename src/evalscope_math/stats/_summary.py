"""Everything that is reported about one run."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ..data import RunProtocol
from ..data.responses import JUDGE_FAILED, MISSING, GradedResponse
from ..data.stored import OVERRULED
from ..grading import Reason
from ._estimates import Estimate, estimate, pass_at_k, rerun_stderr
from ._harness import HarnessScore, harness_score
from ._lengths import Lengths, measure_lengths
from ._marks import MOST_CUT_OFF, MOST_DOUBT, Mark, merged
from ._run import Run, by_level
from ._voting import majority_at_k

_UNANSWERED = (Reason.NO_ANSWER, Reason.UNFINISHED_REASONING)


@dataclass(frozen=True)
class Summary:
    """One run in numbers. Scores are fractions of 1.

    Attributes:
        metric: What `accuracy` is called: `accuracy`, or `avg@32` with repeats.
        rerun_stderr: The noise between runs on these same problems. None unless each has two responses.
        attempts: The planned responses, `missing` ones included. `responses` leaves those out.
        truncated: None where no response says how it ended. `truncated_unknown` counts those that do not.
        could_fall: What the score would lose if every doubtful acceptance were overturned.
        could_rise: What it would gain if every doubtful rejection were.
        overruled: Verdicts that the user changed in a verdict file; `overruled_correct` of them to correct.
    """

    model: str
    benchmark: str
    protocol: RunProtocol
    metric: str
    accuracy: Estimate
    rerun_stderr: float | None
    breakdowns: dict[str, dict[str, Estimate]]
    pass_at_k: dict[int, Estimate]
    maj_at_k: dict[int, Estimate]
    lengths: Lengths | None
    attempts: int
    responses: int
    correct: int
    truncated: int | None
    truncated_correct: int | None
    truncated_unknown: int
    no_answer: int
    missing: int
    unmatched: int
    doubtful: int
    could_fall: float
    could_rise: float
    overruled: int
    overruled_correct: int
    harness: HarnessScore | None
    reasons: dict[str, int]
    notes: list[str]

    @property
    def levels(self) -> dict[str, Estimate]:
        return by_level(self.breakdowns)

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self.accuracy.marks

    @property
    def incomplete(self) -> bool:
        return Mark.INCOMPLETE in self.marks

    @property
    def partial(self) -> bool:
        return Mark.PARTIAL in self.marks

    @property
    def whole(self) -> bool:
        """Whether it has every response to every problem, as a score set beside a published one must."""
        return not (self.incomplete or self.partial)

    @property
    def mean_tokens(self) -> float | None:
        return self.lengths.mean if self.lengths and self.lengths.unit == "tokens" else None


def summarise(run: Run) -> Summary:
    scores, marks = run.scores(), run_marks(run)
    by_problem = list(run.attempts.values())
    attempts = [attempt for group in by_problem for attempt in group]
    reasons = Counter(str(attempt.reason) for attempt in attempts)
    fewest, most = min(map(len, by_problem)), max(map(len, by_problem))
    ks = sorted({1 << power for power in range(fewest.bit_length())} | {fewest}) if fewest > 1 else []
    counts = [(len(group), sum(attempt.correct for attempt in group)) for group in by_problem]
    majorities = [majority_at_k(group, ks) for group in by_problem] if ks else []
    responses = _responses(by_problem)
    cut_off = [response for response in responses if response.truncated]
    unknown = sum(response.truncated is None for response in responses)
    endings_known = unknown < len(responses) or not responses
    could_fall, could_rise = _doubt(run)
    return Summary(
        model=run.model,
        benchmark=run.benchmark,
        protocol=run.protocol,
        metric="accuracy" if most == 1 else f"avg@{most}" if fewest == most else f"avg@{fewest}-{most}",
        accuracy=estimate(scores.values(), marks),
        rerun_stderr=rerun_stderr(counts),
        breakdowns={
            breakdown: {
                group: estimate([scores[key] for key in keys], group_marks(run, keys, marks))
                for group, keys in groups.items()
            }
            for breakdown, groups in run.groups(scores).items()
        },
        pass_at_k={k: estimate([pass_at_k(total, right, k) for total, right in counts], marks) for k in ks},
        maj_at_k={k: estimate([shares[position] for shares in majorities], marks) for position, k in enumerate(ks)},
        lengths=measure_lengths(by_problem, marks),
        attempts=len(attempts),
        responses=len(responses),
        correct=sum(right for _, right in counts),
        truncated=len(cut_off) if endings_known else None,
        truncated_correct=sum(response.correct for response in cut_off) if endings_known else None,
        truncated_unknown=unknown,
        no_answer=sum(reasons[reason] for reason in _UNANSWERED),
        missing=reasons[MISSING.reason],
        unmatched=run.unmatched,
        doubtful=sum(response.doubtful for response in responses),
        could_fall=could_fall,
        could_rise=could_rise,
        overruled=reasons[OVERRULED],
        overruled_correct=sum(response.correct for response in responses if response.reason == OVERRULED),
        harness=harness_score(run),
        reasons=dict(sorted(reasons.items())),
        notes=_notes(run, marks, reasons, fewest, most),
    )


def run_marks(run: Run) -> tuple[Mark, ...]:
    """The marks that every score of the run carries."""
    responses = _responses(run.attempts.values())
    applies = {
        Mark.INCOMPLETE: run.incomplete or len(responses) < sum(map(len, run.attempts.values())),
        Mark.PARTIAL: len(run.problems) < (run.protocol.size or 0),
        Mark.CUT_OFF: _often_cut_off(responses),
        Mark.DOUBTFUL: round(max(_doubt(run)), 9) > MOST_DOUBT,
    }
    return tuple(mark for mark in Mark if applies[mark])


def group_marks(run: Run, keys: Iterable[str], marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """The run's `marks`, and one for cut-offs that are rare in the run but gather in these problems."""
    return merged(marks, [Mark.CUT_OFF]) if _often_cut_off(_responses(run.attempts[key] for key in keys)) else marks


def _responses(by_problem: Iterable[list[GradedResponse]]) -> list[GradedResponse]:
    return [attempt for group in by_problem for attempt in group if attempt.reason != MISSING.reason]


def _often_cut_off(responses: list[GradedResponse]) -> bool:
    return bool(responses) and sum(1 for response in responses if response.truncated) / len(responses) > MOST_CUT_OFF


def _doubt(run: Run) -> tuple[float, float]:
    """The share of the score that doubtful acceptances hold, and that doubtful rejections withhold."""
    doubts = [(one.correct, 1 / len(group)) for group in run.attempts.values() for one in group if one.doubtful]
    accepted = math.fsum(weight for correct, weight in doubts if correct)
    rejected = math.fsum(weight for correct, weight in doubts if not correct)
    return accepted / len(run.problems), rejected / len(run.problems)


def _notes(run: Run, marks: tuple[Mark, ...], reasons: Counter[str], fewest: int, most: int) -> list[str]:
    notes = []
    if missing := reasons[MISSING.reason]:
        planned = reasons.total()
        notes.append(f"The run is incomplete: {missing} of {planned} planned responses are missing and count as wrong.")
    elif run.incomplete:
        notes.append("The run is incomplete: it stopped before its report.")
    if Mark.PARTIAL in marks:
        notes.append(f"The run covers {len(run.problems)} of the benchmark's {run.protocol.size} problems.")
    notes += run.notes
    if reasons[JUDGE_FAILED]:
        notes.append(f"The LLM judge gave no verdict on {reasons[JUDGE_FAILED]} responses, so the grader's stands.")
    if fewest != most:
        notes.append(f"Problems have from {fewest} to {most} responses. Each problem weighs the same.")
    return notes
