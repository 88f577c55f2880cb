"""Two runs never share a folder, and one folder never mixes two runs."""

import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import pytest
from evalscope import run_task
from replay_server import serve
from support import (
    ROOT,
    SAMPLES,
    Recorder,
    eval_command,
    evaluate,
    metric,
    number_asked,
    perfect,
    run,
    sample_replay,
    saved,
    task,
)

from evalscope_math.data import DataError
from evalscope_math.data.stored import planned_responses, saved_plans
from evalscope_math.grading import GRADER_VERSION

STORED = ROOT / "tests" / "stored" / "version_1"
MATH = SAMPLES / "math_500.jsonl"


def results(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.parent.name != "logs"}


def test_runs_that_start_in_the_same_second_get_a_folder_each(tmp_path, eight, command, monkeypatch):
    monkeypatch.setattr("evalscope.run.current_time", lambda: datetime(2026, 1, 2, 3, 4, 5))
    with serve(perfect) as good, serve(lambda _: "0") as bad:
        configs = [task(url, tmp_path / "runs", "aime24", eight, no_timestamp=False) for url in (good, bad, good)]
        run_task(configs)
    assert [Path(config.work_dir).name.removeprefix("20260102_030405") for config in configs] == ["", "_2", "_3"]
    assert [command.json("grade", config.work_dir)["accuracy"] for config in configs] == [1, 0, 1]


def test_a_run_of_another_benchmark_keeps_out_of_our_folder(tmp_path, eight, monkeypatch):
    monkeypatch.setattr("evalscope.run.current_time", lambda: datetime(2026, 1, 2, 3, 4, 5))
    with serve(perfect) as url:
        names = ("aime24", "aime25_builtin")
        configs = [task(url, tmp_path / "runs", name, eight.parent, no_timestamp=False, limit=1) for name in names]
        run_task(configs)
    assert [Path(config.work_dir).name.removeprefix("20260102_030405") for config in configs] == ["", "_2"]


def test_a_second_command_cannot_write_to_a_folder_in_use(tmp_path, eight, command):
    started, released = threading.Event(), threading.Event()

    def respond(request):
        started.set()
        released.wait(300)
        return perfect(request)

    with serve(lambda _: "0") as url, ThreadPoolExecutor() as pool:
        first = pool.submit(evaluate, respond, tmp_path, "aime24", eight)
        assert started.wait(120)
        second = run(eval_command(url, tmp_path, {"aime24": eight}), cwd=tmp_path, check=False)
        released.set()
    assert second.returncode == 1
    assert (tmp_path / "logs/eval_log.log").read_text("utf-8").count("Running with native backend") == 1
    assert "another run is writing" in second.stderr.splitlines()[-1]
    assert first.result().score == command.json("grade", tmp_path)["accuracy"] == 1


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ({}, {"model": "unsloth/Qwen3-8B"}, "from the model 'Qwen/Qwen3-8B', not 'unsloth/Qwen3-8B'"),
        ({"system_prompt": "Be brief."}, {}, "another system prompt"),
        ({}, {"generation_config": {"temperature": 1.0}}, "temperature was 0.6 and is 1.0"),
        ({"extra_params": {"max_tokens": 9}}, {}, "max_tokens was unset and is 9"),
        ({"subset_list": ["Level 3"]}, {}, "has 10 problems"),
    ],
)
def test_rerun_review_refuses_to_mix_runs(tmp_path, arguments, options, message):
    first = {"model": "Qwen/Qwen3-8B", "generation_config": {"temperature": 0.6}, "eval_batch_size": 1}
    replay = sample_replay()
    model = Recorder(lambda request: 400 if len(model.requests) == 1 else replay(request))
    evaluate(model, tmp_path, "math_500", MATH, ignore_errors=True, **first)
    before = results(tmp_path)
    with pytest.raises(DataError, match=message):
        evaluate(
            model, tmp_path, "math_500", MATH, arguments, use_cache=str(tmp_path), rerun_review=True, **first | options
        )
    assert (len(model.requests), results(tmp_path)) == (10, before)


def test_regrading_keeps_the_settings_that_were_sent_and_a_run_may_grow(tmp_path, eight, command):
    model, again = Recorder(perfect), {"use_cache": str(tmp_path), "rerun_review": True}
    evaluate(model, tmp_path, "aime24", eight, limit=3, generation_config={"temperature": 0.6})
    evaluate(model, tmp_path, "aime24", eight, limit=3, **again)
    assert command.json("grade", tmp_path)["protocol"]["sampling"] == {"temperature": 0.6}
    with pytest.raises(DataError, match="sampled otherwise"):
        evaluate(model, tmp_path, "aime24", eight, **again)
    assert evaluate(model, tmp_path, "aime24", eight, generation_config={"temperature": 0.6}, **again).num == 8
    assert sorted(map(number_asked, model.requests)) == list(range(1, 9))


