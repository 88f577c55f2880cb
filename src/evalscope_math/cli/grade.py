"""`evalscope-math grade`."""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from .. import reports
from ..data import DataError
from ..data.responses import ResponseSet
from ..data.stored import KEPT_IN_VERDICT_FILE, verdict_writer
from ..reports.html import KEPT_FOR_PAGE
from ..scoring import Observer
from ..stats import summarise
from . import _disagreements
from ._inputs import Inputs, refuse_copies
from ._labels import default_name
from ._options import TABLE_FORMATS, add_shared_options
from ._results import write_result
from .report import render_runs


def add_options(parser: ArgumentParser) -> None:
    add_shared_options(parser, TABLE_FORMATS)
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="responses, batch output, a run folder, or another harness's output",
    )
    parser.add_argument("--verdicts", type=Path, metavar="FILE", help="write each row's verdict, as JSON Lines or .csv")
    parser.add_argument(
        "--disagreements", action="store_true", help="list the responses that their harness graded otherwise"
    )


def execute(options: Namespace) -> None:
    write_result(options, _grade)


def _grade(options: Namespace) -> str:
    if options.disagreements and options.format not in _disagreements.FORMATS:
        formats = ", ".join(_disagreements.FORMATS)
        raise DataError(f"--disagreements writes {formats}; for a spreadsheet, use --verdicts with a .csv name")
    refuse_copies(options.paths)
    inputs = Inputs(options, regrade=True, keep=KEPT_FOR_PAGE if options.format == "html" else 0)
    merged, disagreements = _parts_by_benchmark(inputs, options), _disagreements.Disagreements()
    with ExitStack() as stack:
        observers: list[Observer] = [disagreements.see] if options.disagreements else []
        if options.verdicts:
            observers.append(stack.enter_context(verdict_writer(options.verdicts)).write)
        keep = KEPT_IN_VERDICT_FILE if options.verdicts else 0
        runs = [inputs.graded(parts, observers, keep) for parts in merged]
        if options.disagreements and not disagreements.judged:
            raise DataError(
                f"{options.paths[0]}: holds no verdicts of a harness; name a column with --column verdict=NAME"
            )
    if options.format == "json":
        listed = {"disagreements": disagreements.rows} if options.disagreements else {}
        return reports.as_json(reports.summary_as_json(summarise(runs[0])) | listed)
    if options.format not in ("terminal", "markdown"):
        return render_runs(runs, options.format)
    texts = [reports.render_summary(summarise(run), options.format) for run in runs]
    return "\n".join([*texts, disagreements.render(options.format)] if options.disagreements else texts)


def _parts_by_benchmark(inputs: Inputs, options: Namespace) -> list[list[ResponseSet]]:
    by_benchmark: dict[str, list[ResponseSet]] = {}
    for path in options.paths:
        for source in inputs.sources(path):
            by_benchmark.setdefault(source.benchmark, []).append(source.part)
    if len(by_benchmark) > 1 and (options.format == "json" or options.verdicts):
        names = ", ".join(name or "unnamed" for name in by_benchmark)
        raise DataError(f"{options.paths[0]}: holds several benchmarks ({names}); choose one with --benchmark")
    for parts in by_benchmark.values():
        _name_model(parts, options)
    return list(by_benchmark.values())


def _name_model(parts: list[ResponseSet], options: Namespace) -> None:
    models = sorted({part.model for part in parts} - {""})
    if len(models) > 1 and not options.model:
        raise DataError(
            f"{parts[-1].source}: responses of {' and '.join(models)} would merge; "
            "use report to keep them apart, or name the merged run with --model"
        )
    for part in parts:
        part.model = (options.model or models or [default_name(options.paths[0])])[-1]
