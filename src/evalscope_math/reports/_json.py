"""Results as JSON. Accuracies are fractions of 1, and what is undefined or unknown is null."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ..data.stored import FORMAT_VERSION
from ..stats import AVERAGE, Difference, Estimate, Lengths, Mark, Results, RunComparison, Summary
from ._cells import best_of
from ._differences import comparison_notes, comparison_warnings, conclusion
from ._report import report_notes

_PLAIN_FIELDS = (
    "metric rerun_stderr responses correct truncated truncated_correct truncated_unknown no_answer missing unmatched "
    "doubtful could_fall could_rise overruled overruled_correct reasons incomplete partial mean_tokens"
).split()


def as_json(value: object) -> str:
    return json.dumps(value, indent=2, allow_nan=False) + "\n"


def summary_as_json(summary: Summary) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "model": summary.model,
        "benchmark": summary.benchmark,
        **_estimate(summary.accuracy),
        **{name: getattr(summary, name) for name in _PLAIN_FIELDS},
        "lengths": _lengths(summary.lengths) if summary.lengths else None,
        "harness": asdict(summary.harness) if summary.harness else None,
        "breakdowns": {name: _estimates(groups) for name, groups in summary.breakdowns.items()},
        "pass_at_k": _estimates(summary.pass_at_k),
        "maj_at_k": _estimates(summary.maj_at_k),
        "protocol": asdict(summary.protocol),
        "notes": summary.notes,
    }


def results_as_json(results: Results) -> dict[str, Any]:
    best = {benchmark: best_of(scores) for benchmark, scores in results.scores.items()}
    return {
        "format_version": FORMAT_VERSION,
        "runs": [summary_as_json(summary) for summary in results.summaries],
        "benchmarks": {name: {"title": title, "best": best[name]} for name, title in results.titles.items()},
        "averages": [
            {"model": model, **_estimate(found), "best": model in best[AVERAGE]}
            for model, found in results.scores.get(AVERAGE, {}).items()
        ],
        "baseline": _baseline(results) if results.baseline else None,
        "training_curves": [
            {"name": name, "benchmark": benchmark or None, "points": points}
            for name, steps in results.training.items()
            for benchmark, scores in results.scores.items()
            if (
                points := [
                    {"step": step, "model": model, **_estimate(scores[model])}
                    for step, model in steps.items()
                    if model in scores
                ]
            )
        ],
        "notes": report_notes(results),
    }


def comparison_as_json(comparison: RunComparison, notes: Sequence[str]) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "a": comparison.a,
        "b": comparison.b,
        "benchmark": comparison.benchmark,
        **_difference(comparison.overall),
        "paired_by_similarity": comparison.paired_by_similarity,
        "levels": {level: _difference(found) for level, found in comparison.levels.items()},
        **{
            name: [
                {"problem_id": problem.id, "problem": problem.text, "a": before, "b": after}
                for problem, before, after in changes
            ]
            for name, changes in (("gained", comparison.gained), ("lost", comparison.lost))
        },
        "conclusion": conclusion(comparison),
        "warnings": comparison_warnings(comparison),
        "notes": [*notes, *comparison_notes(comparison)],
    }


def _marks(marks: tuple[Mark, ...]) -> list[str]:
    return [mark.value for mark in marks]


def _estimate(found: Estimate, name: str = "accuracy") -> dict[str, Any]:
    return {
        name: found.value,
        "stderr": found.stderr,
        "ci95": [found.low, found.high],
        "problems": found.problems,
        "marks": _marks(found.marks),
    }


def _estimates(by_key: dict[Any, Estimate]) -> dict[str, Any]:
    return {str(key): _estimate(found) for key, found in by_key.items()}


def _lengths(lengths: Lengths) -> dict[str, Any]:
    return vars(lengths) | {"accuracy_by_limit": _estimates(lengths.accuracy_by_limit)}


def _difference(found: Difference) -> dict[str, Any]:
    return {
        "accuracy_a": found.a,
        "accuracy_b": found.b,
        **_estimate(found.change, "difference"),
        "marks_a": _marks(found.marks_a),
        "marks_b": _marks(found.marks_b),
        "p_value": found.p_value(),
    }


def _baseline(results: Results) -> dict[str, Any]:
    count = len(results.differences)
    return {
        "model": results.baseline,
        "correction": "bonferroni",
        "comparisons": count,
        "differences": [
            {
                "model": model,
                "benchmark": benchmark or None,
                **_difference(found),
                "ci95_corrected": list(found.interval(count)),
                "p_value_corrected": found.p_value(count),
                "significant": found.significant(count),
            }
            for (model, benchmark), found in results.differences.items()
        ],
    }
