"""The benchmarks that the package ships, and their published scores."""

from collections import Counter

import pytest
from support import evaluate, metric, perfect, subsets, sums, write_rows

from evalscope_math.adapters import BENCHMARKS, Benchmark, PublishedScore, register_benchmark


def test_each_declaration_is_found():
    assert {name: benchmark.title for name, benchmark in BENCHMARKS.items()} == {
        "math_500": "MATH-500",
        "aime24": "AIME 2024",
        "aime25": "AIME 2025",
        "aime26": "AIME 2026",
        "beyondaime": "BeyondAIME",
        "hmmt25": "HMMT Feb 2025",
        "hmmt_nov25": "HMMT Nov 2025",
        "hmmt26": "HMMT Feb 2026",
    }


def test_the_table_of_published_scores_is_read():
    published = BENCHMARKS["aime24"].published
    assert PublishedScore("gpt-4o", 0.1, 0.0557, "inspect_evals") in published
    qwen = [(s.label, s.accuracy, s.thinking, s.by_maker, s.samples) for s in published if s.model == "Qwen3-8B"]
    assert qwen == [("Qwen3-8B", 0.76, True, True, 64), ("Qwen3-8B, non-thinking", 0.291, False, True, 64)]


@pytest.mark.parametrize("name", ["math_500", "aime24", "aime25", "beyondaime"])
def test_a_model_has_one_makers_score_in_each_mode(name):
    counts = Counter((score.model, score.thinking) for score in BENCHMARKS[name].published if score.by_maker)
    assert set(counts.values()) == {1}


def test_another_year_of_aime_gets_the_breakdowns(tmp_path):
    rows = [row | {"id": place} for row, place in zip(sums(2), ["I-1", "II-15"], strict=True)]
    register_benchmark(Benchmark(name="aime_of_2019", path=write_rows(tmp_path / "rows.jsonl", rows), aime_year=2019))
    report = evaluate(perfect, tmp_path / "run", "aime_of_2019", None)
    assert list(subsets(metric(report, "accuracy_by_difficulty"))) == ["Problems 1-5", "Problems 11-15"]


def test_full_aime_ids_give_the_breakdowns_with_no_benchmark_named(tmp_path, command):
    rows = [row | {"id": f"2019-II-{n}", "response": r"\boxed{2}"} for n, row in enumerate(sums(2), start=5)]
    responses, data = write_rows(tmp_path / "responses.jsonl", rows), write_rows(tmp_path / "data.jsonl", rows)
    for options in ([], ["--data", data]):
        assert "Problems 6-10" in command("grade", responses, *options)
