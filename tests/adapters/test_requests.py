"""Requests that fail, and servers that limit them."""

import socket
import threading
import time
from collections import Counter
from email.utils import formatdate

import pytest
from evalscope import run_task
from replay_server import Fault, serve
from support import Recorder, eval_command, evaluate, metric, number_asked, perfect, run, saved, sums, task, write_rows

from evalscope_math.adapters.bridge import _pace, _requests
from evalscope_math.data import DataError
from evalscope_math.data.stored import saved_plans

TOO_LONG = Fault(400, "This model's maximum context length is 32768 tokens. However, you requested 32850 tokens.")
FAILURES = {
    "maximum context length is 32768.*\n.*lower max_tokens": TOO_LONG,
    "was flagged": Fault(400, "The prompt was flagged.", "content_filter"),
    "'abort'": {"content": r"So far \boxed{4}", "finish_reason": "abort"},
    "'error'": {"content": "", "finish_reason": "error"},
    "'insufficient_system_resource'": {"content": r"\boxed{4}", "finish_reason": "insufficient_system_resource"},
    "'out_of_tea' is not known": {"content": r"\boxed{4}", "finish_reason": "out_of_tea"},
}


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(_requests, "_QUICK_PAUSES", (0, 0))
    monkeypatch.setattr(_pace, "_HALF_LIFE", 0.05)


@pytest.fixture
def closed_url():
    with socket.socket() as bound:  # it holds the port, and does not listen
        bound.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound.getsockname()[1]}/v1"


@pytest.mark.parametrize(("message", "failure"), FAILURES.items(), ids=range(len(FAILURES)))
def test_a_failed_request_stops_the_run_or_is_missing_and_is_sent_again(tmp_path, eight, command, message, failure):
    failing = {2}
    model = Recorder(lambda request: failure if number_asked(request) in failing else perfect(request))
    with serve(model) as url:
        with pytest.raises(DataError, match=f"'replay' at {url} failed: .*{message}"):
            run_task(task(url, tmp_path / "stopped", "aime24", eight))
        report = run_task(task(url, tmp_path, "aime24", eight, ignore_errors=True))["aime24"]
        assert (report.score, metric(report, "missing").score, metric(report, "truncated").score) == (7 / 8, 1, 0)
        assert command.json("grade", tmp_path)["missing"] == 1
        failing.clear()
        model.requests.clear()
        assert run_task(task(url, tmp_path, "aime24", eight, use_cache=str(tmp_path)))["aime24"].score == 1
    assert list(map(number_asked, model.requests)) == [2]


@pytest.mark.parametrize("reason", ["repetition", {"type": "length"}, "model_context_window_exceeded", "model_length"])
def test_other_words_for_cut_off(tmp_path, eight, command, reason):
    report = evaluate(lambda _: {"content": "It is 2", "finish_reason": reason}, tmp_path, "aime24", eight, limit=1)
    assert (report.score, metric(report, "truncated").score, command.json("grade", tmp_path)["truncated"]) == (0, 1, 1)


def test_the_cure_for_a_limit_that_does_not_fit_works_in_the_same_folder(tmp_path, eight):
    with serve(perfect, models={"replay": 32768}) as url:
        with pytest.raises(DataError, match="lower max_tokens"):
            run_task(task(url, tmp_path, "aime24", eight, generation_config={"max_tokens": 32768}))
        assert not saved(tmp_path, "predictions")
        cured = task(url, tmp_path, "aime24", eight, generation_config={"max_tokens": 30000}, use_cache=str(tmp_path))
        assert run_task(cured)["aime24"].score == 1


def rejects_long_prompts(first_reply):
    """The prompts from the fifth on leave no room for 1,000 tokens."""

    def respond(request):
        if number_asked(request) > 4 and request.get("max_tokens") == 1000:
            return TOO_LONG
        return {"content": perfect(request), "tokens": 100} | (first_reply if number_asked(request) == 1 else {})

    return Recorder(respond)


def with_limit(url, folder, data, limit, **options):
    config = {"max_tokens": limit, "temperature": 0.6}
    return task(url, folder, "aime24", data, generation_config=config, eval_batch_size=1, **options)


@pytest.mark.parametrize("limit", [700, 900, 2000, None])
def test_a_run_goes_on_with_a_limit_that_makes_no_difference_to_its_saved_responses(tmp_path, eight, limit):
    model = rejects_long_prompts({"tokens": 699})
    with serve(model) as url:
        with pytest.raises(DataError, match=r"max_tokens of 700 or more.*--rerun-review"):
            run_task(with_limit(url, tmp_path, eight, 1000))
        resume = {"use_cache": str(tmp_path), "rerun_review": True}
        with pytest.raises(DataError, match="max_tokens was 1000 and is 699"):
            run_task(with_limit(url, tmp_path, eight, 699, **resume))
        assert run_task(with_limit(url, tmp_path, eight, limit, **resume))["aime24"].score == 1
    assert list(map(number_asked, model.requests)) == [1, 2, 3, 4, 5, 5, 6, 7, 8]
    assert saved_plans(tmp_path)[0].protocol.sampling.get("max_tokens") == limit


