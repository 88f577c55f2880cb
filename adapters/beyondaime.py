"""BeyondAIME, by ByteDance-Seed (CC0)."""

from ..data.problems import Benchmark, Hub
from ._published import published_on

BEYONDAIME = Benchmark(
    name="beyondaime",
    title="BeyondAIME",
    description="100 problems meant to be harder than AIME's. Each answer is an integer, of any size.",
    huggingface=Hub("ByteDance-Seed/BeyondAIME", "test", "c705198ae1043810b1e1693bd879250b51a7a523"),
    size=100,
    integer_golds=True,
    mixed_order=True,
    published=published_on("beyondaime"),
)
