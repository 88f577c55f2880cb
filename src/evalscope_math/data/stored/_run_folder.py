"""A run folder, read by its plans -> responses."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .._errors import DataError
from ..responses import (
    JUDGE_FAILED,
    MISSING,
    Entry,
    Finish,
    GradedResponse,
    Response,
    ResponseSet,
    finish_of_output,
    response_from_choice,
)
from ._plan import PLAN_FOLDER, Plan
from ._saved_rows import saved_rows

SAVED_WITH_A_SCORE = ("reason", "truncated", "length", "tokens", "rule", "doubtful", "reasoned")
"""The fields of a grade that a review keeps in its score's metadata. Version 0.1.0 kept the first three."""


def saved_plans(run: Path) -> list[Plan]:
    # A model's id may hold slashes.
    return [Plan.load(path) for path in sorted(run.glob(f"{PLAN_FOLDER}/*/**/*.json"))]


def planned_responses(run: Path, plan: Plan, *, keep_verdicts: bool) -> ResponseSet:
    """Only a run that reached its report has verdicts to keep: they are final, and all of the plan's grader."""
    found = ResponseSet(str(run), model=plan.model, benchmark=plan.benchmark, protocol=plan.protocol, planned=True)
    has_report = (run / "reports" / plan.model / f"{plan.benchmark}.json").is_file()
    found.keeps_verdicts = keep_verdicts and plan.reviewed and (has_report or plan.protocol.has_current_grader)
    found.responses = (entry for subset in plan.subsets for entry in _entries(run, plan, subset, found))
    return found


def _entries(run: Path, plan: Plan, subset: str, origin: ResponseSet) -> Iterator[Entry]:
    path, seen = plan.file(run, "predictions", subset), set()
    grades = dict(_saved_grades(plan.file(run, "reviews", subset))) if origin.keeps_verdicts else {}
    # A second run into the same folder appends, and as in EvalScope the later row counts.
    for where, row in saved_rows(path, latest_only=True):
        if row["index"] in seen or (problem := plan.problem_at(subset, row["index"])) is None:
            continue
        seen.add(row["index"])
        with _as_a_saved_row(where):
            try:
                response = saved_response(row["model_output"])
            except DataError as unknown_reason:
                response = None
                if (note := f"Counted as missing: {unknown_reason}.") not in origin.notes:
                    origin.notes.append(note)
        saved = grades.get(row["index"])
        if response and saved:
            graded = saved[1]._replace(truncated=response.truncated, tokens=response.tokens)
            yield Entry(where, problem, graded, response)
        else:
            # Today's grader must not fill the gaps among an earlier one's verdicts.
            is_left_out = origin.keeps_verdicts and not plan.protocol.has_current_grader
            yield Entry(where, problem, MISSING if response is None or is_left_out else response)
    repeats = plan.protocol.repeats or 1
    for index in plan.missing(subset, seen):
        where, graded = grades.get(index, (f"{path}, sample {index}", MISSING))  # a review may outlive its response
        yield Entry(where, plan.subsets[subset][index // repeats], graded)


def _saved_grades(reviews: Path) -> Iterator[tuple[int, tuple[str, GradedResponse]]]:
    for where, row in saved_rows(reviews):
        with _as_a_saved_row(where):
            graded = graded_from_score(row["sample_score"]["score"])
        yield row["index"], (where, graded)


@contextmanager
def _as_a_saved_row(where: str) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, AttributeError) as error:
        raise DataError(f"{where}: not a row that EvalScope saved ({error!r})") from None


def saved_response(output: Mapping[str, Any]) -> Response | None:
    """From EvalScope's `model_output`; None where that stands for a failed request."""
    finish = finish_of_output(output)
    if finish is Finish.FAILED:
        return None
    tokens = (output.get("usage") or {}).get("output_tokens")
    response = response_from_choice({"message": output["choices"][0]["message"]}, tokens)
    return response._replace(truncated=None if finish is None else finish is Finish.CUT_OFF)


def is_response(prediction: Mapping[str, Any]) -> bool:
    """Whether a saved row holds the model's own response, so that its request need not be sent again."""
    try:
        return finish_of_output(prediction["model_output"]) is not Finish.FAILED
    except (DataError, KeyError, TypeError, AttributeError):
        return False


def graded_from_score(score: Mapping[str, Any]) -> GradedResponse:
    """From the score that our adapters put in a review."""
    details, correct = score["metadata"], any(value > 0.99 for value in score["value"].values())
    saved = {name: details[name] for name in SAVED_WITH_A_SCORE if name in details}
    if correct != (details["reason"] == "equal") and details["reason"] != MISSING.reason:
        saved |= {"reason": "judge", "doubtful": False}
    elif details.get("judge_unavailable"):
        saved["reason"] = JUDGE_FAILED
    return GradedResponse(correct, score["extracted_prediction"] or None, **saved)
