"""evalchemy: results_DATE.json, with each benchmark's rows under results.NAME.examples."""

from pathlib import Path

from ...tables import Row, dig
from .._layout import About, Layout


def _about(_: Path, row: Row) -> About:
    return About(model=dig(row.table and row.table.document, "model_name") or "")


LAYOUT = Layout(
    harness="evalchemy",
    signature=("model_output|model_outputs",),
    within="results.*.examples",
    record="",
    columns={
        "gold": "expected_answer|answer|Answer",
        "response": "model_outputs|model_output",
        "benchmark": lambda row: row.table and row.table.path.removeprefix("results.").removesuffix(".examples"),
        "verdict": "label",
    },
    about=_about,
)
