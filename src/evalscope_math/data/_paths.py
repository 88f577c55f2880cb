"""A path that a user gives -> the responses that it holds, whoever wrote them."""

from collections.abc import Collection, Mapping
from itertools import chain
from pathlib import Path

from ._builtin_runs import builtin_plans
from ._errors import DataError
from .responses import ResponseSet, entries_from_rows
from .stored import is_verdict_row, planned_responses, read_verdicts, saved_plans
from .tables import Columns, read_rows


def read_response_file(
    path: Path, *, columns: Mapping[str, str], needs_gold: bool, prompts: Mapping[str, str] | None = None
) -> ResponseSet:
    """`prompts` gives the prompt of each `custom_id`, for batch output."""
    rows = read_rows(path)
    first = next(rows, None)
    if first is None:
        raise DataError(f"{path}: no responses in the file")
    origin = ResponseSet(str(path), keeps_verdicts=is_verdict_row(first))
    if origin.keeps_verdicts:
        responses = read_verdicts(chain([first], rows), origin)
    else:
        responses = entries_from_rows(chain([first], rows), origin, Columns(columns), needs_gold, prompts or {})
    # Reading one response settles the model's name.
    origin.responses = chain([response] if (response := next(responses, None)) else [], responses)
    return origin


def find_run_folders(path: Path) -> list[Path]:
    """`path` if it is a run folder, or else the runs inside it, at any depth."""
    if not path.is_dir():
        return []
    if _is_run(path):
        return [path]
    return [run for child in sorted(path.iterdir()) for run in find_run_folders(child)]


def _is_run(path: Path) -> bool:
    return (path / "predictions").is_dir() or bool(saved_plans(path))


def read_run_folder(run: Path, *, known: Collection[str], regrade: bool) -> list[ResponseSet]:
    """One set for each model and benchmark. Without `regrade`, verdicts that our adapters saved are kept."""
    ours = saved_plans(run)
    sets = [planned_responses(run, plan, keep_verdicts=not regrade) for plan in ours]
    for plan, finished in builtin_plans(run, known, skip={(plan.model, plan.benchmark) for plan in ours}):
        found = planned_responses(run, plan, keep_verdicts=False)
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
