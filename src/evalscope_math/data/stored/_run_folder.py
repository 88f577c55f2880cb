"""A run folder, read by its plans -> responses."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .._errors import DataError
from ..responses import JUDGE_FAILED, MISSING, Entry, GradedResponse, ResponseSet, response_from_choice
from ._plan import PLAN_FOLDER, Plan
from ._saved_rows import saved_rows


def saved_plans(run: Path) -> list[Plan]:
    return [Plan.load(path) for path in sorted(run.glob(f"{PLAN_FOLDER}/*/*.json"))]


def planned_responses(run: Path, plan: Plan, *, keep_verdicts: bool) -> ResponseSet:
    found = ResponseSet(str(run), model=plan.model, benchmark=plan.benchmark, protocol=plan.protocol, planned=True)
    found.responses, found.keeps_verdicts = _responses(run, plan, keep_verdicts), keep_verdicts
    return found


def _responses(run: Path, plan: Plan, keep_verdicts: bool) -> Iterator[Entry]:
    repeats = plan.protocol.repeats or 1
    for subset, problems in plan.subsets.items():
        waiting = set(range(len(problems) * repeats))
        for folder in ("reviews", "predictions") if keep_verdicts else ("predictions",):
            path = plan.file(run, folder, subset)
            # A second run into the same folder appends, and as in EvalScope the later row counts.
            for where, row in saved_rows(path, latest_only=True) if waiting else ():
                if row["index"] in waiting:
                    waiting.remove(row["index"])
                    yield Entry(where, problems[row["index"] // repeats], _outcome(where, row))
        for index in sorted(waiting):
            yield Entry(f"{path}, sample {index}", problems[index // repeats], MISSING)


def _outcome(where: str, row: dict[str, Any]) -> Any:
    try:
        if "sample_score" in row:
            return graded_from_score(row["sample_score"]["score"])
        output = row["model_output"]
        return response_from_choice((output["choices"] or [{}])[0], (output.get("usage") or {}).get("output_tokens"))
    except (KeyError, TypeError, AttributeError) as error:
        raise DataError(f"{where}: not a row that EvalScope saved ({error!r})") from None


def graded_from_score(score: dict[str, Any]) -> GradedResponse:
    """From the score that our adapters put in a review."""
    details, correct = score["metadata"], any(value > 0.99 for value in score["value"].values())
    overruled = correct != (details["reason"] == "equal") and details["reason"] != MISSING.reason
    reason = "judge" if overruled else JUDGE_FAILED if details.get("judge_unavailable") else details["reason"]
    return GradedResponse(
        correct, score["extracted_prediction"] or None, reason, details["truncated"], details["length"]
    )
