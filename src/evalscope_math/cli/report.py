"""`evalscope-math report`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from .. import reports
from ..adapters import BENCHMARKS
from ..stats import Run, summarise
from ._inputs import Inputs, named_runs
from ._options import TABLE_FORMATS, add_shared_options
from ._results import write_result


def add_options(parser: ArgumentParser) -> None:
    add_shared_options(parser, TABLE_FORMATS)
    parser.add_argument("paths", nargs="+", type=Path, metavar="RUN", help="a run folder, a verdict file or responses")


def execute(options: Namespace) -> None:
    write_result(options, _report)


def _report(options: Namespace) -> str:
    return render_runs([run for runs in named_runs(Inputs(options), options.paths) for run in runs], options.format)


def render_runs(runs: Sequence[Run], output_format: str) -> str:
    summaries = [summarise(run) for run in runs]
    if output_format != "html":
        return reports.render_report(summaries, output_format)
    from ..reports.html import render_html  # imports Plotly and Jinja

    return render_html(runs, summaries, BENCHMARKS)
