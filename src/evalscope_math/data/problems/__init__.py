"""Rows -> problems, and the join of responses to them."""

from ._benchmark import Benchmark, Hub, Locator, Place, PublishedScore
from ._golds import missing_gold
from ._join import Join, Match, ProblemIndex, pair_problems
from ._problems import Problem, fingerprint, is_reference_copy, load_problems, problems_from_rows, read_problem
from ._text import clean_text, text_id

__all__ = [
    "Benchmark",
    "Hub",
    "Join",
    "Locator",
    "Match",
    "Place",
    "Problem",
    "ProblemIndex",
    "PublishedScore",
    "clean_text",
    "fingerprint",
    "is_reference_copy",
    "load_problems",
    "missing_gold",
    "pair_problems",
    "problems_from_rows",
    "read_problem",
    "text_id",
]
