"""inspect_ai's log, `.eval` or `.json`: one sample for each problem and epoch."""

from pathlib import Path
from typing import Any

from ...tables import Row, dig
from .._layout import About, Layout, only_gold
from .._prompts import problem_in

_LETTERS = {"C": True, "I": False, "P": False, "N": False}


def _about(_: Path, row: Row) -> About:
    log = row.table.document if row.table else {}
    header = log.get("eval") or {}
    planned_ids = [str(name) for name in dig(header, "dataset.sample_ids") or ()]
    return About(
        model=header.get("model") or "",
        benchmark=header.get("task") or "",
        sampling=(header.get("model_generate_config") or {}) | (dig(log, "plan.config") or {}),
        scorer=next(iter(row.values.get("scores") or ()), ""),
        planned_ids=planned_ids,
        planned_repeats=int(dig(header, "config.epochs") or 1),
        incomplete=bool(log) and log.get("status") != "success" and not planned_ids,
        refusal="these are multiple-choice questions" if row.values.get("choices") else "",
    )


def _verdict(row: Row) -> Any:
    value = next((score["value"] for score in (row.values.get("scores") or {}).values()), None)
    return None if isinstance(value, dict | list) else _LETTERS.get(str(value), value)


LAYOUT = Layout(
    harness="inspect_ai",
    signature=("epoch", "input", "target", "output.choices"),
    record="metadata",
    columns={
        "problem": lambda row: problem_in(row.values["input"]),
        "id": "id",
        "repeat": "uuid|epoch",
        "gold": lambda row: only_gold(row, row.values["target"]),
        "response": "output.choices",
        "tokens": "output.usage.output_tokens",
        "verdict": _verdict,
    },
    about=_about,
)
