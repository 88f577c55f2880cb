"""A recipe, and the YAML file that declares it."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from fnmatch import fnmatchcase
from os import PathLike
from pathlib import Path
from typing import Any

import yaml

from ...data import DataError
from ...templates import PLACEHOLDER, TEMPLATE_NAMES
from .._catalogue import BENCHMARKS

_FOLDER = Path(__file__).parent
_TEXT, _COUNT, _FLAG = (str, "text"), (int, "a whole number of 1 or more"), (bool, "true or false")
_MAPPING = (dict, "a mapping")
_TYPES: dict[str, tuple[type, str]] = {
    "title": _TEXT,
    "source": _TEXT,
    "models": (list, "a list of names"),
    "thinking": _FLAG,
    "prompt": _TEXT,
    "system_prompt": _TEXT,
    "sampling": _MAPPING,
    "max_tokens": _COUNT,
    "whole_context": _FLAG,
    "datasets": (list, "a list of benchmarks"),
    "repeats": _COUNT,
    "our_choice": _MAPPING,
}
_BY_BENCHMARK = ("prompt", "system_prompt", "max_tokens", "repeats")
_SWALLOWED_COMMAND = re.compile(r"[\a\b\t\v\f\r\x1b][a-z]")  # what is left of \boxed, \text or \frac
_IDLE_LINE_BREAK = re.compile(r"(?<!\\)\\n(?![a-z])")  # unlike \neq


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """How to run a model as its maker did. docs/recipes.md describes each field.

    `by_benchmark` maps each setting that may differ between benchmarks to its values, by name or pattern.
    """

    name: str
    title: str = ""
    source: str = ""
    models: list[str] = field(default_factory=list)
    thinking: bool | None = None
    sampling: Mapping[str, Any] = field(default_factory=dict)
    whole_context: bool = False
    datasets: list[str] = field(default_factory=list)
    by_benchmark: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    our_choice: Mapping[str, str] = field(default_factory=dict)

    def setting(self, name: str, benchmark: str) -> Any:
        """The value under the benchmark's name, or else under the longest pattern that fits it, or None."""
        values = self.by_benchmark.get(name, {})
        fitting = [pattern for pattern in values if fnmatchcase(benchmark, pattern)]
        return values[max(fitting, key=lambda pattern: (pattern == benchmark, len(pattern)))] if fitting else None


def recipe_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.yaml"))


def recipe_file(recipe: str | PathLike[str]) -> Path:
    """The file of a shipped recipe, by name, or a user's own."""
    path = _FOLDER / f"{recipe}.yaml" if recipe in recipe_names() else Path(recipe).expanduser()
    if not path.is_file():
        raise DataError(f"{recipe}: neither a recipe nor a file; the recipes are {', '.join(recipe_names())}")
    return path


def makers_recipe(model: str, thinking: bool | None) -> Recipe | None:
    """The shipped recipe by which a published score was made, given the maker's name for the model and its mode."""
    for recipe in map(load_recipe, recipe_names()):
        if recipe.thinking == thinking and any(fnmatchcase(model, pattern) for pattern in recipe.models):
            return recipe
    return None


def load_recipe(recipe: str | PathLike[str]) -> Recipe:
    path = recipe_file(recipe)
    try:
        fields = yaml.load(path.read_bytes(), _CarefulLoader)
    except yaml.MarkedYAMLError as error:
        raise DataError(f"{path}: not valid YAML at line {error.problem_mark.line + 1}: {error.problem}") from None
    except yaml.YAMLError as error:
        raise DataError(f"{path}: not valid YAML ({' '.join(str(error).split())})") from None
    if not isinstance(fields, dict):
        raise DataError(f"{path}: a recipe is a mapping with the fields {', '.join(_TYPES)}")
    for name in fields.keys() - _TYPES.keys():
        known = get_close_matches(str(name), _TYPES, n=1) or _TYPES
        raise DataError(f"{path}: unknown field {name!r}; use {', '.join(known)}")
    fields = {name: value for name, value in fields.items() if value is not None}
    by_benchmark = {name: _by_pattern(fields.pop(name)) for name in _BY_BENCHMARK if name in fields}
    for name, value in fields.items():
        _check_value(path, name, value)
    if misplaced := fields.get("sampling", {}).keys() & {*_BY_BENCHMARK, "n"}:
        raise DataError(f"{path}: {min(misplaced)} does not go under sampling; use the fields max_tokens and repeats")
    benchmarks = [*BENCHMARKS, *fields.get("datasets", ())]
    for name, values in by_benchmark.items():
        for pattern, value in values.items():
            if not any(fnmatchcase(benchmark, pattern) for benchmark in benchmarks):
                raise DataError(f"{path}: {name} is set for {pattern!r}, which is none of {', '.join(BENCHMARKS)}")
            _check_value(path, name, value)
    # A user's file keeps its ending, so that it is never recorded as the shipped recipe of the same name.
    return Recipe(name=path.stem if recipe in recipe_names() else path.name, by_benchmark=by_benchmark, **fields)


def _by_pattern(value: object) -> dict[str, Any]:
    return {str(pattern): each for pattern, each in value.items()} if isinstance(value, dict) else {"*": value}


def _check_value(path: Path, name: str, value: Any) -> None:
    kind, expected = _TYPES[name]
    is_of_kind = type(value) is kind  # to isinstance, true is a whole number
    if (
        not is_of_kind
        or (kind is int and value < 1)
        or (kind is list and not all(isinstance(item, str) for item in value))
    ):
        raise DataError(f"{path}: {name} must be {expected}, not {value!r}")
    if name == "prompt" and value not in TEMPLATE_NAMES and PLACEHOLDER not in value:
        raise DataError(f"{path}: prompt must be one of {', '.join(TEMPLATE_NAMES)}, or text with {PLACEHOLDER}")


class _CarefulLoader(yaml.SafeLoader):  # type: ignore[misc]
    """Refuses what PyYAML reads, without a word, otherwise than it was meant."""

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        times = Counter(str(key.value) for key, _ in node.value)
        for key, value in node.value:
            if times[str(key.value)] > 1:
                raise _mistake(key, f"{key.value} is given twice")
            if key.tag.endswith(":int") and value.value == "":
                raise _mistake(key, f"{key.value} is no name; write numbers without commas")
        return super().construct_mapping(node, deep)

    def construct_scalar(self, node: Any) -> Any:
        if node.style == '"' and _SWALLOWED_COMMAND.search(node.value):
            raise _mistake(
                node, "in double quotes, LaTeX's backslash starts an escape; use single quotes or a |- block"
            )
        if node.style != '"' and _IDLE_LINE_BREAK.search(node.value):
            raise _mistake(node, "outside double quotes, \\n is no line break; write the lines in a |- block")
        return super().construct_scalar(node)


def _mistake(node: Any, problem: str) -> Any:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
