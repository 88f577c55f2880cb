"""Options and generation settings: each works or stops the run, and the protocol says what was sent."""

import json
from collections import defaultdict

import pytest
from evalscope import TaskConfig, run_task
from evalscope.api.model import GenerateConfig, ModelAPI, ModelOutput, get_model
from evalscope.api.registry import MODEL_APIS
from evalscope.collections import CollectionSchema, DatasetInfo, UniformSampler
from replay_server import serve
from support import Recorder, evaluate, number_asked, perfect, read_rows, subsets, task, write_rows

from evalscope_math.data import DataError


def protocol(folder, name="aime24"):
    (path,) = folder.glob(f"evalscope_math/*/{name}.json")
    return json.loads(path.read_text("utf-8"))["protocol"]


def test_repeats_and_max_tokens_for_one_benchmark(tmp_path, eight):
    model = Recorder(perfect)
    with serve(model) as url:
        options = {"repeats": 2, "limit": 2, "generation_config": {"max_tokens": 100}}
        config = task(url, tmp_path, "aime24", eight, {"extra_params": {"repeats": 4, "max_tokens": 900}}, **options)
        config.datasets.append("beyondaime")
        config.dataset_args["beyondaime"] = {"local_path": str(eight)}
        reports = run_task(config)
    assert [request["max_tokens"] for request in model.requests] == [900] * 8 + [100] * 4
    assert [(report.score, report.num) for report in reports.values()] == [(1, 8), (1, 4)]
    assert [(found["repeats"], found["sampling"]) for found in map(protocol, [tmp_path] * 2, reports)] == [
        (4, {"max_tokens": 900}),
        (2, {"max_tokens": 100}),
    ]


def test_the_recipe_is_recorded_and_leaves_the_cache_valid(tmp_path, eight):
    model = Recorder(perfect)
    with serve(model) as url:
        for given, recorded, cache in (("a", "a", None), ("b", "b", str(tmp_path)), ("", "b", str(tmp_path))):
            run_task(task(url, tmp_path, "aime24", eight, {"extra_params": {"recipe": given}}, use_cache=cache))
            assert protocol(tmp_path)["recipe"] == recorded
    assert len(model.requests) == 8


@pytest.mark.parametrize("config", [{"seed": 5}, {"extra_body": {"seed": 5}}])
def test_repeats_get_distinct_seeds_and_the_same_ones_after_resuming(tmp_path, eight, config):
    def seeds(requests):
        found = defaultdict(list)
        for request in requests:
            found[number_asked(request)].append(request["seed"])
        return {number: sorted(seeds) for number, seeds in found.items()}

    options = {"repeats": 4, "limit": 2, "generation_config": config, "ignore_errors": True, "eval_batch_size": 1}
    unbroken, answered = Recorder(perfect), Recorder(perfect)
    evaluate(unbroken, tmp_path / "unbroken", "aime24", eight, **options)
    broken = Recorder(lambda request: 400 if len(broken.requests) in (2, 7) else answered(request))
    with serve(broken) as url:
        run_task(task(url, tmp_path, "aime24", eight, **options))
        run_task(task(url, tmp_path, "aime24", eight, use_cache=str(tmp_path), **options))
    sampling = protocol(tmp_path)["sampling"]
    expected = [5 + repeat * sampling["seed_step"] for repeat in range(4)]
    assert seeds(unbroken.requests) == seeds(answered.requests) == {1: expected, 2: expected}
    assert len(set(expected)) == 4


def test_the_protocol_is_what_was_sent(tmp_path, eight):
    config = {"temperature": 0.6, "top_k": 20, "min_p": 0.05, "stop_seqs": ["Q:"], "do_sample": True, "timeout": 50}
    config["extra_body"] = {"chat_template_kwargs": {"enable_thinking": False}, "api_key": "sk-1", "min_tokens": 3}
    model = Recorder(perfect)
    evaluate(model, tmp_path, "aime24", eight, limit=1, generation_config=config)
    (sent,) = model.requests
    assert protocol(tmp_path)["sampling"] == {
        name: sent[name] for name in sent.keys() - {"model", "messages", "api_key"}
    }
    assert {"min_p", "chat_template_kwargs"} < sent.keys()
    assert "does not pass do_sample to" in (tmp_path / "logs/eval_log.log").read_text("utf-8")


