"""MATH-500: the test split that Lightman et al. (2023) drew from MATH (Hendrycks et al., 2021)."""

from ..data.problems import Benchmark, Hub
from ._published import published_on

MATH_500 = Benchmark(
    name="math_500",
    title="MATH-500",
    description="500 competition problems in seven subjects and five levels of difficulty.",
    huggingface=Hub(
        "HuggingFaceH4/MATH-500", "test", "6e4ed1a2a79af7d8630a6b768ec859cb5af4d3be", fingerprint="8704028783bc"
    ),
    modelscope=Hub("AI-ModelScope/MATH-500", "test"),
    levels=("Level 1", "Level 2", "Level 3", "Level 4", "Level 5"),
    size=500,
    published=published_on("math_500"),
)
