"""Responses -> graded runs. The adapters and the command line both grade through here."""

from ._grading import Grading, as_of_a_thinking_model
from ._runs import Observer, grade_run
from ._thinking import ThinkingEvidence

__all__ = ["Grading", "Observer", "ThinkingEvidence", "as_of_a_thinking_model", "grade_run"]
