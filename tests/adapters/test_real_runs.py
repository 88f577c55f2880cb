"""The real benchmarks, against a replay of real responses."""

import json

import pytest
from replay_server import replay, serve
from support import eval_command, evaluate, metric, read_rows, run, subsets

from evalscope_math.adapters import BENCHMARKS
from evalscope_math.data.problems import fingerprint, load_problems
from evalscope_math.templates import TEMPLATE_NAMES

FILES = {"math_500": "math_500.jsonl", "aime24": "aime24_h4.jsonl", "beyondaime": "beyondaime.parquet"}
RECORDINGS = [
    "math-500-qwen2.5-14b-instruct",
    "aime24-qwen2.5-14b-instruct",
    "beyondaime-gemini-3.1-flash-lite-preview-agent-framework",
]


def test_the_stock_command_gives_the_known_scores(real_data, tmp_path, command):
    recordings = read_rows(*(real_data / "responses" / f"{name}.jsonl.gz" for name in RECORDINGS))
    with serve(replay(recordings)) as url:
        run(
            eval_command(url, tmp_path, {name: real_data / "datasets" / file for name, file in FILES.items()}),
            cwd=tmp_path,
        )
    accuracy = {
        name: json.loads((tmp_path / "reports/replay" / f"{name}.json").read_text("utf-8"))["metrics"][0]
        for name in FILES
    }
    assert [(found["num_correct"], found["num"]) for found in accuracy.values()] == [(404, 500), (6, 30), (33, 100)]
    assert [subset["num"] for subset in accuracy["math_500"]["categories"][0]["subsets"]] == [43, 90, 105, 128, 134]
    for name, found in accuracy.items():
        assert command.json("grade", tmp_path, "--benchmark", name)["correct"] == found["num_correct"]


@pytest.mark.parametrize("template", TEMPLATE_NAMES)
@pytest.mark.parametrize("name", [*FILES, "aime25", "aime26"])
def test_every_gold_handed_back_scores_full_marks(real_data, tmp_path, name, template):
    path = real_data / "datasets" / FILES.get(name, f"{name}.jsonl")
    if name == "aime25":
        path = tmp_path / "both contests"
        path.mkdir()
        for file in real_data.glob("datasets/aime25_I*"):
            (path / file.name).write_bytes(file.read_bytes())
    gold_for = replay(
        {"problem": problem.text, "response": problem.gold} for problem in load_problems(path, BENCHMARKS[name])
    )

    def respond(request):
        gold = gold_for(request)
        call = {
            "id": "1",
            "type": "function",
            "function": {"name": "submit_answer", "arguments": json.dumps({"answer": gold})},
        }
        return {
            "boxed": f"\\boxed{{{gold}}}",
            "answer_line": f"ANSWER: {gold}",
            "submit_answer": {"tool_calls": [call]},
        }[template]

    report = evaluate(respond, tmp_path / "run", name, path, {"extra_params": {"template": template}})
    assert report.primary_metric.num_correct == report.num == BENCHMARKS[name].size


def test_each_aime24_layout_has_the_same_golds(real_data):
    layouts = [load_problems(path, BENCHMARKS["aime24"]) for path in sorted(real_data.glob("datasets/aime24_*"))]
    boxed, h4, maxwell_jia = layouts
    assert sorted(problem.gold for problem in boxed) == sorted(problem.gold for problem in h4)
    assert {problem.id: problem.gold for problem in h4} == {problem.id: problem.gold for problem in maxwell_jia}
    texts = {problem.id: problem.text for problem in maxwell_jia}
    assert r"s+\frac{1}{2}" in texts["2024-I-1"]
    assert r"$\frac{p}{q}$" in texts["2024-I-15"]
    assert r"$\tfrac{m}{n}" in texts["2024-II-8"]


def test_real_tabs_in_math_500_stay(real_data):
    problems = load_problems(real_data / "datasets/math_500.jsonl", BENCHMARKS["math_500"])
    assert sum("\t" in problem.text for problem in problems) == 2


def test_the_prompt_appended_to_aime26_is_removed(real_data):
    assert not any(
        "boxed" in problem.text for problem in load_problems(real_data / "datasets/aime26.jsonl", BENCHMARKS["aime26"])
    )


def test_the_first_ten_of_beyondaime_are_a_mix(real_data):
    parquet, lines = (
        load_problems(real_data / f"datasets/beyondaime.{kind}", BENCHMARKS["beyondaime"])
        for kind in ("parquet", "jsonl")
    )
    assert fingerprint(parquet) == fingerprint(lines)
    assert 3 <= sum(int(problem.gold) > 999 for problem in parquet[:10]) <= 7


def test_aime_breakdowns(real_data, tmp_path):
    respond = replay(read_rows(real_data / "responses" / f"{RECORDINGS[1]}.jsonl.gz"))
    report = evaluate(respond, tmp_path, "aime24", real_data / "datasets" / FILES["aime24"])
    assert metric(report, "stderr").score == 0.0743
    assert [subset.num for subset in subsets(metric(report, "accuracy_by_difficulty")).values()] == [10, 10, 10]
    assert [subset.num for subset in subsets(metric(report, "accuracy_by_contest")).values()] == [15, 15]
