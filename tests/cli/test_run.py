"""`evalscope-math run` and `recipes`, against a loopback server."""

import json
import os
import socket
from collections import Counter
from itertools import count

import pytest
from replay_server import Fault, replay, serve
from support import PROGRAMS, Recorder, number_asked, perfect, read_rows, run, sums, write_rows

from evalscope_math.adapters.recipes import recipe_names

MODEL = "deepseek-ai/DeepSeek-R1-Distill-Qwen-7B"  # published on AIME 2024: 55.5%


@pytest.fixture
def arguments(tmp_path):
    """A recipe on a stand-in for AIME 2024, of the same size."""
    data = json.dumps({"aime24": {"local_path": str(write_rows(tmp_path / "data.jsonl", sums(30)))}})

    def build(url, *more, recipe="deepseek-r1", model=MODEL):
        where = ["--work-dir", tmp_path / "run", "--no-timestamp", "--datasets", "aime24", "--dataset-args", data]
        return ["run", "--recipe", recipe, "--model", model, "--api-url", url, *where, *more]

    return build


def right_at(period, rights):
    """A thinking model that is right in `rights` of every `period` responses to a problem."""
    turns = {number: count() for number in range(1, 31)}

    def respond(request):
        is_right = next(turns[number_asked(request)]) % period < rights
        return "Hmm.</think>" + (perfect(request) if is_right else r"\boxed{999}")

    return respond


def test_a_gap_within_noise(command, arguments, tmp_path):
    with serve(right_at(2, 1), models={MODEL: 131072}) as url:
        printed = command(*arguments(url, "--repeats", "4"))
    assert "In all 120 requests, 256 at once" in printed
    assert "context of 131,072 tokens is long enough" in printed
    # One pass has a variance of (1/3) / 30, and the maker made 64: 1.96 * sqrt(1/90 * (1/4 + 1/64)) = 10.6.
    assert ["AIME", "2024", "(avg@4)", "50.0", "55.5", "-5.5", "±10.7"] in map(str.split, printed.splitlines())
    assert "5.5 points below the maker's (github.com/deepseek-ai/DeepSeek-R1), which is within run-to-run" in printed
    protocol = command.json("grade", tmp_path / "run")["protocol"]
    assert protocol["recipe"] == "deepseek-r1, except repeats (recipe: 64)"


def test_a_larger_gap_lists_its_causes(command, arguments):
    def respond(request):
        number = number_asked(request)
        if number <= 12:
            return {"content": f"Perhaps {perfect(request)}, but", "finish_reason": "length"}
        if number <= 15:
            return Fault(400, "refused")
        return "Hmm.</think>" + ("I give up." if number <= 21 else perfect(request))

    with serve(respond) as url:
        printed = command(*arguments(url, "--repeats", "2", "--ignore-errors", "--generation-config", "top_p=0.5"))
    assert "25.5 points below the maker's" in printed and "more than run-to-run noise explains" in printed
    assert "cut off: 24 of 60 responses, up to 40.0 points" in printed
    assert "no answer: 12 of 60 responses, up to 20.0 points" in printed
    assert "missing: 6 of 60 responses, up to 10.0 points" in printed
    assert "differ from the recipe deepseek-r1, by an unknown amount: top_p (recipe: 0.95)\n" in printed


def test_settings_are_held_against_the_makers_recipe_whichever_ran(command, arguments):
    with serve(right_at(2, 1)) as url:
        printed = command(*arguments(url, "--repeats", "2", recipe="reasoning", model="Qwen/Qwen3-8B"))
        assert "differ from the recipe qwen3-thinking" in printed
        assert "max_tokens (recipe: 38912), top_k (recipe: 20)" in printed
        printed = command(*arguments(url, "--repeats", "2", "--published-as", "Skywork-OR1-32B"))
        assert "the maker's protocol, for which we have no recipe" in printed


def test_a_gap_that_rests_on_the_makers_unstated_samples_is_left_open(command, arguments, tmp_path):
    with serve(right_at(4, 3)) as url:
        printed = command(*arguments(url, "--repeats", "16", recipe="seed-oss", model="Seed-OSS-36B-Instruct"))
    # One pass has a variance of 0.2 / 30, so against one sample the noise is 1.96 * sqrt(1/150 * (1/16 + 1)) = 16.5.
    assert "16.7 points below" in printed and "more than run-to-run noise explains." in printed
    with serve(right_at(5, 4)) as url:
        again = arguments(
            url, "--repeats", "5", "--work-dir", tmp_path / "again", recipe="seed-oss", model="Seed-OSS-36B-Instruct"
        )
        printed = command(*again)
    assert "11.7 points below" in printed and "noise explains." not in printed
    assert "if the maker drew 32 responses a problem, but not if it drew one (±17.6)" in printed


