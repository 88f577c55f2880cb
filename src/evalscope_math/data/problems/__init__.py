"""Rows -> problems, and the join of responses to them."""

from ._benchmark import Benchmark, Hub, PublishedScore
from ._golds import missing_gold
from ._join import ProblemIndex
from ._problems import Problem, clean_text, fingerprint, load_problems, problems_from_rows, read_problem, text_id

__all__ = [
    "Benchmark",
    "Hub",
    "Problem",
    "ProblemIndex",
    "PublishedScore",
    "clean_text",
    "fingerprint",
    "load_problems",
    "missing_gold",
    "problems_from_rows",
    "read_problem",
    "text_id",
]
