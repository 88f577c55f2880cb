"""NeMo-Skills and sgl-eval: a folder with output-rs0.jsonl, output-rs1.jsonl and so on, one file a repeat."""

import re
from pathlib import Path

from ...tables import Row, dig
from .._layout import About, Layout, folder_name, saved_json
from .._tasks import is_maths


def _about(file: Path, row: Row) -> About:
    metrics = saved_json(file.with_name("metrics.json"))
    in_results = folder_name(file, 2) == "eval-results"
    names = (folder_name(file), str(row.values.get("id")).rpartition("-")[0])
    return About(
        model=dig(metrics, "model") or (folder_name(file, 3) if in_results else ""),
        benchmark=dig(metrics, "name") or (names[0] if in_results else next(filter(is_maths, names[::-1]), "")),
        run=file.parent if re.match(r"output(?:-rs|_chunk_)\d", file.name) else None,
        merged=file.with_name(re.sub(r"_chunk_\d+", "", file.name)),
    )


LAYOUT = Layout(
    harness="NeMo-Skills",
    signature=("generation", "expected_answer", "num_generated_tokens|predicted_answer|symbolic_correct"),
    record="",
    columns={
        "gold": "expected_answer",
        "response": "_full_generation|generation",
        "reasoning": "reasoning_content",
        "finish_reason": "finish_reason",
        "tokens": "num_generated_tokens",
        "repeat": "generation_start_time|generation_time",
        "verdict": "symbolic_correct|is_correct",
    },
    about=_about,
)
