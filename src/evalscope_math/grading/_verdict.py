"""What the grader returns."""

from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    """Why a response was accepted or rejected. Only `EQUAL` is correct."""

    EQUAL = "equal"
    DIFFERENT = "different"
    NO_ANSWER = "no_answer"
    UNFINISHED_REASONING = "unfinished_reasoning"
    UNREADABLE = "unreadable"
    PAST_LIMIT = "past_limit"
    QUESTION_REPEATED = "question_repeated"


@dataclass(frozen=True, slots=True)
class Verdict:
    """The grade of one response. `answer` is the extracted text, as the model wrote it."""

    correct: bool
    answer: str | None
    reason: Reason

    def __bool__(self) -> bool:
        # Without this, `if grade(...)` would accept every response.
        return self.correct


class UnreadableError(Exception):
    """The text is not mathematics that the grader can read."""