@pytest.mark.parametrize("first_reply", [{"tokens": 1000, "finish_reason": "length"}, {"tokens": 0}])
def test_another_limit_needs_a_new_run_once_a_response_may_have_met_the_old(tmp_path, eight, first_reply):
    with serve(rejects_long_prompts(first_reply)) as url:
        with pytest.raises(DataError, match="Another max_tokens needs a new run"):
            run_task(with_limit(url, tmp_path, eight, 1000))
        for limit in (900, 2000):
            with pytest.raises(DataError, match="max_tokens was 1000"):
                run_task(with_limit(url, tmp_path, eight, limit, use_cache=str(tmp_path), rerun_review=True))


def test_a_run_that_ignores_rejections_says_how_another_limit_finishes_it(tmp_path, eight):
    with serve(rejects_long_prompts({})) as url:
        run_task(with_limit(url, tmp_path, eight, 1000, ignore_errors=True))
    assert "max_tokens of 101 or more" in (tmp_path / "logs/eval_log.log").read_text("utf-8")


def test_another_benchmark_keeps_evalscopes_behaviour(tmp_path, eight):
    model = Recorder(lambda request: TOO_LONG if number_asked(request) == 1 else perfect(request))
    with serve(model) as url:
        options = {"generation_config": {"seed": 7, "min_p": 0.1}, "repeats": 2, "limit": 2, "ignore_errors": True}
        config = task(url, tmp_path, "aime24", eight, {"extra_params": {"max_tokens": 50}}, **options)
        config.datasets.append("aime25_builtin")
        config.dataset_args["aime25_builtin"] = {"local_path": str(eight.parent)}
        reports = run_task(config)
    assert metric(reports["aime24"], "missing").score == 2
    assert reports["aime25_builtin"].execution_summary.errored == 0
    sent = [(request["seed"], request.get("min_p"), request.get("max_tokens")) for request in model.requests]
    assert sent[4:] == [(7, None, None)] * 4


@pytest.mark.parametrize("ignore_errors", [False, True])
def test_a_wrong_url_or_model_stops_even_a_run_that_ignores_errors(tmp_path, eight, closed_url, ignore_errors):
    with pytest.raises(DataError, match=f"'replay' at {closed_url} failed: no connection"):
        run_task(task(closed_url, tmp_path, "aime24", eight, ignore_errors=ignore_errors))
    with serve(perfect, models={"Qwen/Qwen3-8B": None}) as url, pytest.raises(DataError, match="has 'Qwen/Qwen3-8B'"):
        run_task(task(url, tmp_path, "aime24", eight, ignore_errors=ignore_errors))


@pytest.mark.parametrize("ignore_errors", [False, True])
def test_a_url_without_its_path(tmp_path, eight, ignore_errors):
    with serve(perfect) as url, pytest.raises(DataError, match="usually ends in /v1"):
        run_task(task(url.removesuffix("/v1"), tmp_path, "aime24", eight, ignore_errors=ignore_errors))


@pytest.mark.parametrize("status", [403, 404])
def test_a_refusal_that_comes_back_first_is_not_taken_for_a_wrong_endpoint(tmp_path, eight, status):
    def respond(request):
        if number_asked(request) == 1:
            return status
        time.sleep(1)
        return perfect(request)

    assert evaluate(respond, tmp_path, "aime24", eight, ignore_errors=True).score == 7 / 8


def test_the_command_ends_in_a_few_lines_without_a_traceback(tmp_path, eight, closed_url):
    for path, cause in ((eight, f"'replay' at {closed_url} failed: no connection"), ("no.jsonl", "no such file")):
        done = run(eval_command(closed_url, tmp_path, {"aime24": path}), cwd=tmp_path, check=False)
        lines = [line for line in (done.stdout + done.stderr).splitlines() if line.strip()]
        assert done.returncode == 1
        assert "Traceback" not in done.stderr
        assert len(lines) <= 20
        assert cause in "".join(done.stderr.splitlines()[-3:])


