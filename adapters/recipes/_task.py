"""A recipe and a user's options -> the options of one EvalScope task."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...data import DataError
from ...templates import TEMPLATE_NAMES
from ._recipe import Recipe

CONCURRENCY = 256
"""Requests at once. EvalScope's 8 leave an inference server nearly idle; a server queues what it cannot take."""

# These say how a request travels or where the data lies, so they are no departure from a protocol.
_NOT_PROTOCOL = frozenset(
    "timeout retries retry_interval stream batch_size extra_headers extra_query "
    "local_path dataset_id dataset_revision eval_split columns force_redownload".split()
)


def task_options(recipe: Recipe, given: Mapping[str, Any]) -> dict[str, Any]:
    """Keywords for `TaskConfig`. What is `given` wins, and each benchmark's `recipe` records where it departs."""
    datasets = list(given.get("datasets") or recipe.datasets)
    if not datasets:
        raise DataError(f"the recipe {recipe.name} lists no datasets; name them with --datasets")
    own_generation = _mapping(given, "generation_config")
    own_arguments = _mapping(given, "dataset_args")
    if unused := own_arguments.keys() - set(datasets):
        raise DataError(
            f"dataset_args has {min(unused)!r}, but the run is of {', '.join(datasets)}; add it to --datasets"
        )
    generation = _merged(recipe.sampling, own_generation)

    # A task-wide value of the user's takes the place of the recipe's value for each benchmark.
    task_wide = {name: own_generation.pop(name) for name in ["max_tokens"] if name in own_generation}
    if repeats := given.get("repeats") or own_generation.get("n"):
        task_wide["repeats"] = repeats
    switch = dict(_leaves(own_generation)).get("enable_thinking")
    if switch is not None:
        task_wide["thinking"] = switch

    dataset_args = {}
    for benchmark in datasets:
        stated, own = _benchmark_arguments(recipe, benchmark), _mapping(own_arguments, benchmark)
        arguments = _merged(_merged(stated, {"extra_params": task_wide}), own)
        if "template" in dict(_leaves(own)) and "prompt_template" not in own:
            arguments.pop("prompt_template", None)
        departures = _departures(
            {**recipe.sampling, **stated}, {**generation, **arguments, "limit": given.get("limit")}
        )
        arguments["extra_params"]["recipe"] = ", except ".join(filter(None, [recipe.name, ", ".join(departures)]))
        dataset_args[benchmark] = arguments
    concurrency = {"eval_batch_size": CONCURRENCY} if given.get("api_url") else {}
    return {**concurrency, **given, "datasets": datasets, "dataset_args": dataset_args, "generation_config": generation}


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


def _departures(stated: Mapping[str, Any], used: Mapping[str, Any]) -> list[str]:
    """Each setting that differs, with the recipe's value. The protocol has the value sent, without secrets."""
    before, after = dict(_leaves(stated)), dict(_leaves(used))
    return [
        f"{name} (recipe: {before[name]})" if name in before and "prompt" not in name else name
        for name in sorted(before.keys() | after.keys())
        if before.get(name) != after.get(name)
    ]
