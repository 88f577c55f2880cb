"""Retries, copies, other wordings and thinking: what only a whole run shows."""

import gzip

import pytest
from support import read_rows, sums, write_rows

ROWS = [{**row, "response": f"{'So ' * number}it is {row['answer']}."} for number, row in enumerate(sums(4))]


def batch(path, successes, failures=()):
    def row(n):
        body = {
            "model": "m",
            "choices": [{"message": {"content": f"In {path.stem}.\nANSWER: {2 * n}"}, "finish_reason": "stop"}],
        }
        return {"custom_id": f"p{n}", "response": {"status_code": 200, "body": body}}

    return write_rows(path, [*({"custom_id": f"p{n}", "error": {"code": "x"}} for n in failures), *map(row, successes)])


@pytest.fixture
def data(tmp_path):
    return write_rows(tmp_path / "data.jsonl", [{**row, "id": f"p{n}"} for n, row in enumerate(sums(4), start=1)])


def test_a_later_success_replaces_a_failed_request(command, tmp_path, data):
    first, retry = batch(tmp_path / "first.jsonl", [1, 2], [3, 4]), batch(tmp_path / "retry.jsonl", [3], [4])
    last = batch(tmp_path / "last.jsonl", [4])
    for paths, missing in (([first, retry], 1), ([first, retry, last], 0), ([last, retry, first], 0)):
        summary = command.json("grade", *paths, "--data", data, "--verdicts", tmp_path / "verdicts.jsonl")
        assert (summary["accuracy"], summary["missing"], summary["model"]) == (1 - missing / 4, missing, "m")
        assert len(read_rows(tmp_path / "verdicts.jsonl")) == 4
    assert command.json("grade", batch(tmp_path / "appended.jsonl", [1, 2, 3, 4], [4]), "--data", data)["accuracy"] == 1


def test_a_second_whole_run_is_no_retry(command, tmp_path, data):
    paths = batch(tmp_path / "first.jsonl", [1, 2, 3], [4]), batch(tmp_path / "second.jsonl", [1, 2, 3, 4])
    assert command.json("grade", *paths, "--data", data)["missing"] == 1


def test_plain_rows_are_retried_only_in_another_file(command, tmp_path):
    failed = {**ROWS[3], "finish_reason": "error"}
    first, retry = write_rows(tmp_path / "a.jsonl", [*ROWS[:3], failed]), write_rows(tmp_path / "b.jsonl", ROWS[3:])
    assert command.json("grade", first, retry)["accuracy"] == 1
    assert command.json("grade", write_rows(first, [*ROWS, failed]))["missing"] == 1


@pytest.mark.parametrize("rows", [ROWS, [{"answer": row["answer"], "response": row["response"]} for row in ROWS]])
def test_no_response_counts_twice(command, tmp_path, rows):
    whole, packed, verdicts = write_rows(tmp_path / "all.jsonl", rows), tmp_path / "all.gz", tmp_path / "verdicts.csv"
    shards = write_rows(tmp_path / "0.jsonl", rows[:1]), write_rows(tmp_path / "1.jsonl", rows[1:])
    packed.write_bytes(gzip.compress(whole.read_bytes()))
    assert command.json("grade", *shards, "--verdicts", verdicts)["responses"] == 4
    for paths in ((whole, packed), (*shards, whole), (whole, shards[0]), (whole, verdicts), (verdicts, shards[1])):
        assert "count twice" in command.error("grade", *paths)


def test_identical_repeats_stay(command, tmp_path):
    assert command.json("grade", write_rows(tmp_path / "twice.jsonl", ROWS * 2))["responses"] == 8
    seeds = [write_rows(tmp_path / f"{seed}.jsonl", [{**row, "seed": seed} for row in ROWS]) for seed in (1, 2)]
    assert command.json("grade", *seeds)["responses"] == 8


def test_other_wordings_are_joined_and_counted(command, tmp_path):
    text = "A fair coin is tossed {} times. Find the number of outcomes in which no two heads are adjacent."
    data = write_rows(tmp_path / "data.jsonl", [{"problem": text.format(4), "answer": 8}])
    row = {"problem": text.format(4).replace("Find", "Compute"), "answer": 8, "response": "8"}
    summary = command.json("grade", path := write_rows(tmp_path / "rows.jsonl", [row, row]), "--data", data)
    assert summary["accuracy"] == 1
    assert any(note.startswith("2 responses to 1 problems") and "similarity" in note for note in summary["notes"])
    assert "no row matches" in command.error(
        "grade", write_rows(path, [{**row, "problem": text.format(5)}]), "--data", data
    )


def test_the_real_runs_join_to_the_real_data(command, real_data, tmp_path):
    data = write_rows(tmp_path / "aime25.jsonl", read_rows(*real_data.glob("datasets/aime25_*.jsonl")))
    cases = [(path, data) for path in real_data.glob("responses/aime25-*")]
    cases += [
        (path, real_data / "datasets/aime24_maxwell_jia.parquet") for path in real_data.glob("responses/aime24-*")
    ]
    for path, data in cases:
        joined = command.json("grade", path, "--data", data)
        assert (joined["correct"], joined["unmatched"]) == (command.json("grade", path)["correct"], 0), path


def thinker(path, texts, **columns):
    return write_rows(path, [{"gold": 2, "response": text, **columns} for text in texts])


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_cut_off_in_the_reasoning_scores_nothing_wherever_it_stands(command, tmp_path, jobs):
    cut = thinker(tmp_path / "cut.jsonl", [r"Maybe \boxed{2}, but wait"], finish_reason="length")
    closed = thinker(tmp_path / "closed.jsonl", [r"Yes.</think>\boxed{2}"], finish_reason="stop")
    assert command.json("grade", cut)["correct"] == 1
    assert command.json("grade", cut, "--thinking")["correct"] == 0
    assert command.json("grade", cut, closed, "--no-thinking")["correct"] == 2
    assert command.json("grade", cut, closed, "-j", jobs, "--verdicts", tmp_path / "verdicts.jsonl")["correct"] == 1
    assert [row["reason"] for row in read_rows(tmp_path / "verdicts.jsonl")] == ["unfinished_reasoning", "equal"]


@pytest.mark.parametrize(
    ("closed", "count", "unfinished"), [("a</think>2", 2, 1), ("a</think>2", 1, 0), ("<think>a</think>2", 2, 0)]
)
def test_without_finish_reasons_most_responses_must_close_what_they_did_not_open(
    command, tmp_path, closed, count, unfinished
):
    summary = command.json("grade", thinker(tmp_path / "a.jsonl", [r"\boxed{2}", *[closed] * count]))
    assert (summary["correct"], summary["truncated"]) == (1 + count - unfinished, None)
    assert sum("--no-thinking" in note for note in summary["notes"]) == unfinished