@pytest.mark.parametrize("ignore_errors", [False, True])
@pytest.mark.parametrize(
    ("fault", "cure"),
    [
        (Fault(401, "Incorrect API key provided: sk-do-not-write."), "--api-key"),
        (Fault(429, "You exceeded your current quota.", "insufficient_quota"), "used up"),
        (Fault(402, "Insufficient Balance"), "used up"),
    ],
)
def test_a_wrong_key_or_an_empty_account_is_not_tried_again(tmp_path, eight, fault, cure, ignore_errors):
    model = Recorder(lambda _: fault)
    with pytest.raises(DataError, match=cure) as raised:
        evaluate(model, tmp_path, "aime24", eight, api_key="sk-do-not-write", ignore_errors=ignore_errors)
    assert max(Counter(map(number_asked, model.requests)).values()) == 1
    assert "sk-do-not-write" not in str(raised.value) + (tmp_path / "logs/eval_log.log").read_text("utf-8")


@pytest.mark.parametrize(
    "fault",
    [
        Fault(429, "Rate limit reached."),
        Fault(429, "Rate limit reached.", retry_after=0),
        Fault(429, "You exceeded your current quota. Please retry in 20s."),
    ],
)
def test_a_rate_limit_outlasts_every_count_of_retries_and_loses_nothing(tmp_path, eight, quick, fault):
    model = Recorder(lambda request: fault if len(model.requests) <= 30 else perfect(request))
    assert evaluate(model, tmp_path, "aime24", eight, limit=1, generation_config={"retries": 1}).score == 1


@pytest.mark.parametrize(
    "header", [lambda: 1, lambda: formatdate(time.time() + 2, usegmt=True)], ids=["number", "date"]
)
def test_retry_after_is_obeyed(tmp_path, eight, header):
    times = []

    def respond(request):
        times.append(time.monotonic())
        return perfect(request) if times[1:] else Fault(429, retry_after=header())

    evaluate(respond, tmp_path, "aime24", eight, limit=1)
    assert times[1] - times[0] >= 0.99


def test_a_limit_until_tomorrow_stops_the_run(tmp_path, eight):
    with pytest.raises(DataError, match="requests per day"):
        evaluate(lambda _: Fault(429, "Limit of requests per day.", retry_after=50_000), tmp_path, "aime24", eight)


def test_256_requests_are_out_at_once_and_do_not_hammer_a_server_that_refuses_them(tmp_path):
    data, together, refused = write_rows(tmp_path / "sums.jsonl", sums(256)), threading.Barrier(256), []

    def respond(request):
        if len(refused) < 256:
            together.wait(120)
            refused.append(time.monotonic())
            together.wait(120)
            return Fault(429)
        if time.monotonic() < refused[0] + 2:
            refused.append(time.monotonic())
            return Fault(429)
        return perfect(request)

    report = evaluate(respond, tmp_path, "beyondaime", data, eval_batch_size=256)
    assert (report.score, report.num) == (1, 256)
    assert len(refused) < 2 * 256


def test_a_low_limit_on_open_files_does_not_cap_the_requests_at_once(tmp_path):
    data, together = write_rows(tmp_path / "sums.jsonl", sums(100)), threading.Barrier(100)

    def respond(request):
        together.wait(60)
        return perfect(request)

    with serve(respond) as url:
        command = eval_command(url, tmp_path, {"aime24": data}, "--eval-batch-size", "100")
        done = run(["sh", "-c", 'ulimit -Sn 64 && exec "$@"', "sh", *command], cwd=tmp_path)
    assert "100 of 100 correct" in done.stderr


def test_a_request_that_fails_releases_those_that_wait(tmp_path, eight):
    def respond(request):
        if number_asked(request) < 8:
            return Fault(429, retry_after=3000)
        time.sleep(0.3)
        return TOO_LONG

    with pytest.raises(DataError, match="maximum context"):
        evaluate(respond, tmp_path, "aime24", eight)


def test_once_a_server_is_down_the_rest_are_tried_once(tmp_path, eight, quick):
    model = Recorder(lambda request: 500 if number_asked(request) > 2 else perfect(request))
    options = {"generation_config": {"retries": 2, "retry_interval": 0}, "eval_batch_size": 1, "ignore_errors": True}
    assert metric(evaluate(model, tmp_path, "aime24", eight, **options), "missing").score == 6
    assert list(map(number_asked, model.requests)) == [1, 2, 3, 3, 3, 3, 4, 5, 6, 7, 8]


def test_a_response_may_take_longer_than_the_clients_time_out_but_not_than_the_users(
    tmp_path, eight, quick, monkeypatch
):
    import openai

    def slow(request):
        time.sleep(0.5)
        return perfect(request)

    monkeypatch.setattr(openai._base_client, "DEFAULT_TIMEOUT", openai.Timeout(0.1))
    assert evaluate(slow, tmp_path, "aime24", eight, limit=1).score == 1
    with pytest.raises(DataError, match="Raise the generation config's timeout"):
        evaluate(slow, tmp_path, "aime24", eight, limit=1, generation_config={"timeout": 0.1, "retries": 1})
