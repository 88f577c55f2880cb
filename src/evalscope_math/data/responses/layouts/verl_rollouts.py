"""verl's `validation_data_dir` and `rollout_data_dir`: STEP.jsonl for each step of training."""

from .._layout import About, Layout, folder_name
from .._prompts import problem_in

LAYOUT = Layout(
    harness="verl",
    signature=("input", "output", "score", "step"),
    record="",
    columns={
        "problem": lambda row: problem_in(row.values["input"]),
        "gold": "gts",
        "response": "output",
        "model": lambda row: f"step_{row.values['step']}",
        "benchmark": "data_source",
        "verdict": "acc|score",
    },
    about=lambda file, _: About(model=folder_name(file)),
)
