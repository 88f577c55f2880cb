"""Recipes as data, and what a user's options do to them."""

import pytest
from evalscope import run_task
from evalscope.api.model import GenerateConfig
from replay_server import serve
from support import Recorder, perfect, sums, write_rows

from evalscope_math.adapters import BENCHMARKS
from evalscope_math.adapters.recipes import load_recipe, makers_recipe, recipe_names, recipe_task, task_options
from evalscope_math.data import DataError

BOXED = "What is 1 + 1?\nPlease reason step by step, and put your final answer within \\boxed{}."
USUAL = {"temperature": 0.6, "top_p": 0.95, "max_tokens": 32768}
QWEN3 = {"top_k": 20, "max_tokens": 38912}


def params(recipe, benchmark="aime24", **given):
    options = task_options(load_recipe(recipe), {"datasets": [benchmark], **given})
    return options["dataset_args"][benchmark]["extra_params"]


@pytest.mark.parametrize(
    ("recipe", "repeats", "prompt", "sent"),
    [
        ("deepseek-r1", 64, BOXED, USUAL),
        ("qwq", 64, BOXED, USUAL | {"top_k": 40}),
        ("qwen3-thinking", 64, BOXED, USUAL | QWEN3 | {"chat_template_kwargs": {"enable_thinking": True}}),
        (
            "qwen3-non-thinking",
            64,
            BOXED,
            {"temperature": 0.7, "top_p": 0.8, "presence_penalty": 1.5, **QWEN3}
            | {"chat_template_kwargs": {"enable_thinking": False}},
        ),
        (
            "gpt-oss",
            8,
            f"\n{BOXED}\n",
            {"temperature": 1, "top_p": 1, "reasoning_effort": "high", "max_tokens": 131072},
        ),
        ("seed-oss", 32, BOXED, {"temperature": 1.1, "top_p": 0.95, "max_tokens": 65536}),
        ("mimo", 32, BOXED, USUAL),
        ("reasoning", 32, BOXED, USUAL),
    ],
)
def test_what_reaches_the_server(tmp_path, recipe, repeats, prompt, sent):
    """These are the names in the chat requests of vLLM 0.36 and SGLang 1.0."""
    data = {"aime25": {"local_path": str(write_rows(tmp_path / "data.jsonl", sums(1)))}}
    server = Recorder(perfect)
    with serve(server) as url:
        task = recipe_task(
            recipe, model="m", api_url=url, datasets=["aime25"], dataset_args=data, work_dir=str(tmp_path)
        )
        assert run_task(task)["aime25"].score == 1
    assert server.requests == [{"model": "m", "messages": [{"role": "user", "content": prompt}], **sent}] * repeats


@pytest.mark.parametrize("name", recipe_names())
def test_a_shipped_recipe_covers_every_benchmark_and_names_its_source(name):
    recipe = load_recipe(name)
    assert recipe.source and recipe.title and set(recipe.datasets) <= set(BENCHMARKS)
    for benchmark in BENCHMARKS:
        assert params(name, benchmark).keys() >= {"repeats", "max_tokens", "thinking"}
        assert params(name, benchmark)["recipe"] == name


def test_each_model_of_a_shipped_recipe_has_that_one_recipe():
    scores = [score for score in BENCHMARKS["aime24"].published if score.by_maker]
    found = {(score.model, score.thinking): makers_recipe(score.model, score.thinking) for score in scores}
    assert {recipe.name for recipe in found.values() if recipe} == set(recipe_names()) - {"gpt-oss", "reasoning"}
    assert found["Qwen3-8B", False].name == "qwen3-non-thinking"
    assert found["DeepSeek-R1-Distill-Qwen-7B", True].name == "deepseek-r1"
    assert found["Seed-Thinking-v1.5", True] is None


@pytest.mark.parametrize(
    ("given", "changed", "departures"),
    [
        ({"repeats": 1}, {"repeats": 1}, "repeats (recipe: 64)"),
        ({"generation_config": {"n": 2}}, {"repeats": 2}, "n, repeats (recipe: 64)"),
        ({"generation_config": {"max_tokens": 99}}, {"max_tokens": 99}, "max_tokens (recipe: 38912)"),
        ({"generation_config": GenerateConfig(temperature=1)}, {}, "temperature (recipe: 0.6)"),
        ({"generation_config": {"top_k": None}}, {}, "top_k (recipe: 20)"),
        ({"limit": 3}, {}, "limit"),
        ({"dataset_args": {"aime24": {"system_prompt": "Be brief."}}}, {}, "system_prompt"),
        (
            {"repeats": 2, "dataset_args": {"aime24": {"extra_params": {"repeats": 3}}}},
            {"repeats": 3},
            "repeats (recipe: 64)",
        ),
        (
            {"generation_config": {"extra_body": {"chat_template_kwargs": {"enable_thinking": False}}}},
            {"thinking": False},
            "enable_thinking (recipe: True), thinking (recipe: True)",
        ),
    ],
)
def test_an_option_wins_and_is_recorded(given, changed, departures):
    expected = params("qwen3-thinking") | changed | {"recipe": f"qwen3-thinking, except {departures}"}
    assert params("qwen3-thinking", **given) == expected


def test_what_shapes_no_response_is_no_departure():
    given = {
        "repeats": 64,
        "generation_config": {"temperature": 0.6, "timeout": 9, "extra_headers": {"Authorization": "secret"}},
        "dataset_args": {"aime24": {"local_path": "copy.jsonl"}},
    }
    assert params("deepseek-r1", **given)["recipe"] == "deepseek-r1"


def test_a_users_template_replaces_the_recipes_own_prompt():
    given = {"dataset_args": {"aime25": {"extra_params": {"template": "answer_line"}}}}
    assert "prompt_template" not in task_options(load_recipe("gpt-oss"), given)["dataset_args"]["aime25"]


def test_a_file_as_windows_saves_it(tmp_path):
    path = tmp_path / "qwq.yaml"
    text = "prompt: '{question} \\neq \\boxed{}'\r\nrepeats: {'*': 2, aime*: 3, aime25: 4}\r\nsystem_prompt: 请推理\r\n"
    path.write_text(text, encoding="utf-8-sig", newline="")
    assert [params(path, name)["repeats"] for name in ("math_500", "aime24", "aime25")] == [2, 3, 4]
    assert params(path)["recipe"] == "qwq.yaml"
    assert load_recipe(path).setting("system_prompt", "aime24") == "请推理"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("repeat: 4", "unknown field 'repeat'; use repeats"),
        ("repeats: {aime_24: 4}", "repeats is set for 'aime_24'"),
        ("repeats: true", "repeats must be a whole number"),
        ("max_tokens: 32k", "max_tokens must be a whole number"),
        ("datasets: aime24", "datasets must be a list"),
        ("prompt: Solve it.", "or text with {question}"),
        ('prompt: "{question} \\boxed{}"', "use single quotes"),
        ('prompt: "{question} \\text{cm}"', "use single quotes"),
        ("prompt: '{question}\\nBox it.'", "line 1: outside double quotes, \\n is no line break"),
        ("title: x\nprompt: {question} now", "line 2: expected <block end>"),
        ("sampling: {top_p: 0,95}", "line 1: 95 is no name"),
        ("sampling: {max_tokens: 4}", "does not go under sampling"),
        ("repeats: 4\nrepeats: 8", "repeats is given twice"),
        ("repeats: [", "not valid YAML"),
        ("", "a recipe is a mapping"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(DataError, match=r"mine\.yaml") as refusal:
        load_recipe(tmp_path / "mine.yaml")
    assert message in str(refusal.value)
