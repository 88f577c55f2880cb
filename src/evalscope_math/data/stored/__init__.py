"""The files that this package writes and reads back."""

from ._plan import FORMAT_VERSION, PLAN_FOLDER, Plan
from ._run_folder import (
    SAVED_WITH_A_SCORE,
    graded_from_score,
    is_response,
    planned_responses,
    saved_plans,
    saved_response,
)
from ._saved_rows import saved_rows
from ._verdict_files import (
    KEPT_IN_VERDICT_FILE,
    OVERRULED,
    VerdictWriter,
    is_verdict_row,
    read_verdicts,
    verdict_writer,
)

__all__ = [
    "FORMAT_VERSION",
    "KEPT_IN_VERDICT_FILE",
    "OVERRULED",
    "PLAN_FOLDER",
    "SAVED_WITH_A_SCORE",
    "Plan",
    "VerdictWriter",
    "graded_from_score",
    "is_response",
    "is_verdict_row",
    "planned_responses",
    "read_verdicts",
    "saved_plans",
    "saved_response",
    "saved_rows",
    "verdict_writer",
]
