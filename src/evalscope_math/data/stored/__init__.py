"""The files that this package writes and reads back."""

from ._plan import FORMAT_VERSION, Plan
from ._run_folder import graded_from_score, planned_responses, saved_plans
from ._saved_rows import saved_rows
from ._verdict_files import VerdictWriter, is_verdict_row, read_verdicts, verdict_writer

__all__ = [
    "FORMAT_VERSION",
    "Plan",
    "VerdictWriter",
    "graded_from_score",
    "is_verdict_row",
    "planned_responses",
    "read_verdicts",
    "saved_plans",
    "saved_rows",
    "verdict_writer",
]
