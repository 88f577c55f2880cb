"""The American Invitational Mathematics Examination, contests I and II of each year. Problems by the MAA."""

from ..data.problems import Benchmark, Hub, PublishedScore


def _aime(year: int, *, huggingface: Hub, modelscope: Hub, published: tuple[PublishedScore, ...] = ()) -> Benchmark:
    return Benchmark(
        name=f"aime{year % 100}",
        title=f"AIME-{year}",
        description=f"The 30 problems of AIME I and II {year}. Each answer is an integer from 0 to 999.",
        huggingface=huggingface,
        modelscope=modelscope,
        template="answer_line",
        size=30,
        integer_golds=True,
        aime_year=year,
        published=published,
    )


AIME24 = _aime(
    2024,
    # Earlier revisions, and ModelScope's AI-ModelScope/AIME_2024, leak answers into three problems.
    huggingface=Hub("Maxwell-Jia/AIME_2024", "train", "8d88b2876a82a080e2f172cc9b25d0d9d2cb4792"),
    modelscope=Hub("HuggingFaceH4/aime_2024", "train"),
    published=(
        PublishedScore("claude-3-7-sonnet-20250219", 0.2000, 0.0743, "inspect_evals"),
        PublishedScore("claude-3-5-sonnet-20240620", 0.1000, 0.0557, "inspect_evals"),
        PublishedScore("gpt-4o", 0.1000, 0.0557, "inspect_evals"),
        PublishedScore("gpt-4o-mini", 0.0667, 0.0463, "inspect_evals"),
    ),
)
AIME25 = _aime(2025, huggingface=Hub("math-ai/aime25"), modelscope=Hub("evalscope/aime25"))
AIME26 = _aime(2026, huggingface=Hub("math-ai/aime26"), modelscope=Hub("evalscope/aime26"))
