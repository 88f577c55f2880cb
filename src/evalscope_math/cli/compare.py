"""`evalscope-math compare`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .. import reports
from ..data import DataError
from ..stats import Run, compare
from ._inputs import compared_runs
from ._options import add_shared_options
from ._results import write_result
from .report import TITLES


def add_options(parser: ArgumentParser) -> None:
    add_shared_options(parser, ("terminal", "markdown", "csv", "latex", "json"))
    parser.add_argument("a", type=Path, metavar="A", help="a run folder, a verdict file or responses")
    parser.add_argument("b", type=Path, metavar="B", help="the same, for the other model")


def execute(options: Namespace) -> None:
    write_result(options, _compare)


def _compare(options: Namespace) -> str:
    first, second = compared_runs(options)
    for path, runs in ((options.a, first), (options.b, second)):
        _refuse_several_models(path, runs)
    # A file that names no benchmark is compared by its problems alone.
    pairs = [(a, b) for a in first for b in second if a.benchmark == b.benchmark or len(first) == len(second) == 1]
    if not pairs:
        raise DataError(f"{options.a} and {options.b} have no benchmark in common")
    if options.format == "json" and len(pairs) > 1:
        raise DataError(f"{options.a}: holds several benchmarks; choose one with --benchmark")
    paired = {run.benchmark for pair in pairs for run in pair}
    left_out = [
        f"Left out, as only {side} has it: {run.benchmark}."
        for side, runs in (("A", first), ("B", second))
        for run in runs
        if run.benchmark not in paired
    ]
    return reports.render_comparisons([compare(a, b) for a, b in pairs], options.format, TITLES, left_out)


def _refuse_several_models(path: Path, runs: list[Run]) -> None:
    if len({run.benchmark for run in runs}) < len(runs):
        models = ", ".join(dict.fromkeys(repr(run.model) for run in runs))
        raise DataError(f"{path}: holds runs of {models}; name one, or use report --baseline")
