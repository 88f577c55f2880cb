"""Rows inside a JSON document, nested columns, and the columns that could be the gold."""

import json

import pytest
from support import write_rows

from evalscope_math.data.problems import Benchmark, load_problems

ROW = {"problem": "What is 1 + 1?", "response": r"\boxed{3}"}
ROWS = [{**ROW, "gold": 2}, {"problem": "What is 1 + 2?", "response": r"\boxed{3}", "gold": 3}]


@pytest.mark.parametrize("column", ["ground_truth", "expected_answer", "target", "reference", "gt", "label"])
def test_the_models_own_answer_is_never_taken_for_the_gold(command, tmp_path, column):
    path = write_rows(tmp_path / "rows.jsonl", [{**ROW, "answer": "3", column: "2"}])
    assert f"'answer' and '{column}' disagree" in command.error("grade", path)
    assert command.json("grade", path, "--column", f"gold={column}")["correct"] == 0
    assert command.json("grade", write_rows(path, [{**ROW, "answer": "3.0", column: 3}]))["correct"] == 1


@pytest.mark.parametrize("label", [False, "FALSE", [False], "incorrect"])
def test_a_true_or_false_label_is_a_verdict(command, tmp_path, label):
    summary = command.json(
        "grade", write_rows(tmp_path / "a.jsonl", [{**ROW, "solution": r"\boxed{3}", "label": label}])
    )
    assert (summary["correct"], summary["harness"]["only_ours"]) == (1, 1)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "document",
    [
        {"model": "m", "settings": [{"a": 1, "b": 2}], "responses": ROWS},
        {"model": "m", "run": {"results": dict(enumerate(ROWS))}},
    ],
)
def test_rows_inside_a_document(command, tmp_path, document, indent):
    (tmp_path / "run.json").write_text(json.dumps(document, indent=indent))
    summary = command.json("grade", tmp_path / "run.json")
    assert (summary["model"], summary["correct"], summary["responses"]) == ("m", 1, 2)
    assert len(load_problems(tmp_path / "run.json", Benchmark(name="sums"))) == 2


def test_a_document_with_several_lists_needs_a_choice(command, tmp_path):
    (path := tmp_path / "run.json").write_text(json.dumps({"before": ROWS, "after": {"rows": ROWS[1:]}}, indent=1))
    assert "(before, after.rows)" in command.error("grade", path)
    assert command.json("grade", path, "--rows", "after.rows")["accuracy"] == 1
    assert "no rows at 'later'" in command.error("grade", path, "--rows", "later")
    path.write_text(path.read_text()[:-9])
    assert "not valid JSON" in command.error("grade", path)


def test_dotted_paths(command, tmp_path):
    row = {
        "input": {"text": "What is 1 + 1?"},
        "reward_model": json.dumps({"ground_truth": 2}),
        "samples": [{"said": "2"}, {"said": "3"}],
    }
    path = write_rows(tmp_path / "nested.jsonl", [row])
    columns = {"problem": "input.text", "gold": "reward_model.ground_truth"}
    named = [f"--column={field}={column}" for field, column in columns.items()]
    assert command.json("grade", path, *named, "--column", "response=samples.said")["accuracy"] == 0.5
    assert command.json("grade", path, *named, "--column", "response=samples.0.said")["accuracy"] == 1
    assert "no column 'samples.told'" in command.error("grade", path, *named, "--column", "response=samples.told")
    assert load_problems(path, Benchmark(name="sums"), columns)[0].gold == "2"


@pytest.mark.parametrize(
    ("columns", "tokens"),
    [
        ({"response": "2", "completion_tokens": "12"}, 12),
        ({"response": "2", "num_tokens": "1,200"}, 1200),
        ({"response": "2", "usage": {"completion_tokens": 12}}, 12),
        ({"response": ["2", "2"], "output_tokens": [10, 14]}, 12),
        ({"response": ["2", "2"], "output_tokens": 24}, None),
        ({"response": {"choices": [{"text": "2"}], "usage": {"completion_tokens": 12}}}, 12),
        ({"outputs": [{"text": "2", "token_ids": [5, 6]}]}, 2),
        ({"response": "2"}, None),
    ],
)
def test_token_counts(command, tmp_path, columns, tokens):
    assert command.json("grade", write_rows(tmp_path / "a.jsonl", [{"gold": 2, **columns}]))["mean_tokens"] == tokens


