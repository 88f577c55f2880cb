"""Verdicts -> summaries and comparisons. Pure, and shared by the adapters and the command line."""

from ._compare import Difference, RunComparison, compare
from ._estimates import Estimate, estimate, pass_at_k
from ._lengths import Lengths
from ._marks import Mark, merged
from ._paired import SIGNIFICANCE
from ._protocols import ProtocolDifference, protocol_differences
from ._reproduction import Gap, makers_score, measure_gap
from ._results import AVERAGE, Results, gather
from ._run import Run
from ._summary import Summary, summarise
from ._voting import majority_at_k

__all__ = [
    "AVERAGE",
    "SIGNIFICANCE",
    "Difference",
    "Estimate",
    "Gap",
    "Lengths",
    "Mark",
    "ProtocolDifference",
    "Results",
    "Run",
    "RunComparison",
    "Summary",
    "compare",
    "estimate",
    "gather",
    "majority_at_k",
    "makers_score",
    "measure_gap",
    "merged",
    "pass_at_k",
    "protocol_differences",
    "summarise",
]
