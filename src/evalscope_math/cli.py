"""The `evalscope-math` command: its options, and errors as one line."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from . import __version__


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see --help)\n")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of 1 or more, not {text!r}")
    return int(text)


def _column(text: str) -> tuple[str, str]:
    field, _, name = text.partition("=")
    if not field or not name:
        raise argparse.ArgumentTypeError(f"expected FIELD=NAME, such as gold=result, not {text!r}")
    return field, name


def _parser() -> argparse.ArgumentParser:
    shared = _Parser(add_help=False)
    add = shared.add_argument
    add("--benchmark", metavar="NAME", help="math_500, aime24, aime25, aime26, beyondaime, or a name of your own")
    add(
        "--model",
        action="append",
        default=[],
        metavar="NAME",
        help="pick from a folder with several models; for grade, also the name in the result",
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
        help="a column of the responses with an unusual name",
    )
    add("--data-column", type=_column, action="append", default=[], metavar="FIELD=NAME", help="the same, for --data")
    add(
        "--strict",
        action=argparse.BooleanOptionalAction,
        help="count only marked answers (default: as the run did, or off)",
    )
    add(
        "--digits",
        type=_positive,
        metavar="N",
        help="significant digits that make a rounded decimal correct (default: 10)",
    )
    add("--jobs", "-j", type=_positive, default=1, metavar="N", help="processes to grade with (default: 1)")
    add("--output", "-o", type=Path, metavar="FILE", help="write the result here instead of standard output")

    parser = _Parser(
        prog="evalscope-math", description="Grade, report and compare maths benchmark runs. No model is called."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str, formats: Sequence[str]) -> argparse.ArgumentParser:
        added = commands.add_parser(name, parents=[shared], help=summary, description=summary)
        added.add_argument("--format", choices=formats, help="default: from the ending of --output, or terminal")
        added.set_defaults(formats=formats)
        return added

    tables = ("terminal", "markdown", "csv", "latex", "json", "html")
    grade = command("grade", "grade responses made elsewhere; several files merge into one result", tables)
    grade.add_argument(
        "paths", nargs="+", type=Path, metavar="FILE", help="responses, batch output or an EvalScope run folder"
    )
    grade.add_argument("--verdicts", type=Path, metavar="FILE", help="write each row's verdict, as JSON Lines or .csv")
    report = command("report", "the table for a paper: models by benchmarks and levels", tables)
    report.add_argument("paths", nargs="+", type=Path, metavar="RUN", help="a run folder, a verdict file or responses")
    compare = command(
        "compare", "whether B is really better than A, paired by problem", ("terminal", "markdown", "json")
    )
    compare.add_argument("a", type=Path, metavar="A", help="a run folder, a verdict file or responses")
    compare.add_argument("b", type=Path, metavar="B", help="the same, for the other model")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    # Imported late, so that --help is instant.
    from . import _commands
    from .data import DataError
    from .reports import terminal_text

    try:
        _commands.run(options)
    except BrokenPipeError:  # `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (DataError, OSError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else str(error)
        print(f"evalscope-math: error: {terminal_text(cause)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
