"""verl's generation script: the data set's Parquet file, with `responses` added."""

from .._layout import Layout
from .._prompts import problem_in

LAYOUT = Layout(
    harness="verl",
    signature=("prompt", "reward_model.ground_truth", "responses"),
    record="extra_info",
    columns={
        "problem": lambda row: problem_in(row.values["prompt"]),
        "gold": "reward_model.ground_truth",
        "response": "responses",
        "benchmark": "data_source",
    },
)
