"""Work out the plan of a run that EvalScope's own adapters made, from what they saved."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from ..grading import gold_text
from ._errors import DataError
from ._messages import user_text
from ._protocol import RunProtocol, sampling_settings
from .problems import Problem, clean_text, text_id
from .stored import Plan, saved_rows


def builtin_plans(
    run: Path, known: Collection[str], *, skip: Collection[tuple[str, str]]
) -> Iterator[tuple[Plan, bool]]:
    """Each plan, and whether the run got as far as its report."""
    file_name = re.compile(rf"((?:{'|'.join(map(re.escape, known))})(?:_builtin)?)_(Level \d|default)\.jsonl")
    found: dict[tuple[str, str], dict[str, Path]] = defaultdict(dict)
    for path in sorted(run.glob("predictions/*/*.jsonl")):
        if (name := file_name.fullmatch(path.name)) and (path.parent.name, name[1]) not in skip:
            found[path.parent.name, name[1]][name[2]] = path
    for (model, benchmark), files in found.items():
        config = _config(run / "configs" / "task_config.yaml")
        if config.get("model_id") != model:  # a later run into the same folder replaced the configuration
            repeats = max(max(_prompt_counts(path).values(), default=1) for path in files.values())
            config = {**config, "generation_config": {}, "repeats": repeats}
        settings = (config.get("resolved_benchmarks") or config.get("dataset_args") or {}).get(benchmark) or {}
        protocol = RunProtocol(
            source=str(settings.get("dataset_id") or ""),
            template="built-in",
            prompt=(settings.get("prompt_template") or "").replace("{{", "{").replace("}}", "}"),
            system_prompt=settings.get("system_prompt") or "",
            sampling=sampling_settings(config.get("generation_config") or {}),
            repeats=config.get("repeats") or 1,
        )
        requested = _requested(run / "reports" / model / f"{benchmark}.json")
        subsets = {
            subset: _problems(run, files.get(subset), subset, protocol, requested.get(subset, 0))
            for subset in sorted(files.keys() | requested.keys())
        }
        yield Plan(model, benchmark, protocol, subsets), bool(requested)


def _prompt_counts(predictions: Path) -> Counter[str]:
    return Counter(user_text(row.get("messages") or []) for _, row in saved_rows(predictions, latest_only=True))


def _config(path: Path) -> dict[str, Any]:
    import yaml

    if not path.is_file():
        raise DataError(f"{path}: not found, and without it the run's repeats are not known")
    try:
        return dict(yaml.safe_load(path.read_bytes()))
    except (yaml.YAMLError, TypeError, ValueError):
        raise DataError(f"{path}: not a valid EvalScope configuration") from None


def _requested(report: Path) -> dict[str, int]:
    try:
        subsets = json.loads(report.read_bytes())["execution_summary"]["subsets"]
    except (OSError, ValueError, KeyError, TypeError):
        return {}
    return {subset: counts["requested"] for subset, counts in subsets.items()}


def _problems(run: Path, predictions: Path | None, subset: str, protocol: RunProtocol, requested: int) -> list[Problem]:
    repeats, level = protocol.repeats or 1, "" if subset == "default" else subset
    before, _, after = protocol.prompt.partition("{question}")
    problems: dict[int, Problem] = {}
    if predictions:
        # The reviews of a run that was killed are still in a temporary file.
        reviews = (run / "reviews" / predictions.parent.name).glob(f"{predictions.name}*")
        golds = {row["index"] // repeats: row.get("target") for file in sorted(reviews) for _, row in saved_rows(file)}
        for where, row in saved_rows(predictions):
            position = row["index"] // repeats
            text = clean_text(user_text(row.get("messages") or []).removeprefix(before).removesuffix(after))
            target = golds.get(position)
            gold = gold_text(target[0] if isinstance(target, list) else target) if target else ""
            problem_id = str((row.get("metadata") or {}).get("question_id") or text_id(text))
            if problems.setdefault(position, Problem(problem_id, text, gold, level)).text != text:
                raise DataError(f"{where}: two runs with other problems or repeats were saved into this file")
    count = max(requested // repeats, max(problems, default=-1) + 1)
    return [problems.get(position) or Problem(f"{subset} #{position + 1}", "", "", level) for position in range(count)]
