"""The options that `grade`, `report` and `compare` share."""

import argparse
from collections.abc import Sequence
from pathlib import Path

TABLE_FORMATS = ("terminal", "markdown", "csv", "latex", "json", "html")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of 1 or more, not {text!r}")
    return int(text)


def _column(text: str) -> tuple[str, str]:
    field, _, name = text.partition("=")
    if not field or not name:
        raise argparse.ArgumentTypeError(f"expected FIELD=NAME, such as gold=result, not {text!r}")
    return field, name


def add_shared_options(parser: argparse.ArgumentParser, formats: Sequence[str]) -> None:
    add = parser.add_argument
    add("--benchmark", metavar="NAME", help="math_500, aime24, beyondaime and so on, or a name of your own")
    add(
        "--model",
        action="append",
        default=[],
        metavar="NAME",
        help="pick from a folder or file with several models; for grade, also the name in the result",
    )
    add("--data", type=Path, metavar="PATH", help="the benchmark's problems; rows are joined to them by text or id")
    add(
        "--requests", type=Path, metavar="FILE", help="the input file of a batch job, which has each custom_id's prompt"
    )
    add(
        "--column",
        type=_column,
        action="append",
        default=[],
        metavar="FIELD=NAME",
        help="a column of the responses with an unusual name, or a path into one: gold=reward_model.ground_truth",
    )
    add("--rows", default="", metavar="PATH", help="where the rows are in a JSON document that has several lists")
    add("--data-column", type=_column, action="append", default=[], metavar="FIELD=NAME", help="the same, for --data")
    add(
        "--strict",
        action=argparse.BooleanOptionalAction,
        help="count only marked answers (default: as the run did, or off)",
    )
    add(
        "--thinking",
        action=argparse.BooleanOptionalAction,
        help="whether a response that never closes its reasoning has no answer (default: as the responses show)",
    )
    add(
        "--digits",
        type=positive,
        metavar="N",
        help="significant digits that make a rounded decimal correct (default: 10)",
    )
    add("--jobs", "-j", type=positive, default=1, metavar="N", help="processes to grade with (default: 1)")
    add("--output", "-o", type=Path, metavar="FILE", help="write the result here instead of standard output")
    add("--format", choices=formats, help="default: from the ending of --output, or terminal")
    parser.set_defaults(formats=formats)
