"""One response -> its grade, under a run's settings."""

from dataclasses import dataclass, replace

from .. import __version__
from ..data import DataError, RunProtocol
from ..data.responses import GradedResponse, Response
from ..grading import DEFAULT_DIGITS, GRADER_VERSION, Reason, closes_reasoning, grade


@dataclass(frozen=True, kw_only=True)
class Grading:
    """The grader's settings.

    `thinking` says whether the model reasons before it replies; None leaves that for the run to show.
    `keep` is how many characters of each response's end its grade keeps.
    """

    strict: bool = False
    digits: int = DEFAULT_DIGITS
    thinking: bool | None = None
    keep: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.strict, bool):
            raise DataError(f"strict must be true or false, not {self.strict!r}")
        try:
            grade(response="", gold="0", digits=self.digits)
        except ValueError as error:
            raise DataError(str(error)) from None

    def grade(self, response: Response, problem: str, gold: str) -> GradedResponse:
        ends_in_reasoning = bool(response.truncated and response.reasoning and not response.text.strip())
        may_be_reasoning = bool(self.thinking and response.truncated is not False and not response.reasoning)
        verdict = grade(
            response=response.text,
            gold=gold,
            problem=problem,
            truncated=bool(response.truncated),
            strict=self.strict,
            digits=self.digits,
            thinking=ends_in_reasoning or may_be_reasoning,
        )
        graded = GradedResponse(
            verdict.correct,
            verdict.answer,
            verdict.reason.value,
            response.truncated,
            response.length,
            response.tokens,
            str(verdict.rule),
            verdict.doubtful,
            reasoned=bool(response.reasoning) or closes_reasoning(response.text),
        )
        return self.with_ending(graded, response)

    def with_ending(self, graded: GradedResponse, response: Response) -> GradedResponse:
        if not self.keep:
            return graded
        whole = response.text
        if response.reasoning:  # as the server would have sent it, had it not split the reasoning off
            whole = f"<think>{response.reasoning}" + (f"</think>{whole}" if whole.strip() else "")
        return graded._replace(ending=whole[-self.keep :], omitted=max(0, len(whole) - self.keep))

    def stamp(self, protocol: RunProtocol) -> RunProtocol:
        grader = f"evalscope-math {__version__}, grader {GRADER_VERSION}"
        return replace(protocol, grader=grader, strict=self.strict, digits=self.digits, thinking=self.thinking)


def as_of_a_thinking_model(graded: GradedResponse) -> GradedResponse:
    """The grade once the run has shown that the model thinks: a cut-off that never left its reasoning earns nothing."""
    if not graded.truncated or graded.reasoned:
        return graded
    return graded._replace(
        correct=False, answer=None, reason=Reason.UNFINISHED_REASONING.value, rule="", doubtful=False
    )
