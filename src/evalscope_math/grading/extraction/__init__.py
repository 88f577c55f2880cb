"""Response -> the text of its final answer, without a look at the gold."""

from .._question import Question
from ._boxes import last_box, solution_answer
from ._found import Found
from ._json import field_value
from ._labels import last_label
from ._reasoning import after_reasoning, closes_reasoning, opens_reasoning
from ._turns import own_turn
from ._unmarked import runs_on, unmarked_answer

__all__ = [
    "Found",
    "after_reasoning",
    "closes_reasoning",
    "field_value",
    "final_answer",
    "opens_reasoning",
    "own_turn",
    "runs_on",
    "solution_answer",
]


def final_answer(reply: str, question: Question, *, truncated: bool, strict: bool) -> Found | None:
    """The last mark wins. Prose counts only where there is none."""
    box = last_box(reply, question)
    mark = last_label(reply, question, after=box, truncated=truncated) or box
    if mark:
        return mark if mark.answer else None
    return None if strict or truncated else unmarked_answer(reply, question)
