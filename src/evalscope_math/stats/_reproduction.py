"""Does a run reproduce a published score? The problems are fixed here, so the only noise is that of sampling."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..data.problems import PublishedScore
from ..data.responses import MISSING, GradedResponse
from ._estimates import Z95
from ._run import Run
from ._summary import Summary

_ROUNDING = 0.0005  # makers publish tenths of a point


class Cause(NamedTuple):
    """So many responses of one kind, and the most of the score that they could explain."""

    kind: str
    responses: int
    share: float


@dataclass(frozen=True)
class Gap:
    """`size` is our score minus the published one, and `noise` the gap that chance exceeds once in twenty times.

    With one response a problem the noise cannot be measured, and `noise` is the most that it could be. Where the
    maker does not say how many responses a problem it drew, `noise` rests on `assumed_samples`, and `widest_noise` on
    a single one.
    """

    published: PublishedScore
    size: float
    noise: float
    widest_noise: float
    assumed_samples: int
    is_measured: bool
    causes: list[Cause]

    @property
    def within_noise(self) -> bool:
        return abs(self.size) <= self.noise


def makers_score(published: Iterable[PublishedScore], model: str, thinking: bool | None) -> PublishedScore | None:
    """The maker's one score for this very model and mode. A fine-tune or a quantised copy has another name."""
    found = [
        score
        for score in published
        if score.by_maker
        and _bare_name(score.model) == _bare_name(model)
        and (thinking is None or score.thinking in (None, thinking))
    ]
    return found[0] if len(found) == 1 else None


def _bare_name(model: str) -> str:
    return re.sub(r"[\s_-]", "", model.rstrip("/").rpartition("/")[2]).casefold()


def measure_gap(run: Run, summary: Summary, published: PublishedScore, assumed_samples: int) -> Gap:
    """`assumed_samples` stands in where the maker does not say how many responses a problem its score rests on."""
    score, problems = summary.accuracy.value, summary.accuracy.problems
    repeats = summary.attempts / problems
    if summary.rerun_stderr is None:  # at worst, every problem is a toss of the same coin
        one_pass = max(value * (1 - value) for value in (score, published.accuracy)) / problems
    else:
        one_pass = summary.rerun_stderr**2 * repeats

    def noise(assumed: int) -> float:
        return Z95 * math.sqrt(one_pass / repeats + one_pass / (published.samples or assumed)) + _ROUNDING

    size = score - published.accuracy
    return Gap(
        published=published,
        size=size,
        noise=noise(assumed_samples),
        widest_noise=noise(1),
        assumed_samples=assumed_samples,
        is_measured=summary.rerun_stderr is not None,
        causes=_causes(run, ours_is_higher=size > 0),
    )


# A response counts under the first kind that fits, so that the shares add up.
_KINDS: dict[str, Callable[[GradedResponse], bool]] = {
    "missing": lambda response: response.reason == MISSING.reason,
    "cut off": lambda response: bool(response.truncated),
    "doubtful": lambda response: response.doubtful,
    "no answer": lambda response: response.answer is None,
}


def _causes(run: Run, *, ours_is_higher: bool) -> list[Cause]:
    """A score that is too low can only come from rejections, and one that is too high from acceptances."""
    weights: dict[str, list[float]] = {}
    for responses in run.attempts.values():
        for response in responses:
            kind = next((kind for kind, fits in _KINDS.items() if fits(response)), None)
            if kind and response.correct == ours_is_higher:
                weights.setdefault(kind, []).append(1 / len(responses) / len(run.problems))
    causes = (Cause(kind, len(shares), math.fsum(shares)) for kind, shares in weights.items())
    return sorted(causes, key=lambda cause: -cause.share)
