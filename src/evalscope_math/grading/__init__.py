"""Response + gold -> Verdict. Pure: no EvalScope, no I/O, and no SymPy until an answer needs it."""

from ._escapes import restore_backslashes
from ._golds import Gold, boxed_gold, gold_text, integer_gold
from ._grade import GRADER_VERSION, equivalent, grade
from ._grouping import group_answers
from ._tool_calls import TOOL_NAME, submitted_answer
from ._verdict import Reason, Rule, Verdict
from .extraction import closes_reasoning, opens_reasoning
from .kinds import DEFAULT_DIGITS

__all__ = [
    "DEFAULT_DIGITS",
    "GRADER_VERSION",
    "TOOL_NAME",
    "Gold",
    "Reason",
    "Rule",
    "Verdict",
    "boxed_gold",
    "closes_reasoning",
    "equivalent",
    "gold_text",
    "grade",
    "group_answers",
    "integer_gold",
    "opens_reasoning",
    "restore_backslashes",
    "submitted_answer",
]
