"""A benchmark's options in `dataset_args`. EvalScope passes over unknown ones; here they stop the run."""

import json
from collections.abc import Collection, Mapping
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

from evalscope.api.benchmark import BenchmarkMeta
from evalscope.api.model import GenerateConfig
from evalscope.config import TaskConfig

from ...data import DataError, excerpt
from ...data.problems import Benchmark
from ...grading import DEFAULT_DIGITS
from ...templates import TEMPLATE_NAMES

# Each option's type, default and description. The default template is the benchmark's own.
_OPTIONS: dict[str, tuple[type, object, str]] = {
    "template": (str, None, "The prompt and answer protocol."),
    "strict": (bool, False, "Count only a marked answer: a box, a label, a tag or a tool call."),
    "digits": (int, DEFAULT_DIGITS, "Significant digits that make a rounded decimal correct."),
    "columns": (dict, {}, 'Column names by field, such as {"problem": "task", "gold": "result"}.'),
    "repeats": (int, None, "Responses to each problem, in place of the task's repeats."),
    "max_tokens": (int, None, "The token limit, in place of the generation config's."),
    "thinking": (bool, None, "Whether the model reasons before it replies. Unset, the run shows it."),
    "recipe": (str, "", "The name of the recipe that the run follows. It is only recorded."),
}
_TYPE_NAMES = {str: "text", bool: "true or false", int: "a whole number from 1", dict: "a mapping"}
_ARGUMENTS = {"local_path", *(field.name for field in fields(BenchmarkMeta))}
_FEW_SHOT_ARGUMENTS = ("few_shot_num", "few_shot_prompt_template")


def declared_options(benchmark: Benchmark) -> dict[str, dict[str, object]]:
    """Our `extra_params`, in the form that EvalScope lists them in."""
    declared: dict[str, dict[str, object]] = {
        name: {"type": kind.__name__, "value": default, "description": description}
        for name, (kind, default, description) in _OPTIONS.items()
    }
    declared["template"].update(value=benchmark.template, choices=list(TEMPLATE_NAMES))
    return declared


def check_arguments(name: str, arguments: object) -> None:
    """Check one benchmark's entry in `dataset_args`."""
    if not isinstance(arguments, Mapping) or not isinstance(options := arguments.get("extra_params") or {}, Mapping):
        raise DataError(f"{name}: its dataset_args and their extra_params must be mappings, not {excerpt(arguments)}")
    for key, value in arguments.items():
        if key not in _ARGUMENTS:
            raise DataError(f"{name}: dataset_args has no {key!r}. {_right_place(name, key, value)}")
        if key in _FEW_SHOT_ARGUMENTS and value:
            raise DataError(f"{name}: few-shot prompts are not supported; leave {key} out")
        if key == "query_template" and value:
            raise DataError(f"{name}: query_template is not used; give a prompt_template")
    for key, value in options.items():
        if key not in _OPTIONS:
            raise DataError(f"{name}: extra_params has no {key!r}. {_right_place(name, key, value)}")
        _check_option(name, key, value)


def check_strays(dataset_args: Mapping[str, Any], ours: Collection[str], known: Collection[str]) -> None:
    """Stop at an entry that names no benchmark: a misspelt name, or an option that is a level too high."""
    for key, value in dataset_args.items():
        if key in known:
            continue
        if meant := get_close_matches(key.lower(), ours, n=1):
            raise DataError(f"dataset_args names no benchmark {key!r}. Did you mean {meant[0]!r}?")
        if key in _ARGUMENTS or not isinstance(value, Mapping):
            raise DataError(f"dataset_args goes by benchmark. {_right_place(next(iter(ours)), key, value)}")


def _check_option(name: str, key: str, value: Any) -> None:
    kind, default, _ = _OPTIONS[key]
    if key == "template" and value not in TEMPLATE_NAMES:
        raise DataError(f"{name}: unknown template {value!r}; the templates are {', '.join(TEMPLATE_NAMES)}")
    if value is None and default in (None, "", {}):
        return
    if type(value) is not kind or (type(value) is int and value < 1):
        raise DataError(f"{name}: {key} must be {_TYPE_NAMES[kind]}, not {value!r}")


def _right_place(name: str, key: str, value: object) -> str:
    names = [*_OPTIONS, *_ARGUMENTS, *GenerateConfig.model_fields, *TaskConfig.model_fields]
    meant = next(iter(get_close_matches(str(key), names, n=1, cutoff=0.7)), None)
    shown = value if isinstance(value, str | int | float) else "..."
    if meant in _OPTIONS:
        return f"Write {json.dumps({name: {'extra_params': {meant: shown}}})}"
    if meant in _ARGUMENTS:
        return f"Write {json.dumps({name: {meant: shown}})}"
    if meant in GenerateConfig.model_fields:
        return f"Set {meant} in the generation config."
    if meant:
        return f"Set {meant} for the whole task (--{meant.replace('_', '-')})."
    return f"The options in extra_params are {', '.join(_OPTIONS)}."