def test_a_model_object_brings_its_own_settings(tmp_path, eight):
    server = Recorder(perfect)
    with serve(server) as url:
        model = get_model("replay", "openai_api", url, "none", GenerateConfig(top_p=0.9, min_p=0.1))
        run_task(task(None, tmp_path, "aime24", eight, model=model, limit=1))
    (sent,) = server.requests
    assert protocol(tmp_path)["sampling"] == {"top_p": 0.9, "min_p": 0.1}
    assert sent.keys() == {"model", "messages", "top_p", "min_p"}


@pytest.fixture
def run_checkpoint(tmp_path, eight, monkeypatch):
    """Run a stand-in for a local checkpoint, and give the generation config that reached it."""
    configs = []

    class Checkpoint(ModelAPI):
        def generate(self, input, tools, tool_choice, config):
            configs.append(config)
            return ModelOutput.from_content(self.model_name, "2")

    def run(**options):
        run_task(task(None, tmp_path, "aime24", eight, model=str(tmp_path / "weights"), limit=1, **options))
        return configs.pop()

    monkeypatch.setitem(MODEL_APIS, "llm_ckpt", Checkpoint)
    return run


@pytest.mark.parametrize(
    ("config", "limit"),
    [({}, 32768), ({"temperature": 0.6}, 32768), ({"max_tokens": 2048}, 2048), ({"max_new_tokens": 99}, 99)],
)
def test_a_local_checkpoint_does_not_inherit_2048_tokens(tmp_path, run_checkpoint, config, limit):
    assert run_checkpoint(generation_config=config, model_args={"enable_thinking": False}).max_tokens == limit
    assert {"max_tokens": limit, "enable_thinking": False}.items() <= protocol(tmp_path)["sampling"].items()


def test_a_local_checkpoint_follows_settings_that_were_written_for_a_server(run_checkpoint):
    body = {"chat_template_kwargs": {"enable_thinking": False}}
    config = run_checkpoint(generation_config={"temperature": 0.6, "extra_body": body})
    assert (config.do_sample, config.extra_body) == (True, {"enable_thinking": False})
    with pytest.raises(DataError, match="cannot pass thinking_budget"):
        run_checkpoint(generation_config={"extra_body": {"chat_template_kwargs": {"thinking_budget": 512}}})


def test_a_recipe_is_not_recorded_over_responses_that_were_sampled_otherwise(tmp_path, eight):
    evaluate(perfect, tmp_path, "aime24", eight, {"extra_params": {"recipe": "a"}}, limit=1)
    again = {"use_cache": str(tmp_path), "rerun_review": True, "generation_config": {"top_k": 20}}
    evaluate(perfect, tmp_path, "aime24", eight, {"extra_params": {"recipe": "b"}}, limit=1, **again)
    assert protocol(tmp_path)["recipe"] == "a"


def test_a_model_named_in_another_script_keeps_its_name(tmp_path, eight, command):
    model = Recorder(perfect)
    for options in ({}, {"use_cache": str(tmp_path), "rerun_review": True}):
        evaluate(model, tmp_path, "aime24", eight, model="org/通义-π", limit=1, **options)
    assert (command.json("grade", tmp_path)["model"], len(model.requests)) == ("通义-π", 1)


def test_an_agent_is_part_of_the_protocol(tmp_path, eight):
    evaluate(perfect, tmp_path, "aime24", eight, limit=1, agent_config={"mode": "native", "max_steps": 1})
    assert protocol(tmp_path)["sampling"]["agent"]["max_steps"] == 1