def test_one_response_a_problem_cannot_measure_the_noise(command, arguments):
    with serve(lambda request: perfect(request) if number_asked(request) <= 15 else r"\boxed{0}") as url:
        assert "may be within run-to-run noise" in command(*arguments(url, "--repeats", "1"))


def test_a_partial_run_is_not_set_beside_the_published_score(command, arguments):
    with serve(perfect) as url:
        printed = command(*arguments(url, "--limit", "2", "--repeats", "2"))
    assert "In all 4 requests" in printed and "100.0‡" in printed and "55.5" not in printed


def test_only_the_very_model_gets_the_makers_score(command, arguments):
    with serve(perfect) as url:
        tuned = arguments(url, "--repeats", "1", model=f"{MODEL}-AWQ")
        assert "55.5" not in (printed := command(*tuned)) and "--published-as" in printed
        assert "55.5" in command(*tuned, "--published-as", "deepseek-r1-distill-qwen-7b")
        assert "Qwen3-8B" in command.error(*tuned, "--published-as", "qwen")
        assert "29.1" in command(*arguments(url, "--repeats", "1", recipe="qwen3-non-thinking", model="Qwen/Qwen3-8B"))


def test_a_broken_run_is_resumed(command, arguments, tmp_path):
    refused = {7}
    server = Recorder(lambda request: Fault(400) if number_asked(request) in refused else perfect(request))
    with serve(server) as url:
        command(*arguments(url, "--repeats", "2", "--ignore-errors"))
        refused.clear()
        printed = command(*arguments(url, "--repeats", "2", "--use-cache", tmp_path / "run"))
    assert list(map(number_asked, server.requests[60:])) == [7, 7]
    assert "44.5 points above" in printed


def test_responses_sampled_otherwise_never_get_a_recipes_name(command, arguments, tmp_path):
    again = ["--repeats", "1", "--use-cache", tmp_path / "run", "--rerun-review"]
    with serve(perfect) as url:
        command(*arguments(url, "--repeats", "1"))
        assert "top_k was unset and is 40" in command.error(*arguments(url, *again, recipe="qwq"))
        assert "100.0" in command(*arguments(url, *again))
    assert command.json("grade", tmp_path / "run")["protocol"]["recipe"].startswith("deepseek-r1")


@pytest.mark.parametrize(
    ("models", "message"),
    [({"other": None}, "only 'other'"), ({MODEL: 32768}, "do not fit the server's context of 32,768")],
)
def test_the_checks_come_before_any_request(command, arguments, tmp_path, models, message):
    with serve(server := Recorder(perfect), models=models) as url:
        assert message in command.error(*arguments(url))
    assert not server.requests and not (tmp_path / "run").exists()


def test_the_cure_for_a_short_context_works(command, arguments):
    with serve(perfect, models={MODEL: 32768}) as url:
        cure = command.error(*arguments(url)).split()[-2:]
        assert "100.0" in command(*arguments(url, "--repeats", "1", *cure))


def test_a_limit_that_is_the_whole_context_makes_room_for_the_prompt(command, arguments):
    with serve(server := Recorder(perfect), models={MODEL: 131072}) as url:
        printed = command(*arguments(url, "--limit", "1", recipe="gpt-oss"))
    assert 130_000 < server.requests[0]["max_tokens"] < 131_072 and "max_tokens (recipe: 131072)" in printed
    with serve(perfect, models={MODEL: 65536}) as url:
        assert "do not fit" in command.error(*arguments(url, recipe="gpt-oss"))


def test_a_server_that_is_down(command, arguments):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}/v1"
        message = command.error(*arguments(url))
    assert url in message and MODEL in message and "no connection" in message


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--recipe", "deepseek"], "the recipes are deepseek-r1"),
        (["--datasets", "aime24", "gsm8k"], "cannot run 'gsm8k'"),
        (["--dataset-args", '{"aime_24": {}}'], "'aime_24', which is no benchmark"),
        (["--generation-config", "temprature=1"], "Did you mean 'temperature'"),
        (["--generation-config", "temperature=hot"], "temperature"),
        (["--repeats", "0"], "repeats"),
    ],
)
def test_mistaken_options(command, arguments, more, message):
    assert message in command.error(*arguments("http://127.0.0.1:9/v1", "--dry-run", *more))


