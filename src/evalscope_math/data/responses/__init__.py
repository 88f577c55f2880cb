"""Rows and server replies -> responses."""

from ._choices import response_from_choice
from ._finish_reasons import Finish, finish_of, finish_of_output, stated_reason
from ._layout import About, Layout, boxed_or, layout_of, saved_json
from ._prompts import problem_in
from ._records import JUDGE_FAILED, MISSING, Entry, GradedResponse, Response, ResponseSet
from ._response_files import entries_from_rows, model_of, read_requests, unanswered_requests, with_unanswered
from ._tasks import benchmark_named, benchmark_of_task, is_maths

__all__ = [
    "JUDGE_FAILED",
    "MISSING",
    "About",
    "Entry",
    "Finish",
    "GradedResponse",
    "Layout",
    "Response",
    "ResponseSet",
    "benchmark_named",
    "benchmark_of_task",
    "boxed_or",
    "entries_from_rows",
    "finish_of",
    "finish_of_output",
    "is_maths",
    "layout_of",
    "model_of",
    "problem_in",
    "read_requests",
    "response_from_choice",
    "saved_json",
    "stated_reason",
    "unanswered_requests",
    "with_unanswered",
]
