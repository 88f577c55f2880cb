"""Results as CSV: one row an estimate, with all that is needed to read it, so that any row can stand alone."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Any

from ..data import spreadsheet_text
from ..stats import AVERAGE, Estimate, Mark, Results, RunComparison, Summary
from ._cells import best_of
from ._differences import comparison_notes, comparison_warnings, protocol_notes
from ._escaping import terminal_text
from ._local_paths import PathShortener
from ._one_run import estimates, protocol_rows

Row = dict[str, Any]

_LATER_RUN_FIELDS = ("partial", "doubtful", "could_fall", "could_rise", "overruled", "rerun_stderr")


def results_as_csv(results: Results) -> str:
    rows = [row for summary in results.summaries for row in _run_rows(results, summary)]
    for model, found in results.scores.get(AVERAGE, {}).items():
        standing = _standing(results, model, AVERAGE, found, overall=True)
        rows.append(_estimate(model, "average", "average", "Average", found) | standing)
    return _written(rows)


def comparisons_as_csv(comparisons: Sequence[RunComparison], notes: Sequence[str]) -> str:
    return _written(
        [
            {
                "a": comparison.a,
                "b": comparison.b,
                "benchmark": comparison.benchmark,
                "group": group,
                "problems": found.change.problems,
                "accuracy_a": found.a,
                "accuracy_b": found.b,
                "difference": found.change.value,
                "stderr": found.change.stderr,
                "ci95_low": found.change.low,
                "ci95_high": found.change.high,
                "p_value": found.p_value(),
                "marks_a": _marks(found.marks_a),
                "marks_b": _marks(found.marks_b),
                "paired_by_similarity": comparison.paired_by_similarity,
                "warnings": " ".join(comparison_warnings(comparison)),
                "notes": " ".join([*notes, *comparison_notes(comparison)]),
            }
            for comparison in comparisons
            for group, found in [("Overall", comparison.overall), *comparison.levels.items()]
        ]
    )


def _run_rows(results: Results, summary: Summary) -> Iterator[Row]:
    lengths, harness, found = summary.lengths, summary.harness, list(estimates(summary))
    if lengths:
        found += [(f"limit_in_{lengths.unit}", str(limit), one) for limit, one in lengths.accuracy_by_limit.items()]
    shorten = PathShortener([summary.protocol.source], ())
    protocol = shorten(protocol_rows(summary.protocol, summary.overruled))
    # New columns follow the earlier ones, which keep their places.
    shared = {
        **{f"run_{name}": getattr(summary, name) for name in ("truncated", "no_answer", "missing", "incomplete")},
        **{name.lower(): value for name, value in (protocol | {"Recipe": protocol.get("Recipe")}).items()},
        **{f"run_{name}": getattr(summary, name) for name in _LATER_RUN_FIELDS},
        "metric": summary.metric,
        "mean_tokens": summary.mean_tokens,
        "length_unit": lengths and lengths.unit,
        "mean_length": lengths and lengths.mean,
        "mean_length_correct": lengths and lengths.mean_correct,
        "mean_length_wrong": lengths and lengths.mean_wrong,
        "harness": harness and harness.name,
        "harness_accuracy": harness and harness.accuracy,
        "warnings": " ".join(protocol_notes(results, summary.benchmark)),
        "notes": shorten(" ".join(summary.notes)),
    }
    for breakdown, group, one in found:
        standing = _standing(results, summary.model, summary.benchmark, one, overall=breakdown == "overall")
        yield _estimate(summary.model, summary.benchmark, breakdown, group, one) | shared | standing


def _estimate(model: str, benchmark: str, breakdown: str, group: str, found: Estimate) -> Row:
    return {
        "model": model,
        "benchmark": benchmark,
        "breakdown": breakdown,
        "group": group,
        "problems": found.problems,
        "accuracy": found.value,
        "stderr": found.stderr,
        "ci95_low": found.low,
        "ci95_high": found.high,
    }


def _standing(results: Results, model: str, benchmark: str, score: Estimate, *, overall: bool) -> Row:
    """The score's marks and place. Only an `overall` score is ranked, and compared with the baseline."""
    steps = {label: step for series in results.training.values() for step, label in series.items()}
    row: Row = {"marks": _marks(score.marks), "title": results.title(benchmark), "step": steps.get(model)}
    if overall:
        row["best"] = model in best_of(results.scores[benchmark])
    if overall and (found := results.differences.get((model, benchmark))):
        count = len(results.differences)
        low, high = found.interval(count)
        row |= {
            "baseline": results.baseline,
            "difference": found.change.value,
            "difference_marks": _marks(found.change.marks),
            "p_value": found.p_value(),
            "comparisons": count,
            "difference_low_corrected": low,
            "difference_high_corrected": high,
            "p_value_corrected": found.p_value(count),
            "significant": found.significant(count),
        }
    return row


def _marks(marks: tuple[Mark, ...]) -> str:
    return " ".join(marks)


def _written(rows: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(name for row in rows for name in row)), lineterminator="\n")
    writer.writeheader()
    writer.writerows(
        {name: spreadsheet_text(terminal_text(cell)) if isinstance(cell, str) else cell for name, cell in row.items()}
        for row in rows
    )
    return text.getvalue()
