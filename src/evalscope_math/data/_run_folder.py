"""An EvalScope run folder -> responses."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from ._builtin_runs import builtin_plans
from ._errors import DataError
from ._plan import PLAN_FOLDER, Plan
from ._replies import reply_from_choice
from ._responses import JUDGE_FAILED, MISSING, Attempt, Response, ResponseSet
from ._saved_rows import saved_rows


def find_run_folder(path: Path) -> Path | None:
    """`path` if it is a run folder, or the only run inside it; None where it is something else."""
    if not path.is_dir():
        return None
    if _is_run(path):
        return path
    runs = sorted(child for child in path.iterdir() if _is_run(child))
    if len(runs) > 1:
        raise DataError(f"{path}: holds {len(runs)} runs; name one, such as {runs[-1]}")
    return runs[0] if runs else None


def _is_run(path: Path) -> bool:
    return (path / "predictions").is_dir() or any(path.glob(f"{PLAN_FOLDER}/*/*.json"))


def read_run_folder(run: Path, *, known: Collection[str], regrade: bool) -> list[ResponseSet]:
    """One set for each model and benchmark. Without `regrade`, verdicts that our adapters saved are kept."""
    ours = [Plan.load(path) for path in sorted(run.glob(f"{PLAN_FOLDER}/*/*.json"))]
    sets = [_response_set(run, plan, keep_verdicts=not regrade) for plan in ours]
    for plan, finished in builtin_plans(run, known, skip={(plan.model, plan.benchmark) for plan in ours}):
        found = _response_set(run, plan, keep_verdicts=False)
        found.benchmark = plan.benchmark.removesuffix("_builtin")
        found.planned, found.incomplete = finished, not finished
        if any((other.model, other.benchmark) == (found.model, found.benchmark) for other in sets):
            found.model += " (built-in)"
        found.notes.append("Run by EvalScope's built-in adapter, and graded again here.")
        if not finished:
            found.notes.append("The folder does not say how many problems were planned; give --data to count them all.")
        sets.append(found)
    if not sets:
        raise DataError(f"{run}: holds no run of {', '.join(known)} or of a benchmark registered with evalscope-math")
    return sets


def _response_set(run: Path, plan: Plan, *, keep_verdicts: bool) -> ResponseSet:
    found = ResponseSet(str(run), model=plan.model, benchmark=plan.benchmark, protocol=plan.protocol, planned=True)
    found.responses, found.keeps_verdicts = _responses(run, plan, keep_verdicts), keep_verdicts
    return found


def _responses(run: Path, plan: Plan, keep_verdicts: bool) -> Iterator[Response]:
    repeats = plan.protocol.repeats or 1
    for subset, problems in plan.subsets.items():
        waiting = set(range(len(problems) * repeats))
        for folder in ("reviews", "predictions") if keep_verdicts else ("predictions",):
            path = plan.file(run, folder, subset)
            # A second run into the same folder appends, and as in EvalScope the later row counts.
            for where, row in saved_rows(path, latest_only=True) if waiting else ():
                if row["index"] in waiting:
                    waiting.remove(row["index"])
                    yield Response(where, problems[row["index"] // repeats], _outcome(where, row))
        for index in sorted(waiting):
            yield Response(f"{path}, sample {index}", problems[index // repeats], MISSING)


def _outcome(where: str, row: dict[str, Any]) -> Any:
    try:
        if "sample_score" in row:
            return attempt_from_score(row["sample_score"]["score"])
        return reply_from_choice((row["model_output"]["choices"] or [{}])[0])
    except (KeyError, TypeError, AttributeError) as error:
        raise DataError(f"{where}: not a row that EvalScope saved ({error!r})") from None


def attempt_from_score(score: dict[str, Any]) -> Attempt:
    """From the score that our adapters put in a review."""
    details, correct = score["metadata"], any(value > 0.99 for value in score["value"].values())
    overruled = correct != (details["reason"] == "equal") and details["reason"] != MISSING.reason
    reason = "judge" if overruled else JUDGE_FAILED if details.get("judge_unavailable") else details["reason"]
    return Attempt(correct, score["extracted_prediction"] or None, reason, details["truncated"], details["length"])
