"""Verdicts -> summaries and comparisons. Pure, and shared by the adapters and the command line."""

from ._compare import Comparison, Difference, compare
from ._estimates import Estimate, estimate, pass_at_k
from ._run import Run
from ._summary import Summary, summarise
from ._voting import majority_at_k

__all__ = [
    "Comparison",
    "Difference",
    "Estimate",
    "Run",
    "Summary",
    "compare",
    "estimate",
    "majority_at_k",
    "pass_at_k",
    "summarise",
]
