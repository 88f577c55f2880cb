"""`evalscope-math recipes`."""

from argparse import ArgumentParser, Namespace

from ..adapters.recipes import load_recipe, recipe_file, recipe_names
from ..reports import render_recipes


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="print this recipe's YAML, to read or to copy")


def execute(options: Namespace) -> None:
    if options.name:
        print(recipe_file(options.name).read_text(encoding="utf-8"), end="")
    else:
        print(render_recipes([load_recipe(name) for name in recipe_names()]), end="")
