"""The benchmarks, and the bridge to EvalScope.

The declarations import nothing from EvalScope, so that the command line can use them and still start at once.
"""

from dataclasses import replace

from ..data.problems import Benchmark, Hub, PublishedScore
from ._catalogue import BENCHMARKS
from .aime import aime_locator

__all__ = ["BENCHMARKS", "Benchmark", "Hub", "PublishedScore", "locate_problem", "register_benchmark"]

locate_problem = aime_locator()
"""For rows of no declared benchmark: reads the ids that name a contest and its year in full."""


def register_benchmark(benchmark: Benchmark) -> None:
    """Offer your own benchmark to EvalScope in this process, with the same grader, statistics and reports."""
    from .bridge._registration import add_to_evalscope

    add_to_evalscope(replace(benchmark, locate=benchmark.locate or aime_locator(benchmark.aime_year)))
