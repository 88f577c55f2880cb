"""What the grader returns."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self


class _Described(StrEnum):
    description: str
    """The meaning in plain words, for reports."""

    def __new__(cls, value: str, description: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.description = description
        return member


class Reason(_Described):
    """Why a response was accepted or rejected. Only `EQUAL` is correct."""

    EQUAL = "equal", "The answer is the gold"
    DIFFERENT = "different", "The answer was read, and is not the gold"
    NO_ANSWER = "no_answer", "No final answer was found"
    UNFINISHED_REASONING = "unfinished_reasoning", "The reasoning was never closed"
    UNREADABLE = "unreadable", "The grader could not read all of the answer"
    PAST_LIMIT = "past_limit", "The answer is past one of the grader's limits"
    QUESTION_REPEATED = "question_repeated", "The answer only repeats the problem"


class Rule(_Described):
    """What found the answer."""

    NONE = "", "No answer was found"
    BOX = "box", "The last box"
    LABEL = "label", 'The text after a label such as "Answer:"'
    TAG = "tag", "An <answer> tag, or a submit_answer call"
    FIELD = "field", 'The "answer" field of a JSON reply'
    STATEMENT = "statement", 'The last sentence of the form "the answer is ..."'
    CONCLUSION = "conclusion", "The value that the response ends on"


@dataclass(frozen=True, slots=True)
class Verdict:
    """The grade of one response."""

    correct: bool
    answer: str | None
    """The final answer, as the model wrote it."""
    reason: Reason
    rule: str = Rule.NONE
    """The `Rule` that found the answer."""
    doubtful: bool = False
    """Whether a person should look at this verdict. It never changes `correct`."""

    def __bool__(self) -> bool:
        # Without this, `if grade(...)` would accept every response.
        return self.correct


class UnreadableError(Exception):
    """The text is not mathematics that the grader can read."""