def test_the_dry_runs_stock_command_sends_the_same_requests(command, arguments, tmp_path):
    with serve(server := Recorder(perfect)) as url:
        given = arguments(url, "--limit", "1", "--api-key", "sk-hidden", recipe="qwen3-thinking")
        printed = command(*given, "--dry-run")
        assert not server.requests and "sk-hidden" not in printed
        path = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
        run(["sh", "-c", printed.splitlines()[-1]], cwd=tmp_path, PATH=path, API_KEY="sk-hidden")
        command(*given)
    assert server.requests == [server.requests[0]] * 128


def test_the_dry_run_prints_no_secret(command, arguments):
    generation = {"extra_headers": {"X-Team": "hidden"}, "extra_query": {"code": "hidden"}}
    generation["extra_body"] = {"api_key": "hidden", "stop_token_ids": [7]}
    judge = {"models": [{"model_id": "j", "api_key": "hidden", "api_url": "http://127.0.0.1:9/v1?code=hidden"}]}
    more = ["--generation-config", json.dumps(generation), "--judge", json.dumps(judge), "--dry-run"]
    printed = command(*arguments("http://me:hidden@127.0.0.1:9/v1", *more))
    assert "hidden" not in printed and "in place of ***" in printed and '"stop_token_ids": [7]' in printed


def test_arguments_for_benchmarks_that_are_not_run_are_named(command, arguments):
    printed = command(*arguments("http://127.0.0.1:9/v1", "--datasets", "aime25", "--dry-run"))
    assert "--dataset-args also names aime24, which --datasets does not" in printed
    assert "data.jsonl" not in printed


def test_a_model_without_published_scores_gets_one_line(command, arguments):
    with serve(perfect) as url:
        printed = command(*arguments(url, "--repeats", "1", recipe="gpt-oss", model="openai/gpt-oss-20b"))
    assert printed.endswith("AIME 2024: we know no score that the maker published for this model and mode.\n")
    assert "Noise:" not in printed


def test_a_dry_run_needs_no_hub(command):
    printed = command("run", "--recipe", "deepseek-r1", "--model", "m", "--api-url", "http://127.0.0.1:9", "--dry-run")
    assert "In all 3,920 requests" in printed and "Our choice, not the maker's:\n- prompt: " in printed


def test_a_printed_recipe_works_as_a_users_own(command, arguments, tmp_path):
    assert all(name in command("recipes") for name in recipe_names())
    (tmp_path / "mine.yaml").write_text(command("recipes", "qwq").replace("aime*: 64", "aime*: 2"))
    with serve(perfect) as url:
        assert "In all 60 requests" in command(*arguments(url, recipe=tmp_path / "mine.yaml"))


def test_a_whole_recipe_on_three_real_benchmarks(real_data, tmp_path):
    files = {"math_500": "math_500.jsonl", "aime24": "aime24_h4.jsonl", "beyondaime": "beyondaime.jsonl"}
    paths = {name: real_data / "datasets" / file for name, file in files.items()}
    golds = [
        {"problem": row["problem"], "response": rf"\boxed{{{row['answer']}}}"} for row in read_rows(*paths.values())
    ]
    with serve(server := Recorder(replay(golds)), models={MODEL: 131072}) as url:
        where = [
            "--datasets",
            *paths,
            "--dataset-args",
            json.dumps({n: {"local_path": str(p)} for n, p in paths.items()}),
        ]
        recipe = ["run", "--recipe", "deepseek-r1", "--model", MODEL, "--api-url", url]
        printed = run([PROGRAMS / "evalscope-math", *recipe, *where], cwd=tmp_path).stdout
    asked = Counter(request["messages"][0]["content"] for request in server.requests)
    assert Counter(asked.values()) == {4: 500, 64: 30, 16: 100}
    rows = [line.split() for line in printed.splitlines()]
    assert ["MATH-500", "(avg@4)", "100.0", "92.8", "+7.2", "±0.1"] in rows
    assert ["AIME", "2024", "(avg@64)", "100.0", "55.5", "+44.5", "±0.1"] in rows
    assert ["BeyondAIME", "(avg@16)", "100.0", "-", "-", "-"] in rows
