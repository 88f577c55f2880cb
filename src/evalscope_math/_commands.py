"""What `grade`, `report` and `compare` do."""

import io
import re
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from . import reports
from .adapters import BENCHMARKS
from .data import (
    Attempt,
    Benchmark,
    DataError,
    Problem,
    ResponseSet,
    atomic_writer,
    find_run_folder,
    load_problems,
    read_requests,
    read_response_file,
    read_run_folder,
    verdict_writer,
)
from .grading import DEFAULT_DIGITS
from .scoring import Grading, Observer, grade_run
from .stats import Run, compare, summarise

_FORMAT_BY_ENDING = {
    ".md": "markdown",
    ".csv": "csv",
    ".tex": "latex",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
}


def run(options: Namespace) -> None:
    implied = _FORMAT_BY_ENDING.get(options.output.suffix.lower()) if options.output else None
    options.format = options.format or implied or "terminal"
    if options.format not in options.formats:
        raise DataError(
            f"{options.output}: {options.command} writes {', '.join(options.formats)}, not {options.format}"
        )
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
    for path, count in Counter(path.resolve() for path in options.paths).items():
        if count > 1:
            raise DataError(f"{path}: given twice, which would count each response twice")
    reader = _Reader(options, regrade=True)
    by_benchmark: dict[str, list[ResponseSet]] = {}
    for path in options.paths:
        for part in reader.response_sets(path):
            by_benchmark.setdefault(part.benchmark, []).append(part)
    if len(by_benchmark) > 1 and (options.format == "json" or options.verdicts):
        names = ", ".join(name or "unnamed" for name in by_benchmark)
        raise DataError(f"{options.paths[0]}: holds several benchmarks ({names}); choose one with --benchmark")
    for parts in by_benchmark.values():
        models = sorted({part.model for part in parts} - {""})
        if len(models) > 1 and not options.model:
            raise DataError(
                f"{parts[-1].source}: responses of {' and '.join(models)} would merge; use report, or give --model"
            )
        for part in parts:
            part.model = options.model or next(iter(models), _stem(options.paths[0]))
    with ExitStack() as stack:
        observe = stack.enter_context(verdict_writer(options.verdicts)).write if options.verdicts else None
        runs = [reader.graded(parts, observe) for parts in by_benchmark.values()]
    if options.format == "json":
        return reports.as_json(reports.summary_as_json(summarise(runs[0])))
    if options.format in ("terminal", "markdown"):
        return "\n".join(reports.render_summary(summarise(run), options.format) for run in runs)
    return _table(runs, options.format)


def _report(options: Namespace) -> str:
    reader = _Reader(options)
    runs = [(path, run) for path in options.paths for run in reader.runs(path)]
    counts = Counter((run.model, run.benchmark) for _, run in runs)
    ambiguous = {model for (model, _), count in counts.items() if count > 1}
    return _table(
        [replace(run, model=f"{run.model} ({path})") if run.model in ambiguous else run for path, run in runs],
        options.format,
    )


def _table(runs: Sequence[Run], output_format: str) -> str:
    summaries = [summarise(run) for run in runs]
    if output_format != "html":
        return reports.render_report(summaries, output_format)
    from .reports.html import render_html  # imports Plotly and Jinja

    return render_html(runs, summaries, BENCHMARKS)


def _compare(options: Namespace) -> str:
    reader = _Reader(options)
    first, second = reader.runs(options.a), reader.runs(options.b)
    pairs = [(a, b) for a in first for b in second if a.benchmark == b.benchmark or len(first) == len(second) == 1]
    if not pairs:
        raise DataError(f"{options.a} and {options.b} have no benchmark in common")
    if options.format == "json":
        if len(pairs) > 1:
            raise DataError(f"{options.a}: holds several benchmarks; choose one with --benchmark")
        return reports.as_json(reports.comparison_as_json(compare(*pairs[0])))
    return "\n".join(reports.render_comparison(compare(a, b), options.format) for a, b in pairs)


class _Reader:
    """Turns the paths on the command line into graded runs."""

    def __init__(self, options: Namespace, *, regrade: bool = False) -> None:
        self._options = options
        self._name = (options.benchmark or "").removesuffix("_builtin")
        self._regrade = regrade or options.strict is not None or bool(options.digits or options.data)
        self._prompts = read_requests(options.requests) if options.requests else None
        self._data: list[Problem] | None = None
        if options.data:
            benchmark = BENCHMARKS.get(self._name) or Benchmark(name=self._name)
            self._data = load_problems(options.data, benchmark, dict(options.data_column))

    def response_sets(self, path: Path) -> list[ResponseSet]:
        if folder := find_run_folder(path):
            found = read_run_folder(folder, known=BENCHMARKS, regrade=self._regrade)
            chosen = [part for part in found if self._name in ("", part.benchmark)]
            names = sorted({part.benchmark for part in found})
            if not chosen or (self._data and len(names) > 1 and not self._name):
                raise DataError(f"{folder}: holds {', '.join(names)}; choose one of them with --benchmark")
            return chosen
        part = read_response_file(
            path, columns=dict(self._options.column), needs_gold=not self._data, prompts=self._prompts
        )
        if part.keeps_verdicts and (self._options.strict is not None or self._options.digits or self._data):
            raise DataError(f"{path}: a verdict file holds no responses, so --strict, --digits and --data cannot apply")
        part.benchmark = self._name or part.benchmark
        return [part]

    def runs(self, path: Path) -> list[Run]:
        parts = self.response_sets(path)
        for part in parts:
            part.model = part.model or _stem(path)
        return [self.graded([part]) for part in parts]

    def graded(self, parts: Sequence[ResponseSet], observe: Observer | None = None) -> Run:
        options, saved = self._options, parts[0].protocol
        strict = bool(saved.strict) if options.strict is None else options.strict
        grading = Grading(strict=strict, digits=options.digits or saved.digits or DEFAULT_DIGITS)
        for part in parts:
            if not part.keeps_verdicts:
                if part.protocol.judge or part.protocol.filters:
                    part.notes.append("The run's filters and LLM judge do not apply when it is graded again.")
                source = str(options.data or part.protocol.source or part.source)
                part.protocol = grading.stamp(replace(part.protocol, source=source, judge="", filters=""))
        with _progress(observe) as observer:
            run = grade_run(parts, grading, data=self._data, jobs=options.jobs, observe=observer)
        # Without a name, runs share a column of the report only if they share their problems.
        run.benchmark = run.benchmark or f"problems-{run.protocol.fingerprint[:6]}"
        return run


@contextmanager
def _progress(observe: Observer | None) -> Iterator[Observer]:
    with tqdm(desc="grading", unit=" responses", delay=1, mininterval=0.2 if sys.stderr.isatty() else 5) as bar:

        def count(origin: ResponseSet, where: str, problem: Problem, attempt: Attempt | None) -> None:
            bar.update()
            if observe:
                observe(origin, where, problem, attempt)

        yield count


def _stem(path: Path) -> str:
    return re.sub(r"(?i)(?:\.(?:jsonl?|csv|tsv|parquet))?(?:\.gz)?$", "", path.resolve().name)
