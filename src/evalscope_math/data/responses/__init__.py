"""Rows and server replies -> responses."""

from ._choices import response_from_choice
from ._finish_reasons import Finish, finish_of, finish_of_output, stated_reason
from ._records import JUDGE_FAILED, MISSING, Entry, GradedResponse, Response, ResponseSet
from ._response_files import entries_from_rows, read_requests, unanswered_requests

__all__ = [
    "JUDGE_FAILED",
    "MISSING",
    "Entry",
    "Finish",
    "GradedResponse",
    "Response",
    "ResponseSet",
    "entries_from_rows",
    "finish_of",
    "finish_of_output",
    "read_requests",
    "response_from_choice",
    "stated_reason",
    "unanswered_requests",
]
