"""What `grade`, `report` and `compare` do."""

import io
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from . import reports
from ._inputs import Inputs, default_name, refuse_copies
from .adapters import BENCHMARKS
from .data import DataError, ResponseSet, atomic_writer, verdict_writer
from .stats import Run, compare, summarise

_FORMAT_BY_ENDING = {
    "": "terminal",
    ".txt": "terminal",
    ".md": "markdown",
    ".csv": "csv",
    ".tex": "latex",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
}


def run(options: Namespace) -> None:
    ending = options.output.suffix.lower() if options.output else ""
    options.format = options.format or _FORMAT_BY_ENDING.get(ending, ending)
    if options.format not in options.formats:
        formats = ", ".join(options.formats)
        raise DataError(f"{options.output}: {options.command} cannot write {options.format}; --format takes {formats}")
    _refuse_to_overwrite_input(options)
    with ExitStack() as stack:
        # Opened first, so that a path that cannot be written fails before the work and not after it.
        output = stack.enter_context(atomic_writer(options.output)) if options.output else sys.stdout
        if isinstance(output, io.TextIOWrapper):
            output.reconfigure(errors="backslashreplace")
        output.write({"grade": _grade, "report": _report, "compare": _compare}[options.command](options))
        output.flush()


def _refuse_to_overwrite_input(options: Namespace) -> None:
    inputs = [*(getattr(options, "paths", None) or (options.a, options.b)), options.data, options.requests]
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, (options.output, getattr(options, "verdicts", None))):
        if path.resolve() in taken:
            raise DataError(f"{path}: writing here would overwrite another file of this command")
        taken.add(path.resolve())


def _grade(options: Namespace) -> str:
    refuse_copies(options.paths)
    inputs = Inputs(options, regrade=True)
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
        runs = [inputs.graded(parts, observe) for parts in by_benchmark.values()]
    if options.format == "json":
        return reports.as_json(reports.summary_as_json(summarise(runs[0])))
    if options.format in ("terminal", "markdown"):
        return "\n".join(reports.render_summary(summarise(run), options.format) for run in runs)
    return _table(runs, options.format)


def _report(options: Namespace) -> str:
    return _table([run for runs in _named_runs(Inputs(options), options.paths) for run in runs], options.format)


def _named_runs(inputs: Inputs, paths: Sequence[Path]) -> list[list[Run]]:
    """Each path's runs. Where a model ran one benchmark twice, the path joins its name."""
    found = [inputs.runs(path) for path in paths]
    counts = Counter((run.model, run.benchmark) for runs in found for run in runs)
    ambiguous = {model for (model, _), count in counts.items() if count > 1}
    return [
        [replace(run, model=f"{run.model} ({path})") if run.model in ambiguous else run for run in runs]
        for path, runs in zip(paths, found, strict=True)
    ]


def _table(runs: Sequence[Run], output_format: str) -> str:
    summaries = [summarise(run) for run in runs]
    if output_format != "html":
        return reports.render_report(summaries, output_format)
    from .reports.html import render_html  # imports Plotly and Jinja

    return render_html(runs, summaries, BENCHMARKS)


def _compare(options: Namespace) -> str:
    if len(options.model) == 2:  # one for A and one for B, which may be the same folder
        sides = zip((options.a, options.b), options.model, strict=True)
        first, second = (Inputs(Namespace(**vars(options) | {"model": [model]})).runs(path) for path, model in sides)
    else:
        first, second = _named_runs(Inputs(options), [options.a, options.b])
    pairs = [(a, b) for a in first for b in second if a.benchmark == b.benchmark or len(first) == len(second) == 1]
    if not pairs:
        raise DataError(f"{options.a} and {options.b} have no benchmark in common")
    if options.format == "json":
        if len(pairs) > 1:
            raise DataError(f"{options.a}: holds several benchmarks; choose one with --benchmark")
        return reports.as_json(reports.comparison_as_json(compare(*pairs[0])))
    return "\n".join(reports.render_comparison(compare(a, b), options.format) for a, b in pairs)
