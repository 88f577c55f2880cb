"""The slowest of the degenerate responses in the tests, and the peak memory. Importing SymPy is included."""

import resource
import runpy
import time
from pathlib import Path

from evalscope_math.grading import grade

costs = []
for name, gold, response, _ in runpy.run_path(str(Path(__file__).parents[1] / "tests" / "degenerate.py"))["cases"]():
    start = time.perf_counter()
    grade(response=response, gold=gold)
    costs.append((time.perf_counter() - start, name))
for seconds, name in sorted(costs, reverse=True)[:3]:
    print(f"{seconds:.3f} s  {name}")
print(f"{len(costs)} cases, peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
