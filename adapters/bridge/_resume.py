"""Make a saved run safe to resume. EvalScope joins saved responses to problems by position alone."""

import shlex
import time
from collections.abc import Callable
from pathlib import Path

from ...data import DataError, user_text
from ...data.stored import Plan, saved_rows


def check_saved_predictions(folder: Path, plan: Plan, prompt_for: Callable[[str], str]) -> None:
    """Stop unless each saved response answers the very prompt that now stands at its position."""
    for subset in plan.subsets:
        for where, row in saved_rows(plan.file(folder, "predictions", subset)):
            problem, details = plan.problem_at(subset, row["index"]), row.get("metadata") or {}
            if "problem" not in details:
                cause = "was saved by EvalScope's built-in adapter"
            elif problem is None or details["problem"] != problem.text:
                cause = "answers another problem: the repeats, limit, row order or data have changed"
            elif prompt_for(problem.text) not in (user_text([message]) for message in row.get("messages") or ()):
                cause = "answers another prompt: the template has changed"
            else:
                continue
            raise DataError(
                f"{where}: this response {cause}. Start a new run, or grade the saved responses against their own "
                f"problems with: evalscope-math grade {shlex.quote(str(folder))}"
            )


def drop_torn_lines(folder: Path, plan: Plan) -> None:
    """Remove the half line that a killed run left, or EvalScope would append the next response to it."""
    for path in _saved_files(folder, plan):
        with path.open("r+b") as file:
            file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))


def set_aside_earlier_run(folder: Path, plan: Plan) -> None:
    """With `no_timestamp`, EvalScope would append to an earlier run's responses, and the two would mix."""
    stamp = time.time_ns()
    for path in _saved_files(folder, plan):
        path.rename(path.with_name(f"{path.stem}.earlier-{stamp}"))


def _saved_files(folder: Path, plan: Plan) -> list[Path]:
    paths = (plan.file(folder, kind, subset) for kind in ("predictions", "reviews") for subset in plan.subsets)
    return [path for path in paths if path.is_file()]
