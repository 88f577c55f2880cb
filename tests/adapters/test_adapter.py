"""Samples, templates, scoring, and what users pass to the built-ins."""

import json
import threading

import pytest
from evalscope.api.registry import get_benchmark
from replay_server import serve
from support import (
    SAMPLES,
    Recorder,
    evaluate,
    metric,
    number_asked,
    perfect,
    sample_replay,
    saved,
    subsets,
    sums,
    task,
    write_rows,
)

from evalscope_math.data import DataError

MATH = SAMPLES / "math_500.jsonl"


@pytest.fixture
def data(tmp_path):
    return write_rows(tmp_path / "sums.jsonl", sums(6))


def load(name, path, arguments=None, **options):
    return get_benchmark(name, task("http://127.0.0.1:9/v1", "unused", name, path, arguments, **options)).load_dataset()


def prompt(name, path, arguments=None):
    return next(iter(load(name, path, arguments).values()))[0].input[-1].text


def tool_call(arguments):
    return {
        "content": None,
        "tool_calls": [{"id": "1", "type": "function", "function": {"name": "submit_answer", "arguments": arguments}}],
    }


def test_samples():
    math, aime = load("math_500", MATH), load("aime24", SAMPLES / "aime24.jsonl")
    assert list(math.keys()) == [f"Level {level}" for level in range(1, 6)]
    sample = math["Level 2"][0]
    assert (sample.target, sample.subset_key) == ("-7, 4", "Level 2")
    assert {"problem_id": "sample/3", "subject": "Algebra"}.items() <= sample.metadata.items()
    assert {"problem_id": "2024-II-7", "contest": "AIME II", "number": 7}.items() <= aime["default"][1].metadata.items()


def test_default_templates(data):
    builtin = get_benchmark("math_500_builtin").prompt_template
    assert prompt("beyondaime", write_rows(data, sums(1))) == builtin.format(question="What is 1 + 1?")
    assert prompt("math_500", MATH).endswith(builtin.format(question=""))
    assert "ANSWER: $ANSWER" in prompt("aime24", data)


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        (r"{question} Use \boxed{}.", r"What is 1 + 1? Use \boxed{}."),
        (r"{question} Use \boxed{{}}.", r"What is 1 + 1? Use \boxed{}."),
        (r"Like \boxed{\frac{a}{2}}: {question}", r"Like \boxed{\frac{a}{2}}: What is 1 + 1?"),
    ],
)
def test_own_prompts(data, template, expected):
    system, user = load("aime24", data, {"prompt_template": template, "system_prompt": r"End in \boxed{}."})["default"][
        0
    ].input
    assert (system.text, user.text) == (r"End in \boxed{}.", expected)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ({"subset_list": ["Level 1", "level2"]}, {}, "level2"),
        ({"subset_list": []}, {}, "zero samples"),
        ({}, {"limit": 0.01}, "zero samples"),
        ({"prompt_template": "Solve it."}, {}, "must contain"),
        ({"extra_params": {"template": "box"}}, {}, "box"),
        ({"extra_params": {"digits": 0}}, {}, "digits"),
        ({"extra_params": {"strict": "false"}}, {}, "strict"),
        ({"local_path": "no/such.jsonl"}, {}, "no such file"),
        ({"local_path": ""}, {}, "empty"),
    ],
)
def test_a_bad_setting_stops_the_run_before_any_request(tmp_path, arguments, options, message):
    model = Recorder(perfect)
    with pytest.raises(ValueError, match=message):
        evaluate(model, tmp_path, "math_500", MATH, arguments, **options)
    assert not model.requests


def test_bad_data_in_a_later_benchmark_stops_the_first_too(tmp_path, data):
    from evalscope import run_task

    model = Recorder(perfect)
    with serve(model) as url:
        config = task(url, tmp_path, "aime24", data)
        config.datasets.append("beyondaime")
        config.dataset_args["beyondaime"] = {
            "local_path": str(write_rows(tmp_path / "bad.jsonl", sums(2, answer="1/2")))
        }
        with pytest.raises(DataError, match=r"bad\.jsonl, line 1: the gold '1/2' is not an integer"):
            run_task(config)
    assert not model.requests


def test_the_data_folder_is_left_alone(tmp_path):
    folder = write_rows(tmp_path / "data" / "test.jsonl", sums(2)).parent
    (folder / "dataset_infos.json").write_text("{}")
    assert evaluate(perfect, tmp_path / "run", "aime24", folder).score == 1
    assert sorted(path.name for path in folder.iterdir()) == ["dataset_infos.json", "test.jsonl"]


def test_the_review_holds_the_text_the_answer_and_the_reason(tmp_path, data):
    text = "  First,\n\n$$\nANSWER: 004\n$$ \n"
    evaluate(lambda _: text, tmp_path, "aime24", data, limit=2)
    scores = [row["sample_score"]["score"] for row in saved(tmp_path, "reviews")]
    assert [(score["prediction"], score["extracted_prediction"], score["metadata"]["reason"]) for score in scores] == [
        (text, "004", "different"),
        (text, "004", "equal"),
    ]


