"""`evalscope-math report`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from .. import reports
from ..adapters import BENCHMARKS
from ..reports.html import KEPT_FOR_PAGE, render_html
from ..stats import Run, gather
from ._inputs import Inputs, named_runs
from ._options import TABLE_FORMATS, add_shared_options
from ._results import write_result

TITLES = {name: benchmark.title for name, benchmark in BENCHMARKS.items()}


def add_options(parser: ArgumentParser) -> None:
    add_shared_options(parser, TABLE_FORMATS)
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="[LABEL=]RUN",
        help="a run folder, a folder of many, a verdict file or responses",
    )
    parser.add_argument(
        "--baseline", default="", metavar="MODEL", help="give each other model's paired difference from this one"
    )


def execute(options: Namespace) -> None:
    write_result(options, _report)


def _report(options: Namespace) -> str:
    inputs = Inputs(options, keep=KEPT_FOR_PAGE if options.format == "html" else 0)
    runs = [run for found in named_runs(inputs, options.paths) for run in found]
    return render_runs(runs, options.format, options.baseline)


def render_runs(runs: Sequence[Run], output_format: str, baseline: str = "") -> str:
    results = gather(runs, titles=TITLES, baseline=baseline)
    if output_format == "html":
        return render_html(runs, results, BENCHMARKS)
    return reports.render_report(results, output_format)
