"""Names for a table's rows: the model's, the user's label, or the folder's where one name served several models."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path

from ..stats import Run

_TIMESTAMP = re.compile(r"\d{8}_\d{6}(?:[_-]\w+)?|\d{4}-\d\d-\d\dT[\d.+-]+")
_STEP = re.compile(r"(?i)(?<![a-z])(?:step|checkpoint|ckpt|iter(?:ation)?|epoch)s?[-_= ]?\d+")


def split_label(argument: Path) -> tuple[str, Path]:
    """`LABEL=PATH`, unless a file has that very name."""
    text = str(argument)
    if "=" not in text or argument.exists():
        return "", argument
    splits = [(text[: sign.start()], Path(text[sign.end() :]).expanduser()) for sign in re.finditer("=", text)]
    return next((split for split in splits if split[1].exists()), splits[0])


def default_name(path: Path) -> str:
    name = path.name if path.name not in ("", "..") else path.resolve().name
    return re.sub(r"(?i)(?:\.(?:jsonl?|csv|tsv|parquet|eval))?(?:\.gz)?$", "", name)


def keep_apart(placed: Sequence[tuple[Run, Path]]) -> None:
    """Add its folder to a model's name where that name ran a benchmark twice, or stands for several checkpoints."""
    by_model: dict[str, list[tuple[Run, Path]]] = {}
    for run, path in placed:
        by_model.setdefault(run.model, []).append((run, path))
    for model, group in by_model.items():
        runs, places = [run for run, _ in group], _distinct_parts([path for _, path in group])
        steps = {tuple(_STEP.findall("/".join(place))) for place in places}
        if len(steps) == 1 and _all_differ(runs, [""] * len(runs)):
            continue
        shortenings: tuple[Callable[[list[str], Run], list[str]], ...] = (_up_to_step, _telling, lambda parts, _: parts)
        for shorten in shortenings:
            labels = ["/".join(shorten(place, run)) for run, place in zip(runs, places, strict=True)]
            if all(labels) and _all_differ(runs, labels):
                break
        for run, label in zip(runs, labels, strict=True):
            run.model = label if f"/{label}".endswith(f"/{model}") else f"{model} @ {label}"


def _distinct_parts(paths: Sequence[Path]) -> list[list[str]]:
    """Each path below the folder that they all share."""
    places = [[*path.parent.parts, default_name(path)] for path in (Path(os.path.abspath(path)) for path in paths)]
    if len(set(map(tuple, places))) < len(set(paths)):  # only their endings differ
        places = [[*place[:-1], path.name] for place, path in zip(places, paths, strict=True)]
    shared = len(
        list(takewhile(lambda parts: len(set(parts)) == 1, zip(*(place[:-1] for place in places), strict=False)))
    )
    return [place[shared:] for place in places]


def _all_differ(runs: Sequence[Run], labels: Sequence[str]) -> bool:
    return max(Counter(zip(labels, (run.benchmark for run in runs), strict=True)).values()) == 1


def _up_to_step(parts: list[str], run: Run) -> list[str]:
    """A label that ends in its step number gets a place on the training curve."""
    path = "/".join(_telling(parts, run))
    steps = list(_STEP.finditer(path))
    return [path[: steps[-1].end()]] if steps else [path]


def _telling(parts: list[str], run: Run) -> list[str]:
    """Without times and the benchmark's name, so that one checkpoint's benchmarks share a row."""
    benchmark = re.compile("[-_]?".join(map(re.escape, re.findall(r"[^\W\d_]+|\d+", run.benchmark))), re.IGNORECASE)
    return [kept for part in parts if (kept := benchmark.sub("", _TIMESTAMP.sub("", part)).strip("-_. "))]
