"""What became of a response, in the page's words."""

from typing import Any, NamedTuple

from ...data.responses import JUDGE_FAILED, MISSING, GradedResponse
from ...data.stored import OVERRULED
from ...grading import Reason, Rule

OUTCOMES = {
    "doubtful": "Doubtful",
    "right": "Right",
    "wrong": "Wrong",
    "no-answer": "No answer",
    "unreadable": "Unreadable",
    "cut-off": "Cut off",
    "missing": "Missing",
    "overruled": "Overruled",
    "judge": "LLM judge",
    "harness-differs": "Harness differs",
}
"""The filters, by their name in the address. A response can have several."""

_REASONS = {reason.value: reason.description for reason in Reason} | {
    MISSING.reason: "The request failed or was never made, so it counts as wrong",
    OVERRULED: "A person overruled this verdict in the verdict file",
    "judge": "An LLM judge overruled the grader",
    JUDGE_FAILED: "The LLM judge gave no verdict, so the grader's stands",
}
_RULES = {rule.value: rule.description for rule in Rule if rule}


class Outcome(NamedTuple):
    """The part of a verdict that many responses share."""

    correct: bool
    reason: str
    rule: str
    doubtful: bool
    truncated: bool | None
    harness_correct: bool | None

    @classmethod
    def of(cls, one: GradedResponse) -> "Outcome":
        return cls(one.correct, one.reason, one.rule, one.doubtful, one.truncated, one.harness_correct)

    def described(self) -> dict[str, Any]:
        applies = {
            "right": self.correct,
            "wrong": not self.correct and self.reason != MISSING.reason,
            "missing": self.reason == MISSING.reason,
            "no-answer": self.reason in (Reason.NO_ANSWER, Reason.UNFINISHED_REASONING),
            "unreadable": self.reason in (Reason.UNREADABLE, Reason.PAST_LIMIT),
            "cut-off": self.truncated,
            "doubtful": self.doubtful,
            "overruled": self.reason == OVERRULED,
            "judge": self.reason == "judge",
            "harness-differs": self.harness_correct not in (None, self.correct),
        }
        return {
            "outcomes": [name for name, holds in applies.items() if holds],
            "reason": _REASONS.get(self.reason, self.reason),
            "rule": _RULES.get(self.rule, self.rule),
            "truncated": self.truncated,
            "harnessCorrect": self.harness_correct,
        }
