"""Model makers' protocols as data: one YAML file a recipe."""

from os import PathLike
from typing import TYPE_CHECKING, Any

from ._recipe import Recipe, load_recipe, makers_recipe, recipe_file, recipe_names
from ._task import departures, task_options

if TYPE_CHECKING:
    from evalscope import TaskConfig

__all__ = [
    "Recipe",
    "departures",
    "load_recipe",
    "makers_recipe",
    "recipe_file",
    "recipe_names",
    "recipe_task",
    "task_options",
]


def recipe_task(recipe: str | PathLike[str], **options: Any) -> "TaskConfig":
    """The `TaskConfig` that runs a recipe, given by name or as a YAML file.

    `options` are `TaskConfig`'s own. They win over the recipe, and the run's protocol records each departure.
    """
    from evalscope import TaskConfig

    return TaskConfig(**task_options(load_recipe(recipe), options))