@pytest.mark.parametrize(
    ("arguments", "config", "message"),
    [
        ({"template": "boxed"}, {}, '{"aime24": {"extra_params": {"template": "boxed"}}}'),
        ({"strict": True}, {}, '{"extra_params": {"strict": true}}'),
        ({"repeats": 4}, {}, '{"extra_params": {"repeats": 4}}'),
        ({"system_promt": "Hi"}, {}, '{"system_prompt": "Hi"}'),
        ({"limit": 2}, {}, "--limit"),
        ({"few_shot_num": 4, "train_split": "train"}, {}, "few-shot prompts are not supported"),
        ({"extra_params": {"repeat": 4}}, {}, '{"repeats": 4}'),
        ({"extra_params": {"temperature": 1}}, {}, "Set temperature in the generation config"),
        ({"extra_params": {"repeats": 0}}, {}, "repeats must be a whole number"),
        ({"extra_params": {"max_tokens": "8k"}}, {}, "max_tokens must be a whole number"),
        ({"extra_params": {"thinking": "yes"}}, {}, "thinking must be true or false"),
        ({}, {"temprature": 0.6}, "Did you mean 'temperature'"),
        ({}, {"extra_body": {"temprature": 0.6}}, "Did you mean 'temperature'"),
        ({}, {"max_token": 9}, "Did you mean 'max_tokens'"),
        ({}, {"max_new_tokens": 9}, "Did you mean 'max_tokens'"),
        ({}, {"enable_thinking": False}, "chat_template_kwargs"),
        ({}, {"chat_template_kwargs": {}}, '{"extra_body": {"chat_template_kwargs"'),
    ],
)
def test_a_misplaced_or_misspelt_setting_stops_the_run(tmp_path, eight, arguments, config, message):
    model = Recorder(perfect)
    with pytest.raises(DataError) as raised:
        evaluate(model, tmp_path, "aime24", eight, arguments, generation_config=config)
    assert message in str(raised.value)
    assert not model.requests


@pytest.mark.parametrize(
    ("stray", "message"), [({"repeats": 4}, '"extra_params": {"repeats": 4}'), ({"aime_24": {}}, "mean 'aime24'")]
)
def test_an_entry_of_dataset_args_that_names_no_benchmark(tmp_path, eight, stray, message):
    with serve(perfect) as url:
        config = task(url, tmp_path, "aime24", eight, limit=1)
        config.dataset_args |= {"aime25": {"subset_list": ["default"]}}  # a benchmark that is not run may stay
        assert run_task(config)["aime24"].score == 1
        config.dataset_args |= stray
        with pytest.raises(DataError, match=message):
            run_task(config)


def collection_scores(respond, folder, data, options, **settings):
    member = DatasetInfo(name="aime24", args={"local_path": str(data), "extra_params": options})
    mixed = folder / "mixed.jsonl"
    if "use_cache" not in settings:
        write_rows(mixed, UniformSampler(CollectionSchema(name="m", datasets=[member])).sample(8))
    with serve(respond) as url:
        arguments = {"data_collection": {"local_path": str(mixed)}}
        config = TaskConfig(
            model="m", api_url=url, datasets=list(arguments), dataset_args=arguments, work_dir=str(folder), **settings
        )
        return [subset.score for subset in subsets(run_task(config)["data_collection"].metrics[0]).values()]


def test_a_collection_follows_the_options_that_its_samples_were_drawn_with(tmp_path, eight):
    model = Recorder(lambda request: f"So we get {2 * number_asked(request)}.")
    assert collection_scores(model, tmp_path, eight, {}) == [1]
    assert collection_scores(model, tmp_path, eight, {"strict": True, "max_tokens": 70}) == [0]
    assert model.requests[-1]["max_tokens"] == 70


def test_a_collection_learns_that_the_model_thinks(tmp_path, eight):
    def respond(request):
        ends = number_asked(request) == 1
        return {"content": "Hm.</think>" * ends + perfect(request), "finish_reason": "stop" if ends else "length"}

    assert collection_scores(respond, tmp_path, eight, {}) == [1 / 8]


def test_a_resumed_collection_sends_a_saved_failure_again(tmp_path, eight):
    model = Recorder(perfect)
    collection_scores(model, tmp_path, eight, {}, no_timestamp=True)
    (predictions,) = tmp_path.glob("predictions/*/*.jsonl")
    rows = read_rows(predictions)
    rows[0]["model_output"] = ModelOutput.from_content("m", "The context is too short.", "model_length").model_dump()
    write_rows(predictions, rows)
    assert collection_scores(model, tmp_path, eight, {}, use_cache=str(tmp_path), rerun_review=True) == [1]
    assert len(model.requests) == 9


def test_a_collection_refuses_to_drop_failed_requests(tmp_path, eight):
    model = Recorder(perfect)
    with pytest.raises(DataError, match="ignore_errors"):
        collection_scores(model, tmp_path, eight, {}, ignore_errors=True)
    assert not model.requests
