"""Servers that differ or fail, and runs that break."""

import json
import subprocess
import threading
from collections import Counter

import pytest
from evalscope import run_task
from replay_server import serve
from support import Recorder, eval_command, evaluate, number_asked, perfect, run, saved, sums, task, write_rows

from evalscope_math.adapters.bridge import _adapter
from evalscope_math.data import DataError


@pytest.fixture
def data(tmp_path):
    return write_rows(tmp_path / "data" / "test.jsonl", [{**row, "answer": str(row["answer"])} for row in sums(8)])


@pytest.mark.parametrize(
    "shape",
    [
        lambda thought, text: {"reasoning_content": thought, "content": text},
        lambda thought, text: {"content": f"<think>{thought}</think>{text}"},
        lambda thought, text: {"content": f"{thought}</think>{text}"},
        lambda thought, text: {
            "content": [{"type": "text", "text": f"<think>{thought}</think>"}, {"type": "text", "text": text}]
        },
    ],
    ids=["reasoning_content", "inline", "closing tag only", "list of parts"],
)
def test_the_score_does_not_depend_on_how_reasoning_arrives(tmp_path, data, shape, command):
    def respond(request):
        # The thought always holds the right box; only the first five replies do.
        return shape(perfect(request), perfect(request) if number_asked(request) <= 5 else "I am not sure.")

    assert evaluate(respond, tmp_path, "aime24", data).score == command.json("grade", tmp_path)["accuracy"] == 5 / 8


def test_reasoning_that_was_cut_off_is_unfinished_either_way(tmp_path, data):
    shapes = {1: {"content": r"<think>\boxed{2}"}, 2: {"reasoning_content": r"\boxed{4}", "content": None}}
    evaluate(
        lambda request: {**shapes[number_asked(request)], "finish_reason": "length"}, tmp_path, "aime24", data, limit=2
    )
    assert [row["sample_score"]["score"]["explanation"] for row in saved(tmp_path, "reviews")] == [
        "unfinished_reasoning"
    ] * 2


def test_half_a_character_in_a_response_loses_nothing(tmp_path, data):
    assert evaluate(lambda request: "Done \ud83d " + perfect(request), tmp_path, "aime24", data).score == 1


def test_429_and_500_are_retried(tmp_path, data):
    turns = Counter()

    def respond(request):
        turns[number_asked(request)] += 1
        return {1: 429, 2: 500, 3: 500}.get(turns[number_asked(request)]) or perfect(request)

    report = evaluate(respond, tmp_path, "aime24", data, generation_config={"retry_interval": 0})
    assert (report.score, report.num) == (1, 8)


def test_a_killed_run_is_incomplete_until_it_is_resumed(tmp_path, data, command):
    stalled, released = threading.Event(), threading.Event()

    def respond(request):
        if number_asked(request) == 6 and not released.is_set():
            stalled.set()
            released.wait(120)
        return perfect(request) if number_asked(request) % 3 else "0"

    broken, unbroken = tmp_path / "broken", tmp_path / "unbroken"
    with serve(respond) as url:
        arguments = eval_command(url, broken, {"aime24": data}, "--eval-batch-size", "1")
        with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            assert stalled.wait(120)
            process.kill()
        released.set()
        predictions = broken / "predictions/replay/aime24_default.jsonl"
        predictions.write_bytes(predictions.read_bytes()[:-40] + "é".encode()[:1])

        for summary in (command.json("grade", broken), command.json("report", broken)["runs"][0]):
            assert (summary["incomplete"], summary["problems"]) == (True, 8)
            assert summary["missing"] in (3, 4)  # the torn response's review may have been saved
        assert "incomplete" in command("report", broken)
        assert "incomplete" in command("grade", broken)

        run([*arguments, "--use-cache", broken], cwd=tmp_path)
        run(eval_command(url, unbroken, {"aime24": data}), cwd=tmp_path)
    reports = [json.loads((folder / "reports/replay/aime24.json").read_text("utf-8")) for folder in (broken, unbroken)]
    assert reports[0]["metrics"] == reports[1]["metrics"]
    assert command.json("grade", broken) == command.json("grade", unbroken)
    assert command.json("grade", broken)["correct"] == 6


def test_use_cache_asks_nothing_again_until_the_grader_changes(tmp_path, data, monkeypatch):
    model = Recorder(perfect)
    with serve(model) as url:
        run_task(task(url, tmp_path, "aime24", data))
        assert run_task(task(url, tmp_path, "aime24", data, use_cache=str(tmp_path)))["aime24"].score == 1
        monkeypatch.setattr(_adapter.MathAdapter, "answer_parser_version", "another")
        with pytest.raises(ValueError, match="Cannot reuse cache"):
            run_task(task(url, tmp_path, "aime24", data, use_cache=str(tmp_path)))
        assert (
            run_task(task(url, tmp_path, "aime24", data, use_cache=str(tmp_path), rerun_review=True))["aime24"].score
            == 1
        )
    assert len(model.requests) == 8


