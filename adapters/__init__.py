"""The benchmarks, and the bridge to EvalScope.

The declarations import nothing from EvalScope, so that the command line can use them and still start at once.
"""

from ..data.problems import Benchmark, Hub
from ._catalogue import BENCHMARKS

__all__ = ["BENCHMARKS", "Benchmark", "Hub", "register_benchmark"]


def register_benchmark(benchmark: Benchmark) -> None:
    """Offer your own benchmark to EvalScope in this process, with the same grader, statistics and reports."""
    from .bridge._adapter import add_to_evalscope

    add_to_evalscope(benchmark)
