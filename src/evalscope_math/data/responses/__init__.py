"""Rows and server replies -> responses."""

from ._choices import response_from_choice
from ._records import JUDGE_FAILED, MISSING, Entry, GradedResponse, Response, ResponseSet
from ._response_files import entries_from_rows, read_requests, unanswered_requests

__all__ = [
    "JUDGE_FAILED",
    "MISSING",
    "Entry",
    "GradedResponse",
    "Response",
    "ResponseSet",
    "entries_from_rows",
    "read_requests",
    "response_from_choice",
    "unanswered_requests",
]
