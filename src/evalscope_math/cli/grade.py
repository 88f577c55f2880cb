"""`evalscope-math grade`."""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from .. import reports
from ..data import DataError
from ..data.responses import ResponseSet
from ..data.stored import verdict_writer
from ..data.stored._verdict_files import KEPT_IN_VERDICT_FILE
from ..reports.html import KEPT_FOR_PAGE
from ..stats import summarise
from ._inputs import Inputs, refuse_copies
from ._labels import default_name
from ._options import TABLE_FORMATS, add_shared_options
from ._results import write_result
from .report import render_runs


def add_options(parser: ArgumentParser) -> None:
    add_shared_options(parser, TABLE_FORMATS)
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="FILE", help="responses, batch output or an EvalScope run folder"
    )
    parser.add_argument("--verdicts", type=Path, metavar="FILE", help="write each row's verdict, as JSON Lines or .csv")


def execute(options: Namespace) -> None:
    write_result(options, _grade)


def _grade(options: Namespace) -> str:
    refuse_copies(options.paths)
    inputs = Inputs(options, regrade=True, keep=KEPT_FOR_PAGE if options.format == "html" else 0)
    by_benchmark: dict[str, list[ResponseSet]] = {}
    for path in options.paths:
        for part in inputs.response_sets(path):
            by_benchmark.setdefault(part.benchmark, []).append(part)
    if len(by_benchmark) > 1 and (options.format == "json" or options.verdicts):
        names = ", ".join(name or "unnamed" for name in by_benchmark)
        raise DataError(f"{options.paths[0]}: holds several benchmarks ({names}); choose one with --benchmark")
    for parts in by_benchmark.values():
        models = sorted({part.model for part in parts} - {""})
        if len(models) > 1 and not options.model:
            raise DataError(
                f"{parts[-1].source}: responses of {' and '.join(models)} would merge; "
                "use report to keep them apart, or name the merged run with --model"
            )
        for part in parts:
            part.model = (options.model or models or [default_name(options.paths[0])])[-1]
    with ExitStack() as stack:
        observe = stack.enter_context(verdict_writer(options.verdicts)).write if options.verdicts else None
        runs = [inputs.graded(parts, observe, KEPT_IN_VERDICT_FILE) for parts in by_benchmark.values()]
    if options.format == "json":
        return reports.as_json(reports.summary_as_json(summarise(runs[0])))
    if options.format in ("terminal", "markdown"):
        return "\n".join(reports.render_summary(summarise(run), options.format) for run in runs)
    return render_runs(runs, options.format)
