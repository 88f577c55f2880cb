"""lighteval from 0.10, with `--save-details`: details/MODEL/DATE/details_TASK_DATE.parquet."""

import re
from pathlib import Path
from typing import Any

from ...tables import Row, dig
from .._layout import About, Layout, number_in, only_gold, saved_json
from .._prompts import problem_in

_PATH = re.compile(r"(?P<root>.*)/details/(?P<model>.+)/(?P<date>\d{4}-\d\d-\d\dT[\d.-]+)")
_FILE = re.compile(r"details_(?:\w+\|(?=.*\|))?(?P<task>[^|:]+?)(?:[|:].*|_\d{4}-\d\d-\d\dT.*|\.parquet)")
_MEAN = re.compile(r"avg@|(?<![a-z-])pass@(?:1(?!\d)|k\D*=1(?!\d))")


def about_details(file: Path, _: Row) -> About:
    name, path = _FILE.fullmatch(file.name), _PATH.fullmatch(file.absolute().parent.as_posix())
    task = name["task"] if name else ""
    if not path:
        return About(benchmark=task)
    results = saved_json(Path(path["root"], "results", path["model"], f"results_{path['date']}.json"))
    config = dig(results, "config_general") or {}
    settings = dig(config, "model_config.generation_parameters") or config.get("generation_parameters") or {}
    return About(model=path["model"], benchmark=task, sampling=settings, run=file.with_name(task))


def verdicts_from_mean(metrics: dict[str, Any], count: int) -> list[bool] | None:
    """From the metric that is the mean over all of a problem's responses, if there is one."""
    for name, mean in metrics.items():
        over_all = _MEAN.search(name) and number_in(r"(?:n=|:(?=\d+_samples))(\d+)", name) in (None, count)
        if (over_all or count == 1) and isinstance(mean, int | float):
            return [place < round(mean * count) for place in range(count)]
    return None


def _gold(row: Row) -> Any:
    doc = row.values["doc"]
    places = doc["gold_index"] if isinstance(doc["gold_index"], list) else [doc["gold_index"]]
    golds = [only_gold(row, doc["choices"][int(place)]) for place in places]
    return only_gold(row, golds)


LAYOUT = Layout(
    harness="lighteval",
    signature=("doc.query", "model_response.text"),
    columns={
        "problem": lambda row: problem_in(row.values["doc"]["query"]),
        "gold": _gold,
        "response": "model_response.text",
        "reasoning": lambda row: dig(row.values, "model_response.reasonings") or None,
        "tokens": "model_response.output_tokens",
        "verdict": lambda row: verdicts_from_mean(
            row.values.get("metric") or {}, len(row.values["model_response"]["text"])
        ),
    },
    about=about_details,
    counts_only=True,
)
