"""A recipe and a user's options -> the options of one EvalScope task."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...data import DataError
from ...templates import TEMPLATE_NAMES
from .._catalogue import BENCHMARKS
from ._recipe import Recipe

CONCURRENCY = 256
"""Requests at once. EvalScope's 8 leave an inference server nearly idle; a server queues what it cannot take."""

# These say how a request travels or where the data lies, so they are no departure from a protocol.
_NOT_PROTOCOL = frozenset(
    "timeout retries retry_interval stream batch_size extra_headers extra_query "
    "local_path dataset_id dataset_revision eval_split columns force_redownload recipe".split()
)


def task_options(recipe: Recipe, given: Mapping[str, Any]) -> dict[str, Any]:
    """Keywords for `TaskConfig`. What is `given` wins, and each benchmark's `recipe` records where it departs."""
    datasets = list(given.get("datasets") or recipe.datasets)
    if not datasets:
        raise DataError(f"the recipe {recipe.name} lists no datasets; name them with --datasets")
    own_generation = _mapping(given, "generation_config")
    own_arguments = _mapping(given, "dataset_args")
    if unknown := own_arguments.keys() - {*datasets, *BENCHMARKS}:
        raise DataError(f"dataset_args has {min(unknown)!r}, which is no benchmark; they are {', '.join(BENCHMARKS)}")
    generation = _merged(recipe.sampling, own_generation)

    # A task-wide value of the user's takes the place of the recipe's value for each benchmark.
    task_wide = {name: own_generation.pop(name) for name in ["max_tokens"] if name in own_generation}
    if repeats := given.get("repeats") or own_generation.get("n"):
        task_wide["repeats"] = repeats
    switch = dict(_leaves(own_generation)).get("enable_thinking")
    if switch is not None:
        task_wide["thinking"] = switch

    concurrency = {"eval_batch_size": CONCURRENCY} if given.get("api_url") else {}
    options = {**concurrency, **given, "datasets": datasets, "dataset_args": {}, "generation_config": generation}
    for benchmark in datasets:
        own = _mapping(own_arguments, benchmark)
        arguments = _merged(_merged(_benchmark_arguments(recipe, benchmark), {"extra_params": task_wide}), own)
        if "template" in dict(_leaves(own)) and "prompt_template" not in own:
            arguments.pop("prompt_template", None)
        options["dataset_args"][benchmark] = arguments
        differing = ", ".join(departures(recipe, benchmark, options).values())
        arguments["extra_params"]["recipe"] = f"{recipe.name}, except {differing}" if differing else recipe.name
    return options


def departures(recipe: Recipe, benchmark: str, options: Mapping[str, Any]) -> dict[str, str]:
    """Each setting in which a task's `options` differ from a recipe -> its name with the recipe's value.

    The value that was sent is in the run's protocol, without secrets.
    """
    stated = dict(_leaves({**recipe.sampling, **_benchmark_arguments(recipe, benchmark)}))
    arguments = options["dataset_args"][benchmark]
    used = dict(_leaves({**options["generation_config"], **arguments, "limit": options.get("limit")}))
    return {
        name: f"{name} (recipe: {stated[name]})" if name in stated and "prompt" not in name else name
        for name in sorted(stated.keys() | used.keys())
        if stated.get(name) != used.get(name)
    }


def _benchmark_arguments(recipe: Recipe, benchmark: str) -> dict[str, Any]:
    prompt = recipe.setting("prompt", benchmark)
    is_template = prompt in TEMPLATE_NAMES
    arguments = {
        "prompt_template": None if is_template else prompt,
        "system_prompt": recipe.setting("system_prompt", benchmark),
        "extra_params": {
            "template": prompt if is_template else None,
            "repeats": recipe.setting("repeats", benchmark),
            "max_tokens": recipe.setting("max_tokens", benchmark),
            "thinking": recipe.thinking,
        },
    }
    return _merged({}, arguments)


def _mapping(options: Mapping[str, Any], name: str) -> dict[str, Any]:
    value = options.get(name) or {}
    if hasattr(value, "model_dump"):  # EvalScope's GenerateConfig
        value = value.model_dump(exclude_unset=True)
    if not isinstance(value, Mapping):
        raise DataError(f"{name} must be a mapping, not {value!r}")
    return dict(value)


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`base` with `changes` at any depth, where None removes a setting."""
    merged = dict(base)
    for name, value in changes.items():
        if isinstance(value, Mapping):
            merged[name] = _merged(_mapping(merged, name), value)
        elif value is None:
            merged.pop(name, None)
        else:
            merged[name] = value
    return merged


def _leaves(settings: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in settings.items():
        if name not in _NOT_PROTOCOL:
            yield from _leaves(value) if isinstance(value, Mapping) else [(str(name), value)]
