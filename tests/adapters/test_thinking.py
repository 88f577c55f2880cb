"""A response that was cut off inside reasoning which the chat template opened."""

import json

import pytest
from evalscope import run_task
from replay_server import serve
from support import evaluate, number_asked, perfect, saved, task

from evalscope_math.data import DataError


def cut_off(request):
    return {"content": f"Maybe {perfect(request)}. Wait", "finish_reason": "length"}


def only_the_last_ends(request):
    return f"Hm.</think>{perfect(request)}" if number_asked(request) == 8 else cut_off(request)


@pytest.fixture
def correct(command):
    """The number of correct responses in the reviews, in EvalScope's report, and by `grade` and `report`."""

    def count(folder):
        reviews = [row["sample_score"]["score"]["value"]["acc"] for row in saved(folder, "reviews")]
        assert len(reviews) == 8
        report = json.loads((folder / "reports/replay/aime24.json").read_text("utf-8"))["metrics"][0]
        ours = [command.json("grade", folder), command.json("report", folder)["runs"][0]]
        assert ours[0] == ours[1]
        return {sum(reviews), report["num_correct"], ours[0]["correct"]}

    return count


def test_the_sign_of_thinking_may_come_last(tmp_path, eight, correct):
    assert evaluate(only_the_last_ends, tmp_path, "aime24", eight, eval_batch_size=1).score == 1 / 8
    assert correct(tmp_path) == {1}
    assert saved(tmp_path, "reviews")[0]["sample_score"]["score"]["explanation"] == "unfinished_reasoning"
    evaluate(perfect, tmp_path, "aime24", eight, use_cache=str(tmp_path), rerun_review=True)
    assert correct(tmp_path) == {1}


def test_the_sign_may_come_only_after_resuming(tmp_path, eight, correct):
    down = {8}
    with serve(lambda request: 400 if number_asked(request) in down else only_the_last_ends(request)) as url:
        run_task(task(url, tmp_path, "aime24", eight, ignore_errors=True))
        down.clear()
        run_task(task(url, tmp_path, "aime24", eight, use_cache=str(tmp_path)))
    assert correct(tmp_path) == {1}


def test_a_run_that_stopped_is_reported_in_the_light_of_the_sign(tmp_path, eight, command):
    def respond(request):
        return {7: f"Hm.</think>{perfect(request)}", 8: 400}.get(number_asked(request)) or cut_off(request)

    with pytest.raises(DataError):
        evaluate(respond, tmp_path, "aime24", eight, eval_batch_size=1)
    assert command.json("report", tmp_path)["runs"][0]["correct"] == 1


@pytest.mark.parametrize("order", [["aime24", "beyondaime"], ["beyondaime", "aime24"]])
def test_the_sign_may_come_from_another_benchmark_of_the_run(tmp_path, eight, command, order):
    def respond(request):
        return cut_off(request) if "ANSWER" in request["messages"][0]["content"] else f"Hm.</think>{perfect(request)}"

    with serve(respond) as url:
        config = task(url, tmp_path, "aime24", eight)
        config.datasets, config.dataset_args["beyondaime"] = order, {"local_path": str(eight)}
        reports = run_task(config)
    assert (reports["aime24"].score, reports["beyondaime"].score) == (0, 1)
    assert json.loads((tmp_path / "reports/replay/aime24.json").read_text("utf-8"))["metrics"][0]["score"] == 0
    assert sum(row["sample_score"]["score"]["value"]["acc"] for row in saved(tmp_path, "reviews")) == 8
    assert command.json("grade", tmp_path, "--benchmark", "aime24")["correct"] == 0


@pytest.mark.parametrize(
    ("respond", "options", "config", "expected"),
    [
        (cut_off, {}, {}, 8),
        (cut_off, {"thinking": True}, {}, 0),
        (cut_off, {}, {"extra_body": {"chat_template_kwargs": {"enable_thinking": True}}}, 0),
        (lambda request: {"reasoning_content": perfect(request), "finish_reason": "length"}, {}, {}, 0),
        (only_the_last_ends, {"thinking": False}, {}, 8),
    ],
    ids=["a base model runs on", "the option", "the template's switch", "reasoning_content", "the option says no"],
)
def test_what_else_decides_it(tmp_path, eight, correct, respond, options, config, expected):
    evaluate(respond, tmp_path, "aime24", eight, {"extra_params": options}, generation_config=config)
    assert correct(tmp_path) == {expected}


def test_a_filter_that_removes_the_reasoning_does_not_hide_that_it_ended(tmp_path, eight):
    def respond(request):
        return {"content": f"Hm.</think>{perfect(request)} and so", "finish_reason": "length"}

    arguments = {"filters": {"remove_until": "</think>"}, "extra_params": {"thinking": True}}
    assert evaluate(respond, tmp_path, "aime24", eight, arguments).score == 1
