"""Runs of EvalScope's own adapters, from version 1.0: which of them a folder holds, and how they were made."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from .._errors import DataError
from .._protocol import RunProtocol, sampling_settings
from ..responses import ResponseSet, layout_of, saved_json
from ..tables import Row, dig, read_every_row
from ._builtin_subsets import SavedSubset
from ._records import Found, Reading, Source

BUILTIN_MATHS = ("gsm8k", "amc", "minerva_math", "olympiad_bench", "competition_math")
"""EvalScope's free-answer maths benchmarks that this package does not replace."""

_NOT_GRADED = re.compile(r"TP_.*|.*_physics_.*")  # OlympiadBench's proofs and physics


def saved_by_evalscope(run: Path) -> bool:
    """Other harnesses keep a `predictions` folder too."""
    if not (run / "predictions").is_dir():
        return False
    first = _first_row(run)
    return any(run.glob("configs/task_config*.yaml")) or bool(
        first and ({"index", "model_output"} <= first.values.keys() or "model_spec" in first.values)
    )


def builtin_sources(run: Path, reading: Reading, *, skip: Collection[tuple[str, str]]) -> Found:
    """`skip` holds the models and benchmarks that our adapters ran."""
    first = _first_row(run)
    if first and (old := layout_of(first)):
        return Found(left_out=[f"{run}: {old.about_file(run, first).refusal}"])
    configs = [_config(path) for path in sorted(run.glob("configs/task_config*.yaml"), key=_age)]
    graded = {*reading.known, *(f"{name}_builtin" for name in reading.known), *BUILTIN_MATHS}
    names = {*graded, *(name for _, name in skip), *(report.stem for report in run.glob("reports/**/*.json"))}
    names.update(str(name) for config in configs for name in config.get("datasets") or ())
    saved: dict[tuple[str, str], dict[str, Path]] = defaultdict(dict)
    for file in sorted(run.glob("predictions/*/**/*.jsonl")):
        model = file.parent.relative_to(run / "predictions").as_posix()
        fitting = (name for name in names if file.name.startswith(f"{name}_"))
        benchmark = max(fitting, key=len, default=file.stem.rpartition("_")[0] or file.stem)
        if (model, benchmark) not in skip:
            saved[model, benchmark][file.stem.removeprefix(f"{benchmark}_")] = file
    found = Found()
    for (model, benchmark), files in saved.items():
        others = sorted(filter(_NOT_GRADED.fullmatch, files))
        if benchmark not in graded:
            found.left_out.append(f"{benchmark} in {run}: not a free-answer maths benchmark that is graded here")
        elif others:
            found.left_out.append(f"{benchmark}'s {', '.join(others)} in {run}: proofs and physics are not graded")
        if benchmark in graded and len(others) < len(files):
            found.sources.append(Source(run, _response_set(run, model, benchmark, files, configs)))
    return found


def _first_row(run: Path) -> Row | None:
    try:
        return next(read_every_row(sorted(run.glob("predictions/*/**/*.jsonl"))), None)
    except DataError:
        return None


def _age(path: Path) -> float:
    return path.stat().st_mtime


def _config(path: Path) -> dict[str, Any]:
    import yaml

    try:
        return dict(yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    except (yaml.YAMLError, TypeError, ValueError):
        raise DataError(f"{path}: not a valid EvalScope configuration") from None


def _response_set(
    run: Path, model: str, benchmark: str, files: dict[str, Path], configs: list[dict[str, Any]]
) -> ResponseSet:
    # A later run into the same folder may have replaced the configuration.
    of_benchmark = [config for config in configs if benchmark in (config.get("datasets") or ())]
    own: dict[str, Any] = next((config for config in reversed(of_benchmark) if config.get("model_id") == model), {})
    latest = own or (of_benchmark or [{}])[-1]
    settings = (latest.get("resolved_benchmarks") or latest.get("dataset_args") or {}).get(benchmark) or {}
    protocol = RunProtocol(
        source=str(settings.get("dataset_id") or ""),
        template="built-in",
        prompt=(settings.get("prompt_template") or "").replace("{{", "{").replace("}}", "}"),
        system_prompt=settings.get("system_prompt") or "",
        sampling=sampling_settings(own.get("generation_config") or {}),
    )
    report = saved_json(run / "reports" / model / f"{benchmark}.json")
    requested = {name: counts["requested"] for name, counts in (dig(report, "execution_summary.subsets") or {}).items()}
    is_excerpt = not configs and not report
    part = ResponseSet(
        str(run),
        model=model,
        benchmark=benchmark.removesuffix("_builtin"),
        harness="EvalScope",
        protocol=protocol,
        planned=bool(report),
        incomplete=not report and not is_excerpt,
        notes=["Run by EvalScope's built-in adapter, and graded again here."],
    )
    if not report:
        part.notes.append("The folder does not say how many problems were planned; give --data to count them all.")

    def subsets() -> Iterator[SavedSubset]:
        places: dict[str, str] = {}
        for name in sorted(files.keys() | requested.keys()):
            if not _NOT_GRADED.fullmatch(name):
                file = f"{benchmark}_{name}.jsonl"
                predictions, reviews = (run / folder / model / file for folder in ("predictions", "reviews"))
                yield SavedSubset(name, predictions, reviews, protocol.prompt, own.get("repeats"), places)

    part.responses = chain.from_iterable(
        subset.entries(None if is_excerpt else requested.get(subset.name, 0)) for subset in subsets()
    )
    return part
