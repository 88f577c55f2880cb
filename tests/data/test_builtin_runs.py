"""Run folders of EvalScope's own adapters, in the shape of version 1.5."""

import json

import pytest
from support import read_rows, write_rows

INSTRUCTION = "\nPlease reason step by step, and put your final answer within \\boxed{}."


def save(run, benchmark, subset, samples, *, model="m", repeats=1, **metadata):
    """Each sample is a prompt, a target and a reply; a reply of None was never saved."""
    predictions, reviews = [], []
    for index, (prompt, target, reply) in enumerate(samples):
        if reply is not None:
            choice = {"message": {"role": "assistant", "content": reply}, "stop_reason": "stop"}
            predictions.append({"index": index, "model_output": {"choices": [choice]}, "metadata": metadata})
            score = {"score": {"value": {"acc": 1.0}}, "group_id": index // repeats}
            prompt = f"**System**: \nHelp.\n\n**User**: \n{prompt}{INSTRUCTION}"
            reviews.append({"index": index, "input": prompt, "target": target, "sample_score": score})
    write_rows(run / "predictions" / model / f"{benchmark}_{subset}.jsonl", predictions)
    write_rows(run / "reviews" / model / f"{benchmark}_{subset}.jsonl", reviews[::-1])
    (run / "reports" / model).mkdir(parents=True, exist_ok=True)
    (run / "reports" / model / f"{benchmark}.json").write_text(json.dumps({"score": 1}))


def test_rows_without_a_user_message_are_not_repeats_of_one_problem(command, tmp_path):
    save(tmp_path, "math_500", "Level 3", [("1 + 1?", "2", "2"), ("2 + 2?", "4", "4"), ("3 + 3?", "6", "5")])
    save(tmp_path, "math_500", "Level 4", [("4 + 4?", "8", "8")])
    save(tmp_path, "math_500", "Level 4", [("4 + 4?", "8", "8")] * 2, model="org/other", repeats=2)
    summary = command.json("grade", tmp_path, "--model", "m")
    assert (summary["accuracy"], summary["problems"], summary["harness"]["accuracy"]) == (0.75, 4, 1)
    assert command.json("grade", tmp_path, "--model", "org/other")["protocol"]["repeats"] == 2


def test_a_sample_that_was_never_saved_is_missing(command, tmp_path):
    samples = [("1 + 1?", "2", "2"), ("1 + 1?", "2", None), ("2 + 2?", "4", "4"), ("2 + 2?", "4", "4")]
    save(tmp_path, "aime25", "AIME2025-II", samples, repeats=2)
    summary = command.json("grade", tmp_path)
    assert (summary["accuracy"], summary["missing"], list(summary["breakdowns"]["contest"])) == (0.75, 1, ["AIME II"])


def test_other_maths_benchmarks_are_graded_and_the_rest_are_named(command, tmp_path):
    examples = "Here are some examples of how to solve similar problems:\n\n0 + 0?\n\nANSWER: \\boxed{0}\n\n"
    save(tmp_path, "gsm8k", "main", [(f"{examples}1 + 1?", "2", "2")])
    save(tmp_path, "amc", "amc23", [("1 + 1?", "2", "2")])
    save(tmp_path, "minerva_math", "default", [("1 + 1?", r"Adding 1 and 1 gives $\boxed{2}$.", "2")])
    save(tmp_path, "competition_math", "Level 1", [("1 + 1?", "two?", "2")], reasoning=r"It is $\boxed{2}$.")
    save(
        tmp_path,
        "olympiad_bench",
        "OE_MM_maths_en_COMP",
        [("See the picture.", "2", "2"), ("See the picture.", "3", "3")],
    )
    save(tmp_path, "olympiad_bench", "TP_TO_maths_en_COMP", [("Prove it.", "", "Done.")])
    save(tmp_path, "gsm8k_v", "default", [("See.", "2", "2")])
    save(tmp_path, "mmlu", "high_school_biology", [("Which?", "A", "A")])
    runs = command.json("report", tmp_path)["runs"]
    names = ("gsm8k", "amc", "minerva_math", "competition_math", "olympiad_bench")
    assert {run["benchmark"]: run["accuracy"] for run in runs} == dict.fromkeys(names, 1)
    for output_format in ("terminal", "markdown", "csv", "latex", "json"):
        report = command("report", tmp_path, "--format", output_format).replace("\\", "")
        assert all(name in report for name in ("mmlu", "gsm8k_v", "TP_TO_maths_en_COMP"))
    command("grade", tmp_path, "--benchmark", "gsm8k", "--verdicts", tmp_path / "verdicts.jsonl")
    assert read_rows(tmp_path / "verdicts.jsonl")[0]["problem"] == "1 + 1?"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"index": 0, "model_output": {"choices": []}}, "mmlu in"),
        ({"choices": [], "model_spec": {}, "answer_id": "a", "raw_input": {}}, "EvalScope 0.x"),
    ],
)
def test_a_folder_with_nothing_to_grade_says_why(command, tmp_path, row, message):
    write_rows(tmp_path / "predictions/m/mmlu_default.jsonl", [row])
    assert message in command.error("report", tmp_path)