@pytest.mark.parametrize(
    ("columns", "missing", "truncated"),
    [
        ({"finish_reason": "abort"}, 1, 0),
        ({"finish_reason": {"type": "length"}}, 0, 1),
        ({"stop_reason": 151645}, 0, 0),
        ({"response": None, "error": "timed out"}, 1, 0),
        ({"response": {"output": [], "status": "failed"}}, 1, 0),
        ({"response": {"choices": [{"text": "2", "finish_reason": "error"}]}}, 1, 0),
    ],
)
def test_how_a_response_ended(command, tmp_path, columns, missing, truncated):
    rows = [{**ROWS[0], **columns}, {**ROWS[1], "finish_reason": "stop"}]
    summary = command.json("grade", write_rows(tmp_path / "a.jsonl", rows))
    assert (summary["missing"], summary["truncated"]) == (missing, truncated)


def test_an_unknown_finish_reason_is_named(command, tmp_path):
    path = write_rows(tmp_path / "a.jsonl", [{**ROWS[0], "finish_reason": "tired"}])
    assert "a.jsonl, line 1: the finish reason 'tired'" in command.error("grade", path)


@pytest.mark.parametrize("column", ["gold", "answer"])
def test_a_label_that_is_always_0_or_1_is_a_verdict(command, tmp_path, column):
    rows = [{**ROW, column: "3", "label": 1}, {**ROW, "problem": "What is 2 - 1?", column: "1", "label": 0}]
    summary = command.json("grade", write_rows(tmp_path / "a.jsonl", rows))
    assert (summary["correct"], summary["responses"], summary["harness"]["judged"]) == (1, 2, 2)


@pytest.mark.parametrize("labels", [(1, 3), (3, 1), (0, 1, 3)])
def test_a_label_that_is_only_sometimes_0_or_1_may_be_the_gold(command, tmp_path, labels):
    rows = [{**ROW, "problem": f"Find {label}.", "answer": "3", "label": label} for label in labels]
    assert "'answer' and 'label' disagree" in command.error("grade", write_rows(tmp_path / "a.jsonl", rows))


@pytest.mark.parametrize("names", [("AIME2025-I", "AIME2025-II"), ("aime25", "AIME 2025")])
def test_the_parts_and_spellings_of_a_benchmark_are_one_run(command, tmp_path, names):
    path = write_rows(tmp_path / "a.jsonl", [{**row, "dataset": name} for row, name in zip(ROWS, names, strict=True)])
    for run in (command.json("grade", path), *command.json("report", path)["runs"]):
        assert (run["benchmark"], run["responses"]) == ("aime25", 2)


def test_two_tasks_on_one_benchmark_are_both_reported(command, tmp_path):
    names = ["aime24_cot", "aime24_tools"]
    path = write_rows(tmp_path / "a.jsonl", [{**row, "dataset": name} for row in ROWS for name in names])
    assert sorted(run["benchmark"] for run in command.json("report", path)["runs"]) == names
    assert command.json("grade", path, "--benchmark", names[1])["responses"] == 2


@pytest.mark.parametrize(("outer", "inner"), [("reward_model", "ground_truth"), ("metadata", "gold")])
def test_the_models_own_answer_is_not_preferred_to_a_nested_gold(command, tmp_path, outer, inner):
    path = write_rows(tmp_path / "rows.jsonl", [{**ROW, "answer": "3", outer: {inner: "2"}}])
    assert f"'answer' and '{outer}.{inner}' disagree" in command.error("grade", path)
    assert command.json("grade", path, "--column", f"gold={outer}.{inner}")["correct"] == 0
    assert command.json("grade", path, "--column", "gold=answer")["correct"] == 1
    assert command.json("grade", write_rows(path, [{**ROW, "answer": "3", outer: {inner: 3}}]))["correct"] == 1
