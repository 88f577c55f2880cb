"""lm-evaluation-harness with `--log_samples`: MODEL/samples_TASK_DATE.jsonl, beside results_DATE.json."""

import json
import re
from pathlib import Path
from typing import Any

from ...tables import Row, dig, fields_among
from .._layout import About, Layout, boxed_or, folder_name, saved_json
from .._prompts import problem_in

_FILE = re.compile(r"samples_(?P<task>.+?)(?:_(?P<date>\d{4}-\d\d-\d\dT[\d.-]+\d))?\.jsonl")
_MATH_SUBJECT = re.compile(
    r"(?<=_math)_(?:(?:pre|intermediate_)?algebra|counting_and_prob|geometry|num_theory|precalc(?:ulus)?)"
)


def _about(file: Path, row: Row) -> About:
    name = _FILE.match(file.name)
    task, date = (_MATH_SUBJECT.sub("", name["task"]), name["date"]) if name else ("", None)
    if not isinstance(dig(row.values, "resps.0.0"), str | None):
        return About(benchmark=task, refusal="lm-evaluation-harness saved log-likelihoods here, and no responses")
    folder = folder_name(file)
    model = dig(saved_json(file.with_name(f"results_{date}.json")), "model_name")
    settings = _argument(row, 1) or {}
    return About(
        model=model or (folder.replace("__", "/") if "__" in folder else ""),
        benchmark=task,
        sampling=settings,
        run=file.with_name(f"samples_{task}_{date}") if date else None,
        scorer=", ".join(name for name in (_metric(row), row.values.get("filter")) if name and name != "none"),
    )


def _argument(row: Row, place: int) -> Any:
    """The prompt is the first and the settings the second. Older versions save them as a list."""
    return dig(row.values, f"arguments.gen_args_0.arg_{place}") or dig(row.values, f"arguments.0.{place}")


def _metric(row: Row) -> str:
    return next((name for name in ("exact_match", *row.values.get("metrics", ())) if name in row.values), "")


def _prompt(row: Row) -> Any:
    if "problem" in fields_among(row.values["doc"]):
        return None
    prompt = _argument(row, 0)
    return problem_in(json.loads(prompt[0]) if isinstance(prompt, list) else prompt)


def _gold(row: Row) -> Any:
    doc = row.values["doc"]
    is_from_math = "level" in doc and "answer" in doc
    return boxed_or(doc.get("solution") if is_from_math else None, row.values["target"])


def _verdicts(row: Row) -> list[Any]:
    """A filter keeps the first of a problem's repeats, unless it takes their vote."""
    first = None if "maj" in row.values.get("filter", "") else row.values.get(_metric(row))
    return [first, *[None] * (len(row.values["resps"][0]) - 1)]


LAYOUT = Layout(
    harness="lm-evaluation-harness",
    signature=("doc", "target", "resps", "filtered_resps"),
    record="doc",
    columns={"problem": _prompt, "gold": _gold, "response": "resps.0", "verdict": _verdicts},
    about=_about,
    identity=lambda row: hash((row.values.get("doc_id"), row.values["target"], *row.values["resps"][0])),
)
