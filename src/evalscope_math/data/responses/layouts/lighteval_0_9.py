"""lighteval before 0.10. Its `truncated` counts the prompt's tokens, so it says nothing of the response."""

from pathlib import Path
from typing import Any

from ...tables import Row
from .._layout import About, Layout, only_gold
from .._prompts import problem_in
from .lighteval import about_details, verdicts_from_mean


def _about(file: Path, row: Row) -> About:
    if isinstance(row.values["predictions"], str):
        return About(refusal="lighteval 0.7 or older wrote this, with printed lists for cells; that layout is not read")
    return about_details(file, row)


def _of_each_response(by_request: list[Any]) -> list[Any]:
    """A request for several samples has a list of them in its place."""
    return [item for items in by_request for item in (items if isinstance(items, list) else [items])]


def _tokens(row: Row) -> Any:
    by_request = row.values.get("cont_tokens") or [[]]
    return by_request[0] if by_request[0] and isinstance(by_request[0][0], list) else by_request


LAYOUT = Layout(
    harness="lighteval",
    signature=("example", "full_prompt", "predictions", "gold", "metrics"),
    columns={
        "problem": lambda row: problem_in(row.values["example"]),
        "gold": lambda row: only_gold(row, row.values["gold"]),
        "response": lambda row: _of_each_response(row.values["predictions"]),
        "tokens": _tokens,
        "verdict": lambda row: verdicts_from_mean(
            row.values["metrics"], len(_of_each_response(row.values["predictions"]))
        ),
    },
    about=_about,
    counts_only=True,
)
