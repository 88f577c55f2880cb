"""BeyondAIME, by ByteDance-Seed (CC0)."""

from ..data.problems import Benchmark, Hub, PublishedScore

BEYONDAIME = Benchmark(
    name="beyondaime",
    title="BeyondAIME",
    description="100 problems meant to be harder than AIME's. Each answer is an integer, of any size.",
    huggingface=Hub("ByteDance-Seed/BeyondAIME", "test", "c705198ae1043810b1e1693bd879250b51a7a523"),
    size=100,
    integer_golds=True,
    mixed_order=True,
    published=(
        PublishedScore("o3-mini", 0.636, None, "ByteDance-Seed"),
        PublishedScore("Gemini 2.5 Pro", 0.588, None, "ByteDance-Seed"),
        PublishedScore("Seed-Thinking-v1.5", 0.480, None, "ByteDance-Seed"),
        PublishedScore("DeepSeek R1", 0.424, None, "ByteDance-Seed"),
    ),
)
