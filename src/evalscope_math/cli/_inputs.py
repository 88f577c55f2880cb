"""Turn the paths and options of the command line into graded runs."""

import filecmp
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from tqdm import tqdm

from ..adapters import BENCHMARKS
from ..data import DataError, find_run_folders, read_response_file, read_run_folder
from ..data.problems import Benchmark, Problem, load_problems
from ..data.responses import ResponseSet, read_requests, unanswered_requests
from ..grading import DEFAULT_DIGITS
from ..scoring import Grading, Observer, grade_run
from ..stats import Run
from ._labels import default_name, keep_apart, split_label


class Inputs:
    def __init__(self, options: Namespace, *, regrade: bool = False, keep: int = 0) -> None:
        """`keep` is how many characters of each response's end the runs hold."""
        self._options, self._keep = options, keep
        self.models_seen: set[str] = set()
        self._name = (options.benchmark or "").removesuffix("_builtin")
        self._changes_grading = {options.strict, options.thinking} != {None} or bool(options.digits or options.data)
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
        if folders := find_run_folders(path):
            if len(folders) > 1:
                raise DataError(f"{path}: holds {len(folders)} runs; name one, such as {folders[-1]}, or use report")
            (folder,) = folders
            return self._chosen(folder, read_run_folder(folder, known=BENCHMARKS, regrade=self._regrade))
        columns = dict(self._options.column)
        part = read_response_file(path, columns=columns, needs_gold=not self._data, prompts=self._prompts)
        if part.keeps_verdicts and self._changes_grading:
            raise DataError(
                f"{path}: a verdict file holds no responses, so --strict, --thinking, --digits and --data cannot apply"
            )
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

    def placed_runs(self, argument: Path) -> list[tuple[Run, Path]]:
        """The runs at `PATH` or `LABEL=PATH`, each with the folder or file that holds it."""
        label, path = split_label(argument)
        placed = [(part, place) for place in find_run_folders(path) or [path] for part in self.response_sets(place)]
        several = len({part.model for part, _ in placed}) > 1
        for part, place in placed:
            self.models_seen.add(part.model)
            part.model = part.model or default_name(place)
            if label:
                part.model = f"{part.model} @ {label}" if several else label
        return [(self.graded([part]), place) for part, place in placed]

    def runs(self, path: Path) -> list[Run]:
        return [run for run, _ in self.placed_runs(path)]

    def graded(self, parts: Sequence[ResponseSet], observe: Observer | None = None, observed_keep: int = 0) -> Run:
        options, saved = self._options, parts[0].protocol
        grading = Grading(
            strict=bool(saved.strict) if options.strict is None else options.strict,
            digits=options.digits or saved.digits or DEFAULT_DIGITS,
            thinking=saved.thinking if options.thinking is None else options.thinking,
            keep=self._keep,
        )
        for part in parts:
            known = BENCHMARKS.get(part.benchmark)
            size = part.protocol.size or (known and known.size) or (self._data and len(self._data)) or None
            part.protocol = replace(part.protocol, size=size)
            if not part.keeps_verdicts:
                if part.protocol.judge or part.protocol.filters:
                    part.notes.append("The run's filters and LLM judge do not apply when it is graded again.")
                source = str(options.data or part.protocol.source or part.source)
                part.protocol = grading.stamp(replace(part.protocol, source=source, judge="", filters=""))
        if self._prompts and not any(part.planned for part in parts):
            parts = [*parts, unanswered_requests(options.requests, self._prompts, parts)]
        with tqdm(desc="grading", unit=" responses", delay=1, mininterval=0.2 if sys.stderr.isatty() else 5) as bar:
            run = grade_run(
                parts,
                grading,
                data=self._data,
                jobs=options.jobs,
                observe=observe,
                observed_keep=observed_keep,
                progress=bar.update,
            )
        # Without a name, runs share a column of the report only if they share their problems.
        run.benchmark = run.benchmark or f"problems-{run.protocol.fingerprint[:6]}"
        return run


def named_runs(inputs: Inputs, paths: Sequence[Path]) -> list[list[Run]]:
    """The runs of each argument, under names that tell them apart."""
    found = [inputs.placed_runs(path) for path in paths]
    keep_apart([placed for runs in found for placed in runs])
    return [[run for run, _ in runs] for runs in found]


def compared_runs(options: Namespace) -> tuple[list[Run], list[Run]]:
    """The runs of A and of B. Two `--model`s are one for each, and A and B may then be the same folder."""
    if len(options.model) != 2:
        first, second = named_runs(Inputs(options), [options.a, options.b])
        return first, second
    sides = []
    for path, model in zip((options.a, options.b), options.model, strict=True):
        inputs = Inputs(Namespace(**vars(options) | {"model": [model]}))
        sides.append(inputs.placed_runs(path))
        if others := inputs.models_seen - {"", model}:
            raise DataError(f"{path}: holds no run of {model!r}, only of {', '.join(map(repr, sorted(others)))}")
    keep_apart([*sides[0], *sides[1]])
    return [run for run, _ in sides[0]], [run for run, _ in sides[1]]


def refuse_copies(paths: Sequence[Path]) -> None:
    """A shard given twice would count twice. Saved predictions hold unique ids, so one file tells folders apart."""
    files = {path: min(path.glob("**/predictions/*/*.jsonl"), default=path) for path in paths}
    for first, second in combinations(paths, 2):
        both_files = files[first].is_file() and files[second].is_file()
        if first.resolve() == second.resolve() or (
            both_files and filecmp.cmp(files[first], files[second], shallow=False)
        ):
            raise DataError(f"{second}: the same as {first}, so each response would count twice")
