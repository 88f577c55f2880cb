"""Response + gold -> Verdict. Pure: no EvalScope, no I/O, and no SymPy until an answer needs it."""

from ._golds import Gold, boxed_gold, gold_text, integer_gold
from ._grade import DEFAULT_DIGITS, GRADER_VERSION, equivalent, grade
from ._grouping import group_answers
from ._tool_calls import TOOL_NAME, submitted_answer
from ._verdict import Reason, Verdict

__all__ = [
    "DEFAULT_DIGITS",
    "GRADER_VERSION",
    "TOOL_NAME",
    "Gold",
    "Reason",
    "Verdict",
    "boxed_gold",
    "equivalent",
    "gold_text",
    "grade",
    "group_answers",
    "integer_gold",
    "submitted_answer",
]