def test_a_model_id_with_a_slash(tmp_path, eight, command):
    evaluate(perfect, tmp_path, "aime24", eight, model_id="Qwen/Qwen3-8B")
    assert [(one["model"], one["accuracy"]) for one in command.json("report", tmp_path)["runs"]] == [
        ("Qwen/Qwen3-8B", 1)
    ]
    with pytest.raises(DataError, match="outside the run's folder"):
        evaluate(perfect, tmp_path, "aime24", eight, model_id=str(tmp_path / "step_100"))


def test_a_kept_verdict_comes_with_its_response(tmp_path, eight):
    evaluate(lambda _: {"content": r"Hm.</think>\boxed{2}", "tokens": 7}, tmp_path, "aime24", eight, limit=1)
    (plan,) = saved_plans(tmp_path)
    (entry,) = planned_responses(tmp_path, plan, keep_verdicts=True).responses
    assert (entry.outcome.tokens, entry.outcome.rule, entry.outcome.reasoned) == (7, "box", True)
    assert entry.response.text == r"Hm.</think>\boxed{2}"
    assert {"tokens", "rule", "doubtful"} < saved(tmp_path, "reviews")[0]["sample_score"]["score"]["metadata"].keys()


def resume_stored(model, folder, names, **options):
    with serve(model) as url:
        config = task(url, folder, names[0], None, model="org/replay", use_cache=str(folder), **options)
        config.datasets = names
        config.dataset_args = {name: {"local_path": str(STORED / f"{name}.jsonl")} for name in names}
        return run_task(config)


AS_STORED = {"repeats": 2, "generation_config": {"temperature": 0.6, "min_p": 0.05, "max_tokens": 1000}}


def test_a_folder_of_version_1_opens_and_is_regraded_without_a_request(tmp_path, command):
    folder, model = shutil.copytree(STORED / "run", tmp_path / "run"), Recorder(perfect)
    assert [(plan.benchmark, plan.requests) for plan in saved_plans(folder)] == [("aime24", 6), ("math_500", 20)]
    kept = command.json("report", folder)["runs"]
    assert {one["protocol"]["grader"] for one in kept} == {"evalscope-math 0.1.0, grader 1"}
    assert kept[1]["correct"] == json.loads((STORED / "summary.json").read_text("utf-8"))["correct"]

    reports = resume_stored(model, folder, ["math_500", "aime24"], rerun_review=True, **AS_STORED)
    assert not model.requests
    for before, after in zip(kept, command.json("report", folder)["runs"], strict=True):
        assert after == command.json("grade", folder, "--benchmark", after["benchmark"])
        assert after["protocol"]["grader"].endswith(f"grader {GRADER_VERSION}")
        assert (
            after["protocol"]["sampling"] == before["protocol"]["sampling"] == {"temperature": 0.6, "max_tokens": 1000}
        )
        assert reports[after["benchmark"]].score == round(after["accuracy"], 4)


def test_a_run_of_version_1_goes_on_as_it_began(tmp_path):
    folder, model = shutil.copytree(STORED / "run", tmp_path / "run"), Recorder(lambda _: "0")
    predictions = folder / "predictions/replay/aime24_default.jsonl"
    for _ in range(2):
        predictions.write_text("".join(predictions.read_text("utf-8").splitlines(keepends=True)[:-1]), "utf-8")
        assert resume_stored(model, folder, ["aime24"], rerun_review=True, **AS_STORED)["aime24"].num == 6
    assert [request.keys() - {"model", "messages"} for request in model.requests] == [{"temperature", "max_tokens"}] * 2


@pytest.mark.parametrize("rerun_review", [False, True])
def test_a_rejection_that_version_1_saved_as_a_response_is_missing_and_is_sent_again(tmp_path, command, rerun_review):
    folder, model = shutil.copytree(STORED / "run_with_a_rejection", tmp_path / "run"), Recorder(lambda _: "ANSWER: 1")
    for summary in (command.json("grade", folder), command.json("report", folder)["runs"][0]):
        assert (summary["correct"], summary["missing"], summary["truncated"]) == (1, 1, 0)
    options = {"generation_config": {"max_tokens": 32768}, "rerun_review": rerun_review}
    report = resume_stored(model, folder, ["aime24"], **options)["aime24"]
    assert ["7^{100}" in request["messages"][0]["content"] for request in model.requests] == [True]
    assert (report.score, metric(report, "missing").score) == (0.6667, 0)
    assert [len(saved(folder, kind)) for kind in ("predictions", "reviews")] == [3, 3]


def test_a_regrading_that_fails_does_not_pass_old_verdicts_off_as_new(tmp_path, command):
    folder = shutil.copytree(STORED / "run_with_a_rejection", tmp_path / "run")
    reviews = folder / "reviews/replay/aime24_default.jsonl"
    reviews.write_text(reviews.read_text("utf-8").replace('"acc": 0.0', '"acc": 1.0'), "utf-8")
    with pytest.raises(DataError, match="HTTP 400"):
        resume_stored(lambda _: 400, folder, ["aime24"], generation_config={"max_tokens": 32768})
    assert command.json("report", folder)["runs"][0] == command.json("grade", folder)
