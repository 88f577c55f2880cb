"""Turn the paths and options of the command line into graded runs."""

import filecmp
import re
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from tqdm import tqdm

from ..adapters import BENCHMARKS
from ..data import DataError, find_run_folder, read_response_file, read_run_folder
from ..data.problems import Benchmark, Problem, load_problems
from ..data.responses import GradedResponse, ResponseSet, read_requests, unanswered_requests
from ..grading import DEFAULT_DIGITS
from ..scoring import Grading, Observer, grade_run
from ..stats import Run


class Inputs:
    def __init__(self, options: Namespace, *, regrade: bool = False) -> None:
        self._options = options
        self._name = (options.benchmark or "").removesuffix("_builtin")
        self._changes_grading = options.strict is not None or bool(options.digits or options.data)
        self._regrade = regrade or self._changes_grading
        self._prompts = read_requests(options.requests) if options.requests else {}
        self._data: list[Problem] | None = None
        # math500, MATH-500 and aime_2024 mean our benchmarks, not new ones.
        spelled = {name.replace("_", ""): name for name in BENCHMARKS}
        self._name = spelled.get(re.sub(r"[\W_]|20(?=\d\d$)", "", self._name.lower()), self._name)
        if options.data:
            benchmark = BENCHMARKS.get(self._name) or Benchmark(name=self._name)
            self._data = load_problems(options.data, benchmark, dict(options.data_column))

    def response_sets(self, path: Path) -> list[ResponseSet]:
        if folder := find_run_folder(path):
            return self._chosen(folder, read_run_folder(folder, known=BENCHMARKS, regrade=self._regrade))
        columns = dict(self._options.column)
        part = read_response_file(path, columns=columns, needs_gold=not self._data, prompts=self._prompts)
        if part.keeps_verdicts and self._changes_grading:
            raise DataError(f"{path}: a verdict file holds no responses, so --strict, --digits and --data cannot apply")
        part.benchmark = self._name or part.benchmark
        return [part]

    def _chosen(self, folder: Path, found: list[ResponseSet]) -> list[ResponseSet]:
        chosen = [part for part in found if self._name in ("", part.benchmark)]
        names = sorted({part.benchmark for part in found})
        if not chosen:
            raise DataError(f"{folder}: holds no run of {self._name}, only of {', '.join(names)}")
        if self._data and len(names) > 1 and not self._name:
            raise DataError(f"{folder}: holds {', '.join(names)}; say with --benchmark which one --data is for")
        models = sorted({part.model for part in chosen})
        if len(models) > 1 and (self._options.model or self._options.command != "report"):
            chosen = [part for part in chosen if part.model in self._options.model]
            picked = {part.model for part in chosen}
            if not picked or (len(picked) > 1 and self._options.command != "report"):
                raise DataError(f"{folder}: holds runs of {', '.join(map(repr, models))}; choose with --model")
        return chosen

    def runs(self, path: Path) -> list[Run]:
        parts = self.response_sets(path)
        for part in parts:
            part.model = part.model or default_name(path)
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
        if self._prompts and not any(part.planned for part in parts):
            parts = [*parts, unanswered_requests(options.requests, self._prompts, parts)]
        with _progress(observe) as observer:
            run = grade_run(parts, grading, data=self._data, jobs=options.jobs, observe=observer)
        # Without a name, runs share a column of the report only if they share their problems.
        run.benchmark = run.benchmark or f"problems-{run.protocol.fingerprint[:6]}"
        return run


def named_runs(inputs: Inputs, paths: Sequence[Path]) -> list[list[Run]]:
    """Each path's runs. Where a model ran one benchmark twice, the path joins its name."""
    found = [inputs.runs(path) for path in paths]
    counts = Counter((run.model, run.benchmark) for runs in found for run in runs)
    ambiguous = {model for (model, _), count in counts.items() if count > 1}
    return [
        [replace(run, model=f"{run.model} ({path})") if run.model in ambiguous else run for run in runs]
        for path, runs in zip(paths, found, strict=True)
    ]


def refuse_copies(paths: Sequence[Path]) -> None:
    """A shard given twice would count twice. Saved predictions hold unique ids, so one file tells folders apart."""
    files = {path: min(path.glob("**/predictions/*/*.jsonl"), default=path) for path in paths}
    for first, second in combinations(paths, 2):
        both_files = files[first].is_file() and files[second].is_file()
        if first.resolve() == second.resolve() or (
            both_files and filecmp.cmp(files[first], files[second], shallow=False)
        ):
            raise DataError(f"{second}: the same as {first}, so each response would count twice")


def default_name(path: Path) -> str:
    name = path.name if path.name not in ("", "..") else path.resolve().name
    return re.sub(r"(?i)(?:\.(?:jsonl?|csv|tsv|parquet))?(?:\.gz)?$", "", name)


@contextmanager
def _progress(observe: Observer | None) -> Iterator[Observer]:
    with tqdm(desc="grading", unit=" responses", delay=1, mininterval=0.2 if sys.stderr.isatty() else 5) as bar:

        def count(origin: ResponseSet, where: str, problem: Problem, attempt: GradedResponse | None) -> None:
            bar.update()
            if observe:
                observe(origin, where, problem, attempt)

        yield count
