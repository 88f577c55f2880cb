"""Qwen2.5-Math's evaluation scripts: MODEL/math_eval/DATASET/test_PROMPT_..._s0_e-1.jsonl."""

import re
from pathlib import Path
from typing import Any

from ...tables import Row
from .._layout import About, Layout, boxed_or, folder_name
from .._tasks import is_maths


def _about(file: Path, _: Row) -> About:
    in_place, dataset = folder_name(file, 2) == "math_eval", folder_name(file)
    return About(
        model=folder_name(file, 3) if in_place else "",
        benchmark=dataset if in_place or (is_maths(dataset) and "qwen" not in dataset.lower()) else "",
        sampling={"temperature": found[1]} if (found := re.search(r"_t(\d+\.\d+)_", file.name)) else {},
        run=file.with_name(re.sub(r"_s\d+_e-?\d+", "", file.name)),
        merged=file.with_name(re.sub(r"_s\d+_e-?\d+", "_s0_e-1", file.name)),
    )


def _gold(row: Row) -> Any:
    """`gt` has been stripped of units and more, so the data's own gold comes first."""
    answer = row.values.get("answer")
    return answer if answer and isinstance(answer, str) else boxed_or(row.values.get("solution"), row.values["gt"])


LAYOUT = Layout(
    harness="Qwen2.5-Math",
    signature=("question", "gt", "code", "pred"),
    record="",
    columns={"gold": _gold, "response": "response|code", "finish_reason": "finish_reason", "verdict": "score"},
    about=_about,
)
