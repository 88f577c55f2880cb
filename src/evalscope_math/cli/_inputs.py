"""Turn the paths and options of the command line into graded runs."""

import filecmp
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from tqdm import tqdm

from ..adapters import BENCHMARKS, locate_problem
from ..data import DataError, RunProtocol
from ..data.problems import Benchmark, Problem, is_reference_copy, load_problems
from ..data.responses import ResponseSet, benchmark_named, read_requests, unanswered_requests
from ..data.sources import BUILTIN_MATHS, Reading, Source, find_sources
from ..grading import DEFAULT_DIGITS
from ..scoring import Grading, Observer, grade_run
from ..stats import Run
from ._choosing import of_benchmark, of_models, refuse_several_runs
from ._labels import default_name, keep_apart, split_label

_KNOWN = (*BENCHMARKS, *BUILTIN_MATHS)


class Inputs:
    def __init__(self, options: Namespace, *, regrade: bool = False, keep: int = 0) -> None:
        """`keep` is how many characters of each response's end the runs hold."""
        self._options, self._keep = options, keep
        self.models_seen: set[str] = set()
        self._reported: set[tuple[str, Path, str, str]] = set()
        self._name = benchmark_named((options.benchmark or "").removesuffix("_builtin"), _KNOWN)
        self._changes_grading = {options.strict, options.thinking} != {None} or bool(options.digits or options.data)
        benchmark = BENCHMARKS.get(self._name) or Benchmark(name=self._name, locate=locate_problem)
        self._data: list[Problem] | None = None
        if options.data:
            self._data = load_problems(options.data, benchmark, dict(options.data_column))
        self._reading = Reading(
            known=BENCHMARKS,
            locate=locate_problem,
            columns=dict(options.column),
            rows_at=options.rows,
            needs_gold=not self._data,
            prompts=read_requests(options.requests) if options.requests else {},
            regrade=regrade or self._changes_grading,
        )

    def sources(self, path: Path) -> list[Source]:
        """The chosen runs at `path`. Only `report` takes several of one benchmark."""
        found, only_one = find_sources(path, self._reading), self._options.command != "report"
        chosen = of_benchmark(path, found, self._name, _KNOWN)
        if self._data and len(names := sorted({source.benchmark for source in chosen})) > 1:
            raise DataError(f"{path}: holds {', '.join(names)}; say with --benchmark which one --data is for")
        chosen = of_models(path, chosen, self._options.model, only_one=only_one)
        if only_one:
            refuse_several_runs(path, chosen)
        if self._changes_grading and any(source.part.keeps_verdicts for source in chosen):
            raise DataError(
                f"{path}: a verdict file holds no responses, so --strict, --thinking, --digits and --data cannot apply"
            )
        chosen[0].part.notes += [f"Left out: {what}." for what in found.left_out]
        self.models_seen.update(source.model for source in chosen)
        return chosen

    def placed_runs(self, argument: Path, unnamed: str = "") -> list[tuple[Run, Path]]:
        """The runs at `PATH` or `LABEL=PATH`, each with the folder or file that holds it."""
        label, path = split_label(argument)
        sources = self.sources(path)
        if self._options.command == "report":  # a run inside two of the folders given is still one run
            places = {(label, source.place.resolve(), source.model, source.benchmark): source for source in sources}
            sources = [source for place, source in places.items() if place not in self._reported]
            self._reported.update(places)
        several = len({source.model for source in sources}) > 1
        for source in sources:
            model = source.model or unnamed or default_name(source.place)
            source.part.model = model if not label else f"{model} @ {label}" if several else label
        return [(self.graded([source.part]), source.place) for source in sources]

    def refuse_absent_models(self, path: Path) -> None:
        absent = [model for model in self._options.model if model not in self.models_seen]
        if absent and "" not in self.models_seen:
            others = ", ".join(map(repr, sorted(self.models_seen)))
            raise DataError(f"{path}: found no run of {absent[0]!r}, only of {others}")

    def graded(self, parts: Sequence[ResponseSet], observers: Sequence[Observer] = (), observed_keep: int = 0) -> Run:
        options, saved = self._options, parts[0].protocol
        grading = Grading(
            strict=bool(saved.strict) if options.strict is None else options.strict,
            digits=options.digits or saved.digits or DEFAULT_DIGITS,
            thinking=saved.thinking if options.thinking is None else options.thinking,
            keep=self._keep,
        )
        for part in parts:
            part.protocol = self._with_size(part.protocol, part.benchmark)
            if not part.keeps_verdicts:
                if part.protocol.judge or part.protocol.filters:
                    part.notes.append("The run's filters and LLM judge do not apply when it is graded again.")
                source = str(options.data or part.protocol.source or part.source)
                part.protocol = grading.stamp(replace(part.protocol, source=source, judge="", filters=""))
        if self._reading.prompts and not any(part.planned for part in parts):
            parts = [*parts, unanswered_requests(options.requests, self._reading.prompts, parts)]
        with tqdm(desc="grading", unit=" responses", delay=1, mininterval=0.2 if sys.stderr.isatty() else 5) as bar:
            run = grade_run(
                parts,
                grading,
                data=self._data,
                jobs=options.jobs,
                observers=observers,
                observed_keep=observed_keep,
                progress=bar.update,
            )
        run.protocol = self._with_size(run.protocol, run.benchmark)  # a verdict file's is known only now
        # Without a name, runs share a column of the report only if they share their problems.
        run.benchmark = run.benchmark or f"problems-{run.protocol.fingerprint[:6]}"
        return run

    def _with_size(self, protocol: RunProtocol, name: str) -> RunProtocol:
        """With what the benchmark's declaration and `--data` say about the whole set of problems."""
        declared, data = BENCHMARKS.get(name), self._data
        size = protocol.size or (declared and declared.size) or (data and len(data)) or None
        reference = protocol.reference
        if data:
            reference = is_reference_copy(data, declared) if declared else None
        return replace(protocol, size=size, reference=reference)


def named_runs(inputs: Inputs, paths: Sequence[Path]) -> list[list[Run]]:
    """The runs of each argument, under names that tell them apart."""
    found = [inputs.placed_runs(path) for path in paths]
    inputs.refuse_absent_models(paths[0])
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
        sides.append(inputs.placed_runs(path, unnamed=model))
        inputs.refuse_absent_models(path)
        if "" in inputs.models_seen and options.a.resolve() == options.b.resolve():
            raise DataError(f"{path}: names no models to choose from; give their column with --column model=NAME")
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
