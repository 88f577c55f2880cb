"""The benchmarks that this package ships, by name."""

from .aime import AIME24, AIME25, AIME26
from .beyondaime import BEYONDAIME
from .math_500 import MATH_500

BENCHMARKS = {benchmark.name: benchmark for benchmark in (MATH_500, AIME24, AIME25, AIME26, BEYONDAIME)}