def test_a_changed_gold_is_not_scored_from_the_cache(tmp_path, data):
    with serve(perfect) as url:
        run_task(task(url, tmp_path, "aime24", data))
        write_rows(data, sums(8, answer=2))
        with pytest.raises(ValueError, match="Cannot reuse cache"):
            run_task(task(url, tmp_path, "aime24", data, use_cache=str(tmp_path)))


@pytest.mark.parametrize(
    ("rows", "arguments", "repeats"),
    [
        (sums(8), {}, 4),
        (sums(8), {}, 1),
        (sums(8)[::-1], {}, 2),
        (sums(16)[8:], {}, 2),
        (sums(8), {"shuffle": True}, 2),
        (sums(8), {"extra_params": {"template": "boxed"}}, 2),
    ],
    ids=["more repeats", "fewer repeats", "row order", "data source", "shuffle", "template"],
)
def test_rerun_review_stops_where_the_responses_no_longer_fit(tmp_path, data, command, rows, arguments, repeats):
    evaluate(perfect, tmp_path, "aime24", data, repeats=2)
    config = (tmp_path / "configs/task_config.yaml").read_bytes()
    model, other = Recorder(perfect), write_rows(tmp_path / "other.jsonl", rows)
    with pytest.raises(DataError, match="evalscope-math grade"):
        evaluate(
            model, tmp_path, "aime24", other, arguments, repeats=repeats, use_cache=str(tmp_path), rerun_review=True
        )
    assert not model.requests
    assert (tmp_path / "configs/task_config.yaml").read_bytes() == config
    assert command.json("grade", tmp_path)["accuracy"] == 1


def test_a_builtins_folder_is_refused_by_rerun_review_and_graded_by_the_command(tmp_path, data, command):
    with serve(lambda request: 404 if number_asked(request) == 8 else perfect(request)) as url:
        run(
            eval_command(url, tmp_path, {"aime24": data.parent}, "--repeats", "2", "--ignore-errors"),
            cwd=tmp_path,
            EVALSCOPE_MATH_DISABLE="1",
        )
    with pytest.raises(DataError, match=r"built-in.*evalscope-math grade"):
        evaluate(perfect, tmp_path, "aime24", data, repeats=2, use_cache=str(tmp_path), rerun_review=True)
    for options in ([], ["--benchmark", "aime24", "--data", data]):
        summary = command.json("grade", tmp_path, *options)
        assert (summary["accuracy"], summary["problems"], summary["responses"], summary["missing"]) == (7 / 8, 8, 14, 2)

    # As if it had been killed before its reviews and its report.
    (tmp_path / "reports/replay/aime24.json").unlink()
    (tmp_path / "reviews/replay/aime24_default.jsonl").unlink()
    assert "--data" in command.error("grade", tmp_path)
    summary = command.json("grade", tmp_path, "--data", data)
    assert (summary["accuracy"], summary["incomplete"]) == (7 / 8, True)


def test_a_second_run_into_one_folder_does_not_mix_with_the_first(tmp_path, data, command):
    evaluate(perfect, tmp_path, "aime24", data)
    evaluate(lambda request: 404 if number_asked(request) > 2 else "0", tmp_path, "aime24", data, ignore_errors=True)
    summary = command.json("grade", tmp_path)
    assert (summary["correct"], summary["missing"]) == (0, 6)
    assert len(list(tmp_path.glob("predictions/replay/*.earlier-*"))) == 1


def test_no_key_reaches_what_we_write(tmp_path, data, command):
    folder, secret = tmp_path / "run", "sk-do-not-write"
    generation = {"temperature": 0.5, "extra_headers": {"X-Own": secret}}
    report = evaluate(perfect, folder, "aime24", data, api_key=secret, generation_config=generation)
    command("grade", folder, "--verdicts", tmp_path / "verdicts.jsonl")
    written = [
        command("report", folder, "--format", kind) for kind in ("terminal", "markdown", "csv", "latex", "json", "html")
    ]
    written += [
        path.read_text("utf-8")
        for path in (*folder.glob("evalscope_math/*/*"), *folder.glob("reviews/*/*"), tmp_path / "verdicts.jsonl")
    ]
    assert not any(secret in text for text in [*written, report.to_json_str()])
    assert "temperature=0.5" in written[0]
