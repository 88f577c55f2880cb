"""Files and rows -> problems; saved runs -> responses. Nothing here imports EvalScope."""

from ._benchmark import Benchmark, Hub, PublishedScore
from ._errors import DataError
from ._join import ProblemIndex
from ._output import atomic_writer, spreadsheet_text
from ._plan import FORMAT_VERSION, Plan, Protocol, sampling_settings
from ._problems import Problem, fingerprint, load_problems, problems_from_rows
from ._replies import Reply, reply_from_choice, user_text
from ._response_files import read_requests, read_response_file, unanswered_requests
from ._responses import JUDGE_FAILED, MISSING, Attempt, Response, ResponseSet
from ._run_folder import attempt_from_score, find_run_folder, read_run_folder
from ._saved_rows import saved_rows
from ._tables import Row
from ._verdict_files import VerdictWriter, verdict_writer

__all__ = [
    "FORMAT_VERSION",
    "JUDGE_FAILED",
    "MISSING",
    "Attempt",
    "Benchmark",
    "DataError",
    "Hub",
    "Plan",
    "Problem",
    "ProblemIndex",
    "Protocol",
    "PublishedScore",
    "Reply",
    "Response",
    "ResponseSet",
    "Row",
    "VerdictWriter",
    "atomic_writer",
    "attempt_from_score",
    "find_run_folder",
    "fingerprint",
    "load_problems",
    "problems_from_rows",
    "read_requests",
    "read_response_file",
    "read_run_folder",
    "reply_from_choice",
    "sampling_settings",
    "saved_rows",
    "spreadsheet_text",
    "unanswered_requests",
    "user_text",
    "verdict_writer",
]
