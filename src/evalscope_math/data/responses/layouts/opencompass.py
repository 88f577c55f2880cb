"""OpenCompass: predictions/MODEL/DATASET.json, or DATASET_0.json and so on, with its verdicts under results/."""

import re
from pathlib import Path
from typing import Any

from ...tables import Row, dig
from .._layout import About, Layout, folder_name, saved_json
from .._prompts import problem_in

_FILE = re.compile(r"(?P<unfinished>tmp_)?(?P<dataset>.+?)(?:_(?P<shard>\d\d?))?(?:\.jsonl?)?(?:\.gz)?")
_ROLES = {"HUMAN": "user", "BOT": "assistant"}


def _about(file: Path, _: Row) -> About:
    if "results" in (folder_name(file, 2), folder_name(file, 3)) and "_replica" in file.name:
        return About(refusal="these are the replies of OpenCompass's judge, not the model's")
    name = _FILE.fullmatch(file.name)
    if not name or folder_name(file, 2) != "predictions":
        return About(benchmark=name["dataset"] if name else "")
    dataset, model = name["dataset"], folder_name(file)
    if name["shard"] and not any(file.parent.glob(f"*{dataset}_0.json*")):  # the number is part of the name
        dataset = f"{dataset}_{name['shard']}"
    return About(
        model=model,
        benchmark=dataset,
        run=file.with_name(re.sub(r"-run\d+$", "", dataset)),
        merged=file.with_name(f"{dataset}.json"),
        verdicts=_verdicts(
            file, dataset, saved_json(file.absolute().parents[2] / "results" / model / f"{dataset}.json")
        ),
        incomplete=bool(name["unfinished"]),
    )


def _verdicts(file: Path, dataset: str, results: Any) -> list[Any]:
    """The results hold each problem's repeats together; the predictions hold one pass over the data after another."""
    details = dig(results, "details") or ()
    details = [detail for detail in (details.values() if isinstance(details, dict) else details) if detail != "GEN"]
    by_problem = [next((detail[key] for key in ("correct", "is_correct") if key in detail), None) for detail in details]
    passes = zip(*(marks if isinstance(marks, list) else [marks] for marks in by_problem), strict=False)
    verdicts = [verdict for one_pass in passes for verdict in one_pass]
    if not verdicts:
        return []
    shards = [file] if file.stem == dataset else []
    while file.stem != dataset and (shard := file.with_name(f"{dataset}_{len(shards)}.json")).is_file():
        shards.append(shard)
    sizes = [len(saved_json(shard) or ()) for shard in shards]
    return verdicts[sum(sizes[: shards.index(file)]) :] if file in shards and sum(sizes) == len(verdicts) else []


def _problem(row: Row) -> Any:
    prompt = row.values["origin_prompt"]
    if isinstance(prompt, list):
        turns = (turn if isinstance(turn, dict) else {"role": "user", "content": turn} for turn in prompt)
        prompt = [
            {"role": _ROLES.get(turn["role"], turn["role"]), "content": turn.get("prompt", turn.get("content"))}
            for turn in turns
        ]
    return problem_in(prompt)


LAYOUT = Layout(
    harness="OpenCompass",
    signature=("origin_prompt", "prediction"),
    record="",
    columns={
        "problem": _problem,
        "gold": "gold",
        "response": lambda row: saved["prediction"] if isinstance(saved := row.values["prediction"], dict) else saved,
        "finish_reason": "prediction.rollout.finish_reason",
        "tokens": "res_length",
    },
    about=_about,
)