def test_submit_answer(tmp_path, data):
    replies = {
        1: tool_call('{"answer": 2}'),
        2: tool_call(r'{"answer": "\frac{8}{2}"}'),
        3: tool_call(r'{"answer": "\sqrt{36}"}'),
        4: "No tool needed: the answer is 8.",
        5: {**tool_call('{"answer": "11"}'), "content": r"\boxed{10}"},
        6: tool_call("{}"),
    }
    model = Recorder(lambda request: replies[number_asked(request)])
    arguments = {"extra_params": {"template": "submit_answer"}}
    for options in ({}, {"use_cache": str(tmp_path), "rerun_review": True}):
        with serve(model) as url:
            from evalscope import run_task

            run_task(task(url, tmp_path, "aime24", data, arguments, **options))
        assert [row["sample_score"]["score"]["value"]["acc"] for row in saved(tmp_path, "reviews")] == [
            1,
            1,
            1,
            1,
            0,
            0,
        ]
    assert [[tool["function"]["name"] for tool in request["tools"]] for request in model.requests] == [
        ["submit_answer"]
    ] * 6


def test_strict_digits_and_the_problem_reach_the_grader(tmp_path):
    scores = [
        evaluate(sample_replay(), tmp_path / str(number), "math_500", MATH, {"extra_params": options}).score
        for number, options in enumerate([{}, {"strict": True}, {"digits": 3}])
    ]
    assert scores == [0.7, 0.6, 0.8]
    assert "question_repeated" in {
        row["sample_score"]["score"]["explanation"] for row in saved(tmp_path / "0", "reviews")
    }


def test_limit_is_per_level(tmp_path):
    assert [
        subset.num
        for subset in subsets(evaluate(sample_replay(), tmp_path, "math_500", MATH, limit=1).primary_metric).values()
    ] == [1] * 5


def test_subset_list(tmp_path):
    report = evaluate(sample_replay(), tmp_path, "math_500", MATH, {"subset_list": ["Level 3", "Level 4"]})
    assert {name: subset.score for name, subset in subsets(report.primary_metric).items()} == {
        "Level 3": 1,
        "Level 4": 0.5,
    }


def test_repeats_and_the_generation_config(tmp_path, data):
    model = Recorder(perfect)
    report = evaluate(
        model, tmp_path, "aime24", data, repeats=3, generation_config={"temperature": 0.7, "max_tokens": 99}
    )
    assert (report.num, len(model.requests)) == (18, 18)
    assert {(request["temperature"], request["max_tokens"]) for request in model.requests} == {(0.7, 99)}
    assert "temperature 0" not in (tmp_path / "logs/eval_log.log").read_text("utf-8")


def test_eval_batch_size(tmp_path, data):
    together = threading.Barrier(3)

    def respond(request):
        together.wait(30)
        return perfect(request)

    assert evaluate(respond, tmp_path, "aime24", data, eval_batch_size=3).score == 1


def test_shuffle_picks_what_the_builtin_picks(tmp_path):
    folder = write_rows(tmp_path / "test.jsonl", [{**row, "answer": str(row["answer"])} for row in sums(20)]).parent
    ours, builtin = (
        [sample.target for sample in load(name, folder, {"shuffle": True}, limit=5)["default"]]
        for name in ("aime24", "aime24_builtin")
    )
    assert ours == builtin != ["2", "4", "6", "8", "10"]


def test_filters(tmp_path, data):
    def respond(request):
        return rf"RESULT<{2 * number_asked(request)}> and \boxed{{0}}"

    assert evaluate(respond, tmp_path / "plain", "aime24", data).score == 0
    filters = {"regex": {"regex_pattern": r"RESULT<(\d+)>"}}
    assert evaluate(respond, tmp_path / "filtered", "aime24", data, {"filters": filters}).score == 1


@pytest.mark.parametrize("aggregation", ["mean_and_pass_at_k", "mean_and_vote_at_k", "mean_and_pass_hat_k"])
def test_aggregation(tmp_path, data, aggregation):
    report = evaluate(perfect, tmp_path, "aime24", data, {"aggregation": aggregation}, repeats=2)
    assert report.primary_metric.identity.aggregation == "mean"
    assert metric(report, "accuracy", k=2).identity.aggregation == aggregation.removeprefix("mean_and_")


@pytest.mark.parametrize(("strategy", "calls"), [("llm_recall", 2), ("llm", 6)])
def test_the_llm_judge(tmp_path, data, command, strategy, calls):
    judge = Recorder(lambda _: json.dumps({"reasoning": "", "verdict": "A"}))
    with serve(judge) as url:
        settings = {"strategy": strategy, "models": [{"model_id": "judge", "api_url": url, "api_key": "none"}]}
        report = evaluate(
            lambda request: perfect(request) if number_asked(request) > 2 else "0",
            tmp_path,
            "aime24",
            data,
            judge=settings,
        )
    assert (report.score, len(judge.requests)) == (1, calls)
    assert command.json("report", tmp_path)["runs"][0]["reasons"] == {"equal": 4, "judge": 2}
    assert command.json("grade", tmp_path)["correct"] == 4


def test_a_judge_that_never_answers_is_pointed_out(tmp_path, data, command):
    with serve(lambda _: 400) as url:
        settings = {"strategy": "llm", "models": [{"model_id": "judge", "api_url": url, "api_key": "none"}]}
        report = evaluate(perfect, tmp_path, "aime24", data, judge=settings, limit=2)
    assert "no verdict on 2 responses" in report.analysis
    assert "no verdict on 2 responses" in command("report", tmp_path)
